/* Folding the results of tests into groups, a verdict and a score. */
#include "judge/scoring.h"

#include "base/list.h"
#include "base/text.h"

#include <math.h>

/* The result of a test or a group. SKIP: nothing failed, but not everything was run. */
struct outcome {
    enum verdict verdict;
    double score;
    size_t test; /* the one that gave a failing verdict */
    double share_lost;
};

enum passing { PASSING_UNKNOWN, PASSING_NO, PASSING_YES };

struct folding {
    const struct problem *problem;
    const struct custom_grader *grader;
    struct grading *grading;
    struct outcome *groups; /* zeroed, and so SKIP, until folded */
    enum passing *passing;
};

static bool test_passes(const struct folding *folding, size_t index)
{
    const struct problem *problem = folding->problem;
    const struct test_result *result = &folding->grading->tests[index];
    return result->verdict == VERDICT_AC && (!problem->passing_needs_full_score ||
                                             result->score >= problem->tests[index].points - 1e-9);
}

/* Whether all of a group's tests pass, and those of the groups that it requires. */
static bool passes(struct folding *folding, size_t index)
{
    if (folding->passing[index])
        return folding->passing[index] == PASSING_YES;
    folding->passing[index] = PASSING_YES; /* ends a circle of requirements */
    const struct group *group = &folding->problem->groups[index];
    bool all = true;
    for (size_t i = 0; all && i < group->required_count; i++)
        all = passes(folding, group->required[i]);
    for (size_t i = 0; all && i < group->member_count; i++) {
        struct member member = group->members[i];
        all = member.is_group ? passes(folding, member.index) : test_passes(folding, member.index);
    }
    folding->passing[index] = all ? PASSING_YES : PASSING_NO;
    return all;
}

static bool outranks(enum verdict_rule rule, struct outcome a, struct outcome b)
{
    static const int badness[VERDICT_COUNT] = {
        [VERDICT_SKIP] = 1, [VERDICT_WA] = 2,  [VERDICT_OLE] = 3,
        [VERDICT_TLE] = 4,  [VERDICT_MLE] = 5, [VERDICT_RTE] = 6,
        [VERDICT_SV] = 7,   [VERDICT_CE] = 8,  [VERDICT_JE] = 9};
    bool by_order = rule != VERDICT_RULE_WORST_FAILURE && verdict_failed(a.verdict) &&
                    verdict_failed(b.verdict) && a.verdict != VERDICT_JE && b.verdict != VERDICT_JE;
    return by_order ? a.test < b.test : badness[a.verdict] > badness[b.verdict];
}

/* What a group's members add up to so far. */
struct tally {
    struct outcome worst;
    bool any_accepted, any_given;
    size_t scores;
    double sum, product, least, most, most_share_lost;
    struct buffer lines; /* for a custom grader */
};

static void drop_tally(struct tally *tally)
{
    buffer_free(&tally->lines);
}

/* A custom grader knows four verdicts. */
static const char *grader_verdict(enum verdict verdict)
{
    if (verdict == VERDICT_AC || verdict == VERDICT_WA || verdict == VERDICT_TLE)
        return verdict_id(verdict);
    return verdict == VERDICT_OLE || verdict == VERDICT_SKIP ? "WA" : "RTE";
}

static void count_member(struct tally *tally, const struct group *group, const struct group *inner,
                         struct outcome outcome)
{
    if (!inner || !inner->verdict_ignored) {
        tally->any_accepted |= outcome.verdict == VERDICT_AC;
        if (outranks(group->verdict_rule, outcome, tally->worst))
            tally->worst = outcome;
    }
    if (!inner || !inner->score_ignored) {
        tally->scores++;
        tally->most_share_lost = fmax(tally->most_share_lost, outcome.share_lost);
        tally->sum += outcome.score;
        tally->product *= group->max_score > 0 ? outcome.score / group->max_score : 0;
        tally->least = fmin(tally->least, outcome.score);
        tally->most = fmax(tally->most, outcome.score);
    }
    if (group->custom_grader)
        buffer_format(&tally->lines, "%s %.15g\n", grader_verdict(outcome.verdict), outcome.score);
}

