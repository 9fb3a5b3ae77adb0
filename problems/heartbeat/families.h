/* Families of permutations for heartbeat's tests. Each writes levels, which may repeat and have
 * either sign; family_rank() turns them into a permutation. The words key, chain, support, tip and
 * centre are explained in the reference solution. */
#pragma once

#include "../../checkers/lib/heartbeat_path.h"
#include "../generator.h"

/* Squeezing and climbing evaluate f once for every step. */
enum { SQUEEZE_MAX_N = 100, SQUEEZE_MAX_START = 4 * SQUEEZE_MAX_N, CLIMB_CELL_BUDGET = 100000 };

static inline void family_distances(const int *beats, int n, int *distances)
{
    if (!heartbeat_distances(beats, n, distances)) {
        perror("generator");
        exit(EXIT_FAILURE);
    }
}

static inline int family_compare(const void *one, const void *other)
{
    int64_t first = *(const int64_t *)one;
    int64_t second = *(const int64_t *)other;
    return (first > second) - (first < second);
}

/* Ties go by position, so the result does not depend on how qsort treats equal items. */
static inline void family_rank(int *levels, int n)
{
    static int64_t order[HEARTBEAT_MAX_N];
    for (int i = 0; i < n; i++)
        order[i] = ((int64_t)levels[i] - INT32_MIN) * n + i;
    qsort(order, (size_t)n, sizeof order[0], family_compare);
    for (int rank = 0; rank < n; rank++)
        levels[order[rank] % n] = rank + 1;
}

static inline void family_reverse(int *levels, int n)
{
    for (int i = 0; i < n / 2; i++)
        swap_ints(levels, i, n - 1 - i);
}

static inline void fill_monotone(struct dice *dice, int n, int *levels)
{
    (void)dice;
    for (int i = 0; i < n; i++)
        levels[i] = i;
}

static inline void fill_uniform(struct dice *dice, int n, int *levels)
{
    fill_monotone(dice, n, levels);
    dice_shuffle(dice, levels, n);
}

/* Half of the swaps touch the first or last three cells, whose rules are special. */
static inline void fill_nearly_monotone(struct dice *dice, int n, int *levels)
{
    fill_monotone(dice, n, levels);
    for (int swaps = dice_between(dice, 1, 4); swaps > 0; swaps--) {
        int near_end = (n + dice_between(dice, -3, 2) % n) % n;
        int one = dice_one_in(dice, 2) ? near_end : dice_between(dice, 0, n - 1);
        swap_ints(levels, one, dice_between(dice, 0, n - 1));
    }
}

/* Every cell is a key. The levels stay within -n..n. */
static inline void fill_zigzag(struct dice *dice, int n, int *levels)
{
    int widest = dice_between(dice, 0, n - 1);
    int sign = dice_one_in(dice, 2) ? 1 : -1;
    for (int i = 0; i < n; i++, sign = -sign)
        levels[i] = sign * (n - (i <= widest ? widest - i : i - widest - 1));
}

static inline void fill_noisy(struct dice *dice, int n, int *levels)
{
    int noise = dice_between(dice, 2, 8);
    fill_zigzag(dice, n, levels);
    for (int i = 0; i < n; i++)
        levels[i] += dice_between(dice, -noise, noise);
}

static inline void fill_swapped(struct dice *dice, int n, int *levels)
{
    int rarity = dice_between(dice, 2, 8);
    fill_zigzag(dice, n, levels);
    for (int i = 0; i + 1 < n; i++)
        if (dice_one_in(dice, rarity))
            swap_ints(levels, i, i + 2 < n ? i + dice_between(dice, 1, 2) : i + 1);
}

/* Each cell is a record high, a record low or neither. */
static inline void fill_records(struct dice *dice, int n, int *levels)
{
    fill_zigzag(dice, n, levels);
    for (int i = 0; i < n; i++)
        levels[i] *= dice_between(dice, -1, 1);
}

