/*
 * One queue of builds and tests for all cores.
 *
 * A worker stays with its submission, whose sandbox it has open; then it builds the next one; and
 * only when none is left does it help with another's tests. So no more submissions are open than
 * there are workers.
 */
#include "judge/queue.h"

#include "base/interrupt.h"
#include "compile/shortcuts.h"
#include "judge/grading_state.h"
#include "judge/retry.h"
#include "judge/run_key.h"
#include "judge/workers.h"

#include <pthread.h>

enum { SERIES_THAT_PAYS = 5 }; /* builds for each worker */

struct queue_entry {
    enum { FREE, BUILDING, TESTING, CLOSING } stage;
    struct grading_state state;
    bool runs_afresh; /* until then nobody helps: a helper would try tests that were never stored */
};

struct queue {
    struct submission *submissions;
    size_t count, next;
    const struct judge_options *options;
    struct queue_entry *entries;
    size_t workers;

    pthread_mutex_t mutex;
    pthread_cond_t changed;
    size_t active;        /* workers that are building or running something */
    size_t steps, closed; /* for progress: a build is one step, and each test another */
};

static void report_progress(const struct queue *queue)
{
    if (!queue->options->progress)
        return;
    size_t done = queue->closed;
    bool building = true;
    for (size_t i = 0; i < queue->workers; i++) {
        const struct queue_entry *entry = &queue->entries[i];
        done += entry->stage == TESTING ? 1 + entry->state.settled : 0;
        building = building && entry->stage != TESTING;
    }
    queue->options->progress(building && !done ? "compiling" : "grading", done, queue->steps);
}

/* These two surround all work that is done without the lock. */
static void begin_work(struct queue *queue)
{
    queue->active++;
    report_progress(queue);
    pthread_mutex_unlock(&queue->mutex);
    workers_begin_piece(false);
}

static void end_work(struct queue *queue)
{
    workers_end_piece();
    pthread_mutex_lock(&queue->mutex);
    queue->active--;
    pthread_cond_broadcast(&queue->changed);
}

static void build(struct queue *queue, struct queue_entry *entry)
{
    struct grading_state *state = &entry->state;
    entry->stage = BUILDING;
    entry->runs_afresh =
        !queue->options->store && !queue->submissions[queue->next].source.unit_tests;
    grading_state_open(state, &queue->submissions[queue->next++], queue->options);
    begin_work(queue);
    grading_state_build(state);
    end_work(queue);
    entry->stage = TESTING;
}

static void ask_for_help(struct queue *queue, struct queue_entry *entry)
{
    pthread_mutex_lock(&queue->mutex);
    if (!entry->runs_afresh)
        pthread_cond_broadcast(&queue->changed);
    entry->runs_afresh = true;
    pthread_mutex_unlock(&queue->mutex);
}

static void run_test(struct queue *queue, struct sandbox_pool *pool, struct queue_entry *entry,
                     const struct test_run *test_run)
{
    const struct result_store *store = queue->options->store;
    SCOPED(arena_free) struct arena arena = {0};
    struct test_result result = {0};
    struct run_key key;
    struct close_calls calls = {.is_stored = store,
                                .has_company = queue->workers > 1,
                                .was_cut_off = entry->state.was_cut_off};
    begin_work(queue);
    bool keyed = store && run_key_make(test_run, &key, IGNORE_ERROR); /* the run reports it */
    bool stored = keyed && store->find(store->context, test_run, &key, &arena, &result);
    if (!stored && !test_run->test->unit) /* those share a process, so a helper could only wait */
        ask_for_help(queue, entry);
    bool go_on = stored || run_measured(pool, test_run, &calls, &arena, &result);
    if (keyed && !stored && !calls.in_doubt && test_result_is_lasting(&result) &&
        run_key_holds(test_run->test, &key))
        store->keep(store->context, test_run, &key, &result);
    end_work(queue);
    entry->state.fresh += !stored;
    grading_state_enter(&entry->state, test_run, &result);
    if (!go_on)
        grading_state_give_up(&entry->state);
}

