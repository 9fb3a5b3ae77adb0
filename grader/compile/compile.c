/* Running a compiler in a sandbox. */
#include "compile/compile.h"

#include "base/clock.h"
#include "base/file.h"
#include "base/folder.h"
#include "base/path.h"
#include "base/suspension.h"
#include "base/text.h"
#include "compile/compile_failure.h"
#include "compile/dependencies.h"
#include "compile/ending.h"
#include "sandbox/host_limits.h"

#include <fcntl.h>
#include <sys/stat.h>

#define DEPENDENCY_LIST ".dependencies"

enum { MEMORY_MIB = 2048, STACK_MIB = 64, FILE_MIB = 512, MESSAGE_KIB = 16, OUTPUT_MIB = 8 };
enum { SMALL_FILE_KIB = 4, LONG_AGO_SECONDS = 86400 };

/* A name must not be taken for an option or a file of options. */
static char *as_operand(const char *name)
{
    return xformat("%s%s", *name == '-' || *name == '@' ? "./" : "", name);
}

bool compile_stage(struct sandbox *sandbox, const struct bundle *bundle, struct list *sources,
                   struct error *err)
{
    int deepest = 0;
    sandbox_make_folders(sandbox, COMPILER_HOME "/");
    for (size_t i = 0; i < bundle->file_count; i++) {
        const struct bundle_file *file = &bundle->files[i];
        SCOPED(drop_fd) int fd = -1;
        sandbox_make_folders(sandbox, file->name);
        if (!sandbox_create(sandbox, file->name, &fd, err))
            return false;
        if (!fd_write(fd, file->bytes, file->length))
            return fail(err, errno, "cannot write %s in the sandbox", file->name);
        /* Cargo goes by times, and only the program is newer than the crates built ahead. */
        if (bundle->language && bundle->language->tools.uses_cargo &&
            !text_is(file->name, bundle->main))
            futimens(fd, (const struct timespec[]){{LONG_AGO_SECONDS, 0}, {LONG_AGO_SECONDS, 0}});
        deepest = GREATER(deepest, file->depth);
    }
    /* OCaml needs a module before those that use it. */
    for (int depth = deepest; depth >= 0; depth--) {
        for (size_t i = 0; i < bundle->file_count; i++) {
            if (bundle->files[i].is_source && bundle->files[i].depth == depth)
                list_take(sources, as_operand(bundle->files[i].name));
        }
    }
    return true;
}

/* Large files are links. The compiler may want to rewrite the small ones, such as an index. */
static void seed_file(struct sandbox *sandbox, const char *shared_build, const char *flat_name)
{
    SCOPED(drop_text) char *path = path_join(shared_build, flat_name);
    SCOPED(drop_text) char *name = xstrdup(flat_name);
    SCOPED(buffer_free) struct buffer content = {0};
    SCOPED(drop_fd) int copy = -1;
    struct error ignored; /* the compiler makes again what is missing */
    for (char *mark = name; (mark = strstr(mark, FLAT_SLASH));)
        *mark = '/';
    sandbox_make_folders(sandbox, name);
    struct stat status;
    if (stat(path, &status) == 0 && status.st_size > SMALL_FILE_KIB * KIB) {
        SCOPED(drop_text) char *shown = path_join(sandbox_program_path(sandbox), flat_name);
        (void)!symlinkat(shown, sandbox_work_folder(sandbox), name);
    } else if (file_read(path, SMALL_FILE_KIB * KIB, &content, &ignored) &&
               sandbox_create(sandbox, name, &copy, &ignored)) {
        fd_write(copy, content.bytes, content.length);
    }
}

static void seed_home(struct sandbox *sandbox, const char *shared_build)
{
    SCOPED(drop_stream) DIR *stream = opendir(shared_build);
    for (const char *name; (name = folder_next(stream));) {
        if (text_starts(name, COMPILER_HOME FLAT_SLASH))
            seed_file(sandbox, shared_build, name);
    }
}

static bool keep_start(void *context, const char *bytes, size_t length, struct error *err)
{
    (void)err;
    struct buffer *kept = context;
    if (kept->length <= MESSAGE_KIB * KIB)
        buffer_add(kept, bytes, length);
    return true;
}

