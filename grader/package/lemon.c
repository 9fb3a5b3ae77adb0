/* Reading one task of a LemonLime contest, whose .cdf file describes them all. */
#include "package/formats.h"

#include "base/clock.h"
#include "base/json.h"
#include "base/path.h"
#include "base/text.h"
#include "package/programs.h"
#include "package/subtasks.h"

#include <math.h>
#include <strings.h>

#define DEPENDENCY_MARK "_lemon_SUbtaskDEPENDENCE_fLAg"

/* The file also holds every contestant's results. */
enum { LARGEST_CONTEST = 64 * 1024 * 1024, MOST_TASKS = 1000 };

enum task_type { ORDINARY, OUTPUT_ONLY, WITH_GRADER, WITH_GRADERS, SEPARATE_PROGRAMS };
enum comparison_type { BY_LINES, IGNORING_SPACES, BY_DIFF, AS_REALS, BY_LEMON, BY_TESTLIB };

static const struct entry *contest_file(const struct listing *top, size_t *count)
{
    const struct entry *found = NULL;
    *count = 0;
    for (size_t i = 0; i < top->count; i++) {
        if (strcasecmp(path_extension(top->entries[i].name), ".cdf") == 0 && !(*count)++)
            found = &top->entries[i];
    }
    return found;
}

bool lemon_matches(struct reader *reader)
{
    size_t count = 0;
    return contest_file(&reader->top, &count) && listing_find(&reader->top, "data");
}

static bool load_contest(struct reader *reader, const char **path, cJSON **root)
{
    SCOPED(buffer_free) struct buffer start = {0};
    size_t count = 0;
    const struct entry *entry = contest_file(&reader->top, &count);
    if (count != 1)
        return fail(reader->err, 0, "%s has %zu .cdf files; keep one", reader->top.path, count);
    if (!reader_entry_path(reader, &reader->top, entry, path))
        return false;
    read_start_of(*path, 64, &start);
    if (start.length && !memchr(buffer_text(&start), '{', LESSER(start.length, 16)))
        return fail(reader->err, 0,
                    "%s: the binary contests of Lemon and of early LemonLime are not supported; "
                    "open it in a current LemonLime and save it",
                    *path);
    if (!json_load(*path, LARGEST_CONTEST, root, reader->err))
        return false;
    const cJSON *tasks = json_member(*root, "tasks");
    return (cJSON_IsArray(tasks) && tasks->child && cJSON_GetArraySize(tasks) <= MOST_TASKS) ||
           fail(reader->err, 0, "%s: \"tasks\" must list from 1 to %d tasks", *path, MOST_TASKS);
}

static const char *text_of(const cJSON *object, const char *key)
{
    const char *text = cJSON_GetStringValue(json_member(object, key));
    return text ? text : "";
}

static bool list_tasks(struct reader *reader, const cJSON *root, struct list *names)
{
    for (const cJSON *task = json_member(root, "tasks")->child; task; task = task->next) {
        const char *name = NULL;
        if (!reader_stream_name(reader, text_of(task, "sourceFileName"), &name) || !name ||
            list_has(names->items, name))
            return fail(reader->err, 0, "each task needs a \"sourceFileName\" of its own");
        list_add(names, name);
    }
    return true;
}

bool lemon_parts(struct reader *reader, struct list *names)
{
    SCOPED(drop_json) cJSON *root = NULL;
    const char *path = NULL;
    return load_contest(reader, &path, &root) && list_tasks(reader, root, names);
}

/* A contest that was saved on Windows has backslashes in its paths. */
static bool data_file(struct reader *reader, const char *name, const char **path)
{
    SCOPED(drop_text) char *slashed = text_replace(name, "\\", "/");
    SCOPED(drop_text) char *relative = path_join("data", slashed);
    return reader_declared(reader, relative, path) &&
           (path_is_file(*path) || fail(reader->err, 0, "%s is not a file", relative));
}

/* The contest names a built program, often one for Windows; its source is used if it is there. */
static bool read_checker(struct reader *reader, const char *name, enum protocol protocol)
{
    struct tool *checker = &reader->problem->checker;
    SCOPED(drop_text) char *slashed = text_replace(name, "\\", "/");
    SCOPED(drop_text) char *relative = path_join("data", slashed);
    SCOPED(drop_text) char *parent = path_parent(relative);
    SCOPED(drop_text) char *stem = path_stem(relative);
    struct listing folder;
    checker->protocol = protocol;
    if (!reader_list_inner(reader, reader->top.path, parent, &folder) ||
        !programs_find_tool(reader, &folder, LIST(stem), &checker->source))
        return false;
    if (!checker->source.path)
        return fail(reader->err, 0, "the checker %s has no source; put that beside it, as %s.cpp",
                    relative, stem);
    return programs_supply_testlib(reader, &checker->source);
}

