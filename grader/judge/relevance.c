/* Which tests can no longer change an outcome. In doubt, a test matters. */
#include "judge/scoring.h"

static bool forgives(const struct group *group)
{
    return group->accept_if_any || group->verdict_rule == VERDICT_RULE_ALWAYS_ACCEPT ||
           group->custom_grader;
}

/* Whether a failure of the test is sure to make a member of the group `outer` fail. */
static bool fails_member_of(const struct problem *problem, size_t test, size_t outer)
{
    size_t index = problem->tests[test].group;
    for (; index > outer; index = problem->groups[index].parent) {
        if (forgives(&problem->groups[index]) || problem->groups[index].verdict_ignored)
            return false;
    }
    return index == outer;
}

/* With `scoreless`, only a test of the group's own that earned nothing will do. */
static bool has_failed_member(const struct problem *problem, const struct outlook *outlook,
                              size_t group, bool scoreless)
{
    for (size_t i = outlook->failure_count; i-- > 0;) {
        size_t test = outlook->failures[i];
        if (scoreless ? problem->tests[test].group == group && outlook->results[test].score <= 0
                      : fails_member_of(problem, test, group))
            return true;
    }
    return false;
}

/* Whether `group` has stopped before `inner`, its member that holds the test, or itself. */
static bool has_stopped(const struct problem *problem, const struct outlook *outlook, size_t group,
                        size_t inner)
{
    for (size_t i = outlook->failure_count; problem->groups[group].stop_at_failure && i-- > 0;) {
        size_t test = outlook->failures[i];
        if (fails_member_of(problem, test, group) &&
            (inner == group || !problem_group_within(problem, problem->tests[test].group, inner)))
            return true;
    }
    return false;
}

static bool is_blocked(const struct problem *problem, const struct outlook *outlook,
                       const struct group *group)
{
    for (size_t i = 0; i < group->required_count; i++) {
        if (has_failed_member(problem, outlook, group->required[i], false))
            return true;
    }
    return false;
}

/* Whether a group's verdict and score are known, whatever its remaining tests do. */
static bool is_settled(const struct problem *problem, const struct outlook *outlook, size_t index,
                       const struct test *test)
{
    const struct group *group = &problem->groups[index];
    if (forgives(group) || group->verdict_rule != VERDICT_RULE_FIRST_FAILURE)
        return false;
    if (!problem->scored || group->score_rule == SCORE_ALL_OR_NOTHING)
        return has_failed_member(problem, outlook, index, false);
    bool never_negative = test->points >= 0 && test->failed_points >= 0;
    return (group->score_rule == SCORE_MIN || group->score_rule == SCORE_PRODUCT) &&
           never_negative && has_failed_member(problem, outlook, index, true);
}

bool scoring_test_matters(const struct problem *problem, const struct outlook *outlook)
{
    const struct test *test = &problem->tests[outlook->next];
    bool shown = false; /* whether a listed group lies between the test and the group in hand */
    size_t inner = test->group;
    for (size_t at = inner; outlook->failure_count; inner = at, at = problem->groups[at].parent) {
        const struct group *group = &problem->groups[at];
        if (has_stopped(problem, outlook, at, inner))
            return false;
        if (!shown &&
            (is_blocked(problem, outlook, group) || is_settled(problem, outlook, at, test)))
            return false;
        shown |= group->listed;
        if (!at)
            break;
    }
    return true;
}
