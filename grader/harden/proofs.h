/* Turning failures into proofs: making sure of them, and shrinking their inputs. */
#pragma once

#include "harden/state.h"

/* Whether a built mutant fails, in one run, an input that every original passes. Thread-safe. */
bool proof_fails(struct harden *harden, struct sandbox_pool *pool, struct mutant *mutant,
                 struct new_input *input);
/* A smaller input that the program fails in the same way, or NULL. It took `cpu_us` when right. */
struct new_input *proof_shrink(struct harden *harden, struct sandbox_pool *pool,
                               const struct program *program, const struct new_input *input,
                               int64_t cpu_us);

/* Tries each survivor and hole on the proofs that it has not met. One proof often serves many. */
void proofs_share(struct harden *harden);
/* Settles each survivor that has just failed as a hole or as flaky, as far as time allows. */
void proofs_settle(struct harden *harden);
/* Looks for more proofs of each hole, for the subtasks in which none of its own can be a test. */
void proofs_fill_subtasks(struct harden *harden);
/* Notes, for each accepted solution, the first new input that it fails. */
void proofs_find_disputes(struct harden *harden);
void proofs_free(struct harden *harden);
