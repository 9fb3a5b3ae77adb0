/* Running the jury's solutions, no further than is needed, and weighing the time limit by them. */
#include "commands/verify/verify.h"

#include "base/clock.h"
#include "judge/scoring.h"
#include "jury/programs.h"
#include "jury/timing.h"

#include <math.h>

/* A solution that can be run here. */
struct solution_run {
    const struct verification *verification;
    const struct solution *solution;
    struct grading *grading; /* NULL until it has run */
    const char *fell_back;   /* as in struct submission */
};

struct solution_runs {
    struct solution_run *items;
    size_t count;
};

static void drop_runs(struct solution_runs *runs)
{
    for (size_t i = 0; i < runs->count; i++)
        grading_free(runs->items[i].grading);
    free(runs->items);
}

static bool stops_at_failure(const struct problem *problem, size_t test)
{
    size_t group = problem->tests[test].group;
    while (group && !problem->groups[group].stop_at_failure)
        group = problem->groups[group].parent;
    return problem->groups[group].stop_at_failure;
}

static bool wants_test(const void *context, const struct outlook *outlook)
{
    const struct solution_run *run = context;
    const struct problem *problem = &run->verification->prepared.problem;
    bool fail_fast = run->verification->options->fail_fast;
    if (scoring_test_matters(problem, outlook) ||
        promises_need_test(problem, run->solution, outlook, fail_fast))
        return true;
    bool timed_out = false, cut_off = false, caught_twice = false;
    for (size_t i = 0; i < outlook->failure_count && !(cut_off && caught_twice); i++) {
        size_t test = outlook->failures[i];
        timed_out |= outlook->results[test].verdict == VERDICT_TLE;
        cut_off |= test_was_stopped(&outlook->results[test]);
        caught_twice |=
            problem->tests[test].same_as != problem->tests[outlook->failures[0]].same_as;
    }
    /* Until it has been cut off, a later test may show that it is slower still. */
    if (timed_out && !cut_off && run->solution->timing_role != TIMING_NONE)
        return true;
    /* Other failures are quick, and fill in the grid. */
    return !fail_fast &&
           (!caught_twice || !(timed_out || stops_at_failure(problem, outlook->next)));
}

static struct submission submission_of(const struct solution_run *run)
{
    const struct prepared_problem *prepared = &run->verification->prepared;
    int64_t limit_us = prepared->problem.limits.time_us;
    struct submission submission = {.prepared = prepared,
                                    .source = run->solution->source,
                                    .wants_test = wants_test,
                                    .context = run};
    if (!limit_us)
        submission.limits.time_us = TIMING_PROVISIONAL_US;
    else if (run->solution->timing_role == TIMING_TOO_SLOW)
        submission.overtime_us =
            llround((double)limit_us * fmax(prepared->problem.jury.timing.too_slow_factor - 1, 0));
    else if (run->solution->timing_role == TIMING_FAST_ENOUGH)
        submission.overtime_us = GREATER(limit_us, 2 * SECOND_US);
    return submission;
}

/* Runs those that have not run; while there is no time limit, only those that set it. */
static bool run_pending(struct verification *verification, struct solution_runs *runs)
{
    bool inferring = !verification->prepared.problem.limits.time_us;
    SCOPED(drop_memory) struct submission *submissions = NULL;
    size_t count = 0;
    for (size_t at = 0; at < runs->count; at++) {
        const struct solution_run *one = &runs->items[at];
        if (!one->grading && (!inferring || one->solution->timing_role == TIMING_FAST_ENOUGH))
            *PUSH(submissions, count) = submission_of(one);
    }
    struct judge_options options = *verification->options;
    options.keeps_finished = true;
    bool finished = !count || queue_grade(submissions, count, &options, verification->err);
    for (size_t i = 0; i < count; i++) {
        const struct solution_run *one = submissions[i].context;
        struct solution_run *run = &runs->items[one - runs->items];
        run->grading = submissions[i].grading;
        run->fell_back = submissions[i].fell_back;
    }
    return finished;
}

/* As timing_infer() does, but from runs that are also verified. */
static bool infer_limit(struct verification *verification, struct solution_runs *runs)
{
    struct problem *problem = &verification->prepared.problem;
    if (!run_pending(verification, runs))
        return false;
    int64_t slowest_us = 0;
    for (size_t i = 0; i < runs->count; i++)
        slowest_us = GREATER(slowest_us, timing_slowest_us(runs->items[i].grading));
    problem->limits.time_us = timing_limit_for(&problem->jury.timing, slowest_us);
    for (size_t i = 0; i < runs->count; i++) {
        if (runs->items[i].grading)
            runs->items[i].grading->limits.time_us = problem->limits.time_us;
    }
    return true;
}

