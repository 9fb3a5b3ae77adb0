/* Laying a problem's tree of groups out as one level of folders that gives the same scores. */
#include "export/kattis/kattis.h"

#include "base/path.h"
#include "base/text.h"

#include <math.h>

struct planner {
    struct export *export;
    struct writer *writer;
    const struct problem *problem;
    bool *needed; /* for each of the problem's groups: whether another requires it */
};

/* The tests under a group, in order. */
struct members {
    const struct test **tests;
    size_t count;
};

static bool refuse(const struct planner *planner, const struct group *group, const char *what)
{
    return fail(planner->writer->err, 0,
                "%s%s %s, which this format cannot express; score it by all, sum or min",
                *group->name ? "the group " : "the total", group->name, what);
}

static bool may_get_score(const struct problem *problem, const struct test *test)
{
    return writer_has_tool(problem) && test->checker_score != CHECKER_SCORE_PASS_FAIL &&
           test->checker_score != CHECKER_SCORE_IGNORED &&
           test->checker_score != CHECKER_SCORE_FORBIDDEN;
}

static struct export_test plain_test(const struct problem *problem, const struct test *test)
{
    bool strict = test->checker_score == CHECKER_SCORE_PASS_FAIL;
    return (struct export_test){test, NULL, strict ? MODE_PASS_FAIL : MODE_IGNORE,
                                adapter_worth(problem, test)};
}

static struct export_group *add_group(struct planner *planner, struct export_group group)
{
    struct export *export = planner->export;
    struct export_group *added =
        ARENA_PUSH(&planner->writer->arena, export->groups, export->group_count);
    *added = group;
    return added;
}

static void add_test(struct planner *planner, struct export_group *group, struct export_test test)
{
    *ARENA_PUSH(&planner->writer->arena, group->tests, group->test_count) = test;
}

/* Tests that are worth nothing need not be run twice, if they are samples too. */
static void add_folder(struct planner *planner, size_t origin, struct members members,
                       enum score_rule rule, double max_score)
{
    const struct problem *problem = planner->problem;
    struct export_group group = {.origin = origin, .rule = rule, .max_score = max_score};
    bool gives = false;
    for (size_t i = 0; i < members.count; i++)
        gives |= may_get_score(problem, members.tests[i]) && max_score > 0;
    bool pass_fail_only = planner->export->domjudge && isfinite(max_score);
    if (gives && pass_fail_only && planner->writer->scores)
        writer_lose(planner->writer, LOSS_SCORES, NULL,
                    "DOMjudge's groups pass or fail, so if the checker gives a partial score, that "
                    "will count as a wrong answer");
    if (pass_fail_only || (!gives && (rule == SCORE_MIN || max_score == 0)))
        group.rule = SCORE_ALL_OR_NOTHING;
    /* Every Polygon group with a checker is of this kind, and hardly any gives partial scores. */
    bool by_least = gives && rule == SCORE_ALL_OR_NOTHING && !pass_fail_only;
    if (by_least && !planner->needed[origin])
        group.rule = SCORE_MIN;
    else if (by_least && planner->writer->scores)
        writer_lose(planner->writer, LOSS_SCORES, NULL,
                    "a group that another requires must be pass-fail, so there a partial score "
                    "from the checker counts as a wrong answer");
    for (size_t i = 0; i < members.count; i++) {
        const struct test *test = members.tests[i];
        struct export_test one = plain_test(problem, test);
        enum score_mode whole = planner->writer->scores ? MODE_PASS_FAIL : MODE_NO_SCORE;
        if (gives && may_get_score(problem, test))
            one.mode = group.rule == SCORE_ALL_OR_NOTHING ? whole
                       : isfinite(max_score)              ? MODE_SHARE
                                                          : MODE_POINTS;
        if (!test->sample || max_score > 0)
            add_test(planner, &group, one);
    }
    if (group.test_count)
        add_group(planner, group);
}