static bool read_diff(struct reader *reader, const char *arguments, struct comparison *comparison)
{
    *comparison = (struct comparison){.mode = COMPARE_LINES, .blank_lines = BLANK_LINES_COUNT};
    EACH (word, reader_words(reader, arguments)) {
        if (list_has(LIST("-b", "--ignore-space-change"), *word))
            comparison->mode = COMPARE_TOKENS_BY_LINE;
        else if (list_has(LIST("-Z", "--ignore-trailing-space"), *word))
            comparison->mode =
                comparison->mode == COMPARE_LINES ? COMPARE_TRIMMED_LINES : comparison->mode;
        else if (list_has(LIST("-B", "--ignore-blank-lines"), *word))
            comparison->blank_lines = BLANK_LINES_IGNORED;
        else if (list_has(LIST("-i", "--ignore-case"), *word))
            comparison->ignore_case = true;
        else if (!list_has(LIST("-a", "--text", "-q", "--brief", "--strip-trailing-cr"), *word))
            return fail(reader->err, 0, "diff's option %s is not supported; choose another mode",
                        *word);
    }
    return true;
}

static bool read_comparison(struct reader *reader, const cJSON *task, struct comparison *comparison)
{
    double mode = IGNORING_SPACES, digits = 3;
    if (!json_number(task, "comparisonMode", 0, BY_TESTLIB, &mode, reader->err) ||
        !json_number(task, "realPrecision", 0, 18, &digits, reader->err))
        return false;
    switch ((enum comparison_type)mode) {
    case BY_LINES:
        comparison->mode = COMPARE_LINES;
        return true;
    case IGNORING_SPACES:
        comparison->mode = COMPARE_TOKENS_BY_LINE;
        return true;
    case BY_DIFF:
        return read_diff(reader, text_of(task, "diffArguments"), comparison);
    case AS_REALS:
        comparison->numeric = true;
        comparison->absolute_tolerance = comparison->relative_tolerance = pow(10, -digits);
        return true;
    default:
        return read_checker(reader, text_of(task, "specialJudge"),
                            mode == BY_LEMON ? PROTOCOL_LEMON : PROTOCOL_HYDRO);
    }
}

static bool add_grader_file(struct reader *reader, const char *from, const char *name,
                            struct driver *driver)
{
    const char *path = NULL;
    if (!data_file(reader, from, &path) || !reader_stream_name(reader, name, &name))
        return false;
    reader_driver_file(reader, driver, path, name);
    return true;
}

static bool read_graders(struct reader *reader, const cJSON *task, enum task_type type)
{
    struct driver driver = {.language = "cpp"};
    const char *const *paths = NULL, *const *names = NULL;
    if (type == WITH_GRADER &&
        !(add_grader_file(reader, text_of(task, "grader"), "__grader.cpp", &driver) &&
          add_grader_file(reader, text_of(task, "interactor"), text_of(task, "interactorName"),
                          &driver)))
        return false;
    if (type == WITH_GRADERS &&
        !(json_list(task, "graderFilesPath", &reader->temporary, &paths, reader->err) &&
          json_list(task, "graderFilesName", &reader->temporary, &names, reader->err)))
        return false;
    const char *const *submitted = NULL;
    if (type == WITH_GRADERS &&
        !json_list(task, "sourceFilesName", &reader->temporary, &submitted, reader->err))
        return false;
    if (list_length(submitted) > 1)
        return fail(reader->err, 0,
                    "LemonLime tasks for which a contestant hands in several files are not "
                    "supported");
    if (submitted && !reader_stream_name(reader, *submitted, &driver.submission))
        return false;
    for (size_t i = 0; paths && names && paths[i] && names[i]; i++) {
        if (!add_grader_file(reader, paths[i], names[i], &driver))
            return false;
    }
    reader_add_driver(reader, driver);
    reader->problem->drivers.required = true;
    return true;
}

static bool read_kind(struct reader *reader, const cJSON *task)
{
    struct problem *problem = reader->problem;
    bool standard_input = false, standard_output = false;
    double type = ORDINARY;
    if (!json_number(task, "taskType", 0, SEPARATE_PROGRAMS, &type, reader->err) ||
        !json_bool(task, "standardInputCheck", &standard_input, reader->err) ||
        !json_bool(task, "standardOutputCheck", &standard_output, reader->err))
        return false;
    if (type == SEPARATE_PROGRAMS)
        return fail(reader->err, 0,
                    "LemonLime tasks whose grader starts separate programs are not supported");
    if (type == OUTPUT_ONLY) {
        problem->kind = KIND_OUTPUT_ONLY;
        return true;
    }
    return (standard_input ||
            reader_stream_name(reader, text_of(task, "inputFileName"), &problem->input_file)) &&
           (standard_output ||
            reader_stream_name(reader, text_of(task, "outputFileName"), &problem->output_file)) &&
           (type == ORDINARY || read_graders(reader, task, (enum task_type)type));
}

