/* What holds for a problem of any format: its kinds, its lifetime, and how its files are named. */
#include "model/problem.h"

#include "base/list.h"
#include "base/path.h"

#include <math.h>
#include <string.h>

static const char *const kind_names[] = {
    [KIND_BATCH] = "batch",
    [KIND_INTERACTIVE] = "interactive",
    [KIND_COMMUNICATION] = "communication",
    [KIND_OUTPUT_ONLY] = "output-only",
    [KIND_TWO_STEPS] = "two-steps",
    NULL,
};

bool problem_kind_find(const char *name, enum problem_kind *kind, struct error *err)
{
    size_t index = 0;
    if (!list_choose(kind_names, name, &index, err))
        return false;
    *kind = (enum problem_kind)index;
    return true;
}

/* A tool that one kind needs, and no other has a use for. */
static bool check_tool(const struct problem *problem, const struct tool *tool, const char *key,
                       enum problem_kind kind, struct error *err)
{
    if (problem->kind == kind && !tool->source.path)
        return fail(err, 0, "the \"kind\" %s needs \"%s\", the source of that program",
                    kind_names[kind], key);
    return problem->kind == kind || !tool->source.path ||
           fail(err, 0, "\"%s\" is for the \"kind\" %s, not %s; change or remove one of them", key,
                kind_names[kind], kind_names[problem->kind]);
}

bool problem_check(const struct problem *problem, struct error *err)
{
    if (!check_tool(problem, &problem->interactor, "interactor", KIND_INTERACTIVE, err) ||
        !check_tool(problem, &problem->manager, "manager", KIND_COMMUNICATION, err))
        return false;
    const char *kind = kind_names[problem->kind];
    bool checks = problem->checker.source.path, interacts = problem->kind == KIND_INTERACTIVE;
    const struct protocol_row *talk = protocol_row(problem->interactor.protocol);
    if (interacts && !talk->suits_interactors)
        return fail(err, 0,
                    "an interactor cannot follow the \"protocol\" %s; use testlib or kattis",
                    talk->name);
    if (checks && interacts && talk->output_on_stdin)
        return fail(err, 0, "a %s interactor gives the verdict; remove the checker", talk->name);
    bool checker_goes_on =
        problem->kind == KIND_BATCH && checks && problem->checker.protocol == PROTOCOL_KATTIS;
    if (problem->most_passes > 1 && !interacts && !checker_goes_on)
        return fail(err, 0,
                    "\"passes\" needs an interactor, or a batch problem's checker with "
                    "\"protocol\": \"kattis\", to write the next pass's input");
    if (problem->kind != KIND_BATCH && (problem->input_file || problem->output_file))
        return fail(err, 0, "a problem of the \"kind\" %s has no input_file or output_file", kind);
    return problem->kind != KIND_OUTPUT_ONLY || !problem->drivers.required ||
           fail(err, 0, "the \"kind\" %s builds nothing; remove \"drivers\"", kind);
}

enum score_scale problem_scale(const struct problem *problem)
{
    const struct tool *last = problem->checker.source.path   ? &problem->checker
                              : problem->manager.source.path ? &problem->manager
                                                             : &problem->interactor;
    return problem->checker_scale ? problem->checker_scale : protocol_row(last->protocol)->scale;
}

bool problem_has_outputs(const struct problem *problem)
{
    return problem->kind != KIND_INTERACTIVE && problem->kind != KIND_COMMUNICATION &&
           problem->most_passes <= 1;
}

bool problem_group_within(const struct problem *problem, size_t group, size_t outer)
{
    while (group > outer)
        group = problem->groups[group].parent;
    return group == outer;
}

void problem_settle(struct problem *problem, enum doubt doubt)
{
    size_t kept = 0;
    for (size_t i = 0; i < problem->warning_count; i++) {
        if (problem->warnings[i].doubt != doubt)
            problem->warnings[kept++] = problem->warnings[i];
    }
    problem->warning_count = kept;
}

