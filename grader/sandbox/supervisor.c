/*
 * The life of a slot: confine itself once, then run one program after another.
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

/* The grader closing the socket is the usual way for a slot to end. */
static struct attachment receive(struct message *message)
{
    struct attachment attached = {.text = received_text, .length = sizeof received_text};
    if (!wire_receive(SLOT_SOCKET, message, &attached))
        _exit(0);
    return attached;
}

/* What every program inherits. */
static void set_defaults(struct slot *slot)
{
    struct error ignored;
    closefrom(SLOT_SOCKET + 1);
    fcntl(SLOT_SOCKET, F_SETFD, FD_CLOEXEC);
    umask(022);
    prctl(PR_SET_NAME, SLOT_NAME);
    /* With huge pages, touching one byte of an array would count as 2 MiB. */
    prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0);
    /* If the machine runs out of memory after all, the kernel ends a program and nothing else. */
    file_write("/proc/self/oom_score_adj", "1000", strlen("1000"), &ignored);
    slot->machine_bytes = (int64_t)sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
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

static bool enter_namespaces(struct error *err)
{
    if (unshare(CLONE_NEWUSER | CLONE_NEWNS | CLONE_NEWPID | CLONE_NEWNET | CLONE_NEWIPC |
                CLONE_NEWUTS) < 0)
        return fail(err, errno, "cannot make namespaces");
    struct message message = {.kind = MESSAGE_MAP_IDS};
    wire_send(SLOT_SOCKET, &message, NULL);
    receive(&message);

    pid_t init = fork();
    if (init < 0)
        return fail(err, errno, "cannot start the slot");
    if (init > 0) {
        close(SLOT_SOCKET);
        waitpid(init, NULL, 0);
        _exit(0);
    }
    if (sethostname("sandbox", strlen("sandbox")) < 0)
        return fail(err, errno, "cannot set the host name");
    return true;
}

static bool allow_view(struct slot *slot, const char *program, const char *const *paths,
                       struct error *err)
{
    struct landlock *landlock = &slot->landlock;
    EACH (path, paths) {
        if (!landlock_allow(landlock, *path, LANDLOCK_READ, err))
            return false;
    }
    EACH (device, view_devices) {
        if (!landlock_allow(landlock, *device, LANDLOCK_DEVICE, err))
            return false;
    }
    if (!slot->setup.namespaces)
        return !*program || landlock_allow(landlock, program, LANDLOCK_READ, err);
    /* A rule belongs to an inode, and the working folder's changes with every mount. */
    return (!*program || landlock_allow(landlock, VIEW_PROGRAM, LANDLOCK_READ, err)) &&
           landlock_allow(landlock, VIEW_WORK_PARENT, LANDLOCK_WORK, err) &&
           landlock_allow(landlock, "/proc", LANDLOCK_READ, err) &&
           landlock_make_ruleset(landlock, &slot->ruleset, err);
}

static bool confine(struct slot *slot, const char *program, const char *const *paths,
                    struct error *err)
{
    const struct slot_setup *setup = &slot->setup;
    landlock_probe(&slot->landlock, setup->newest_landlock_abi);
    if (setup->namespaces) {
        if (!enter_namespaces(err) || !root_build(program, paths, &slot->proc, err))
            return false;
        slot->last_pid = openat(slot->proc, "sys/kernel/ns_last_pid", O_WRONLY | O_CLOEXEC);
    } else {
        if (prctl(PR_SET_CHILD_SUBREAPER, 1) < 0)
            return fail(err, errno, "cannot adopt orphans");
        if (!folder_open("/proc", &slot->proc, err))
            return false;
    }
    return allow_view(slot, program, paths, err) &&
           identity_assume(setup->drop_root, setup->namespaces, err) && spawn_prepare(slot, err);
}

/* Without namespaces the working folder is the grader's, which has just made it anew. */
static bool offer_work(struct slot *slot, struct error *err)
{
    drop_fd(&slot->work);
    bool renewed = slot->setup.namespaces
                       ? root_renew_work(slot->setup.work_bytes, err)
                       : landlock_allow(&slot->landlock, slot->work_path, LANDLOCK_WORK, err);
    if (!renewed || !folder_open(slot->work_path, &slot->work, err))
        return false;
    struct message ready = {.kind = MESSAGE_READY,
                            .ready = {slot->landlock.abi, slot->listener >= 0}};
    wire_send(SLOT_SOCKET, &ready, &(struct attachment){.fds = {slot->work}, .fd_count = 1});
    return true;
}

static bool run(struct slot *slot, const struct message *message, struct attachment *attached,
                struct error *err)
{
    SCOPED(drop_memory) const char **strings = wire_unpack(attached);
    size_t count = message->run.argument_count;
    SCOPED(drop_memory) const char **argv = xcalloc(count + 1, sizeof *argv);
    memcpy(argv, strings, count * sizeof *argv);
    struct slot_request request = {
        .argv = argv, .environment = strings + count, .limits = message->run.limits};
    memcpy(request.streams, attached->fds, sizeof request.streams);
    request.extra_fds = attached->fds + COUNT_OF(request.streams);
    request.extra_fd_count = attached->fd_count - COUNT_OF(request.streams);
    memcpy(request.captured, message->run.captured, sizeof request.captured);

    struct message ended = {.kind = MESSAGE_ENDED};
    bool ran = supervise(slot, &request, &ended.facts, err);
    for (size_t i = 0; i < COUNT_OF(request.streams); i++)
        drop_fd(&request.streams[i]);
    if (ran)
        wire_send(SLOT_SOCKET, &ended, NULL);
    return ran;
}

/* Returns only on failure. */
static void serve(struct slot *slot, struct error *err)
{
    struct message message;
    struct attachment attached = receive(&message);
    SCOPED(drop_memory) const char **strings = wire_unpack(&attached);
    SCOPED(list_free) struct list paths = {0}; /* a copy, as the next message overwrites them */
    list_extend(&paths, strings);
    slot->setup = message.setup;
    slot->work_path = paths.items[1];

    bool sound = confine(slot, paths.items[0], paths.items + 2, err) && offer_work(slot, err);
    drop_signal_handlers();
    while (sound) {
        attached = receive(&message);
        if (message.kind == MESSAGE_CLEAR)
            sound = offer_work(slot, err);
        else if (message.kind == MESSAGE_RUN)
            sound = run(slot, &message, &attached, err);
        /* Anything else was meant for a run that has ended. */
    }
}

void sandbox_become_slot_if_asked(char **argv)
{
    if (!argv[0] || !text_is(argv[0], SLOT_NAME))
        return;
    struct slot slot = {.work = -1, .proc = -1, .last_pid = -1, .ruleset = -1, .listener = -1};
    struct error err;
    set_defaults(&slot);
    serve(&slot, &err);
    wire_send(SLOT_SOCKET, &(struct message){.kind = MESSAGE_FAILED},
              &(struct attachment){.text = err.text, .length = strlen(err.text) + 1});
    _exit(1);
}
