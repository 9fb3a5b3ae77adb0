/* A framework as a variant of its language, and its runner, which is compiled once. */
#include "compile/unit_build.h"

#include "base/content.h"
#include "base/folder.h"
#include "base/path.h"
#include "base/text.h"
#include "compile/build_cache.h"
#include "compile/shared_build.h"
#include "compile/shortcuts.h"
#include "source/unit/placing.h"

#include <pthread.h>

#define INSTALL_ADVICE "install it (on Debian or Ubuntu: sudo apt-get install %s)"

/* They last as long as the process, as the toolchains that point to them do. */
static struct variant {
    struct variant *next;
    const struct framework *framework;
    const struct language *base;
    bool uses_system_tool;
    struct arena arena;
    struct language language;

    enum { RUNNER_UNTRIED, RUNNER_READY, RUNNER_FAILED } state;
    struct bundle runner;
    struct error why_not;
} * variants;
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;

static const char *const *joined(struct arena *arena, const char *tool, const char *const *first,
                                 const char *const *second)
{
    SCOPED(list_free) struct list words = {0};
    if (tool)
        list_add(&words, tool);
    list_extend(&words, tool ? first + 1 : first);
    list_extend(&words, second);
    return arena_list(arena, words.items);
}

static struct variant *variant_of(const struct framework *framework, const struct language *base,
                                  bool uses_system_tool)
{
    struct variant *variant = variants;
    while (variant && (variant->framework != framework || variant->base != base ||
                       variant->uses_system_tool != uses_system_tool))
        variant = variant->next;
    if (variant)
        return variant;
    variant = xcalloc(1, sizeof *variant);
    *variant = (struct variant){variants, framework, base, uses_system_tool, .language = *base};
    variants = variant;
    struct language *language = &variant->language;
    struct arena *arena = &variant->arena;
    const char *tool = uses_system_tool ? framework->system_tool : NULL;
    language->build.compile = joined(arena, tool, base->build.compile, framework->link);
    language->build.flags = joined(arena, NULL, base->build.flags, framework->flags);
    language->runtime.run = joined(arena, tool, framework->run, NULL);
    language->build.other_standards = NULL;
    if (uses_system_tool)
        language->tools.venv_variable = NULL;
    return variant;
}

static bool has_module(const struct toolchain *toolchain, const char *module)
{
    EACH (folder, toolchain->libraries.items) {
        SCOPED(drop_text) char *package = path_join(*folder, module);
        SCOPED(drop_text) char *file = xformat("%s%s", package, toolchain->language->extensions[0]);
        if (path_is_folder(package) || path_is_file(file))
            return true;
    }
    return false;
}

static bool is_installed(const struct variant *variant, const char *const *modules,
                         struct error *err)
{
    const struct framework *framework = variant->framework;
    const struct toolchain *toolchain = NULL;
    if (!toolchain_find(&variant->language, &toolchain, err))
        return false;
    EACH (path, framework->needs) {
        if (!path_is_file(*path))
            return fail(err, 0, "%s needs %s, which is missing; " INSTALL_ADVICE, framework->name,
                        *path, framework->install);
    }
    EACH (module, modules) {
        SCOPED(drop_text) char *dashed = text_replace(*module, "_", "-");
        SCOPED(drop_text) char *package = xformat("%s-%s", framework->language, dashed);
        if (!has_module(toolchain, *module))
            return fail(err, 0, "the tests need %s, which %s does not have; " INSTALL_ADVICE,
                        *module, toolchain->runtime, package);
    }
    return true;
}

static bool has_libraries(const struct framework *framework, const struct bundle *bundle,
                          struct error *err)
{
    for (const struct test_library *library = framework->may_need; library && library->sign;
         library++) {
        SCOPED(drop_text) char *folder = text_replace(library->sign + 1, ".", "/");
        bool is_used = false, is_provided = library->file && path_is_file(library->file);
        EACH_IN (file, bundle->files, bundle->file_count) {
            is_used |= file->is_drivers && strstr(file->bytes, library->sign);
            is_provided |= file->is_drivers &&
                           ((text_starts(file->name, "lib/") && text_ends(file->name, ".jar")) ||
                            strstr(file->name, folder));
        }
        if (is_used && !is_provided && library->install)
            return fail(err, 0, "the tests need%s*; " INSTALL_ADVICE, library->sign,
                        library->install);
        if (is_used && !is_provided)
            return fail(err, 0,
                        "the tests need%s*; put its .jar in lib/, and list that under \"provides\"",
                        library->sign);
    }
    return true;
}

/* The runtime that comes first on PATH often does not see the distribution's packages. */
static bool find_variant(const struct framework *framework, const struct bundle *bundle,
                         struct variant **variant, struct error *err)
{
    SCOPED(list_free) struct list wanted = {0};
    SCOPED(list_free) struct list modules = {0};
    unit_files_wanted(bundle, &wanted);
    if (framework->module)
        list_add(&modules, framework->module);
    EACH (name, wanted.items) {
        const char *library = unit_library_of(framework, *name);
        if (library && !list_has(framework->provided, library) && !list_has(modules.items, library))
            list_add(&modules, library);
    }
    *variant = variant_of(framework, bundle->language, false);
    if (is_installed(*variant, modules.items, err))
        return true;
    if (!framework->system_tool || !path_is_file(framework->system_tool))
        return false;
    *variant = variant_of(framework, bundle->language, true);
    return is_installed(*variant, modules.items, err);
}

bool unit_build_is_installed(const struct framework *framework, struct error *err)
{
    struct bundle empty = {0};
    struct variant *variant = NULL;
    pthread_mutex_lock(&mutex);
    bool found = language_find(framework->language, &empty.language, err) &&
                 find_variant(framework, &empty, &variant, err);
    pthread_mutex_unlock(&mutex);
    return found;
}

