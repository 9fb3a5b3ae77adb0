/* The entry point: read the command line, run a command, show its results. */
#include "base/cache.h"
#include "base/cores.h"
#include "base/interrupt.h"
#include "base/places.h"
#include "base/suspension.h"
#include "base/text.h"
#include "base/version.h"
#include "cli/arguments.h"
#include "cli/console.h"
#include "cli/watch.h"
#include "commands/class_outputs.h"
#include "sandbox/host_limits.h"
#include "sandbox/isolation.h"

#include <fcntl.h>
#include <sys/resource.h>

static void set_up_process(void)
{
    /* If a standard stream is closed, the next file opened would take its place. */
    int fd = 0;
    while ((fd = open("/dev/null", O_RDWR)) >= 0 && fd <= STDERR_FILENO)
        continue;
    drop_fd(&fd);
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) == 0) { /* each job has a few dozen open */
        files.rlim_cur = GREATER(files.rlim_cur, LESSER(files.rlim_max, 65536));
        setrlimit(RLIMIT_NOFILE, &files);
    }
    host_limits_relax();
    suspension_watch();
    interrupt_catch();
}

static void warn_of_surprises(const struct arguments *arguments)
{
    struct tolerance tolerance = arguments->request.overrides.tolerance;
    if (tolerance.amount >= 1)
        console_complain("warning: nearly any number is within --float-tolerance %g; is a minus "
                         "missing, as in 1e-6?",
                         tolerance.amount);
    struct rlimit stack;
    if (arguments->command->bit & (FOR_GRADING | FOR_RUN) && getrlimit(RLIMIT_STACK, &stack) == 0 &&
        stack.rlim_max < 256 * MIB)
        console_complain("warning: this host holds stacks to %ld MiB, so a crash may be a "
                         "judge error; see `grader doctor`",
                         (long)(stack.rlim_max / MIB));
}

/* Everything that can be refused before any work is done. */
static bool get_ready(struct arguments *arguments, struct error *err)
{
    struct request *request = &arguments->request;
    if (!request->judging.jobs)
        request->judging.jobs = cores_count();
    enum command_bit command = arguments->command->bit;
    request->judging.all_evidence =
        command == FOR_JUDGE && (arguments->verbose || request->tests.count);
    request->judging.dialogues = command & (FOR_JUDGE | FOR_BATCH);
    if (console_is_live())
        request->judging.progress = console_progress;
    if (arguments->allow_weak_sandbox)
        isolation_allow_weak();
    warn_of_surprises(arguments);
    EACH (path, arguments->outs.items) {
        if (!report_check_target(*path, err))
            return false;
    }
    if (!class_outputs_check_targets(request, arguments->outs.items, err))
        return false;
    if (arguments->feedback && request->shard.count)
        return fail(err, 0,
                    "a shard holds only part of each contestant's work; give --feedback to `grader "
                    "report`");
    if (arguments->feedback && !class_outputs_check_feedback(request, arguments->feedback, err))
        return false;
    EACH (operand, request->operands) /* problems, and other people's submissions */
        toolchain_keep_secret(*operand);
    const struct language *language = NULL;
    int64_t cache_bytes = 0;
    return cache_bound(&cache_bytes, err) && languages_load(request->languages, err) &&
           (!request->language || language_find(request->language, &language, err));
}

static bool show(const struct arguments *arguments, const struct results *results)
{
    /* Files first: whoever reads standard output may have gone. */
    bool saved = true;
    struct error err;
    EACH (path, arguments->outs.items) {
        if (!report_save(results, *path, &err)) {
            console_complain("%s", err.text);
            saved = false;
        }
    }
    if (arguments->feedback && !class_outputs_feedback(results, arguments->feedback, &err)) {
        console_complain("%s", err.text);
        saved = false;
    }
    struct terminal_style style = console_style();
    style.verbose = arguments->verbose;
    style.every_failure = arguments->request.tests.count > 0;
    if (arguments->json)
        report_json(results, stdout);
    else
        report_terminal(results, style, stdout);
    return saved;
}

static bool is_marked_incomplete(const struct results *results)
{
    size_t count = results->finding_count;
    return count && results->findings[count - 1].kind == FINDING_INCOMPLETE;
}

static enum status run_command(const struct arguments *arguments)
{
    SCOPED(results_free)
    struct results results = {.command = arguments->command->name, .version = GRADER_VERSION};
    struct error err = {""};
    enum status status = arguments->command->run(&arguments->request, &results, &err);
    console_end_progress();
    if (interrupted() && !is_marked_incomplete(&results))
        return STATUS_JUDGE_ERROR;
    if (*err.text && status >= STATUS_WRONG_CALL) {
        console_complain("%s", err.text);
        return status;
    }
    watch_note_results(&results);
    return show(arguments, &results) ? status : STATUS_JUDGE_ERROR;
}

static enum status run(char **argv)
{
    SCOPED(arguments_free) struct arguments arguments = {0};
    struct error err;
    bool understood = arguments_read(argv, &arguments, &err);
    if (!argv[1]) {
        help_print(NULL, false, stderr);
        return STATUS_WRONG_CALL;
    }
    if (understood && arguments.help) {
        help_print(arguments.command, arguments.verbose, stdout);
        return STATUS_GOOD;
    }
    if (understood && arguments.version) {
        puts("grader " GRADER_VERSION);
        return STATUS_GOOD;
    }
    if (!understood || !get_ready(&arguments, &err)) {
        console_complain("%s", err.text);
        return STATUS_WRONG_CALL;
    }
    enum status (*once)(const struct arguments *) =
        arguments.command->run ? run_command : arguments.command->direct;
    return arguments.watch ? watch_run(&arguments, once) : once(&arguments);
}

int main(int argc, char **argv)
{
    (void)argc;
    sandbox_become_supervisor_if_asked(argv);
    set_up_process();
    enum status status = run(argv);
    if ((fflush(stdout) != 0 || ferror(stdout)) && errno != EPIPE) {
        console_complain("cannot write the results to standard output");
        status = STATUS_JUDGE_ERROR;
    }
    sandbox_reap();
    place_clean_up();
    cache_trim();
    interrupt_deliver();
    return (int)status;
}
