/* The state of a supervisor process, shared by the files that make it up. */
#pragma once

#include "sandbox/landlock.h"
#include "sandbox/wire.h"

#include <linux/filter.h>

struct supervisor {
    struct supervisor_setup setup;
    const char *work_path;
    int work;     /* the working folder */
    int proc;     /* a /proc in which the supervisor's pids are valid */
    int last_pid; /* resets the pid counter of its namespace, or -1 */
    struct landlock landlock;
    int ruleset;
    int listener;             /* -1 where the host has taken the only one */
    struct sock_fprog filter; /* that each child loads, if there is no listener */
    int64_t machine_bytes;
};

struct supervisor_request {
    const char *const *argv, *const *server_argv;
    const char *const *environment;
    struct run_limits limits;
    int streams[3];
    bool captured[3];
    int *extra_fds;
    size_t extra_fd_count;
};