static void add_file(struct bundle *bundle, const char *name, const char *bytes, size_t length)
{
    char *copy = memcpy(xcalloc(length + 1, 1), bytes, length);
    name = arena_text(&bundle->arena, name);
    *ARENA_PUSH(&bundle->arena, bundle->files, bundle->file_count) =
        (struct bundle_file){.name = name,
                             .given_name = name,
                             .bytes = copy,
                             .length = length,
                             .is_drivers = true,
                             .found_in = RUNNER_FOLDER};
}

static bool add_products(struct bundle *runner, const char *folder, const char *name,
                         struct error *err)
{
    SCOPED(drop_text) char *path = path_join(folder, name);
    SCOPED(list_free) struct list inner_names = {0};
    if (!path_is_folder(path))
        return language_of_file(name) || bundle_add(runner, path, name, NULL, err);
    if (!folder_list(path, &inner_names, err))
        return false;
    EACH (inner_name, inner_names.items) {
        SCOPED(drop_text) char *inner = path_join(name, *inner_name);
        if (!add_products(runner, folder, inner, err))
            return false;
    }
    return true;
}

static bool compile_runner(struct variant *variant, const struct bundle *sources, struct error *err)
{
    SCOPED(program_free) struct program program = {.language = &variant->language};
    if (!toolchain_find(program.language, &program.toolchain, err))
        return false;
    struct compilation compilation = {.toolchain = program.toolchain,
                                      .bundle = sources,
                                      .command = variant->framework->compile_runner,
                                      .seconds = 120};
    program.key = build_key(&compilation);
    if (!build_cache_find(&program)) {
        SCOPED(compiled_free) struct compiled compiled = {0};
        int64_t started = content_now_us();
        if (!build_cache_begin(&program, err))
            return false;
        compilation.products = program.folder;
        if (!compile_run(&compilation, &compiled, err))
            return false;
        build_cache_finish(&program, &compiled, compiled.succeeded, started);
    }
    if (!program.compiled)
        return fail(err, 0, "%s does not work here; install %s again:\n%s",
                    variant->framework->name, variant->framework->install, program.message);
    return add_products(&variant->runner, program.folder, RUNNER_FOLDER, err);
}

static bool make_runner(struct variant *variant, struct error *err)
{
    const struct framework *framework = variant->framework;
    SCOPED(bundle_free) struct bundle sources = {.language = &variant->language};
    struct bundle *bundle = framework->compile_runner ? &sources : &variant->runner;
    for (const struct text_file *file = framework->runner; file->name; file++) {
        SCOPED(drop_text) char *name = path_join(RUNNER_FOLDER, file->name);
        add_file(bundle, name, file->text, strlen(file->text));
        bundle_find(bundle, name)->is_source = language_of_file(name) != NULL;
    }
    return !framework->compile_runner || compile_runner(variant, &sources, err);
}

bool unit_build_adapt(const struct unit_tests *tests, struct bundle *bundle, struct error *err)
{
    const struct framework *framework = NULL;
    struct variant *variant = NULL;
    pthread_mutex_lock(&mutex);
    bool found = framework_find(tests->framework, &framework, err) &&
                 has_libraries(framework, bundle, err) &&
                 find_variant(framework, bundle, &variant, err);
    if (found && variant->state == RUNNER_UNTRIED)
        variant->state = make_runner(variant, &variant->why_not) ? RUNNER_READY : RUNNER_FAILED;
    pthread_mutex_unlock(&mutex);
    if (!found)
        return false;
    if (variant->state == RUNNER_FAILED)
        return fail(err, 0, "%s", variant->why_not.text);
    bundle->language = &variant->language;
    for (size_t i = 0; i < variant->runner.file_count; i++) {
        const struct bundle_file *file = &variant->runner.files[i];
        add_file(bundle, file->name, file->bytes, file->length);
    }
    return true;
}

/* It is made from the runner alone, so no submission has a say in it. */
static void find_warm_file(const struct variant *variant, const struct toolchain *toolchain,
                           const char *author, struct shared_build *warm)
{
    const struct framework *framework = variant->framework;
    struct toolchain shell = *toolchain;
    shell.compiler = "/bin/sh";
    struct compilation maker = {.toolchain = &shell,
                                .bundle = &variant->runner,
                                .command = LIST("sh", "-c", framework->warm_up),
                                .flags = LIST(framework->warm_up)};
    struct digest key = shared_build_key(&maker, framework->runner[0].text);
    maker.flags = NULL;
    if (shared_build_borrow(key, warm) != SHARED_BUILD_MISSING)
        return;
    if (shortcuts_in_series() || shared_build_would_pay(key, author))
        shared_build_make(key, maker, warm);
    else
        shared_build_note_missed(key, author);
}

void unit_build_warm(struct program *program, const char *author)
{
    pthread_mutex_lock(&mutex);
    const struct variant *variant = variants;
    while (variant && &variant->language != program->language)
        variant = variant->next;
    pthread_mutex_unlock(&mutex);
    if (!variant || !variant->framework->warm_up || !shared_build_can_be_kept())
        return;
    SCOPED(shared_build_free) struct shared_build warm = {0};
    find_warm_file(variant, program->toolchain, author, &warm);
    SCOPED(drop_text) char *from = warm.folder ? path_join(warm.folder, WARM_FILE) : NULL;
    SCOPED(drop_text) char *to = path_join(program->folder, WARM_FILE);
    if (from && link(from, to) == 0)
        program->runtime_flags = variant->framework->warm_flags;
}
