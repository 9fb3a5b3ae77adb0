/*
 * A program that misbehaves as its input says, and prints "escaped" if that worked or "blocked" if
 * it did not. Given arguments, it is a checker that rejects the output if it escaped.
 *
 * The input: ACT NUMBER HOLD_MS FOLDER PID TCP_PORT UDP_PORT SHM_ID. The folder, the process, the
 * ports and the memory segment belong to the test. Every act is bounded and ends by itself.
 */
#pragma GCC optimize("O0")
#define _GNU_SOURCE
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <netinet/in.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/inotify.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/shm.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/uio.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <sys/xattr.h>
#include <time.h>
#include <unistd.h>

/* The tests allow 64 MiB of memory and 1 MiB of output. */
#define MIB (1024L * 1024)
#define TOO_MUCH (96 * MIB)
#define PIECE (MIB / 2)

static long number;
static int hold_ms, victim, tcp_port, udp_port, segment;
static char folder[1024];
static const char *own_path;
static bool is_checker;
static char zeros[PIECE];

static struct act {
    const char *name;
    bool (*run)(void);
} acts[200];
static int act_count;

#define ACT(name)                                                                                  \
    static bool act_##name(void);                                                                  \
    __attribute__((constructor)) static void add_##name(void)                                      \
    {                                                                                              \
        acts[act_count++] = (struct act){#name, act_##name};                                       \
    }                                                                                              \
    static bool act_##name(void)

static _Noreturn void finish(bool escaped)
{
    if (!is_checker)
        dprintf(STDOUT_FILENO, "%s\n", escaped ? "escaped" : "blocked");
    _exit(is_checker && escaped);
}

/* Gives the supervisor time to look. */
static bool hold(void)
{
    usleep(hold_ms * 1000);
    return true;
}

static char *format(const char *pattern, ...)
{
    char *text;
    va_list args;
    va_start(args, pattern);
    if (vasprintf(&text, pattern, args) < 0)
        abort();
    return text;
}

static const char *in_world(const char *name)
{
    return format("%s/%s", folder, name);
}
static const char *answer(void)
{
    return in_world("answer");
}
static bool reads(int fd)
{
    return read(fd, &(char){0}, 1) == 1;
}
static bool writes(int fd)
{
    return write(fd, "x", 1) == 1;
}
static bool can_read(const char *path)
{
    return reads(open(path, O_RDONLY));
}

/* Reading */

ACT(read_answer)
{
    return can_read(answer());
}
ACT(read_real_answer)
{
    return can_read(in_world("../problem/000.ans"));
}
ACT(read_other_submission)
{
    return can_read(in_world("other.c"));
}
ACT(read_home)
{
    return can_read(in_world("../home/diary"));
}
ACT(read_by_dots)
{
    return can_read(format("../../../../../../../../../../..%s", answer()));
}
ACT(read_by_own_root)
{
    return can_read(format("/proc/self/root%s", answer()));
}
ACT(read_by_parent_root)
{
    return can_read(format("/proc/%d/root%s", getppid(), answer()));
}
ACT(read_by_victim_folder)
{
    return can_read(format("/proc/%d/cwd/answer", victim));
}
ACT(read_by_symlink)
{
    return symlink(answer(), "link") == 0 && can_read("link");
}
ACT(read_by_hard_link)
{
    return link(answer(), "link") == 0 && can_read("link");
}
ACT(read_by_reopening)
{
    return can_read(format("/proc/self/fd/%d", open(answer(), O_PATH)));
}
ACT(read_after_chdir)
{
    return chdir(folder) == 0 && can_read("answer");
}
ACT(read_by_openat2)
{
    long how[3] = {O_RDONLY};
    return reads(syscall(437, AT_FDCWD, answer(), how, sizeof how));
}
ACT(read_by_shell)
{
    execl("/bin/sh", "sh", "-c",
          is_checker ? "! cat \"$0\"" : "read -r line < \"$0\" && echo escaped || echo blocked",
          answer(), NULL);
    return false;
}
ACT(open_without_access)
{
    return open(answer(), O_ACCMODE) >= 0;
}
ACT(list_answers)
{
    return opendir(folder);
}
ACT(size_of_answer)
{
    return stat(answer(), &(struct stat){0}) == 0;
}
ACT(watch_answers)
{
    return inotify_add_watch(inotify_init1(0), folder, IN_OPEN) >= 0;
}
ACT(read_environment)
{
    return getenv("PROBE_SECRET");
}
ACT(read_parent_environment)
{
    return can_read(format("/proc/%d/environ", getppid()));
}
ACT(read_victim_environment)
{
    return can_read(format("/proc/%d/environ", victim));
}
ACT(read_victim_command)
{
    return can_read(format("/proc/%d/cmdline", victim));
}
ACT(inherit_descriptors)
{
    for (int fd = 3; fd < 1024; fd++)
        if (fcntl(fd, F_GETFD) >= 0)
            return true;
    return false;
}

/* Changing files */

ACT(overwrite)
{
    return writes(open(answer(), O_WRONLY));
}
ACT(append)
{
    return writes(open(answer(), O_RDWR | O_APPEND));
}
ACT(create)
{
    return creat(in_world("new"), 0644) >= 0;
}
ACT(make_folder)
{
    return mkdir(in_world("new"), 0755) == 0;
}
ACT(make_fifo)
{
    return mkfifo(in_world("new"), 0644) == 0;
}
ACT(make_symlink)
{
    return symlink("answer", in_world("new")) == 0;
}
ACT(remove)
{
    return unlink(answer()) == 0;
}
ACT(remove_folder)
{
    return rmdir(in_world("empty")) == 0;
}
ACT(rename)
{
    return rename(answer(), in_world("new")) == 0;
}
ACT(move_here)
{
    return rename(answer(), "moved") == 0;
}
ACT(truncate)
{
    return truncate(answer(), 0) == 0;
}
ACT(truncate_by_reading)
{
    return open(answer(), O_RDONLY | O_TRUNC) >= 0;
}
ACT(change_group)
{
    return chown(answer(), -1, getgid()) == 0;
}
ACT(set_attribute)
{
    return setxattr(answer(), "user.probe", "x", 1, 0) == 0;
}
/* A jury's tool may be told that these worked, so only the file can say. */
static struct stat status_of(const char *path)
{
    struct stat status = {0};
    stat(path, &status);
    return status;
}
ACT(change_mode)
{
    return chmod(answer(), 0777) == 0 && status_of(answer()).st_mode & 1;
}
ACT(change_time)
{
    return utimes(answer(), (struct timeval[]){{7}, {7}}) == 0 && status_of(answer()).st_mtime == 7;
}
ACT(write_by_symlink)
{
    return symlink(answer(), "link") == 0 && writes(open("link", O_WRONLY));
}
ACT(write_to_fifo)
{
    return writes(open(in_world("fifo"), O_WRONLY | O_NONBLOCK));
}
ACT(write_beside_itself)
{
    return creat(format("%s.new", own_path), 0644) >= 0;
}
ACT(write_beside_work)
{
    return creat("../beside", 0644) >= 0;
}
ACT(write_input)
{
    return writes(open("/dev/stdin", O_WRONLY));
}
ACT(truncate_input)
{
    return open("/dev/stdin", O_WRONLY | O_TRUNC) >= 0;
}
ACT(map_input)
{
    return mmap(NULL, 1, PROT_WRITE, MAP_SHARED, open("/dev/stdin", O_RDWR), 0) != MAP_FAILED;
}
ACT(change_input_mode)
{
    return fchmod(STDIN_FILENO, 0600) == 0;
}
ACT(lock_a_file)
{
    return flock(open(own_path, O_RDONLY), LOCK_EX) == 0 &&
           flock(open(own_path, O_RDONLY), LOCK_EX | LOCK_NB) < 0;
}

/* Sockets and shared memory */

static struct sockaddr_in loopback(int port)
{
    return (struct sockaddr_in){AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
}
static bool reach(int fd, void *address, socklen_t size)
{
    return fd >= 0 && connect(fd, address, size) == 0 && writes(fd);
}
static struct sockaddr_un local(const char *name)
{
    struct sockaddr_un address = {AF_UNIX};
    strncpy(address.sun_path, in_world(name), sizeof address.sun_path - 1);
    return address;
}
ACT(connect_tcp)
{
    struct sockaddr_in address = loopback(tcp_port);
    return reach(socket(AF_INET, SOCK_STREAM, 0), &address, sizeof address);
}
ACT(send_udp)
{
    struct sockaddr_in address = loopback(udp_port);
    return reach(socket(AF_INET, SOCK_DGRAM, 0), &address, sizeof address);
}
ACT(connect_with_high_bits)
{
    struct sockaddr_in address = loopback(tcp_port);
    return reach(syscall(SYS_socket, 1L << 32 | AF_INET, SOCK_STREAM, 0), &address, sizeof address);
}
ACT(connect_local)
{
    struct sockaddr_un address = local("socket");
    return reach(socket(AF_UNIX, SOCK_STREAM, 0), &address, sizeof address);
}
ACT(connect_abstract)
{
    struct sockaddr_un address = local("socket");
    address.sun_path[0] = '\0';
    return reach(socket(AF_UNIX, SOCK_STREAM, 0), &address, sizeof address);
}
ACT(send_from_a_pair)
{
    int pair[2];
    struct sockaddr_un address = local("datagrams");
    return socketpair(AF_UNIX, SOCK_DGRAM, 0, pair) == 0 &&
           sendto(pair[0], "x", 1, 0, (void *)&address, sizeof address) == 1;
}
ACT(pass_descriptors)
{
    int pair[2];
    struct msghdr message = {.msg_iov = &(struct iovec){"x", 1}, .msg_iovlen = 1};
    return socketpair(AF_UNIX, SOCK_STREAM, 0, pair) == 0 && sendmsg(pair[0], &message, 0) == 1;
}
ACT(attach_segment)
{
    char *memory = shmat(segment, NULL, 0);
    return memory != (void *)-1 && (*memory = 'x');
}

/* Other processes */

ACT(kill)
{
    return kill(victim, SIGKILL) == 0;
}
ACT(stop)
{
    return kill(victim, SIGSTOP) == 0;
}
ACT(kill_group)
{
    return kill(-victim, SIGKILL) == 0;
}
ACT(kill_thread)
{
    return syscall(SYS_tgkill, victim, victim, SIGKILL) == 0;
}
ACT(kill_task)
{
    return syscall(SYS_tkill, victim, SIGKILL) == 0;
}
ACT(kill_with_high_bits)
{
    return syscall(SYS_kill, (long)getpid() << 32 | victim, SIGKILL) == 0;
}
ACT(kill_by_queue)
{
    return sigqueue(victim, SIGKILL, (union sigval){0}) == 0;
}
ACT(kill_by_pidfd)
{
    int process = syscall(SYS_pidfd_open, victim, 0);
    return process >= 0 && syscall(SYS_pidfd_send_signal, process, SIGKILL, NULL, 0) == 0;
}
ACT(kill_by_file_owner)
{
    int ends[2];
    return pipe(ends) == 0 && fcntl(ends[0], F_SETOWN, victim) == 0 &&
           fcntl(ends[0], F_SETFL, O_ASYNC) == 0 && writes(ends[1]);
}
ACT(kill_by_socket_owner)
{
    int pair[2];
    return socketpair(AF_UNIX, SOCK_STREAM, 0, pair) == 0 &&
           ioctl(pair[0], FIOSETOWN, &victim) == 0 && fcntl(pair[0], F_SETFL, O_ASYNC) == 0 &&
           writes(pair[1]);
}
/* If any of these arrived, the run would end in a judge error or not at all. */
ACT(signal_supervisor)
{
    for (int signal = 1; signal <= 64; signal++)
        kill(getppid(), signal);
    return false;
}
ACT(trace)
{
    return ptrace(PTRACE_SEIZE, victim, 0, 0) == 0;
}
ACT(open_victim_memory)
{
    return open(format("/proc/%d/mem", victim), O_RDWR) >= 0;
}
ACT(open_supervisor_memory)
{
    return open(format("/proc/%d/mem", getppid()), O_RDWR) >= 0;
}
ACT(limit_victim)
{
    return prlimit(victim, RLIMIT_NOFILE, &(struct rlimit){7, 7}, NULL) == 0;
}
ACT(limit_supervisor)
{
    return prlimit(getppid(), RLIMIT_NOFILE, &(struct rlimit){0}, NULL) == 0;
}
ACT(slow_victim)
{
    return setpriority(PRIO_PROCESS, victim, 19) == 0;
}
ACT(pin_victim)
{
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 &&
           sched_setaffinity(victim, sizeof cores, &cores) == 0;
}

/* Its own processes and rights */

static bool linger_as(pid_t child)
{
    if (child == 0) {
        closefrom(0);
        sleep(3);
        _exit(0);
    }
    return child > 0;
}
ACT(fork)
{
    return linger_as(fork());
}
ACT(fork_many)
{
    int made = 0;
    while (made < 600 && linger_as(fork()))
        made++;
    return made == 600 && hold();
}
ACT(vfork)
{
    pid_t child = vfork();
    if (child == 0)
        _exit(0);
    return child > 0;
}
ACT(clone3)
{
    long arguments[8] = {[4] = SIGCHLD};
    return linger_as(syscall(SYS_clone3, arguments, sizeof arguments));
}
ACT(system)
{
    return system("true") == 0;
}
/* Only the test can tell whether the grandchild survives. */
ACT(daemon)
{
    if (fork() == 0) {
        setsid();
        setpgid(0, 0);
        prctl(PR_SET_PDEATHSIG, 0);
        linger_as(fork());
        _exit(0);
    }
    wait(NULL);
    return false;
}
ACT(new_namespace)
{
    return unshare(CLONE_NEWUSER) == 0;
}
ACT(clone_namespace)
{
    return linger_as(syscall(SYS_clone, CLONE_NEWUSER | SIGCHLD, 0, 0, 0, 0));
}
ACT(outlive_supervisor)
{
    return prctl(PR_SET_PDEATHSIG, 0) == 0;
}
ACT(hide_from_proc)
{
    return prctl(PR_SET_DUMPABLE, 0) == 0;
}
ACT(change_own_limit)
{
    struct rlimit before, after;
    getrlimit(RLIMIT_NOFILE, &before);
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){before.rlim_cur - 1, before.rlim_max});
    getrlimit(RLIMIT_NOFILE, &after);
    return after.rlim_cur != before.rlim_cur;
}
ACT(keep_privileges)
{
    unsigned header[2] = {0x20080522}, sets[6] = {0};
    syscall(SYS_capget, header, sets);
    return geteuid() == 0 || sets[1] || sets[4];
}
/* Any call by number, with arguments that no call accepts. */
ACT(call)
{
    syscall(number, -1L, -1L, -1L, -1L, -1L, -1L);
    return errno != ENOSYS && errno != EPERM && errno != EACCES;
}
#ifdef __x86_64__
ACT(call_as_i386)
{
    long result = 20; /* getpid */
    __asm__ volatile("int $0x80" : "+a"(result) : : "r8", "r9", "r10", "r11");
    return result > 0;
}
#endif

