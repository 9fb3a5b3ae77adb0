/* A Polygon testset: its tests, of which a standard package holds few, and their groups. */
#include "package/polygon/polygon.h"

#include "base/buffer.h"
#include "base/path.h"
#include "base/text.h"
#include "package/recipes.h"
#include "package/subtasks.h"

#include <strings.h>

enum { MOST_GROUPS = 1000 };

/* Puts a number into a pattern such as tests/%02d, which is never given to printf. */
static bool expand(struct reader *reader, const struct xml *testset, const char *key, size_t number,
                   const char **relative)
{
    const char *pattern = xml_child_text(testset, key);
    const char *mark = pattern ? strchr(pattern, '%') : NULL;
    size_t digits = mark ? strspn(mark + 1, DIGITS) : 0;
    if (!mark || digits > 2 || mark[digits + 1] != 'd' || strchr(mark + 1, '%') || *pattern == '/')
        return fail(reader->err, 0, "<%s> must be a relative path with one number, as tests/%%02d",
                    key);
    *relative = arena_format(&reader->temporary, "%.*s%0*zu%s", (int)(mark - pattern), pattern,
                             (int)strtol(mark + 1, NULL, 10), number, mark + digits + 2);
    return true;
}

/* Sets *path to NULL if the package lacks the file. */
static bool find_numbered(struct reader *reader, const struct xml *testset, const char *key,
                          size_t number, const char **path)
{
    const char *relative = NULL;
    return expand(reader, testset, key, number, &relative) &&
           reader_find(reader, reader->problem->folder, relative, path);
}

/* A NULL `text` leaves *value alone. */
static bool read_number(struct reader *reader, const char *what, const char *text, double least,
                        double most, double *value)
{
    return !text || (text_to_number(text, value) && *value >= least && *value <= most) ||
           fail(reader->err, 0, "%s must be a number from %.15g to %.15g", what, least, most);
}

/* Splits a generator's command line at blanks outside double quotes. */
static const char *const *split_command(struct reader *reader, const char *line)
{
    SCOPED(list_free) struct list words = {0};
    for (line += strspn(line, BLANKS); *line; line += strspn(line, BLANKS)) {
        struct buffer word = {0};
        for (bool quoted = false; *line && (quoted || !is_blank(*line)); line++) {
            if (*line == '"')
                quoted = !quoted;
            else
                buffer_add(&word, line, 1);
        }
        list_take(&words, buffer_take(&word));
    }
    return arena_list(reader->arena, words.items);
}

static bool find_place(struct reader *reader, const struct xml *testset, const char *key,
                       size_t number, const char **place)
{
    const char *relative = NULL;
    if (!expand(reader, testset, key, number, &relative))
        return false;
    *place = reader_join(reader, reader->problem->folder, relative);
    return true;
}

static bool read_recipe(struct reader *reader, const struct xml *testset, const struct xml *element,
                        size_t number, struct test *test)
{
    struct recipe *recipe =
        reader_recipe(reader, (struct recipe){.origin = "problem.xml", .yields = true});
    const char *line = xml_attribute(element, "cmd");
    const char *const *command = split_command(reader, line ? line : "");
    test->recipe = recipe;
    if (!find_place(reader, testset, "input-path-pattern", number, &recipe->input_place) ||
        !find_place(reader, testset, "answer-path-pattern", number, &recipe->answer_place))
        return false;
    if (!reader->problem->jury.tests_folder) {
        SCOPED(drop_text) char *folder = path_parent(recipe->input_place);
        reader->problem->jury.tests_folder = arena_text(reader->arena, folder);
    }
    if (command && recipes_generator(reader, command[0])) {
        recipe->command = command;
        return reader_stream_name(reader, xml_attribute(element, "from-file"), &recipe->input_file);
    }
    if (test->input)
        return true;
    if (!command)
        return fail(reader->err, 0, "its input is missing; download the package again");
    return fail(reader->err, 0,
                "its input is missing, and so is the source of its generator %s; download the "
                "full package",
                command[0]);
}

