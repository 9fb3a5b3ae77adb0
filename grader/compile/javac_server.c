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
#include "base/interrupt.h"
#include "base/path.h"
#include "base/text.h"
#include "compile/dependencies.h"
#include "compile/invoke.h"

#include <fcntl.h>
#include <poll.h>

EMBED_FILE(javac_server_source, "grader/compile/JavacServer.java");

#define SOURCE_NAME "JavacServer.java"

enum { PATIENCE_SECONDS = 20, LIFE_SECONDS = 24 * 3600, LOOK_MS = 100, LONGEST_ANSWER = 8192 };
enum { JAVAC_OK = '0', JAVAC_ERRORS = '1' };

static _Thread_local struct server {
    struct invocation run;
    char *identity;
    int requests[2], answers[2];
    bool hopeless; /* it does not start with this JDK */
} server;

void javac_server_close(void)
{
    if (!server.identity)
        return;
    sandbox_close(&server.run.sandbox);
    server.run.spec.input = 0;
    invoke_free(&server.run);
    for (size_t i = 0; i < COUNT_OF(server.requests); i++) {
        drop_fd(&server.requests[i]);
        drop_fd(&server.answers[i]);
    }
    free(server.identity);
    server = (struct server){.hopeless = server.hopeless};
}

static bool await_answer(struct buffer *answer)
{
    int64_t deadline_us = clock_now_us() + PATIENCE_SECONDS * SECOND_US;
    while (!answer->length || answer->bytes[answer->length - 1]) {
        if (interrupted() || clock_now_us() > deadline_us || answer->length > LONGEST_ANSWER)
            return false;
        if (poll(&(struct pollfd){server.answers[0], POLLIN, 0}, 1, LOOK_MS) <= 0)
            continue;
        ssize_t got =
            read(server.answers[0], buffer_reserve(answer, LONGEST_ANSWER), LONGEST_ANSWER);
        if (got <= 0)
            return false;
        buffer_resize(answer, answer->length + (size_t)got);
    }
    return true;
}

static bool start(const struct toolchain *toolchain, const char *const *jvm_flags)
{
    struct invocation *run = &server.run;
    struct run_limits limits = invoke_tool_limits(0);
    struct sandbox_config config = {
        .policy = SANDBOX_TOOL, .reads = toolchain->reads.items, .work_bytes = limits.file_bytes};
    SCOPED(drop_fd) int source = -1;
    if (!sandbox_pipe(server.requests, IGNORE_ERROR) ||
        !sandbox_pipe(server.answers, IGNORE_ERROR) ||
        fcntl(server.requests[1], F_SETFL, O_NONBLOCK) < 0 ||
        !sandbox_open(&config, &run->sandbox, IGNORE_ERROR) ||
        !sandbox_create(run->sandbox, SOURCE_NAME, &source, IGNORE_ERROR) ||
        !fd_write(source, javac_server_source, strlen(javac_server_source)))
        return false;
    /* With a home, as javac's own launcher gives it, the class path is the working folder. */
    list_extend(&run->argv, LIST(toolchain->runtime, "-Xms32m", "-Dapplication.home=/"));
    list_extend(&run->argv, jvm_flags);
    list_add(&run->argv, SOURCE_NAME);
    toolchain_environment(toolchain, sandbox_work_path(run->sandbox), &(struct placeholders){0},
                          &run->environment);
    limits.cpu_us = limits.wall_us = LIFE_SECONDS * SECOND_US;
    run->spec = (struct run_spec){.argv = run->argv.items,
                                  .environment = run->environment.items,
                                  .limits = limits,
                                  .keep_work = true,
                                  .input = server.requests[0],
                                  .output = server.answers[1]};
    bool started = sandbox_start(run->sandbox, &run->spec, &run->result, IGNORE_ERROR);
    drop_fd(&server.answers[1]);
    SCOPED(buffer_free) struct buffer ready = {0};
    return started && await_answer(&ready) && text_is(ready.bytes, "0");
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
    server = (struct server){
        .identity = take_text(&identity), .requests = {-1, -1}, .answers = {-1, -1}};
    server.hopeless = !start(toolchain, jvm_flags.items);
    if (server.hopeless)
        javac_server_close();
    return !server.hopeless;
}

static bool suits(const struct compilation *compilation)
{
    const struct toolchain *toolchain = compilation->toolchain;
    if (server.hopeless || !toolchain->compiler || !toolchain->runtime ||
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
    return fd_write(server.requests[1], request.bytes, request.length) && await_answer(answer);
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
    if (*answer.bytes != JAVAC_OK || !stage_part(compilation->bundle, false, &no_sources) ||
        !compile_collect(server.run.sandbox, compilation, IGNORE_ERROR))
        return false;
    compiled_free(compiled);
    *compiled =
        (struct compiled){.succeeded = true,
                          .repeatable = true,
                          .message = text_printable(answer.bytes + 1, strlen(answer.bytes + 1))};
    dependencies_complete(compilation, compiled);
    return true;
}
