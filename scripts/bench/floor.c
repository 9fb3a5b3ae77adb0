/*
 * Usage: floor COUNT INPUT PROGRAM [ARGUMENT...]
 * The least that running a program can cost: vfork, exec and wait, COUNT times. Prints the seconds
 * that each took, the largest resident size in KiB, and the last exit status.
 */
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static pid_t start(char **argv)
{
    /* NOLINTNEXTLINE(clang-analyzer-security.insecureAPI.vfork): it is what is measured */
    pid_t pid = vfork();
    if (pid == 0) {
        execv(argv[0], argv);
        _exit(127);
    }
    return pid;
}

int main(int argc, char **argv)
{
    long count = argc > 3 ? strtol(argv[1], NULL, 10) : 0;
    int report = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    if (count < 1 || !freopen(argv[2], "r", stdin) || !freopen("/dev/null", "w", stdout))
        return 2;
    int status = 0;
    double started = now();
    for (long i = 0; i < count; i++) {
        lseek(STDIN_FILENO, 0, SEEK_SET);
        if (waitpid(start(argv + 3), &status, 0) < 0)
            return 2;
    }
    double each = (now() - started) / (double)count;
    struct rusage used;
    getrusage(RUSAGE_CHILDREN, &used);
    dprintf(report, "%.9f %ld %d\n", each, used.ru_maxrss, status);
    return 0;
}