static struct outcome apply_rules(const struct group *group, const struct tally *tally)
{
    struct outcome outcome = tally->worst;
    outcome.share_lost = 0;
    const double by_rule[] = {
        [SCORE_ALL_OR_NOTHING] =
            outcome.verdict == VERDICT_AC ? group->max_score * (1 - tally->most_share_lost) : 0,
        [SCORE_SUM] = group->deducts ? fmax(group->max_score - (group->deductible - tally->sum), 0)
                                     : tally->sum,
        [SCORE_MIN] = tally->least,
        [SCORE_MAX] = tally->most,
        [SCORE_AVERAGE] = tally->sum / (double)GREATER(tally->scores, 1),
        [SCORE_PRODUCT] = tally->product * group->max_score,
    };
    bool by_least = group->min_unless_given && !tally->any_given;
    outcome.score = tally->scores ? by_rule[by_least ? SCORE_MIN : group->score_rule] : 0;
    if ((group->accept_if_any && tally->any_accepted) ||
        (group->verdict_rule == VERDICT_RULE_ALWAYS_ACCEPT && outcome.verdict != VERDICT_SKIP))
        outcome.verdict = VERDICT_AC;
    return outcome;
}

static bool ask_grader(const struct folding *folding, const struct group *group,
                       const struct tally *tally, struct outcome *outcome, struct error *err)
{
    const struct custom_grader *grader = folding->grader;
    SCOPED(buffer_free) struct buffer output = {0};
    if (!grader || !grader->run)
        return fail(err, 0, "the problem's grader is not available");
    if (!grader->run(grader->context, group->grader_args, buffer_text(&tally->lines), &output, err))
        return false;
    SCOPED(list_free) struct list words = list_of_pieces(buffer_text(&output), BLANKS);
    if (words.count == 2 && list_has(LIST("AC", "WA", "TLE", "RTE"), words.items[0]) &&
        verdict_from_id(words.items[0], &outcome->verdict) &&
        text_to_number(words.items[1], &outcome->score))
        return true;
    SCOPED(drop_text) char *shown = text_excerpt(buffer_text(&output), output.length, 80);
    return fail(err, 0, "the grader printed \"%s\", not a verdict and a score", text_trim(shown));
}

static struct outcome judge_error(struct folding *folding, const struct group *group,
                                  const char *reason)
{
    struct grading *grading = folding->grading;
    if (!grading->message)
        grading->message = arena_format(&grading->arena, "%s: %s",
                                        *group->name ? group->name : "the total", reason);
    grading->verdict = VERDICT_JE;
    return (struct outcome){.verdict = VERDICT_JE};
}

/* Equal shares of a whole need not add up to it exactly. */
static struct outcome hold_to_maximum(struct folding *folding, const struct group *group,
                                      struct outcome outcome)
{
    if (!folding->problem->scored || isinf(group->max_score))
        return outcome;
    double rounding = 1e-9 * fmax(1, fabs(group->max_score));
    if (fabs(outcome.score - group->max_score) <= rounding)
        outcome.score = group->max_score;
    if (outcome.score <= group->max_score)
        return outcome;
    SCOPED(drop_text)
    char *reason = xformat("the score %.15g is above the most that the package allows, %.15g",
                           outcome.score, group->max_score);
    return judge_error(folding, group, reason);
}

double scoring_round(struct rounding rounding, double score, double full)
{
    const double slack = 1e-7; /* 0.7 * 10 is not quite 7 */
    double scale = pow(10, rounding.decimals), units = score * scale;
    units = rounding.rule == ROUND_TESTS_DOWN  ? floor(units + slack)
            : rounding.rule == ROUND_GROUPS_UP ? ceil(units - slack)
                                               : nearbyint(units);
    return score > 0 && score < full ? fmin(fabs(units) / scale, full) : score;
}

