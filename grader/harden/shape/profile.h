/*
 * What some inputs hold, field by field. What none of them holds is taken for a rule: new inputs
 * keep to it until the validator accepts one that does not, which is then merged in.
 */
#pragma once

#include "harden/shape/shape.h"

enum { PROFILE_MOST_DECIMALS = 9 };

struct extent {
    int64_t least, most;
};
#define EXTENT_EMPTY ((struct extent){INT64_MAX, INT64_MIN})

static inline bool extent_is_empty(struct extent extent)
{
    return extent.least > extent.most;
}

static inline void extent_merge(struct extent *extent, struct extent other)
{
    extent->least = LESSER(extent->least, other.least);
    extent->most = GREATER(extent->most, other.most);
}

enum trait {
    TRAIT_ODD = 1 << 0,
    TRAIT_EVEN = 1 << 1,
    /* Within one list or column. */
    TRAIT_REPEAT = 1 << 2,
    TRAIT_RISE = 1 << 3,
    TRAIT_FALL = 1 << 4,
    /* Of the edges whose first end it is. */
    TRAIT_LOOP = 1 << 5,
    TRAIT_REPEATED_EDGE = 1 << 6,
    TRAIT_REVERSED_EDGE = 1 << 7,
    TRAIT_CYCLE = 1 << 8,
    TRAIT_DISCONNECTED = 1 << 9,
};

enum { LETTER_USED = 1, LETTER_NOT_ONCE = 2 }; /* in some list or column of words */

struct field_profile {
    struct extent values;
    struct extent gaps[POSITION + 1]; /* its value less that of each field that it relates to */
    unsigned traits;
    unsigned char letters[256];
    size_t count;             /* of its tokens in all the inputs */
    int64_t total;            /* for a size, the greatest sum of its values in one input */
    size_t least_at, most_at; /* in a single input, where those tokens start */
};

struct profile {
    struct field_profile fields[SHAPE_MOST_FIELDS];
};

void profile_clear(struct profile *profile);
/* Of one input. False if it does not fit the shape. */
bool profile_measure(const struct shape *shape, const struct buffer *text, struct profile *profile);
void profile_merge(struct profile *profile, const struct profile *other);
/* Takes over the other's rules, and keeps its own ranges. */
void profile_merge_rules(struct profile *profile, const struct profile *other);

/* Whether the field is always at most, or always at least, the other plus *offset. */
bool profile_caps(const struct field_profile *field, int other, int64_t *offset);
bool profile_floors(const struct field_profile *field, int other, int64_t *offset);
/* Its `index_of` while that is a rule, and otherwise NO_FIELD. */
int profile_index_of(const struct shape *shape, const struct profile *profile, int field);

/* In units of the last of so many decimals. */
bool profile_read_real(const struct outline_token *token, int decimals, int64_t *value);
