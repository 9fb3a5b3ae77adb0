/* Building a program, or finding it built. */
#include "compile/program.h"

#include "base/buffer.h"
#include "base/content.h"
#include "base/file.h"
#include "base/folder.h"
#include "base/path.h"
#include "base/places.h"
#include "base/text.h"
#include "compile/build_cache.h"
#include "compile/choices.h"
#include "compile/elf.h"
#include "compile/outputs.h"
#include "compile/self_test.h"
#include "compile/shell.h"
#include "compile/shortcuts.h"
#include "compile/standards.h"
#include "compile/unit_build.h"
#include "source/built.h"
#include "source/copy.h"
#include "source/gather.h"
#include "source/source_text.h"

enum { TOOL_COMPILE_SECONDS = 120 }; /* testlib.h is slow to compile, and the jury's to blame */

static bool compile(struct compilation compilation, const char *path, struct build_options options,
                    struct compiled *compiled, struct error *err)
{
    const struct language *language = compilation.bundle->language;
    bool plain = options.no_cache || options.sanitized || options.counts_lines;
    const char *author = options.is_trial || options.is_combined || options.is_own ? NULL : path;
    bool is_static = compilation.command != language->build.compile;
    if (is_static && !shortcuts_command_works(&compilation)) {
        is_static = false;
        compilation.command = language->build.compile;
    }
    if (!(plain ? compile_run(&compilation, compiled, err)
                : shortcuts_compile(&compilation, author, compiled, err)))
        return false;
    /* Not every library can be linked that way, and the linker warns of some that then fail. */
    compilation.command = language->build.compile;
    if (is_static &&
        (strstr(compiled->message, "statically") ||
         (!compiled->succeeded && !compiled->repeatable && !compiled->hit_limit)) &&
        !compile_run(&compilation, compiled, err))
        return false;
    if (compiled->succeeded || !language->build.retry_if ||
        !strstr(compiled->message, language->build.retry_if))
        return true;

    SCOPED(list_free) struct list flags = {0};
    list_extend(&flags, compilation.flags);
    list_extend(&flags, language->build.retry_flags);
    compilation.flags = flags.items;
    return compile_run(&compilation, compiled, err);
}

static bool build_afresh(struct compilation compilation, const char *path,
                         struct build_options options, struct program *program, struct error *err)
{
    SCOPED(compiled_free) struct compiled compiled = {0};
    int64_t started = content_now_us();
    if (!build_cache_begin(program, err))
        return false;
    compilation.products = program->folder;
    compilation.deadline_us = options.deadline_us;
    compilation.is_combined = options.is_combined;
    if (!compile(compilation, path, options, &compiled, err))
        return false;
    /* A compiler that rejects everything is not the contestant's fault. */
    if (!compiled.succeeded && !options.is_own && !self_test_passes(program->language, err))
        return false;
    bool reusable =
        compiled.repeatable && (compiled.succeeded || !(options.is_own || options.changed_file));
    build_cache_finish(program, &compiled, reusable, started);
    return true;
}

static void describe(const struct bundle *bundle, struct program *program)
{
    SCOPED(list_free) struct list data = {0};
    SCOPED(buffer_free) struct buffer code = {0};
    bool imports = program->toolchain->runtime && program->language->tools.libraries;
    for (size_t i = 0; i < bundle->file_count; i++) {
        const struct bundle_file *file = &bundle->files[i];
        /* A script may open another as a file, where a compiled program has no use for sources. */
        bool may_be_read = file->is_source ? bundle->file_count > 1 &&
                                                 program->toolchain->runtime && !bundle->main_class
                                           : !language_of_header(file->name);
        if (may_be_read && !file->found_in && bundle->main && text_starts(file->name, bundle->top))
            list_add(&data, file->name + strlen(bundle->top));
        if (imports)
            buffer_format(&code, "%s\n", file->bytes);
    }
    program->code = arena_text(&program->arena, code.bytes);
    program->data_folder = arena_format(&program->arena, "%s/%s", program->folder, bundle->top);
    program->data_files = arena_list(&program->arena, data.items);
    program->main = arena_text(&program->arena, bundle->main);
    program->main_class = arena_text(&program->arena, bundle->main_class);
    SCOPED(drop_text) char *executable = path_join(program->folder, "program");
    program->static_bytes = elf_static_bytes(executable);
}