static void weigh_limit(struct verification *verification, const struct solution_runs *runs)
{
    const struct problem *problem = &verification->prepared.problem;
    struct results *results = verification->results;
    struct timing timing = {.problem = arena_text(&results->arena, problem->id),
                            .limit_us = problem->limits.time_us};
    for (size_t i = 0; i < runs->count; i++)
        margins_weigh(verification, runs->items[i].solution, runs->items[i].grading, &timing);
    timing.advice = margins_advice(&problem->jury.timing, &timing, &results->arena);
    *ARENA_PUSH(&results->arena, results->timings, results->timing_count) = timing;
}

static void gather_solutions(struct verification *verification, struct solution_runs *runs)
{
    const struct problem *problem = &verification->prepared.problem;
    for (size_t i = 0; i < problem->jury.solution_count; i++) {
        const struct solution *solution = &problem->jury.solutions[i];
        struct error reason;
        if (!solution->expectation_count) {
            verify_report_case(verification,
                               (struct case_of){SEVERITY_NOTE, FINDING_SKIPPED_SOLUTION,
                                                solution->source.path, NULL, NULL},
                               "skipped: no folder or tag promises a verdict for it");
        } else if (!jury_can_run(&solution->source, &reason)) {
            verify_report_case(verification,
                               (struct case_of){SEVERITY_WARNING, FINDING_SKIPPED_SOLUTION,
                                                solution->source.path, NULL, NULL},
                               "skipped: %s", reason.text);
        } else {
            *PUSH(runs->items, runs->count) =
                (struct solution_run){.verification = verification, .solution = solution};
        }
    }
}

/* After an interruption, which may also have cut a judge short. */
static void drop_unfinished(struct solution_runs *runs)
{
    size_t kept = 0;
    for (size_t i = 0; i < runs->count; i++) {
        const struct solution_run *run = &runs->items[i];
        if (run->grading && run->grading->verdict != VERDICT_JE)
            runs->items[kept++] = *run;
        else
            grading_free(run->grading);
    }
    runs->count = kept;
}

static bool is_accepted(const struct solution *solution)
{
    return solution->expectations[0].permitted == VERDICT_BIT(VERDICT_AC);
}

static bool has_accepted(const struct solution_runs *runs)
{
    for (size_t i = 0; i < runs->count; i++) {
        if (is_accepted(runs->items[i].solution))
            return true;
    }
    return false;
}

bool verify_solutions(struct verification *verification)
{
    const struct problem *problem = &verification->prepared.problem;
    SCOPED(drop_runs) struct solution_runs runs = {0};
    gather_solutions(verification, &runs);
    bool finished = (problem->limits.time_us || infer_limit(verification, &runs)) &&
                    run_pending(verification, &runs);
    verification->winding_up = true;
    if (!finished)
        drop_unfinished(&runs);
    for (size_t i = 0; i < runs.count; i++) {
        if (runs.items[i].fell_back)
            verify_report(verification, SEVERITY_NOTE, FINDING_OTHER_STANDARD,
                          runs.items[i].solution->source.path, "%s", runs.items[i].fell_back);
    }
    if (finished && !has_accepted(&runs))
        verify_report(verification, SEVERITY_ERROR, FINDING_NO_ACCEPTED_SOLUTION, problem->folder,
                      "it has no accepted solution that runs here, so nothing shows that its "
                      "answers are right; add one");
    for (size_t i = 0; i < runs.count; i++) {
        if (is_accepted(runs.items[i].solution))
            verification->tolerance =
                fmax(verification->tolerance, verify_tolerance_for(runs.items[i].grading));
    }
    for (size_t i = 0; i < runs.count; i++)
        verify_promises(verification, runs.items[i].solution, runs.items[i].grading);
    if (finished)
        weigh_limit(verification, &runs);
    for (size_t i = 0; i < runs.count; i++) {
        const struct solution_run *run = &runs.items[i];
        *ARENA_PUSH(&verification->arena, verification->graded, verification->graded_count) =
            (struct graded_solution){run->solution, run->grading, is_accepted(run->solution)};
        results_add(verification->results, run->grading);
        runs.items[i].grading = NULL;
    }
    return finished;
}
