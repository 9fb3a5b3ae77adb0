/* Telling a hole from a change that passes the tests only by luck. */
#include "harden/luck.h"

#include "base/text.h"
#include "harden/mutants.h"
#include "judge/explain.h"
#include "judge/limits.h"

/* The CPU time for one mutant's runs, and about how many times slower the sanitizers make each. */
enum { BUDGET_MS = 1000, SLOWDOWN = 4 };

struct timed_test {
    size_t index;
    int64_t cpu_us;
};

static int by_time(const void *left, const void *right)
{
    const struct timed_test *a = left, *b = right;
    return ORDER(a->cpu_us, b->cpu_us);
}

static struct timed_test *quickest_first(const struct harden *harden,
                                         const struct original *original)
{
    struct timed_test *order = xcalloc(harden->test_count + 1, sizeof *order);
    for (size_t i = 0; i < harden->test_count; i++) {
        size_t index = harden->tests[i];
        order[i] = (struct timed_test){index, original->baselines[index].cpu_us};
    }
    SORT(order, harden->test_count, by_time);
    return order;
}

/* A number that overflows is no such fault: it wraps alike in each run, and a test can show it. */
static bool is_memory_fault(const char *fault)
{
    SCOPED(drop_text) char *words = xformat("%.*s", (int)strcspn(fault, "\n"), fault);
    EACH (sign, LIST("out of bounds", "insufficient space", "null pointer", "empty container",
                     "AddressSanitizer")) {
        if (strstr(words, *sign))
            return true;
    }
    return false;
}

/* Takes the run's time from *left_us. A run that cannot be made shows nothing. */
static bool shows_memory_fault(const struct harden *harden, struct sandbox_pool *pool,
                               const struct original *original, const struct program *sanitized,
                               size_t index, int64_t *left_us)
{
    const struct problem *problem = harden_problem(harden);
    const struct test *test = &problem->tests[index];
    struct test_run run = {.prepared = harden->programs.prepared,
                           .program = sanitized,
                           .test = test,
                           .limits = limits_of_test(problem, test, sanitized->language)};
    run.limits.time_us =
        LESSER(run.limits.time_us, run_patience_us(original->baselines[index].cpu_us));
    SCOPED(drop_text) char *fault = NULL;
    int64_t cpu_us = 0;
    bool ran = explain_passed_test(pool, run, &original->source, &fault, &cpu_us, IGNORE_ERROR);
    *left_us -= cpu_us;
    return ran && fault && is_memory_fault(fault);
}

enum outcome luck_test(struct harden *harden, struct sandbox_pool *pool,
                       const struct mutant *mutant)
{
    const struct original *original = mutant->original;
    if (!list_length(original->bundle.language->debug.sanitizer_flags))
        return OUTCOME_PASSED;
    SCOPED(program_free) struct program changed = {0};
    SCOPED(program_free) struct program unchanged = {0};
    SCOPED(drop_text) char *text = mutation_apply(&mutant->mutation, mutant->file->bytes);
    struct build_options options = {
        .sanitized = true, .changed_file = mutant->file->name, .changed_text = text};
    if (!change_build(harden, original, options, &changed))
        return OUTCOME_UNKNOWN;
    SCOPED(drop_memory) struct timed_test *order = quickest_first(harden, original);
    int64_t left_us = BUDGET_MS * MS_US;
    EACH_IN (test, order, changed.compiled ? harden->test_count : 0) {
        if (test > order && SLOWDOWN * test->cpu_us > left_us)
            break;
        if (harden_must_stop(harden))
            return OUTCOME_UNKNOWN;
        if (!shows_memory_fault(harden, pool, original, &changed, test->index, &left_us))
            continue;
        if (!unchanged.compiled &&
            !change_build(harden, original, (struct build_options){.sanitized = true}, &unchanged))
            return OUTCOME_UNKNOWN;
        if (!unchanged.compiled)
            break;
        if (!shows_memory_fault(harden, pool, original, &unchanged, test->index, &left_us))
            return interrupted() ? OUTCOME_UNKNOWN : OUTCOME_FAILED;
    }
    return interrupted() ? OUTCOME_UNKNOWN : OUTCOME_PASSED;
}
