/* The values of one list or column, and the letters of words. */
#pragma once

#include "harden/rng.h"
#include "harden/shape/profile.h"

/* The part of the allowed range that is used. */
enum window {
    WINDOW_WHOLE,
    WINDOW_LEAST,
    WINDOW_MOST,
    WINDOW_NEAR_LEAST,
    WINDOW_NEAR_MOST,
    WINDOW_NEAR_ZERO,
    WINDOW_SMALL,
    WINDOW_NEGATIVE,
    WINDOW_MIDDLE,
    WINDOW_COUNT,
};

enum pattern {
    PATTERN_RANDOM,
    PATTERN_ASCENDING,
    PATTERN_DESCENDING,
    PATTERN_EQUAL,
    PATTERN_ALTERNATING,
    PATTERN_HILL,
    PATTERN_TWO_HALVES,
    PATTERN_ODD_LAST,
    PATTERN_ENDS,
    PATTERN_PRIME,
    PATTERN_POWERS,
    PATTERN_COLLIDING, /* in the hash tables of GCC's library */
    PATTERN_COUNT,
};

/* Not empty, if the range is not. */
struct extent window_of(enum window window, struct extent range);
void pattern_fill(enum pattern pattern, struct extent range, struct rng *rng, int64_t *values,
                  size_t count);
/* Moves the values apart, within the range if it has room, and keeps their order. */
void pattern_make_distinct(struct extent range, int64_t *values, size_t count);
/* Fills the words that lie one after another in `letters`; `used` is as in a profile. */
void pattern_fill_letters(enum pattern pattern, enum window window, const unsigned char *used,
                          struct rng *rng, char *letters, size_t count);
