/* Building many mutants with one compilation. */
#pragma once

#include "harden/state.h"

/*
 * Builds those that it can of the next few hundred mutants that need a program, from each of
 * `firsts` on; no two of those have one original. Some turn out not to compile. The others are left
 * to be built one by one.
 */
void combine_mutants(struct harden *harden, struct mutant *const *firsts, size_t count);
/*
 * Whether the program that the mutant is in, if it shares one, passes the problem's test of this
 * index with no change. The original must have passed it. Updates the mutant's `slowdown`.
 */
bool combined_passes_unchanged(struct harden *harden, struct sandbox_pool *pool,
                               struct mutant *mutant, size_t index);
/* Gives `whole` the program that these share, with the switches of them all set. */
void combined_lend_to_all(struct mutant *const *mutants, size_t count, struct mutant *whole);
void combined_programs_free(struct original *original);
