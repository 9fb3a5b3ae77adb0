/* Keeping the whole of the tests that failures show, for pages to display and to copy. */
#pragma once

#include "model/results.h"

/* For a grading of `problem`. Files that are too large, or binary, are left out. */
void test_data_keep(const struct problem *problem, const struct grading *grading,
                    struct results *results);
