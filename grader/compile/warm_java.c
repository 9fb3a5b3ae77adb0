/* Running Java programs in a JVM that has started already. WarmJava.java is the other side. */
#include "compile/warm_java.h"

#include "base/clock.h"
#include "base/embed.h"
#include "base/file.h"
#include "base/folder.h"
#include "base/path.h"
#include "base/text.h"
#include "compile/resident.h"
#include "compile/shortcuts.h"

#include <fcntl.h>

EMBED_FILE(warm_java_source, "grader/compile/WarmJava.java");

enum { ANSWER_BYTES = 2, ENDING_MS = 500 };

/* With these a program gets at the JVM's own streams, ends it, or acts after its end. */
static const char *const *const needing_cold_start =
    LIST("FileDescriptor", "stdin", "stdout", "inheritedChannel", "exit", "addShutdownHook");

static _Thread_local struct {
    struct resident jvm;
    struct program runner;
    char *classes;  /* says whose are in the working folder */
    int64_t cpu_us; /* that it has used so far */
    bool hopeless;  /* it does not start here */
} warm;

bool warm_java_suits(const struct program *program, const struct bundle *bundle)
{
    const char *const *run = program->language->runtime.run;
    if (!program->main_class || !text_ends(bundle->main, ".java") || program->run_choices ||
        !text_is(run[list_length(run) - 1], "{class}"))
        return false;
    EACH_IN (file, bundle->files, bundle->file_count) {
        EACH (word, needing_cold_start) {
            if (text_has_word(file->bytes, *word))
                return false;
        }
    }
    return true;
}

static void stop_jvm(void)
{
    resident_close(&warm.jvm);
    free(take_text(&warm.classes));
}

void warm_java_close(void)
{
    stop_jvm();
    program_free(&warm.runner);
}

static bool measure(int64_t *cpu_us, bool *is_busy)
{
    struct run_glance glance;
    if (!sandbox_glance(warm.jvm.run.sandbox, &glance, IGNORE_ERROR))
        return false;
    *cpu_us += glance.cpu_us - warm.cpu_us;
    *is_busy = glance.busy;
    warm.cpu_us = glance.cpu_us;
    return true;
}

static bool start_jvm(const struct language *language, struct run_limits limits,
                      const char *identity)
{
    if (warm.runner.language != language) {
        program_free(&warm.runner);
        if (!program_build_text(language, "WarmJava", warm_java_source, &warm.runner, IGNORE_ERROR))
            return false;
    }
    /* Preparing widens the memory again. The streams are files here, and are not memory. */
    limits.memory_bytes -= (int64_t)(language->runtime.extra_memory_mib * (double)MIB);
    limits.file_bytes = limits.free_file_bytes = invoke_tool_limits(0).file_bytes;
    return warm.runner.compiled &&
           invoke_prepare(&warm.jvm.pool, &warm.runner, SANDBOX_SOLUTION, limits, &warm.jvm.run,
                          IGNORE_ERROR) &&
           resident_start(&warm.jvm, identity) && measure(&(int64_t){0}, &(bool){0});
}

static bool have_jvm(const struct invocation *cold)
{
    const struct language *language = cold->program->language;
    SCOPED(drop_text)
    char *identity = xformat("%s %lld", language->id, (long long)cold->spec.limits.memory_bytes);
    if (warm.jvm.identity && text_is(warm.jvm.identity, identity))
        return true;
    stop_jvm();
    warm.hopeless = warm.hopeless || !start_jvm(language, cold->spec.limits, identity);
    return !warm.hopeless;
}

/* Whether it has no arguments and no files, and only its output is looked at. */
static bool is_plain(const struct invocation *cold)
{
    const struct run_spec *spec = &cold->spec;
    SCOPED(drop_stream) DIR *files = folder_stream(sandbox_work_folder(cold->sandbox));
    return cold->config.policy == SANDBOX_SOLUTION && spec->input && spec->sink &&
           !spec->errors_to_output && !spec->errors_tail && !spec->limits.free_file_bytes &&
           text_is(spec->argv[list_length(spec->argv) - 1], cold->program->main_class) && files &&
           !folder_next(files);
}

