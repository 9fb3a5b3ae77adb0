/*
 * The system call allow-list, as data.
 *
 * A call has one plain row or several rows with disjoint conditions, never both: libseccomp lets
 * a plain rule displace the others in silence. Calls that an architecture lacks are left out.
 */
#include "sandbox/policy.h"

#include "base/file.h"
#include "base/list.h"
#include "base/text.h"

#include <fcntl.h>
#include <sched.h>
#include <seccomp.h>
#include <signal.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>

/* A row is in force when all of its traits hold. */
enum trait {
    ALWAYS = 0,
    SOLUTION = 1 << 0,
    TOOL = 1 << 1,
    NAMESPACED = 1 << 2,
    ON_HOST = 1 << 3,
    LISTENER = 1 << 4,
    NO_LISTENER = 1 << 5,
    WATCHED_MEMORY = 1 << 6,
    UNWATCHED_MEMORY = 1 << 7,
    PROBES_NETWORK = 1 << 8,
    NO_PROBING = 1 << 9,
};

#define ALLOW SCMP_ACT_ALLOW
#define REFUSE(errnum) SCMP_ACT_ERRNO(errnum)
#define PRETEND SCMP_ACT_ERRNO(0)
#define FORBID SCMP_ACT_KILL_PROCESS /* with a listener, the supervisor names it first */

static const struct plain_row {
    unsigned traits;
    uint32_t action;
    const char *calls;
} plain_rows[] = {
    /* Use the descriptors that it has. */
    {ALWAYS, ALLOW,
     "read write readv writev pread64 pwrite64 preadv pwritev preadv2 pwritev2 lseek close "
     "close_range dup dup2 dup3 pipe pipe2 sendfile splice copy_file_range ftruncate fadvise64 "
     "poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait "
     "epoll_pwait2 eventfd eventfd2 recvfrom getsockname getpeername getsockopt shutdown"},
    /* Look at files and manage its own; the view and Landlock decide which. */
    {ALWAYS, ALLOW,
     "stat lstat fstat newfstatat statx statfs fstatfs access faccessat faccessat2 readlink "
     "readlinkat getdents getdents64 getcwd chdir fchdir umask creat mkdir mkdirat rmdir unlink "
     "unlinkat rename renameat renameat2"},
    /* Allocate; the memory limit bounds it. */
    {ALWAYS, ALLOW, "brk munmap mprotect madvise mincore msync membarrier"},
    {UNWATCHED_MEMORY, ALLOW, "mremap"},
    /* Threads, time and its own signals. A pid namespace or a second filter bounds `kill`. */
    {ALWAYS, ALLOW,
     "futex set_robust_list set_tid_address rseq arch_prctl sched_yield exit exit_group "
     "restart_syscall clock_gettime clock_getres gettimeofday time times nanosleep "
     "clock_nanosleep alarm setitimer getitimer timer_create timer_settime timer_gettime "
     "timer_getoverrun timer_delete timerfd_create timerfd_settime timerfd_gettime rt_sigaction "
     "rt_sigprocmask rt_sigreturn rt_sigsuspend rt_sigpending rt_sigtimedwait sigaltstack pause "
     "kill tkill tgkill wait4 waitid"},
    /* Ask about itself and the machine. */
    {ALWAYS, ALLOW,
     "getpid gettid getppid getpgrp getpgid getsid getuid geteuid getgid getegid getresuid "
     "getresgid getgroups capget getrlimit getrusage getpriority getcpu sched_getaffinity "
     "sched_getparam sched_getscheduler sched_get_priority_min sched_get_priority_max uname "
     "sysinfo getrandom"},
    /* It can only lose rights by this, and the slot's child needs it. */
    {ALWAYS, ALLOW, "landlock_restrict_self"},
    /* Contest code often raises its stack limit, which is already as large as its memory. */
    {ALWAYS, PRETEND, "setrlimit"},
    /* Nothing that it writes is kept, so nothing need reach the disk. */
    {ALWAYS, PRETEND, "fsync fdatasync"},

    /* Their arguments are behind pointers, or bypass this filter. Callers have a second way. */
    {ALWAYS, REFUSE(ENOSYS), "clone3 openat2 io_uring_setup pidfd_open fchmodat2"},
    /* Memory or disk space that nothing would account for. */
    {ALWAYS, REFUSE(ENOSYS), "memfd_create"},
    {ALWAYS, REFUSE(EOPNOTSUPP), "fallocate"},
    /* Runtimes try these and do without. */
    {ALWAYS, REFUSE(EPERM),
     "pkey_alloc mlock munlock mlockall get_mempolicy set_mempolicy mbind personality "
     "sched_setaffinity sched_setscheduler sched_setparam sched_getattr setpriority setsockopt "
     "rt_sigqueueinfo rt_tgsigqueueinfo"},
    /* Landlock does not guard a file's attributes, nor its length before ABI 3. */
    {ALWAYS, REFUSE(EPERM), "chown fchown lchown fchownat truncate mknod mknodat"},
    {ALWAYS, REFUSE(EOPNOTSUPP),
     "getxattr lgetxattr fgetxattr listxattr llistxattr flistxattr setxattr lsetxattr fsetxattr"},
    {SOLUTION, REFUSE(EPERM),
     "chmod fchmod fchmodat utime utimes futimesat utimensat link linkat symlink symlinkat flock"},
    {TOOL | NAMESPACED, ALLOW, "chmod fchmod fchmodat utime utimes futimesat utimensat"},
    {TOOL | ON_HOST, PRETEND, "chmod fchmod fchmodat utime utimes futimesat utimensat"},

    /* Compilers start processes, which stay in one group so that they can all be ended. */
    {TOOL, ALLOW, "fork vfork link linkat symlink symlinkat flock"},
    {TOOL, REFUSE(EPERM), "setsid setpgid setuid setgid setresuid setresgid"},
    /* With nobody to approve the first exec, the filter has to let every exec through. */
    {NO_LISTENER, ALLOW, "execve"},
    {PROBES_NETWORK, REFUSE(EACCES), "socket"},
};

