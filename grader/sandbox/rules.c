/* The system call allow-list, as data. */
#include "sandbox/rules.h"

#include <fcntl.h>
#include <linux/futex.h>
#include <sched.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>

const struct plain_row plain_rows[] = {
    /* Use the descriptors that it has. */
    {ALWAYS, ALLOW,
     "read write readv writev pread64 pwrite64 preadv pwritev preadv2 pwritev2 lseek close "
     "close_range dup dup2 dup3 pipe pipe2 sendfile splice copy_file_range ftruncate "
     "poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait "
     "epoll_pwait2 eventfd eventfd2 signalfd signalfd4 recvfrom getsockname getpeername getsockopt "
     "shutdown"},
    /* Look at files and manage its own; the view and Landlock decide which. */
    {ALWAYS, ALLOW,
     "stat lstat fstat newfstatat statx statfs fstatfs access faccessat faccessat2 readlink "
     "readlinkat getdents getdents64 getcwd chdir fchdir umask creat mkdir mkdirat rmdir unlink "
     "unlinkat rename renameat renameat2"},
    /* Allocate; the memory limit bounds it. */
    {ALWAYS, ALLOW, "brk munmap mprotect madvise mincore msync membarrier"},
    {UNWATCHED_MEMORY, ALLOW, "mremap"},
    /* Threads, time and its own signals. A pid namespace or a second filter bounds `kill`. */
    {ALONE, ALLOW, "futex"},
    {ALWAYS, ALLOW,
     "set_robust_list set_tid_address rseq arch_prctl sched_yield exit exit_group "
     "restart_syscall clock_gettime clock_getres gettimeofday time times nanosleep "
     "clock_nanosleep alarm setitimer getitimer timer_create timer_settime timer_gettime "
     "timer_getoverrun timer_delete timerfd_create timerfd_settime timerfd_gettime rt_sigaction "
     "rt_sigprocmask rt_sigreturn rt_sigsuspend rt_sigpending rt_sigtimedwait sigaltstack pause "
     "wait4 waitid"},
    {COLD, ALLOW, "kill tkill tgkill"},
    /* Ask about itself and the machine. */
    {ALWAYS, ALLOW,
     "getpid gettid getppid getpgrp getpgid getsid getuid geteuid getgid getegid getresuid "
     "getresgid getgroups capget getrlimit getrusage getpriority getcpu sched_getaffinity "
     "sched_getparam sched_getscheduler sched_get_priority_min sched_get_priority_max "
     "sched_rr_get_interval uname "
     "sysinfo getrandom"},
    /* It can only lose rights by this, and the supervisor's child needs it. */
    {ALWAYS, ALLOW, "landlock_restrict_self"},
    /* Contest code often raises its stack limit, which is already as large as its memory. */
    {ALWAYS, PRETEND, "setrlimit"},
    /* Nothing that it writes is kept, so nothing need reach the disk. */
    {ALWAYS, PRETEND, "fsync fdatasync sync syncfs sync_file_range"},
    /* Other programs would notice a lock on a system file, or its pages leaving the cache. */
    {ALWAYS, PRETEND, "flock fadvise64 readahead"},

    /* Their arguments are behind pointers, or bypass this filter. Callers have a second way. */
    {ALWAYS, REFUSE(ENOSYS), "clone3 openat2 io_uring_setup pidfd_open"},
    /* Memory or disk space that nothing would account for. */
    {ALWAYS, REFUSE(ENOSYS), "memfd_create vmsplice tee"},
    {ALWAYS, REFUSE(EOPNOTSUPP), "fallocate"},
    /* Runtimes try these and do without. */
    {ALWAYS, REFUSE(EPERM),
     "pkey_alloc mlock mlock2 munlock mlockall munlockall get_mempolicy set_mempolicy mbind "
     "personality "
     "sched_setaffinity sched_setscheduler sched_setparam sched_getattr sched_setattr setpriority "
     "setsockopt "
     "rt_sigqueueinfo rt_tgsigqueueinfo"},
    /* Landlock does not guard a file's attributes, nor its length before ABI 3. */
    {ALWAYS, REFUSE(EPERM), "chown fchown lchown fchownat truncate mknod mknodat"},
    {ALWAYS, REFUSE(EOPNOTSUPP),
     "getxattr lgetxattr fgetxattr listxattr llistxattr flistxattr setxattr lsetxattr fsetxattr"},
    {SOLUTION, REFUSE(EPERM),
     "chmod fchmod fchmodat utime utimes futimesat utimensat link linkat symlink symlinkat"},
    {TOOL | NAMESPACED, ALLOW, "chmod fchmod fchmodat utime utimes futimesat utimensat"},
    {TOOL | ON_HOST, PRETEND, "utime utimes futimesat utimensat"},
    /* With a listener these have no row, and so reach the supervisor as CALL_CHMOD. */
    {TOOL | ON_HOST | NO_LISTENER, PRETEND, "chmod fchmod fchmodat"},

    /* Compilers start processes, which stay in one group so that they can all be ended. */
    {FORKING, ALLOW, "fork vfork"},
    {FORKING, REFUSE(EPERM), "setpgid"},
    {TOOL, ALLOW, "link linkat symlink symlinkat"},
    {TOOL, REFUSE(EPERM), "setsid setuid setgid"},
    /* make resets the ids of each command to what they are already, and stops if it cannot. */
    {TOOL, PRETEND, "setresuid setresgid"},
    /* With nobody to approve the first exec, the filter has to let every exec through. */
    {NO_LISTENER, ALLOW, "execve"},
    {PROBES_NETWORK, REFUSE(EACCES), "socket"},
    {0},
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
#define PRIVATE_MASK (MAP_HUGETLB | MAP_SHARED | MAP_DENYWRITE)
#define UNNAMED (O_TMPFILE & ~O_DIRECTORY)

/*
 * An unnamed file leaves no trace that the working folder was used. Landlock does not check the
 * fourth access mode at all, nor O_TRUNC with O_RDONLY before ABI 3.
 */
/* clang-format off */
#define OPEN_ROWS(call, flags)                                                                     \
    {ALWAYS, ALLOW, call, {MASKED(flags, UNNAMED | O_ACCMODE | O_TRUNC, O_RDONLY)}},               \
    {ALWAYS, ALLOW, call, {MASKED(flags, UNNAMED | O_ACCMODE, O_WRONLY)}},                         \
    {ALWAYS, ALLOW, call, {MASKED(flags, UNNAMED | O_ACCMODE, O_RDWR)}},                           \
    {ALWAYS, REFUSE(EOPNOTSUPP), call, {MASKED(flags, UNNAMED, UNNAMED)}}

/*
 * Standard output and standard error stay blocking, as a file is. Node would otherwise queue what a
 * pipe does not take at once, and lose it at process.exit().
 */
#define BLOCKING_OUTPUT_ROWS(call, command)                                                        \
    {ALWAYS, ALLOW, call, {COMPARED(0, EQ, STDIN_FILENO), INT_IS(1, command)}},                    \
    {ALWAYS, PRETEND, call, {COMPARED(0, EQ, STDOUT_FILENO), INT_IS(1, command)}},                 \
    {ALWAYS, PRETEND, call, {COMPARED(0, EQ, STDERR_FILENO), INT_IS(1, command)}},                 \
    {ALWAYS, ALLOW, call, {COMPARED(0, GT, STDERR_FILENO), INT_IS(1, command)}}
/* clang-format on */

const struct conditional_row conditional_rows[] = {
    OPEN_ROWS("open", 1),
    OPEN_ROWS("openat", 2),

    /* A child's CPU time can be hidden, so a solution has threads only. */
    {ONE_PROCESS, ALLOW, "clone", {MASKED(0, NEW_NAMESPACES | THREAD, THREAD)}},
    {ONE_PROCESS, FORBID, "clone", {MASKED(0, CLONE_THREAD, 0)}},
    {FORKING, ALLOW, "clone", {MASKED(0, NEW_NAMESPACES, 0)}},

    /* The supervisor sees large requests, and shared anonymous memory, which it has to count. */
    {ALWAYS, ALLOW, "mmap", {MASKED(3, MAP_HUGETLB | MAP_ANONYMOUS | MAP_SHARED, MAP_SHARED)}},
    {UNWATCHED_MEMORY, ALLOW, "mmap", {MASKED(3, MAP_HUGETLB | MAP_SHARED, 0)}},
    {WATCHED_MEMORY, ALLOW, "mmap", {MASKED(3, PRIVATE_MASK, 0), COMPARED(1, LE, MIB)}},
    /* The loader's flag. Whoever else uses it only forgoes the raising of its data limit. */
    {WATCHED_MEMORY, ALLOW, "mmap", {MASKED(3, PRIVATE_MASK, MAP_DENYWRITE)}},
    {WATCHED_MEMORY, ALLOW, "mremap", {COMPARED(2, LE, 256 * MIB)}},

    /* A futex in a mapped file reaches other sandboxes. pthread_join() needs the two waits. */
    {HAS_SIBLINGS, ALLOW, "futex", {MASKED(1, FUTEX_PRIVATE_FLAG, FUTEX_PRIVATE_FLAG)}},
    {HAS_SIBLINGS, ALLOW, "futex", {MASKED(1, ~FUTEX_CLOCK_REALTIME, FUTEX_WAIT)}},
    {HAS_SIBLINGS, ALLOW, "futex", {MASKED(1, ~FUTEX_CLOCK_REALTIME, FUTEX_WAIT_BITSET)}},
    {HAS_SIBLINGS, PRETEND, "futex", {MASKED(1, ~FUTEX_CLOCK_REALTIME, FUTEX_WAKE)}},

    {ALWAYS, ALLOW, "prlimit64", {INT_IS(0, 0), COMPARED(2, EQ, 0)}},
    {ALWAYS, PRETEND, "prlimit64", {INT_IS(0, 0), COMPARED(2, NE, 0)}},

    /* The C library asks a local daemon about users. A connected pair reaches nothing else. */
    {NO_PROBING, REFUSE(EACCES), "socket", {COMPARED(0, EQ, AF_UNIX)}},
    {NO_PROBING, FORBID, "socket", {COMPARED(0, NE, AF_UNIX)}},
    {ALWAYS, ALLOW, "socketpair", {INT_IS(0, AF_UNIX), MASKED(1, 0xf, SOCK_STREAM)}},
    {TOOL, ALLOW, "socketpair", {INT_IS(0, AF_UNIX), MASKED(1, 0xf, SOCK_SEQPACKET)}},
    {ALWAYS, ALLOW, "sendto", {COMPARED(4, EQ, 0)}},

    {ALWAYS, ALLOW, "ioctl", {INT_IS(1, FIONREAD)}},
    BLOCKING_OUTPUT_ROWS("ioctl", FIONBIO),
    {ALWAYS, ALLOW, "ioctl", {INT_IS(1, FIOCLEX)}},
    {ALWAYS, ALLOW, "ioctl", {INT_IS(1, FIONCLEX)}},
    {ALWAYS, REFUSE(ENOTTY), "ioctl", {INT_IS(1, TCGETS)}},
    {ALWAYS, REFUSE(ENOTTY), "ioctl", {INT_IS(1, TIOCGWINSZ)}},

    /* Not F_SETOWN, which sends signals, nor F_SETPIPE_SZ, which holds memory. */
    {ALWAYS, ALLOW, "fcntl", {MASKED(1, ~3U, 0)}}, /* F_DUPFD, F_GETFD, F_SETFD, F_GETFL */
    BLOCKING_OUTPUT_ROWS("fcntl", F_SETFL),
    {ALWAYS, ALLOW, "fcntl", {INT_IS(1, F_DUPFD_CLOEXEC)}},
    {ALWAYS, PRETEND, "fcntl", {INT_IS(1, F_SETLK)}},
    {ALWAYS, PRETEND, "fcntl", {INT_IS(1, F_SETLKW)}},

    {ALWAYS, ALLOW, "prctl", {INT_IS(0, PR_SET_NAME)}},
    {ALWAYS, ALLOW, "prctl", {INT_IS(0, PR_GET_NAME)}},
    {ALWAYS, ALLOW, "prctl", {INT_IS(0, PR_SET_PDEATHSIG), COMPARED(1, EQ, SIGKILL)}},
    {0},
};

unsigned rules_traits(const struct supervisor_setup *setup, bool listener)
{
    bool solution = setup->policy == SANDBOX_SOLUTION;
    bool watched = solution && listener && !setup->huge_mappings;
    return (solution ? SOLUTION : TOOL) | (setup->namespaces ? NAMESPACED : ON_HOST) |
           (listener ? LISTENER : NO_LISTENER) | (watched ? WATCHED_MEMORY : UNWATCHED_MEMORY) |
           (setup->probes_network || !solution ? PROBES_NETWORK : NO_PROBING) |
           (setup->has_siblings ? HAS_SIBLINGS : ALONE) | (setup->warm ? 0 : COLD) |
           (solution || setup->warm ? ONE_PROCESS : FORKING);
}
