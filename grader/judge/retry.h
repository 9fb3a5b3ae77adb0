/* Runs that the machine may have spoiled: they are run again, and are never stored. */
#pragma once

#include "judge/test_run.h"

/* Whether the program and the problem alone decided it, so that it may be used again. */
bool test_result_is_lasting(const struct test_result *result);

typedef bool test_attempt(struct sandbox_pool *pool, const struct test_run *test_run,
                          struct arena *arena, struct test_result *result);

/*
 * Calls `attempt`, whose contract is that of test_run_judge(). It calls it again if the grader was
 * suspended meanwhile, or if the program died of a signal that may have come from outside.
 */
bool retry_if_disturbed(test_attempt *attempt, struct sandbox_pool *pool,
                        const struct test_run *test_run, struct arena *arena,
                        struct test_result *result);

struct close_calls {
    bool is_stored;   /* the result may be, so it pays to learn how far over the limit it is */
    bool has_company; /* other workers run meanwhile */
    bool was_cut_off; /* the program has been far too slow on another test */
    bool in_doubt;    /* set if the time costs points, and on a quieter machine it may not */
};

/*
 * As test_run_judge(), for a worker within a piece of work. A busy machine makes a program slower,
 * so one that loses points by a narrow margin is run again, while no other worker runs anything.
 */
bool run_measured(struct sandbox_pool *pool, const struct test_run *test_run,
                  struct close_calls *calls, struct arena *arena, struct test_result *result);
