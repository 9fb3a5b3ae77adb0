/* `grader export PROBLEM --format FORMAT --to PATH` */
#include "commands/setting/setting.h"

#include "base/folder.h"
#include "base/interrupt.h"
#include "base/output_folder.h"
#include "base/path.h"
#include "base/text.h"
#include "commands/setting/export_solutions.h"
#include "commands/store.h"
#include "export/export.h"
#include "jury/stale_check.h"
#include "package/archive.h"
#include "package/package.h"
#include "report/formatting.h"
#include "source/bundle.h"

#include <strings.h>

static const char *const *expand(struct writer *writer, const char *const *words,
                                 const struct placeholders *values)
{
    SCOPED(list_free) struct list expanded = {0};
    language_expand(words, values, &expanded);
    return arena_list(&writer->arena, expanded.items);
}

/* An old tool may build only by an older standard of its language, which the build finds out. */
static const struct language *language_that_builds(const struct source *source,
                                                   const struct language *stated)
{
    SCOPED(program_free) struct program program = {0};
    bool built = source->is_tool && stated->build.older_standards &&
                 program_build_or_fail(source, (struct build_options){0}, &program, IGNORE_ERROR);
    return built ? program.language : stated;
}

static const char *family_of(const struct language *language)
{
    const struct language *parent = language_named(language->inherits);
    bool is_variant = parent && list_equal(parent->extensions, language->extensions);
    return is_variant ? family_of(parent) : language->id;
}

/* A script or a ready executable may be written in anything. */
static const char *const *crash_signs_of(struct writer *writer, const struct language *own)
{
    SCOPED(list_free) struct list signs = {0};
    for (size_t i = 0; i < (own->extensions ? 1 : language_count()); i++) {
        const struct language *language = own->extensions ? own : language_at(i);
        list_extend(&signs, language->runtime.crash_signs);
        if (language->runtime.crash_signs)
            list_add(&signs, "");
    }
    return arena_list(&writer->arena, signs.items);
}

static bool gather(struct writer *writer, const struct source *source,
                   struct portable_program *program)
{
    struct arena *arena = &writer->arena;
    struct source alone = *source;
    alone.drivers = NULL;
    SCOPED(bundle_free) struct bundle bundle = {0};
    if (!bundle_gather(&alone, &bundle, writer->err))
        return false;
    const struct language *language = language_that_builds(source, bundle.language);
    *program = (struct portable_program){.language = family_of(language),
                                         .scripted = !language->extensions,
                                         .main = arena_text(arena, bundle.main),
                                         .main_class = arena_text(arena, bundle.main_class)};
    SCOPED(list_free) struct list sources = {0};
    SCOPED(list_free) struct list flags = {0};
    EACH_IN (file, bundle.files, bundle.file_count) {
        *ARENA_PUSH(arena, program->files, program->file_count) = (struct portable_file){
            arena_text(arena, file->name), arena_text(arena, file->given_name),
            memcpy(arena_alloc(arena, file->length + 1), file->bytes, file->length), file->length,
            file->is_source};
        if (file->is_source)
            list_add(&sources, file->name);
    }
    list_extend(&flags, language->build.flags);
    list_extend(&flags, source->flags);
    struct placeholders values = {.flags = flags.items,
                                  .sources = sources.items,
                                  .program = "{program}",
                                  .main = bundle.main,
                                  .main_class = bundle.main_class,
                                  .memory_bytes = GIB,
                                  .stack_bytes = 8 * MIB};
    program->flags = arena_list(arena, flags.items);
    program->compile = expand(writer, language->build.compile, &values);
    program->crash_signs = crash_signs_of(writer, language);
    program->run = expand(writer, language->runtime.run, &values);
    return true;
}

static bool is_zip(const char *path)
{
    const char *ending = path_extension(path);
    return !path_is_folder(path) && (!strcasecmp(ending, ".zip") || !strcasecmp(ending, ".kpp"));
}

static bool check_call(const struct setting_request *setting, package_writer **write,
                       unsigned *losses, struct error *err)
{
    if (!export_find_losses(setting->losses.items, losses, err))
        return fail_in(err, "--allow-loss");
    if (!export_find_writer(setting->format ? setting->format : "", write, err))
        return fail_in(err, "--format");
    return setting->to || fail(err, 0, "say where the package goes: --to FOLDER, or --to NAME.zip");
}

/* A slip of the writer must not reach a contest. */
static bool read_back(const struct writer *writer, size_t *test_count)
{
    const struct problem *problem = writer->problem;
    SCOPED(problem_free) struct problem copy = {0};
    if (!package_load(writer->folder, &copy, writer->err))
        return fail_in(writer->err, "the package that was written cannot be read back");
    *test_count = copy.test_count;
    return copy.test_count >= problem->test_count ||
           fail(writer->err, 0, "the package that was written has %zu tests, and not %zu",
                copy.test_count, problem->test_count);
}

static bool deliver(const struct writer *writer, const char *to)
{
    SCOPED(drop_text) char *above = path_parent(writer->folder);
    SCOPED(drop_text) char *parent = path_parent(to);
    if (!is_zip(to))
        return output_folder_create(writer->folder, to, writer->err);
    return folder_make(parent, writer->err) && output_folder_check_new(to, writer->err) &&
           archive_pack_zip(writer->zip_wraps ? above : writer->folder, to, writer->err);
}

enum status command_export(const struct request *request, struct results *results,
                           struct error *err)
{
    const struct setting_request *setting = &request->setting;
    SCOPED(prepared_problem_free) struct prepared_problem prepared = {0};
    const struct problem *problem = &prepared.problem;
    struct export_judging judging = {&prepared, request->judging};
    SCOPED(store_close) struct store *store = store_open(&judging.options);
    SCOPED(writer_free)
    struct writer writer = {.problem = problem,
                            .err = err,
                            .gather = gather,
                            .grade = export_grade,
                            .context = &judging};
    unsigned losses = 0;
    package_writer *write = NULL;
    size_t test_count = 0;
    if (!check_call(setting, &write, &losses, err) ||
        !command_load(request, request->operands[0], &prepared, err))
        return STATUS_WRONG_CALL;
    SCOPED(drop_text) char *stem = path_stem(setting->to);
    if (!command_note_isolation(results, err) ||
        !setting_begin(&writer, is_zip(setting->to) ? stem : setting->to, err))
        return STATUS_JUDGE_ERROR;
    if (!command_prepare(request, &prepared, err))
        return STATUS_WRONG_CALL;
    /* A judge would be given other tests than the recipe names, and nobody would notice. */
    if (!stale_check_require(&prepared, &request->judging, CHECK_STALE_TESTS, err) ||
        !export_write(&writer, write, losses) || !export_check_accepted(&writer)) {
        error_prefix(err, "cannot export %s", problem->id);
        return STATUS_WRONG_CALL;
    }
    if (!read_back(&writer, &test_count) || interrupted())
        return STATUS_JUDGE_ERROR;
    if (!deliver(&writer, setting->to))
        return STATUS_WRONG_CALL;
    command_add_warnings(problem, results);
    for (size_t i = 0; i < writer.note_count; i++)
        setting_report(results, problem, SEVERITY_WARNING, FINDING_NOT_EXPORTED,
                       writer.notes[i].file, "%s", writer.notes[i].message);
    setting_sum_up(results, problem->id, "exported to %s, with %s", setting->to,
                   format_count(test_count, "test").text);
    *err->text = '\0';
    return STATUS_GOOD;
}
