/* The values of one list or column, and the letters of words. */
#include "harden/shape/patterns.h"

#include <limits.h>

static int64_t clamp(int64_t value, struct extent range)
{
    return value < range.least ? range.least : LESSER(value, range.most);
}

/* Ranges may be wider than an int64_t can say. */
static uint64_t width_of(struct extent range)
{
    return (uint64_t)range.most - (uint64_t)range.least;
}

static int64_t above_least(struct extent range, uint64_t distance)
{
    return (int64_t)((uint64_t)range.least + LESSER(distance, width_of(range)));
}

static int64_t below_most(struct extent range, uint64_t distance)
{
    return (int64_t)((uint64_t)range.most - LESSER(distance, width_of(range)));
}

struct extent window_of(enum window window, struct extent range)
{
    enum { NEAR = 3, SMALL = 9 };
    int64_t zero = clamp(0, range), middle = above_least(range, width_of(range) / 2);
    struct extent upper = {clamp(1, range), range.most}, lower = {range.least, zero};
    switch (window) {
    case WINDOW_LEAST:
        return (struct extent){range.least, range.least};
    case WINDOW_MOST:
        return (struct extent){range.most, range.most};
    case WINDOW_NEAR_LEAST:
        return (struct extent){range.least, above_least(range, NEAR)};
    case WINDOW_NEAR_MOST:
        return (struct extent){below_most(range, NEAR), range.most};
    case WINDOW_NEAR_ZERO:
        return (struct extent){below_most(lower, NEAR),
                               above_least((struct extent){zero, range.most}, NEAR)};
    case WINDOW_SMALL:
        return (struct extent){upper.least, above_least(upper, SMALL)};
    case WINDOW_NEGATIVE:
        return range.least < 0 ? (struct extent){clamp(-SMALL, range), clamp(-1, range)} : range;
    case WINDOW_MIDDLE:
        return (struct extent){middle, above_least((struct extent){middle, range.most}, NEAR)};
    default:
        return range;
    }
}

static int64_t any_in(struct extent range, struct rng *rng)
{
    const size_t half = (size_t)1 << 32;
    uint64_t width = width_of(range);
    if (width < half)
        return above_least(range, rng_below(rng, width + 1));
    uint64_t bits = (uint64_t)rng_below(rng, half) << 32 | rng_below(rng, half);
    return above_least(range, width == UINT64_MAX ? bits : bits % (width + 1));
}

/* The greatest that has no small factor, which for any usual bound is a prime. */
static int64_t greatest_prime(struct extent range)
{
    enum { GREATEST_FACTOR = 1000000 };
    for (int64_t value = range.most; value > GREATER(range.least, 2); value--) {
        int64_t factor = 2;
        while (factor <= GREATEST_FACTOR && factor * factor <= value && value % factor)
            factor++;
        if (value % factor)
            return value;
    }
    return range.least;
}

/* The largest table that so many multiples of its size make grow and then fill. */
static int64_t bucket_count(struct extent range, size_t count)
{
    static const int64_t sizes[] = {59, 257, 1109, 2357, 5087, 10273, 20753, 42043, 85229, 172933};
    int64_t chosen = 13;
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        if (sizes[i] <= (int64_t)count && sizes[i] <= range.most / sizes[i] * 3 / 2)
            chosen = sizes[i];
    }
    return chosen;
}

/* From the least to the most in even steps, which are 1 if the range has no more to give. */
static int64_t along(struct extent range, size_t step, size_t steps)
{
    uint64_t width = width_of(range);
    steps = GREATER(steps, 1);
    return above_least(range, width / steps * step + width % steps * step / steps);
}

/* `constant` is what the pattern has chosen for the whole list. */
static int64_t value_at(enum pattern pattern, struct extent range, int64_t constant, size_t at,
                        size_t count, struct rng *rng)
{
    size_t last = count - 1;
    switch (pattern) {
    case PATTERN_ASCENDING:
        return along(range, at, last);
    case PATTERN_DESCENDING:
        return along(range, last - at, last);
    case PATTERN_HILL:
        return along(range, at < (count + 1) / 2 ? 2 * at : 2 * (last - at) + 1, last);
    case PATTERN_ALTERNATING:
        return at % 2 ? range.most : range.least;
    case PATTERN_TWO_HALVES:
        return at >= count / 2 ? range.most : range.least;
    case PATTERN_ODD_LAST:
        return at == last ? range.most : range.least;
    case PATTERN_ENDS:
        return rng_one_in(rng, 2) ? range.most : range.least;
    case PATTERN_EQUAL:
    case PATTERN_PRIME:
        return constant;
    case PATTERN_POWERS:
        return clamp((int64_t)1 << rng_below(rng, (size_t)constant), range);
    case PATTERN_COLLIDING:
        return clamp(constant *
                         (1 + (int64_t)at % GREATER(LESSER(range.most / constant, constant), 1)),
                     range);
    default:
        return any_in(range, rng);
    }
}

void pattern_fill(enum pattern pattern, struct extent range, struct rng *rng, int64_t *values,
                  size_t count)
{
    int64_t constant = any_in(range, rng);
    if (pattern == PATTERN_PRIME)
        constant = greatest_prime(range);
    else if (pattern == PATTERN_POWERS)
        constant = 64 - __builtin_clzll((uint64_t)GREATER(range.most, 1));
    else if (pattern == PATTERN_COLLIDING)
        constant = bucket_count(range, count);
    for (size_t i = 0; i < count; i++)
        values[i] = value_at(pattern, range, constant, i, count, rng);
}

static int by_value_and_place(const void *left, const void *right)
{
    const int64_t *a = *(int64_t *const *)left, *b = *(int64_t *const *)right;
    return *a != *b ? outline_value_order(a, b) : ORDER(a, b);
}

void pattern_make_distinct(struct extent range, int64_t *values, size_t count)
{
    SCOPED(drop_memory) int64_t **order = xcalloc(count + 1, sizeof *order);
    for (size_t i = 0; i < count; i++)
        order[i] = &values[i];
    SORT(order, count, by_value_and_place);
    for (size_t i = 0; i < count; i++) {
        *order[i] = LESSER(*order[i], below_most(range, count - 1 - i));
        if (i && *order[i] <= *order[i - 1] && *order[i - 1] < INT64_MAX)
            *order[i] = *order[i - 1] + 1;
    }
}

void pattern_fill_letters(enum pattern pattern, enum window window, const unsigned char *used,
                          struct rng *rng, char *letters, size_t count)
{
    char common[UCHAR_MAX + 1], single[UCHAR_MAX + 1];
    size_t commons = 0, singles = 0;
    for (int i = 0; i <= UCHAR_MAX; i++) {
        if (used[i] == LETTER_USED)
            single[singles++] = (char)i;
        else if (used[i] & LETTER_USED)
            common[commons++] = (char)i;
    }
    if (!commons)
        common[commons++] = (char)(singles ? single[0] : 'a');
    SCOPED(drop_memory) int64_t *picks = xcalloc(count + 1, sizeof *picks);
    pattern_fill(pattern, window_of(window, (struct extent){0, (int64_t)commons - 1}), rng, picks,
                 count);
    for (size_t i = 0; i < count; i++)
        letters[i] = common[picks[i]];
    /* A start and a goal lie as far apart as can be, or anywhere. */
    for (size_t i = 0; i < singles && singles <= count; i++)
        letters[i % 2 ? count - 1 - i / 2 : i / 2] = single[i];
    if (singles && pattern == PATTERN_RANDOM && rng_one_in(rng, 2))
        rng_shuffle(rng, letters, count, 1);
}
