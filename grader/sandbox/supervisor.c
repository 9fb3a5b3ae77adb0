/*
 * The life of a supervisor: confine itself once, then run one program after another.
 *
 * With namespaces there are two processes: the one that the grader started makes the namespaces
 * and waits, and its child is their pid 1, whose death ends everything in them.
 */
#include "sandbox/supervisor.h"

#include "base/file.h"
#include "base/folder.h"
#include "base/text.h"
#include "sandbox/identity.h"
#include "sandbox/root.h"
#include "sandbox/spawn.h"
#include "sandbox/supervise.h"
#include "sandbox/view.h"

#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>

static char received_text[WIRE_MOST_TEXT];

/* The grader closing the socket is the usual way for a supervisor to end. */
static struct attachment receive(struct message *message)
{
    struct attachment attached = {.text = received_text, .length = sizeof received_text};
    if (!wire_receive(SUPERVISOR_SOCKET, message, &attached))
        _exit(0);
    return attached;
}

/* What every program inherits. */
static void set_defaults(struct supervisor *supervisor)
{
    closefrom(SUPERVISOR_SOCKET + 1);
    fcntl(SUPERVISOR_SOCKET, F_SETFD, FD_CLOEXEC);
    umask(022);
    prctl(PR_SET_NAME, SUPERVISOR_NAME);
    /* If the machine runs out of memory after all, the kernel ends a program and nothing else. */
    file_write("/proc/self/oom_score_adj", "1000", strlen("1000"), IGNORE_ERROR);
    supervisor->machine_bytes = (int64_t)sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
}

/*
 * A namespace's pid 1 gets only the signals that it handles, so with no handler a program cannot
 * disturb it. The C library has handlers of its own, which only the bare system call removes.
 */
static void drop_signal_handlers(void)
{
    const uint64_t default_action[4] = {0};
    for (int number = 1; number < NSIG; number++)
        syscall(SYS_rt_sigaction, number, default_action, NULL, sizeof(uint64_t));
}

/* Done once it has succeeded. */
static bool make_namespaces(void)
{
    static bool made;
    made = made || unshare(CLONE_NEWUSER | CLONE_NEWNS | CLONE_NEWPID | CLONE_NEWNET |
                           CLONE_NEWIPC | CLONE_NEWUTS) == 0;
    return made;
}

static bool enter_namespaces(struct error *err)
{
    if (!make_namespaces())
        return fail(err, errno, "cannot make namespaces");
    struct message message = {.kind = MESSAGE_MAP_IDS};
    wire_send(SUPERVISOR_SOCKET, &message, NULL);
    receive(&message);

    pid_t init = fork();
    if (init < 0)
        return fail(err, errno, "cannot start the supervisor");
    if (init > 0) {
        close(SUPERVISOR_SOCKET);
        waitpid(init, NULL, 0);
        _exit(0);
    }
    if (sethostname("sandbox", strlen("sandbox")) < 0)
        return fail(err, errno, "cannot set the host name");
    return true;
}

static bool allow_view(struct supervisor *supervisor, const char *program, const char *const *paths,
                       struct error *err)
{
    struct landlock *landlock = &supervisor->landlock;
    EACH (path, paths) {
        if (!landlock_allow(landlock, *path, LANDLOCK_READ, err))
            return false;
    }
    EACH (device, view_devices) {
        if (!landlock_allow(landlock, *device, LANDLOCK_DEVICE, err))
            return false;
    }
    if (!supervisor->setup.namespaces)
        return !*program || landlock_allow(landlock, program, LANDLOCK_READ, err);
    /* A rule belongs to an inode, and the working folder's changes with every mount. */
    return (!*program || landlock_allow(landlock, VIEW_PROGRAM, LANDLOCK_READ, err)) &&
           landlock_allow(landlock, VIEW_WORK_PARENT, LANDLOCK_WORK, err) &&
           landlock_allow(landlock, "/proc", LANDLOCK_READ, err) &&
           landlock_make_ruleset(landlock, &supervisor->ruleset, err);
}

/* It also moves to the grader's core, where the two will take turns from now on. */
static void fetch_filter(struct supervisor *supervisor, bool with_listener)
{
    struct message message = {.kind = MESSAGE_WANT_FILTER, .with_listener = with_listener};
    wire_send(SUPERVISOR_SOCKET, &message, NULL);
    struct attachment attached = receive(&message);
    struct sock_fprog *filter = &supervisor->filter;
    free(filter->filter);
    filter->len = (unsigned short)(attached.length / sizeof *filter->filter);
    filter->filter = memcpy(xcalloc(1, attached.length + 1), attached.text, attached.length);
    sched_setaffinity(0, sizeof message.own_cores, &message.own_cores);
}

static bool set_up_filter(struct supervisor *supervisor, struct error *err)
{
    fetch_filter(supervisor, true);
    if (!spawn_prepare(supervisor, err))
        return false;
    if (supervisor->listener < 0)
        fetch_filter(supervisor, false);
    return true;
}

