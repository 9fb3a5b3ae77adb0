/* Laying the command line's settings over a problem that has been read. */
#include "package/overrides.h"

#include "base/path.h"
#include "base/text.h"
#include "check/compare.h"
#include "package/subtasks.h"

#include <math.h>

static bool take_tool(struct reader *reader, const char *option, const char *path,
                      struct tool *tool)
{
    if (!path)
        return true;
    SCOPED(drop_text) char *real = path_real(path);
    if (!real)
        return fail(reader->err, errno, "%s %s", option, path);
    *tool = (struct tool){
        .source = {.path = arena_text(reader->arena, real), .name = path, .is_tool = true},
        .protocol = PROTOCOL_TESTLIB,
        .protocol_assumed = true};
    return true;
}

static bool has_judging_tool(const struct problem *problem)
{
    return problem->checker.source.path || problem->interactor.source.path ||
           problem->manager.source.path;
}

/* It is for the tools that the options name; if they name none, for the problem's own. */
static bool take_protocol(struct reader *reader, const struct overrides *given)
{
    struct problem *problem = reader->problem;
    enum protocol protocol = PROTOCOL_TESTLIB;
    if (!protocol_find(given->protocol, &protocol, reader->err))
        return fail_in(reader->err, "--protocol");
    bool all = !given->checker && !given->interactor;
    struct tool *tools[] = {all || given->checker ? &problem->checker : NULL,
                            all || given->interactor ? &problem->interactor : NULL,
                            all ? &problem->manager : NULL};
    for (size_t i = 0; i < COUNT_OF(tools); i++) {
        if (tools[i])
            tools[i]->protocol_assumed = false;
        if (tools[i] && tools[i]->protocol != protocol) {
            tools[i]->protocol = protocol;
            tools[i]->args = NULL;
        }
    }
    return true;
}

static bool take_tools(struct reader *reader, const struct overrides *given)
{
    struct problem *problem = reader->problem;
    struct error *err = reader->err;
    if (given->checker && !given->interactor && problem->interactor.source.path &&
        protocol_row(problem->interactor.protocol)->output_on_stdin)
        return fail(err, 0, "--checker does not apply: the interactor of %s gives the verdicts",
                    problem->id);
    if (!take_tool(reader, "--checker", given->checker, &problem->checker) ||
        !take_tool(reader, "--interactor", given->interactor, &problem->interactor))
        return false;
    if (given->checker || given->interactor)
        problem_settle(problem, DOUBT_CHECKER);
    if (given->interactor)
        problem_settle(problem, DOUBT_INTERACTOR);
    if (given->interactor && problem->kind == KIND_BATCH)
        problem->kind = KIND_INTERACTIVE;
    const char *idle = given->protocol             ? "--protocol"
                       : given->checker_score      ? "--checker-score"
                       : given->checker_args.count ? "--checker-arg"
                                                   : NULL;
    if (idle && !has_judging_tool(problem))
        return fail(err, 0, "%s does not apply: %s has no checker; pass --checker or --interactor",
                    idle, problem->id);
    if (given->checker || given->checker_args.count) {
        const char *const *args = arena_list(reader->arena, given->checker_args.items);
        for (size_t i = 0; i < problem->test_count; i++)
            problem->tests[i].checker_args = args;
    }
    for (size_t i = 0; given->checker && !problem->scored && i < problem->test_count; i++)
        problem->tests[i].checker_score = CHECKER_SCORE_PASS_FAIL;
    if (given->checker_score &&
        !score_scale_find(given->checker_score, &problem->checker_scale, err))
        return fail_in(err, "--checker-score");
    return !given->protocol || take_protocol(reader, given);
}

static void take_tolerance(struct tolerance tolerance, struct comparison *comparison, double *field)
{
    if (!tolerance.given)
        return;
    comparison->numeric = true;
    *field = tolerance.amount;
}

static bool take_comparison(struct reader *reader, const struct overrides *given)
{
    struct problem *problem = reader->problem;
    const char *option = given->tolerance.given            ? "--float-tolerance"
                         : given->absolute_tolerance.given ? "--absolute-tolerance"
                         : given->relative_tolerance.given ? "--relative-tolerance"
                         : given->ignore_case              ? "--ignore-case"
                         : given->exact_space              ? "--exact-space"
                         : given->match                    ? "--match"
                                                           : NULL;
    if (option && has_judging_tool(problem))
        return fail(reader->err, 0, "%s does not apply: %s is judged by a checker", option,
                    problem->id);
    enum comparison_mode mode = COMPARE_TOKENS;
    if (given->match && !comparison_find(given->match, &mode, reader->err))
        return fail_in(reader->err, "--match");
    for (size_t i = 0; option && i < problem->test_count; i++) {
        struct comparison *comparison = &problem->tests[i].comparison;
        if (given->match && !comparison->mode_is_own)
            comparison->mode = mode;
        take_tolerance(given->tolerance, comparison, &comparison->absolute_tolerance);
        take_tolerance(given->tolerance, comparison, &comparison->relative_tolerance);
        take_tolerance(given->absolute_tolerance, comparison, &comparison->absolute_tolerance);
        take_tolerance(given->relative_tolerance, comparison, &comparison->relative_tolerance);
        comparison->ignore_case |= given->ignore_case;
        comparison->exact_space |= given->exact_space;
    }
    return true;
}

