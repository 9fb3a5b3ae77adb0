/* Building many mutants with one compilation. */
#pragma once

#include "harden/state.h"

/*
 * Builds those that it can of the next few hundred mutants that need a program, from `first` on;
 * some turn out not to compile. The others are left to be built one by one.
 */
void combine_mutants(struct harden *harden, struct original *original, size_t first);
void combined_programs_free(struct original *original);
