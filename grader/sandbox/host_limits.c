/* The limits that the host sets on the grader. */
#include "sandbox/host_limits.h"

#include "base/clock.h"
#include "base/text.h"
#include "sandbox/backstop.h"
#include "sandbox/isolation.h"

#include <inttypes.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>

static const struct resource {
    int id;
    char flag; /* of ulimit */
    const char *name;
    int64_t unit;
    const char *unit_name;
} resources[HOST_RESOURCE_COUNT] = {
    [HOST_ADDRESS_SPACE] = {RLIMIT_AS, 'v', "address space", MIB, " MiB"},
    [HOST_DATA] = {RLIMIT_DATA, 'd', "data size", MIB, " MiB"},
    [HOST_STACK] = {RLIMIT_STACK, 's', "stack", MIB, " MiB"},
    [HOST_TASKS] = {RLIMIT_NPROC, 'u', "process count", 1, ""},
    [HOST_FILE_SIZE] = {RLIMIT_FSIZE, 'f', "file size", KIB, " KiB"},
    [HOST_CPU_TIME] = {RLIMIT_CPU, 't', "CPU time", 1, " s"},
};

void host_limits_relax(void)
{
    EACH_IN (at, resources, COUNT_OF(resources)) {
        struct rlimit limit;
        /* The grader's own threads would get stacks of that size; each run sets its own. */
        if (at->id != RLIMIT_STACK && getrlimit(at->id, &limit) == 0)
            setrlimit(at->id, &(struct rlimit){limit.rlim_max, limit.rlim_max});
    }
    signal(SIGXFSZ, SIG_IGN); /* the write then fails, and that can be reported */
}

bool host_can_hold_memory_to(int64_t bytes, struct error *err)
{
    /* Below this, what the sandbox takes while it starts a program would count as the peak. */
    const int least_mib = 4;
    return !bytes || bytes >= least_mib * MIB ||
           fail(err, 0,
                "a memory limit of %g MiB is too low, as starting any program can take up to %d "
                "MiB; give --memory-limit %d or more",
                (double)bytes / (double)MIB, least_mib, least_mib);
}

const char *host_limit_name(enum host_resource resource)
{
    return resources[resource].name;
}

static int64_t needed(enum host_resource resource, const struct run_limits *limits)
{
    /* Runtimes reserve gigabytes that they never touch, and each thread reserves a whole stack. */
    const int64_t threads = 16;
    switch (resource) {
    case HOST_ADDRESS_SPACE:
    case HOST_DATA:
        return 2 * limits->memory_bytes + threads * limits->stack_bytes + 3 * GIB;
    case HOST_STACK:
        return LESSER(limits->stack_bytes, limits->memory_bytes);
    case HOST_TASKS: /* the user's other processes count too */
        return 2 * (int64_t)MOST_TOOL_TASKS;
    case HOST_FILE_SIZE:
        return limits->file_bytes + FILE_SLACK_BYTES + 1;
    default:
        return limits->cpu_us / SECOND_US + 1;
    }
}

static int64_t allowed(enum host_resource resource)
{
    struct rlimit limit = {RLIM_INFINITY, RLIM_INFINITY};
    getrlimit(resources[resource].id, &limit);
    return (int64_t)LESSER(limit.rlim_max, (rlim_t)INT64_MAX);
}

bool host_limit_suffices(enum host_resource resource, const struct run_limits *limits,
                         struct error *err)
{
    const struct resource *row = &resources[resource];
    int64_t wanted = needed(resource, limits);
    return allowed(resource) >= wanted ||
           fail(err, 0,
                "this host limits the %s to %" PRId64 "%s (ulimit -%c), where %" PRId64
                "%s may be needed; start the grader from a shell without that limit, or raise it "
                "in /etc/security/limits.conf",
                row->name, allowed(resource) / row->unit, row->unit_name, row->flag,
                (wanted + row->unit - 1) / row->unit, row->unit_name);
}

/* Either the fault shows, itself or in a runtime's exit status, or the stack was really filled. */
static bool may_be_overflow(const struct run_facts *facts)
{
    return facts->signal == SIGSEGV || facts->signal == SIGBUS || facts->exit_code > 128 ||
           facts->memory_bytes >= allowed(HOST_STACK) / 2;
}

/* Short of memory or threads, a program crashes, or waits for a thread that never started. */
static bool may_explain(enum host_resource resource, const struct run_facts *facts)
{
    switch (resource) {
    case HOST_STACK:
        return facts->stop == STOP_NONE && may_be_overflow(facts);
    case HOST_FILE_SIZE:
        return facts->stop == STOP_NONE || facts->stop == STOP_FILES;
    case HOST_CPU_TIME:
        return facts->stop == STOP_NONE && (facts->signal == SIGKILL || facts->signal == SIGXCPU);
    default:
        return facts->stop == STOP_NONE || facts->stop == STOP_WALL;
    }
}

bool host_limits_are_innocent(const struct run_limits *limits, const struct run_facts *facts,
                              struct error *err)
{
    for (enum host_resource resource = 0; resource < HOST_RESOURCE_COUNT; resource++) {
        if (may_explain(resource, facts) && !host_limit_suffices(resource, limits, err))
            return false;
    }
    return true;
}

/* What follows `key` on the first line that starts with it, in a file of /proc; or NULL. */
static char *proc_value(const char *path, const char *key)
{
    FILE *file = fopen(path, "re");
    SCOPED(drop_text) char *line = NULL;
    size_t size = 0;
    bool found = false;
    while (file && !found && getline(&line, &size, file) > 0)
        found = text_starts(line, key);
    if (file)
        fclose(file);
    return found ? xstrdup(line + strlen(key)) : NULL;
}

static struct digest machine;

static void describe_machine(void)
{
    struct hash hash = {0};
    SCOPED(drop_text) char *processor = proc_value("/proc/cpuinfo", "model name");
    if (!processor)
        processor = proc_value("/proc/cpuinfo", "CPU part");
    hash_text(&hash, processor);
    /* It decides which allocations are refused. Machines of one type differ by a few pages. */
    int64_t memory_gib = (int64_t)sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE) / GIB;
    struct isolation isolation;
    isolation_find(&isolation, IGNORE_ERROR); /* the run reports it */
    hash_list(&hash, isolation_layers(&isolation));
    HASH_NUMBERS(&hash, (double)memory_gib, isolation.names_calls);
    machine = hash_finish(&hash);
}

void host_hash(struct hash *hash, const struct run_limits *limits)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, describe_machine);
    hash_text(hash, machine.hex);
    for (enum host_resource resource = 0; resource < HOST_RESOURCE_COUNT; resource++)
        hash_number(hash, (double)LESSER(allowed(resource), needed(resource, limits)));
}

bool host_may_have_killed(const struct run_facts *facts)
{
    return facts->stop == STOP_NONE && (facts->signal == SIGKILL || facts->signal == SIGTERM ||
                                        facts->signal == SIGINT || facts->signal == SIGHUP);
}

int64_t host_memory_kills(void)
{
    SCOPED(drop_text) char *count = proc_value("/proc/vmstat", "oom_kill ");
    return count ? strtoll(count, NULL, 10) : 0;
}
