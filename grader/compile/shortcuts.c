/* Compiling as quickly as the cache allows, with the outcome of a plain compilation. */
#include "compile/shortcuts.h"

#include "base/text.h"
#include "compile/build_cache.h"
#include "compile/javac_server.h"
#include "compile/precompiled.h"
#include "compile/warm_java.h"

static _Thread_local int series_depth;

void shortcuts_begin_series(void)
{
    series_depth++;
}

void shortcuts_end_series(void)
{
    if (--series_depth)
        return;
    javac_server_close();
    warm_java_close();
}

bool shortcuts_in_series(void)
{
    return series_depth > 0;
}

/* The language's self-test, as the files of a compilation that sees no submission. */
static void bundle_self_test(const struct language *language, struct bundle *bundle)
{
    const char *code = language->tools.self_test ? language->tools.self_test : "";
    bundle->language = language;
    bundle->main = arena_format(&bundle->arena, "Sum%s", language->extensions[0]);
    *ARENA_PUSH(&bundle->arena, bundle->files, bundle->file_count) = (struct bundle_file){
        .name = bundle->main, .bytes = xstrdup(code), .length = strlen(code), .is_source = true};
}

bool shortcuts_command_works(const struct compilation *compilation)
{
    SCOPED(bundle_free) struct bundle bundle = {0};
    SCOPED(compiled_free) struct compiled compiled = {0};
    struct error ignored; /* the plain command will say what is wrong */
    struct compilation probe = *compilation;
    bundle_self_test(compilation->toolchain->language, &bundle);
    probe.bundle = &bundle;
    probe.products = NULL;
    return compile_run(&probe, &compiled, &ignored) && compiled.succeeded && !*compiled.message;
}

/* A project with an empty program, if it has crates that are worth building ahead. */
static bool bundle_crates(const struct bundle *project, struct bundle *bundle)
{
    bool has_crates = false;
    bundle->language = project->language;
    bundle->main = project->main;
    EACH_IN (file, project->files, project->file_count) {
        if (file->is_helper)
            continue;
        struct buffer bytes = {0};
        if (text_is(file->name, project->main))
            buffer_add_text(&bytes, "fn main() {}\n");
        else
            buffer_add(&bytes, file->bytes, file->length);
        size_t length = bytes.length;
        *ARENA_PUSH(&bundle->arena, bundle->files, bundle->file_count) = (struct bundle_file){
            .name = file->name, .bytes = buffer_take(&bytes), .length = length};
        const char *table =
            text_ends(file->name, "Cargo.toml") ? strstr(file->bytes, "\n[dependencies") : NULL;
        has_crates |= table && !text_starts(table, "\n[dependencies]\n\n[[");
    }
    return has_crates;
}

static void find_warm_up(const struct compilation *user, bool may_make, struct shared_build *warm)
{
    SCOPED(bundle_free) struct bundle bundle = {0};
    struct hash hash = {0};
    if (!user->toolchain->language->tools.uses_cargo)
        bundle_self_test(user->toolchain->language, &bundle);
    else if (!bundle_crates(user->bundle, &bundle))
        return;
    build_hash_bundle(&hash, &bundle);
    struct digest key = shared_build_key(user, hash_finish(&hash).hex);
    if (shared_build_borrow(key, warm) != SHARED_BUILD_MISSING || !may_make)
        return;
    struct compilation maker = {.toolchain = user->toolchain,
                                .bundle = &bundle,
                                .command = bundle.language->build.warm_up,
                                .flags = user->flags,
                                .keeps_home = true};
    shared_build_make(key, maker, warm);
}

/* Whether a plain compilation might end otherwise, or say it in other words. */
static bool is_doubtful(const struct compiled *compiled)
{
    EACH (sign, LIST("included from", SHARED_BUILD_NAME, COMPILER_HOME "/")) {
        if (strstr(compiled->message, *sign))
            return true;
    }
    return !compiled->succeeded && !compiled->repeatable && !compiled->hit_limit;
}

bool shortcuts_compile(const struct compilation *compilation, const char *author,
                       struct compiled *compiled, struct error *err)
{
    if (shortcuts_in_series() && (author || compilation->is_combined) &&
        javac_server_compile(compilation, compiled))
        return true;
    if (!shared_build_can_be_kept())
        return compile_run(compilation, compiled, err);
    struct compilation quick = *compilation;
    SCOPED(precompiled_free) struct precompiled precompiled = {0};
    SCOPED(shared_build_free) struct shared_build warm = {0};
    if (list_length(compilation->toolchain->language->build.warm_up)) {
        find_warm_up(compilation, author != NULL, &warm);
        quick.shared_build = warm.folder;
    } else {
        precompiled_apply(&quick, author, &precompiled);
    }
    if (!compile_run(&quick, compiled, err))
        return false;
    precompiled_review(compilation, compiled, author, &precompiled);
    list_extend(&compiled->dependencies, precompiled.header.dependencies.items);
    return !quick.shared_build || compilation->is_combined || !is_doubtful(compiled) ||
           compile_run(compilation, compiled, err);
}