/* A folder's tests share its points equally, so a change of points starts another. */
static void add_sums(struct planner *planner, size_t origin, struct members members, double scale)
{
    size_t before = planner->export->group_count;
    for (size_t start = 0, end = 0; start < members.count; start = end) {
        const struct test *first = members.tests[start];
        bool unbounded = first->checker_score == CHECKER_SCORE_REQUIRED;
        bool alone = planner->export->domjudge && !unbounded && first->points > 0;
        while (end < members.count && !(alone && end > start) &&
               (unbounded || fabs(members.tests[end]->points - first->points) < 1e-9))
            end++;
        add_folder(planner, origin, (struct members){members.tests + start, end - start}, SCORE_SUM,
                   unbounded ? INFINITY : first->points * (double)(end - start) * scale);
    }
    const char *name = planner->problem->groups[origin].name;
    if (planner->export->group_count > before + 1 && *name)
        writer_note(planner->writer, NULL,
                    "%s becomes several groups, so that each test keeps its points", name);
}

static bool add_leaf(struct planner *planner, size_t index, struct members members)
{
    const struct problem *problem = planner->problem;
    const struct group *group = &problem->groups[index];
    double least = INFINITY, most = 0, sum = 0;
    bool gives = false, unbounded = false;
    for (size_t i = 0; i < members.count; i++) {
        const struct test *test = members.tests[i];
        if (test->failed_points != 0 || test->points < 0)
            return refuse(planner, group, "gives points for a failed test, or less than none");
        least = fmin(least, test->points);
        most = fmax(most, test->points);
        sum += test->points;
        gives |= may_get_score(problem, test);
        unbounded |= test->checker_score == CHECKER_SCORE_REQUIRED;
    }
    enum score_rule rule = group->min_unless_given && !unbounded ? SCORE_MIN : group->score_rule;
    bool adds_up = rule == SCORE_SUM || rule == SCORE_AVERAGE;
    if (adds_up && group->stop_at_failure && members.count > 1 && (sum > 0 || unbounded))
        return refuse(planner, group, "adds up its tests only as far as the first failure");
    if (adds_up && !(unbounded && rule == SCORE_AVERAGE))
        add_sums(planner, index, members, rule == SCORE_SUM ? 1 : 1 / (double)members.count);
    else if (rule == SCORE_ALL_OR_NOTHING || (rule == SCORE_PRODUCT && !gives))
        add_folder(planner, index, members, SCORE_ALL_OR_NOTHING, group->max_score);
    else if (members.count == 1 || (rule == SCORE_MIN && (!gives || least == most)))
        add_folder(planner, index, members, SCORE_MIN, unbounded ? INFINITY : least);
    else
        return refuse(planner, group, "takes a greatest, a product or a weighted least score");
    return true;
}

/* The groups within must fold as their parent does, so that they can be taken as one. */
static bool collect(struct planner *planner, size_t index, enum score_rule rule,
                    struct members *members)
{
    const struct group *group = &planner->problem->groups[index];
    if (group->custom_grader)
        return refuse(planner, group, "is scored by a grader of its own");
    if (group->score_rule != rule && !group->score_ignored && group->member_count > 1)
        return refuse(planner, &planner->problem->groups[group->parent], "has nested rules");
    for (size_t i = 0; i < group->member_count; i++) {
        struct member member = group->members[i];
        if (!member.is_group)
            *ARENA_PUSH(&planner->writer->arena, members->tests, members->count) =
                &planner->problem->tests[member.index];
        else if (!planner->problem->groups[member.index].score_ignored &&
                 !collect(planner, member.index, rule, members))
            return false;
    }
    return true;
}

static void add_ignored(struct planner *planner, size_t index)
{
    const struct problem *problem = planner->problem;
    struct members members = {0};
    for (size_t i = 0; i < problem->test_count; i++) {
        if (problem_group_within(problem, problem->tests[i].group, index))
            *ARENA_PUSH(&planner->writer->arena, members.tests, members.count) = &problem->tests[i];
    }
    add_folder(planner, index, members, SCORE_ALL_OR_NOTHING, 0);
}

