/* Random choices that a seed repeats on every machine: POSIX fixes what erand48() yields. */
#pragma once

#include "base/hash.h"
#include "base/memory.h"

#include <string.h>

struct dice {
    unsigned short state[3];
};

/* Neighbouring seeds and streams give unrelated choices. */
static inline struct dice dice_for(int64_t seed, int64_t stream)
{
    struct hash hash;
    hash_start(&hash);
    hash_number(&hash, (double)seed);
    hash_number(&hash, (double)stream);
    struct digest digest = hash_finish(&hash);
    digest.hex[12] = '\0';
    uint64_t bits = strtoull(digest.hex, NULL, 16);
    return (struct dice){{bits & 0xffff, bits >> 16 & 0xffff, bits >> 32}};
}

/* From 0 to count - 1; 0 if the count is 0. */
static inline size_t dice_below(struct dice *dice, size_t count)
{
    return (size_t)(erand48(dice->state) * (double)count);
}

static inline bool dice_one_in(struct dice *dice, size_t count)
{
    return dice_below(dice, count) == 0;
}

static inline void dice_shuffle(struct dice *dice, void *items, size_t count, size_t size)
{
    char *bytes = items;
    for (; count > 1; count--) {
        char *last = bytes + (count - 1) * size;
        char *other = bytes + dice_below(dice, count) * size;
        for (size_t i = 0; i < size; i++) {
            char kept = last[i];
            last[i] = other[i];
            other[i] = kept;
        }
    }
}
