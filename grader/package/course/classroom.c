/* GitHub Classroom's assignments: which file has the tests, and those of autograding.json. */
#include "package/course/course.h"

#include "base/path.h"
#include "base/text.h"
#include "package/formats.h"
#include "package/pairs.h"
#include "package/unit_tests.h"

#include <strings.h>

static const char *find_json(struct reader *reader)
{
    const char *path = course_find(reader, ".github/classroom/autograding.json");
    return path || reader_manifest(reader, "autograding.json", &path) ? path : NULL;
}

static bool grades(struct reader *reader, const char *path)
{
    const char *text = NULL;
    return path && reader_text(reader, path, &reader->temporary, &text) &&
           (strstr(text, "/autograding-") || strstr(text, "education/autograding"));
}

/* The workflow that grades: Classroom's own, or else one that the teacher named otherwise. */
static const char *find_workflow(struct reader *reader)
{
    struct listing folder = {0};
    const char *path = course_find(reader, ".github/workflows/classroom.yml");
    if (grades(reader, path))
        return path;
    reader_list_inner(reader, reader->top.path, ".github/workflows", &folder);
    EACH_ENTRY (entry, &folder) {
        if (list_has(LIST(".yml", ".yaml"), path_extension(entry->name)) &&
            reader_entry_path(reader, &folder, entry, &path) && grades(reader, path))
            return path;
    }
    return reader_manifest(reader, "classroom.yml", &path) && grades(reader, path) ? path : NULL;
}

bool classroom_matches(struct reader *reader)
{
    return find_json(reader) || find_workflow(reader) ||
           (course_find(reader, ".github/workflows/classroom.yml") &&
            !pairs_in_sight(reader, &reader->top) && !unit_tests_in_sight(reader));
}

/* Classroom's form has written numbers as text, and an empty field as "" or null. */
static bool read_number(struct reader *reader, const cJSON *json, const char *key, double *value)
{
    const char *text = cJSON_GetStringValue(json_member(json, key));
    if (text && (!*text || (text_to_number(text, value) && *value >= 0 && *value <= MOST_POINTS)))
        return true;
    return json_number(json, key, 0, MOST_POINTS, value, reader->err);
}

static bool read_test(struct reader *reader, const cJSON *json, struct step *step)
{
    struct arena *arena = &reader->temporary;
    struct error *err = reader->err;
    const char *comparison = "included";
    if (!cJSON_IsObject(json))
        return fail(err, 0, "it must be an object in { }");
    /* Classroom passes over other keys, and would then accept any output. */
    EACH (key, LIST("expected_output", "expected-output", "expectedOutput", "expected", "expect",
                    "stdout")) {
        if (json_member(json, *key))
            return fail(err, 0, "Classroom knows no key \"%s\"; write \"output\"", *key);
    }
    if (!json_text(json, "name", arena, &step->name, err) ||
        !json_text(json, "setup", arena, &step->setup, err) ||
        !json_text(json, "run", arena, &step->run, err) ||
        !json_text(json, "input", arena, &step->input, err) ||
        !json_text(json, "output", arena, &step->output, err) ||
        !json_text(json, "comparison", arena, &comparison, err) ||
        !read_number(reader, json, "points", &step->points) ||
        !read_number(reader, json, "timeout", &step->minutes))
        return false;
    if (!step->run || !step->run[strspn(step->run, BLANKS)])
        return fail(err, 0, "it needs \"run\", the command that is the test");
    step->comparison.mode = strcasecmp(comparison, "exact") == 0   ? COMPARE_CLASSROOM_EXACT
                            : strcasecmp(comparison, "regex") == 0 ? COMPARE_CLASSROOM_REGEX
                                                                   : COMPARE_CLASSROOM_INCLUDED;
    step->input = step->input && *step->input ? step->input : NULL;
    if (!step->output || !*step->output)
        step->output = step->input && step->comparison.mode == COMPARE_CLASSROOM_EXACT ? "" : NULL;
    return true;
}

static bool read_json(struct reader *reader, const char *path, struct steps *steps)
{
    SCOPED(drop_json) cJSON *root = NULL;
    size_t number = 0;
    if (!json_load(path, LARGEST_MANIFEST, &root, reader->err))
        return false;
    if (!cJSON_IsArray(json_member(root, "tests")))
        return fail(reader->err, 0, "%s: it needs \"tests\", a list in [ ]", path);
    EACH_ITEM (test, json_member(root, "tests")) {
        struct step step = {.origin =
                                arena_format(&reader->temporary, "%s: test %zu",
                                             problem_short_path(reader->problem, path), ++number)};
        if (!read_test(reader, test, &step) || !steps_add(reader, steps, step))
            return fail_in(reader->err, "%s: test %zu", path, number);
    }
    return true;
}

bool classroom_read(struct reader *reader)
{
    const char *json = find_json(reader), *workflow = find_workflow(reader);
    struct steps steps = {0};
    bool uses_json = !workflow;
    if (!json && !workflow)
        return fail(reader->err, 0,
                    "%s/.github/workflows/classroom.yml has none of Classroom's autograding steps; "
                    "describe the tests in a problem.json",
                    reader->top.path);
    if (workflow && !workflow_read(reader, workflow, &steps, &uses_json))
        return false;
    if (uses_json && !json)
        return fail(
            reader->err, 0,
            "%s runs the tests of .github/classroom/autograding.json, which is missing; add it",
            workflow);
    if (uses_json && !read_json(reader, json, &steps))
        return false;
    if (json && !uses_json)
        reader_warn(reader, json, "it is not used, here as in Classroom, since %s has the tests",
                    path_name(workflow));
    reader->problem->tests_are_listed = reader->problem->crlf_is_usual = reader->states_comparison =
        true;
    return steps_declare(reader, &steps) || fail_in(reader->err, "%s", reader->top.path);
}