static bool lay_out(struct planner *planner, size_t index)
{
    const struct problem *problem = planner->problem;
    const struct group *group = &problem->groups[index];
    struct members members = {0};
    bool has_groups = false;
    for (size_t i = 0; i < group->member_count; i++)
        has_groups |= group->members[i].is_group;
    if (group->score_ignored) {
        add_ignored(planner, index);
        return true;
    }
    bool lone = writer_scoring_members(problem, group) <= 1;
    if (!has_groups || group->custom_grader || (group->score_rule != SCORE_SUM && !lone) ||
        group->score_rule == SCORE_ALL_OR_NOTHING)
        return collect(planner, index, group->score_rule, &members) &&
               (!members.count || add_leaf(planner, index, members));
    if (group->stop_at_failure && !lone)
        writer_lose(
            planner->writer, LOSS_SCORES, NULL,
            "groups after one that fails count for nothing here, but will earn their points");
    for (size_t i = 0; i <= group->member_count; i++) {
        const struct member *member = i < group->member_count ? &group->members[i] : NULL;
        if (member && !member->is_group) {
            *ARENA_PUSH(&planner->writer->arena, members.tests, members.count) =
                &problem->tests[member->index];
            continue;
        }
        if ((members.count && !add_leaf(planner, index, members)) ||
            (member && !lay_out(planner, member->index)))
            return false;
        members = (struct members){0};
    }
    return true;
}

static void require(struct planner *planner, struct export_group *group, size_t index)
{
    for (size_t i = 0; i < group->required_count; i++) {
        if (group->required[i] == index)
            return;
    }
    *ARENA_PUSH(&planner->writer->arena, group->required, group->required_count) = index;
}

/* Only a pass-fail group can be required, so any other is followed by one with the same tests. */
static void add_gates(struct planner *planner)
{
    struct export *export = planner->export;
    const struct export_group *old = export->groups;
    size_t count = export->group_count;
    export->groups = NULL;
    export->group_count = 0;
    EACH_IN (group, old, count) {
        add_group(planner, *group);
        if (group == old || !planner->needed[group->origin] || group->rule == SCORE_ALL_OR_NOTHING)
            continue;
        struct export_group *gate = add_group(
            planner, (struct export_group){.origin = group->origin, .rule = SCORE_ALL_OR_NOTHING});
        for (size_t i = 0; i < group->test_count; i++) {
            struct export_test test = group->tests[i];
            if (test.mode != MODE_PASS_FAIL)
                test.mode =
                    planner->problem->passing_needs_full_score ? MODE_PASS_FAIL : MODE_IGNORE;
            add_test(planner, gate, test);
        }
        writer_note(planner->writer, NULL,
                    "only a pass-fail group can be required, so the tests of %s are repeated in "
                    "one that is worth nothing",
                    planner->problem->groups[group->origin].name);
    }
}

static bool link_requirement(struct planner *planner, size_t at, size_t required)
{
    const struct problem *problem = planner->problem;
    struct export *export = planner->export;
    for (size_t i = 0; i < export->groups[0].test_count; i++) {
        const struct test *sample = export->groups[0].tests[i].test;
        if (problem_group_within(problem, sample->group, required) &&
            (problem->groups[required].score_ignored || problem->groups[required].max_score == 0))
            require(planner, &export->groups[at], 0);
    }
    for (size_t i = 1; i < export->group_count; i++) {
        const struct export_group *other = &export->groups[i];
        if (!problem_group_within(problem, other->origin, required) ||
            other->rule != SCORE_ALL_OR_NOTHING)
            continue;
        if (i >= at)
            return fail(planner->writer->err, 0,
                        "the group %s requires %s, which comes later; change their order",
                        problem->groups[export->groups[at].origin].name,
                        problem->groups[required].name);
        require(planner, &export->groups[at], i);
    }
    return true;
}

