/* Near misses: outputs that differ from a right answer by one slip. */
#pragma once

#include "base/arena.h"

struct alteration {
    const char *output;
    const char *description; /* completes "the jury's answer with ..." */
    /* If one token was replaced by a number: which, from 1, and by what. Otherwise 0. */
    size_t token;
    const char *number;
};

struct alterations {
    struct alteration *items;
    size_t count;
};

/* These add to `made`, in the arena. `input` supplies a bound: its first number. */
void alter_tokens(struct arena *arena, const char *answer, const char *input,
                  struct alterations *made);
/* Where a number counts the tokens or lines that follow it, and is mended along with them. */
void alter_list(struct arena *arena, const char *answer, struct alterations *made);
