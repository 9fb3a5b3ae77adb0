/* From the state of `grader harden` to its results. */
#pragma once

#include "harden/state.h"

/* `chosen` has a flag for each proof, and marks the fewest that show every hole. Heap. */
bool *summary_choose_proofs(const struct harden *harden);
/* Sets results->hardening, and adds findings. */
void summary_write(const struct harden *harden, const bool *chosen, struct results *results);
