/* Threads that each keep their own sandboxes. */
#include "judge/workers.h"

#include "base/cores.h"
#include "base/interrupt.h"

#include <pthread.h>
#include <semaphore.h>

enum { STACK_MIB = 8 };

struct workers {
    void (*work)(void *context, struct sandbox_pool *pool);
    void *context;
    int size;
    int arrived;
};

static bool shared;
static sem_t free_cores;
static pthread_rwlock_t machine = PTHREAD_RWLOCK_WRITER_NONRECURSIVE_INITIALIZER_NP;
static _Thread_local bool has_core, in_piece;

void workers_share(int jobs)
{
    if (shared)
        sem_destroy(&free_cores);
    shared = jobs && sem_init(&free_cores, 0, (unsigned)jobs) == 0;
}

void workers_pause(void)
{
    if (has_core)
        sem_post(&free_cores);
    has_core = false;
}

void workers_resume(void)
{
    has_core = shared && TEMP_FAILURE_RETRY(sem_wait(&free_cores)) == 0;
}

void workers_begin_piece(bool alone)
{
    in_piece = (alone ? pthread_rwlock_wrlock(&machine) : pthread_rwlock_rdlock(&machine)) == 0;
}

void workers_end_piece(void)
{
    if (in_piece)
        pthread_rwlock_unlock(&machine);
    in_piece = false;
}

/*
 * A worker and its supervisors wake each other in turn, which is cheapest on one core. Only a
 * worker for each core can be given one by number, as other graders may run too. Programs use any
 * core.
 */
static void place(struct workers *workers)
{
    if (!shared && workers->size == cores_count())
        cores_pin(__atomic_fetch_add(&workers->arrived, 1, __ATOMIC_RELAXED));
    else if (!shared && workers->size == 1)
        cores_stay();
    else
        cores_unpin();
}

static void *serve(void *argument)
{
    struct workers *workers = argument;
    place(workers);
    SCOPED(sandbox_pool_close) struct sandbox_pool pool = {0};
    workers_resume();
    workers->work(workers->context, &pool);
    workers_pause();
    return NULL;
}

void workers_run(int size, void (*work)(void *context, struct sandbox_pool *pool), void *context)
{
    /* The caller may be a worker itself, and must hold nothing while it waits for these. */
    bool was_in_piece = in_piece, had_core = has_core;
    workers_end_piece();
    workers_pause();
    struct workers workers = {work, context, size, 0};
    SCOPED(drop_memory) pthread_t *threads = xcalloc((size_t)size, sizeof *threads);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_MIB * MIB);
    int started = 0; /* with fewer threads the work still gets done */
    while (started < size - 1 &&
           pthread_create(&threads[started], &attributes, serve, &workers) == 0)
        started++;
    pthread_attr_destroy(&attributes);
    serve(&workers);
    cores_unpin();
    while (started)
        pthread_join(threads[--started], NULL);
    if (had_core)
        workers_resume();
    if (was_in_piece)
        workers_begin_piece(false);
}

struct steps {
    bool (*step)(void *context, struct sandbox_pool *pool, size_t index, struct error *err);
    void *context;
    pthread_mutex_t mutex;
    size_t next, end; /* a failure moves the end to its index */
    struct error *err;
};

static void take_steps(void *context, struct sandbox_pool *pool)
{
    struct steps *steps = context;
    pthread_mutex_lock(&steps->mutex);
    while (steps->next < steps->end) {
        size_t index = steps->next++;
        pthread_mutex_unlock(&steps->mutex);
        struct error err;
        workers_begin_piece(false);
        bool done = interrupted() ? fail(&err, 0, "interrupted")
                                  : steps->step(steps->context, pool, index, &err);
        workers_end_piece();
        pthread_mutex_lock(&steps->mutex);
        if (!done && index < steps->end) {
            steps->end = index;
            *steps->err = err;
        }
    }
    pthread_mutex_unlock(&steps->mutex);
}

bool workers_each(int size, size_t count,
                  bool (*step)(void *context, struct sandbox_pool *pool, size_t index,
                               struct error *err),
                  void *context, struct error *err)
{
    struct steps steps = {step, context, PTHREAD_MUTEX_INITIALIZER, 0, count, err};
    if (count)
        workers_run((int)LESSER((size_t)size, count), take_steps, &steps);
    return steps.end == count;
}
