/* The steps of Classroom's workflow file, classroom.yml. */
#include "package/course/course.h"

#include "base/text.h"
#include "package/yaml_keys.h"

#include <math.h>
#include <strings.h>

enum action { OTHER, TESTS_IN_JSON, COMMAND_GRADER, IO_GRADER, PYTHON_GRADER, REPORTER };

struct job {
    struct reader *reader;
    struct steps *steps;
    const cJSON *map;
    const cJSON *reporter; /* the step that adds up the points, or NULL */
};

static const char *text_of(const cJSON *map, const char *key)
{
    const char *text = cJSON_GetStringValue(yaml_member(map, key));
    return text ? text : "";
}

static enum action action_of(const cJSON *step)
{
    static const struct known_action {
        const char *name;
        enum action action;
    } actions[] = {
        {"autograding", TESTS_IN_JSON},
        {"autograding-command-grader", COMMAND_GRADER},
        {"autograding-io-grader", IO_GRADER},
        {"autograding-python-grader", PYTHON_GRADER},
        {"autograding-grading-reporter", REPORTER},
    };
    SCOPED(list_free) struct list parts = list_of_pieces(text_of(step, "uses"), "/@");
    bool is_classrooms =
        parts.count > 1 &&
        list_has_in_any_case(LIST("education", "classroom-resources"), parts.items[0]);
    const struct known_action *known = is_classrooms ? ROW_NAMED(actions, parts.items[1]) : NULL;
    return known ? known->action : OTHER;
}

static bool is_grader(const cJSON *step)
{
    return action_of(step) != OTHER && action_of(step) != REPORTER;
}

/* An action's input comes trimmed, and an empty one is absent. */
static bool read_input(struct reader *reader, const cJSON *inputs, const char *key,
                       const char **value)
{
    const char *text = "";
    if (!yaml_text(reader, inputs, key, &text))
        return false;
    text = text_trim(arena_text(&reader->temporary, text));
    *value = *text ? text : NULL;
    return !strstr(text, "${{") ||
           fail(reader->err, 0,
                "%s: ${{ }} is filled in by GitHub alone; write the value in its place", key);
}

static bool read_amount(struct reader *reader, const cJSON *inputs, const char *key, double *value)
{
    return (cJSON_IsString(yaml_member(inputs, key)) && !*text_of(inputs, key)) ||
           yaml_number(reader, inputs, key, 0, MOST_POINTS, value);
}

static bool read_comparison(struct reader *reader, const cJSON *inputs, struct step *step)
{
    /* The action's own description says "included", and its code "contains". */
    static const enum comparison_mode modes[] = {COMPARE_CLASSROOM_EXACT, COMPARE_CLASSROOM_REGEX,
                                                 COMPARE_CLASSROOM_INCLUDED};
    size_t index = 0;
    if (!read_input(reader, inputs, "input", &step->input) ||
        !read_input(reader, inputs, "expected-output", &step->output) ||
        !yaml_choice(reader, inputs, "comparison-method", LIST("exact", "regex", "contains"),
                     &index))
        return false;
    if (!step->output || !yaml_member(inputs, "comparison-method"))
        return fail(reader->err, 0,
                    "it needs expected-output and comparison-method, or Classroom fails it for "
                    "everyone; add them");
    /* The CR that a browser put into the teacher's text is no part of what is wanted. */
    step->comparison =
        (struct comparison){.mode = modes[index], .exact_space = !strchr(step->output, '\r')};
    return true;
}

/* The reporter adds up only the steps that it is told of. */
static bool is_counted(const struct job *job, const cJSON *step)
{
    SCOPED(list_free) struct list runners = {0};
    list_split(&runners, text_of(yaml_member(job->reporter, "with"), "runners"), BLANKS ",");
    EACH (runner, runners.items) {
        SCOPED(drop_text) char *variable = xformat("%s_RESULTS", *runner);
        SCOPED(drop_text) char *result = xformat("steps.%s.outputs", text_of(step, "id"));
        const char *given =
            cJSON_GetStringValue(cJSON_GetObjectItem(yaml_member(job->reporter, "env"), variable));
        if (given ? strcasestr(given, result) != NULL
                  : strcasecmp(*runner, text_of(step, "id")) == 0)
            return true;
    }
    return !job->reporter;
}

