/* From what `grader harden` learned of the inputs to its results. */
#pragma once

#include "harden/state.h"

/* Fills in the shape and the table of bounds, and adds findings on bounds and outcomes. */
void summary_write_bounds(const struct harden *harden, struct results *results,
                          struct hardening *found);
