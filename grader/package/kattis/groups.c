/* How a Kattis test group scores, under legacy grading and under that of 2025-09. */
#include "package/kattis/kattis.h"

#include "base/text.h"

#include <math.h>

static bool read_grader_flag(const char *name, struct group *group)
{
    static const struct flag {
        const char *name;
        enum { SETS_SCORE, SETS_VERDICT, ACCEPTS_IF_ANY, IS_FOR_PARENT } use;
        int rule;
    } flags[] = {
        {"sum", SETS_SCORE, SCORE_SUM},
        {"min", SETS_SCORE, SCORE_MIN},
        {"max", SETS_SCORE, SCORE_MAX},
        {"avg", SETS_SCORE, SCORE_AVERAGE},
        {"worst_error", SETS_VERDICT, VERDICT_RULE_WORST_FAILURE},
        {"no_errors", SETS_VERDICT, VERDICT_RULE_WORST_FAILURE},
        {"first_error", SETS_VERDICT, VERDICT_RULE_FIRST_FAILURE},
        {"always_accept", SETS_VERDICT, VERDICT_RULE_ALWAYS_ACCEPT},
        {"accept_if_any_accepted", ACCEPTS_IF_ANY, 0},
        {"ignore_sample", IS_FOR_PARENT, 0},
    };
    const struct flag *flag = ROW_NAMED(flags, name);
    if (flag && flag->use == SETS_SCORE)
        group->score_rule = (enum score_rule)flag->rule;
    if (flag && flag->use == SETS_VERDICT)
        group->verdict_rule = (enum verdict_rule)flag->rule;
    group->accept_if_any |= flag && flag->use == ACCEPTS_IF_ANY;
    return flag;
}

static bool describe_legacy(struct kattis *kattis, const struct kattis_settings *settings,
                            size_t parent, struct group *group)
{
    struct reader *reader = kattis->reader;
    const struct problem *problem = reader->problem;
    group->score_rule = SCORE_SUM;
    group->verdict_rule = VERDICT_RULE_WORST_FAILURE;
    group->max_score = settings->greatest_score;
    group->stop_at_failure = settings->stop_at_failure;
    group->custom_grader = settings->custom_grader;
    group->grader_args = settings->grader_flags;
    group->only_accepted_scores = !*group->name && !kattis->domjudge_scoring;
    if (text_is(group->name, "sample") &&
        list_has_in_any_case(problem->groups[parent].grader_args, "ignore_sample"))
        group->score_ignored = group->verdict_ignored = true;
    if (group->custom_grader)
        return problem->grader.path ||
               fail(reader->err, 0, "it has grading: custom, but graders/ is missing or empty");
    EACH (flag, settings->grader_flags) {
        if (!read_grader_flag(*flag, group) && settings->own.given)
            reader_doubt(reader, problem->scored ? DOUBT_SETTINGS : DOUBT_NONE,
                         reader_join(reader, "data", group->name),
                         "the default grader has no flag %s; correct its grader_flags", *flag);
    }
    if (kattis->domjudge_scoring) {
        group->stop_at_failure = false;
        group->verdict_rule = VERDICT_RULE_FIRST_FAILURE;
        group->score_ignored = text_is(group->name, "sample");
        /* Its accept_score is for the whole group, and gives way to scores from the validator. */
        group->min_unless_given = settings->accept_score > 0;
        if (group->min_unless_given && !problem->checker.source.path &&
            !problem->interactor.source.path)
            group->score_rule = SCORE_MIN;
    }
    return true;
}

static bool read_requirements(struct reader *reader, const char *const *names, size_t parent,
                              struct group *group)
{
    const struct problem *problem = reader->problem;
    /* What stops a group stops those within it. */
    for (size_t i = 0; i < problem->groups[parent].required_count; i++)
        reader_require(reader, group, problem->groups[parent].required[i]);
    EACH (name, names) {
        SCOPED(drop_text) char *in_secret = xformat("secret/%s", *name);
        size_t index = reader_group_named(reader, *name);
        if (index == problem->group_count)
            index = reader_group_named(reader, in_secret);
        if (index < problem->group_count && index != parent && index != 0)
            reader_require(reader, group, index);
        else if (!text_is(*name, "sample")) /* which may have no tests */
            return fail(reader->err, 0, "require_pass names %s, which is no earlier group", *name);
    }
    return true;
}

