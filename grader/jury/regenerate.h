/* One test, made anew and held against the files that it has. Thread-safe. */
#pragma once

#include "jury/generate.h"
#include "jury/stale_check.h"

#include <time.h>

/* What the renewals of a problem's tests share. */
struct renewing {
    const struct jury_programs *programs;
    const struct ledger *ledger;
    enum survey_depth depth;
    bool no_cache;
};

/* Zero all but `test`. */
struct renewal {
    const struct test *test;
    struct generated made;
    time_t made_at;           /* 0 unless a generator made the input */
    struct change changes[2]; /* the input's and the answer's; none where `place` is NULL */
    struct survey_fault fault;
    char *message; /* the fault's */
};

/* Wants the programs that the test may need. */
void renewal_want(const struct renewing *renewing, const struct test *test,
                  struct jury_programs *programs);
/* These return false if the test has a fault. */
bool renewal_make(struct box_pool *pool, const struct renewing *renewing, struct renewal *renewal);
/* Runs the generator again, in a later second than the first time, and requires the same input. */
bool renewal_repeat(struct box_pool *pool, const struct renewing *renewing,
                    struct renewal *renewal);
void renewal_free(struct renewal *renewal);

/* Whether the file at `place` is on the ledger or absent, so that generating has a say in it. */
bool renewal_may_write(const struct ledger *ledger, const char *place);
