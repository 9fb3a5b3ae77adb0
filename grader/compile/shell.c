/* Running a problem's own shell commands. */
#include "compile/shell.h"

#include "base/content.h"
#include "base/path.h"
#include "base/text.h"
#include "compile/build_cache.h"
#include "compile/self_test.h"
#include "sandbox/isolation.h"
#include "source/copy.h"

#define NOT_FOUND ": command not found"

enum { SETUP_SECONDS = 60 };

/*
 * Teachers write `python`, which Debian lacks. Left to itself, `java` takes a share of the
 * machine's memory, whatever the limit is.
 */
static const struct language shell = {
    .id = "shell",
    .name = "the problem's shell command",
    .runtime.run = LIST("bash"),
    .tools.install = "bash",
    .tools.reads = LIST("/usr/share/perl*", "/etc/java*", "/usr/share/java", "/usr/share/nodejs",
                        "/usr/share/cmake*"),
    .tools.environment =
        LIST("BASH_FUNC_python%%=() { python3 \"$@\"; }",
             "BASH_FUNC_java%%=() { command java -XX:+UseSerialGC -Xmx{memory_mib}m \"$@\"; }"),
};

/* What a command may use: the shell's own tools, and those of the submission's language. */
struct shell_tools {
    const char *bash;
    struct list reads, functions;
};

static void drop_tools(struct shell_tools *tools)
{
    list_free(&tools->reads);
    list_free(&tools->functions);
}

static bool find_tools(const struct program *program, const struct placeholders *values,
                       struct shell_tools *tools, struct error *err)
{
    const struct toolchain *own = NULL;
    if (!toolchain_find(&shell, &own, err) || !toolchain_check_secrets(own, err))
        return false;
    tools->bash = own->runtime;
    list_extend(&tools->reads, program->toolchain->reads.items);
    list_extend(&tools->reads, own->reads.items);
    language_expand(shell.tools.environment, values, &tools->functions);
    return true;
}

/* Whether the command starts this program itself, so that a submission cannot have made it up. */
static bool calls(const char *command, const char *name)
{
    SCOPED(list_free) struct list parts = {0};
    list_split(&parts, command, ";&|(`\n");
    EACH (part, parts.items) {
        const char *word = *part + strspn(*part, BLANKS);
        if (text_starts(word, name) && strchr(BLANKS "<>)", word[strlen(name)]))
            return true;
    }
    return false;
}

static bool is_installed(const char *name)
{
    SCOPED(drop_text) char *path = path_join("/usr/bin", name);
    return path_is_file(path);
}

bool shell_had_its_programs(const char *command, const char *errors, struct error *err)
{
    struct isolation isolation;
    if (strstr(errors, "Permission denied") && isolation_find(&isolation, err) &&
        !isolation.namespaces && !isolation.names_calls)
        return fail(err, 0,
                    "on this host a command cannot run a program that it has just built; build it "
                    "in the setup, and run it in a later command");
    for (const char *end = errors; (end = strstr(end, NOT_FOUND)); end++) {
        const char *start = end;
        while (start > errors && !is_blank(start[-1]))
            start--;
        SCOPED(drop_text) char *name = xstrndup(start, (size_t)(end - start));
        if (*name && !strchr(name, '/') && calls(command, name) && !is_installed(name))
            return fail(err, 0,
                        "the problem's command needs %s, which is not in /usr/bin; install it, or "
                        "write ./%s for a file of the submission",
                        name, name);
    }
    return true;
}

static bool run_setup(const struct compilation *compilation, const char *setup,
                      struct program *program, struct error *err)
{
    SCOPED(compiled_free) struct compiled compiled = {0};
    struct compilation placed = *compilation;
    int64_t started = content_now_us();
    if (!build_cache_begin(program, err))
        return false;
    placed.products = program->folder;
    if (!compile_run(&placed, &compiled, err) ||
        (!compiled.succeeded && (!shell_had_its_programs(setup, compiled.message, err) ||
                                 !self_test_passes(program->language, err))))
        return false;
    SCOPED(drop_text) char *said = compiled.message;
    const char *ours = "the compiler "; /* how compile_run() tells of a limit or a silent end */
    bool is_ours = text_starts(said, ours);
    compiled.message = compiled.succeeded ? xstrdup("")
                                          : xformat("the setup %s%s", is_ours ? "" : "failed:\n",
                                                    said + (is_ours ? strlen(ours) : 0));
    build_cache_finish(program, &compiled, compiled.succeeded, started);
    return true;
}

