/* Reading a task of the Task Preparation System of IOI and APIO: its source, or its export. */
#include "package/tps/tps.h"

#include "base/path.h"
#include "base/text.h"
#include "package/formats.h"
#include "package/graders.h"
#include "package/programs.h"
#include "source/lexer.h"

#include <strings.h>

static const struct task_type {
    const char *name;
    enum problem_kind kind;
} types[] = {
    {"Batch", KIND_BATCH},
    {"Communication", KIND_COMMUNICATION},
    {"OutputOnly", KIND_OUTPUT_ONLY},
    {"TwoSteps", KIND_TWO_STEPS},
};

/* What problem.json says of the task's programs. */
struct settings {
    const char *task, *grader_name;
    bool has_grader, has_checker, has_manager;
    bool has_old_scripts;
    bool states_checker; /* an export says whether it has one */
    double processes;    /* 0 if it is not stated */
    enum { CHANNEL_UNSTATED, CHANNEL_STREAMS, CHANNEL_FIFOS } channel;
};

static bool load_manifest(struct reader *reader, const char *name, cJSON **root)
{
    const char *path = NULL;
    return reader_json(reader, name, &path, root) &&
           (path || fail(reader->err, 0, "%s is missing; a TPS task needs it", name));
}

bool tps_matches(struct reader *reader)
{
    SCOPED(drop_json) cJSON *root = NULL;
    if (!listing_find(&reader->top, "problem.json") ||
        !load_manifest(reader, "problem.json", &root))
        return false;
    /* A "type" alone may be a slip for our own "kind". */
    return json_member(root, "task_type") ||
           (json_member(root, "type") && (json_member(root, "title") || json_member(root, "code") ||
                                          listing_find(&reader->top, "subtasks.json")));
}

static bool read_type(struct tps *tps, const cJSON *root)
{
    struct reader *reader = tps->reader;
    const char *key = tps->is_export ? "task_type" : "type", *name = "";
    if (!json_text(root, key, &reader->temporary, &name, reader->err))
        return false;
    const struct task_type *type = ROW_NAMED(types, name);
    if (!type)
        return fail(
            reader->err, 0,
            "TPS tasks of the type %s are not supported, only Batch, Communication, OutputOnly "
            "and TwoSteps",
            name);
    reader->problem->kind = type->kind;
    return true;
}

/* The values of CMS's parameters tell by themselves which parameter they are. */
static bool read_choice(struct reader *reader, const char *value, struct settings *settings)
{
    if (list_has(LIST("alone", "grader", "stub"), value)) {
        settings->has_grader = !text_is(value, "alone");
    } else if (list_has(LIST("diff", "comparator"), value)) {
        settings->has_checker = text_is(value, "comparator");
        settings->states_checker = true;
    } else if (list_has(LIST("std_io", "fifo_io"), value)) {
        settings->channel = text_is(value, "fifo_io") ? CHANNEL_FIFOS : CHANNEL_STREAMS;
    } else {
        return fail(reader->err, 0,
                    "\"%s\" is none of alone, grader, stub, diff, comparator, std_io and fifo_io",
                    value);
    }
    return true;
}

/* CMS's own list, such as ["grader", ["in.txt", "out.txt"], "diff"] or [2, "stub", "std_io"]. */
static bool read_parameter_list(struct reader *reader, const cJSON *list, struct settings *settings)
{
    struct problem *problem = reader->problem;
    EACH_ITEM (item, list) {
        const char *input = cJSON_GetStringValue(cJSON_GetArrayItem(item, 0));
        const char *output = cJSON_GetStringValue(cJSON_GetArrayItem(item, 1));
        bool read = true;
        if (cJSON_IsString(item))
            read = read_choice(reader, item->valuestring, settings);
        else if (input && output)
            read = reader_stream_name(reader, input, &problem->input_file) &&
                   reader_stream_name(reader, output, &problem->output_file);
        else if (cJSON_IsNumber(item) && item->valueint >= 1 && item->valueint <= MOST_PROCESSES)
            settings->processes = item->valueint;
        else
            read = fail(reader->err, 0, "each must be a word, two file names, or from 1 to %d",
                        MOST_PROCESSES);
        if (!read)
            return fail_in(reader->err, "%s", list->string);
    }
    return true;
}

