/* Watching one program from its start to its end. */
#include "sandbox/supervise.h"

#include "base/clock.h"
#include "base/folder.h"
#include "sandbox/fork_server.h"
#include "sandbox/policy.h"
#include "sandbox/spawn.h"
#include "sandbox/usage.h"

#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>

enum {
    SHORTEST_NAP_US = 250,
    SOLUTION_NAP_US = 4000,
    TOOL_NAP_US = 20000,
    PROGRESS_WINDOW_US = 200000,
    LEAST_CPU_SHARE = 20, /* a program that computes 1/20 of the time is not just waiting */
    LONGEST_WALL = 30,    /* times the wall limit, however busy the machine is */
};

struct watch {
    struct supervisor *supervisor;
    const struct supervisor_request *request;
    struct run_limits limits;
    struct run_facts *facts;
    struct backstop backstop;
    pid_t pid;
    int process; /* becomes readable when it has ended */
    int64_t started_us, looked_us, next_look_us;
    int64_t given_file_bytes;
    int64_t shared_bytes;  /* all the shared anonymous memory that it has ever mapped */
    int64_t served_cpu_us; /* what the supervisor has spent on its chmod calls */
    int64_t window_start_us, window_cpu_us;
    bool progressing;
};

static void stop(struct watch *watch, enum run_stop why)
{
    if (watch->facts->stop == STOP_NONE)
        watch->facts->stop = why;
}

static bool is_solution(const struct watch *watch)
{
    return watch->supervisor->setup.policy == SANDBOX_SOLUTION;
}

/* Holds what was used against the limits; `leader` is 0 once the program is gone. */
static void account(struct watch *watch, pid_t leader, int64_t cpu_us, int64_t memory_bytes)
{
    const struct run_limits *limits = &watch->limits;
    struct run_facts *facts = watch->facts;
    int64_t files =
        usage_file_bytes(watch->supervisor, leader, limits->file_bytes) - watch->given_file_bytes;
    if (files > limits->file_bytes + FILE_SLACK_BYTES)
        stop(watch, STOP_FILES);
    memory_bytes += GREATER(LESSER(files, limits->file_bytes) - limits->free_file_bytes, 0);
    facts->cpu_us = GREATER(facts->cpu_us, cpu_us + watch->served_cpu_us);
    facts->memory_bytes = GREATER(facts->memory_bytes, memory_bytes);
    if (facts->memory_bytes > limits->memory_bytes)
        stop(watch, STOP_MEMORY);
    if (facts->cpu_us > limits->cpu_us)
        stop(watch, STOP_CPU);
}

/* Whether its output is not being read, as when the grader was suspended with Ctrl-Z. */
static bool is_held_up(const struct watch *watch)
{
    const struct supervisor_request *request = watch->request;
    for (size_t i = 0; i < COUNT_OF(request->streams); i++) {
        struct pollfd room = {request->streams[i], POLLOUT, 0};
        int unread = 0;
        if (request->captured[i] && poll(&room, 1, 0) == 0 &&
            ioctl(room.fd, FIONREAD, &unread) == 0 && unread >= PIPE_BUF)
            return true;
    }
    return false;
}

/* Whether it has ended, or made a call that the supervisor has yet to answer. */
static bool awaits_supervisor(const struct watch *watch)
{
    struct pollfd events[] = {{watch->process, POLLIN, 0},
                              {watch->supervisor->listener, POLLIN, 0}};
    return poll(events, COUNT_OF(events), 0) > 0;
}

/* A program that is slow only because of the host or the grader must not run out of wall time. */
static void check_wall(struct watch *watch, int64_t now_us)
{
    if (now_us - watch->looked_us > PROGRESS_WINDOW_US) /* the supervisor did not get to run */
        watch->limits.wall_us += now_us - watch->looked_us;
    int64_t window_us = now_us - watch->window_start_us;
    if (window_us >= PROGRESS_WINDOW_US) {
        int64_t computed_us = watch->facts->cpu_us - watch->window_cpu_us;
        watch->progressing = computed_us * LEAST_CPU_SHARE >= window_us;
        watch->window_start_us = now_us;
        watch->window_cpu_us = watch->facts->cpu_us;
    }
    int64_t wall_us = now_us - watch->started_us;
    if (wall_us <= watch->limits.wall_us)
        return;
    if (is_held_up(watch))
        watch->limits.wall_us = wall_us + PROGRESS_WINDOW_US;
    else if (wall_us > watch->limits.wall_us * LONGEST_WALL ||
             (!watch->progressing && !usage_is_busy(watch->supervisor, watch->pid) &&
              !awaits_supervisor(watch) && !is_held_up(watch)))
        stop(watch, STOP_WALL);
}

