/* New inputs that are written from the shape. */
#pragma once

#include "harden/rng.h"
#include "harden/state.h"

/*
 * Fills the attempt's input and settings with a valid input for one of the subtasks, which the
 * numbers take in turn. False if the validator refused what was tried.
 */
bool shaped_input_make(struct harden *harden, struct sandbox_pool *pool, int64_t number, bool large,
                       struct rng *rng, struct attempt *attempt);
