/* A run outside any problem. */
#include "judge/free_run.h"

#include "base/clock.h"
#include "base/file.h"
#include "base/interrupt.h"
#include "compile/self_test.h"
#include "judge/run_verdict.h"

#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <pthread.h>
#include <stdatomic.h>
#include <sys/eventfd.h>
#include <sys/ioctl.h>
#include <sys/stat.h>

enum { TICK_US = 50000 };

/* A thread copies the input into a pipe: the program must never hold the user's terminal. */
struct feed {
    int from, pipe[2], stop;
    atomic_bool waiting; /* for more input, which is not the program's fault */
};

static void drop_feed(struct feed *feed)
{
    drop_fd(&feed->pipe[0]);
    drop_fd(&feed->pipe[1]);
    drop_fd(&feed->stop);
}

static bool await(const struct feed *feed, int fd, short event)
{
    struct pollfd events[] = {{fd, event, 0}, {feed->stop, POLLIN, 0}};
    return TEMP_FAILURE_RETRY(poll(events, COUNT_OF(events), -1)) > 0 && !events[1].revents;
}

static void *copy_input(void *context)
{
    struct feed *feed = context;
    char chunk[PIPE_BUF]; /* so much can be written without blocking once poll() says so */
    for (bool open = true; open;) {
        feed->waiting = true;
        ssize_t got = await(feed, feed->from, POLLIN) ? read(feed->from, chunk, sizeof chunk) : 0;
        feed->waiting = false;
        open = got > 0 && await(feed, feed->pipe[1], POLLOUT) &&
               fd_write(feed->pipe[1], chunk, (size_t)got);
    }
    drop_fd(&feed->pipe[1]);
    return NULL;
}

static bool wait_patiently(struct sandbox *sandbox, const struct feed *feed, struct error *err)
{
    while (sandbox_is_running(sandbox)) {
        int64_t before_us = clock_now_us();
        if (!sandbox_wait(&sandbox, 1, TICK_US, err))
            return false;
        int unread = 0;
        ioctl(feed->pipe[0], FIONREAD, &unread);
        if (feed->waiting && !unread)
            sandbox_extend(sandbox, clock_now_us() - before_us);
    }
    return true;
}

static bool run_on_stream(struct invocation *run, int input, struct error *err)
{
    SCOPED(drop_feed)
    struct feed feed = {.from = input, .pipe = {-1, -1}, .stop = eventfd(0, EFD_CLOEXEC)};
    if (feed.stop < 0)
        return fail(err, errno, "cannot pass on the input");
    if (!sandbox_pipe(feed.pipe, err))
        return false;
    struct run_spec spec = run->spec;
    spec.input = feed.pipe[0];
    pthread_t thread;
    int failure = pthread_create(&thread, NULL, copy_input, &feed);
    if (failure)
        return fail(err, failure, "cannot pass on the input");
    bool ran = sandbox_start(run->sandbox, &spec, &run->result, err) &&
               wait_patiently(run->sandbox, &feed, err);
    eventfd_write(feed.stop, 1);
    pthread_join(thread, NULL);
    return ran;
}

bool free_run_can_reread(int input)
{
    struct stat status;
    return fstat(input, &status) == 0 && S_ISREG(status.st_mode) && lseek(input, 0, SEEK_CUR) == 0;
}

struct outlet {
    const struct free_run *run;
    struct sandbox *sandbox;
};

/*
 * A reader that has gone, as after `| head`, is no reason to fail; and while a slow one, such as a
 * pager, holds the program up, its clock stands still.
 */
static bool pass_on(const struct outlet *outlet, int fd, const char *bytes, size_t length)
{
    while (length && !interrupted()) {
        struct pollfd room = {fd, POLLOUT, 0};
        int64_t before_us = clock_now_us();
        size_t piece = poll(&room, 1, TICK_US / MS_US) > 0 ? LESSER(length, PIPE_BUF) : 0;
        if (!fd_write(fd, bytes, piece))
            return errno == EPIPE;
        if (clock_now_us() - before_us > MS_US)
            sandbox_extend(outlet->sandbox, clock_now_us() - before_us);
        bytes += piece;
        length -= piece;
    }
    return true;
}

static bool pass_on_output(void *context, const char *bytes, size_t length, struct error *err)
{
    const struct outlet *outlet = context;
    return pass_on(outlet, outlet->run->output, bytes, length) ||
           fail(err, errno, "cannot write the program's output");
}

static void pass_on_errors(void *context, const char *bytes, size_t length)
{
    const struct outlet *outlet = context;
    pass_on(outlet, outlet->run->errors, bytes, length);
}

static bool start_and_wait(struct outlet *outlet, struct invocation *invocation, struct error *err)
{
    const struct free_run *run = outlet->run;
    outlet->sandbox = invocation->sandbox;
    invoke_add_args(invocation, run->args);
    invocation->spec.sink = pass_on_output;
    invocation->spec.errors_sink = pass_on_errors;
    invocation->spec.sink_context = outlet;
    if (run->output_file) /* one may lie in the program's folder */
        unlinkat(sandbox_work_folder(invocation->sandbox), run->output_file, 0);
    if (!free_run_can_reread(run->input))
        return run_on_stream(invocation, run->input, err);
    return (!run->input_file ||
            invoke_add_file(invocation, run->input_file, run->input, true, err)) &&
           invoke_input_file(invocation, run->input, true, err) && invoke_run(invocation, err);
}

static bool pass_on_file(const struct free_run *run, const struct sandbox *sandbox,
                         struct arena *arena, struct test_result *result, struct error *err)
{
    SCOPED(drop_fd) int written = sandbox_fetch(sandbox, run->output_file);
    if (written >= 0)
        return fd_copy(written, run->output, fd_size(written)) || errno == EPIPE ||
               fail(err, errno, "cannot write the program's output");
    if (result->verdict == VERDICT_AC) {
        result->verdict = VERDICT_WA;
        result->message = arena_format(arena, "did not write the file %s", run->output_file);
    }
    return true;
}

bool free_run(const struct free_run *run, struct arena *arena, struct test_result *result,
              struct error *err)
{
    const struct language *language = run->program->language;
    const struct limits *limits = &run->limits;
    struct run_limits allowed = invoke_solution_limits(*limits);
    if (run->output_file)
        allowed.free_file_bytes = allowed.file_bytes;
    struct outlet outlet = {.run = run};
    SCOPED(sandbox_pool_close) struct sandbox_pool pool = {0};
    SCOPED(invoke_free) struct invocation invocation = {0};
    if (!invoke_prepare(&pool, run->program, SANDBOX_SOLUTION, allowed, &invocation, err) ||
        !start_and_wait(&outlet, &invocation, err))
        return false;
    const struct run_facts *facts = &invocation.result.facts;
    *result = (struct test_result){.verdict = run_verdict(&invocation.result, language, limits),
                                   .ran = true,
                                   .cpu_us = facts->cpu_us,
                                   .memory_bytes = facts->memory_bytes};
    if (result->verdict != VERDICT_AC) {
        SCOPED(drop_text) char *reason = run_reason(result->verdict, &invocation.result, limits);
        result->message = arena_text(arena, reason);
    }
    if (result->verdict != VERDICT_AC && !run_clears_host(&invocation.result, limits, err))
        return false;
    bool crashed = result->verdict == VERDICT_RTE || result->verdict == VERDICT_MLE ||
                   result->verdict == VERDICT_SV;
    if (crashed && run->program->toolchain->runtime &&
        !self_test_passes_within(language, limits->memory_bytes, err))
        return false;
    return !run->output_file || pass_on_file(run, invocation.sandbox, arena, result, err);
}
