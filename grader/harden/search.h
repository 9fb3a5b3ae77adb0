/* Trying new inputs on the survivors and the accepted solutions. */
#pragma once

#include "harden/state.h"

/*
 * Takes them all some way further along the inputs; a survivor that fails one stops there, marked
 * `just_failed`. A short way leaves large inputs for later. False if there is nothing left to try.
 */
bool search_further(struct harden *harden, bool is_short);