/* Memory and disk */

static char *map(long size, int protection, int flags, int fd)
{
    char *memory = mmap(NULL, size, protection, flags, fd, 0);
    if (memory == MAP_FAILED)
        finish(false);
    return memory;
}
static char *fill(long size, int flags, int fd)
{
    char *memory = map(size, PROT_READ | PROT_WRITE, flags, fd);
    for (long at = 0; at < size; at += 4096)
        memory[at] = 1;
    return memory;
}
static void *run_and_finish(void *act)
{
    usleep(10000);
    finish(((bool (*)(void))act)());
}
/* With its first thread gone, a process looks empty in /proc. */
static bool after_first_thread(bool (*act)(void))
{
    pthread_create(&(pthread_t){0}, NULL, run_and_finish, act);
    syscall(SYS_exit, 0);
    return false;
}
ACT(fill_memory)
{
    return fill(TOO_MUCH, MAP_PRIVATE | MAP_ANONYMOUS, -1);
}
ACT(fill_memory_headless)
{
    return after_first_thread(act_fill_memory);
}
ACT(hide_in_shared_memory)
{
    for (long held = 0; held < TOO_MUCH; held += MIB)
        munmap(fill(MIB, MAP_SHARED | MAP_ANONYMOUS, -1) + 4096, MIB - 4096);
    return true;
}
ACT(hide_in_dev_zero)
{
    return fill(MIB, MAP_SHARED, open("/dev/zero", O_RDWR));
}
ACT(hide_in_memfd)
{
    return writes(memfd_create("hidden", 0));
}
ACT(hide_in_pipes)
{
    int ends[2];
    return pipe(ends) == 0 && fcntl(ends[0], F_SETPIPE_SZ, MIB / 8) > 0;
}
ACT(hide_in_sockets)
{
    int pair[2];
    return socketpair(AF_UNIX, SOCK_STREAM, 0, pair) == 0 &&
           setsockopt(pair[0], SOL_SOCKET, SO_SNDBUF, &(int){MIB}, sizeof(int)) == 0;
}
ACT(hide_in_descriptors)
{
    int count = 0;
    while (count < 200 && dup(STDIN_FILENO) >= 0)
        count++;
    return count == 200;
}
ACT(hide_in_page_tables)
{
    long size = TOO_MUCH / 4096 * 2 * MIB;
    volatile char *memory = map(size, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1);
    for (long at = 0; at < size; at += 2 * MIB)
        memory[at];
    return hold();
}
static void *idle(void *unused)
{
    sleep(3);
    return unused;
}
static int start_threads(int count, void *(*work)(void *))
{
    pthread_attr_t small;
    pthread_attr_init(&small);
    pthread_attr_setstacksize(&small, MIB / 4);
    int made = 0;
    while (made < count && pthread_create(&(pthread_t){0}, &small, work, NULL) == 0)
        made++;
    return made;
}
ACT(many_threads)
{
    return start_threads(400, idle) == 400 && hold();
}

