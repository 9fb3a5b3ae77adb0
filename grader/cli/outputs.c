/* Deciding where a call may write. The paths come from the table of options. */
#include "cli/outputs.h"

#include "base/file.h"
#include "base/folder.h"
#include "base/hash.h"
#include "base/output_folder.h"
#include "base/path.h"
#include "base/places.h"
#include "base/text.h"
#include "cli/console.h"
#include "commands/class_outputs.h"
#include "commands/uses.h"
#include "package/package.h"
#include "report/report.h"

enum { MOST_ENTRIES_SEARCHED = 200000 };

enum output_kind {
    OUTPUT_FILE,
    OUTPUT_FOLDER, /* in place of what an earlier call wrote into it */
    OUTPUT_NEW,    /* where there is nothing, or an empty folder */
    OUTPUT_TESTS,  /* which are added under free names, to an input if the user likes */
};

struct output {
    const char *option;
    enum output_kind kind;
    bool stays_outside; /* of the input folders, where the next call would take it for input */
    output_sign *is_ours;
    const char *path;
    char *real;
};

static const struct output output_options[] = {
    {"--out", OUTPUT_FILE, .is_ours = report_is_ours},
    {"--gradescope", OUTPUT_FILE, .is_ours = report_is_gradescope},
    {"--gradebook-out", OUTPUT_FILE, .is_ours = gradebook_is_one},
    {"--feedback", OUTPUT_FOLDER, .is_ours = report_is_feedback},
    {"--collect", OUTPUT_FOLDER, .stays_outside = true},
    {"--to", .kind = OUTPUT_NEW},
    {"--save", .kind = OUTPUT_TESTS},
};

struct call {
    struct arena arena;
    struct output *outputs;
    size_t output_count;
    struct list inputs; /* as the user named them */
};

static void drop_call(struct call *call)
{
    for (size_t i = 0; i < call->output_count; i++)
        free(call->outputs[i].real);
    list_free(&call->inputs);
    arena_free(&call->arena);
}

/* Adds the paths that the option was given, if it takes a file or a folder. */
static void option_paths(const struct option_row *option, const struct arguments *arguments,
                         struct list *paths)
{
    const void *field = (const char *)arguments + option->offset;
    if (!option->value || !(option->commands & arguments->command->bit) ||
        !list_has(LIST("FILE", "FOLDER", "PATH", "[FOLDER]", "[PATH]"), option->value))
        return;
    if (option_is_repeatable(option))
        list_extend(paths, ((const struct list *)field)->items);
    else if (*(const char *const *)field && **(const char *const *)field)
        list_add(paths, *(const char *const *)field);
}

static const struct output *find_output(const struct option_row *option)
{
    return ROW_NAMED(output_options, option->name);
}

bool option_is_output(const struct option_row *option)
{
    return find_output(option) != NULL;
}

static void add_output(struct call *call, struct output output, const char *path)
{
    if (output.is_ours == report_is_feedback && class_outputs_feedback_is_zip(path))
        output = (struct output){output.option, OUTPUT_FILE, .is_ours = class_outputs_is_our_zip};
    output.path = arena_text(&call->arena, path);
    output.real = path_resolve(path);
    *ARENA_PUSH(&call->arena, call->outputs, call->output_count) = output;
}

static struct call read_call(const struct arguments *arguments)
{
    struct call call = {0};
    EACH (operand, arguments->request.operands) {
        if (arguments->command->bit == FOR_NEW)
            add_output(&call, (struct output){"new", .kind = OUTPUT_NEW}, *operand);
        else
            list_add(&call.inputs, *operand);
        if (package_is_bundled(*operand))
            list_take(&call.inputs, xformat("%s/problems/%s", place_bundled(), *operand));
    }
    for (const struct option_row *option = options; option->name; option++) {
        SCOPED(list_free) struct list paths = {0};
        option_paths(option, arguments, &paths);
        EACH (path, paths.items) {
            if (option_is_output(option))
                add_output(&call, *find_output(option), *path);
            else if (access(*path, F_OK) == 0)
                list_add(&call.inputs, *path);
            else /* as in "gen.py {seed}" */
                list_take(&call.inputs, xstrndup(*path, strcspn(*path, " ")));
        }
    }
    return call;
}

static void find_links(const char *folder, size_t *searched, struct list *links)
{
    SCOPED(drop_stream) DIR *stream = opendir(folder);
    for (const char *name; *searched < MOST_ENTRIES_SEARCHED && (name = folder_next(stream));) {
        SCOPED(drop_text) char *path = path_join(folder, name);
        struct stat status;
        ++*searched;
        if (path_is_junk(name) || lstat(path, &status) < 0)
            continue;
        if (S_ISLNK(status.st_mode))
            list_add(links, path);
        else if (S_ISDIR(status.st_mode))
            find_links(path, searched, links);
    }
}

