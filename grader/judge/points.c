/* What one test's result is worth. */
#include "judge/scoring.h"
#include "judge/test_run.h"

#include <math.h>

static const double rounding = 1e-6;

static void overrule(struct test_result *result, enum verdict verdict, struct arena *arena,
                     const char *reason)
{
    bool more = result->message && *result->message;
    result->verdict = verdict;
    result->message =
        arena_format(arena, "%s%s%s", reason, more ? ": " : "", more ? result->message : "");
    result->public_message = NULL;
}

/* A checker's bare number as points or a share. Nought is the same on every scale. */
static struct given_score on_scale(const struct problem *problem, struct given_score given)
{
    enum score_scale scale = problem_scale(problem);
    if (given.kind != GIVEN_NUMBER || (scale == SCALE_UNSTATED && given.value != 0))
        return given;
    if (scale == SCALE_PERCENT || (scale == SCALE_SHARE_OR_PERCENT && given.value > 1))
        return (struct given_score){GIVEN_SHARE, given.value / 100};
    return (struct given_score){scale == SCALE_POINTS ? GIVEN_POINTS : GIVEN_SHARE, given.value};
}

/* Of `full`, which a share or points may not pass. */
static double bounded_share(struct given_score given, double full, struct arena *arena,
                            struct test_result *result)
{
    double most = given.kind == GIVEN_SHARE ? 1 : full;
    if (given.value < 0 || given.value > most + rounding)
        overrule(result, VERDICT_JE, arena,
                 arena_format(arena, "the checker gave %s%g where %g is the most",
                              given.kind == GIVEN_SHARE ? "a share of " : "", given.value, most));
    return most > 0 ? given.value / most : 1;
}

static void weigh_given(const struct problem *problem, const struct test *test, struct arena *arena,
                        struct test_result *result)
{
    struct given_score given = on_scale(problem, result->given);
    if (given.kind == GIVEN_NUMBER && test->checker_score != CHECKER_SCORE_IGNORED) {
        overrule(result, VERDICT_JE, arena,
                 "nothing says what the checker's number means; set \"checker_score\" in "
                 "problem.json, or --checker-score, to share, percent or points");
        return;
    }
    bool share = given.kind == GIVEN_SHARE;
    double group_points = problem->group_count ? problem->groups[test->group].max_score : 0;
    result->score = share ? given.value * test->points : given.value;
    switch (test->checker_score) {
    case CHECKER_SCORE_PASS_FAIL:
        result->score = test->points;
        if (given.value < (share ? 1 : group_points) - rounding)
            overrule(result, VERDICT_WA, arena,
                     "only partly right, on a test without partial scores");
        else if (share)
            bounded_share(given, 1, arena, result);
        break;
    case CHECKER_SCORE_IGNORED:
        result->score = test->points;
        break;
    case CHECKER_SCORE_FORBIDDEN:
        overrule(result, VERDICT_JE, arena, "the checker gave a score in a pass-fail group");
        break;
    case CHECKER_SCORE_FOR_GROUP: {
        double full = test->points > 0 ? test->points : group_points;
        double earned = bounded_share(given, full, arena, result);
        result->share_lost = earned < 1 - rounding ? 1 - earned : 0;
        result->score = earned * test->points;
        break;
    }
    case CHECKER_SCORE_OPTIONAL:
        bounded_share(given, test->points, arena, result);
        break;
    case CHECKER_SCORE_UNBOUNDED:
        break;
    case CHECKER_SCORE_REQUIRED:
        if (share)
            overrule(result, VERDICT_JE, arena, "the checker gave a share of an unbounded score");
        break;
    }
}

/* The checker's number is a measure, such as an error, and an output without one counts as 1. */
static void hold_to_threshold(double threshold, struct arena *arena, struct test_result *result)
{
    double measure = result->given.kind ? result->given.value : 1;
    if (measure <= 0 || measure > threshold)
        overrule(result, VERDICT_WA, arena,
                 arena_format(arena, "the outcome %g is not within the subtask's threshold, %g",
                              measure, threshold));
}

void points_assign(const struct problem *problem, const struct test *test, struct arena *arena,
                   struct test_result *result)
{
    result->name = arena_text(arena, test->name);
    result->sample = test->sample;
    result->has_objective = problem->objective;
    if (test->unjudged && result->ran && result->verdict != VERDICT_JE) {
        overrule(result, VERDICT_SKIP, arena, "unjudged, as it has no answer file");
        result->unjudged = true;
    }
    result->score = test->points;
    double threshold = problem->group_count ? problem->groups[test->group].threshold : 0;
    if (result->verdict == VERDICT_AC && threshold > 0)
        hold_to_threshold(threshold, arena, result);
    else if (result->verdict == VERDICT_AC && result->given.kind != GIVEN_NONE)
        weigh_given(problem, test, arena, result);
    else if (result->verdict == VERDICT_AC && test->checker_score == CHECKER_SCORE_REQUIRED)
        overrule(result, VERDICT_JE, arena, "the checker accepted the output but gave no score");
    result->raw_score = result->verdict == VERDICT_AC ? result->raw_score : NULL;
    if (result->verdict != VERDICT_AC)
        result->score = result->verdict == VERDICT_SKIP ? 0 : test->failed_points;
    if (verdict_failed(result->verdict) && result->given.kind == GIVEN_SHARE &&
        test->comparison.mode == COMPARE_SHARE_OF_LINES)
        result->score = result->given.value * test->points;
    if (test->unit && result->given.kind == GIVEN_SHARE) /* some of its cases passed */
        result->score = result->given.value * test->points;
    if (result->verdict == VERDICT_WA && result->given.kind == GIVEN_POINTS &&
        test->checker_score != CHECKER_SCORE_PASS_FAIL && problem->checker.scores_rejections)
        result->score = result->given.value;
    if (problem->rounding.rule == ROUND_TESTS_DOWN)
        result->score = scoring_round(problem->rounding, result->score, test->points);
}

/* From half the limit on, a test's whole points fall evenly, to 1 at the limit. */
void points_lower_for_time(int64_t limit_us, struct arena *arena, struct test_result *result)
{
    double share = 2 * (double)(limit_us - result->cpu_us) / (double)limit_us;
    double lowered = 1 + floor((ceil(result->score - rounding) - 1) * fmax(share, 0));
    if (result->verdict != VERDICT_AC || result->score <= 0 || lowered >= result->score)
        return;
    result->score = lowered;
    const char *reason = "used more than half of the time limit, which costs points";
    overrule(result, VERDICT_AC, arena, reason);
    result->public_message = reason;
}