static bool give_classes(const struct program *program)
{
    struct sandbox *sandbox = warm.jvm.run.sandbox;
    SCOPED(drop_text) char *classes = xformat("%s %s", program->key.hex, program->warm_classes);
    if (warm.classes && text_is(warm.classes, classes))
        return true;
    SCOPED(drop_text) char *source = path_join(program->folder, program->warm_classes);
    SCOPED(drop_text) char *target = xformat("classes/%s/", program->warm_classes);
    SCOPED(drop_fd) int from = -1;
    if (!folder_empty(sandbox_work_folder(sandbox)) || !folder_open(source, &from, IGNORE_ERROR))
        return false;
    sandbox_make_folders(sandbox, target);
    SCOPED(drop_fd)
    int to = openat(sandbox_work_folder(sandbox), target, O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    free(warm.classes);
    warm.classes = take_text(&classes);
    return to >= 0 && folder_copy(from, to, 0777, GIB, IGNORE_ERROR);
}

/* A JVM that ends with the status 0 has met System.exit(0). Any other end may be its own. */
static bool has_exited_well(void)
{
    struct sandbox *sandbox = warm.jvm.run.sandbox;
    return (!sandbox_is_running(sandbox) ||
            sandbox_wait(&sandbox, 1, ENDING_MS * MS_US, IGNORE_ERROR)) &&
           !sandbox_is_running(sandbox) && run_succeeded(&warm.jvm.run.result.facts);
}

/* False if only a cold start can tell how the program ends. */
static bool await_end(const struct run_limits *limits, struct run_facts *facts)
{
    SCOPED(buffer_free) struct buffer answer = {0};
    int64_t began_us = clock_now_us();
    enum resident_answer said = RESIDENT_BUSY;
    while (said == RESIDENT_BUSY && facts->cpu_us <= limits->cpu_us) {
        bool is_busy = false;
        said = resident_await(&warm.jvm, limits->cpu_us - facts->cpu_us + MS_US, ANSWER_BYTES,
                              &answer);
        facts->wall_us = clock_now_us() - began_us;
        if ((said == RESIDENT_GONE && !has_exited_well()) || !measure(&facts->cpu_us, &is_busy) ||
            (said == RESIDENT_BUSY && !is_busy && facts->wall_us > limits->wall_us))
            return false;
    }
    if (said == RESIDENT_BUSY) {
        facts->stop = STOP_CPU;
        facts->exit_code = -1;
    } else if (said == RESIDENT_ANSWERED) {
        facts->exit_code = !text_is(answer.bytes, "0");
    }
    return true;
}

enum warm_outcome warm_java_run(struct invocation *cold, struct error *err)
{
    if (!shortcuts_in_series() || !is_plain(cold))
        return WARM_GAVE_UP;
    SCOPED(drop_text) char *request = xformat("%s\n", cold->program->main_class);
    struct run_facts facts = {0};
    bool ended = have_jvm(cold) && give_classes(cold->program) &&
                 invoke_add_file(&warm.jvm.run, "input", cold->spec.input, false, IGNORE_ERROR) &&
                 resident_ask(&warm.jvm, request, strlen(request)) &&
                 await_end(&cold->spec.limits, &facts);
    SCOPED(drop_fd) int output = ended ? sandbox_fetch(warm.jvm.run.sandbox, "output") : -1;
    if (output < 0 || facts.stop != STOP_NONE || !sandbox_is_running(warm.jvm.run.sandbox))
        stop_jvm();
    if (output < 0)
        return WARM_GAVE_UP;
    cold->result = (struct run_result){.facts = facts, .output_bytes = fd_size(output)};
    if (cold->result.output_bytes > cold->spec.limits.output_bytes)
        cold->result.facts.stop = STOP_OUTPUT;
    return !run_succeeded(&cold->result.facts) || warm_release_output(output, &cold->spec, err)
               ? WARM_RAN
               : WARM_FAILED;
}
