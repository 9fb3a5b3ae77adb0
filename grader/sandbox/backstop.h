/*
 * Resource limits that the kernel enforces. The real limits are the supervisor's; these lie well
 * beyond them, and protect the machine when the supervisor does not get to run.
 */
#pragma once

#include "sandbox/supervisor.h"

#include <sys/types.h>

enum { MOST_SOLUTION_TASKS = 256, MOST_TOOL_TASKS = 512 };
/* Files are measured in blocks, and the last may be partly used. */
enum { FILE_SLACK_BYTES = 4096 };

/* A solution's data limit follows its address space, so that untouched memory costs it nothing. */
struct backstop {
    int64_t data_bytes; /* the limit in force */
    int64_t margin;     /* kept above the address space */
    int64_t ceiling;    /* an address space beyond this is refused */
    int64_t headroom;   /* what may be granted without looking */
    int64_t tasks;
};

int backstop_most_tasks(const struct supervisor *supervisor);
struct backstop backstop_plan(const struct supervisor *supervisor, const struct run_limits *limits);
/* For a child before its exec; pid 0 is the caller. False and errno on failure. */
bool backstop_apply(const struct supervisor *supervisor, const struct backstop *backstop,
                    const struct run_limits *limits, pid_t pid);
/* Lets an address space of `data_bytes` have its margin. False if that is past the ceiling. */
bool backstop_follow(struct backstop *backstop, pid_t pid, int64_t data_bytes);