static void describe(const struct bundle *bundle, struct program *program)
{
    SCOPED(list_free) struct list names = {0};
    SCOPED(buffer_free) struct buffer code = {0};
    bool imports = program->toolchain->runtime && program->language->tools.libraries;
    for (size_t i = 0; i < bundle->file_count; i++) {
        if (!bundle->files[i].is_drivers)
            list_add(&names, bundle->files[i].name);
        if (imports && language_is_code(bundle->files[i].name))
            buffer_format(&code, "%s\n", bundle->files[i].bytes);
    }
    program->files = arena_list(&program->arena, names.items);
    program->code = arena_text(&program->arena, code.bytes);
}

bool shell_build(const struct source *source, struct build_options options, struct program *program,
                 struct error *err)
{
    SCOPED(bundle_free) struct bundle bundle = {0};
    SCOPED(drop_tools) struct shell_tools tools = {0};
    const char *setup = source->drivers->setup;
    if (options.changed_file || options.counts_lines)
        return fail(err, 0, "a program that a problem's own commands build cannot be changed");
    if (!copy_gather(source, &bundle, err))
        return false;
    program->language = bundle.language = bundle.language ? bundle.language : &shell;
    if (!toolchain_find(program->language, &program->toolchain, err) ||
        !toolchain_check_secrets(program->toolchain, err) ||
        !find_tools(program, &(struct placeholders){.memory_bytes = GIB}, &tools, err))
        return false;
    /* The words go as flags, in which no braces are taken for placeholders. */
    char env[] = "/usr/bin/env";
    struct toolchain toolchain = *program->toolchain;
    toolchain.compiler = env;
    toolchain.reads = tools.reads;
    list_extend(&tools.functions, LIST(tools.bash, "-c", setup));
    const char *const *command = LIST(env, "{flags}");
    struct compilation compilation = {
        .toolchain = &toolchain,
        .bundle = &bundle,
        .command = setup ? command : NULL,
        .flags = tools.functions.items,
        .seconds = GREATER(program->language->build.compile_seconds, SETUP_SECONDS)};
    program->key = build_key(&compilation);
    describe(&bundle, program);
    return (!options.no_cache && build_cache_find(program)) ||
           run_setup(&compilation, setup, program, err);
}

bool shell_prepare(struct sandbox_pool *pool, const struct program *program, const char *command,
                   struct run_limits limits, struct invocation *invocation, struct error *err)
{
    const struct program *copy = program->copy ? program->copy : program;
    struct placeholders values = {.memory_bytes = limits.memory_bytes,
                                  .stack_bytes = LESSER(limits.stack_bytes, 128 * MIB)};
    SCOPED(drop_tools) struct shell_tools tools = {0};
    if (!find_tools(copy, &values, &tools, err))
        return false;
    struct sandbox_config config = {.policy = SANDBOX_TOOL,
                                    .program = copy->folder,
                                    .reads = tools.reads.items,
                                    .work_bytes = limits.file_bytes + ROOM_FOR_GIVEN_FILES};
    if (!sandbox_pool_borrow(pool, &config, 0, &invocation->sandbox, err))
        return false;
    values.program = sandbox_work_path(invocation->sandbox);
    list_extend(&invocation->argv, LIST(tools.bash, "-c", command));
    list_extend(&invocation->environment, tools.functions.items);
    toolchain_environment(copy->toolchain, values.program, &values, &invocation->environment);
    limits.memory_bytes += (int64_t)(copy->language->runtime.extra_memory_mib * (double)MIB);
    invocation->spec = (struct run_spec){.argv = invocation->argv.items,
                                         .environment = invocation->environment.items,
                                         .limits = limits,
                                         .keep_work = true};
    return invoke_add_folder(invocation, copy->folder, err);
}
