/* Ways to corrupt a good input or answer, to see whether a validator or checker notices. */
#pragma once

#include "base/buffer.h"

struct corruption {
    const char *description;
    /* Appends the corrupted text. False if this way does not apply to `good`. */
    bool (*corrupt)(const char *good, const char *detail, struct buffer *corrupted);
    const char *detail;
    bool may_be_right; /* so often that accepting it says nothing */
};

/* Both end with a row that has no description. */
extern const struct corruption input_corruptions[], output_corruptions[];