static bool holds(const struct export_group *group, const struct test *test)
{
    for (size_t i = 0; i < group->test_count; i++) {
        if (group->tests[i].test == test)
            return true;
    }
    return false;
}

/* Where a group cannot require another, holding that one's tests too gives the same score. */
static void take_in_required(struct planner *planner, struct export_group *group)
{
    struct export_group own = *group;
    group->tests = NULL;
    group->test_count = group->required_count = 0;
    for (size_t i = 0; i <= own.required_count; i++) {
        const struct export_group *from =
            i < own.required_count ? &planner->export->groups[own.required[i]] : &own;
        for (size_t at = 0; at < from->test_count; at++) {
            struct export_test test = from->tests[at];
            test.mode = own.tests[0].mode;
            if (planner->writer->scores == GIVES_POINTS && test.worth != own.tests[0].worth)
                writer_lose(planner->writer, LOSS_SCORES, NULL,
                            "a test that several groups hold is worth what each of them is");
            test.worth = own.tests[0].worth;
            if (!holds(group, test.test))
                add_test(planner, group, test);
        }
    }
    writer_note(
        planner->writer, NULL,
        "DOMjudge's groups cannot require others, so each holds the tests that it requires");
}

static bool link_requirements(struct planner *planner)
{
    const struct problem *problem = planner->problem;
    for (size_t at = 1; at < planner->export->group_count; at++) {
        for (size_t index = planner->export->groups[at].origin; index;
             index = problem->groups[index].parent) {
            const struct group *group = &problem->groups[index];
            for (size_t i = 0; i < group->required_count; i++) {
                if (!link_requirement(planner, at, group->required[i]))
                    return false;
            }
        }
        if (planner->export->domjudge && planner->export->groups[at].required_count)
            take_in_required(planner, &planner->export->groups[at]);
    }
    return true;
}

/* A judge goes by the names, with or without their extension: numbers keep the order. */
static void put_in_order(struct writer *writer, const char **names, size_t count)
{
    bool ordered = true;
    for (size_t i = 0; i < count && ordered; i++) {
        const char *before = i ? names[i - 1] : "";
        ordered = strcmp(before, names[i]) < 0 && strcasecmp(before, names[i]) != 0 &&
                  !(i && text_starts(names[i], before) && names[i][strlen(before)] == '-') &&
                  !list_has(LIST("test_group", "testdata"), names[i]);
    }
    int width = (int)strlen(writer_format(writer, "%zu", count));
    for (size_t i = 0; i < count && !ordered; i++)
        names[i] = writer_format(writer, "%0*zu-%s", width, i + 1, names[i]);
}

static void name_tests(struct writer *writer, struct export_group *group)
{
    SCOPED(drop_memory) const char **names = xcalloc(group->test_count + 1, sizeof *names);
    for (size_t i = 0; i < group->test_count; i++) {
        const char *name = group->tests[i].test->name;
        const char *folder = writer->problem->groups[group->tests[i].test->group].name;
        if (*folder && path_within(name, folder) && !text_is(name, folder))
            name += strlen(folder) + 1;
        SCOPED(drop_text) char *flat = text_replace(name, "/", "-");
        names[i] = writer_safe_name(writer, flat, "");
    }
    put_in_order(writer, names, group->test_count);
    for (size_t i = 0; i < group->test_count; i++)
        group->tests[i].name = writer_format(writer, "%s/%s", group->name, names[i]);
}

