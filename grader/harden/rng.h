/* Random choices that a seed repeats on every machine: POSIX fixes what erand48() yields. */
#pragma once

#include "base/hash.h"
#include "base/memory.h"

#include <string.h>

struct rng {
    unsigned short state[3];
};

/* Neighbouring seeds and streams give unrelated choices. */
static inline struct rng rng_seeded(int64_t seed, int64_t stream)
{
    struct hash hash = {0};
    hash_number(&hash, (double)seed);
    hash_number(&hash, (double)stream);
    struct digest digest = hash_finish(&hash);
    digest.hex[12] = '\0';
    uint64_t bits = strtoull(digest.hex, NULL, 16);
    return (struct rng){{bits & 0xffff, bits >> 16 & 0xffff, bits >> 32}};
}

/* From 0 to count - 1; 0 if the count is 0. */
static inline size_t rng_below(struct rng *rng, size_t count)
{
    return (size_t)(erand48(rng->state) * (double)count);
}

static inline bool rng_one_in(struct rng *rng, size_t count)
{
    return rng_below(rng, count) == 0;
}

static inline void rng_shuffle(struct rng *rng, void *items, size_t count, size_t size)
{
    char *bytes = items;
    for (; count > 1; count--) {
        char *last = bytes + (count - 1) * size;
        char *other = bytes + rng_below(rng, count) * size;
        for (size_t i = 0; i < size; i++) {
            char kept = last[i];
            last[i] = other[i];
            other[i] = kept;
        }
    }
}
