/* Giving an input another n: a guess at which number counts what, and the input that follows. */
#pragma once

#include "harden/draft.h"
#include "harden/rng.h"

enum { RESIZE_MOST_PARTS = 8 };

/* Something that the count counts. */
struct counted {
    enum { COUNTED_LINES, COUNTED_TOKENS, COUNTED_CHARACTERS } kind;
    struct range lines; /* themselves, or those whose tokens or last token's characters it is */
    size_t column;      /* the first of the tokens */
    size_t lack;        /* 1 if there is one fewer than the count, as with a tree's edges */
    size_t stride;      /* lines to each one counted */
};

struct resizing {
    bool has_counter; /* without one, the input just has that many */
    size_t line, column;
    size_t count;
    struct counted parts[RESIZE_MOST_PARTS];
    size_t part_count;

    size_t first_kept;
    /* Repeats may be shifted past the numbers before them, and gaps closed as in a permutation. */
    enum { NUMBERS_KEPT, NUMBERS_SHIFTED, NUMBERS_RANKED } numbers;
    size_t numbered_columns; /* of counted lines */
    bool caps_header;        /* the counter's neighbours stay at or below it, as k <= n does */
};

/* False if this guess finds nothing that is counted. */
bool resizing_guess(const struct draft *draft, struct rng *rng, struct resizing *resizing);
/* For the draft that it was guessed from. `count` is at least 1. */
void resizing_apply(const struct resizing *resizing, size_t count, struct draft *draft);