static void plan_next_look(struct watch *watch, int64_t now_us)
{
    int cores = CPU_COUNT(&watch->supervisor->setup.cores);
    int64_t left_us = (watch->limits.cpu_us - watch->facts->cpu_us) / GREATER(cores, 1);
    int64_t nap_us = LESSER(left_us, is_solution(watch) ? SOLUTION_NAP_US : TOOL_NAP_US);
    watch->next_look_us = now_us + GREATER(nap_us, SHORTEST_NAP_US);
    /* A program can make a look slow, but must not keep the supervisor from its other work. */
    watch->looked_us = clock_now_us();
    watch->next_look_us = GREATER(watch->next_look_us, watch->looked_us + SHORTEST_NAP_US / 2);
}

static void look(struct watch *watch, int64_t now_us)
{
    struct usage usage = usage_measure(watch->supervisor, watch->pid);
    int64_t unmapped_bytes = GREATER(watch->shared_bytes - usage.shared_bytes, 0);
    account(watch, watch->pid, usage.cpu_us, usage.memory_bytes + unmapped_bytes);
    if (usage.tasks > backstop_most_tasks(watch->supervisor))
        stop(watch, STOP_TASKS);
    if (is_solution(watch) && !watch->supervisor->setup.huge_mappings &&
        !backstop_follow(&watch->backstop, watch->pid, usage.data_bytes))
        watch->facts->refused_bytes = usage.data_bytes;
    check_wall(watch, now_us);
    plan_next_look(watch, now_us);
}

/* Raises the data limit ahead of a large request, or notes that the kernel will refuse it. */
static void make_room(struct watch *watch, uint64_t length)
{
    struct backstop *backstop = &watch->backstop;
    int64_t bytes = (int64_t)LESSER(length, (uint64_t)INT64_MAX / 2);
    if (bytes <= backstop->headroom)
        backstop->headroom -= bytes;
    else if (!backstop_follow(backstop, watch->pid,
                              usage_measure(watch->supervisor, watch->pid).data_bytes + bytes))
        watch->facts->refused_bytes = bytes;
}

static void weigh_mapping(struct watch *watch, const struct seccomp_data *call)
{
    uint64_t length = call->args[1];
    /* Every thread's stack is as large as the memory limit, and is rarely touched. */
    bool thread_stack = call->args[3] & MAP_STACK && length <= 4 * GIB;
    if (thread_stack && watch->backstop.ceiling < MOST_SOLUTION_TASKS * watch->backstop.margin)
        watch->backstop.ceiling += (int64_t)length;
    if (thread_stack || call->args[2] & PROT_WRITE)
        make_room(watch, length);
}

static void count_shared_mapping(struct watch *watch, uint64_t length)
{
    const uint64_t beyond_any_limit = 1024 * GIB;
    watch->shared_bytes += (int64_t)LESSER(length, beyond_any_limit);
    account(watch, watch->pid, 0, watch->shared_bytes);
}

/*
 * A linker's product must run, and that is all that chmod is for. The program decides how long the
 * walk takes and how often it comes, so the time is the program's.
 */
static void serve_chmod(struct watch *watch, const struct seccomp_data *call)
{
    uint64_t mode = call->args[call->nr == SYS_fchmodat ? 2 : 1];
    if (!(mode & S_IXUSR))
        return;
    int64_t before_us = clock_thread_us();
    folder_make_executable(watch->supervisor->work);
    watch->served_cpu_us += clock_thread_us() - before_us;
}

static void serve_call(struct watch *watch)
{
    struct seccomp_notif call;
    if (!spawn_receive_call(watch->supervisor->listener, &call))
        return;
    enum call_kind kind = policy_classify(&call.data);
    if (kind == CALL_FORBIDDEN || (kind == CALL_EXEC && is_solution(watch))) {
        policy_describe(&call.data, watch->facts->syscall, sizeof watch->facts->syscall);
        stop(watch, STOP_SYSCALL);
        return;
    }
    if (kind == CALL_CHMOD) {
        serve_chmod(watch, &call.data);
        spawn_answer_call(watch->supervisor->listener, &call, ANSWER_DONE);
        return;
    }
    if (kind == CALL_MMAP)
        weigh_mapping(watch, &call.data);
    if (kind == CALL_SHARED_MMAP)
        count_shared_mapping(watch, call.data.args[1]);
    if (kind == CALL_MREMAP && call.data.args[2] > call.data.args[1])
        make_room(watch, call.data.args[2] - call.data.args[1]);
    spawn_answer_call(watch->supervisor->listener, &call, kind == CALL_UNSUPPORTED ? ENOSYS : 0);
}

