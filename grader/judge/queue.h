/* Grading many submissions at once, with one queue of builds and tests for all cores. */
#pragma once

#include "judge/prepared_problem.h"
#include "judge/scoring.h"

struct submission {
    const struct prepared_problem *prepared;
    struct source source;
    const char *contestant; /* or NULL */
    struct limits limits;   /* fields that are 0 are the problem's */
    int64_t overtime_us;    /* as in struct test_run, until a run has used all of it */
    bool fail_fast;         /* for this one, whatever the options say */
    /* If not NULL, this decides which tests are run, in place of `fail_fast`. */
    bool (*wants_test)(const void *context, const struct outlook *outlook);
    const void *context;

    struct grading *grading; /* the outcome, which the caller then owns */
    const char *fell_back;   /* why it was built by another standard: NULL, or in its arena */
};

/*
 * Gives every submission a grading; whatever goes wrong with one is a JE in it. The results do not
 * depend on the number of jobs. False only when interrupted, and then there are no gradings
 * unless the options keep the finished ones.
 */
bool queue_grade(struct submission *submissions, size_t count, const struct judge_options *options,
                 struct error *err);
/* Its first step: builds the program, and starts the grading. False if that is a CE or a JE. */
bool submission_build(struct submission *submission, bool no_cache, struct program *program);
