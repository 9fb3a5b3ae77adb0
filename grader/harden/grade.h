/* Grading mutants on the problem's own tests. */
#pragma once

#include "harden/runs.h"

/* Finds the tests that a submission must pass for the full score. */
bool grade_choose_tests(struct harden *harden, struct error *err);

/* Runs an original on the tests that it has not met. Whether it has now passed them all. */
bool grade_original(struct harden *harden, struct original *original);

/* Whether some mutant is still to be graded. */
bool grade_has_work(const struct harden *harden);
/* Grades the next few, all of one original. */
void grade_some(struct harden *harden);

/* Runs a built mutant until a test catches it. OUTCOME_UNKNOWN means that it had to stop. */
enum outcome grade_run_tests(struct harden *harden, struct sandbox_pool *pool,
                             struct mutant *mutant);
