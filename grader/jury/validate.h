/* Running the input validators on a test. */
#pragma once

#include "compile/invoke.h"
#include "jury/programs.h"

struct validity {
    enum { INPUT_VALID, INPUT_INVALID, VALIDATOR_BROKE } kind; /* broke: a signal or a limit */
    const struct tool *objector;                               /* the first that objects */
    char *message;                                             /* heap; NULL if valid */
};

void validity_free(struct validity *validity);

/* Asks each validator that is built. The test's input may be /proc/self/fd/N. Thread-safe. */
bool validate_input(struct sandbox_pool *pool, const struct jury_programs *programs,
                    const struct test *test, struct validity *validity, struct error *err);

/* Appends the overview log of a built validator that is written with testlib. Thread-safe. */
bool validate_overview(struct sandbox_pool *pool, const struct jury_programs *programs,
                       const struct tool *validator, const struct test *test, struct buffer *log,
                       struct error *err);

/* The innermost listed group around a test, or 0. */
size_t validate_subtask_of(const struct problem *problem, const struct test *test);

/* For each of some subtasks, a test that has its settings. Free `tests`. */
struct subtask_tests {
    const struct test **tests;
    size_t count;
};

/* Adds the subtasks whose validators accept an input; none if no validator is built. */
bool validate_subtasks(struct sandbox_pool *pool, const struct jury_programs *programs,
                       const char *input, struct subtask_tests *accepting, struct error *err);
