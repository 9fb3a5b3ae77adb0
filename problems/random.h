/* The generators' random numbers (SplitMix64), the same with every compiler and C library.
 * Draw at most once in an expression: C leaves the order of operands and arguments open. */
#pragma once

#include <assert.h>
#include <stdbool.h>
#include <stdint.h>

struct dice {
    uint64_t state;
};

static inline uint64_t dice_next(struct dice *dice)
{
    dice->state += 0x9E3779B97F4A7C15U;
    uint64_t mixed = dice->state;
    mixed = (mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9U;
    mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EBU;
    return mixed ^ (mixed >> 31);
}

/* One of low..high. With 64 bits to draw from, the remainder's bias is below 2^-32. */
static inline int dice_between(struct dice *dice, int low, int high)
{
    assert(low <= high);
    return low + (int)(dice_next(dice) % (uint64_t)(high - low + 1));
}

static inline bool dice_one_in(struct dice *dice, int chances)
{
    return dice_between(dice, 1, chances) == 1;
}

static inline void swap_ints(int *values, int one, int other)
{
    int value = values[one];
    values[one] = values[other];
    values[other] = value;
}

static inline void dice_shuffle(struct dice *dice, int *values, int count)
{
    for (int i = count - 1; i > 0; i--)
        swap_ints(values, i, dice_between(dice, 0, i));
}
