/* Resource limits that the kernel enforces. */
#include "sandbox/backstop.h"

#include "base/clock.h"
#include "sandbox/usage.h"

#include <sys/resource.h>

enum { SOLUTION_FDS = 64, TOOL_FDS = 1024, SUPERVISOR_TASKS = 3, UNWATCHED_THREADS = 64 };

int backstop_most_tasks(const struct supervisor *supervisor)
{
    return supervisor->setup.policy == SANDBOX_SOLUTION ? MOST_SOLUTION_TASKS : MOST_TOOL_TASKS;
}

struct backstop backstop_plan(const struct supervisor *supervisor, const struct run_limits *limits)
{
    struct backstop backstop = {.margin = 2 * limits->memory_bytes + GIB};
    backstop.ceiling = GREATER(supervisor->machine_bytes / 2, backstop.margin);
    backstop.headroom = backstop.margin / 2;
    backstop.data_bytes = backstop.margin + limits->static_bytes;
    /* Where nobody sees the requests, leave room for the stacks of threads, which count as data. */
    if (supervisor->setup.huge_mappings)
        backstop.data_bytes = INT64_MAX;
    else if (supervisor->setup.policy == SANDBOX_TOOL)
        backstop.data_bytes += 4 * GIB;
    else if (supervisor->listener < 0)
        backstop.data_bytes = backstop.ceiling + UNWATCHED_THREADS * limits->stack_bytes;

    /* Outside a user namespace the kernel counts all the user's tasks, which come and go. */
    backstop.tasks =
        supervisor->setup.namespaces
            ? backstop_most_tasks(supervisor) + SUPERVISOR_TASKS
            : usage_machine_tasks(supervisor->proc) + 4 * backstop_most_tasks(supervisor);
    return backstop;
}

/* The program cannot raise a soft limit, as the filter does not let it set any. */
static bool set_soft_limit(pid_t pid, int resource, int64_t value)
{
    static rlim_t hard_limits[RLIM_NLIMITS]; /* the supervisor's own, which never change */
    struct rlimit limit = {.rlim_max = hard_limits[resource]};
    if (!limit.rlim_max && prlimit(0, resource, NULL, &limit) < 0)
        return false;
    hard_limits[resource] = limit.rlim_max;
    limit.rlim_cur = LESSER((rlim_t)value, limit.rlim_max);
    if (resource == RLIMIT_CPU) /* only the hard limit sends a signal that cannot be caught */
        limit.rlim_max = limit.rlim_cur;
    return prlimit(pid, resource, &limit, NULL) == 0;
}

bool backstop_apply(const struct supervisor *supervisor, const struct backstop *backstop,
                    const struct run_limits *limits, pid_t pid)
{
    const struct {
        int resource;
        int64_t value;
    } settings[] = {
        {RLIMIT_CPU, limits->cpu_us / SECOND_US + 2},
        {RLIMIT_DATA, backstop->data_bytes},
        {RLIMIT_STACK, limits->stack_bytes},
        /* A file that was cut short here is over the limit, even if the signal is ignored. */
        {RLIMIT_FSIZE, limits->file_bytes + FILE_SLACK_BYTES + 1},
        {RLIMIT_NOFILE, supervisor->setup.policy == SANDBOX_SOLUTION ? SOLUTION_FDS : TOOL_FDS},
        {RLIMIT_NPROC, backstop->tasks},
        {RLIMIT_SIGPENDING, 4096},
        {RLIMIT_CORE, 1}, /* unlike 0, this also keeps a piped core handler from starting */
    };
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        if (!set_soft_limit(pid, settings[i].resource, settings[i].value))
            return false;
    }
    return true;
}

bool backstop_follow(struct backstop *backstop, pid_t pid, int64_t data_bytes)
{
    if (data_bytes > backstop->ceiling)
        return false;
    if (data_bytes + backstop->margin > backstop->data_bytes) {
        backstop->data_bytes = data_bytes + backstop->margin;
        set_soft_limit(pid, RLIMIT_DATA, backstop->data_bytes);
    }
    backstop->headroom = backstop->margin / 2;
    return true;
}