/* In an older export they are JSON within a string, under keys with long prefixes. */
static bool read_parameters(struct reader *reader, const cJSON *root, struct settings *settings)
{
    struct problem *problem = reader->problem;
    SCOPED(drop_json) cJSON *parameters = NULL;
    const char *text = "";
    const cJSON *list = json_member(root, "task_type_params");
    if (cJSON_IsArray(list))
        return read_parameter_list(reader, list, settings);
    if (!json_text(root, "task_type_params", &reader->temporary, &text, reader->err) ||
        (*text && !json_parse(text, strlen(text), &parameters, reader->err)))
        return fail_in(reader->err, "task_type_params");
    const cJSON *item = parameters && cJSON_IsObject(parameters) ? parameters->child : NULL;
    for (; item; item = item->next) {
        const char *key = item->string, *value = cJSON_GetStringValue(item);
        if (text_ends(key, "_compilation") && value)
            settings->has_grader = strcasecmp(value, "alone") != 0;
        if ((text_ends(key, "_user_io") && value && !read_choice(reader, value, settings)) ||
            (text_ends(key, "_num_processes") &&
             !json_number(parameters, key, 1, MOST_PROCESSES, &settings->processes, reader->err)) ||
            (text_ends(key, "_inputfile") &&
             !reader_stream_name(reader, value, &problem->input_file)) ||
            (text_ends(key, "_outputfile") &&
             !reader_stream_name(reader, value, &problem->output_file)))
            return false;
    }
    return true;
}

/* Before "has_checker" existed, a manager's output went to the checker, and it kept no log. */
static bool has_old_scripts(struct reader *reader)
{
    const char *path = NULL;
    struct lines lines;
    if (!reader_find(reader, reader->top.path, "scripts/internal/problem_data.sh", &path) ||
        !path || !reader_lines(reader, path, &lines))
        return false;
    for (char *line; (line = lines_next(&lines));) {
        SCOPED(list_free) struct list words = list_of_pieces(strsep(&line, "#"), BLANKS "=${}\"");
        if (list_has(words.items, "HAS_CHECKER"))
            return false;
    }
    return true;
}

static bool read_settings(struct tps *tps, const cJSON *root, struct settings *settings)
{
    struct reader *reader = tps->reader;
    struct problem *problem = reader->problem;
    struct error *err = reader->err;
    double seconds = 0, memory = 0, decimals = -1, unit = tps->is_export ? (double)MIB : 1;
    const cJSON *own = json_member(root, "task_type_parameters");
    const char *channel = NULL;
    if (!read_type(tps, root))
        return false;
    bool talks = problem->kind == KIND_COMMUNICATION;
    bool is_old = talks && has_old_scripts(reader);
    *settings = (struct settings){.task = problem->id,
                                  .grader_name = "grader",
                                  .has_grader = problem->kind != KIND_OUTPUT_ONLY,
                                  .has_checker =
                                      !talks || (is_old && listing_find(&reader->top, "checker")),
                                  .has_old_scripts = is_old,
                                  .has_manager = talks};
    if (!json_text(root, tps->is_export ? "code" : "name", reader->arena, &settings->task, err) ||
        !json_text(root, tps->is_export ? "name" : "title", reader->arena, &problem->title, err) ||
        !json_number(root, "time_limit", 0, MOST_SECONDS, &seconds, err) ||
        !json_number(root, "memory_limit", 0, MOST_MIB * unit, &memory, err) ||
        !json_number(root, "score_precision", 0, 9, &decimals, err) ||
        !json_text(root, "grader_name", reader->arena, &settings->grader_name, err) ||
        !json_bool(root, "has_grader", &settings->has_grader, err) ||
        !json_bool(root, "has_checker", &settings->has_checker, err) ||
        !json_bool(root, "has_manager", &settings->has_manager, err) ||
        !json_number(root, "num_processes", 1, MOST_PROCESSES, &settings->processes, err) ||
        !json_text(root, "user_io", &reader->temporary, &channel, err) ||
        (channel && !read_choice(reader, channel, settings)) ||
        !(tps->is_export ? read_parameters(reader, root, settings)
                         : read_parameter_list(reader, cJSON_IsArray(own) ? own : NULL, settings)))
        return false;
    reader->states_comparison = !settings->has_checker;
    if (settings->has_manager != talks)
        return fail(err, 0, "\"has_manager\" must be true for Communication, and only for that");
    reader_set_limits(reader, seconds, memory / unit, 0);
    if (decimals >= 0)
        problem->rounding = (struct rounding){ROUND_TOTAL, (int)decimals};
    return true;
}

