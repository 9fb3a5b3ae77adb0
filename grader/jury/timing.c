/* A time limit from the jury's solutions. */
#include "jury/timing.h"

#include "judge/queue.h"
#include "jury/programs.h"

#include <math.h>

int64_t timing_limit_for(const struct timing_rule *rule, int64_t slowest_us)
{
    double steps = ceil((double)slowest_us * rule->accepted_factor / (double)rule->resolution_us);
    return (int64_t)GREATER(steps, 1) * rule->resolution_us;
}

int64_t timing_slowest_us(const struct grading *grading)
{
    int64_t slowest_us = 0;
    for (size_t i = 0; grading && i < grading->test_count; i++) {
        if (grading->tests[i].verdict != VERDICT_TLE)
            slowest_us = GREATER(slowest_us, grading->tests[i].cpu_us);
    }
    return slowest_us;
}

/* Those in a language that is not here cannot be timed. */
static size_t choose_solutions(const struct prepared_problem *prepared, struct submission *chosen)
{
    const struct jury *jury = &prepared->problem.jury;
    size_t count = 0;
    for (size_t i = 0; i < jury->solution_count; i++) {
        const struct solution *solution = &jury->solutions[i];
        if (solution->timing_role == TIMING_FAST_ENOUGH &&
            jury_can_run(&solution->source, IGNORE_ERROR))
            chosen[count++] = (struct submission){.prepared = prepared,
                                                  .source = solution->source,
                                                  .limits.time_us = TIMING_PROVISIONAL_US};
    }
    return count;
}

bool timing_infer(struct prepared_problem *prepared, const struct judge_options *options,
                  struct error *err)
{
    struct problem *problem = &prepared->problem;
    if (problem->limits.time_us)
        return true;
    SCOPED(drop_memory)
    struct submission *chosen = xcalloc(problem->jury.solution_count, sizeof *chosen);
    size_t count = choose_solutions(prepared, chosen);
    struct judge_options plain = {.jobs = options->jobs,
                                  .no_cache = options->no_cache,
                                  .store = options->store,
                                  .progress = options->progress};
    if (!queue_grade(chosen, count, &plain, err))
        return false;
    bool timed = false;
    int64_t slowest_us = 0;
    for (size_t i = 0; i < count; i++) {
        for (size_t t = 0; t < chosen[i].grading->test_count; t++)
            timed = timed || chosen[i].grading->tests[t].verdict == VERDICT_AC;
        slowest_us = GREATER(slowest_us, timing_slowest_us(chosen[i].grading));
        grading_free(chosen[i].grading);
    }
    if (!timed)
        return fail(err, 0,
                    "the package states no time limit, and has no accepted solution that runs here "
                    "to infer one from; pass --time-limit");
    problem->limits.time_us = timing_limit_for(&problem->jury.timing, slowest_us);
    return true;
}