/* Two highs, two lows and so on: nearly all keys are hidden. */
static inline void fill_paired(struct dice *dice, int n, int *levels)
{
    int phase = dice_between(dice, 0, 3);
    fill_zigzag(dice, n, levels);
    for (int i = 0; i < n; i++)
        levels[i] = (i + phase) % 4 < 2 ? abs(levels[i]) : -abs(levels[i]);
}

/* A zigzag whose gaps hold uniform values, values near their bounds, or zigzags of their own. */
static inline void fill_gaps(struct dice *dice, int n, int *levels)
{
    int longest = dice_between(dice, 1, n < 100 ? 4 : 12);
    int sign = 1;
    fill_zigzag(dice, n, levels);
    for (int key = 0, cells = 0; key < n; key += cells + 1, sign = -sign) {
        int bound = 4 * abs(levels[key]);
        int style = dice_between(dice, 0, 2);
        cells = dice_between(dice, 0, longest);
        levels[key] = sign * bound;
        for (int cell = 1; cell <= cells && key + cell < n; cell++) {
            int *level = &levels[key + cell];
            if (style == 0)
                *level = dice_between(dice, -bound, bound);
            else if (style == 1)
                *level = dice_one_in(dice, 2) ? bound - cell : cell - bound;
            else
                *level = (cell % 2 ? -sign : sign) * (bound - 1 - cells + cell);
        }
    }
}

/* Keys with just the chains and supports they need, ending in a low key. Levels stay within
 * -cells..cells. */
static inline void family_pack_side(struct dice *dice, int cells, int *levels)
{
    int chain_rarity = dice_between(dice, 2, 8);
    int record = 0;
    int sign = 1;
    bool supported = false;
    for (int key = 0, next = 1; key < cells; key = next++, sign = -sign) {
        int chain = !supported && dice_one_in(dice, 3);
        if (dice_one_in(dice, chain_rarity))
            chain = 2 * dice_between(dice, 1, 3) + !supported;
        if (chain > cells - next)
            chain = 0;
        for (int remaining = chain - 1; remaining >= 0; remaining--)
            levels[next++] = (remaining % 2 ? -sign : sign) * ++record;
        supported = chain >= 2 || (key == 0 && chain > 0);
        if (!supported && next < cells && dice_one_in(dice, 3)) {
            levels[next++] = -sign * ++record;
            supported = true;
        }
        levels[key] = sign * ++record;
    }
    for (int i = 0; i < cells; i++)
        levels[i] *= sign;
}

/* Two sides without a spare cell around a small centre: tight by construction, at any size. */
static inline void fill_packed(struct dice *dice, int n, int *levels)
{
    if (n < 2) {
        fill_monotone(dice, n, levels);
        return;
    }
    int centre = dice_between(dice, 0, n < 8 ? n - 2 : 6);
    int cells = dice_between(dice, 0, n - 2 - centre);
    if (centre > 0)
        fill_zigzag(dice, centre, levels + cells + 1);
    for (int i = cells + 1; i <= cells + centre; i++)
        levels[i] += levels[i] > 0 ? n : -n;

    for (int sign = 1; sign >= -1; sign -= 2) {
        int shift = 4 * n * dice_between(dice, -1, 1);
        family_pack_side(dice, cells, levels);
        for (int i = 0; i < cells; i++)
            levels[i] = sign * (levels[i] + shift);
        levels[cells] = sign * 6 * n;
        family_reverse(levels, n);
        cells = n - 2 - centre - cells;
    }
}

/* The number of keys whose removal does not shorten the path: those that need cells. */
static inline int family_demanding_keys(const int *beats, int n)
{
    static int keys[HEARTBEAT_MAX_N];
    static int distances[HEARTBEAT_MAX_N];
    int length = heartbeat_path(beats, n, keys);
    int count = 0;
    family_distances(beats, n, distances);
    for (int key = 0; key <= length; key++)
        count += distances[keys[key]] >= length;
    return count;
}