bool problem_beyond_doubt(const struct problem *problem, struct error *err)
{
    for (size_t i = 0; i < problem->warning_count; i++) {
        const struct warning *warning = &problem->warnings[i];
        if (warning->doubt)
            return fail(err, 0, "%s: %s", problem_short_path(problem, warning->file),
                        warning->message);
    }
    return true;
}

bool problem_take_objective(struct problem *problem, enum objective objective, struct error *err)
{
    if (!problem->checker.source.path && !problem->interactor.source.path &&
        !problem->manager.source.path)
        return fail(err, 0,
                    "an objective needs a checker or an interactor to score each output; "
                    "pass --checker FILE, or name one in problem.json");
    for (size_t i = 0; i < problem->group_count; i++) {
        struct group *group = &problem->groups[i];
        if (group->listed || group->custom_grader)
            return fail(err, 0,
                        "raw scores are added up over all tests, so an objective cannot go with "
                        "subtasks; remove one of them");
        *group = (struct group){.name = group->name,
                                .parent = group->parent,
                                .members = group->members,
                                .member_count = group->member_count,
                                .max_score = INFINITY,
                                .score_rule = SCORE_SUM};
    }
    for (size_t i = 0; i < problem->test_count; i++) {
        problem->tests[i].points = problem->tests[i].failed_points = 0;
        problem->tests[i].checker_score = CHECKER_SCORE_REQUIRED;
    }
    if (problem->checker.protocol_assumed)
        problem->checker.protocol = PROTOCOL_SCORER;
    problem->checker.protocol_assumed = false;
    problem->objective = objective;
    problem->lower_is_better = objective == OBJECTIVE_MIN;
    problem->scored = problem->answers_may_be_notes = true;
    problem->checker_scale = SCALE_POINTS;
    problem->rounding.rule = ROUND_NOTHING;
    return true;
}

static void clear_stated(struct limits *limits, struct limits stated)
{
    limits->time_us = stated.time_us ? 0 : limits->time_us;
    limits->memory_bytes = stated.memory_bytes ? 0 : limits->memory_bytes;
    limits->output_bytes = stated.output_bytes ? 0 : limits->output_bytes;
}

const struct unit_tests *problem_unit_tests_alone(const struct problem *problem)
{
    for (size_t i = 0; i < problem->test_count; i++) {
        if (!problem->tests[i].unit)
            return NULL;
    }
    return problem->test_count ? &problem->unit_tests : NULL;
}

void problem_override_limits(struct problem *problem, struct limits limits)
{
    clear_stated(&problem->limits, limits);
    problem->limits.time_us += limits.time_us;
    problem->limits.memory_bytes += limits.memory_bytes;
    problem->limits.output_bytes += limits.output_bytes;
    for (size_t i = 0; i < problem->test_count; i++) {
        struct test *test = &problem->tests[i];
        clear_stated(&test->limits, limits);
        for (size_t at = 0; at < test->language_limit_count; at++)
            clear_stated(&test->language_limits[at].limits, limits);
    }
}

void problem_free(struct problem *problem)
{
    arena_free(&problem->arena);
    *problem = (struct problem){0};
}

const char *problem_short_path(const struct problem *problem, const char *path)
{
    const char *base = path_within(path, problem->folder) ? problem->folder : problem->allowed_root;
    if (!path_within(path, base))
        return path;
    return path[strlen(base)] ? path + strlen(base) + 1 : problem->id;
}

bool problem_may_read(const struct problem *problem, const char *real_path)
{
    /* A repository keeps its tests there, and nothing private. */
    SCOPED(drop_text) char *github = path_join(problem->folder, ".github");
    return root_allows(github, real_path) || root_allows(problem->allowed_root, real_path) ||
           root_allows(problem->folder, real_path) ||
           (problem->work_tree && root_allows_reading(problem->work_tree, real_path));
}
