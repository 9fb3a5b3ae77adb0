/* Stress testing, one input at a time: make it, validate it, solve it, and judge the submission. */
#pragma once

#include "jury/random_input.h"

/* The programs of a stress test. */
struct stress_programs {
    const struct prepared_problem *prepared;
    const struct test *pattern; /* its arguments and comparison serve inputs that bring none */
    struct jury_programs jury;
    struct random_inputs random_inputs;
    const struct program *reference; /* NULL: the answers are empty */
    bool unchecked;                  /* any output will do */
    struct program submission;
};

/* Builds the jury's programs. The problem must be prepared. */
bool stress_programs_build(struct stress_programs *programs, const struct judge_options *options,
                           struct error *err);
void stress_programs_free(struct stress_programs *programs);

enum attempt_outcome {
    ATTEMPT_DECLINED, /* not worth running */
    ATTEMPT_UNFIT,    /* a recipe gave no valid input for this seed, which it never promised */
    ATTEMPT_PASSED,
    ATTEMPT_FAILED,      /* the submission did */
    ATTEMPT_INVALID,     /* the generator failed, or a validator objects */
    ATTEMPT_UNSOLVED,    /* the reference failed */
    ATTEMPT_TOO_LARGE,   /* the generator or the reference ran into a limit */
    ATTEMPT_JUDGE_ERROR, /* a checker, a validator or the sandbox broke */
};

/* A zeroed one is empty. */
struct attempt {
    struct arena arena;
    int64_t seed, size;
    struct buffer input;
    const struct test *like; /* the test whose recipe made it, and whose settings it has; or NULL */

    enum attempt_outcome outcome;
    bool judged;         /* it got as far as the reference */
    const char *trouble; /* for ATTEMPT_UNFIT and from ATTEMPT_INVALID on: who failed, and how */

    /* For ATTEMPT_FAILED. */
    struct test_result result;
    struct buffer expected;
    const char *found; /* the start of the submission's output */
};

/* Fills the input from the seed and the size. False, with the outcome set, if it could not. */
bool attempt_generate(struct sandbox_pool *pool, const struct stress_programs *programs,
                      struct attempt *attempt);
/* Sets the outcome for the input. */
void attempt_judge(struct sandbox_pool *pool, const struct stress_programs *programs,
                   struct attempt *attempt);
/* Frees `to`, and leaves `from` empty. */
void attempt_move(struct attempt *to, struct attempt *from);
void attempt_free(struct attempt *attempt);

/*
 * A guess at what judging an input like this failing one costs, in starts of a small program.
 * Effort is budgeted by this and not by the clock, so that a seed gives the same outcome anywhere.
 */
int64_t attempt_cost(const struct stress_programs *programs, const struct attempt *failure);

/* An attempt's input and expected output as a test, in memory. */
struct staged_test {
    struct test test;
    int input, answer;
    char input_path[32], answer_path[32];
};
#define STAGED_TEST_NONE ((struct staged_test){.input = -1, .answer = -1})

bool attempt_stage(const struct stress_programs *programs, const struct attempt *attempt,
                   struct staged_test *staged, struct error *err);
void staged_test_drop(struct staged_test *staged);
