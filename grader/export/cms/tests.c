/* Writing the tests for CMS, whose subtasks are flat, may overlap, and earn their lowest share. */
#include "export/cms/cms.h"

#include "base/clean_text.h"
#include "base/text.h"

#include <math.h>

struct flat_subtask {
    const char *name;
    double points;
    size_t group;      /* whose requirements, and those of the groups around it, hold for it */
    size_t *tests;     /* the problem's indexes */
    size_t test_count; /* those of its own come first */
};

struct flattening {
    struct writer *writer;
    const struct problem *problem;
    struct flat_subtask *subtasks;
    size_t count;
    bool multiplies, takes_least; /* some subtask of several tests does */
    size_t *numbers;              /* of each test's files */
    size_t file_count;
};

static void add_tests(struct flattening *flat, struct flat_subtask *subtask, size_t index)
{
    const struct group *group = &flat->problem->groups[index];
    EACH_IN (member, group->members, group->member_count) {
        if (member->is_group)
            add_tests(flat, subtask, member->index);
        else
            *ARENA_PUSH(&flat->writer->arena, subtask->tests, subtask->test_count) = member->index;
    }
}

static struct flat_subtask *add_subtask(struct flattening *flat, const char *name, double points,
                                        size_t group)
{
    struct flat_subtask *subtask = ARENA_PUSH(&flat->writer->arena, flat->subtasks, flat->count);
    *subtask = (struct flat_subtask){.name = name, .points = points, .group = group};
    return subtask;
}

static bool has_inner_sum(const struct problem *problem, const struct group *group)
{
    for (size_t i = 0; i < group->member_count; i++) {
        const struct group *inner =
            group->members[i].is_group ? &problem->groups[group->members[i].index] : NULL;
        if (inner &&
            (inner->score_ignored || has_inner_sum(problem, inner) ||
             (inner->score_rule != SCORE_MIN && inner->score_rule != SCORE_ALL_OR_NOTHING)))
            return true;
    }
    return false;
}

/* `weight` is the part of the group's score that reaches the total. */
static bool flatten(struct flattening *flat, size_t index, double weight)
{
    const struct problem *problem = flat->problem;
    const struct group *group = &problem->groups[index];
    enum score_rule rule = group->score_rule;
    const char *name = *group->name ? group->name : "all";
    bool earns = problem->scored && !group->score_ignored && group->max_score > 0;
    if (earns && (group->custom_grader || rule == SCORE_MAX || isinf(group->max_score) ||
                  (rule == SCORE_MIN && has_inner_sum(problem, group))))
        return fail(flat->writer->err, 0,
                    "CMS cannot score %s: a subtask there has fixed points, and earns the lowest "
                    "share of its tests or their product",
                    *group->name ? group->name : "the total");
    if (!earns || (rule != SCORE_SUM && rule != SCORE_AVERAGE)) {
        double points = !problem->scored ? 100 : earns ? weight * group->max_score : 0;
        flat->multiplies |= earns && rule == SCORE_PRODUCT;
        flat->takes_least |= earns && rule != SCORE_PRODUCT && group->member_count > 1;
        if (group->member_count)
            add_tests(flat, add_subtask(flat, name, points, index), index);
        return true;
    }
    if (group->stop_at_failure && group->member_count > 1)
        writer_lose(flat->writer, LOSS_SCORES, NULL,
                    "what follows a failure counts for nothing here, but will earn its points");
    size_t scoring = writer_scoring_members(problem, group);
    weight /= rule == SCORE_AVERAGE ? (double)GREATER(scoring, 1) : 1;
    EACH_IN (member, group->members, group->member_count) {
        if (member->is_group) {
            if (!flatten(flat, member->index, weight))
                return false;
            continue;
        }
        const struct test *test = &problem->tests[member->index];
        struct flat_subtask *subtask = add_subtask(flat, test->name, weight * test->points, index);
        *ARENA_PUSH(&flat->writer->arena, subtask->tests, subtask->test_count) = member->index;
    }
    return true;
}

/* CMS has no requirements, so a subtask takes in the tests that it requires. */
static void add_required(struct flattening *flat, struct flat_subtask *subtask, size_t index,
                         bool *seen)
{
    const struct group *group = &flat->problem->groups[index];
    for (size_t i = 0; i < group->required_count; i++) {
        size_t required = group->required[i];
        if (seen[required])
            continue;
        seen[required] = true;
        add_tests(flat, subtask, required);
        add_required(flat, subtask, required, seen);
    }
}

/* A manager is given no answer, so an interactor's travels after the input and its length. */
static bool write_input(struct writer *writer, const char *path, const struct test *test)
{
    if (writer->problem->kind != KIND_INTERACTIVE)
        return writer_data(writer, path, test->input, test->binary ? DATA_AS_IT_IS : DATA_CLEAN);
    SCOPED(buffer_free) struct buffer input = {0};
    SCOPED(buffer_free) struct buffer answer = {0};
    SCOPED(buffer_free) struct buffer both = {0};
    if (!clean_text_read(test->input, GIB, &input, writer->err) ||
        !clean_text_read(test->answer, GIB, &answer, writer->err))
        return false;
    buffer_format(&both, "%zu\n", input.length);
    buffer_add(&both, buffer_text(&input), input.length);
    buffer_add(&both, buffer_text(&answer), answer.length);
    return writer_put(writer, path, both.bytes, both.length);
}

