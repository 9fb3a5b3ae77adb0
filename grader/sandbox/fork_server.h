/*
 * Warm starts: an interpreter that stays in the sandbox, and forks for each run.
 *
 * The server's standard output is a socket to the supervisor. For each byte that it reads there, it
 * forks, waits for the child, and writes "STATUS CPU_US PEAK_KIB". The child's first act is
 * setpgid(). The supervisor holds that call while it gives the child its limits, its streams, and
 * at SANDBOX_WARM_REQUEST_FD a file with the working folder and the arguments, each with its NUL.
 *
 * The filter passes forks and signals to the supervisor, which approves only that one fork. So a
 * child has never had the right to fork, and cannot reach the server.
 */
#pragma once

#include "sandbox/backstop.h"

/* How a child of the server ended. */
struct child_ending {
    int status; /* as from wait() */
    int64_t cpu_us, memory_bytes;
};

/*
 * Starts the server, unless one runs for the same command, and has it fork. On success `ended`,
 * which is borrowed, becomes readable when the child is gone. False means that only a cold start
 * will do.
 */
bool fork_server_spawn(struct supervisor *supervisor, const struct supervisor_request *request,
                       const struct backstop *backstop, pid_t *pid, int *ended);
/* For a child that has ended or been killed. False if the server is gone too. */
bool fork_server_wait(const struct supervisor *supervisor, struct child_ending *ending);
