/* Warm starts: an interpreter that stays in the sandbox, and forks for each run. */
#include "sandbox/fork_server.h"

#include "base/clock.h"
#include "base/file.h"
#include "base/list.h"
#include "sandbox/policy.h"
#include "sandbox/spawn.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>

enum { PATIENCE_MS = 30 * 1000, NO_CALL = -1 };

/* A child inherits the server's hard limit on CPU time, so that must be above any run's. */
#define SERVER_CPU_US (SECOND_US * 60 * 60 * 24 * 30)

static struct {
    pid_t pid; /* 0: none runs */
    int socket;
    struct buffer command; /* its arguments and environment */
    int64_t stack_bytes;   /* which decides its layout and its threads' stacks */
} server = {.socket = -1};

/* False, to end the step that had to give up. Nothing else runs in the namespace. */
static bool stop_server(void)
{
    if (server.pid)
        kill(-1, SIGKILL);
    while (TEMP_FAILURE_RETRY(waitpid(-1, NULL, __WALL)) > 0)
        continue;
    server.pid = 0;
    drop_fd(&server.socket);
    return false;
}

/*
 * Lets our own code allocate until it makes the call `wanted`, or with NO_CALL until the server
 * writes. False if anything else happens first.
 */
static bool await(int listener, long wanted, struct seccomp_notif *call)
{
    for (;;) {
        struct pollfd events[] = {{server.socket, POLLIN, 0}, {listener, POLLIN, 0}};
        if (TEMP_FAILURE_RETRY(poll(events, COUNT_OF(events), PATIENCE_MS)) <= 0)
            return false;
        if (events[0].revents)
            return wanted == NO_CALL;
        if (!spawn_receive_call(listener, call))
            continue;
        if (wanted != NO_CALL && call->data.nr == wanted)
            return true;
        enum call_kind kind = policy_classify(&call->data);
        if (kind == CALL_FORBIDDEN || kind == CALL_EXEC)
            return false;
        spawn_answer_call(listener, call, kind == CALL_UNSUPPORTED ? ENOSYS : 0);
    }
}

/* Its streams are like a run's: the input can be sought in, and the outputs cannot. */
static bool start_server(struct supervisor *supervisor, const struct supervisor_request *run,
                         const struct backstop *backstop)
{
    int ends[2];
    SCOPED(drop_fd) int nothing = open("/dev/null", O_RDONLY | O_CLOEXEC);
    if (nothing < 0 || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) < 0)
        return false;
    server.socket = ends[0];
    SCOPED(drop_fd) int far_end = ends[1];
    struct supervisor_request request = {.argv = run->server_argv,
                                         .environment = run->environment,
                                         .limits = run->limits,
                                         .streams = {nothing, far_end, far_end}};
    request.limits.cpu_us = SERVER_CPU_US;
    struct error ignored; /* a cold start meets the same trouble, and reports it */
    return spawn_program(supervisor, &request, backstop, &server.pid, &ignored);
}

static bool have_server(struct supervisor *supervisor, const struct supervisor_request *request,
                        const struct backstop *backstop)
{
    SCOPED(buffer_free) struct buffer command = {0};
    wire_pack(&command, request->server_argv);
    wire_pack(&command, request->environment);
    if (server.pid && server.stack_bytes == request->limits.stack_bytes &&
        server.command.length == command.length &&
        memcmp(server.command.bytes, command.bytes, command.length) == 0)
        return true;
    stop_server();
    buffer_free(&server.command);
    buffer_add(&server.command, command.bytes, command.length);
    server.stack_bytes = request->limits.stack_bytes;
    return start_server(supervisor, request, backstop);
}

static bool give_fd(int listener, const struct seccomp_notif *call, int fd, int number)
{
    struct seccomp_notif_addfd gift = {.id = call->id,
                                       .flags = SECCOMP_ADDFD_FLAG_SETFD,
                                       .srcfd = (uint32_t)fd,
                                       .newfd = (uint32_t)number};
    return ioctl(listener, SECCOMP_IOCTL_NOTIF_ADDFD, &gift) == number;
}

static bool give_request(const struct supervisor *supervisor,
                         const struct supervisor_request *request, const struct seccomp_notif *call)
{
    SCOPED(buffer_free) struct buffer words = {0};
    wire_pack(&words, LIST(supervisor->work_path));
    wire_pack(&words, request->argv);
    SCOPED(drop_fd) int file = memfd_create("request", MFD_CLOEXEC);
    bool given = file >= 0 && fd_write(file, words.bytes, words.length) &&
                 give_fd(supervisor->listener, call, file, SANDBOX_WARM_REQUEST_FD);
    for (int stream = 0; given && stream < (int)COUNT_OF(request->streams); stream++)
        given = give_fd(supervisor->listener, call, request->streams[stream], stream);
    return given;
}

bool fork_server_spawn(struct supervisor *supervisor, const struct supervisor_request *request,
                       const struct backstop *backstop, pid_t *pid, int *ended)
{
    int listener = supervisor->listener;
    struct seccomp_notif call;
    if (!supervisor->setup.namespaces || listener < 0 ||
        !have_server(supervisor, request, backstop) ||
        !spawn_reset_pids(supervisor, IGNORE_ERROR) ||
        send(server.socket, "", 1, MSG_NOSIGNAL) != 1 || !await(listener, SYS_clone, &call) ||
        !spawn_answer_call(listener, &call, 0) || !await(listener, SYS_setpgid, &call))
        return stop_server();
    *pid = (pid_t)call.pid;
    *ended = server.socket;
    return (backstop_apply(supervisor, backstop, &request->limits, *pid) &&
            give_request(supervisor, request, &call) && spawn_answer_call(listener, &call, 0)) ||
           stop_server();
}

bool fork_server_wait(const struct supervisor *supervisor, struct child_ending *ending)
{
    char line[96] = "";
    struct seccomp_notif call;
    if (!await(supervisor->listener, NO_CALL, &call) ||
        read(server.socket, line, sizeof line - 1) <= 0)
        return stop_server();
    char *rest = line;
    ending->status = (int)strtol(rest, &rest, 10);
    ending->cpu_us = strtoll(rest, &rest, 10);
    ending->memory_bytes = strtoll(rest, &rest, 10) * KIB;
    return true;
}
