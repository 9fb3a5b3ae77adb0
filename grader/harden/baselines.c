/* How the originals do on the tests, and so what a mutant's runs will cost. */
#include "harden/baselines.h"

#include "compile/warm.h"
#include "harden/runs.h"

#include <math.h>
#include <sys/stat.h>

/* What a run costs beside the program's own time. */
enum { COLD_START_US = 500, WARM_START_US = 4000, LONGEST_START_US = 200000 };

/* What huge pages save on each MiB that a program fills. */
enum { FAULTS_US = 500 };
/* Fewer may all have waited for a sandbox or an interpreter to start. */
enum { TRUSTED_PASSES = 3 };

static void run_baseline(struct harden *harden, struct sandbox_pool *pool,
                         struct original *original, size_t index)
{
    const struct test *test = &harden_problem(harden)->tests[index];
    struct baseline *baseline = &original->baselines[index];
    /* Once the time of its start is known, a cold run is needed only to show a failure. */
    bool is_warm = original->start_us && original->mutant_count && warm_suits(original->program);
    SCOPED(drop_text)
    char *fault = run_original(harden, pool, original, test, is_warm, INT64_MAX, baseline);
    if (is_warm && verdict_failed(baseline->verdict)) {
        free(fault);
        fault = run_original(harden, pool, original, test, false, INT64_MAX, baseline);
    }
    if (fault)
        harden_note(harden, &harden->fault, "%s on %s: %s", original->source.name, test->name,
                    fault);
    pthread_mutex_lock(&harden->mutex);
    if (!fault && verdict_failed(baseline->verdict) &&
        (!original->failed_test || test < original->failed_test))
        original->failed_test = test;
    if (baseline->verdict == VERDICT_AC && !baseline->was_warm &&
        original->program->toolchain->runtime)
        original->start_us =
            LESSER(baseline->cpu_us, original->start_us ? original->start_us : LONGEST_START_US);
    pthread_mutex_unlock(&harden->mutex);
}

const struct baseline *baseline_on(struct harden *harden, struct sandbox_pool *pool,
                                   struct original *original, size_t place)
{
    const struct baseline *baseline = &original->baselines[harden->tests[place]];
    pthread_mutex_lock(&original->mutex);
    if (baseline->verdict != VERDICT_AC && !original->failed_test && !harden_must_stop(harden))
        run_baseline(harden, pool, original, harden->tests[place]);
    bool passed = baseline->verdict == VERDICT_AC;
    pthread_mutex_unlock(&original->mutex);
    return passed ? baseline : NULL;
}

static int64_t work_us(const struct original *original, size_t index)
{
    return baseline_work_us(original, &original->baselines[index]);
}

int64_t baseline_cost_us(const struct original *original, const struct baseline *baseline)
{
    int64_t start_us = original->runs_warm ? WARM_START_US : original->start_us + COLD_START_US;
    int64_t work_us = baseline_work_us(original, baseline);
    int64_t faults_us = original->wants_huge_pages ? baseline->memory_bytes / MIB * FAULTS_US : 0;
    return start_us + GREATER(work_us - faults_us, work_us / 4);
}

static bool has_met(const struct original *original, size_t index)
{
    return original->baselines[index].verdict == VERDICT_AC;
}

/* The reference meets the smallest inputs first, so one that is left is no quicker than those. */
static int64_t *references_work(const struct harden *harden)
{
    struct original *reference = harden->originals;
    int64_t *work = xcalloc(harden->test_count + 1, sizeof *work);
    int64_t most_us = 0;
    pthread_mutex_lock(&reference->mutex);
    EACH_IN (index, harden->tests, harden->test_count)
        most_us = GREATER(most_us, work_us(reference, *index));
    for (size_t place = 0; place < harden->test_count; place++) {
        size_t index = harden->tests[place];
        work[place] = has_met(reference, index) ? work_us(reference, index) : most_us;
    }
    pthread_mutex_unlock(&reference->mutex);
    return work;
}

/* A test that it has not met is taken to cost it what it costs the reference, in proportion. */
int64_t *baselines_costs(const struct harden *harden, struct original *original)
{
    int64_t *costs = references_work(harden);
    int64_t own_us = NOISE_US, references_us = NOISE_US;
    pthread_mutex_lock(&original->mutex);
    for (size_t place = 0; place < harden->test_count; place++) {
        bool is_known = has_met(original, harden->tests[place]);
        own_us += is_known ? work_us(original, harden->tests[place]) : 0;
        references_us += is_known ? costs[place] : 0;
    }
    for (size_t place = 0; place < harden->test_count; place++) {
        size_t index = harden->tests[place];
        const struct test_tally *tally = &original->tallies[index];
        int64_t known_us = baseline_cost_us(original, &original->baselines[index]);
        double guess_us = (double)costs[place] * (double)own_us / (double)references_us;
        costs[place] = known_us + (has_met(original, index) ? 0 : llround(guess_us));
        if (tally->timed_passes >= TRUSTED_PASSES ||
            (tally->timed_passes && tally->quickest_us < costs[place]))
            costs[place] = tally->quickest_us;
    }
    pthread_mutex_unlock(&original->mutex);
    return costs;
}

struct unmet_test {
    struct original *original;
    size_t place;
    int64_t cost_us;
    off_t bytes;
};

static int by_cost(const void *left, const void *right)
{
    const struct unmet_test *a = left, *b = right;
    if (a->cost_us != b->cost_us)
        return ORDER(a->cost_us, b->cost_us);
    return a->bytes != b->bytes ? ORDER(a->bytes, b->bytes) : ORDER(a->place, b->place);
}

/* No mutant is being graded, so each core can have a test of its own without the lock. */
static void meet_test(struct harden *harden, struct sandbox_pool *pool, size_t at, void *context)
{
    const struct unmet_test *unmet = (const struct unmet_test *)context + at;
    if (unmet->cost_us < (harden->deadline_us - clock_now_us()) / 2)
        run_baseline(harden, pool, unmet->original, harden->tests[unmet->place]);
}

bool baselines_run(struct harden *harden, struct original *original)
{
    SCOPED(drop_memory) int64_t *costs = baselines_costs(harden, original);
    SCOPED(drop_memory) struct unmet_test *unmet = NULL;
    size_t count = 0;
    for (size_t place = 0; place < harden->test_count; place++) {
        if (has_met(original, harden->tests[place]))
            continue;
        struct stat input = {0};
        stat(harden_problem(harden)->tests[harden->tests[place]].input, &input);
        *PUSH(unmet, count) = (struct unmet_test){original, place, costs[place], input.st_size};
    }
    SORT(unmet, count, by_cost);
    harden_each(harden, 0, count, meet_test, unmet);
    bool passed = true;
    EACH_IN (test, unmet, count)
        passed &= has_met(original, harden->tests[test->place]);
    return passed;
}

void tally_time(struct test_tally *tally, int64_t began_us)
{
    int64_t took_us = clock_now_us() - began_us;
    if (!tally->timed_passes || took_us < tally->quickest_us)
        tally->quickest_us = took_us;
    tally->timed_passes++;
}