/* An int argument fills only the low half of its register. */
#define MASKED(index, mask, value)                                                                 \
    {                                                                                              \
        (index), SCMP_CMP_MASKED_EQ, (uint32_t)(mask), (uint32_t)(value)                           \
    }
#define INT_IS(index, value) MASKED(index, UINT32_MAX, value)
#define COMPARED(index, how, value)                                                                \
    {                                                                                              \
        (index), SCMP_CMP_##how, (value), 0                                                        \
    }

#define NEW_NAMESPACES                                                                             \
    (CLONE_NEWNS | CLONE_NEWCGROUP | CLONE_NEWUTS | CLONE_NEWIPC | CLONE_NEWUSER | CLONE_NEWPID |  \
     CLONE_NEWNET)
#define THREAD (CLONE_THREAD | CLONE_FILES) /* one table of descriptors, and so one limit */
#define ODD_MAPPING (MAP_GROWSDOWN | MAP_HUGETLB)
#define UNNAMED (O_TMPFILE & ~O_DIRECTORY)
#define OPEN_FLAGS (UNNAMED | O_TRUNC | O_ACCMODE)

/* An unnamed file leaves no trace that the working folder was used. */
#define OPEN_ROWS(call, flags)                                                                     \
    {ALWAYS, ALLOW, call, {MASKED(flags, UNNAMED | O_TRUNC, 0)}},                                  \
        {ALWAYS, ALLOW, call, {MASKED(flags, OPEN_FLAGS, O_TRUNC | O_WRONLY)}},                    \
        {ALWAYS, ALLOW, call, {MASKED(flags, OPEN_FLAGS, O_TRUNC | O_RDWR)}},                      \
    {                                                                                              \
        ALWAYS, REFUSE(EOPNOTSUPP), call,                                                          \
        {                                                                                          \
            MASKED(flags, UNNAMED, UNNAMED)                                                        \
        }                                                                                          \
    }

