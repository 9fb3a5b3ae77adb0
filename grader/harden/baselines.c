/* How the originals do on the tests, and so what a mutant's runs will cost. */
#include "harden/baselines.h"

#include "compile/warm.h"
#include "harden/runs.h"

#include <math.h>

/* What a run costs beside the program's own time; and the time below which a ratio is noise. */
enum { COLD_START_US = 500, WARM_START_US = 4000, NOISE_US = 5000, LONGEST_START_US = 200000 };

static void run_baseline(struct harden *harden, struct sandbox_pool *pool,
                         struct original *original, size_t index)
{
    const struct test *test = &harden_problem(harden)->tests[index];
    struct baseline *baseline = &original->baselines[index];
    SCOPED(drop_text) char *fault = run_original(harden, pool, original, test, false, baseline);
    if (fault)
        harden_note(harden, &harden->fault, "%s on %s: %s", original->source.name, test->name,
                    fault);
    pthread_mutex_lock(&harden->mutex);
    if (!fault && verdict_failed(baseline->verdict) &&
        (!original->failed_test || test < original->failed_test))
        original->failed_test = test;
    if (baseline->verdict == VERDICT_AC && original->program->toolchain->runtime)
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
    return GREATER(original->baselines[index].cpu_us - original->start_us, 0);
}

/* A test that it has not met is taken to cost it what it costs the reference, in proportion. */
int64_t *baselines_costs(const struct harden *harden, struct original *original)
{
    const struct original *reference = harden->originals;
    int64_t *costs = xcalloc(harden->test_count + 1, sizeof *costs);
    int64_t own_us = NOISE_US, references_us = NOISE_US;
    pthread_mutex_lock(&original->mutex);
    EACH_IN (index, harden->tests, harden->test_count) {
        bool is_known = original->baselines[*index].verdict == VERDICT_AC;
        own_us += is_known ? work_us(original, *index) : 0;
        references_us += is_known ? work_us(reference, *index) : 0;
    }
    int64_t start_us =
        warm_suits(original->program) ? WARM_START_US : original->start_us + COLD_START_US;
    for (size_t place = 0; place < harden->test_count; place++) {
        size_t index = harden->tests[place];
        double guess_us =
            (double)work_us(reference, index) * (double)own_us / (double)references_us;
        bool is_known = original->baselines[index].verdict == VERDICT_AC;
        costs[place] = start_us + (is_known ? work_us(original, index) : llround(guess_us));
    }
    pthread_mutex_unlock(&original->mutex);
    return costs;
}

struct unmet_test {
    struct original *original;
    size_t place;
    int64_t cost_us;
};

static int by_cost(const void *left, const void *right)
{
    const struct unmet_test *a = left, *b = right;
    return a->cost_us != b->cost_us ? ORDER(a->cost_us, b->cost_us) : ORDER(a->place, b->place);
}

/* No mutant is being graded, so each core can have a test of its own without the lock. */
static void meet_test(struct harden *harden, struct sandbox_pool *pool, size_t at, void *context)
{
    const struct unmet_test *unmet = (const struct unmet_test *)context + at;
    run_baseline(harden, pool, unmet->original, harden->tests[unmet->place]);
}

bool baselines_run(struct harden *harden, struct original *original)
{
    SCOPED(drop_memory) int64_t *costs = baselines_costs(harden, original);
    SCOPED(drop_memory) struct unmet_test *unmet = NULL;
    size_t count = 0;
    for (size_t place = 0; place < harden->test_count; place++) {
        if (original->baselines[harden->tests[place]].verdict != VERDICT_AC)
            *PUSH(unmet, count) = (struct unmet_test){original, place, costs[place]};
    }
    SORT(unmet, count, by_cost);
    harden_each(harden, 0, count, meet_test, unmet);
    bool passed = true;
    EACH_IN (test, unmet, count)
        passed &= original->baselines[harden->tests[test->place]].verdict == VERDICT_AC;
    return passed;
}
