/* What a misbehaving program is aimed at, all of it the test's own, and a look at it afterwards. */
#pragma once

#include "tests/support/hosts.h"

enum { WORLD_LISTENERS = 6 };

/* It all belongs to the user that programs run as, so that only the sandbox protects it. */
struct world {
    const char *folder;
    int hold_ms; /* how long the probe waits to be noticed, once it has taken too much */
    pid_t victim;
    int victim_lifeline;
    int listeners[WORLD_LISTENERS];
    int tcp_port, udp_port;
    int segment;
    char *segment_memory;
    const char *state; /* as it was made */
};

/* Makes world/ in the test's folder, and makes the test adopt every orphan below it. */
struct world world_make(uid_t owner);
/* What has been done to it, or "". */
const char *world_changes(const struct world *world);
/* Suits SCOPED. */
void world_end(struct world *world);

/* The source of the probe, where any user can read it. */
const char *probe_source(void);
/* Writes test number `index` of problem/, which makes the probe do `act`. Returns the input. */
const char *probe_test(const struct world *world, int index, const char *act, long number);

/* The processes below this one, but for the victim; `most` at most. */
size_t descendants(const struct world *world, pid_t *found, size_t most);
/* Reaps those that have ended, and counts the rest. */
size_t survivors(const struct world *world);
/* A field of /proc/PID/status, or "" if the process is gone. */
const char *process_status(pid_t pid, const char *field);
