/* What running programs use, as /proc tells it. */
#pragma once

#include "sandbox/supervisor.h"

#include <sys/types.h>

struct usage {
    int64_t cpu_us;
    int64_t memory_bytes; /* resident or swapped out, with page tables */
    int64_t shared_bytes; /* the part of that which is shared memory */
    int64_t data_bytes;   /* the address space that RLIMIT_DATA counts; of a solution only */
    int64_t tasks;
};

/* Of a solution's process, or of a tool's whole process group. */
struct usage usage_measure(const struct supervisor *supervisor, pid_t leader);
/* Whether some thread is computing, or waiting for a core or the disk. */
bool usage_is_busy(const struct supervisor *supervisor, pid_t leader);
/* The space used in the working folder. With a leader, also by removed files that it holds. */
int64_t usage_file_bytes(const struct supervisor *supervisor, pid_t leader, int64_t largest_file);
int64_t usage_machine_tasks(int proc);
