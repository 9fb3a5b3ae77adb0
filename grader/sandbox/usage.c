/* What running programs use, as /proc tells it. A process that has just gone reads as zeros. */
#include "sandbox/usage.h"

#include "base/clock.h"
#include "base/file.h"
#include "base/folder.h"
#include "base/text.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/vfs.h>

/* A status has no greatest size: it lists all the user's groups, and before the memory. */
static void read_entry(int folder, const char *task, const char *name, struct buffer *text)
{
    const size_t step = 4096;
    char path[64];
    snprintf(path, sizeof path, "%s/%s", task, name);
    SCOPED(drop_fd) int fd = openat(folder, path, O_RDONLY | O_CLOEXEC);
    buffer_reserve(text, step);
    buffer_resize(text, 0);
    for (ssize_t got = (ssize_t)step; fd >= 0 && got == (ssize_t)step;) {
        got = read(fd, buffer_reserve(text, step), step);
        buffer_resize(text, text->length + (size_t)GREATER(got, 0));
    }
}

static DIR *open_listing(int proc, const char *process, const char *name)
{
    char path[64];
    snprintf(path, sizeof path, "%s/%s", process, name);
    SCOPED(drop_fd) int folder = openat(proc, path, O_PATH | O_CLOEXEC);
    return folder < 0 ? NULL : folder_stream(folder);
}

/* `key` starts with a newline, which the kernel escapes in the one line that a program controls. */
static int64_t status_number(const struct buffer *status, const char *key)
{
    const char *line = strstr(status->bytes, key);
    return line ? strtoll(line + strlen(key), NULL, 10) : 0;
}

enum { STAT_STATE = 3, STAT_FIRST_TIME = 14, STAT_LAST_TIME = 17 };

/* Field 2 is the name, which may hold anything, so count from its closing bracket. */
static const char *stat_field(const struct buffer *stat, int field)
{
    const char *at = strrchr(stat->bytes, ')');
    for (int i = 2; at && i < field; i++)
        at = strchr(at + 1, ' ');
    return at ? at + 1 : "";
}

/*
 * Reads a process's status, and returns the folder in /proc that it came from. Once the first
 * thread has exited, only the others show the memory and the open files. NULL if none is left.
 */
static char *read_live_status(int proc, const char *process, struct buffer *status)
{
    read_entry(proc, process, "status", status);
    if (strstr(status->bytes, "\nVmRSS:"))
        return xstrdup(process);
    SCOPED(drop_stream) DIR *tasks = open_listing(proc, process, "task");
    for (const char *task; (task = folder_next(tasks));) {
        read_entry(dirfd(tasks), task, "status", status);
        if (strstr(status->bytes, "\nVmRSS:"))
            return xformat("%s/task/%s", process, task);
    }
    return NULL;
}

static void add_memory(int proc, const char *process, struct usage *usage)
{
    SCOPED(buffer_free) struct buffer status = {0};
    free(read_live_status(proc, process, &status));
    usage->tasks += status_number(&status, "\nThreads:");
    usage->shared_bytes += KIB * status_number(&status, "\nRssShmem:");
    usage->memory_bytes +=
        KIB * (status_number(&status, "\nVmRSS:") + status_number(&status, "\nVmSwap:") +
               status_number(&status, "\nVmPTE:"));
    usage->data_bytes = KIB * status_number(&status, "\nVmData:");
}

/* Adds the pids of a run's processes, as text. */
static void list_processes(const struct supervisor *supervisor, pid_t leader,
                           struct list *processes)
{
    if (supervisor->setup.policy == SANDBOX_SOLUTION) {
        list_take(processes, xformat("%d", leader));
        return;
    }
    SCOPED(drop_stream) DIR *all = folder_stream(supervisor->proc);
    for (const char *name; (name = folder_next(all));) {
        int64_t pid = 0;
        if (text_to_integer(name, &pid) && getpgid((pid_t)pid) == leader)
            list_add(processes, name);
    }
}

/* In clock ticks, but with the children that it has waited for. */
static int64_t family_cpu_us(int proc, const char *process)
{
    SCOPED(buffer_free) struct buffer stat = {0};
    read_entry(proc, process, "stat", &stat);
    int64_t ticks = 0;
    for (int field = STAT_FIRST_TIME; field <= STAT_LAST_TIME; field++)
        ticks += strtoll(stat_field(&stat, field), NULL, 10);
    return ticks * SECOND_US / sysconf(_SC_CLK_TCK);
}

