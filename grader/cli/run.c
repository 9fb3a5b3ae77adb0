/* `grader run SOURCE` */
#include "cli/run.h"

#include "base/file.h"
#include "base/interrupt.h"
#include "base/path.h"
#include "base/text.h"
#include "cli/console.h"
#include "judge/free_run.h"
#include "judge/limits.h"
#include "package/package.h"
#include "report/formatting.h"
#include "report/terminal/screen.h"
#include "sandbox/host_limits.h"

#include <fcntl.h>
#include <poll.h>

enum { MOST_KEPT_MIB = 1024, MOST_COMPILER_LINES = 30 };

/* False if interrupted, which a read would sit through. */
static bool await_input(void)
{
    struct pollfd events[] = {{STDIN_FILENO, POLLIN, 0}, {interrupt_fd(), POLLIN, 0}};
    TEMP_FAILURE_RETRY(poll(events, COUNT_OF(events), -1));
    return !interrupted();
}

/* Reads standard input to its end and puts a file in its place, if it is none yet. */
static bool keep_input(struct error *err)
{
    if (free_run_can_reread(STDIN_FILENO))
        return true;
    if (isatty(STDIN_FILENO))
        fputs("Type the input, then Ctrl-D.\n", stderr);
    SCOPED(drop_fd) int kept = -1;
    if (!sandbox_input_new(&kept, err))
        return false;
    char chunk[64 * KIB];
    for (ssize_t got; await_input() && (got = read(STDIN_FILENO, chunk, sizeof chunk));) {
        if (got < 0 || !fd_write(kept, chunk, (size_t)got))
            return fail(err, errno, "cannot keep the input");
        if (fd_size(kept) > MOST_KEPT_MIB * MIB)
            return fail(err, 0, "the input is longer than %d MiB; name a file with --input",
                        MOST_KEPT_MIB);
    }
    return sandbox_input_seal(kept, err) &&
           (dup2(kept, STDIN_FILENO) >= 0 || fail(err, errno, "cannot keep the input"));
}

/* --input may name a pipe, as `<(command)` does. */
static bool open_input(const char *path, struct error *err)
{
    if (path && !text_is(path, "-")) {
        SCOPED(drop_fd) int fd = open(path, O_RDONLY | O_CLOEXEC);
        if (path_is_folder(path))
            return fail(err, EISDIR, "--input %s", path);
        if (fd < 0 || dup2(fd, STDIN_FILENO) < 0)
            return fail(err, errno, "--input %s", path);
    }
    return true;
}

bool run_keep_input(struct arguments *arguments, struct error *err)
{
    const char *path = arguments->input;
    if (path && !text_is(path, "-") && (path_is_file(path) || access(path, F_OK) < 0))
        return true;
    arguments->input = NULL;
    return open_input(path, err) && keep_input(err);
}

/* An unfinished last line of the program's must not run into ours. */
static void start_own_line(const struct screen *screen)
{
    if (console_is_live())
        fprintf(screen->out, "%*s\r", screen->style.width, "");
}

static void print_ending(const struct screen *screen, const struct test_result *result, bool debug)
{
    start_own_line(screen);
    if (result->verdict != VERDICT_AC) {
        screen_say(screen, TONE_BAD, "%s", verdict_id(result->verdict));
        screen_line(screen, TONE_PLAIN, "  %s", result->message);
    }
    screen_line(screen, TONE_FAINT, "%s, %s%s", format_time(result->cpu_us).text,
                format_memory(result->memory_bytes).text, debug ? ", debug build" : "");
}

static enum status build_and_run(const struct arguments *arguments, struct error *err)
{
    const struct request *request = &arguments->request;
    const struct screen screen = {stderr, console_style_of(STDERR_FILENO)};
    SCOPED(prepared_problem_free)
    struct prepared_problem prepared = {.problem.limits = package_default_limits()};
    const struct language *language = NULL;
    struct source source = command_submission(request, &prepared, request->operands[0]);
    if (!host_can_hold_memory_to(request->limits.memory_bytes, err) ||
        !command_override(request, &prepared, err) || !program_language(&source, &language, err))
        return STATUS_WRONG_CALL;
    SCOPED(program_free) struct program program = {0};
    if (request->judging.progress)
        request->judging.progress("compiling", 0, 0);
    if (!program_build(&source, (struct build_options){.no_cache = request->judging.no_cache},
                       &program, err))
        return STATUS_JUDGE_ERROR;
    console_end_progress();
    screen_files(&screen, program.files, source.name);
    if (*program.message)
        screen_block(&screen, "Compiler", program.message, MOST_COMPILER_LINES);
    if (!program.compiled) {
        screen_line(&screen, TONE_BAD, "CE  %s", verdict_meaning(VERDICT_CE));
        return STATUS_NOT_GOOD;
    }
    struct free_run run = {.program = &program,
                           .limits =
                               limits_or(command_debug_limits(request, &prepared.problem, language),
                                         prepared.problem.limits),
                           .args = arguments->program_args,
                           .input = STDIN_FILENO,
                           .output = STDOUT_FILENO,
                           .errors = STDERR_FILENO,
                           .input_file = prepared.problem.input_file,
                           .output_file = prepared.problem.output_file};
    struct test_result result;
    if (!free_run(&run, &prepared.problem.arena, &result, err))
        return STATUS_JUDGE_ERROR;
    print_ending(&screen, &result, request->build.debug);
    return result.verdict == VERDICT_AC ? STATUS_GOOD : STATUS_NOT_GOOD;
}

enum status run_once(const struct arguments *arguments)
{
    struct error err;
    bool ready = open_input(arguments->input, &err) &&
                 (!arguments->request.overrides.input_file || keep_input(&err));
    enum status status = ready ? build_and_run(arguments, &err) : STATUS_WRONG_CALL;
    console_end_progress();
    if (status >= STATUS_WRONG_CALL && !interrupted())
        console_complain("%s", err.text);
    return status;
}
