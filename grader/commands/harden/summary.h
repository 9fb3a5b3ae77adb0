/* From the state of `grader harden` to its results. */
#pragma once

#include "harden/state.h"

/* Those of the mutants, and then those of the suspects. */
size_t summary_proof_count(const struct harden *harden);
const struct new_input *summary_proof(const struct harden *harden, size_t index);
/* A flag for each of them, set for the fewest that shut every hole in every subtask. Heap. */
bool *summary_choose_proofs(const struct harden *harden);
/* Whether --save adds this witness: no chosen proof or later witness puts it in its subtask. */
bool summary_saves_witness(const struct harden *harden, const bool *chosen, size_t index);
/* Sets results->hardening, and adds findings. */
void summary_write(const struct harden *harden, const bool *chosen, struct results *results);