static void name_all(struct export *export)
{
    struct writer *writer = export->writer;
    size_t count = export->group_count - 1;
    SCOPED(drop_memory) const char **names = xcalloc(count + 1, sizeof *names);
    for (size_t i = 0; i < count; i++) {
        const char *own = path_name(export->problem->groups[export->groups[i + 1].origin].name);
        names[i] = writer_safe_name(writer, *own && !text_is(own, "secret") ? own : "tests", "");
    }
    put_in_order(writer, names, count);
    bool is_secret = count == 1 && !export->problem->groups[export->groups[1].origin].listed;
    for (size_t i = 0; i < count; i++)
        export->groups[i + 1].name =
            is_secret ? "secret" : writer_format(writer, "secret/%s", names[i]);
    for (size_t i = 0; i < export->group_count; i++)
        name_tests(writer, &export->groups[i]);
}

static bool lay_out_unscored(struct planner *planner)
{
    const struct problem *problem = planner->problem;
    EACH_IN (group, problem->groups, problem->group_count) {
        if (group->custom_grader || group->accept_if_any ||
            group->verdict_rule == VERDICT_RULE_ALWAYS_ACCEPT)
            return refuse(planner, group, "can be accepted although a test fails");
        if (group->verdict_ignored)
            writer_lose(planner->writer, LOSS_SCORES, NULL, "a failure in %s will count",
                        group->name);
    }
    add_ignored(planner, 0);
    if (planner->export->group_count > 1)
        return true;
    writer_note(planner->writer, NULL, "it has only samples, so they are the secret tests too");
    add_group(planner, planner->export->groups[0]);
    return true;
}

static bool lay_out_scored(struct planner *planner)
{
    const struct problem *problem = planner->problem;
    struct export *export = planner->export;
    if (problem->lower_is_better)
        return fail(planner->writer->err, 0,
                    "its lowest score is the best, which this format cannot express");
    if (problem->rounding.rule != ROUND_NOTHING && writer_has_fractions(planner->writer))
        writer_lose(planner->writer, LOSS_SCORES, NULL, "scores will not be rounded");
    if (!lay_out(planner, 0))
        return false;
    if (!export->domjudge)
        add_gates(planner);
    for (size_t i = 1; i < export->group_count; i++) {
        struct export_group *group = &export->groups[i];
        export->max_score += group->max_score;
        if (isinf(group->max_score) || fabs(group->max_score - round(group->max_score)) < 1e-6)
            group->max_score = round(group->max_score);
        else if (!export->domjudge)
            return fail(planner->writer->err, 0,
                        "the tests from %s on are worth %g points as a group, and this format "
                        "needs a whole number; change their points",
                        group->tests ? group->tests[0].test->name : "the first", group->max_score);
    }
    double stated = problem->groups[0].max_score;
    if (isfinite(stated) && !(fabs(export->max_score - stated) < 1e-6))
        writer_lose(planner->writer, LOSS_SCORES, NULL,
                    "the most that can be scored will be %g, and not %g", export->max_score,
                    stated);
    return export->group_count > 1
               ? link_requirements(planner)
               : fail(planner->writer->err, 0, "it has only samples; add tests");
}

bool export_plan_groups(struct export *export)
{
    const struct problem *problem = export->problem;
    struct writer *writer = export->writer;
    struct planner planner = {export, writer, problem,
                              arena_alloc(&writer->arena, problem->group_count * sizeof(bool))};
    for (size_t index = 0; index < problem->group_count; index++) {
        for (size_t i = 0; i < problem->groups[index].required_count; i++)
            planner.needed[problem->groups[index].required[i]] = !export->domjudge;
    }
    for (size_t index = 1; index < problem->group_count; index++)
        planner.needed[index] |= planner.needed[problem->groups[index].parent];
    struct export_group *samples = add_group(&planner, (struct export_group){.name = "sample"});
    for (size_t i = 0; i < problem->test_count; i++) {
        if (problem->tests[i].sample)
            add_test(&planner, samples, plain_test(problem, &problem->tests[i]));
    }
    if (!(problem->scored ? lay_out_scored : lay_out_unscored)(&planner))
        return false;
    name_all(export);
    return true;
}