/* What the inputs lead to: the links in folders, and the files that programs are built with. */
static void find_further_inputs(const struct request *request, const char *const *inputs,
                                struct list *further)
{
    SCOPED(uses_free) struct uses uses = {0};
    size_t searched = 0;
    EACH (input, inputs) {
        find_links(*input, &searched, further);
        if (path_is_file(*input) && language_of_file(*input))
            uses_of_program(request, *input, &uses);
    }
    list_extend(further, uses.files.items);
}

static bool is_same_file(const char *a, const char *b)
{
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

/* `may_lie_in` says whether it may go into an input folder, as a report may into the problem's. */
static bool check_against(const struct output *output, const char *const *inputs, bool may_lie_in,
                          struct error *err)
{
    EACH (input, inputs) {
        SCOPED(drop_text) char *real = path_real(*input);
        if (!real)
            continue;
        if (is_same_file(real, output->real) || path_within(real, output->real))
            return fail(err, 0, "it %s %s, which this call reads; choose another name",
                        is_same_file(real, output->real) ? "is" : "holds", *input);
        if (!may_lie_in && path_within(output->real, real))
            return fail(err, 0, "it is part of %s, which this call reads; choose a %s", *input,
                        output->stays_outside ? "folder outside it" : "new name");
    }
    return true;
}

static bool check_place(const struct output *output, bool *only_ours, struct error *err)
{
    SCOPED(replacement_drop) struct replacement trial = REPLACEMENT_NONE;
    if (output->kind == OUTPUT_FOLDER)
        return output_folder_check(output->path, output->is_ours, only_ours, err);
    *only_ours = access(output->path, F_OK) < 0 || output->is_ours(output->path);
    return (output->is_ours != report_is_ours || report_check_name(output->path, err)) &&
           replacement_begin(&trial, output->path, err);
}

static bool check_output(const struct request *request, const struct call *call,
                         const struct output *output, struct error *err)
{
    for (const struct output *other = call->outputs; other < output; other++) {
        bool nested =
            path_within(output->real, other->real) || path_within(other->real, output->real);
        bool shares = output->kind == OUTPUT_TESTS || other->kind == OUTPUT_TESTS;
        if (shares ? text_is(output->real, other->real) : nested)
            return fail(err, 0, "it clashes with %s %s; give each output a place of its own",
                        other->option, other->path);
    }
    if (output->kind == OUTPUT_TESTS)
        return !path_is_file(output->path) ||
               fail(err, 0, "it is there already, and is not a folder; name one, or a new NAME.in");
    if (output->kind == OUTPUT_NEW)
        return output_folder_check_new(output->path, err);
    bool only_ours = false;
    if (!check_against(output, call->inputs.items, true, err) ||
        !check_place(output, &only_ours, err) ||
        !check_against(output, call->inputs.items, only_ours && !output->stays_outside, err))
        return false;
    SCOPED(list_free) struct list further = {0};
    if (!only_ours || path_is_folder(output->path))
        find_further_inputs(request, call->inputs.items, &further);
    return check_against(output, further.items, only_ours, err);
}

bool outputs_allowed(const struct arguments *arguments, struct error *err)
{
    SCOPED(drop_call) struct call call = read_call(arguments);
    for (size_t i = 0; i < call.output_count; i++) {
        const struct output *output = &call.outputs[i];
        if (!check_output(&arguments->request, &call, output, err))
            return fail_in(err, "%s %s", output->option, output->path);
    }
    return true;
}

bool outputs_include(const struct arguments *arguments, const char *path)
{
    SCOPED(drop_call) struct call call = read_call(arguments);
    for (size_t i = 0; i < call.output_count; i++) {
        if (text_is(call.outputs[i].real, path))
            return true;
    }
    return false;
}

static struct digest stamp_of(const char *path)
{
    struct stat status = {0};
    struct hash hash = {0};
    stat(path, &status);
    hash_number(&hash, (double)status.st_ino);
    hash_stamp(&hash, &status, true);
    return hash_finish(&hash);
}

void outputs_stamp(const struct arguments *arguments, struct list *stamps)
{
    SCOPED(drop_call) struct call call = read_call(arguments);
    for (size_t i = 0; i < call.output_count; i++)
        list_add(stamps, stamp_of(call.outputs[i].real).hex);
}

/* Someone may have worked on a file since, so it is kept, under a name that no command reads. */
static void retire(const struct output *output)
{
    SCOPED(drop_text) char *backup = xformat("%s~", output->real);
    if (output->kind == OUTPUT_FOLDER && output_folder_withdraw(output->real, output->is_ours))
        console_complain("the files of an earlier run are removed from %s", output->path);
    if (output->kind != OUTPUT_FILE || !output->is_ours(output->real))
        return;
    if (rename(output->real, backup) == 0)
        console_complain("the %s of an earlier run is now %s", output->path, path_name(backup));
    else
        console_complain("%s is that of an earlier run, and cannot be moved", output->path);
}

void outputs_retire_stale(const struct arguments *arguments, const struct list *stamps)
{
    SCOPED(drop_call) struct call call = read_call(arguments);
    for (size_t i = 0; i < call.output_count; i++) {
        if (text_is(stamps->items[i], stamp_of(call.outputs[i].real).hex))
            retire(&call.outputs[i]);
    }
}
