/* Testing the checker on the outputs of changed solutions and suspects that it accepts. */
#pragma once

#include "harden/state.h"

/* For an accepted output that is not the answer itself. May set `leniency`. Thread-safe. */
void swaps_try(struct harden *harden, struct sandbox_pool *pool, const struct test *test,
               int output, const char *solution);
