/* How the originals do on the tests, and so what a mutant's runs will cost. Thread-safe. */
#pragma once

#include "harden/state.h"

/* A `place` is an index into harden->tests. */

/* Runs the original, if it has not met the test. NULL unless it passes. */
const struct baseline *baseline_on(struct harden *harden, struct sandbox_pool *pool,
                                   struct original *original, size_t place);

/* For the leading thread: runs it on the tests that there is time for, quickest first. Whether it
 * has passed all. */
bool baselines_run(struct harden *harden, struct original *original);

/* The time of a mutant's run on each test, measured or guessed; on the heap, by place. */
int64_t *baselines_costs(const struct harden *harden, struct original *original);
/* The same for one test or input, from the original's run on it. */
int64_t baseline_cost_us(const struct original *original, const struct baseline *baseline);
/* Notes a mutant's run that has just passed, which tells the cost better. */
void tally_time(struct test_tally *tally, int64_t began_us);
