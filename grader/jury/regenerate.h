/* One test, made anew and held against the files that it has. Thread-safe. */
#pragma once

#include "jury/generate.h"
#include "jury/stale_check.h"

#include <time.h>

/* What the regenerations of a problem's tests share. */
struct regenerator {
    const struct jury_programs *programs;
    const struct generated_list *generated_list;
    enum stale_check_depth depth;
    bool no_cache;
};

/* Zero all but `test`. */
struct regeneration {
    const struct test *test;
    struct generated made;
    time_t made_at;           /* 0 unless a generator made the input */
    struct change changes[2]; /* the input's and the answer's; none where `place` is NULL */
    struct stale_check_fault fault;
    char *message; /* the fault's */
};

/* Wants the programs that the test may need. */
void regeneration_want(const struct regenerator *regenerator, const struct test *test,
                       struct jury_programs *programs);
/* These return false if the test has a fault. */
bool regeneration_make(struct sandbox_pool *pool, const struct regenerator *regenerator,
                       struct regeneration *regeneration);
/* Runs the generator again, in a later second than the first time, and requires the same input. */
bool regeneration_repeat(struct sandbox_pool *pool, const struct regenerator *regenerator,
                         struct regeneration *regeneration);
void regeneration_free(struct regeneration *regeneration);
