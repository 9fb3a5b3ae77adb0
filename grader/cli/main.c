/* The entry point: read the command line, run a command, show its results. */
#include "base/cache.h"
#include "base/cores.h"
#include "base/interrupt.h"
#include "base/path.h"
#include "base/places.h"
#include "base/suspension.h"
#include "base/text.h"
#include "base/version.h"
#include "cli/arguments.h"
#include "cli/console.h"
#include "cli/outputs.h"
#include "cli/watch.h"
#include "commands/class_outputs.h"
#include "commands/operands.h"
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

static void warn_of_small_stacks(const struct arguments *arguments)
{
    struct rlimit stack;
    if (arguments->command->bit & (FOR_GRADING | FOR_RUN) && getrlimit(RLIMIT_STACK, &stack) == 0 &&
        stack.rlim_max < 256 * MIB)
        console_complain("warning: this host holds stacks to %ld MiB, so a crash may be a "
                         "judge error; see `grader doctor`",
                         (long)(stack.rlim_max / MIB));
}

static bool find_problem_of_source(struct arguments *arguments, struct error *err)
{
    SCOPED(drop_text) char *source = xstrdup(arguments->operands.items[0]);
    SCOPED(drop_text) char *problem = NULL;
    if (!operands_find_for(source, &problem, err))
        return false;
    list_free(&arguments->operands);
    list_extend(&arguments->operands, LIST(problem, source));
    arguments->request.operands = arguments->operands.items;
    SCOPED(drop_text) char *real = path_real(problem);
    console_complain("the problem is %s", text_is(problem, ".") && real ? real : problem);
    return true;
}

/* A results document holds the holes of one problem, so harden is called for each in turn. */
static bool find_operands(struct arguments *arguments, struct list *problems, struct error *err)
{
    enum command_bit command = arguments->command->bit;
    const char *folder = NULL;
    if (command == FOR_JUDGE && arguments->operands.count == 1)
        return find_problem_of_source(arguments, err);
    if (arguments->operands.count || !(command & (FOR_VERIFY | FOR_GENERATE | FOR_HARDEN)))
        return true;
    SCOPED(list_free) struct list found = {0};
    if (!operands_find_here(&folder, &found, err))
        return false;
    list_add(&arguments->operands, folder);
    arguments->request.operands = arguments->operands.items;
    if (command == FOR_HARDEN)
        list_extend(problems, found.items);
    return problems->count < 2 || !(arguments->json || arguments->outs.count) ||
           fail(err, 0,
                "there are %zu problems here, and a report tells of one; name it, as in `grader "
                "harden %s`",
                problems->count, problems->items[0]);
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
    warn_of_small_stacks(arguments);
    if (arguments->feedback && request->shard.count)
        return fail(err, 0,
                    "a shard holds only part of each contestant's work; give --feedback to `grader "
                    "report`");
    if (arguments->gradescope && (arguments->operands.count > 2 || request->tests.count))
        return fail(err, 0,
                    "--gradescope tells of one whole grading; give one submission, and no --test");
    EACH (operand, request->operands) /* problems, and other people's submissions */
        toolchain_keep_secret(*operand);
    const struct language *language = NULL;
    int64_t cache_bytes = 0;
    return cache_bound(&cache_bytes, err) && languages_load(request->languages, err) &&
           (!request->language || language_find(request->language, &language, err)) &&
           outputs_allowed(arguments, err);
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
    if (arguments->gradescope && !report_save_gradescope(results, arguments->gradescope, &err)) {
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

static enum status run_and_show(const struct arguments *arguments)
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
    objective_relate(&results);
    watch_note_results(&results);
    return show(arguments, &results) ? status : STATUS_JUDGE_ERROR;
}

static enum status run_command(const struct arguments *arguments)
{
    SCOPED(list_free) struct list stamps = {0};
    outputs_stamp(arguments, &stamps);
    enum status status = run_and_show(arguments);
    if (status >= STATUS_WRONG_CALL && !interrupted())
        outputs_retire_stale(arguments, &stamps);
    return status;
}

static enum status run_on_each(const struct arguments *arguments, const struct list *problems)
{
    enum status worst = STATUS_GOOD;
    for (size_t i = 0; i < problems->count && !interrupted(); i++) {
        struct arguments one = *arguments;
        one.request.operands = LIST(problems->items[i]);
        enum status status = run_command(&one);
        worst = GREATER(worst, status);
    }
    return worst;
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
    if (understood && arguments.command->bit & (FOR_JUDGE | FOR_RUN) && !arguments.watch)
        sandbox_start_ahead();
    SCOPED(list_free) struct list problems = {0};
    if (!understood || !find_operands(&arguments, &problems, &err) ||
        !get_ready(&arguments, &err)) {
        console_complain("%s", err.text);
        return STATUS_WRONG_CALL;
    }
    if (problems.count)
        return run_on_each(&arguments, &problems);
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
    place_clean_up();
    cache_trim();
    sandbox_reap(); /* last, as the namespaces come down meanwhile */
    interrupt_deliver();
    return (int)status;
}
