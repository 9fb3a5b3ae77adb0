/* The limits of one run, and the facts about how it went. Nothing here is a verdict. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct run_limits {
    int64_t cpu_us;
    int64_t wall_us; /* passes only while the program is not computing or waiting for a core */
    int64_t memory_bytes;
    int64_t stack_bytes;
    int64_t output_bytes;
    int64_t file_bytes;      /* of all that it writes in its working folder */
    int64_t free_file_bytes; /* files beyond this count as memory */
    int64_t static_bytes;    /* the size of the executable's own data, if known */
};

/* Why the sandbox ended a program, or the limit that it turned out to have passed. */
enum run_stop {
    STOP_NONE,
    STOP_CPU,
    STOP_WALL,
    STOP_MEMORY,
    STOP_OUTPUT,
    STOP_ERROR_OUTPUT,
    STOP_FILES,
    STOP_TASKS,
    STOP_SYSCALL,
    STOP_REQUESTED,
};

struct run_facts {
    enum run_stop stop;
    int exit_code; /* -1 if a signal ended it */
    int signal;    /* or 0 */
    int64_t cpu_us, wall_us, memory_bytes;
    int64_t refused_bytes; /* the last request for memory that was refused as hopeless, or 0 */
    char syscall[96];      /* with STOP_SYSCALL; empty if this host cannot tell which */
    bool
        needs_cold_start; /* a warm run failed, or did what only a cold one may; it means nothing */
};

/* A look at a program that is still running. */
struct run_glance {
    int64_t cpu_us;
    bool busy; /* some thread is computing, or waiting for a core or the disk */
};

static inline bool run_succeeded(const struct run_facts *facts)
{
    return facts->stop == STOP_NONE && facts->exit_code == 0;
}
