/* Starting a program, and taking in its output until it ends: the grader's side of a run. */
#include "sandbox/handle.h"

#include "base/clock.h"
#include "base/interrupt.h"
#include "base/list.h"

#include <fcntl.h>
#include <poll.h>
#include <string.h>

enum {
    CHUNK = 128 * 1024,
    LARGE_PIPE = 1024 * 1024,
    /*
     * Waking a reader costs the writer several microseconds, which would be charged to a program
     * that flushes every line. So after each read, the pipes are left to fill for a moment.
     */
    NAP_US = 300,
    FIRST_NAP_US = 4000, /* most runs are over by then, and wake the grader once */
};

/* Debugging output is common and harmless, so standard error may be larger than the output. */
#define LEAST_ERROR_LIMIT (256 * MIB)

static bool open_capture(int *reader, int *writer, struct error *err)
{
    int ends[2];
    if (!sandbox_pipe(ends, err))
        return false;
    *reader = ends[0];
    *writer = ends[1];
    return fcntl(*reader, F_SETFL, O_NONBLOCK) == 0 || fail(err, errno, "cannot set up a pipe");
}

bool sandbox_start(struct sandbox *sandbox, const struct run_spec *spec, struct run_result *result,
                   struct error *err)
{
    if (!spec->keep_work && !sandbox_clear(sandbox, err))
        return false;
    SCOPED(drop_fd) int input = -1;
    SCOPED(drop_fd) int output = -1;
    SCOPED(drop_fd) int errors = -1;
    drop_fd(&sandbox->output);
    drop_fd(&sandbox->errors);
    if ((!spec->input && !(sandbox_input_new(&input, err) && sandbox_input_seal(input, err))) ||
        (!spec->output && !open_capture(&sandbox->output, &output, err)) ||
        (!spec->errors_to_output && !open_capture(&sandbox->errors, &errors, err)))
        return false;

    SCOPED(buffer_free) struct buffer text = {0};
    wire_pack(&text, spec->argv);
    wire_pack(&text, spec->server_argv);
    wire_pack(&text, spec->environment);
    struct attachment attached = {.text = text.bytes, .length = text.length, .fd_count = 3};
    attached.fds[0] = spec->input ? spec->input : input;
    attached.fds[1] = spec->output ? spec->output : output;
    attached.fds[2] = spec->errors_to_output ? attached.fds[1] : errors;
    for (size_t i = 0; i < spec->extra_fd_count; i++)
        attached.fds[attached.fd_count++] = spec->extra_fds[i];
    struct message message = {
        .kind = MESSAGE_RUN,
        .run = {.limits = spec->limits, .argument_count = list_length(spec->argv)}};
    message.run.server_argument_count = list_length(spec->server_argv);
    message.run.captured[STDOUT_FILENO] = !spec->output;
    message.run.captured[STDERR_FILENO] = !spec->errors_to_output;
    if (!handle_send(sandbox, &message, &attached, err))
        return false;

    sandbox->work_used = sandbox->setup.policy == SANDBOX_TOOL;
    sandbox->spec = spec;
    sandbox->result = result;
    sandbox->output_grown = false;
    sandbox->flooded = STOP_NONE;
    result->output_bytes = result->error_bytes = 0;
    return true;
}

bool sandbox_is_running(const struct sandbox *sandbox)
{
    return sandbox->spec != NULL;
}

void sandbox_stop(struct sandbox *sandbox)
{
    if (sandbox->spec)
        wire_send(sandbox->socket, &(struct message){.kind = MESSAGE_STOP}, NULL);
}

void sandbox_extend(struct sandbox *sandbox, int64_t wall_us)
{
    if (sandbox->spec)
        wire_send(sandbox->socket, &(struct message){.kind = MESSAGE_EXTEND, .extend_us = wall_us},
                  NULL);
}

static void note_flood(struct sandbox *sandbox, enum run_stop stream)
{
    sandbox->flooded = stream;
    sandbox_stop(sandbox);
}

static bool take_output(struct sandbox *sandbox, const char *bytes, size_t length,
                        struct error *err)
{
    const struct run_spec *spec = sandbox->spec;
    int64_t room = spec->limits.output_bytes - sandbox->result->output_bytes;
    sandbox->result->output_bytes += (int64_t)length;
    if ((int64_t)length > room)
        note_flood(sandbox, STOP_OUTPUT);
    if (!sandbox->output_grown && sandbox->result->output_bytes > 16 * KIB) {
        sandbox->output_grown = true;
        fcntl(sandbox->output, F_SETPIPE_SZ, LARGE_PIPE);
    }
    return !spec->sink || spec->sink(spec->sink_context, bytes, LESSER(length, (size_t)room), err);
}

static void add_to_tail(struct buffer *tail, const char *bytes, size_t length)
{
    buffer_add(tail, bytes, length);
    if (tail->length < 2 * (size_t)RUN_TAIL_KEPT)
        return;
    memmove(tail->bytes, tail->bytes + tail->length - RUN_TAIL_KEPT, RUN_TAIL_KEPT);
    buffer_resize(tail, RUN_TAIL_KEPT);
}