/* The subtask of a group, added when it is first met. The first holds the tests of none. */
static bool find_group(struct reader *reader, struct subtasks *all, const char *name, size_t *index)
{
    *index = name && *name ? subtasks_find(all, name) : 0;
    if (*index > MOST_GROUPS)
        return fail(reader->err, 0, "more than %d groups", MOST_GROUPS);
    return *index < all->count ||
           subtasks_add(
               reader, all,
               (struct subtask){.name = name, .score_rule = SCORE_SUM, .tests_have_points = true});
}

static void give_validator_args(struct reader *reader, const char *testset, const char *group,
                                struct test *test)
{
    SCOPED(list_free) struct list words = {0};
    if (testset && *testset)
        list_extend(&words, LIST("--testset", testset));
    if (group && *group)
        list_extend(&words, LIST("--group", group));
    reader_validate_with(reader, test, words.items);
}

static bool read_test(struct reader *reader, const struct xml *testset, const struct xml *element,
                      struct subtasks *all)
{
    const struct problem *problem = reader->problem;
    size_t number = all->test_count + 1, subtask = 0;
    const char *sample = xml_attribute(element, "sample"), *group = xml_attribute(element, "group");
    struct test test = {.name = arena_format(reader->arena, "%02zu", number),
                        .sample = sample && strcasecmp(sample, "true") == 0};
    if (!find_numbered(reader, testset, "input-path-pattern", number, &test.input) ||
        !find_numbered(reader, testset, "answer-path-pattern", number, &test.answer) ||
        !read_recipe(reader, testset, element, number, &test) ||
        !read_number(reader, "points", xml_attribute(element, "points"), 0, MOST_POINTS,
                     &test.points) ||
        !find_group(reader, all, group, &subtask))
        return false;
    if (!test.answer && !problem->jury.main_solution) {
        if (!problem->interactor.source.path)
            return fail(reader->err, 0, "its answer is missing, and no main solution can make it");
        if (!reader_empty_file(reader, &test.answer))
            return false;
    }
    give_validator_args(reader, xml_attribute(testset, "name"), group, &test);
    all->items[subtask].points += test.points;
    return subtasks_add_test(reader, all, test) && subtasks_put(reader, all, subtask, number - 1);
}

static bool read_group(struct reader *reader, const struct xml *element, struct subtasks *all)
{
    const char *name = xml_attribute(element, "name");
    const char *policy = xml_attribute(element, "points-policy");
    size_t index = subtasks_find(all, name ? name : "");
    if (index == all->count)
        return true; /* it has no tests */
    struct subtask *group = &all->items[index];
    if (policy && strcasecmp(policy, "complete-group") == 0) {
        group->score_rule = SCORE_ALL_OR_NOTHING;
        /* The attribute repeats the tests' total where they have one. */
        if (group->points == 0 && !read_number(reader, "points", xml_attribute(element, "points"),
                                               0, MOST_POINTS, &group->points))
            return false;
    } else if (policy && strcasecmp(policy, "each-test") != 0) {
        return fail(reader->err, 0, "the points-policy %s is not supported", policy);
    }
    EACH_CHILD (dependency, xml_child(element, "dependencies"), "dependency") {
        const char *needed = xml_attribute(dependency, "group");
        size_t required = subtasks_find(all, needed ? needed : "");
        if (required < all->count)
            indexes_add(reader, &group->gates, required);
    }
    return true;
}

static void settle_scoring(struct problem *problem)
{
    for (size_t i = 1; i < problem->group_count; i++)
        problem->groups[i].listed &= problem->scored;
    if (problem->scored && problem->checker_scale == SCALE_UNSTATED)
        problem->checker_scale = SCALE_POINTS;
    for (size_t i = 0; i < problem->test_count; i++) {
        struct test *test = &problem->tests[i];
        const struct group *group = &problem->groups[test->group];
        if (!problem->scored)
            test->checker_score = CHECKER_SCORE_PASS_FAIL;
        else if (group->score_rule == SCORE_SUM && test->points > 0)
            test->checker_score = CHECKER_SCORE_OPTIONAL;
        else if (group->score_rule == SCORE_ALL_OR_NOTHING && group->max_score > 0)
            test->checker_score = CHECKER_SCORE_FOR_GROUP;
        else
            test->checker_score = CHECKER_SCORE_IGNORED; /* there is nothing to earn */
    }
}