/* Another subtask caps this one's share. Where no share is partial, that is a gate. */
static bool add_dependency(struct reader *reader, struct subtasks *all, const char *entry)
{
    struct subtask *subtask = &all->items[all->count - 1];
    long number = strtol(entry, NULL, 10);
    if (number < 1 || (size_t)number >= all->count)
        return fail(reader->err, 0, "it may depend only on earlier ones, not on %ld", number);
    indexes_add(reader, reader->problem->checker.source.path ? &subtask->parts : &subtask->gates,
                (size_t)number - 1);
    return true;
}

static bool add_subtask(struct reader *reader, const cJSON *item, struct test test,
                        struct subtasks *all)
{
    struct error *err = reader->err;
    const char *const *inputs = NULL, *const *answers = NULL;
    struct subtask subtask = {.name = arena_format(reader->arena, "%zu", all->count + 1),
                              .score_rule = SCORE_MIN};
    double ms = 1000, mib = 512;
    if (!json_number(item, "fullScore", 0, MOST_POINTS, &subtask.points, err) ||
        !json_number(item, "timeLimit", 1, MOST_SECONDS * 1000, &ms, err) ||
        !json_number(item, "memoryLimit", 1, MOST_MIB, &mib, err) ||
        !json_list(item, "inputFiles", &reader->temporary, &inputs, err) ||
        !json_list(item, "outputFiles", &reader->temporary, &answers, err) ||
        !subtasks_add(reader, all, subtask))
        return false;
    test.limits =
        (struct limits){.time_us = llround(ms * MS_US), .memory_bytes = llround(mib * MIB)};
    EACH (input, inputs) {
        if (text_ends(*input, DEPENDENCY_MARK)) {
            if (!add_dependency(reader, all, *input))
                return false;
            continue;
        }
        if (!answers || !*answers)
            return fail(err, 0, "%s has no answer in \"outputFiles\"; add one", *input);
        if (!data_file(reader, *input, &test.input) || !data_file(reader, *answers++, &test.answer))
            return false;
        test.name = arena_take(reader->arena, path_stem(test.input));
        if (!subtasks_append(reader, all, test))
            return false;
    }
    return true;
}

static bool read_task(struct reader *reader, const cJSON *task)
{
    struct problem *problem = reader->problem;
    const cJSON *cases = json_member(task, "testCases");
    struct subtasks all = {0};
    struct test like = {0};
    problem->rounding = (struct rounding){ROUND_TESTS_DOWN, 0};
    problem->tests_are_listed = problem->crlf_is_usual = reader->states_comparison = true;
    if (!json_text(task, "problemTitle", reader->arena, &problem->title, reader->err) ||
        !read_kind(reader, task) || !read_comparison(reader, task, &like.comparison))
        return false;
    for (const cJSON *item = cJSON_IsArray(cases) ? cases->child : NULL; item; item = item->next) {
        size_t number = all.count + 1;
        if (!add_subtask(reader, item, like, &all))
            return fail_in(reader->err, "test case %zu", number);
    }
    return subtasks_unite(reader, &all, true) && subtasks_declare(reader, &all);
}

bool lemon_read(struct reader *reader)
{
    SCOPED(drop_json) cJSON *root = NULL;
    SCOPED(list_free) struct list names = {0};
    const char *path = NULL;
    size_t index = 0;
    if (!load_contest(reader, &path, &root))
        return false;
    if (!list_tasks(reader, root, &names) || !names.items)
        return fail_in(reader->err, "%s", path);
    if (reader->part ? !list_choose(names.items, reader->part, &index, reader->err)
                     : names.count > 1) {
        SCOPED(drop_text) char *all = list_join(names.items, ", ");
        return fail(reader->err, 0,
                    "%s is a LemonLime contest with the tasks %s; name one, as in %s/%s", path, all,
                    reader->top.path, names.items[0]);
    }
    reader->problem->id = arena_text(reader->arena, names.items[index]);
    return read_task(reader, cJSON_GetArrayItem(json_member(root, "tasks"), (int)index)) ||
           fail_in(reader->err, "%s: task %s", path, names.items[index]);
}