static const struct conditional_row {
    unsigned traits;
    uint32_t action;
    const char *call;
    struct scmp_arg_cmp conditions[2];
} conditional_rows[] = {
    OPEN_ROWS("open", 1),
    OPEN_ROWS("openat", 2),

    /* A child's CPU time can be hidden, so a solution has threads only. */
    {SOLUTION, ALLOW, "clone", {MASKED(0, NEW_NAMESPACES | THREAD, THREAD)}},
    {SOLUTION, FORBID, "clone", {MASKED(0, CLONE_THREAD, 0)}},
    {TOOL, ALLOW, "clone", {MASKED(0, NEW_NAMESPACES, 0)}},

    /* Shared anonymous memory outlives its mapping. Large requests go to the supervisor. */
    {ALWAYS, ALLOW, "mmap", {MASKED(3, ODD_MAPPING | MAP_ANONYMOUS | MAP_SHARED, MAP_SHARED)}},
    {UNWATCHED_MEMORY, ALLOW, "mmap", {MASKED(3, ODD_MAPPING | MAP_SHARED, 0)}},
    {WATCHED_MEMORY, ALLOW, "mmap", {MASKED(3, ODD_MAPPING | MAP_SHARED, 0), COMPARED(1, LE, MIB)}},
    {WATCHED_MEMORY, ALLOW, "mremap", {COMPARED(2, LE, 256 * MIB)}},

    {ALWAYS, ALLOW, "prlimit64", {INT_IS(0, 0), COMPARED(2, EQ, 0)}},
    {ALWAYS, PRETEND, "prlimit64", {INT_IS(0, 0), COMPARED(2, NE, 0)}},

    /* The C library asks a local daemon about users. A connected pair reaches nothing else. */
    {NO_PROBING, REFUSE(EACCES), "socket", {COMPARED(0, EQ, AF_UNIX)}},
    {NO_PROBING, FORBID, "socket", {COMPARED(0, NE, AF_UNIX)}},
    {ALWAYS, ALLOW, "socketpair", {INT_IS(0, AF_UNIX), MASKED(1, 0xf, SOCK_STREAM)}},
    {TOOL, ALLOW, "socketpair", {INT_IS(0, AF_UNIX), MASKED(1, 0xf, SOCK_SEQPACKET)}},
    {ALWAYS, ALLOW, "sendto", {COMPARED(4, EQ, 0)}},

    {ALWAYS, ALLOW, "ioctl", {INT_IS(1, FIONREAD)}},
    {ALWAYS, ALLOW, "ioctl", {INT_IS(1, FIONBIO)}},
    {ALWAYS, ALLOW, "ioctl", {INT_IS(1, FIOCLEX)}},
    {ALWAYS, ALLOW, "ioctl", {INT_IS(1, FIONCLEX)}},
    {ALWAYS, REFUSE(ENOTTY), "ioctl", {INT_IS(1, TCGETS)}},
    {ALWAYS, REFUSE(ENOTTY), "ioctl", {INT_IS(1, TIOCGWINSZ)}},

    /* Not F_SETOWN, which sends signals, nor F_SETPIPE_SZ, which holds memory. */
    {ALWAYS, ALLOW, "fcntl", {MASKED(1, ~3U, 0)}}, /* F_DUPFD, F_GETFD, F_SETFD, F_GETFL */
    {ALWAYS, ALLOW, "fcntl", {INT_IS(1, F_SETFL)}},
    {ALWAYS, ALLOW, "fcntl", {INT_IS(1, F_DUPFD_CLOEXEC)}},
    {TOOL, ALLOW, "fcntl", {INT_IS(1, F_GETLK)}},
    {TOOL, ALLOW, "fcntl", {INT_IS(1, F_SETLK)}},
    {TOOL, ALLOW, "fcntl", {INT_IS(1, F_SETLKW)}},

    {ALWAYS, ALLOW, "prctl", {INT_IS(0, PR_SET_NAME)}},
    {ALWAYS, ALLOW, "prctl", {INT_IS(0, PR_GET_NAME)}},
    {ALWAYS, ALLOW, "prctl", {INT_IS(0, PR_SET_PDEATHSIG), COMPARED(1, EQ, SIGKILL)}},
};

static unsigned traits_of(const struct slot_setup *setup, bool listener)
{
    bool solution = setup->policy == SANDBOX_SOLUTION;
    bool watched = solution && listener && !setup->huge_mappings;
    return (solution ? SOLUTION : TOOL) | (setup->namespaces ? NAMESPACED : ON_HOST) |
           (listener ? LISTENER : NO_LISTENER) | (watched ? WATCHED_MEMORY : UNWATCHED_MEMORY) |
           (setup->probes_network || !solution ? PROBES_NETWORK : NO_PROBING);
}

enum { MOST_CALLS = 512 };

struct builder {
    scmp_filter_ctx context;
    unsigned traits;
    bool settled[MOST_CALLS];
};

static bool add_rule(struct builder *builder, uint32_t action, const char *name,
                     const struct scmp_arg_cmp *conditions, struct error *err)
{
    int number = seccomp_syscall_resolve_name(name);
    if (number < 0 || number >= MOST_CALLS)
        return true;
    builder->settled[number] = true;
    /* libseccomp rejects a rule that repeats the default. */
    if (action == (builder->traits & LISTENER ? FORBID : REFUSE(ENOSYS)))
        return true;
    unsigned count = conditions ? 1 + (conditions[1].op != 0) : 0;
    int status = seccomp_rule_add_array(builder->context, action, number, count, conditions);
    return status == 0 || fail(err, -status, "seccomp rule for %s", name);
}

static bool add_rows(struct builder *builder, struct error *err)
{
    for (size_t i = 0; i < COUNT_OF(plain_rows); i++) {
        const struct plain_row *row = &plain_rows[i];
        SCOPED(list_free) struct list names = {0};
        if (!(row->traits & ~builder->traits))
            list_split(&names, row->calls, " ");
        EACH (name, names.items) {
            if (!add_rule(builder, row->action, *name, NULL, err))
                return false;
        }
    }
    for (size_t i = 0; i < COUNT_OF(conditional_rows); i++) {
        const struct conditional_row *row = &conditional_rows[i];
        if (!(row->traits & ~builder->traits) &&
            !add_rule(builder, row->action, row->call, row->conditions, err))
            return false;
    }
    return true;
}