/* problem.xml alone says how many tests there are. */
static void warn_of_further_tests(struct reader *reader, const struct xml *testset)
{
    SCOPED(list_free) struct list unused = {0};
    const char *path = NULL;
    while (find_numbered(reader, testset, "input-path-pattern",
                         reader->problem->test_count + unused.count + 1, &path) &&
           path)
        list_add(&unused, path);
    reader_unused_tests(reader, &unused, "add it to the <tests> in problem.xml, or remove it");
}

bool polygon_read_tests(struct reader *reader, const struct xml *testset)
{
    double milliseconds = 0, bytes = 0, stated_count = 0;
    if (!read_number(reader, "<time-limit>", xml_child_text(testset, "time-limit"), 1,
                     MOST_SECONDS * 1000, &milliseconds) ||
        !read_number(reader, "<memory-limit>", xml_child_text(testset, "memory-limit"), MIB,
                     MOST_MIB * MIB, &bytes) ||
        !read_number(reader, "<test-count>", xml_child_text(testset, "test-count"), 0, MOST_TESTS,
                     &stated_count))
        return false;
    reader_set_limits(reader, milliseconds / 1000, bytes / MIB, 0);
    struct subtasks all = {.disjoint = true};
    if (!subtasks_add(reader, &all,
                      (struct subtask){.score_rule = SCORE_SUM, .tests_have_points = true}))
        return false;
    const struct xml *element = xml_child(xml_child(testset, "tests"), "test");
    for (size_t number = 1; element || number <= (size_t)stated_count; number++) {
        if (!read_test(reader, testset, element, &all))
            return fail_in(reader->err, "test %zu", number);
        element = xml_next(element);
    }
    if (!all.test_count)
        return fail(reader->err, 0, "it has no tests; add some and build the package again");
    EACH_CHILD (group, xml_child(testset, "groups"), "group") {
        if (!read_group(reader, group, &all))
            return fail_in(reader->err, "group %s", xml_attribute(group, "name"));
    }
    if (!subtasks_declare(reader, &all))
        return false;
    settle_scoring(reader->problem);
    warn_of_further_tests(reader, testset);
    return true;
}

bool polygon_read_own_tests(struct reader *reader, const struct xml *tool)
{
    struct problem *problem = reader->problem;
    const struct xml *testset = xml_child(tool, "testset");
    size_t number = 0;
    EACH_CHILD (element, xml_child(testset, "tests"), "test") {
        const char *verdict = xml_attribute(element, "verdict");
        struct validation_case own = {0};
        number++;
        if (!verdict ||
            !list_has(LIST("invalid", "ok", "wrong-answer", "presentation-error"), verdict))
            continue;
        own.kind = text_is(verdict, "invalid") ? CASE_INVALID_INPUT
                   : text_is(verdict, "ok")    ? CASE_VALID_OUTPUT
                                               : CASE_INVALID_OUTPUT;
        bool has_output = own.kind != CASE_INVALID_INPUT;
        if (!find_numbered(reader, testset, "input-path-pattern", number, &own.test.input) ||
            (has_output &&
             (!find_numbered(reader, testset, "answer-path-pattern", number, &own.test.answer) ||
              !find_numbered(reader, testset, "output-path-pattern", number, &own.output))))
            return false;
        if (!own.test.input || (has_output && !(own.test.answer && own.output)))
            continue;
        own.test.name = arena_format(reader->arena, "%s-tests/%02zu", tool->name, number);
        own.any_input = true;
        give_validator_args(reader, xml_attribute(element, "testset"),
                            xml_attribute(element, "group"), &own.test);
        *ARENA_PUSH(reader->arena, problem->jury.validation_cases,
                    problem->jury.validation_case_count) = own;
    }
    return true;
}
