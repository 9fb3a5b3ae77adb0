/* Listing a command's sources, headers and tests, and telling whether a change concerns them. */
#include "commands/uses.h"

#include "base/folder.h"
#include "base/path.h"
#include "base/places.h"
#include "base/text.h"
#include "package/archive.h"
#include "report/report.h"
#include "source/bundle.h"

/* Past these, a test is still noticed by its name in a folder that is watched. */
enum { MOST_FOLDERS = 2000, MOST_TESTS_LISTED = 2000 };

static void add_file(struct uses *uses, const char *path)
{
    if (!path)
        return;
    SCOPED(drop_text) char *real = path_real(path);
    if (real && place_cache() && path_within(real, place_cache()))
        return; /* unpacked or generated, and gone after each round */
    list_take(&uses->files, watcher_normal_path(path));
    if (real && !text_is(real, uses->files.items[uses->files.count - 1]))
        list_add(&uses->files, real);
}

static void add_source(struct uses *uses, const struct source *source)
{
    SCOPED(bundle_free) struct bundle bundle = {0};
    if (!source->path)
        return;
    add_file(uses, source->path);
    bundle_gather(source, &bundle, IGNORE_ERROR);
    EACH (path, bundle.sought.items)
        add_file(uses, *path);
}

static void add_test_folders(struct uses *uses, const char *top)
{
    struct list *folders = &uses->test_folders;
    list_take(folders, watcher_normal_path(top));
    for (size_t i = folders->count - 1; i < folders->count && i < MOST_FOLDERS; i++) {
        SCOPED(drop_stream) DIR *stream = opendir(folders->items[i]);
        for (const struct dirent *entry; stream && (entry = readdir(stream));) {
            if (entry->d_type == DT_DIR && !path_is_junk(entry->d_name) &&
                folders->count < MOST_FOLDERS)
                list_take(folders, path_join(folders->items[i], entry->d_name));
        }
    }
}

void uses_of_judge(const struct request *request, struct uses *uses)
{
    const char *operand = request->operands[0];
    SCOPED(prepared_problem_free) struct prepared_problem prepared = {0};
    const struct problem *problem = &prepared.problem;
    add_file(uses, operand);
    add_file(uses, request->overrides.checker);
    add_file(uses, request->overrides.interactor);
    if (!archive_is_one(operand)) {
        command_load(request, operand, &prepared, IGNORE_ERROR);
        add_test_folders(uses, problem->folder ? problem->folder : operand);
    }
    for (size_t i = 0; i < LESSER(problem->test_count, MOST_TESTS_LISTED); i++) {
        add_file(uses, problem->tests[i].input);
        add_file(uses, problem->tests[i].answer);
        for (size_t at = 0; at < problem->tests[i].write_count; at++)
            add_file(uses, problem->tests[i].writes[at].answer);
    }
    add_source(uses, &problem->checker.source);
    add_source(uses, &problem->interactor.source);
    add_source(uses, &problem->manager.source);
    if (problem->jury.main_solution)
        add_source(uses, &problem->jury.main_solution->source);
    for (size_t i = 0; i < problem->unit_tests.file_count; i++)
        add_file(uses, problem->unit_tests.files[i].path);
    for (size_t i = 0; i < problem->drivers.provide_count; i++)
        add_file(uses, problem->drivers.provides[i].path);
    for (size_t i = 0; i < problem->drivers.count; i++) {
        for (size_t at = 0; at < problem->drivers.items[i].file_count; at++)
            add_file(uses, problem->drivers.items[i].files[at].path);
    }
    EACH (path, request->operands + 1) {
        struct source source = command_submission(request, &prepared, *path);
        add_source(uses, &source);
    }
}

void uses_of_program(const struct request *request, const char *path, struct uses *uses)
{
    SCOPED(prepared_problem_free) struct prepared_problem none = {0};
    struct source source = command_submission(request, &none, path);
    add_source(uses, &source);
}

void uses_of_run(const struct request *request, const char *input, struct uses *uses)
{
    uses_of_program(request, request->operands[0], uses);
    add_file(uses, input);
}

void uses_free(struct uses *uses)
{
    list_free(&uses->files);
    list_free(&uses->test_folders);
}

bool uses_watch(const struct uses *uses, struct watcher *watcher, struct error *err)
{
    bool all = true;
    SCOPED(drop_text) char *last = xstrdup("");
    EACH (file, uses->files.items) {
        char *folder = path_parent(*file);
        if (!text_is(folder, last))
            all &= watcher_add(watcher, folder, err);
        free(last);
        last = folder;
    }
    EACH (folder, uses->test_folders.items)
        all &= watcher_add(watcher, *folder, err);
    return all;
}

/* Any new file may be a checker or a manifest, but for what compilers and graders leave. */
static bool may_be_part_of_problem(const char *path)
{
    const char *name = path_name(path);
    return !path_is_junk(name) && !text_is(name, "a.out") &&
           !list_has(LIST(".o", ".class", ".exe"), path_extension(name)) && !report_is_ours(path);
}

bool uses_touched(const struct uses *uses, const char *path)
{
    EACH (file, uses->files.items) {
        if (path_within(*file, path))
            return true;
    }
    SCOPED(drop_text) char *folder = path_parent(path);
    return list_has(uses->test_folders.items, folder) && may_be_part_of_problem(path);
}
