/* Grading mutants on the problem's own tests. */
#pragma once

#include "harden/runs.h"

/* Finds the tests that a submission must pass for the full score. */
bool grade_choose_tests(struct harden *harden, struct error *err);

/* Before the first mutant: runs each original on its quicker tests. */
void grade_begin(struct harden *harden);
/* Whether some mutant is still to be graded, wholly or in part. */
bool grade_has_work(const struct harden *harden);
/* Until the deadline, with the cheapest work first. */
void grade_some(struct harden *harden);

/* These two need a built mutant. */

/* Takes a partly graded one through its other tests. Whether it has now passed them all. */
bool grade_to_the_end(struct harden *harden, struct sandbox_pool *pool, struct mutant *mutant);
/* Runs a survivor on every test once more. OUTCOME_UNKNOWN means that it had to stop. */
enum outcome grade_again(struct harden *harden, struct sandbox_pool *pool, struct mutant *mutant);
