/*
 * A running javac. No submission can reach another through it: it is shown Java sources alone and
 * runs no annotation processor, so it runs none of their code; each gets a new compiler in an
 * emptied folder; and after anything but success or plain errors the JVM is ended.
 */
#include "compile/javac_server.h"

#include "base/clock.h"
#include "base/embed.h"
#include "base/file.h"
#include "base/folder.h"
#include "base/path.h"
#include "base/text.h"
#include "compile/dependencies.h"
#include "compile/resident.h"

EMBED_FILE(javac_server_source, "grader/compile/JavacServer.java");

#define SOURCE_NAME "JavacServer.java"

enum { PATIENCE_SECONDS = 20, LONGEST_ANSWER = 8192 };
enum { JAVAC_OK = '0', JAVAC_ERRORS = '1' };

static _Thread_local struct resident server;
static _Thread_local bool is_hopeless; /* it does not start with this JDK */

void javac_server_close(void)
{
    resident_close(&server);
}

static bool start(const struct toolchain *toolchain, const char *const *jvm_flags,
                  const char *identity)
{
    struct invocation *run = &server.run;
    struct run_limits limits = invoke_tool_limits(0);
    struct sandbox_config config = {
        .policy = SANDBOX_TOOL, .reads = toolchain->reads.items, .work_bytes = limits.file_bytes};
    SCOPED(drop_fd) int source = -1;
    if (!sandbox_pool_borrow(&server.pool, &config, 0, &run->sandbox, IGNORE_ERROR) ||
        !sandbox_create(run->sandbox, SOURCE_NAME, &source, IGNORE_ERROR) ||
        !fd_write(source, javac_server_source, strlen(javac_server_source)))
        return false;
    /* With a home, as javac's own launcher gives it, the class path is the working folder. */
    list_extend(&run->argv, LIST(toolchain->runtime, "-Xms32m", "-Dapplication.home=/"));
    list_extend(&run->argv, jvm_flags);
    list_add(&run->argv, SOURCE_NAME);
    toolchain_environment(toolchain, sandbox_work_path(run->sandbox), &(struct placeholders){0},
                          &run->environment);
    run->spec = (struct run_spec){.argv = run->argv.items,
                                  .environment = run->environment.items,
                                  .limits = limits,
                                  .keep_work = true};
    return resident_start(&server, identity);
}

static bool have_server(const struct compilation *compilation)
{
    const struct toolchain *toolchain = compilation->toolchain;
    SCOPED(list_free) struct list jvm_flags = {0};
    EACH (word, compilation->command) {
        if (text_starts(*word, "-J"))
            list_add(&jvm_flags, *word + strlen("-J"));
    }
    SCOPED(drop_text) char *flags = list_join(jvm_flags.items, " ");
    SCOPED(drop_text) char *identity = xformat("%s %s", toolchain->identity.hex, flags);
    if (server.identity && text_is(server.identity, identity))
        return true;
    javac_server_close();
    is_hopeless = !start(toolchain, jvm_flags.items, identity);
    if (is_hopeless)
        javac_server_close();
    return !is_hopeless;
}

static bool suits(const struct compilation *compilation)
{
    const struct toolchain *toolchain = compilation->toolchain;
    if (is_hopeless || !toolchain->compiler || !toolchain->runtime ||
        !text_is(path_name(toolchain->compiler), "javac") ||
        !text_is(path_name(toolchain->runtime), "java") ||
        !list_has(compilation->command, "-proc:none") ||
        toolchain->language->build.compile_environment)
        return false;
    /* The compiler would read a class file, unless its folder can be no package. */
    for (size_t i = 0; i < compilation->bundle->file_count; i++) {
        const char *name = compilation->bundle->files[i].name;
        if (text_ends(name, ".class") && *name != '.')
            return false;
    }
    return true;
}

/* Puts either the Java sources or the other files in the working folder. */
static bool stage_part(const struct bundle *bundle, bool sources, struct list *operands)
{
    SCOPED(drop_memory) struct bundle_file *files = xcalloc(bundle->file_count + 1, sizeof *files);
    struct bundle part = {.files = files};
    for (size_t i = 0; i < bundle->file_count; i++) {
        if (text_ends(bundle->files[i].name, ".java") == sources)
            files[part.file_count++] = bundle->files[i];
    }
    return compile_stage(server.run.sandbox, &part, operands, IGNORE_ERROR);
}

static bool ask(const struct compilation *compilation, struct buffer *answer)
{
    struct sandbox *sandbox = server.run.sandbox;
    SCOPED(list_free) struct list sources = {0};
    SCOPED(list_free) struct list args = {0};
    SCOPED(buffer_free) struct buffer request = {0};
    if (!folder_empty(sandbox_work_folder(sandbox)) ||
        !stage_part(compilation->bundle, true, &sources))
        return false;
    language_expand(compilation->command + 1,
                    &(struct placeholders){.flags = compilation->flags,
                                           .sources = sources.items,
                                           .program = sandbox_work_path(sandbox)},
                    &args);
    EACH (arg, args.items) {
        if (**arg && !text_starts(*arg, "-J"))
            buffer_add(&request, *arg, strlen(*arg) + 1);
    }
    buffer_add(&request, "", 1);
    size_t most_bytes = compilation->is_combined ? MIB : LONGEST_ANSWER;
    return resident_ask(&server, request.bytes, request.length) &&
           resident_await(&server, PATIENCE_SECONDS * SECOND_US, most_bytes, answer) ==
               RESIDENT_ANSWERED;
}

bool javac_server_compile(const struct compilation *compilation, struct compiled *compiled)
{
    if (!suits(compilation) || !have_server(compilation))
        return false;
    SCOPED(buffer_free) struct buffer answer = {0};
    SCOPED(list_free) struct list no_sources = {0};
    if (!ask(compilation, &answer) ||
        (*answer.bytes != JAVAC_OK && *answer.bytes != JAVAC_ERRORS)) {
        javac_server_close();
        return false;
    }
    bool succeeded = *answer.bytes == JAVAC_OK;
    if (succeeded ? !stage_part(compilation->bundle, false, &no_sources) ||
                        !compile_collect(server.run.sandbox, compilation, IGNORE_ERROR)
                  : !compilation->is_combined)
        return false;
    compiled_free(compiled);
    *compiled =
        (struct compiled){.succeeded = succeeded,
                          .repeatable = true,
                          .message = text_printable(answer.bytes + 1, strlen(answer.bytes + 1))};
    dependencies_complete(compilation, compiled);
    return true;
}