/* A repeat shares its files, unless it would then be counted once where it counts twice. */
static bool write_files(struct flattening *flat, bool share)
{
    const struct problem *problem = flat->problem;
    struct writer *writer = flat->writer;
    SCOPED(drop_memory) size_t *last_user = xcalloc(problem->test_count, sizeof *last_user);
    SCOPED(drop_memory) size_t *shared = xcalloc(problem->test_count, sizeof *shared);
    for (size_t index = 0; index < flat->count; index++) {
        for (size_t i = 0; i < flat->subtasks[index].test_count; i++) {
            size_t own = flat->subtasks[index].tests[i], first = problem->tests[own].same_as;
            bool is_new = !share || !last_user[first] || last_user[first] == index + 1;
            if (is_new)
                shared[first] = flat->file_count++;
            size_t number = flat->numbers[own] = shared[first];
            last_user[first] = index + 1;
            if (is_new &&
                !(write_input(writer, writer_format(writer, "input/input%zu.txt", number),
                              &problem->tests[own]) &&
                  writer_data(writer, writer_format(writer, "output/output%zu.txt", number),
                              problem->tests[own].answer, DATA_CLEAN)))
                return false;
        }
    }
    return true;
}

static bool is_plain_sum(const struct flattening *flat)
{
    for (size_t i = 0; i < flat->problem->group_count; i++) {
        if (flat->problem->groups[i].required_count)
            return false;
    }
    for (size_t i = 0; i < flat->count; i++) {
        if (flat->subtasks[i].test_count != 1 ||
            flat->subtasks[i].points != flat->subtasks[0].points)
            return false;
    }
    return flat->count > 1;
}

static void describe_subtask(struct flattening *flat, struct flat_subtask *subtask,
                             struct buffer *yaml)
{
    const struct problem *problem = flat->problem;
    SCOPED(drop_memory) bool *seen = xcalloc(problem->group_count, sizeof *seen);
    SCOPED(drop_memory) bool *named = xcalloc(flat->file_count, sizeof *named);
    for (size_t index = subtask->group; index; index = problem->groups[index].parent)
        add_required(flat, subtask, index, seen);
    buffer_format(yaml, "  - [%.15g, \"(", subtask->points);
    for (size_t i = 0; i < subtask->test_count; i++) {
        size_t number = flat->numbers[subtask->tests[i]];
        if (!named[number])
            buffer_format(yaml, "%s%03zu", i ? "|" : "", number);
        named[number] = true;
    }
    buffer_format(yaml, ")$\", %s]\n", cms_quoted(flat->writer, subtask->name));
}

/* In CMS a failed test earns nothing, and so does the subtask that holds it. */
static bool check_failures(struct writer *writer)
{
    const struct problem *problem = writer->problem;
    for (size_t i = 0; i < problem->test_count; i++) {
        if (problem->tests[i].failed_points != 0)
            return fail(writer->err, 0, "CMS gives no points for a failed test, as %s does",
                        problem->tests[i].name);
    }
    for (size_t i = 0; i < problem->group_count; i++) {
        const struct group *group = &problem->groups[i];
        bool forgives = group->custom_grader || group->accept_if_any || group->verdict_ignored ||
                        group->verdict_rule == VERDICT_RULE_ALWAYS_ACCEPT;
        if (!problem->scored && forgives)
            writer_lose(writer, LOSS_SCORES, NULL, "a failure in %s will count",
                        *group->name ? group->name : "any test");
    }
    return true;
}

bool cms_write_tests(struct writer *writer, struct buffer *yaml)
{
    const struct problem *problem = writer->problem;
    struct flattening flat = {.writer = writer, .problem = problem};
    flat.numbers = arena_alloc(&writer->arena, problem->test_count * sizeof *flat.numbers);
    if (!check_failures(writer) || !flatten(&flat, 0, 1))
        return false;
    if (flat.multiplies && flat.takes_least && writer->scores)
        writer_lose(writer, LOSS_SCORES, NULL, "every subtask will multiply its tests' shares");
    bool sums = flat.subtasks && is_plain_sum(&flat);
    if (!write_files(&flat, !sums))
        return false;
    buffer_format(yaml, "n_input: %zu\npublic_testcases: all\nscore_type: %s\n", flat.file_count,
                  sums              ? "Sum"
                  : flat.multiplies ? "GroupMul"
                                    : "GroupMin");
    if (sums) {
        buffer_format(yaml, "score_type_parameters: %.17g\n", flat.subtasks[0].points);
        return true;
    }
    buffer_add_text(yaml, "score_type_parameters:\n");
    for (size_t i = 0; i < flat.count; i++)
        describe_subtask(&flat, &flat.subtasks[i], yaml);
    return true;
}