static struct outcome fold_group(struct folding *folding, size_t index)
{
    const struct group *group = &folding->problem->groups[index];
    SCOPED(drop_tally)
    struct tally tally = {
        .worst.verdict = VERDICT_AC, .product = 1, .least = INFINITY, .most = -INFINITY};
    for (size_t i = 0; i < group->member_count; i++) {
        struct member member = group->members[i];
        const struct group *inner =
            member.is_group ? &folding->problem->groups[member.index] : NULL;
        const struct test_result *test = inner ? NULL : &folding->grading->tests[member.index];
        struct outcome outcome =
            inner ? fold_group(folding, member.index)
                  : (struct outcome){test->verdict, test->score, member.index, test->share_lost};
        count_member(&tally, group, inner, outcome);
        tally.any_given |= test && test->given.kind != GIVEN_NONE;
        if (group->stop_at_failure && verdict_failed(outcome.verdict) &&
            !(inner && inner->verdict_ignored))
            break;
    }
    struct outcome outcome = apply_rules(group, &tally);
    struct error err;
    if (group->custom_grader && group->member_count && tally.worst.verdict != VERDICT_SKIP &&
        tally.worst.verdict != VERDICT_JE && !ask_grader(folding, group, &tally, &outcome, &err))
        outcome = judge_error(folding, group, err.text);
    if (group->only_accepted_scores && verdict_failed(outcome.verdict) &&
        outcome.verdict != VERDICT_JE)
        outcome.score = 0;
    outcome = hold_to_maximum(folding, group, outcome);
    if (folding->problem->rounding.rule == (index ? ROUND_GROUPS_UP : ROUND_TOTAL))
        outcome.score = scoring_round(folding->problem->rounding, outcome.score, group->max_score);
    for (size_t i = 0; i < group->required_count; i++) {
        if (passes(folding, group->required[i]))
            continue;
        /* The group stays SKIP; its parent still learns of a failure, which may be the first. */
        outcome.score = 0;
        if (outcome.verdict == VERDICT_AC)
            outcome.verdict = VERDICT_SKIP;
        return outcome;
    }
    return folding->groups[index] = outcome;
}

/* Marks the groups that this one requires and that do not pass, and so on from each of those. */
static void mark_unmet(struct folding *folding, size_t index, bool *unmet)
{
    const struct group *group = &folding->problem->groups[index];
    for (size_t i = 0; i < group->required_count; i++) {
        size_t required = group->required[i];
        if (!unmet[required] && !passes(folding, required)) {
            unmet[required] = true;
            mark_unmet(folding, required, unmet);
        }
    }
}

/* Those that failed by themselves, and were not only skipped in their turn; NULL if none did. */
static const char *const *failed_requirements(struct folding *folding, size_t index)
{
    const struct problem *problem = folding->problem;
    if (!problem->groups[index].required_count)
        return NULL;
    SCOPED(drop_memory) bool *unmet = xcalloc(problem->group_count, sizeof *unmet);
    SCOPED(list_free) struct list names = {0};
    mark_unmet(folding, index, unmet);
    for (size_t i = 0; i < problem->group_count; i++) {
        enum verdict verdict = folding->groups[i].verdict;
        if (unmet[i] && verdict != VERDICT_SKIP && verdict != VERDICT_JE)
            list_add(&names, problem->groups[i].name);
    }
    return names.count ? arena_list(&folding->grading->arena, names.items) : NULL;
}

static void list_groups(struct folding *folding)
{
    const struct problem *problem = folding->problem;
    struct grading *grading = folding->grading;
    grading->groups = NULL;
    grading->group_count = 0;
    for (size_t i = 0; i < problem->group_count; i++) {
        const struct group *group = &problem->groups[i];
        if (!group->listed)
            continue;
        *ARENA_PUSH(&grading->arena, grading->groups, grading->group_count) = (struct group_result){
            arena_text(&grading->arena, group->name), folding->groups[i].verdict,
            folding->groups[i].score, group->max_score, failed_requirements(folding, i)};
    }
}

void scoring_fold(const struct problem *problem, const struct custom_grader *grader,
                  struct grading *grading)
{
    SCOPED(drop_memory) struct outcome *groups = xcalloc(problem->group_count, sizeof *groups);
    SCOPED(drop_memory) enum passing *passing = xcalloc(problem->group_count, sizeof *passing);
    struct folding folding = {problem, grader, grading, groups, passing};
    grading->score = 0;
    grading->max_score = problem->scored ? problem->groups[0].max_score : 100;
    grading->cpu_us = grading->memory_bytes = 0;
    bool test_in_error = false;
    for (size_t i = 0; i < grading->test_count; i++) {
        const struct test_result *test = &grading->tests[i];
        grading->cpu_us = GREATER(grading->cpu_us, test->cpu_us);
        grading->memory_bytes = GREATER(grading->memory_bytes, test->memory_bytes);
        test_in_error |= test->verdict == VERDICT_JE;
    }
    if (grading->verdict != VERDICT_CE && grading->verdict != VERDICT_JE) {
        /* Without a test that is judged, there is nothing to accept. */
        bool has_tests = problem->groups[0].member_count;
        struct outcome total = has_tests ? fold_group(&folding, 0) : (struct outcome){0};
        if (grading->verdict != VERDICT_JE)
            grading->verdict = test_in_error ? VERDICT_JE : total.verdict;
        if (problem->scored)
            grading->score = total.score;
        else if (grading->verdict == VERDICT_AC)
            grading->score = 100;
    }
    list_groups(&folding);
}