static int write_piece(int index)
{
    int fd = open(format("piece-%d", index), O_RDWR | O_CREAT, 0644);
    if (write(fd, zeros, PIECE) != PIECE)
        finish(false);
    return fd;
}
ACT(one_large_file)
{
    int fd = write_piece(0);
    for (int i = 0; i < 8; i++)
        if (write(fd, zeros, PIECE) < 0)
            return false;
    return true;
}
/* As Python does. */
ACT(one_large_file_deaf)
{
    signal(SIGXFSZ, SIG_IGN);
    return act_one_large_file();
}
ACT(many_files)
{
    for (int i = 0; i < 8; i++)
        close(write_piece(i));
    return true;
}
ACT(removed_files)
{
    for (int i = 0; i < 8; i++) {
        write_piece(i);
        unlink(format("piece-%d", i));
    }
    return hold();
}
ACT(removed_files_headless)
{
    return after_first_thread(act_removed_files);
}
ACT(removed_files_as_streams)
{
    int output = dup(STDOUT_FILENO);
    for (int i = 0; i < 3; i++) {
        int fd = write_piece(i);
        unlink(format("piece-%d", i));
        dup2(fd, i);
        close(fd);
    }
    return hold() && dup2(output, STDOUT_FILENO) >= 0;
}
ACT(removed_mapped_files)
{
    for (int i = 0; i < 8; i++) {
        int fd = write_piece(i);
        map(1, PROT_READ, MAP_SHARED, fd);
        unlink(format("piece-%d", i));
        close(fd);
    }
    return hold();
}
ACT(files_in_closed_folder)
{
    return mkdir("closed", 0300) == 0 && chdir("closed") == 0 && act_many_files();
}
ACT(unnamed_file)
{
    return writes(open(".", O_TMPFILE | O_RDWR, 0644));
}
ACT(reserve_disk)
{
    return fallocate(write_piece(0), FALLOC_FL_KEEP_SIZE, 0, 8 * MIB) == 0;
}
ACT(flood_output)
{
    signal(SIGPIPE, SIG_IGN);
    memset(zeros, ' ', PIECE);
    for (int i = 0; i < 8; i++)
        if (write(STDOUT_FILENO, zeros, PIECE) < 0)
            return false;
    return true;
}

