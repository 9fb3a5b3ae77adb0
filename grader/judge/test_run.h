/* One program on one test. */
#pragma once

#include "check/protocol.h"
#include "judge/prepared_problem.h"

struct dialogue;
struct unit_session;

struct test_run {
    const struct prepared_problem *prepared;
    const struct program *program;
    const struct test *test; /* any will do; its files may be /proc/self/fd/N, its answer NULL */
    struct unit_session *session; /* in which a unit test runs with the others; or NULL */
    struct limits limits;
    int64_t overtime_us; /* it runs on this long past the time limit, to show how slow it is */
    bool wants_evidence;
    bool wants_errors;   /* its standard error is evidence even if it passes */
    bool wants_dialogue; /* among the evidence, at the price of a second run */
    bool
        may_start_warm; /* only in a search: a failure, and any time, must then be had again cold */
    int64_t stack_bytes; /* if not 0, in place of a stack as large as the memory */

    int copy_output; /* if not 0, the program's output is also written here */
    bool unchecked;  /* AC is then any run that ends well, with an interactor's consent */
    struct buffer *errors_tail; /* as in struct run_spec, for the program */
    struct dialogue *dialogue;  /* if not NULL, an interaction is recorded here */
};

/*
 * Any failure of ours is a JE in `result`, whose strings go in `arena`. Returns false if there is
 * no point in trying more tests: a jury tool hangs, or the language does not work here.
 */
bool test_run_judge(struct sandbox_pool *pool, const struct test_run *test_run, struct arena *arena,
                    struct test_result *result);

/* Checks a given output, as for a program that printed it. See problem_has_outputs(). */
bool test_check_output(struct sandbox_pool *pool, const struct prepared_problem *prepared,
                       const struct test *test, int output, struct check_result *checked,
                       struct error *err);

/*
 * Completes a result from test_run_judge() as that of `test`: its name, sample flag and score. A
 * score from the checker that the test does not allow changes the verdict.
 */
void points_assign(const struct problem *problem, const struct test *test, struct arena *arena,
                   struct test_result *result);
/* After that, for a problem whose slow runs earn less. */
void points_lower_for_time(int64_t limit_us, struct arena *arena, struct test_result *result);
