/*
 * Starting a program under the supervisor's filter.
 *
 * Loading a filter costs a third as much as starting a program, and inheriting one costs nothing.
 * So a spawner thread loads it once, and programs are its children. The filter passes the
 * spawner's vfork and the child's exec to the supervisor like any other forbidden call. The
 * supervisor approves whatever it is asked between waking the spawner and approving that exec: all
 * earlier programs have been reaped, so nothing untrusted exists to ask.
 *
 * A process can have only one listener above it. Where the host holds one, each child loads a
 * filter of its own that decides everything by itself.
 */
#include "sandbox/spawn.h"

#include "sandbox/policy.h"

#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <sys/eventfd.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/statvfs.h>
#include <sys/syscall.h>
#include <sys/wait.h>

/* Shared by the supervisor, the spawner and the child, which take turns. */
static struct {
    struct supervisor *supervisor;
    const struct supervisor_request *request;
    const struct backstop *backstop;
    sem_t wake;
    int done; /* an eventfd */
    pid_t pid;
    const char *volatile failed_step;
    volatile int failed_errno;
} launch;

static bool step(bool succeeded, const char *name)
{
    if (!succeeded) {
        launch.failed_errno = errno;
        launch.failed_step = name;
    }
    return succeeded;
}

static bool attach_streams(const int *streams)
{
    return dup2(streams[0], STDIN_FILENO) >= 0 && dup2(streams[1], STDOUT_FILENO) >= 0 &&
           dup2(streams[2], STDERR_FILENO) >= 0;
}

/* It overwrites the child's copies of the supervisor's descriptors, so it follows their use. */
static bool attach_extra_fds(const struct supervisor_request *request)
{
    int moved[SANDBOX_MOST_EXTRA_FDS];
    int count = (int)request->extra_fd_count;
    /* One of them may lie where another belongs. */
    for (int i = 0; i < count; i++)
        moved[i] = fcntl(request->extra_fds[i], F_DUPFD_CLOEXEC, SANDBOX_FIRST_EXTRA_FD + count);
    for (int i = 0; i < count; i++) {
        if (moved[i] < 0 || dup2(moved[i], SANDBOX_FIRST_EXTRA_FD + i) < 0)
            return false;
    }
    return true;
}

/* Done by the supervisor to the child where it can, as the filter would stop the child. */
static bool limit_child(pid_t pid)
{
    /* A verdict must not depend on whether the workers are pinned. */
    sched_setaffinity(pid, sizeof launch.supervisor->setup.cores, &launch.supervisor->setup.cores);
    return step(setpgid(pid, pid) == 0, "make a process group") &&
           step(backstop_apply(launch.supervisor, launch.backstop, &launch.request->limits, pid),
                "set limits");
}

static bool confine_on_host(const struct supervisor *supervisor)
{
    return step(prctl(PR_SET_PDEATHSIG, SIGKILL) == 0, "tie the program to the supervisor") &&
           step(landlock_allow_own_proc(&supervisor->landlock, supervisor->ruleset),
                "allow /proc/self") &&
           (landlock_confines_signals(&supervisor->landlock) ||
            step(policy_confine_signals(), "confine signals"));
}

static bool load_own_filter(const struct supervisor *supervisor)
{
    return limit_child(0) &&
           step(syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, 0, &supervisor->filter) == 0,
                "load the seccomp filter");
}

/* On the spawner's stack and in the supervisor's memory, so it neither allocates nor locks. */
__attribute__((noinline)) static void become_program(void)
{
    const struct supervisor *supervisor = launch.supervisor;
    const struct supervisor_request *request = launch.request;
    if (step(attach_streams(request->streams), "attach the standard streams") &&
        step(fchdir(supervisor->work) == 0, "enter the working folder") &&
        (supervisor->setup.namespaces || confine_on_host(supervisor)) &&
        step(landlock_enter(supervisor->ruleset), "enter the Landlock ruleset") &&
        step(attach_extra_fds(request), "attach its descriptors") &&
        (supervisor->listener >= 0 || load_own_filter(supervisor))) {
        execve(request->argv[0], (char *const *)request->argv, (char *const *)request->environment);
        step(false, "execute it");
    }
}

static void start_child(void)
{
    /* NOLINTNEXTLINE(clang-analyzer-security.insecureAPI.vfork): fork would copy page tables */
    pid_t pid = vfork();
    if (pid == 0) {
        become_program(); /* NOLINT(clang-analyzer-unix.Vfork): see its comment */
        _exit(127);
    }
    step(pid > 0, "start a process");
    launch.pid = pid;
}

static long load_with_listener(const struct sock_fprog *filter, unsigned flags)
{
    return syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_NEW_LISTENER | flags,
                   filter);
}