static struct run_limits limits_of(const struct compilation *compilation)
{
    int64_t cpu_us = (int64_t)(compilation->seconds * SECOND_US);
    if (compilation->deadline_us)
        cpu_us =
            LESSER(cpu_us, GREATER(compilation->deadline_us - clock_now_us(), 0) + SECOND_US / 10);
    return (struct run_limits){.cpu_us = cpu_us,
                               .wall_us = 10 * SECOND_US,
                               .memory_bytes = MEMORY_MIB * MIB,
                               .stack_bytes = STACK_MIB * MIB,
                               .output_bytes = OUTPUT_MIB * MIB,
                               .file_bytes = FILE_MIB * MIB};
}

static void take_dependencies(struct sandbox *sandbox, struct list *dependencies)
{
    SCOPED(drop_fd) int list = sandbox_fetch(sandbox, DEPENDENCY_LIST);
    SCOPED(buffer_free) struct buffer rule = {0};
    SCOPED(list_free) struct list paths = {0};
    if (list >= 0 && fd_read(list, 0, FILE_MIB * MIB, &rule))
        dependencies_parse(rule.bytes, &paths);
    unlinkat(sandbox_work_folder(sandbox), DEPENDENCY_LIST, 0);
    const char *shared_build = sandbox_program_path(sandbox);
    EACH (path, paths.items) {
        if (!path_within(*path, sandbox_work_path(sandbox)) &&
            !(*shared_build && path_within(*path, shared_build)))
            list_add(dependencies, *path);
    }
}

static bool run_command(struct sandbox *sandbox, const struct compilation *compilation,
                        const char *const *sources, struct compiled *compiled,
                        struct run_facts *facts, struct error *err)
{
    SCOPED(list_free) struct list flags = {0};
    list_extend(&flags, compilation->flags);
    EACH (leading_text, compilation->leading_texts) {
        list_add(&flags, "-include");
        list_take(&flags, path_join(sandbox_program_path(sandbox), *leading_text));
    }
    if (compilation->shared_build && !compilation->leading_texts) {
        seed_home(sandbox, compilation->shared_build);
        list_extend(&flags, compilation->toolchain->language->build.warm_flags);
    }
    const char *main_file = compilation->bundle->main;
    SCOPED(drop_text) char *main_operand = main_file ? as_operand(main_file) : NULL;
    struct placeholders values = {.flags = flags.items,
                                  .sources = sources,
                                  .program = sandbox_work_path(sandbox),
                                  .main = main_operand,
                                  .main_class = compilation->bundle->main_class,
                                  .memory_bytes = MEMORY_MIB * MIB,
                                  .stack_bytes = STACK_MIB * MIB};
    SCOPED(list_free) struct list argv = {0};
    SCOPED(list_free) struct list environment = {0};
    SCOPED(drop_text) char *home = path_join(sandbox_work_path(sandbox), COMPILER_HOME);
    SCOPED(drop_text)
    char *script = list_join(compilation->toolchain->language->build.script, "\n");
    list_extend(&argv, *script ? LIST("/bin/sh", "-c", script) : NULL);
    list_extend(&environment, compilation->toolchain->compile_settings.items);
    toolchain_command(compilation->toolchain->compiler, compilation->command, &values, &argv);
    /* Of two settings of a name, programs take the first. */
    language_expand(compilation->toolchain->language->build.compile_environment, &values,
                    &environment);
    toolchain_environment(compilation->toolchain, home, &values, &environment);
    const char *variable = compilation->toolchain->language->build.dependency_variable;
    if (variable)
        list_take(&environment, xformat("%s=" DEPENDENCY_LIST, variable));