/* All that is known before the compiler runs. */
struct plan {
    const char *path;
    struct bundle bundle;
    struct list flags, shared_flags, static_command;
    struct compilation compilation;
};

static void drop_plan(struct plan *plan)
{
    bundle_free(&plan->bundle);
    list_free(&plan->flags);
    list_free(&plan->shared_flags);
    list_free(&plan->static_command);
}

static bool change_file(struct bundle *bundle, struct build_options options, struct error *err)
{
    struct bundle_file *file = bundle_find(bundle, options.changed_file);
    if (!file)
        return fail(err, 0, "%s is no longer among its files", options.changed_file);
    free(file->bytes);
    file->bytes = xstrdup(options.changed_text);
    file->length = strlen(file->bytes);
    for (const char *const *pair = options.more_sources; pair && *pair; pair += 2)
        *ARENA_PUSH(&bundle->arena, bundle->files, bundle->file_count) = (struct bundle_file){
            pair[0], pair[0], xstrdup(pair[1]), strlen(pair[1]), .is_source = true};
    return true;
}

static void choose_flags(const struct source *source, struct build_options options,
                         struct plan *plan, struct program *program)
{
    const struct language *language = program->language;
    const struct build_choices *choices = source->choices;
    list_extend(&plan->flags, language->build.flags);
    if (*plan->bundle.top && language->syntax.follows_includes)
        list_take(&plan->flags, xformat("-I./%s", plan->bundle.top));
    list_extend(&plan->flags, source->flags);
    if (plan->bundle.driver)
        list_extend(&plan->flags, plan->bundle.driver->flags);
    if (language->build.defines_at_run)
        program->run_choices = choices;
    else
        choices_apply(choices, language, &plan->flags, plan->flags.count);
    program->sanitized =
        (options.sanitized || (choices && choices->debug)) && language->debug.sanitizer_flags;
    if (program->sanitized)
        list_extend(&plan->flags, language->debug.sanitizer_flags);
    if (built_program_is(language)) /* such a one reserves terabytes as it starts */
        program->sanitized = memmem(plan->bundle.files->bytes, plan->bundle.files->length,
                                    "__asan_init", strlen("__asan_init"));
    if (options.is_combined) {
        list_extend(&plan->shared_flags, plan->flags.items);
        list_extend(&plan->flags, language->harden.combined_flags);
    }
    if (options.is_light)
        list_extend(&plan->flags, language->harden.light_flags);
    if (options.counts_lines)
        list_extend(&plan->flags, language->harden.coverage_flags);
}

/* Stored results go by the key, so it must cover what a runtime is told, too. */
static struct digest key_of(const struct plan *plan, const struct build_choices *run_choices)
{
    struct digest key = build_key(&plan->compilation);
    if (!run_choices || !run_choices->defines.count)
        return key;
    struct hash hash = {0};
    hash_text(&hash, key.hex);
    hash_list(&hash, run_choices->defines.items);
    return hash_finish(&hash);
}

static bool gather(const struct source *source, struct bundle *bundle, struct error *err)
{
    struct source chosen = *source;
    const struct language *faster = NULL;
    const struct toolchain *toolchain = NULL;
    if (source->faster_language && language_find(source->faster_language, &faster, err) &&
        toolchain_find(faster, &toolchain, err))
        chosen.language = faster->id;
    return bundle_gather(&chosen, bundle, err);
}

