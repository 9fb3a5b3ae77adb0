/* What a new input of some shape is to be like, and writing it. */
#pragma once

#include "harden/shape/edges.h"
#include "harden/shape/patterns.h"

/* One place where the input does what the profile does not allow. */
struct exception {
    enum {
        EXCEPT_NOTHING,
        EXCEPT_VALUE,  /* one token of the field has this value */
        EXCEPT_GAP,    /* one lies so far above the other field's */
        EXCEPT_TOTAL,  /* its values in all the cases add up to this */
        EXCEPT_TRAIT,  /* it has this trait */
        EXCEPT_LETTER, /* one of its letters is this */
    } kind;
    int field, other;
    int64_t value;
};

struct plan {
    struct field_plan {
        int64_t size; /* if the field is one; rules and totals may change it */
        enum window window;
        enum pattern pattern;
        struct extent forced; /* before all else; it makes room for the exception */
    } fields[SHAPE_MOST_FIELDS];
    struct graph_plan graph;
    size_t form; /* nearly all rows with keywords have this one, from 1; 0 for a mixture */
    bool uneven; /* a size that comes many times varies, up to the planned one */
    bool sparse; /* what nothing counts is as short as can be, as it may be optional */
    struct exception exception;
    int64_t seed;
};

/* Small and ordinary. `variant` picks other values and graphs, for a validator that is choosy. */
enum { PLAN_RANDOM_VARIANTS = 2, PLAN_VARIANTS = 7 };
struct plan plan_ordinary(const struct shape *shape, const struct profile *allowed, int variant);
/* Gives every size the least or the greatest value that is allowed. */
void plan_least_sizes(const struct shape *shape, const struct profile *allowed, struct plan *plan);
void plan_most_sizes(const struct shape *shape, const struct profile *allowed, struct plan *plan);
/* Chooses sizes up to `most`, as far as that is allowed. */
void plan_random_sizes(const struct shape *shape, const struct profile *allowed, int64_t most,
                       struct rng *rng, struct plan *plan);
/* Chooses all but the sizes. */
void plan_random_values(const struct shape *shape, struct rng *rng, struct plan *plan);
/* Changes one of those choices. */
void plan_change_one(const struct shape *shape, struct rng *rng, struct plan *plan);
void plan_all_values(enum window window, enum pattern pattern, struct plan *plan);
/* Sets the exception, and moves the other fields as far as their rules demand. */
void plan_except(const struct shape *shape, const struct profile *allowed,
                 struct exception exception, struct plan *plan);

/* In place of what `text` held. False if it would be longer than `most_bytes`. */
bool plan_write(const struct shape *shape, const struct profile *allowed, const struct plan *plan,
                size_t most_bytes, struct buffer *text);
