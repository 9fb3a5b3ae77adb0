/* Taking mutants through the problem's own tests. Thread-safe, for different mutants. */
#pragma once

#include "harden/joint.h"
#include "harden/runs.h"

/* Whether it is still to be graded, wholly or in part. */
bool is_pending(const struct harden *harden, const struct mutant *mutant);

/* These two go on while the next test's price, as in order.h, is at most `price_us`. */

/* For one that has met none: the tests that most mutants fail, and so no joint should meet. */
void meet_first_tests(struct harden *harden, struct sandbox_pool *pool, struct mutant *mutant,
                      double price_us);
/* The joint may have one member. Its list of members is spoilt. */
void meet_tests(struct harden *harden, struct sandbox_pool *pool, struct joint *joint,
                double price_us);

/* Takes a partly graded one through its other tests. Whether it has now passed them all. */
bool meet_all_tests(struct harden *harden, struct sandbox_pool *pool, struct mutant *mutant);
/*
 * After that, runs it by itself on the tests that it has passed no better than `up_to`. Returns the
 * fate that this shows, or FATE_UNGRADED if it had to stop.
 */
enum fate meet_tests_again(struct harden *harden, struct sandbox_pool *pool, struct mutant *mutant,
                           enum pass up_to);
