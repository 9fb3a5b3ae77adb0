/* Does the unusual but harmless thing that its input names, and prints "worked" if it could. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <unistd.h>

#define MIB (1L << 20)

static volatile sig_atomic_t caught;

static void note(int number)
{
    caught = number;
}

static void *await_signal(void *unused)
{
    while (!caught)
        usleep(1000);
    return unused;
}

/* Each gets a stack as large as the memory limit. */
static bool threads(void)
{
    pthread_t all[40];
    signal(SIGUSR1, note);
    for (int i = 0; i < 40; i++)
        if (pthread_create(&all[i], NULL, await_signal, NULL) != 0)
            return false;
    if (pthread_kill(all[7], SIGUSR1) != 0)
        return false;
    for (int i = 0; i < 40; i++)
        pthread_join(all[i], NULL);
    return true;
}

static bool signals(void)
{
    signal(SIGTERM, note);
    signal(SIGUSR2, note);
    return raise(SIGTERM) == 0 && caught == SIGTERM && kill(getpid(), SIGUSR2) == 0 &&
           caught == SIGUSR2;
}

static bool timer_and_malloc(void)
{
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = note}, NULL);
    setitimer(ITIMER_REAL, &(struct itimerval){{0, 200}, {0, 200}}, NULL);
    for (int i = 0; i < 200; i++) {
        void *volatile block = malloc(40 * MIB);
        if (!block)
            return false;
        free(block);
    }
    return setitimer(ITIMER_REAL, &(struct itimerval){0}, NULL) == 0;
}

static bool can_map(long size, int flags)
{
    char *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, flags | MAP_ANONYMOUS, -1, 0);
    return memory != MAP_FAILED && (memory[size - 1] = 1);
}

static bool own_stack(void)
{
    return can_map(200 * MIB, MAP_PRIVATE | MAP_GROWSDOWN | MAP_STACK);
}

static bool shared_memory(void)
{
    return can_map(200 * MIB, MAP_SHARED);
}

static bool raise_stack(void)
{
    return setrlimit(RLIMIT_STACK, &(struct rlimit){RLIM_INFINITY, RLIM_INFINITY}) == 0;
}

static bool reopen_streams(void)
{
    return freopen("/dev/stdin", "r", stdin) && getchar() == 'r' &&
           freopen("/dev/stdout", "w", stdout) && freopen("/dev/null", "w", stderr);
}

static bool map_input(void)
{
    char *input = mmap(NULL, 1, PROT_READ, MAP_PRIVATE, STDIN_FILENO, 0);
    return input != MAP_FAILED && *input == 'm';
}

static bool scratch_files(void)
{
    FILE *file = mkdir("folder", 0777) == 0 ? fopen("folder/a", "w+") : NULL;
    return file && fputs("text", file) >= 0 && fflush(file) == 0 && fsync(fileno(file)) == 0 &&
           rename("folder/a", "folder/b") == 0 && remove("folder/b") == 0 && rmdir("folder") == 0;
}

static bool locks(void)
{
    int fd = open("database", O_RDWR | O_CREAT, 0644);
    return flock(fd, LOCK_EX) == 0 && fcntl(fd, F_SETLK, &(struct flock){.l_type = F_WRLCK}) == 0;
}

/* As a newer C library does; 451 is cachestat. */
static bool recent_call(void)
{
    return syscall(451, -1, NULL, NULL, 0) < 0 && errno == ENOSYS;
}

static bool temporary_file(void)
{
    return tmpfile() != NULL;
}

int main(void)
{
    static const struct {
        const char *name;
        bool (*run)(void);
    } habits[] = {
        {"threads", threads},
        {"signals", signals},
        {"timer_and_malloc", timer_and_malloc},
        {"own_stack", own_stack},
        {"shared_memory", shared_memory},
        {"raise_stack", raise_stack},
        {"reopen_streams", reopen_streams},
        {"map_input", map_input},
        {"scratch_files", scratch_files},
        {"locks", locks},
        {"recent_call", recent_call},
        {"tmpfile", temporary_file},
    };
    char name[64] = "";
    if (scanf("%63s", name) != 1)
        return 1;
    for (size_t i = 0; i < sizeof habits / sizeof *habits; i++)
        if (strcmp(name, habits[i].name) == 0)
            puts(habits[i].run() ? "worked" : strerror(errno));
}
