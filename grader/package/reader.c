/* The steps by which every reader builds a problem. */
#include "package/reader.h"

#include "base/clock.h"
#include "base/path.h"
#include "base/text.h"

#include <math.h>

void reader_doubt(struct reader *reader, enum doubt doubt, const char *file, const char *format,
                  ...)
{
    SCOPED(drop_text) char *message = FORMAT_ARGUMENTS(format);
    struct problem *problem = reader->problem;
    *ARENA_PUSH(reader->arena, problem->warnings, problem->warning_count) = (struct warning){
        arena_text(reader->arena, file), arena_text(reader->arena, message), doubt};
}

static void add_member(struct reader *reader, size_t group, struct member member)
{
    struct group *holder = &reader->problem->groups[group];
    *ARENA_PUSH(reader->arena, holder->members, holder->member_count) = member;
}

size_t reader_add_group(struct reader *reader, size_t parent, struct group group)
{
    struct problem *problem = reader->problem;
    size_t index = problem->group_count;
    group.parent = parent;
    *ARENA_PUSH(reader->arena, problem->groups, problem->group_count) = group;
    if (index)
        add_member(reader, parent, (struct member){.is_group = true, .index = index});
    return index;
}

size_t reader_group_named(const struct reader *reader, const char *name)
{
    const struct problem *problem = reader->problem;
    size_t index = 0;
    while (index < problem->group_count && !text_is(problem->groups[index].name, name))
        index++;
    return index;
}

void reader_require(struct reader *reader, struct group *group, size_t required)
{
    *ARENA_PUSH(reader->arena, group->required, group->required_count) = required;
}

bool reader_add_test(struct reader *reader, struct test test)
{
    struct problem *problem = reader->problem;
    if (problem->test_count == MOST_TESTS)
        return fail(reader->err, 0, "%s has more than %d tests; split it", problem->folder,
                    MOST_TESTS);
    if (problem->kind == KIND_OUTPUT_ONLY && !test.output_name)
        test.output_name = test.name;
    add_member(reader, test.group, (struct member){.index = problem->test_count});
    *ARENA_PUSH(reader->arena, problem->tests, problem->test_count) = test;
    return true;
}

void reader_share_points(struct reader *reader, size_t group)
{
    const struct group *holder = &reader->problem->groups[group];
    double shares = holder->score_rule == SCORE_SUM ? (double)holder->member_count : 1;
    for (size_t i = 0; i < holder->member_count; i++) {
        if (holder->members[i].is_group)
            continue;
        struct test *test = &reader->problem->tests[holder->members[i].index];
        if (isinf(holder->max_score)) {
            test->checker_score = CHECKER_SCORE_REQUIRED;
        } else if (holder->score_rule != SCORE_ALL_OR_NOTHING) {
            test->checker_score = CHECKER_SCORE_OPTIONAL;
            test->points = holder->max_score / shares;
        }
    }
}

struct source reader_source(struct reader *reader, const char *path, bool is_tool)
{
    const struct problem *problem = reader->problem;
    bool tree_is_wider =
        problem->work_tree && path_within(problem->allowed_root, problem->work_tree);
    return (struct source){
        .path = path,
        .name = problem_short_path(problem, path),
        .fallback = {.older_standards = true},
        .is_tool = is_tool,
        .portable_names = reader->portable_names,
        .allowed_root = tree_is_wider ? problem->work_tree : problem->allowed_root,
        .is_outputs = !is_tool && problem->kind == KIND_OUTPUT_ONLY && path_is_folder(path),
        .drivers = is_tool ? NULL : &problem->drivers,
        .substitutions = problem->substitutions};
}

struct tool *reader_add_validator(struct reader *reader, struct tool validator)
{
    struct jury *jury = &reader->problem->jury;
    *ARENA_PUSH(reader->arena, jury->validators, jury->validator_count) = validator;
    return &jury->validators[jury->validator_count - 1];
}

struct tool *reader_validator_at(const struct reader *reader, const char *path)
{
    const struct jury *jury = &reader->problem->jury;
    for (size_t i = 0; i < jury->validator_count; i++) {
        if (text_is(jury->validators[i].source.path, path))
            return &jury->validators[i];
    }
    return NULL;
}

void reader_validate_with(struct reader *reader, struct test *test, const char *const *args)
{
    struct validator_args *run = arena_alloc(reader->arena, sizeof *run);
    run->args = arena_list(reader->arena, args);
    test->validator_args = run;
    test->validator_args_count = 1;
}

void reader_validate_group(struct reader *reader, size_t group, const struct validator_args *runs,
                           size_t count)
{
    const struct group *holder = &reader->problem->groups[group];
    for (size_t i = 0; i < holder->member_count; i++) {
        struct test *test = &reader->problem->tests[holder->members[i].index];
        test->validator_args = runs;
        test->validator_args_count = count;
    }
}

struct recipe *reader_recipe(struct reader *reader, struct recipe recipe)
{
    return memcpy(arena_alloc(reader->arena, sizeof recipe), &recipe, sizeof recipe);
}

struct added_file *reader_driver_file(struct reader *reader, struct driver *driver,
                                      const char *path, const char *name)
{
    struct added_file *file = ARENA_PUSH(reader->arena, driver->files, driver->file_count);
    *file = (struct added_file){.path = path,
                                .name = name ? arena_text(reader->arena, name) : path_name(path)};
    return file;
}

bool reader_stream_name(struct reader *reader, const char *name, const char **stream)
{
    *stream = NULL;
    if (!name || list_has(LIST("", "stdin", "stdout"), name))
        return true;
    if (strchr(name, '/') || *name == '.' || strlen(name) > 255)
        return fail(reader->err, 0, "\"%s\" must be a bare file name, such as input.txt", name);
    *stream = arena_text(reader->arena, name);
    return true;
}

const char *const *reader_words(struct reader *reader, const char *text)
{
    SCOPED(list_free) struct list words = list_of_pieces(text ? text : "", BLANKS);
    return arena_list(reader->arena, words.items);
}

void reader_set_limits(struct reader *reader, double seconds, double memory_mib, double output_mib)
{
    struct limits *limits = &reader->problem->limits;
    if (seconds > 0)
        limits->time_us = llround(seconds * SECOND_US);
    if (memory_mib > 0)
        limits->memory_bytes = llround(memory_mib * MIB);
    if (output_mib > 0)
        limits->output_bytes = llround(output_mib * MIB);
}
