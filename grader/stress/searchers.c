/* Searching numbered attempts on all cores. */
#include "stress/searchers.h"

#include "base/clock.h"
#include "base/interrupt.h"
#include "compile/shortcuts.h"
#include "judge/workers.h"

#include <pthread.h>

struct searchers {
    void (*lead)(void *context, struct searchers *searchers);
    void *context;
    pthread_mutex_t mutex;
    pthread_cond_t changed;
    struct sandbox_pool *leader_pool; /* NULL until a thread has taken the lead */
    bool dismissed;

    struct round round; /* `first` moves up as attempts start, and a hit moves `end` down to it */
    size_t running;
    struct attempt *hit;
    bool found;
};

static bool has_work(const struct searchers *searchers)
{
    const struct round *round = &searchers->round;
    return round->first < round->end && !interrupted() && clock_now_us() < round->deadline_us;
}

/* Holds the mutex, but not while the attempt runs. */
static void make_attempt(struct searchers *searchers, struct sandbox_pool *pool)
{
    struct round *round = &searchers->round;
    int64_t index = round->first++;
    searchers->running++;
    if (round->progress)
        round->progress(round->context, round->first);
    pthread_mutex_unlock(&searchers->mutex);
    SCOPED(attempt_free) struct attempt attempt = {0};
    bool is_hit = round->probe(round->context, pool, index, &attempt);
    pthread_mutex_lock(&searchers->mutex);
    if (is_hit && index < round->end) {
        round->end = index;
        searchers->found = true;
        attempt_move(searchers->hit, &attempt);
    }
    if (!--searchers->running)
        pthread_cond_broadcast(&searchers->changed);
}

bool searchers_search(struct searchers *searchers, struct round round, struct attempt *hit,
                      int64_t *reached)
{
    pthread_mutex_lock(&searchers->mutex);
    searchers->round = round;
    searchers->hit = hit;
    searchers->found = false;
    pthread_cond_broadcast(&searchers->changed);
    while (has_work(searchers))
        make_attempt(searchers, searchers->leader_pool);
    while (searchers->running)
        pthread_cond_wait(&searchers->changed, &searchers->mutex);
    bool found = searchers->found;
    *reached = found ? searchers->round.end : searchers->round.first;
    pthread_mutex_unlock(&searchers->mutex);
    return found;
}

static void serve(void *context, struct sandbox_pool *pool)
{
    struct searchers *searchers = context;
    shortcuts_begin_series();
    pthread_mutex_lock(&searchers->mutex);
    if (!searchers->leader_pool) {
        searchers->leader_pool = pool;
        pthread_mutex_unlock(&searchers->mutex);
        searchers->lead(searchers->context, searchers);
        pthread_mutex_lock(&searchers->mutex);
        searchers->dismissed = true;
        pthread_cond_broadcast(&searchers->changed);
    }
    while (!searchers->dismissed) {
        if (has_work(searchers))
            make_attempt(searchers, pool);
        else
            pthread_cond_wait(&searchers->changed, &searchers->mutex);
    }
    pthread_mutex_unlock(&searchers->mutex);
    shortcuts_end_series();
}

void searchers_lead(int size, void (*lead)(void *context, struct searchers *searchers),
                    void *context)
{
    struct searchers searchers = {.lead = lead,
                                  .context = context,
                                  .mutex = PTHREAD_MUTEX_INITIALIZER,
                                  .changed = PTHREAD_COND_INITIALIZER};
    workers_run(size, serve, &searchers);
}