static bool describe_2025(struct reader *reader, const struct own_scoring *own, size_t parent,
                          struct group *group)
{
    bool is_secret = text_is(group->name, "secret");
    group->score_ignored = text_is(group->name, "sample");
    if (!reader->problem->scored || group->score_ignored)
        return true;
    group->score_rule = SCORE_SUM;
    if (!*group->name)
        return true;
    group->score_rule = own->has_rule ? own->rule : is_secret ? SCORE_SUM : SCORE_ALL_OR_NOTHING;
    group->max_score = own->has_max_score ? own->max_score : is_secret ? 100 : INFINITY;
    if (isinf(group->max_score) && group->score_rule == SCORE_ALL_OR_NOTHING)
        return fail(reader->err, 0, "a pass-fail group needs a max_score in its test_group.yaml");
    if (isinf(group->max_score) && !is_secret && !isinf(reader->problem->groups[parent].max_score))
        return fail(reader->err, 0, "it needs a max_score, unless that of secret is unbounded");
    return read_requirements(reader, own->require_pass, parent, group);
}

bool kattis_add_group(struct kattis *kattis, const struct kattis_settings *settings, size_t parent,
                      const char *name, size_t *index)
{
    struct reader *reader = kattis->reader;
    const struct problem *problem = reader->problem;
    struct group group = {.name = name};
    group.listed = problem->scored && *name && text_is(problem->groups[parent].name, "secret");
    if (!(kattis->legacy_grading ? describe_legacy(kattis, settings, parent, &group)
                                 : describe_2025(reader, &settings->own, parent, &group)))
        return fail_in(reader->err, "%s/data/%s", problem->folder, name);
    *index = reader_add_group(reader, parent, group);
    return true;
}

/* The most that a group's members can earn together under the default grader. */
static double attainable_score(const struct problem *problem, const struct group *group)
{
    double sum = 0, least = INFINITY, most = -INFINITY, count = 0;
    for (size_t i = 0; i < group->member_count; i++) {
        struct member member = group->members[i];
        double score = INFINITY;
        if (member.is_group && problem->groups[member.index].score_ignored)
            continue;
        if (member.is_group) {
            score = problem->groups[member.index].max_score;
        } else if (problem->tests[member.index].checker_score == CHECKER_SCORE_PASS_FAIL) {
            const struct test *test = &problem->tests[member.index];
            score = fmax(test->points, test->failed_points);
        }
        count++;
        sum += fmax(score, 0);
        least = fmin(least, score);
        most = fmax(most, score);
    }
    if (count == 0 || group->score_rule == SCORE_SUM)
        return sum;
    return group->score_rule == SCORE_MIN   ? least
           : group->score_rule == SCORE_MAX ? most
                                            : sum / count;
}

static void set_checker_score(struct problem *problem, const struct group *group,
                              enum checker_score meaning)
{
    for (size_t i = 0; i < group->member_count; i++) {
        if (!group->members[i].is_group)
            problem->tests[group->members[i].index].checker_score = meaning;
    }
}

void kattis_close_group(struct kattis *kattis, size_t index)
{
    struct problem *problem = kattis->reader->problem;
    struct group *group = &problem->groups[index];
    if (!problem->scored && kattis->version == KATTIS_LEGACY)
        set_checker_score(problem, group, CHECKER_SCORE_IGNORED);
    if (!problem->scored)
        return;
    if (kattis->legacy_grading) {
        if (kattis->validator_scores)
            set_checker_score(problem, group, CHECKER_SCORE_REQUIRED);
        else if (problem->checker.source.path || problem->interactor.source.path)
            set_checker_score(problem, group, CHECKER_SCORE_UNBOUNDED);
        /* A range is inherited, so a subtask's own may be that of the whole problem. */
        if (problem->lower_is_better || group->score_ignored)
            group->max_score = INFINITY;
        else if (!group->custom_grader)
            group->max_score = fmin(group->max_score, attainable_score(problem, group));
    } else if (index == 0) {
        group->max_score = attainable_score(problem, group);
    } else if (group->score_rule != SCORE_ALL_OR_NOTHING) {
        reader_share_points(kattis->reader, index);
    } else {
        set_checker_score(problem, group,
                          group->score_ignored ? CHECKER_SCORE_IGNORED : CHECKER_SCORE_FORBIDDEN);
    }
}
