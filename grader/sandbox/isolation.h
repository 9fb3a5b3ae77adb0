/* Which layers of isolation this host gives. It is settled by the first sandbox that opens. */
#pragma once

#include "base/error.h"

struct isolation {
    bool namespaces;
    int landlock_abi; /* 0: none */
    bool names_calls; /* a forbidden call can be named, and hopeless allocations are seen */
    struct error no_namespaces; /* why not */
};

/* Lets programs run under seccomp alone where there is nothing better. Call before any sandbox. */
void isolation_allow_weak(void);

/* Opens a sandbox to find out, if none has been opened yet. */
bool isolation_find(struct isolation *isolation, struct error *err);
/* For the results: "seccomp", "landlock", "namespaces", as far as they are in force. */
const char *const *isolation_layers(const struct isolation *isolation);

/* Whether a sandboxed program can be given this path; not so under /root, without namespaces. */
bool isolation_can_reach(const char *path);
