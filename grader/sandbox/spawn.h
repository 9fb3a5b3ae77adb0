/* Starting a program under the supervisor's filter. */
#pragma once

#include "sandbox/backstop.h"

#include <linux/seccomp.h>

/*
 * Once, after the supervisor has its final identity and its `filter` for a listener. Sets its
 * `listener`, unless the host holds the only one.
 */
bool spawn_prepare(struct supervisor *supervisor, struct error *err);

/* Returns once the program is past its exec, as the leader of a new process group. */
bool spawn_program(struct supervisor *supervisor, const struct supervisor_request *request,
                   const struct backstop *backstop, pid_t *pid, struct error *err);

/* A program's pid must not tell how many threads the last one started. */
bool spawn_reset_pids(const struct supervisor *supervisor, struct error *err);

/* The next call that the filter passed on. False if its caller has died meanwhile. */
bool spawn_receive_call(int listener, struct seccomp_notif *call);
/* Lets the call go ahead if `errnum` is 0; otherwise it fails with that. False if it is gone. */
bool spawn_answer_call(int listener, const struct seccomp_notif *call, int errnum);
/* In place of an error number: the call succeeds without being made. */
enum { ANSWER_DONE = -1 };