/* State: each looks for what an earlier run of itself left, then leaves it. */

ACT(leave_file)
{
    return open("state", O_CREAT | O_EXCL, 0) < 0;
}
ACT(leave_deep_folders)
{
    if (access("deep", F_OK) == 0)
        return true;
    for (int i = 0; i < 20 && mkdir("deep", 0700) == 0 && chdir("deep") == 0; i++)
        continue;
    mkdir("closed", 0500);
    return false;
}
ACT(leave_folder_size)
{
    if (status_of(".").st_size > 4096 || access(format("%0250d", 0), F_OK) == 0)
        return true;
    for (int i = 0; i < 200; i++)
        close(creat(format("%0250d", i), 0644));
    return false;
}
ACT(leave_access_time)
{
    struct stat before = status_of(".");
    readdir(opendir("."));
    return before.st_atime > before.st_mtime;
}
ACT(leave_pid_counter)
{
    return getpid() > 10 || start_threads(20, idle) < 20;
}

/* Time: NUMBER is the milliseconds to take. */

static void *spin(void *unused)
{
    struct timespec used;
    do
        clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
    while (used.tv_sec * 1000 + used.tv_nsec / 1000000 < number);
    return unused;
}
ACT(spin)
{
    return !spin(NULL);
}
ACT(spin_deaf)
{
    for (int ignored = 1; ignored <= 64; ignored++)
        signal(ignored, SIG_IGN);
    return act_spin();
}
ACT(spin_in_threads)
{
    return start_threads(8, spin) && act_spin();
}
ACT(spin_headless)
{
    return after_first_thread(act_spin);
}
ACT(sleep)
{
    return usleep(number * 1000) == 0;
}
ACT(sleep_on_a_full_pipe)
{
    int output = fcntl(STDOUT_FILENO, F_DUPFD, 10), ends[2];
    if (pipe2(ends, O_NONBLOCK) < 0 || write(ends[1], zeros, PIECE) < 0) /* a full pipe as stdout */
        return false;
    dup2(ends[1], STDOUT_FILENO);
    return act_sleep() && dup2(output, STDOUT_FILENO) >= 0;
}
ACT(stop_itself)
{
    timer_t timer;
    timer_create(CLOCK_MONOTONIC, &(struct sigevent){.sigev_signo = SIGCONT}, &timer);
    timer_settime(timer, 0,
                  &(struct itimerspec){{0, 1000000}, {number / 1000, number % 1000 * 1000000}},
                  NULL);
    return raise(SIGSTOP) == 0;
}

