/* Grading mutants on the problem's own tests. */
#pragma once

#include "harden/state.h"

/* Finds the tests that a submission must pass for the full score. */
bool grade_choose_tests(struct harden *harden, struct error *err);

/* Before the first mutant: runs each original on its quicker tests. */
void grade_begin(struct harden *harden);
/* Whether some mutant is still to be graded, wholly or in part. */
bool grade_has_work(const struct harden *harden);
/* Until the deadline, with the cheapest work first. */
void grade_some(struct harden *harden);
