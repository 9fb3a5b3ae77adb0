/*
 * The system call allow-list, as data.
 *
 * A call has one plain row or several rows with disjoint conditions, never both: libseccomp lets
 * a plain rule displace the others in silence. Calls that an architecture lacks are left out.
 */
#pragma once

#include "sandbox/wire.h"

#include <seccomp.h>

/* A row is in force when all of its traits hold. */
enum trait {
    ALWAYS = 0,
    SOLUTION = 1 << 0,
    TOOL = 1 << 1,
    NAMESPACED = 1 << 2,
    ON_HOST = 1 << 3,
    LISTENER = 1 << 4,
    NO_LISTENER = 1 << 5,
    WATCHED_MEMORY = 1 << 6,
    UNWATCHED_MEMORY = 1 << 7,
    PROBES_NETWORK = 1 << 8,
    NO_PROBING = 1 << 9,
    ALONE = 1 << 10,
    HAS_SIBLINGS = 1 << 11,
    COLD = 1 << 12, /* no fork server shares the sandbox */
    FORKING = 1 << 13,
    ONE_PROCESS = 1 << 14,
};

#define ALLOW SCMP_ACT_ALLOW
#define REFUSE(errnum) SCMP_ACT_ERRNO(errnum)
#define PRETEND SCMP_ACT_ERRNO(0)
#define FORBID SCMP_ACT_KILL_PROCESS /* with a listener, the supervisor names it first */

/*
 * The calls of Linux 5.15 end here, on every architecture. Libraries try a later one and do without
 * it, so it fails with ENOSYS, whether or not this libseccomp has a name for it.
 */
enum { FIRST_RECENT_CALL = 449 };

/* Each table ends with an empty row. */
extern const struct plain_row {
    unsigned traits;
    uint32_t action;
    const char *calls; /* with spaces between them */
} plain_rows[];

extern const struct conditional_row {
    unsigned traits;
    uint32_t action;
    const char *call;
    struct scmp_arg_cmp conditions[2];
} conditional_rows[];

unsigned rules_traits(const struct supervisor_setup *setup, bool listener);