static bool make_plan(const struct source *source, struct build_options options, struct plan *plan,
                      struct program *program, struct error *err)
{
    if (!gather(source, &plan->bundle, err) ||
        (options.changed_file && !change_file(&plan->bundle, options, err)))
        return false;
    if (source->unit_tests && !unit_build_adapt(source->unit_tests, &plan->bundle, err))
        return false;
    plan->path = source->path;
    const struct language *language = program->language = plan->bundle.language;
    if (!toolchain_find(language, &program->toolchain, err) ||
        !toolchain_check_secrets(program->toolchain, err))
        return false;
    choose_flags(source, options, plan, program);
    if (options.runs_often && !program->sanitized && list_length(language->build.static_flags)) {
        list_extend(&plan->static_command, language->build.compile);
        list_extend(&plan->static_command, language->build.static_flags);
    }
    plan->compilation =
        (struct compilation){.toolchain = program->toolchain,
                             .bundle = &plan->bundle,
                             .command = plan->static_command.count ? plan->static_command.items
                                                                   : language->build.compile,
                             .flags = plan->flags.items,
                             .shared_flags = plan->shared_flags.items,
                             .seconds = GREATER(language->build.compile_seconds,
                                                source->is_tool ? TOOL_COMPILE_SECONDS : 0)};
    program->key = key_of(plan, program->run_choices);
    return true;
}

static void name_files(const struct bundle *bundle, struct program *program)
{
    SCOPED(list_free) struct list names = {0};
    EACH_IN (file, bundle->files, bundle->file_count) {
        if (!file->is_drivers && !file->is_unlisted &&
            (!file->own || bundle_find_own(bundle, file->own) == file))
            list_add(&names, file->own ? file->own->name : file->given_name);
    }
    program->files = arena_list(&program->arena, names.items);
}

static bool carry_out(const struct plan *plan, struct build_options options,
                      struct program *program, struct error *err)
{
    const struct bundle *bundle = &plan->bundle;
    bool has_sources = bundle->main || !bundle->complaint;
    if (has_sources && (options.no_cache || !build_cache_find(program)) &&
        !build_afresh(plan->compilation, plan->path, options, program, err))
        return false;
    if (bundle->complaint && (program->compiled || !has_sources)) {
        program->compiled = false;
        program->message = arena_text(&program->arena, bundle->complaint);
    }
    name_files(bundle, program);
    if (!program->compiled)
        return true;
    describe(bundle, program);
    /* A script misses a module only as it runs. */
    SCOPED(drop_text) char *refusal = bundle->main_class ? NULL : gather_explain_refusal(bundle);
    if (refusal)
        program->message = arena_format(&program->arena, "note: %s\n%s", refusal, program->message);
    return true;
}

static bool build_as(const char *id, struct source source, struct build_options options,
                     struct program *program, struct error *err)
{
    SCOPED(drop_plan) struct plan plan = {0};
    source.language = id;
    source.faster_language = NULL;
    options.is_trial = true;
    return make_plan(&source, options, &plan, program, err) &&
           carry_out(&plan, options, program, err);
}

/* Puts the first of these builds that compiles in place of the program. */
static bool fall_back(const char *const *ids, const struct source *source,
                      struct build_options options, struct program *program)
{
    EACH (id, ids) {
        SCOPED(program_free) struct program other = {0};
        struct error ignored; /* the first error is the one to show */
        if (!build_as(*id, *source, options, &other, &ignored) || !other.compiled)
            continue;
        other.fell_back = arena_format(&other.arena, "run as %s, because as %s it does not compile",
                                       *id, program->language->id);
        program_free(program);
        *program = other;
        other = (struct program){0};
        return true;
    }
    return false;
}

/* Each failure picks the next try, so a typo ends the search as soon as it is the first error. */
static char *advise_standard(const struct source *source, struct build_options options,
                             const struct program *program)
{
    SCOPED(list_free) struct list tried = {0};
    list_add(&tried, program->language->id);
    for (const char *id = standards_next(program->language, program->message, &tried); id;) {
        SCOPED(program_free) struct program other = {0};
        struct error why_not;
        const struct toolchain *toolchain = NULL;
        if (!build_as(id, *source, options, &other, &why_not))
            return other.language && !toolchain_find(other.language, &toolchain, &why_not)
                       ? xformat("it may be written for --language %s, but %s", id, why_not.text)
                       : NULL;
        if (other.compiled && (source->is_tool || source->fallback.older_standards))
            return xformat("it compiles as %s, but the package has it as %s", other.language->name,
                           program->language->name);
        if (other.compiled)
            return xformat("it compiles as %s; pass --language %s", other.language->name, id);
        id = standards_next(other.language, other.message, &tried);
    }
    return NULL;
}

