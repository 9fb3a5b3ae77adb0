/* Weighing the time limit by the runs of the jury's solutions. */
#include "commands/verify/verify.h"

#include "base/clock.h"
#include "judge/limits.h"
#include "jury/timing.h"

/* How long it took, or at least would have. A program that blocks uses no CPU time. */
static int64_t time_taken(const struct test_result *test, int64_t limit_us)
{
    return test->verdict == VERDICT_TLE && test->cpu_us <= limit_us ? test->wall_us : test->cpu_us;
}

/* Nobody knows how long such a run would have gone on. */
static bool met_other_limit(const struct test_result *test)
{
    return test->verdict == VERDICT_MLE || test->verdict == VERDICT_OLE;
}

/* A run, and the limit of its test and language. */
struct timed_run {
    const struct test_result *test;
    int64_t taken_us, limit_us;
};

/* The one that uses most of its limit; without a test if none has a time to tell. */
static struct timed_run slowest_run(const struct problem *problem, const struct grading *grading)
{
    const struct language *language = language_named(grading->language);
    struct timed_run slowest = {0};
    for (size_t i = 0; i < grading->test_count; i++) {
        const struct test_result *test = &grading->tests[i];
        int64_t limit_us = limits_of_test(problem, &problem->tests[i], language).time_us;
        struct timed_run run = {test, time_taken(test, limit_us), limit_us};
        if (test->ran && !met_other_limit(test) &&
            (!slowest.test || (double)run.taken_us / (double)run.limit_us >
                                  (double)slowest.taken_us / (double)slowest.limit_us))
            slowest = run;
    }
    return slowest;
}

static double seconds(int64_t us)
{
    return (double)us / SECOND_US;
}

static bool is_tight(const struct timing_rule *rule, int64_t taken_us, int64_t limit_us)
{
    return (double)taken_us * rule->accepted_factor > (double)limit_us;
}

static bool is_loose(const struct timing_rule *rule, int64_t taken_us, int64_t limit_us)
{
    return (double)taken_us < (double)limit_us * rule->too_slow_factor;
}

static void weigh_fast(struct verification *verification, const struct source *source,
                       struct timed_run run, struct timing *timing)
{
    const struct timing_rule *rule = &verification->prepared.problem.jury.timing;
    const struct test_result *test = run.test;
    int64_t taken_us = run.taken_us;
    const char *over = test_was_stopped(test) ? "over " : "";
    if (!timing->slowest_accepted || taken_us > timing->slowest_accepted_us) {
        timing->slowest_accepted = arena_text(&verification->results->arena, source->name);
        timing->slowest_accepted_us = taken_us;
        timing->slowest_accepted_stopped = *over;
        timing->suggested_us = timing_limit_for(rule, taken_us);
    }
    if (is_tight(rule, taken_us, run.limit_us))
        verify_report_case(
            verification,
            (struct case_of){test->verdict == VERDICT_TLE ? SEVERITY_ERROR : SEVERITY_WARNING,
                             FINDING_TIGHT_LIMIT, source->path, "",
                             arena_format(&verification->arena, "%s (%s%.3f s)", source->name, over,
                                          seconds(taken_us))},
            "the time limit of %g s is too tight: this takes %s%.3f s on %s, and a "
            "margin of %g times asks for %s%g s",
            seconds(run.limit_us), over, seconds(taken_us), test->name, rule->accepted_factor,
            *over ? "at least " : "", seconds(timing_limit_for(rule, taken_us)));
}

static void weigh_slow(struct verification *verification, const struct source *source,
                       const struct grading *grading, struct timed_run run, struct timing *timing)
{
    const struct timing_rule *rule = &verification->prepared.problem.jury.timing;
    const struct test_result *test = run.test;
    int64_t taken_us = run.taken_us;
    bool stopped = test_was_stopped(test);
    for (size_t i = 0; !stopped && i < grading->test_count; i++) {
        if (met_other_limit(&grading->tests[i]))
            return;
    }
    if (!timing->fastest_too_slow || taken_us < timing->fastest_too_slow_us) {
        timing->fastest_too_slow = arena_text(&verification->results->arena, source->name);
        timing->fastest_too_slow_us = taken_us;
        timing->fastest_too_slow_stopped = stopped;
    }
    /* One that never times out has broken its promise, which is reported. */
    if (test->verdict == VERDICT_TLE && !stopped && is_loose(rule, taken_us, run.limit_us))
        verify_report(verification, SEVERITY_WARNING, FINDING_LOOSE_LIMIT, source->path,
                      "it should need %g times the limit of %g s, but takes at most %.3f s, on %s; "
                      "add harder tests or lower the limit",
                      rule->too_slow_factor, seconds(run.limit_us), seconds(taken_us), test->name);
}

void margins_weigh(struct verification *verification, const struct solution *solution,
                   const struct grading *grading, struct timing *timing)
{
    struct timed_run run = slowest_run(&verification->prepared.problem, grading);
    /* A run under another limit says nothing about the problem's. */
    struct timing other = {0};
    if (run.limit_us != timing->limit_us)
        timing = &other;
    if (run.test && solution->timing_role == TIMING_FAST_ENOUGH)
        weigh_fast(verification, &solution->source, run, timing);
    else if (run.test && solution->timing_role == TIMING_TOO_SLOW)
        weigh_slow(verification, &solution->source, grading, run, timing);
}

const char *margins_advice(const struct timing_rule *rule, const struct timing *timing,
                           struct arena *arena)
{
    int64_t limit_us = timing->limit_us, slow_us = timing->fastest_too_slow_us;
    bool measured = timing->fastest_too_slow && !timing->fastest_too_slow_stopped;
    double suggested = seconds(timing->suggested_us), factor = rule->accepted_factor;
    if (!timing->slowest_accepted)
        return NULL;
    if (timing->slowest_accepted_stopped)
        return arena_format(arena,
                            "The margin is too small: an accepted solution had to be stopped, "
                            "so it needs a limit of at least %g s, or to be made faster.",
                            suggested);
    if (measured && is_loose(rule, slow_us, timing->suggested_us))
        return arena_format(arena,
                            "No limit has a good margin: the accepted solutions need %g s, which "
                            "is too near %s; add tests that slow that one down.",
                            suggested, timing->fastest_too_slow);
    if (is_tight(rule, timing->slowest_accepted_us, limit_us))
        return arena_format(arena,
                            "The margin is too small: raise the limit to %g s, so that it is at "
                            "least %g times the slowest accepted run.",
                            suggested, factor);
    if (measured && is_loose(rule, slow_us, limit_us))
        return arena_format(arena,
                            "The margin is too small: %s needs less than %g times the limit, and a "
                            "limit of %g s would still suit the accepted solutions.",
                            timing->fastest_too_slow, rule->too_slow_factor, suggested);
    if (timing->suggested_us >= limit_us)
        return arena_format(arena,
                            "The margin is good: the limit is at least %g times the slowest "
                            "accepted run.",
                            factor);
    return arena_format(arena,
                        "The margin is good, so the limit can stay; it could be as low as %g s, "
                        "and still be %g times the slowest accepted run.",
                        suggested, factor);
}