static void take_errors(struct sandbox *sandbox, const char *bytes, size_t length)
{
    struct run_result *result = sandbox->result;
    if (sandbox->spec->errors_sink)
        sandbox->spec->errors_sink(sandbox->spec->sink_context, bytes, length);
    if (sandbox->spec->errors_tail)
        add_to_tail(sandbox->spec->errors_tail, bytes, length);
    size_t had = (size_t)LESSER(result->error_bytes, RUN_ERRORS_KEPT);
    memcpy(result->errors_start + had, bytes, LESSER(length, RUN_ERRORS_KEPT - had));
    size_t fresh = LESSER(length, RUN_ERRORS_KEPT);
    size_t old = LESSER(had, RUN_ERRORS_KEPT - fresh);
    memmove(result->errors_end, result->errors_end + had - old, old);
    memcpy(result->errors_end + old, bytes + length - fresh, fresh);
    if (result->error_bytes < 16 * KIB && result->error_bytes + (int64_t)length >= 16 * KIB)
        fcntl(sandbox->errors, F_SETPIPE_SZ, LARGE_PIPE);
    result->error_bytes += (int64_t)length;
    if (result->error_bytes > GREATER(sandbox->spec->limits.output_bytes, LEAST_ERROR_LIMIT))
        note_flood(sandbox, STOP_ERROR_OUTPUT);
}

/* Reads what is in a pipe now. Once a limit is passed, the rest is left there. */
static bool drain(struct sandbox *sandbox, int *pipe, bool *took, struct error *err)
{
    char chunk[CHUNK];
    while (*pipe >= 0 && !sandbox->flooded) {
        ssize_t got = read(*pipe, chunk, sizeof chunk);
        if (got == 0)
            drop_fd(pipe);
        if (got <= 0)
            break;
        *took = true;
        if (pipe == &sandbox->errors)
            take_errors(sandbox, chunk, (size_t)got);
        else if (!take_output(sandbox, chunk, (size_t)got, err))
            return false;
        if (got < CHUNK) /* a pipe gives all that it has */
            break;
    }
    return true;
}

static bool drain_both(struct sandbox *sandbox, bool *took, struct error *err)
{
    return drain(sandbox, &sandbox->output, took, err) &&
           drain(sandbox, &sandbox->errors, took, err);
}

static bool take_message(struct sandbox *sandbox, struct error *err)
{
    struct message message;
    if (!handle_receive(sandbox, &message, err))
        return fail_in(err, "sandbox");
    bool took = false;
    if (!drain_both(sandbox, &took, err))
        return false;
    if (message.kind == MESSAGE_GLANCED) {
        sandbox->glance = message.glance;
        sandbox->glanced = true;
        return true;
    }
    sandbox->result->facts = message.facts;
    sandbox->warm_credit += message.facts.needs_cold_start ? -1 : 1;
    if (sandbox->flooded && message.facts.stop != STOP_SYSCALL)
        sandbox->result->facts.stop = sandbox->flooded;
    drop_fd(&sandbox->output);
    drop_fd(&sandbox->errors);
    sandbox->spec = NULL;
    return true;
}

/* One round of waiting. `event` is set if a supervisor has spoken, `took` if there was output. */
static bool serve(struct sandbox *const *sandboxes, size_t count, bool napping, int64_t timeout_us,
                  bool *event, bool *took, struct error *err)
{
    struct pollfd events[1 + 3 * SANDBOX_MOST_AT_ONCE];
    events[0] = (struct pollfd){interrupt_fd(), POLLIN, 0};
    for (size_t i = 0; i < count; i++) {
        const struct sandbox *sandbox = sandboxes[i];
        bool reading = !napping && !sandbox->flooded;
        events[1 + 3 * i] = (struct pollfd){sandbox->spec ? sandbox->socket : -1, POLLIN, 0};
        events[2 + 3 * i] = (struct pollfd){reading ? sandbox->output : -1, POLLIN, 0};
        events[3 + 3 * i] = (struct pollfd){reading ? sandbox->errors : -1, POLLIN, 0};
    }
    struct timespec timeout = us_to_timespec(timeout_us);
    if (ppoll(events, 1 + 3 * count, timeout_us < 0 ? NULL : &timeout, NULL) < 0 && errno != EINTR)
        return fail(err, errno, "cannot wait for the sandbox");
    if (interrupted())
        return fail(err, 0, "interrupted");
    for (size_t i = 0; i < count; i++) {
        bool spoke = events[1 + 3 * i].revents != 0;
        *event = *event || spoke;
        if (!(spoke ? take_message(sandboxes[i], err) : drain_both(sandboxes[i], took, err)))
            return false;
    }
    return true;
}

bool sandbox_wait(struct sandbox *const *sandboxes, size_t count, int64_t timeout_us,
                  struct error *err)
{
    int64_t deadline_us = timeout_us < 0 ? INT64_MAX : clock_now_us() + timeout_us;
    int64_t nap_us = FIRST_NAP_US;
    for (bool event = false; !event;) {
        int64_t left_us = deadline_us - clock_now_us();
        if (left_us <= 0)
            break;
        int64_t wait_us = nap_us ? LESSER(nap_us, left_us) : timeout_us < 0 ? -1 : left_us;
        bool took = false;
        if (!serve(sandboxes, count, nap_us > 0, wait_us, &event, &took, err))
            return false;
        nap_us = took ? NAP_US : 0;
    }
    return true;
}

bool sandbox_run(struct sandbox *sandbox, const struct run_spec *spec, struct run_result *result,
                 struct error *err)
{
    return sandbox_start(sandbox, spec, result, err) && sandbox_wait(&sandbox, 1, -1, err);
}

bool sandbox_glance(struct sandbox *sandbox, struct run_glance *glance, struct error *err)
{
    sandbox->glanced = false;
    if (sandbox->spec &&
        (!handle_send(sandbox, &(struct message){.kind = MESSAGE_GLANCE}, NULL, err) ||
         !sandbox_wait(&sandbox, 1, -1, err)))
        return false;
    *glance = sandbox->glanced ? sandbox->glance
                               : (struct run_glance){.cpu_us = sandbox->result->facts.cpu_us};
    return true;
}
