/* One new input, and how the accepted solutions do on it. */
#pragma once

#include "harden/state.h"

/* Takes over the attempt. */
struct new_input *new_input_of(const struct harden *harden, struct attempt *attempt);
/* Takes NULL. */
void new_input_free(struct new_input *input);
/* How an original does on it, which is found out once. Thread-safe. */
struct baseline new_input_baseline(struct harden *harden, struct sandbox_pool *pool,
                                   struct new_input *input, const struct original *original);
/* Whether every original passes it. Thread-safe. */
bool new_input_is_agreed(struct harden *harden, struct sandbox_pool *pool, struct new_input *input);
/* False only after a fault, which is then noted. */
bool new_input_stage(struct harden *harden, const struct attempt *attempt,
                     struct staged_test *staged);
