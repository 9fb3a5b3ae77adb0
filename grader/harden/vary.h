/* New inputs from old ones: random edits, of which a validator keeps those that it accepts. */
#pragma once

#include "base/buffer.h"
#include "harden/rng.h"

enum { VARY_SMALL_BYTES = 2048, VARY_MOST_BYTES = 8 * 1024 * 1024 };

struct variation {
    struct rng rng;
    bool (*is_valid)(void *context, const struct buffer *input);
    void *context;
    size_t usual_bytes; /* of the largest test: the bound for a size that is_valid() leaves open */
    bool large;         /* aim at the largest size that is valid, and otherwise at a small one */
    bool
        slow_validator; /* is_valid() is slow: make fewer edits, and find odd bounds only roughly */
};

/* Edits a valid input in place, and leaves it valid. False if nothing useful came of it. */
bool vary_input(struct variation *variation, struct buffer *input);