static void mend_or_advise(const struct source *source, const struct bundle *bundle,
                           struct build_options options, struct program *program)
{
    SCOPED(drop_text) char *advice = source_text_advice(bundle, program->message);
    SCOPED(list_free) struct list ids = {0};
    bool is_mutant = options.changed_file != NULL; /* they are many, and often wrong */
    standards_permitted(source, program->language, program->message, is_mutant, &ids);
    if (fall_back(ids.items, source, options, program) || is_mutant)
        return;
    if (!advice)
        advice = advise_standard(source, options, program);
    if (!advice)
        advice = gather_advise(bundle, program->message);
    if (advice)
        program->message = arena_format(&program->arena, "note: %s\n%s", advice, program->message);
}

static bool build_by_language(const struct source *source, struct build_options options,
                              struct program *program, struct error *err)
{
    SCOPED(drop_plan) struct plan plan = {0};
    if (!make_plan(source, options, &plan, program, err))
        return false;
    if (!carry_out(&plan, options, program, err))
        return false;
    if (program->compiled && source->unit_tests && !options.is_own)
        unit_build_warm(program, source->path);
    if (!program->compiled && !options.is_own)
        mend_or_advise(source, &plan.bundle, options, program);
    return true;
}

/* Some tests run the program and some a command, so both builds must succeed. */
static bool add_copy(const struct source *source, struct build_options options,
                     struct program *program, struct error *err)
{
    struct program *copy = program->copy = arena_alloc(&program->arena, sizeof *copy);
    if (!shell_build(source, options, copy, err))
        return false;
    program->compiled = copy->compiled;
    program->message = copy->compiled ? program->message : copy->message;
    return true;
}

bool program_build(const struct source *source, struct build_options options,
                   struct program *program, struct error *err)
{
    const struct drivers *drivers = source->drivers;
    if (source->is_outputs)
        return outputs_gather(source, program, err);
    if (source->unit_tests && drivers && drivers->commands) /* those have had their build */
        return build_by_language(source, options, program, err);
    if (drivers && drivers->only_commands)
        return shell_build(source, options, program, err);
    return build_by_language(source, options, program, err) &&
           (!program->compiled || !drivers || !(drivers->setup || drivers->commands) ||
            add_copy(source, options, program, err));
}

bool program_build_or_fail(const struct source *source, struct build_options options,
                           struct program *program, struct error *err)
{
    if (!program_build(source, options, program, err))
        return fail_in(err, "%s", source->path);
    if (!program->compiled)
        return fail(err, 0, "%s does not compile:\n%s", source->path, program->message);
    return !source->is_tool || !program->toolchain->runtime ||
           self_test_passes_as_tool(program->language, err);
}

bool program_build_text(const struct language *language, const char *name, const char *text,
                        struct program *program, struct error *err)
{
    SCOPED(drop_text) char *folder = NULL;
    if (!place_scratch(&folder, err))
        return false;
    SCOPED(drop_text) char *path = xformat("%s/%s%s", folder, name, language->extensions[0]);
    return file_write(path, text, strlen(text), err) &&
           program_build(&(struct source){.path = path, .language = language->id},
                         (struct build_options){.is_own = true}, program, err);
}

void program_free(struct program *program)
{
    if (program->copy)
        program_free(program->copy);
    if (program->entry)
        folder_remove(program->entry);
    arena_free(&program->arena);
    *program = (struct program){0};
}

bool program_language(const struct source *source, const struct language **language,
                      struct error *err)
{
    SCOPED(bundle_free) struct bundle bundle = {0};
    bool gathered = source->is_outputs ? outputs_check(source, err)
                    : source->drivers && source->drivers->only_commands
                        ? copy_gather(source, &bundle, err)
                        : gather(source, &bundle, err);
    *language = bundle.language;
    return gathered;
}
