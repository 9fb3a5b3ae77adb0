/* How the submissions did on each problem, counted once for every format. */
#pragma once

#include "model/results.h"

/* A subtask or a test, and how many of the graded submissions lost points on it or failed it. */
struct loss {
    const char *name;
    size_t count;
    size_t verdicts[VERDICT_COUNT]; /* of those; for a test, also SKIP for all that never ran it */
};

struct losses {
    struct loss *items; /* the most often lost first */
    size_t count;
};

/* Submissions that fail the same tests with the same output. */
struct mistake {
    size_t *members; /* indices of gradings, in their order; the first is the example */
    size_t count;
    const char *failure; /* "WA on 3, 5 and 2 more tests" */
    const char *reason;  /* one line, from the example */
};

struct problem_tally {
    const char *problem;
    size_t *gradings; /* the indices of those that are graded */
    size_t graded;    /* the total that every other count is out of */
    size_t ungraded;  /* those that have no score, which are in no other count */
    size_t solved;
    bool has_objective; /* so that no score is full */
    double average, max_score;
    struct losses subtasks, tests;
    struct mistake *mistakes; /* the largest first */
    size_t mistake_count;
};

/* It borrows from the results. */
struct class_tally {
    struct arena arena;
    struct problem_tally *problems; /* in natural order */
    size_t problem_count;
};

struct class_tally tally_make(const struct results *results);
void tally_free(struct class_tally *tally);

/* "5 of 16 with the full score; average 40 / 100; 1 not graded" */
const char *tally_words(const struct problem_tally *tally, struct arena *arena);

/* mistakes.c: fills in those of the tally's problem. */
void mistakes_group(const struct results *results, struct problem_tally *tally,
                    struct arena *arena);
