/* `--save`: keeping a failing input as a new test. */
#pragma once

#include "jury/validate.h"
#include "stress/attempt.h"

/* Where the test will go. Its strings are in the problem's arena. */
struct save_target {
    const char *folder;
    const char *stem; /* NULL: the first free one of PREFIX-1, PREFIX-2, ... */
    const char *answer_extension;
    bool among_tests; /* the user named no place, and the problem has one */
};

/*
 * Settles the place before the search, so that a bad one costs no wait. `path` is a folder, a
 * NAME.in, or "" for the default; `operand` is the problem as the user named it, or NULL.
 */
bool save_choose(const char *path, const char *operand, struct problem *problem,
                 struct save_target *target, struct error *err);

/*
 * Writes the attempt's input and any expected output, and adds the path of each new input to
 * `paths`. Among a problem's tests, it goes into the given subtasks, or if there are none, into
 * every one whose validators accept it. Never replaces a file.
 */
bool save_test(const struct save_target *target, const struct stress_programs *programs,
               const struct attempt *failure, struct subtask_tests subtasks, const char *prefix,
               struct list *paths, struct error *err);
