/* The key "unit_tests" of problem.json. */
#include "package/unit_tests.h"

#include "base/text.h"
#include "package/native/manifest.h"
#include "source/bundle.h"

static bool read_points(struct reader *reader, const cJSON *points)
{
    const struct unit_tests *tests = &reader->problem->unit_tests;
    if (points && !cJSON_IsObject(points))
        return fail(reader->err, 0, "it must be like {\"test_large\": 3}");
    EACH_ITEM (entry, points) {
        bool *chosen = unit_tests_no_choice(reader);
        double worth = 1;
        if (!json_number(points, entry->string, 0, MOST_POINTS, &worth, reader->err) ||
            !unit_tests_select(reader, entry->string, chosen))
            return false;
        for (size_t i = 0; i < tests->function_count; i++)
            tests->functions[i].points = chosen[i] ? worth : tests->functions[i].points;
    }
    return true;
}

static bool read_public(struct reader *reader, const cJSON *json)
{
    const struct unit_tests *tests = &reader->problem->unit_tests;
    const char *const *selectors = NULL;
    bool *chosen = unit_tests_no_choice(reader);
    if (!json_list(json, "public", &reader->temporary, &selectors, reader->err))
        return false;
    EACH (selector, selectors) {
        if (!unit_tests_select(reader, *selector, chosen))
            return fail_in(reader->err, "\"public\"");
    }
    for (size_t i = 0; json_member(json, "public") && i < tests->function_count; i++)
        tests->functions[i].is_public = chosen[i];
    return true;
}

static bool read_submission(struct reader *reader, const cJSON *json)
{
    struct unit_tests *tests = &reader->problem->unit_tests;
    const char *name = NULL;
    if (!json_text(json, "submission", &reader->temporary, &name, reader->err))
        return false;
    SCOPED(drop_text) char *tidy = name ? bundle_name_beside("", name) : NULL;
    if (name && (*name == '/' || !*tidy || *tidy == '.'))
        return fail(reader->err, 0, "\"submission\" must be a file's name, such as sum.py");
    for (size_t i = 0; name && i < tests->file_count; i++) {
        if (text_is(tests->files[i].name, tidy))
            return fail(
                reader->err, 0,
                "%s is among the tests' files, and would replace every submission; leave it "
                "out of them",
                name);
    }
    tests->submission = arena_text(reader->arena, tidy);
    return true;
}

static bool read_key(struct reader *reader, const cJSON *json)
{
    struct error *err = reader->err;
    const char *framework = NULL;
    const char *const *files = NULL;
    if (reader->problem->kind != KIND_BATCH)
        return fail(err, 0, "they cannot be used with this \"kind\"; remove one of the two");
    return json_only_keys(json, LIST("framework", "files", "submission", "points", "public"),
                          err) &&
           json_text(json, "framework", &reader->temporary, &framework, err) &&
           json_list(json, "files", &reader->temporary, &files, err) &&
           unit_tests_read(reader, framework, files) && read_submission(reader, json) &&
           (read_points(reader, json_member(json, "points")) || fail_in(err, "\"points\"")) &&
           read_public(reader, json);
}

bool native_read_unit_tests(struct reader *reader, const cJSON *json)
{
    const cJSON *key = json_member(json, "unit_tests");
    if (key && !read_key(reader, key))
        return fail_in(reader->err, "\"unit_tests\"");
    if (!json_member(json, "provides"))
        unit_tests_warn_of_neighbours(reader);
    return true;
}

/* Makes tests of the chosen functions that are not `placed` yet. */
static bool make_tests(struct reader *reader, const bool *chosen, bool *placed,
                       struct subtasks *made)
{
    const struct unit_tests *tests = &reader->problem->unit_tests;
    for (size_t i = 0; i < tests->function_count; i++) {
        struct test test = {0};
        if (placed[i] || tests->functions[i].disabled || (chosen && !chosen[i]))
            continue;
        placed[i] = true;
        if (!unit_tests_make(reader, &tests->functions[i], &test) ||
            !subtasks_add_test(reader, made, test))
            return false;
    }
    return true;
}

bool native_place_unit_tests(struct reader *reader, const char *selector, bool *placed,
                             struct subtasks *all)
{
    struct subtask *subtask = &all->items[all->count - 1];
    struct subtasks made = {0};
    bool *chosen = unit_tests_no_choice(reader);
    if (!reader->problem->unit_tests.framework || !unit_tests_select(reader, selector, chosen)) {
        *reader->err->text = '\0'; /* the subtask may have tests in files */
        return true;
    }
    if (!make_tests(reader, chosen, placed, &made))
        return false;
    double sum = 0;
    for (size_t i = 0; i < made.test_count; i++)
        sum += made.tests[i].points;
    subtask->tests_have_points =
        sum > 0 && !subtask->tests.count && subtask->score_rule == SCORE_SUM;
    for (size_t i = 0; i < made.test_count; i++) {
        made.tests[i].points *= subtask->tests_have_points ? subtask->points / sum : 0;
        if (!subtasks_append(reader, all, made.tests[i]))
            return false;
    }
    return true;
}

bool native_add_unit_tests(struct reader *reader, bool has_subtasks, bool *placed,
                           struct subtasks *cases)
{
    size_t first = cases->test_count;
    return make_tests(reader, NULL, placed, cases) &&
           (!has_subtasks || first == cases->test_count ||
            fail(reader->err, 0,
                 "the unit test %s is in no subtask; name a subtask for it, its class or its file",
                 cases->tests[first].name));
}