/* Says in the filter what policy_classify() would say: a known call without a row is forbidden. */
static bool forbid_the_rest(struct builder *builder, struct error *err)
{
    for (int number = 0; number < MOST_CALLS; number++) {
        SCOPED(drop_text) char *name = seccomp_syscall_resolve_num_arch(SCMP_ARCH_NATIVE, number);
        if (name && !builder->settled[number] && !add_rule(builder, FORBID, name, NULL, err))
            return false;
    }
    return true;
}

static bool export_filter(scmp_filter_ctx context, struct sock_fprog *filter, struct error *err)
{
    SCOPED(drop_fd) int fd = memfd_create("filter", MFD_CLOEXEC);
    SCOPED(buffer_free) struct buffer code = {0};
    if (fd < 0 || seccomp_export_bpf(context, fd) < 0 || !fd_read(fd, 0, MIB, &code))
        return fail(err, errno, "cannot export the seccomp filter");
    filter->len = (unsigned short)(code.length / sizeof *filter->filter);
    filter->filter = (struct sock_filter *)buffer_take(&code);
    return true;
}

static void drop_builder(struct builder *builder)
{
    seccomp_release(builder->context);
}

bool policy_compile(const struct slot_setup *setup, bool listener, struct sock_fprog *filter,
                    struct error *err)
{
    enum { API_WITH_NOTIFY = 5, BINARY_TREE = 2 };
    seccomp_api_set(API_WITH_NOTIFY); /* loading the filter is the test of what the kernel has */
    SCOPED(drop_builder)
    struct builder builder = {
        .context = seccomp_init(listener ? SCMP_ACT_NOTIFY : REFUSE(ENOSYS)),
        .traits = traits_of(setup, listener),
    };
    uint32_t foreign = listener ? SCMP_ACT_NOTIFY : FORBID;
    if (!builder.context ||
        seccomp_attr_set(builder.context, SCMP_FLTATR_ACT_BADARCH, foreign) < 0 ||
        seccomp_attr_set(builder.context, SCMP_FLTATR_CTL_OPTIMIZE, BINARY_TREE) < 0)
        return fail(err, 0, "libseccomp cannot make the filter; version 2.5 or later is needed");
    return add_rows(&builder, err) && (listener || forbid_the_rest(&builder, err)) &&
           export_filter(builder.context, filter, err);
}

static bool is_foreign(const struct seccomp_data *call)
{
    const int x32_bit = 0x40000000;
    return call->arch != seccomp_arch_native() || (call->nr > 0 && call->nr & x32_bit);
}

enum call_kind policy_classify(const struct seccomp_data *call)
{
    if (is_foreign(call))
        return CALL_FORBIDDEN;
    switch (call->nr) {
    case SYS_execve:
        return CALL_EXEC;
    case SYS_mmap:
        return call->args[3] & (ODD_MAPPING | MAP_SHARED) ? CALL_UNSUPPORTED : CALL_MMAP;
    case SYS_mremap:
        return CALL_MREMAP;
    case SYS_clone:
    case SYS_socket:
        return CALL_FORBIDDEN;
    default:
        break;
    }
    SCOPED(drop_text) char *name = seccomp_syscall_resolve_num_arch(call->arch, call->nr);
    for (size_t i = 0; name && i < COUNT_OF(conditional_rows); i++) {
        if (text_is(name, conditional_rows[i].call))
            return CALL_UNSUPPORTED;
    }
    return name ? CALL_FORBIDDEN : CALL_UNSUPPORTED;
}

void policy_describe(const struct seccomp_data *call, char *text, size_t size)
{
    SCOPED(drop_text) char *name = seccomp_syscall_resolve_num_arch(call->arch, call->nr);
    const char *purpose = "";
    if (is_foreign(call))
        purpose = " (of another architecture)";
    else if (call->nr == SYS_clone && !(call->args[0] & CLONE_THREAD))
        purpose = " (fork or system: starting another process)";
    else if (call->nr == SYS_execve)
        purpose = " (running another program)";
    else if (call->nr == SYS_socket)
        purpose = " (using the network)";
    if (name)
        snprintf(text, size, "%s%s", name, purpose);
    else
        snprintf(text, size, "number %d%s", call->nr, purpose);
}

/* Written by hand because it holds the pid, and so is made between vfork and exec. */
bool policy_confine_signals(void)
{
    struct sock_filter code[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_kill, 2, 0),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_tkill, 1, 0),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_tgkill, 0, 4),
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, args[0])),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, (uint32_t)getpid(), 2, 0),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, 0, 1, 0), /* its own process group */
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    _Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "reads the low half of args[0]");
    struct sock_fprog filter = {.len = COUNT_OF(code), .filter = code};
    return syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, 0, &filter) == 0;
}