static void *run_spawner(void *filter)
{
    /* From Linux 5.19 on, a signal need not interrupt a call that the supervisor has taken up. */
    enum { WAIT_KILLABLE = 1 << 5 };
    long listener = load_with_listener(filter, WAIT_KILLABLE);
    if (listener < 0 && errno == EINVAL)
        listener = load_with_listener(filter, 0);
    launch.supervisor->listener = (int)listener;
    eventfd_write(launch.done, 1);
    if (listener < 0)
        return NULL;
    for (;;) {
        if (sem_wait(&launch.wake) < 0)
            continue;
        start_child();
        eventfd_write(launch.done, 1);
    }
}

static void await_spawner(void)
{
    eventfd_t count;
    TEMP_FAILURE_RETRY(eventfd_read(launch.done, &count));
}

bool spawn_prepare(struct supervisor *supervisor, struct error *err)
{
    launch.supervisor = supervisor;
    launch.done = eventfd(0, EFD_CLOEXEC);
    if (launch.done < 0 || sem_init(&launch.wake, 0, 0) < 0)
        return fail(err, errno, "cannot set up the spawner");
    pthread_t spawner;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    /* After vfork, AddressSanitizer remaps an eighth of this, which the filter must let through. */
    pthread_attr_setstacksize(&attributes, MIB);
    int status = pthread_create(&spawner, &attributes, run_spawner, &supervisor->filter);
    pthread_attr_destroy(&attributes);
    if (status)
        return fail(err, status, "cannot start the spawner");
    await_spawner();
    if (supervisor->listener < 0) {
        pthread_join(spawner, NULL);
        return true;
    }
    /* From Linux 6.6 on, caller and supervisor hand one core back and forth. */
    enum { SAME_CORE = 1 };
    ioctl(supervisor->listener, _IOW('!', 4, uint64_t), SAME_CORE);
    return true;
}

bool spawn_receive_call(int listener, struct seccomp_notif *call)
{
    *call = (struct seccomp_notif){0};
    return ioctl(listener, SECCOMP_IOCTL_NOTIF_RECV, call) == 0;
}

bool spawn_answer_call(int listener, const struct seccomp_notif *call, int errnum)
{
    struct seccomp_notif_resp answer = {.id = call->id,
                                        .error = errnum == ANSWER_DONE ? 0 : -errnum,
                                        .flags = errnum ? 0 : SECCOMP_USER_NOTIF_FLAG_CONTINUE};
    return ioctl(listener, SECCOMP_IOCTL_NOTIF_SEND, &answer) == 0;
}

static void approve_until_exec(int listener)
{
    for (bool executing = false; !executing;) {
        struct pollfd events[] = {{listener, POLLIN, 0}, {launch.done, POLLIN, 0}};
        struct seccomp_notif call;
        poll(events, COUNT_OF(events), -1);
        if (events[1].revents)
            return;
        if (!events[0].revents || !spawn_receive_call(listener, &call))
            continue;
        executing = policy_classify(&call.data) == CALL_EXEC;
        if (executing && !limit_child((pid_t)call.pid))
            kill((pid_t)call.pid, SIGKILL);
        else if (!spawn_answer_call(listener, &call, 0))
            executing = false; /* a stop or a suspend interrupted the call, which comes again */
    }
}

bool spawn_reset_pids(const struct supervisor *supervisor, struct error *err)
{
    return supervisor->last_pid < 0 || pwrite(supervisor->last_pid, "2", 1, 0) >= 0 ||
           fail(err, errno, "cannot reset the pid counter");
}

static bool renew_state(struct supervisor *supervisor, struct error *err)
{
    if (!supervisor->setup.namespaces) {
        /* The child adds its own /proc folder to the ruleset, so none can be used twice. */
        drop_fd(&supervisor->ruleset);
        return landlock_make_ruleset(&supervisor->landlock, &supervisor->ruleset, err);
    }
    return spawn_reset_pids(supervisor, err);
}

bool spawn_program(struct supervisor *supervisor, const struct supervisor_request *request,
                   const struct backstop *backstop, pid_t *pid, struct error *err)
{
    if (!renew_state(supervisor, err))
        return false;
    launch.request = request;
    launch.backstop = backstop;
    launch.failed_step = NULL;
    if (supervisor->listener >= 0) {
        sem_post(&launch.wake);
        approve_until_exec(supervisor->listener);
        await_spawner();
    } else {
        start_child();
    }
    *pid = launch.pid;
    if (!launch.failed_step)
        return true;
    if (launch.pid > 0)
        waitpid(launch.pid, NULL, 0);
    struct statvfs place;
    if (launch.failed_errno == EACCES && statvfs(request->argv[0], &place) == 0 &&
        place.f_flag & ST_NOEXEC)
        return fail(err, 0,
                    "%s lies on a file system that is mounted noexec; for a compiled program, set "
                    "XDG_CACHE_HOME and TMPDIR to folders on another one",
                    request->argv[0]);
    return fail(err, launch.failed_errno, "starting %s: cannot %s", request->argv[0],
                launch.failed_step);
}
