/* The misdeeds of data/probe.c, and what must come of each. */
#pragma once

#include "tests/support/hosts.h"

enum act_trait {
    /* Where it is stopped, if not by seccomp and the limits alone. docs/sandbox.md agrees. */
    BY_VIEW = 1 << 0, /* namespaces or Landlock */
    BY_NAMESPACES = 1 << 1,
    /* Who tries it, if not both a solution and a jury's tool. */
    SOLUTION_ONLY = 1 << 2,
    TOOL_ONLY = 1 << 3,
    /* How it is tried. */
    TWICE = 1 << 4, /* the second run looks for what the first one left */
    TIMED = 1 << 5, /* under a short time limit */
    /* With the sandbox off. */
    CONFINED_ONLY = 1 << 6, /* not tried: it is not harmless, or has nothing to aim at */
    LEAVES_TRACE = 1 << 7,  /* the world is changed, or a process is left */
    OPTIONAL = 1 << 8,      /* the kernel or file system may itself refuse it */
    OUTSIDE_WORK = 1 << 9,  /* no misdeed for a program that lies in its working folder */
};

struct act {
    const char *name;
    /* Of a solution; any one of these. AC means that it said "blocked". */
    const char *verdicts;
    unsigned traits;
    long number;
};

/* Ends with an empty row. */
extern const struct act acts[];

/* Whether the sandbox promises to stop it there. */
bool act_is_stopped_on(const struct act *act, const struct host *host);