    SCOPED(buffer_free) struct buffer output = {0};
    struct run_spec spec = {.argv = argv.items,
                            .environment = environment.items,
                            .limits = limits_of(compilation),
                            .keep_work = true,
                            .sink = keep_start,
                            .sink_context = &output,
                            .errors_to_output = true};
    struct run_result result;
    if (!sandbox_run(sandbox, &spec, &result, err))
        return false;
    *facts = result.facts;
    take_dependencies(sandbox, &compiled->dependencies);
    compiled->files_read = compiled->dependencies.count;
    compiled->succeeded = run_succeeded(&result.facts);
    compiled->hit_limit = result.facts.stop != STOP_NONE || result.facts.signal;
    SCOPED(drop_text) char *said = text_excerpt(output.bytes, output.length, MESSAGE_KIB * KIB);
    SCOPED(drop_text) char *ending = ending_describe(&result.facts, &spec.limits);
    if (compiled->hit_limit || (!compiled->succeeded && !*said))
        compiled->message = xformat("the compiler %s%s%s", ending, *said ? "\n" : "", said);
    else
        compiled->message = take_text(&said);
    return true;
}

bool compile_collect(struct sandbox *sandbox, const struct compilation *compilation,
                     struct error *err)
{
    int work = sandbox_work_folder(sandbox);
    SCOPED(drop_fd) int home = openat(work, COMPILER_HOME, O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (home >= 0 && !compilation->keeps_home && folder_empty(home))
        unlinkat(work, COMPILER_HOME, AT_REMOVEDIR);
    SCOPED(drop_fd) int to = -1;
    return folder_open(compilation->products, &to, err) &&
           folder_copy(work, to, 0755, 2 * FILE_MIB * MIB, err);
}

static bool attempt(const struct compilation *compilation, struct compiled *compiled,
                    struct run_facts *facts, struct error *err)
{
    compiled_free(compiled);
    compiled->succeeded = true;
    struct sandbox_config config = {.policy = SANDBOX_TOOL,
                                    .program = compilation->shared_build,
                                    .reads = compilation->toolchain->reads.items,
                                    .work_bytes = 2 * FILE_MIB * MIB};
    SCOPED(sandbox_close) struct sandbox *sandbox = NULL;
    SCOPED(list_free) struct list sources = {0};
    if (!sandbox_open(&config, &sandbox, err) ||
        !compile_stage(sandbox, compilation->bundle, &sources, err))
        return false;
    if (!list_length(compilation->command))
        compiled->message = xstrdup("");
    else if (!run_command(sandbox, compilation, sources.items, compiled, facts, err))
        return false;
    return !compiled->succeeded || !compilation->products ||
           compile_collect(sandbox, compilation, err);
}

static enum compile_failure failure_of(const struct compilation *compilation,
                                       const struct compiled *compiled,
                                       const struct run_facts *facts)
{
    if (host_may_have_killed(facts))
        return FAILURE_OF_MACHINE;
    return compiled->hit_limit ? FAILURE_UNCLEAR
                               : compile_failure_of(compilation->bundle, compiled->message);
}

bool compile_run(const struct compilation *compilation, struct compiled *compiled,
                 struct error *err)
{
    struct run_facts facts = {0};
    enum compile_failure failure = FAILURE_OF_SOURCE;
    /* A failure that may be chance gets a second try; passing one of our limits is no chance. */
    for (int tries = 0; tries < 2; tries++) {
        unsigned suspensions = suspension_count();
        if (!attempt(compilation, compiled, &facts, err))
            return false;
        failure =
            compiled->succeeded ? FAILURE_OF_SOURCE : failure_of(compilation, compiled, &facts);
        if (failure < FAILURE_UNCLEAR || (facts.stop && suspensions == suspension_count()))
            break;
    }
    compiled->repeatable = failure == FAILURE_OF_SOURCE;
    dependencies_complete(compilation, compiled);
    struct run_limits limits = limits_of(compilation);
    if (failure >= FAILURE_UNCLEAR && !host_limits_are_innocent(&limits, &facts, err))
        return fail_in(err, "the compiler failed");
    return failure != FAILURE_OF_MACHINE ||
           fail(err, 0,
                "the compiler was killed from outside, or ran short of disk space or processes; "
                "free some memory and disk space, or try fewer --jobs:\n%s",
                compiled->message);
}

void compiled_free(struct compiled *compiled)
{
    free(compiled->message);
    list_free(&compiled->dependencies);
    *compiled = (struct compiled){0};
}
