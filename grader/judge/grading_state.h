/*
 * The state of one submission while it is graded: which test comes next, and what the
 * finished ones gave. The queue holds its lock around every call, but to build and to close.
 */
#pragma once

#include "judge/queue.h"
#include "judge/test_run.h"

struct grading_state {
    struct submission *submission;
    struct program program;
    struct unit_session *session;
    const struct judge_options *options;
    bool fail_fast;
    bool was_cut_off; /* at a time limit */
    size_t next;      /* the first test not handed out or passed over */
    size_t running;   /* handed out, and not entered yet */
    size_t settled;   /* entered or passed over */
    size_t fresh;     /* really run */

    size_t *failures; /* ascending */
    size_t failure_count;
    struct shared_run *shared; /* by `same_as` */
    size_t *next_waiting;
};

void grading_state_open(struct grading_state *state, struct submission *submission,
                        const struct judge_options *options);
void grading_state_build(struct grading_state *state);

/* The next test to run, if there is one. */
bool grading_state_next(struct grading_state *state, struct test_run *test_run);
void grading_state_enter(struct grading_state *state, const struct test_run *test_run,
                         const struct test_result *result);
/* Leaves the remaining tests as SKIP. */
void grading_state_give_up(struct grading_state *state);
bool grading_state_is_full(const struct grading_state *state);

/* Scores the grading, and frees all else. */
void grading_state_close(struct grading_state *state, struct sandbox_pool *pool);
/* Frees all but the grading. */
void grading_state_free(struct grading_state *state);
