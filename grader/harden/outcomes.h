/*
 * Finding kinds of answer that a valid input has and no test does: a word that the reference
 * prints, a negative number, zero, or a positive number.
 */
#pragma once

#include "harden/subtasks.h"

/* Finds the reference's words, and the outcomes of the tests. */
void outcomes_open(struct harden *harden);
void outcomes_close(struct harden *harden);
/* Adds a witness for each missing outcome among the new inputs that are at hand. */
void outcomes_collect(struct harden *harden);
/* To follow "no test has". Heap. */
char *outcome_describe(const struct harden *harden, int outcome);