/* 100 points for the tests together. Samples earn none, unless there are no others. */
static bool regroup(struct reader *reader)
{
    struct problem *problem = reader->problem;
    struct subtasks all = {
        .tests = problem->tests, .test_count = problem->test_count, .disjoint = true};
    bool all_samples = true;
    for (size_t i = 0; i < all.test_count; i++)
        all_samples &= all.tests[i].sample;
    problem->groups = NULL;
    problem->tests = NULL;
    problem->group_count = problem->test_count = 0;
    bool put = subtasks_add(reader, &all, subtasks_of_samples()) &&
               subtasks_add(reader, &all, subtasks_of_the_rest(100, SCORE_ALL_OR_NOTHING));
    for (size_t i = 0; put && i < all.test_count; i++) {
        all.tests[i].points = all.tests[i].failed_points = 0;
        put = subtasks_put(reader, &all, !all.tests[i].sample || all_samples, i);
    }
    return put && subtasks_declare(reader, &all);
}

static bool rescore(struct reader *reader, size_t index, enum score_rule rule)
{
    struct problem *problem = reader->problem;
    struct group *group = &problem->groups[index];
    size_t tests = 0;
    for (size_t i = 0; i < group->member_count; i++)
        tests += !group->members[i].is_group;
    if (!tests || group->score_ignored || group->max_score == 0)
        return true;
    if (tests < group->member_count || group->custom_grader || isinf(group->max_score))
        return fail(reader->err, 0,
                    "--scoring does not apply: %s does not give each group of tests a fixed number "
                    "of points",
                    problem->id);
    group->score_rule = rule;
    group->stop_at_failure = false;
    for (size_t i = 0; i < group->member_count; i++) {
        struct test *test = &problem->tests[group->members[i].index];
        test->points = test->failed_points = 0;
        test->checker_score = CHECKER_SCORE_PASS_FAIL;
    }
    reader_share_points(reader, index);
    return true;
}

static bool take_scoring(struct reader *reader, const char *name)
{
    enum score_rule rule = SCORE_ALL_OR_NOTHING;
    if (!subtasks_find_rule(name, &rule, reader->err))
        return fail_in(reader->err, "--scoring");
    if (!reader->problem->scored && rule == SCORE_ALL_OR_NOTHING)
        return true;
    if (!reader->problem->scored && !regroup(reader))
        return false;
    for (size_t group = 0; group < reader->problem->group_count; group++) {
        if (!rescore(reader, group, rule))
            return false;
    }
    return true;
}

/* A tool that the options bring scores for the problem's own objective too. */
static bool take_objective(struct problem *problem, const struct overrides *given,
                           struct error *err)
{
    enum objective objective = problem->objective;
    if (given->objective && !objective_find(given->objective, &objective, err))
        return fail_in(err, "--objective");
    if (objective && (given->scoring || given->checker_score))
        return fail(err, 0, "%s does not apply to raw scores",
                    given->scoring ? "--scoring" : "--checker-score");
    return !objective || problem_take_objective(problem, objective, err) ||
           fail_in(err, "%s", problem->id);
}

bool overrides_apply(const struct overrides *overrides, struct problem *problem, struct error *err)
{
    SCOPED(drop_reader)
    struct reader reader = {.problem = problem, .arena = &problem->arena, .err = err};
    if (problem_unit_tests_alone(problem) &&
        (overrides->checker || overrides->interactor || overrides->match))
        return fail(err, 0,
                    "%s has only unit tests, which judge for themselves; leave out the option",
                    problem->id);
    if (overrides->input_file &&
        !reader_stream_name(&reader, overrides->input_file, &problem->input_file))
        return fail_in(err, "--input-file");
    if (overrides->output_file &&
        !reader_stream_name(&reader, overrides->output_file, &problem->output_file))
        return fail_in(err, "--output-file");
    if (overrides->passes)
        problem->most_passes = overrides->passes;
    if (!take_tools(&reader, overrides) || !take_comparison(&reader, overrides) ||
        !take_objective(problem, overrides, err) ||
        (overrides->scoring && !take_scoring(&reader, overrides->scoring)))
        return false;
    if (overrides->checker || overrides->interactor || overrides->protocol)
        reader_mark_repeats(&reader); /* another tool may tell more tests apart */
    bool reshaped = overrides->interactor || overrides->protocol || overrides->passes ||
                    overrides->input_file || overrides->output_file;
    return !reshaped || problem_check(problem, err) ||
           fail_in(err, "the options do not suit %s", problem->id);
}

static void add_option(struct list *words, const char *option, const char *value)
{
    if (value)
        list_extend(words, LIST(option, value));
}

static void spell_number(struct list *words, const char *option, bool given, double number)
{
    SCOPED(drop_text) char *value = given ? xformat("%.15g", number) : NULL;
    add_option(words, option, value);
}

void overrides_as_options(const struct overrides *overrides, struct list *words)
{
    add_option(words, "--checker", overrides->checker);
    add_option(words, "--interactor", overrides->interactor);
    add_option(words, "--protocol", overrides->protocol);
    add_option(words, "--checker-score", overrides->checker_score);
    EACH (arg, overrides->checker_args.items)
        add_option(words, "--checker-arg", *arg);
    spell_number(words, "--passes", overrides->passes, overrides->passes);
    add_option(words, "--input-file", overrides->input_file);
    add_option(words, "--output-file", overrides->output_file);
    add_option(words, "--objective", overrides->objective);
    add_option(words, "--match", overrides->match);
    add_option(words, "--scoring", overrides->scoring);
    spell_number(words, "--float-tolerance", overrides->tolerance.given,
                 overrides->tolerance.amount);
    spell_number(words, "--absolute-tolerance", overrides->absolute_tolerance.given,
                 overrides->absolute_tolerance.amount);
    spell_number(words, "--relative-tolerance", overrides->relative_tolerance.given,
                 overrides->relative_tolerance.amount);
    if (overrides->ignore_case)
        list_add(words, "--ignore-case");
    if (overrides->exact_space)
        list_add(words, "--exact-space");
}
