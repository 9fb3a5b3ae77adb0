/* Trying new inputs on the survivors and the accepted solutions. */
#pragma once

#include "harden/state.h"

/*
 * Takes them all some way further along the inputs; a survivor that fails one stops there, marked
 * `just_failed`. With `small_only`, and for a partly graded one, large inputs are left for later.
 * Then, and while `grading` goes on, the way is short. False if there is nothing left to try.
 */
bool search_further(struct harden *harden, bool small_only, bool grading);