/* An export may have the task's header only among the files that contestants are given. */
static bool borrow_header(struct reader *reader, const char *task, const struct listing *graders)
{
    struct drivers *drivers = &reader->problem->drivers;
    const char *name = arena_format(reader->arena, "%s.h", task), *path = NULL;
    for (size_t i = 0; !listing_search(graders, name) && i < drivers->count; i++) {
        struct driver *driver = &drivers->items[i];
        SCOPED(drop_text) char *relative = xformat("attachments/%s/%s", driver->language, name);
        if (!reader_find(reader, reader->top.path, relative, &path))
            return false;
        if (path)
            reader_driver_file(reader, driver, path, name);
    }
    return true;
}

static bool read_graders(struct tps *tps, const struct settings *settings,
                         const struct listing *folder)
{
    struct reader *reader = tps->reader;
    struct graders graders = {settings->task, LIST(settings->grader_name, "stub"), !tps->is_export};
    if (tps->is_export &&
        !(graders_read(reader, folder, graders) && borrow_header(reader, settings->task, folder)))
        return false;
    for (size_t i = 0; !tps->is_export && i < folder->count; i++) {
        struct listing language;
        if (!folder->entries[i].is_folder)
            continue;
        if (!reader_list_inner(reader, folder->path, folder->entries[i].name, &language) ||
            !graders_read(reader, &language, graders))
            return false;
    }
    if (reader->problem->drivers.count)
        return true;
    if (tps->is_export)
        return reader->problem->kind == KIND_COMMUNICATION ||
               fail(reader->err, 0,
                    "graders/ has no grader; add it, or set the compilation to \"alone\"");
    return fail(reader->err, 0,
                "there is no grader, such as grader/cpp/%s.cpp; add it, or set \"has_grader\" to "
                "false",
                settings->grader_name);
}

/* Sets how a copy is started from the line of the task's own script that starts it, if found. */
static bool channel_from_script(struct reader *reader)
{
    struct communication *communication = &reader->problem->communication;
    EACH (name,
          LIST("scripts/templates/run.judge.communication.sh", "scripts/templates/run.judge.sh")) {
        const char *path = NULL;
        struct lines lines;
        if (!reader_find(reader, reader->top.path, *name, &path) || !path ||
            !reader_lines(reader, path, &lines))
            continue;
        for (char *line; (line = lines_next(&lines));) {
            SCOPED(list_free) struct list words = {0};
            /* The files that it is redirected to are no arguments. */
            list_split(&words, *line == '#' ? "" : strsep(&line, "<>"), BLANKS);
            for (size_t i = 0; i < words.count; i++) {
                const char *program = path_name(words.items[i]);
                if (!list_has(LIST("exec.sh", "exec.sh\"", "exec.sh'"), program))
                    continue;
                size_t arguments = words.count - i - 1;
                communication->over_fifos = arguments >= 2;
                communication->always_index = arguments % 2;
                return true;
            }
        }
    }
    return false;
}

/* Without the script, a stub that takes a second argument takes the paths of FIFOs. */
static void channel_from_stub(struct reader *reader)
{
    struct problem *problem = reader->problem;
    const struct driver *driver = problem->drivers.count ? &problem->drivers.items[0] : NULL;
    for (size_t i = 0; driver && i < driver->file_count; i++) {
        const struct added_file *file = &driver->files[i];
        SCOPED(tokens_free) struct tokens code = {0};
        if (!text_is(file->name, driver->entry))
            continue;
        tokens_load(file->path, &code);
        bool over_fifos = tokens_have(&code, "argv [ 2 ]") || tokens_have(&code, "args [ 1 ]");
        problem->communication.over_fifos = over_fifos;
        problem->communication.always_index =
            tokens_have(&code, over_fifos ? "argv [ 3 ]" : "argv [ 1 ]");
    }
}

/* An export may leave the number to be set in CMS. The manager takes two FIFOs for each process. */
static int processes_from_manager(struct reader *reader)
{
    SCOPED(tokens_free) struct tokens code = {0};
    int64_t last = 0;
    bool computes = false;
    tokens_load(reader->problem->manager.source.path, &code);
    for (size_t i = 0; i < code.count; i++) {
        /* With nothing between the brackets, it is the parameter of main. */
        if (!tokens_match(&code, i, "argv [") || tokens_match(&code, i, "argv [ ]"))
            continue;
        SCOPED(drop_text) char *text = token_copy(token_at(&code, i + 2));
        int64_t index = 0;
        if (text_to_integer(text, &index) && tokens_match(&code, i + 3, "]") &&
            index / 2 <= MOST_PROCESSES)
            last = GREATER(last, index);
        else
            computes = true;
    }
    int processes = (int)GREATER(last / 2, 1);
    if (computes)
        reader_doubt(reader, DOUBT_SETTINGS, "problem.json",
                     "neither it nor the manager's code says how many processes the manager talks "
                     "to; add \"num_processes\"");
    else if (processes > 1)
        reader_warn(
            reader, "problem.json",
            "it does not say how many processes the manager talks to; by its code, %d will be "
            "run; if that is wrong, add \"num_processes\"",
            processes);
    return processes;
}