/* A walk of random swaps that never lowers the number of demanding keys. */
static inline void fill_climbed(struct dice *dice, int n, int *levels)
{
    fill_records(dice, n, levels);
    family_rank(levels, n);
    if (n < 2)
        return;
    int best = family_demanding_keys(levels, n);
    for (int step = 0; step < 10 * n && step < CLIMB_CELL_BUDGET / n; step++) {
        int one = dice_between(dice, 0, n - 1);
        int other = (one + dice_between(dice, 1, 4)) % n;
        swap_ints(levels, one, other);
        int count = family_demanding_keys(levels, n);
        if (count >= best)
            best = count;
        else
            swap_ints(levels, one, other);
    }
}

/* Deletes cells for as long as no other cell's distance changes, and returns how many are left. */
static inline int family_squeeze(int *beats, int n)
{
    int distances[SQUEEZE_MAX_START];
    int shorter[SQUEEZE_MAX_START];
    int wanted[SQUEEZE_MAX_START];
    int found[SQUEEZE_MAX_START];
    family_distances(beats, n, distances);
    for (int before = 0; before != n;) {
        before = n;
        for (int cell = n - 1; cell >= 0 && n > HEARTBEAT_MIN_N; cell--) {
            size_t size = (size_t)(n - 1) * sizeof(int);
            heartbeat_copy_without(beats, 0, n - 1, cell, shorter);
            heartbeat_copy_without(distances, 0, n - 1, cell, wanted);
            family_distances(shorter, n - 1, found);
            if (memcmp(found, wanted, size) != 0)
                continue;
            memcpy(beats, shorter, size);
            memcpy(distances, found, size);
            n--;
        }
    }
    return n;
}

/* A permutation of another family with every spare cell squeezed out. The starting size is steered
 * until exactly n cells remain; where that fails or would be slow, a packed one stands in. */
static inline void fill_squeezed(struct dice *dice, int n, int *levels)
{
    static void (*const sources[])(struct dice *, int, int *) = {
        fill_noisy, fill_swapped, fill_records, fill_paired, fill_gaps, fill_packed};
    int beats[SQUEEZE_MAX_START];
    int source = dice_between(dice, 0, GENERATOR_COUNT(sources) - 1);
    int start = n;
    for (int attempt = 0; attempt < 30 && n >= HEARTBEAT_MIN_N && n <= SQUEEZE_MAX_N; attempt++) {
        sources[source](dice, start, beats);
        family_rank(beats, start);
        int remaining = family_squeeze(beats, start);
        if (remaining == n) {
            memcpy(levels, beats, (size_t)n * sizeof *levels);
            return;
        }
        start += n - remaining;
        if (start > SQUEEZE_MAX_START)
            break;
    }
    fill_packed(dice, n, levels);
}

static const struct family heartbeat_families[] = {
    {"monotone", fill_monotone}, {"nearly-monotone", fill_nearly_monotone},
    {"uniform", fill_uniform},   {"zigzag", fill_zigzag},
    {"noisy", fill_noisy},       {"swapped", fill_swapped},
    {"records", fill_records},   {"paired", fill_paired},
    {"gaps", fill_gaps},         {"packed", fill_packed},
    {"climbed", fill_climbed},   {"squeezed", fill_squeezed},
};

/* A permutation of 1..n from a family. With a margin of 1 it starts with 1 and ends with n; with a
 * margin of 2 those are the second and the last but one. Needs n > 2 * margin. */
static inline void family_draw(const struct family *family, struct dice *dice, int n, int margin,
                               int *beats)
{
    int inner = n - 2 * margin;
    family->fill(dice, inner, beats + margin);
    family_rank(beats + margin, inner);
    if (margin == 0)
        return;
    if (margin == 2) {
        /* Where the outer cells lie among the others sets how much of the inner path shows. */
        beats[0] = inner / 2 + dice_between(dice, -1, 1);
        beats[n - 1] = inner / 2 + dice_between(dice, -1, 1);
    }
    beats[margin - 1] = -n;
    beats[n - margin] = 2 * n;
    family_rank(beats, n);
}