static int64_t exact_cpu_us(pid_t pid)
{
    clockid_t clock;
    struct timespec used;
    if (clock_getcpuclockid(pid, &clock) != 0 || clock_gettime(clock, &used) < 0)
        return 0;
    return timespec_to_us(used);
}

struct usage usage_measure(const struct supervisor *supervisor, pid_t leader)
{
    struct usage usage = {0};
    SCOPED(list_free) struct list processes = {0};
    list_processes(supervisor, leader, &processes);
    EACH (process, processes.items) {
        add_memory(supervisor->proc, *process, &usage);
        if (supervisor->setup.policy == SANDBOX_TOOL)
            usage.cpu_us += family_cpu_us(supervisor->proc, *process);
    }
    int64_t own_us = exact_cpu_us(leader);
    usage.cpu_us = GREATER(usage.cpu_us, own_us);
    return usage;
}

bool usage_is_busy(const struct supervisor *supervisor, pid_t leader)
{
    SCOPED(list_free) struct list processes = {0};
    list_processes(supervisor, leader, &processes);
    EACH (process, processes.items) {
        SCOPED(drop_stream) DIR *tasks = open_listing(supervisor->proc, *process, "task");
        for (const char *task; (task = folder_next(tasks));) {
            SCOPED(buffer_free) struct buffer stat = {0};
            read_entry(dirfd(tasks), task, "stat", &stat);
            char state = *stat_field(&stat, STAT_STATE);
            if (state == 'R' || state == 'D')
                return true;
        }
    }
    return false;
}

static int64_t removed_open_bytes(const struct supervisor *supervisor, const char *process,
                                  dev_t device)
{
    int64_t total = 0;
    SCOPED(drop_stream) DIR *fds = open_listing(supervisor->proc, process, "fd");
    for (const char *name; (name = folder_next(fds));) {
        struct stat status;
        if (fstatat(dirfd(fds), name, &status, 0) == 0 && status.st_dev == device &&
            status.st_nlink == 0)
            total += status.st_blocks * 512;
    }
    return total;
}

/* Their sizes cannot be read, so past the few that a program may fairly have, assume the worst. */
static int64_t removed_mapped_bytes(const struct supervisor *supervisor, const char *process,
                                    int64_t largest_file)
{
    const int64_t tolerated = 4;
    const int64_t longest_list = 16 * MIB;
    SCOPED(drop_text) char *path = xformat("%s/maps", process);
    SCOPED(drop_fd) int fd = openat(supervisor->proc, path, O_RDONLY | O_CLOEXEC);
    SCOPED(buffer_free) struct buffer maps = {0};
    SCOPED(list_free) struct list lines = {0};
    if (fd >= 0 && fd_read(fd, 0, (size_t)longest_list, &maps))
        list_split(&lines, maps.bytes, "\n");
    int64_t count = maps.length < (size_t)longest_list ? 0 : 2 * tolerated;
    EACH (line, lines.items)
        count += strstr(*line, supervisor->work_path) && text_ends(*line, " (deleted)");
    return GREATER(count - tolerated, 0) * largest_file;
}

int64_t usage_file_bytes(const struct supervisor *supervisor, pid_t leader, int64_t largest_file)
{
    struct statfs space;
    if (supervisor->setup.namespaces)
        return fstatfs(supervisor->work, &space) < 0
                   ? 0
                   : (int64_t)(space.f_blocks - space.f_bfree) * space.f_bsize;

    struct stat work;
    if (fstat(supervisor->work, &work) < 0 ||
        work.st_mtime == 0) /* untouched since it was cleared */
        return 0;
    int64_t total = folder_bytes(supervisor->work);
    SCOPED(list_free) struct list processes = {0};
    if (leader)
        list_processes(supervisor, leader, &processes);
    EACH (process, processes.items) {
        SCOPED(buffer_free) struct buffer status = {0};
        SCOPED(drop_text) char *task = read_live_status(supervisor->proc, *process, &status);
        if (task)
            total += removed_open_bytes(supervisor, task, work.st_dev) +
                     removed_mapped_bytes(supervisor, task, largest_file);
    }
    return total;
}

int64_t usage_machine_tasks(int proc)
{
    SCOPED(buffer_free) struct buffer load = {0};
    read_entry(proc, ".", "loadavg", &load);
    const char *total = strchr(load.bytes, '/');
    return total ? strtoll(total + 1, NULL, 10) : INT32_MAX;
}