static bool read_tool(struct reader *reader, const struct listing *folder, const char *stem,
                      bool required, struct tool *tool)
{
    tool->protocol = PROTOCOL_CMS;
    return programs_find_tool(reader, folder, LIST(stem), &tool->source) &&
           (tool->source.path || !required ||
            fail(reader->err, 0, "there is no %s.cpp; add it, or correct \"has_%s\" or the type",
                 stem, stem));
}

static bool read_programs(struct tps *tps, const struct settings *settings)
{
    struct reader *reader = tps->reader;
    struct problem *problem = reader->problem;
    struct listing graders, checker;
    bool is_open = tps->is_export && !settings->states_checker; /* it is used if it is there */
    if (!reader_list_inner(reader, reader->top.path, tps->is_export ? "graders" : "grader",
                           &graders) ||
        !reader_list_inner(reader, reader->top.path, "checker", &checker) ||
        (settings->has_grader && !read_graders(tps, settings, &graders)) ||
        ((settings->has_checker || is_open) &&
         !read_tool(reader, &checker, "checker", !is_open, &problem->checker)) ||
        (settings->has_manager && !read_tool(reader, &graders, "manager", true, &problem->manager)))
        return false;
    graders_finish(reader);
    /* The grader may print a password for the checker, which the answers need not hold. */
    problem->answers_may_be_notes = problem->samples_may_be_notes =
        tps->is_export && problem->drivers.required && problem->checker.source.path;
    if (!settings->has_manager)
        return true;
    problem->communication.processes = (int)settings->processes;
    if (!problem->communication.processes)
        problem->communication.processes = tps->is_export ? processes_from_manager(reader) : 1;
    if (!tps->is_export && !settings->has_old_scripts)
        problem->manager.args = arena_list(reader->arena, LIST("manager.log"));
    if (!channel_from_script(reader))
        channel_from_stub(reader);
    bool over_fifos = settings->channel == CHANNEL_FIFOS;
    if (settings->channel && over_fifos != problem->communication.over_fifos) {
        problem->communication.over_fifos = over_fifos;
        problem->communication.always_index = false;
    }
    return true;
}

static bool complete_tests(struct tps *tps)
{
    struct reader *reader = tps->reader;
    const struct problem *problem = reader->problem;
    bool needs_answers = !problem->manager.source.path || problem->checker.source.path;
    EACH_IN (test, tps->all.tests, tps->all.test_count) {
        test->comparison.mode = COMPARE_TOKENS_BY_LINE;
        if (!needs_answers && !reader_empty_file(reader, &test->answer))
            return false;
    }
    return true;
}

static bool read_task(struct tps *tps)
{
    struct reader *reader = tps->reader;
    SCOPED(drop_json) cJSON *root = NULL;
    SCOPED(drop_json) cJSON *subtasks = NULL;
    struct settings settings;
    if (!load_manifest(reader, "problem.json", &root))
        return false;
    tps->is_export = !json_member(root, "type") ||
                     (json_member(root, "task_type") && listing_find(&reader->top, "subtasks"));
    reader->problem->format = tps->is_export ? "tps export" : "tps";
    reader->problem->tests_are_listed = true;
    if (!read_settings(tps, root, &settings))
        return fail_in(reader->err, "problem.json");
    if (!read_programs(tps, &settings) || !tps_list_stored(tps) ||
        !(tps->is_export ? tps_read_exported_subtasks(tps)
                         : load_manifest(reader, "subtasks.json", &subtasks) &&
                               tps_read_source_subtasks(tps, subtasks)) ||
        !complete_tests(tps) || !subtasks_declare(reader, &tps->all))
        return false;
    if (subtasks && !tps_read_validators(tps, subtasks))
        return fail_in(reader->err, "subtasks.json");
    return tps_read_solutions(tps);
}

bool tps_read(struct reader *reader)
{
    struct tps tps = {.reader = reader};
    return read_task(&tps) || fail_in(reader->err, "%s", reader->top.path);
}