static void serve_grader(struct watch *watch)
{
    struct message message;
    if (!wire_receive(SUPERVISOR_SOCKET, &message, &(struct attachment){0}) ||
        message.kind == MESSAGE_STOP) {
        stop(watch, STOP_REQUESTED);
    } else if (message.kind == MESSAGE_EXTEND) {
        watch->limits.wall_us += message.extend_us;
    } else if (message.kind == MESSAGE_GLANCE) {
        message = (struct message){.kind = MESSAGE_GLANCED,
                                   .glance = {usage_measure(watch->supervisor, watch->pid).cpu_us,
                                              usage_is_busy(watch->supervisor, watch->pid)}};
        wire_send(SUPERVISOR_SOCKET, &message, NULL);
    }
}

static bool follow(struct watch *watch, struct error *err)
{
    if (watch->process < 0)
        return fail(err, errno, "cannot watch the program");
    plan_next_look(watch, watch->started_us);
    while (watch->facts->stop == STOP_NONE) {
        int64_t now_us = clock_now_us();
        if (now_us >= watch->next_look_us) {
            look(watch, now_us);
            continue;
        }
        struct pollfd events[] = {{watch->process, POLLIN, 0},
                                  {watch->supervisor->listener, POLLIN, 0},
                                  {SUPERVISOR_SOCKET, POLLIN, 0}};
        struct timespec nap = us_to_timespec(watch->next_look_us - now_us);
        if (ppoll(events, COUNT_OF(events), &nap, NULL) < 0 && errno != EINTR)
            return fail(err, errno, "cannot wait for the program");
        if (events[0].revents)
            break;
        if (events[1].revents)
            serve_call(watch);
        if (events[2].revents)
            serve_grader(watch);
    }
    return true;
}

static int64_t timeval_to_us(struct timeval time)
{
    return time.tv_sec * SECOND_US + time.tv_usec;
}

/* No process can leave the group, and orphans come to the supervisor, so this finds them all. */
static void wait_for_all(pid_t leader, struct child_ending *ending)
{
    int status = 0;
    struct rusage used;
    for (pid_t pid; (pid = TEMP_FAILURE_RETRY(wait4(-1, &status, __WALL, &used))) > 0;) {
        ending->cpu_us += timeval_to_us(used.ru_utime) + timeval_to_us(used.ru_stime);
        ending->memory_bytes = GREATER(ending->memory_bytes, used.ru_maxrss * KIB);
        if (pid == leader)
            ending->status = status;
    }
}

static void reap(struct watch *watch)
{
    struct run_facts *facts = watch->facts;
    facts->wall_us = clock_now_us() - watch->started_us;
    kill(-watch->pid, SIGKILL);
    struct child_ending ending = {0};
    if (watch->supervisor->setup.warm) {
        kill(watch->pid, SIGKILL); /* it may not have got to making its group */
        facts->needs_cold_start =
            !fork_server_wait(watch->supervisor, &ending) || facts->stop == STOP_SYSCALL;
    } else {
        wait_for_all(watch->pid, &ending);
    }
    facts->exit_code = WIFEXITED(ending.status) ? WEXITSTATUS(ending.status) : -1;
    facts->signal = WIFSIGNALED(ending.status) ? WTERMSIG(ending.status) : 0;
    if (facts->signal == SIGSYS && watch->supervisor->listener < 0)
        stop(watch, STOP_SYSCALL);
    if (facts->signal == SIGXFSZ)
        stop(watch, STOP_FILES);
    account(watch, 0, ending.cpu_us, ending.memory_bytes);
}

bool supervise(struct supervisor *supervisor, struct supervisor_request *request,
               struct run_facts *facts, struct error *err)
{
    *facts = (struct run_facts){.exit_code = -1};
    struct watch watch = {.supervisor = supervisor,
                          .request = request,
                          .limits = request->limits,
                          .facts = facts,
                          .backstop = backstop_plan(supervisor, &request->limits),
                          .given_file_bytes = usage_file_bytes(supervisor, 0, 0)};
    if (request->limits.static_bytes > watch.backstop.ceiling) {
        /* The kernel would kill it inside exec, which looks like any other crash. */
        facts->refused_bytes = request->limits.static_bytes;
        return true;
    }
    watch.started_us = watch.window_start_us = clock_now_us();
    SCOPED(drop_fd) int pidfd = -1;
    if (supervisor->setup.warm) {
        facts->needs_cold_start =
            !fork_server_spawn(supervisor, request, &watch.backstop, &watch.pid, &watch.process);
        if (facts->needs_cold_start)
            return true;
    } else {
        if (!spawn_program(supervisor, request, &watch.backstop, &watch.pid, err))
            return false;
        watch.process = pidfd = (int)syscall(SYS_pidfd_open, watch.pid, 0);
    }
    /* A program at the other end of a stream must see it close. */
    for (size_t i = 0; i < COUNT_OF(request->streams); i++) {
        if (!request->captured[i])
            drop_fd(&request->streams[i]);
    }
    for (size_t i = 0; i < request->extra_fd_count; i++)
        drop_fd(&request->extra_fds[i]);
    bool followed = follow(&watch, err);
    reap(&watch);
    return followed;
}