static void close_entry(struct queue *queue, struct sandbox_pool *pool, struct queue_entry *entry)
{
    entry->stage = CLOSING;
    queue->closed += 1 + entry->state.settled;
    begin_work(queue);
    grading_state_close(&entry->state, pool);
    end_work(queue);
    entry->stage = FREE;
}

/* False if there is nothing to do at this entry now. */
static bool work_at(struct queue *queue, struct sandbox_pool *pool, struct queue_entry *entry)
{
    if (!entry || entry->stage != TESTING || (entry->state.running && !entry->runs_afresh))
        return false;
    struct test_run test_run;
    if (grading_state_next(&entry->state, &test_run))
        run_test(queue, pool, entry, &test_run);
    else if (grading_state_is_full(&entry->state))
        close_entry(queue, pool, entry);
    else
        return false;
    return true;
}

/* Does one piece of work, and returns the entry where it was; NULL if there is none now. */
static struct queue_entry *work_once(struct queue *queue, struct sandbox_pool *pool,
                                     struct queue_entry *last)
{
    if (work_at(queue, pool, last))
        return last;
    struct queue_entry *end = queue->entries + queue->workers;
    for (struct queue_entry *entry = queue->entries; entry < end && queue->next < queue->count;
         entry++) {
        if (entry->stage == FREE) {
            build(queue, entry);
            return entry;
        }
    }
    for (struct queue_entry *entry = queue->entries; entry < end; entry++) {
        if (work_at(queue, pool, entry))
            return entry;
    }
    return NULL;
}

static void await_change(struct queue *queue)
{
    workers_pause();
    pthread_cond_wait(&queue->changed, &queue->mutex);
    pthread_mutex_unlock(&queue->mutex);
    workers_resume();
    pthread_mutex_lock(&queue->mutex);
}

static void work(void *context, struct sandbox_pool *pool)
{
    struct queue *queue = context;
    struct queue_entry *last = NULL;
    bool is_series = queue->count >= SERIES_THAT_PAYS * queue->workers;
    if (is_series)
        shortcuts_begin_series();
    pthread_mutex_lock(&queue->mutex);
    while (!interrupted()) {
        if ((last = work_once(queue, pool, last)))
            continue;
        if (!queue->active)
            break;
        await_change(queue);
    }
    pthread_mutex_unlock(&queue->mutex);
    if (is_series)
        shortcuts_end_series();
}

static void grade(struct submission *submissions, size_t count, const struct judge_options *options)
{
    struct queue queue = {.submissions = submissions,
                          .count = count,
                          .options = options,
                          .mutex = PTHREAD_MUTEX_INITIALIZER,
                          .changed = PTHREAD_COND_INITIALIZER};
    for (size_t i = 0; i < count; i++) {
        queue.steps += 1 + submissions[i].prepared->problem.test_count;
        submissions[i].grading = NULL;
    }
    queue.workers = GREATER(LESSER((size_t)options->jobs, queue.steps - count), 1);
    queue.entries = xcalloc(queue.workers, sizeof *queue.entries);
    workers_run((int)queue.workers, work, &queue);
    for (size_t i = 0; i < queue.workers; i++) {
        struct submission *unfinished = queue.entries[i].state.submission;
        grading_state_free(&queue.entries[i].state);
        if (unfinished) { /* only an interruption leaves one open */
            grading_free(unfinished->grading);
            unfinished->grading = NULL;
        }
    }
    free(queue.entries);
}

bool queue_grade(struct submission *submissions, size_t count, const struct judge_options *options,
                 struct error *err)
{
    grade(submissions, count, options);
    if (!interrupted())
        return true;
    for (size_t i = 0; i < count && !options->keeps_finished; i++) {
        grading_free(submissions[i].grading);
        submissions[i].grading = NULL;
    }
    return fail(err, 0, "interrupted");
}