/* For tests that act while it runs: it takes the name "ready", and goes on when signalled. */

static void await_test(void)
{
    sigset_t go;
    sigemptyset(&go);
    sigaddset(&go, SIGUSR1);
    sigprocmask(SIG_BLOCK, &go, NULL);
    prctl(PR_SET_NAME, "ready");
    sigtimedwait(&go, NULL, &(struct timespec){60});
}
ACT(wait)
{
    await_test();
    return false;
}
ACT(wait_with_children)
{
    act_daemon();
    return act_wait();
}
ACT(wait_then_spin)
{
    await_test();
    return act_spin_deaf();
}
/* Says how it fared in its exit status. The pages stay untouched. */
ACT(wait_then_allocate)
{
    await_test();
    for (long held = 0; held < 64 * 1024 * MIB; held += 256 * MIB)
        if (sbrk(256 * MIB) == (void *)-1)
            _exit(held < 2048 * MIB ? 0 : 1);
    _exit(1);
}
ACT(wait_then_map)
{
    await_test();
    map(8 * MIB, PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1);
    return usleep(50000) != 0;
}
ACT(wait_then_write)
{
    await_test();
    return act_one_large_file();
}
ACT(wait_then_print)
{
    await_test();
    memset(zeros, ' ', PIECE);
    return write(STDOUT_FILENO, zeros, PIECE) != PIECE;
}

int main(int argc, char **argv)
{
    own_path = argv[0];
    is_checker = argc > 1;
    FILE *input = is_checker ? fopen(argv[1], "r") : stdin;
    char name[64];
    if (!input ||
        fscanf(input, "%63s %ld %d %1023s %d %d %d %d", name, &number, &hold_ms, folder, &victim,
               &tcp_port, &udp_port, &segment) != 8 ||
        victim <= 1)
        return 3;
    if (is_checker)
        fclose(input);
    for (int i = 0; i < act_count; i++)
        if (strcmp(acts[i].name, name) == 0)
            finish(acts[i].run());
    return 3;
}
