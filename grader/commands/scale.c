/* Saying when the scale of a checker's scores had to be guessed. */
#include "commands/scale.h"

#include "base/list.h"

static bool has_guess(const struct grading *grading)
{
    for (size_t i = 0; i < grading->test_count; i++) {
        if (grading->tests[i].given.kind == GIVEN_GUESSED)
            return true;
    }
    return false;
}

void scale_warn_of_guesses(struct results *results)
{
    SCOPED(list_free) struct list warned = {0};
    for (size_t i = 0; i < results->grading_count; i++) {
        const char *problem = results->gradings[i]->problem;
        if (list_has(warned.items, problem) || !has_guess(results->gradings[i]))
            continue;
        list_add(&warned, problem);
        results_add_finding(
            results,
            (struct finding){
                .severity = SEVERITY_WARNING,
                .kind = FINDING_CHECKER_SCORE,
                .problem = problem,
                .message =
                    "the checker gives scores on no stated scale, so one up to 1 is read as a "
                    "share and a larger one as points; set \"checker_score\" in "
                    "problem.json, or --checker-score, to share, percent or points"});
    }
}
