/* Running an original or a mutant on one test or new input. Thread-safe. */
#pragma once

#include "harden/state.h"

/* The time below which a ratio of two runs is noise. */
enum { NOISE_US = 5000 };

enum outcome {
    OUTCOME_PASSED,
    OUTCOME_FAILED,
    OUTCOME_SLOW,    /* it was stopped, which proves nothing */
    OUTCOME_UNKNOWN, /* a judge error, or an interrupt */
};

/*
 * Under the problem's limits, and through the checker. Returns the reason for a JE, on the heap.
 * The verdict is SKIP if the duration, or `most_us`, ended first.
 */
char *run_original(struct harden *harden, struct sandbox_pool *pool,
                   const struct original *original, const struct test *test, bool may_start_warm,
                   int64_t most_us, struct baseline *baseline);

/* The time after which a mutant is taken to spin, where its original took `cpu_us`. */
int64_t run_patience_us(int64_t cpu_us);

/* Whether the mutant, which must be built, does as well as its original did. */
enum outcome run_mutant(struct harden *harden, struct sandbox_pool *pool, struct mutant *mutant,
                        const struct test *test, const struct baseline *baseline);

/*
 * Whether a program fails time after time, and not by being slow; then *failure says how.
 * `baseline` is of a solution that passes. `thorough` asks for more runs, where they are quick.
 */
bool run_fails_steadily(struct harden *harden, struct sandbox_pool *pool,
                        const struct program *program, const struct test *test,
                        const struct baseline *baseline, bool thorough, struct failure *failure);
