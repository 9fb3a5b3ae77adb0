/* Which system calls a program may make. */
#pragma once

#include "sandbox/wire.h"

#include <linux/filter.h>
#include <linux/seccomp.h>

/*
 * The filter, which is compiled once in a process and lasts as long. With `listener`, every call
 * that the policy does not settle goes to the supervisor. Without, a forbidden call kills the
 * program. Thread-safe.
 */
bool policy_filter(const struct supervisor_setup *setup, bool listener, struct sock_fprog *filter,
                   struct error *err);

enum call_kind {
    CALL_FORBIDDEN,
    CALL_UNSUPPORTED, /* answer ENOSYS: too new to be known here, or an odd form of a common call */
    CALL_EXEC,
    CALL_CHMOD, /* by a tool without namespaces, whose path could lead to any file of the user */
    CALL_MMAP,
    CALL_SHARED_MMAP, /* of anonymous memory, which stays in use when a part of it is unmapped */
    CALL_MREMAP,
};

/* What a call that reached the supervisor is. */
enum call_kind policy_classify(const struct seccomp_data *call);
/* Its name, and what it is for where the name does not say. */
void policy_describe(const struct seccomp_data *call, char *text, size_t size);

/* Keeps the caller, and all that it starts, from signalling any process but itself. */
bool policy_confine_signals(void);