static bool read_grader(const struct job *job, const cJSON *map, struct step *step)
{
    struct reader *reader = job->reader;
    const cJSON *inputs = NULL;
    enum action action = action_of(map);
    if (!yaml_map(reader, map, "with", &inputs) ||
        !read_input(reader, inputs, "test-name", &step->name) ||
        !read_input(reader, inputs, "setup-command", &step->setup) ||
        !read_input(reader, inputs, "command", &step->run) ||
        !read_amount(reader, inputs, "max-score", &step->points) ||
        !read_amount(reader, inputs, "timeout", &step->minutes) ||
        (action == IO_GRADER && !read_comparison(reader, inputs, step)))
        return false;
    step->name = step->name ? step->name : text_of(map, "name");
    step->points = is_counted(job, map) ? floor(step->points) : 0;
    step->shares_points = action == PYTHON_GRADER;
    if (action == PYTHON_GRADER)
        step->run = "pytest";
    return step->run || fail(reader->err, 0, "it needs a command, which is the test");
}

/* An action that readies the machine does here what an install does: nothing. */
static bool check_other_action(struct reader *reader, const char *uses)
{
    EACH (word,
          LIST("actions/", "setup", "cache", "checkout", "install", "get-cmake", "validation")) {
        if (strcasestr(uses, *word))
            return true;
    }
    return fail(reader->err, 0,
                "the action %s is not supported; remove it if the tests do not need it", uses);
}

static bool read_step(const struct job *job, const cJSON *map, struct step step)
{
    struct reader *reader = job->reader;
    if (text_is(text_of(map, "if"), "false"))
        return true;
    if (is_grader(map))
        return action_of(map) == TESTS_IN_JSON ||
               (read_grader(job, map, &step) && steps_add(reader, job->steps, step));
    if (*text_of(map, "uses"))
        return action_of(map) == REPORTER || check_other_action(reader, text_of(map, "uses"));
    step.only_prepares = true;
    step.name = step.origin;
    step.run = text_of(map, "run");
    if (*text_of(map, "working-directory")) {
        SCOPED(drop_text) char *folder = text_shell_word(text_of(map, "working-directory"));
        step.run = arena_format(&reader->temporary, "cd %s\n%s", folder, step.run);
    }
    if (!steps_add(reader, job->steps, step))
        return false;
    struct step *added = &job->steps->items[job->steps->count - 1];
    if (*added->run && yaml_is_true(yaml_member(map, "continue-on-error")))
        added->run = arena_format(reader->arena, "(\n%s\n) || true", added->run);
    return true;
}

static bool read_job(struct job *job, const char *file, bool *uses_json)
{
    struct reader *reader = job->reader;
    const cJSON *steps = yaml_member(job->map, "steps"), *last = NULL;
    EACH_ITEM (step, steps) {
        last = is_grader(step) ? step : last;
        job->reporter = action_of(step) == REPORTER ? step : job->reporter;
        *uses_json |= action_of(step) == TESTS_IN_JSON;
    }
    if (last && !yaml_refuse_keys(reader, job->map, LIST("container", "services")))
        return false;
    size_t number = 0;
    /* What follows the last test only reports. */
    for (const cJSON *map = last ? steps->child : NULL; map; map = map == last ? NULL : map->next) {
        struct step step = {.origin =
                                arena_format(&reader->temporary, "%s: step %zu", file, ++number)};
        if (!read_step(job, map, step))
            return fail_in(reader->err, "step %zu", number);
    }
    return true;
}

bool workflow_read(struct reader *reader, const char *path, struct steps *steps, bool *uses_json)
{
    SCOPED(drop_json) cJSON *yaml = NULL;
    if (!yaml_load(reader, path, &yaml))
        return false;
    EACH_ITEM (map, yaml_member(yaml, "jobs")) {
        struct job job = {.reader = reader, .steps = steps, .map = map};
        if (!read_job(&job, problem_short_path(reader->problem, path), uses_json))
            return fail_in(reader->err, "%s", path);
    }
    *uses_json |= !steps->count && course_find(reader, ".github/classroom/autograding.json");
    return steps->count || *uses_json ||
           fail(reader->err, 0, "%s has no step that runs one of Classroom's graders; add one",
                path);
}