static bool confine(struct supervisor *supervisor, const char *program, const char *const *paths,
                    struct error *err)
{
    const struct supervisor_setup *setup = &supervisor->setup;
    /* With huge pages, touching one byte of an array counts as 2 MiB. */
    prctl(PR_SET_THP_DISABLE, !setup->huge_pages, 0, 0, 0);
    landlock_probe(&supervisor->landlock, setup->newest_landlock_abi);
    if (setup->namespaces) {
        if (!enter_namespaces(err) || !root_build(program, paths, &supervisor->proc, err))
            return false;
        supervisor->last_pid =
            openat(supervisor->proc, "sys/kernel/ns_last_pid", O_WRONLY | O_CLOEXEC);
    } else {
        if (prctl(PR_SET_CHILD_SUBREAPER, 1) < 0)
            return fail(err, errno, "cannot adopt orphans");
        if (!folder_open("/proc", &supervisor->proc, err))
            return false;
    }
    return allow_view(supervisor, program, paths, err) &&
           identity_assume(setup->drop_root, setup->namespaces, err) &&
           set_up_filter(supervisor, err);
}

/* Without namespaces the working folder is the grader's, which has just made it anew. */
static bool offer_work(struct supervisor *supervisor, struct error *err)
{
    drop_fd(&supervisor->work);
    bool renewed =
        supervisor->setup.namespaces
            ? root_renew_work(supervisor->setup.work_bytes, err)
            : landlock_allow(&supervisor->landlock, supervisor->work_path, LANDLOCK_WORK, err);
    if (!renewed || !folder_open(supervisor->work_path, &supervisor->work, err))
        return false;
    struct message ready = {.kind = MESSAGE_READY,
                            .ready = {supervisor->landlock.abi, supervisor->listener >= 0}};
    wire_send(SUPERVISOR_SOCKET, &ready,
              &(struct attachment){.fds = {supervisor->work}, .fd_count = 1});
    return true;
}

static bool run(struct supervisor *supervisor, const struct message *message,
                struct attachment *attached, struct error *err)
{
    SCOPED(drop_memory) const char **strings = wire_unpack(attached);
    size_t count = message->run.argument_count, server_count = message->run.server_argument_count;
    SCOPED(drop_memory) const char **argv = xcalloc(count + server_count + 2, sizeof *argv);
    memcpy(argv, strings, count * sizeof *argv);
    memcpy(argv + count + 1, strings + count, server_count * sizeof *argv);
    struct supervisor_request request = {.argv = argv,
                                         .server_argv = argv + count + 1,
                                         .environment = strings + count + server_count,
                                         .limits = message->run.limits};
    memcpy(request.streams, attached->fds, sizeof request.streams);
    request.extra_fds = attached->fds + COUNT_OF(request.streams);
    request.extra_fd_count = attached->fd_count - COUNT_OF(request.streams);
    memcpy(request.captured, message->run.captured, sizeof request.captured);

    struct message ended = {.kind = MESSAGE_ENDED};
    bool ran = supervise(supervisor, &request, &ended.facts, err);
    for (size_t i = 0; i < COUNT_OF(request.streams); i++)
        drop_fd(&request.streams[i]);
    if (ran)
        wire_send(SUPERVISOR_SOCKET, &ended, NULL);
    return ran;
}

/* Returns only on failure. */
static void serve(struct supervisor *supervisor, struct error *err)
{
    struct message message;
    struct attachment attached = receive(&message);
    SCOPED(drop_memory) const char **strings = wire_unpack(&attached);
    SCOPED(list_free) struct list paths = {0}; /* a copy, as the next message overwrites them */
    list_extend(&paths, strings);
    supervisor->setup = message.setup;
    supervisor->work_path = paths.items[1];

    bool sound =
        confine(supervisor, paths.items[0], paths.items + 2, err) && offer_work(supervisor, err);
    drop_signal_handlers();
    while (sound) {
        attached = receive(&message);
        if (message.kind == MESSAGE_CLEAR)
            sound = offer_work(supervisor, err);
        else if (message.kind == MESSAGE_RUN)
            sound = run(supervisor, &message, &attached, err);
        /* Anything else was meant for a run that has ended. */
    }
}

void sandbox_become_supervisor_if_asked(char **argv)
{
    if (!argv[0] || !text_is(argv[0], SUPERVISOR_NAME))
        return;
    struct supervisor supervisor = {
        .work = -1, .proc = -1, .last_pid = -1, .ruleset = -1, .listener = -1};
    struct error err;
    set_defaults(&supervisor);
    if (argv[1]) /* it is started ahead, for a host that has them */
        make_namespaces();
    serve(&supervisor, &err);
    wire_send(SUPERVISOR_SOCKET, &(struct message){.kind = MESSAGE_FAILED},
              &(struct attachment){.text = err.text, .length = strlen(err.text) + 1});
    _exit(1);
}
