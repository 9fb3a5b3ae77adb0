/* Landlock: the file rights of a program, whatever it can see. */
#pragma once

#include "base/memory.h"

enum landlock_use { LANDLOCK_READ, LANDLOCK_DEVICE, LANDLOCK_WORK };

struct landlock_path {
    int fd; /* O_PATH */
    enum landlock_use use;
};

struct landlock {
    int abi; /* 0: the kernel has none, and the functions below do nothing */
    struct landlock_path *paths;
    size_t path_count;
};

/* Uses nothing newer than `newest_abi`, unless that is 0. */
void landlock_probe(struct landlock *landlock, int newest_abi);
/* Whether it keeps a program from signalling processes outside the run. */
bool landlock_confines_signals(const struct landlock *landlock);
/* There is one working folder: a later one takes the place of the last. */
bool landlock_allow(struct landlock *landlock, const char *path, enum landlock_use use,
                    struct error *err);
/* A new ruleset with all that was allowed; -1 without Landlock. */
bool landlock_make_ruleset(const struct landlock *landlock, int *ruleset, struct error *err);

/* These two suit a child between vfork and exec. False and errno on failure. */
bool landlock_allow_own_proc(const struct landlock *landlock, int ruleset);
bool landlock_enter(int ruleset);
