/* Grading the jury's solutions for an export. */
#include "commands/setting/export_solutions.h"

#include "judge/queue.h"
#include "jury/programs.h"

struct submissions {
    struct submission *items;
    size_t count;
};

static void drop_submissions(struct submissions *submissions)
{
    for (size_t i = 0; i < submissions->count; i++)
        grading_free(submissions->items[i].grading);
    free(submissions->items);
}

static void add_if_runs(const struct export_judging *judging, const struct solution *solution,
                        struct submissions *submissions)
{
    struct error reason;
    if (jury_can_run(&solution->source, &reason))
        *PUSH(submissions->items, submissions->count) = (struct submission){
            .prepared = judging->prepared, .source = solution->source, .fail_fast = true};
}

static bool grade_all(struct writer *writer, struct submissions *submissions)
{
    const struct export_judging *judging = writer->context;
    return !submissions->count ||
           queue_grade(submissions->items, submissions->count, &judging->options, writer->err);
}

bool export_grade(struct writer *writer, const struct solution *solution, enum verdict *verdict,
                  double *score)
{
    SCOPED(drop_submissions) struct submissions one = {0};
    add_if_runs(writer->context, solution, &one);
    if (!grade_all(writer, &one))
        return false;
    bool ran = one.count;
    *verdict = ran ? one.items->grading->verdict : VERDICT_SKIP;
    *score = ran ? one.items->grading->score : 0;
    return true;
}

static bool must_pass(const struct solution *solution)
{
    for (size_t i = 0; i < solution->expectation_count; i++) {
        const struct expectation *promise = &solution->expectations[i];
        if (!promise->scope && promise->permitted == VERDICT_BIT(VERDICT_AC) &&
            (!promise->permitted_is_advice || promise->overall == promise->permitted))
            return true;
    }
    return false;
}

static const char *first_failure(const struct grading *grading)
{
    for (size_t i = 0; i < grading->test_count; i++) {
        if (verdict_failed(grading->tests[i].verdict))
            return grading->tests[i].name;
    }
    return NULL;
}

bool export_check_accepted(struct writer *writer)
{
    const struct problem *problem = writer->problem;
    SCOPED(drop_submissions) struct submissions accepted = {0};
    for (size_t i = 0; i < problem->jury.solution_count; i++) {
        if (must_pass(&problem->jury.solutions[i]))
            add_if_runs(writer->context, &problem->jury.solutions[i], &accepted);
    }
    if (!grade_all(writer, &accepted))
        return false;
    for (size_t i = 0; i < accepted.count; i++) {
        const struct submission *one = &accepted.items[i];
        const char *test = first_failure(one->grading);
        if (one->grading->verdict != VERDICT_AC)
            return fail(writer->err, 0,
                        "the accepted solution %s gets %s%s%s; run `grader verify`, and mend the "
                        "solution, the test or the limit",
                        problem_short_path(problem, one->source.path),
                        verdict_id(one->grading->verdict), test ? " on " : "", test ? test : "");
    }
    return true;
}
