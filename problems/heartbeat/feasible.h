/* Decides in O(n) whether some permutation has the given distances, for the validator.
 *
 * It rests on the facts that the reference solution explains, but shares neither code nor method
 * with it, so that a fault there cannot pass a bad test here. Going inwards cell by cell, it keeps
 * the range of how many keys a side can have if that cell is its last. */
#pragma once

#include "../../checkers/lib/heartbeat_path.h"

/* What is claimed of a solution. */
struct path_claim {
    int n;
    const int *distances;
    int length;        /* edges on its shortest path */
    const char *marks; /* '1' at positions on that path, or NULL */
};

/* Empty when most is 0. */
struct key_range {
    int fewest;
    int most;
};

/* A cell as seen from one end; the arrays are indexed by whether the cell is supported. */
struct feasible_cell {
    int change;
    bool forced;
    int chain[2]; /* negative if no chain gives the change */
    struct key_range keys[2];
};

static inline struct feasible_cell feasible_describe(const struct path_claim *claim, int position,
                                                     bool from_right)
{
    int last = claim->n - 1;
    int index = from_right ? last - position : position;
    int change = claim->distances[index] - claim->length;
    struct feasible_cell cell = {.change = change, .chain = {-1, -1}};
    cell.forced = change != 0 || index == 0 || index == last ||
                  (claim->marks && claim->marks[index] == '1') ||
                  (index == 1 && claim->distances[0] == claim->length - 1) ||
                  (index == last - 1 && claim->distances[last] == claim->length - 1);
    if (position <= 1) {
        cell.chain[false] = change + 1;
    } else if (change % 2 == 0) {
        cell.chain[false] = change == -2 ? 0 : change + 1;
        cell.chain[true] = change;
    }
    return cell;
}

/* Extends the sides that end at `key` by the key `next`. */
static inline void feasible_extend(struct feasible_cell *side, int key, int next)
{
    int change = side[key].change;
    int gap = next - key - 1;
    bool spill = change > 0 || (key == 0 && change == 0);
    if (side[next].change == -2 && (spill || (key == 1 && change == -1 && gap > 0)))
        return;
    for (int supports = 0; supports < 4; supports++) {
        bool supported = supports % 2;
        bool next_supported = supports / 2;
        struct key_range from = side[key].keys[supported];
        struct key_range *to = &side[next].keys[next_supported];
        if (from.most == 0 || side[next].chain[next_supported] < 0 ||
            gap < side[key].chain[supported] + (next_supported && !spill))
            continue;
        if (to->most == 0 || from.fewest + 1 < to->fewest)
            to->fewest = from.fewest + 1;
        if (from.most + 1 > to->most)
            to->most = from.most + 1;
    }
}

/* Spare cells can all stand right after a forced key. So the key before a cell is the last forced
 * one, or is no further back than a chain cell and a support allow. */
static inline void feasible_sweep(const struct path_claim *claim, bool from_right,
                                  struct feasible_cell *side)
{
    side[0] = feasible_describe(claim, 0, from_right);
    if (side[0].chain[false] >= 0)
        side[0].keys[false] = (struct key_range){1, 1};
    for (int next = 1, last_forced = 0; next < claim->n; next++) {
        side[next] = feasible_describe(claim, next, from_right);
        feasible_extend(side, last_forced, next);
        for (int key = next - 1; key > last_forced && key >= next - 3; key--)
            feasible_extend(side, key, next);
        if (side[next].forced)
            last_forced = next;
    }
}

/* The cells that two tips with these chains need between them. Long chains share two cells, but a
 * one-cell chain of the array's very end is then not one of the two. */
static inline int feasible_centre(int chain, bool at_end, int other_chain, bool other_at_end)
{
    if (chain < 2 && other_chain < 2)
        return chain || other_chain;
    if (chain >= 2 && other_chain >= 2)
        return chain + other_chain - 2;
    return chain >= 2 ? chain + (other_at_end && other_chain) : other_chain + (at_end && chain);
}

/* Whether the tips can stand at these two positions, both counted from the left. */
static inline bool feasible_tips(const struct path_claim *claim, const struct feasible_cell *sides,
                                 int first, int second)
{
    const struct feasible_cell *one = &sides[first];
    const struct feasible_cell *other = &sides[2 * claim->n - 1 - second];
    for (int supports = 0; supports < 4; supports++) {
        struct key_range before = one->keys[supports % 2];
        struct key_range after = other->keys[supports / 2];
        if (before.most > 0 && after.most > 0 &&
            before.fewest + after.fewest <= claim->length + 1 &&
            before.most + after.most >= claim->length + 1 &&
            second - first > feasible_centre(one->chain[supports % 2], first == 0,
                                             other->chain[supports / 2], second == claim->n - 1))
            return true;
    }
    return false;
}

/* One tip is a forced key, or else the two can move together until one cell at most parts them. */
static inline bool feasible_claim(const struct path_claim *claim)
{
    static struct feasible_cell sides[2 * HEARTBEAT_MAX_N]; /* from the left, then from the right */
    feasible_sweep(claim, false, sides);
    feasible_sweep(claim, true, sides + claim->n);
    for (int start = 0, end = 1; end < claim->n; start = end++) {
        while (!sides[end].forced)
            end++;
        for (int tip = start; tip < end; tip++)
            if (feasible_tips(claim, sides, start, tip + 1) ||
                feasible_tips(claim, sides, tip, end) ||
                feasible_tips(claim, sides, tip, tip + 1) ||
                (tip + 2 < end && feasible_tips(claim, sides, tip, tip + 2)))
                return true;
    }
    return false;
}

/* The least distance is the length of the path, or up to two less. */
static inline bool feasible_distances(int n, const int *distances)
{
    int least = distances[0];
    for (int i = 1; i < n; i++)
        least = distances[i] < least ? distances[i] : least;
    struct path_claim claim = {.n = n, .distances = distances};
    for (claim.length = least; claim.length <= least + 2; claim.length++)
        if (feasible_claim(&claim))
            return true;
    return false;
}

/* Whether some solution has 1 and n at `inset` cells from the ends, for an inset of 0 or 1 and
 * n >= 4. The path is then these two tips and the cells outside them. */
static inline bool feasible_with_tips_at(int n, const int *distances, int inset)
{
    int length = 1 + 2 * inset;
    for (int i = inset + 1; i < n - 1 - inset; i++)
        if (distances[i] != length)
            return false;
    if (inset == 1 && (distances[0] != length - 1 || distances[n - 1] != length - 1))
        return false;
    int chain = distances[inset] - length + 1;
    int other_chain = distances[n - 1 - inset] - length + 1;
    return chain >= 0 && other_chain >= 0 &&
           feasible_centre(chain, inset == 0, other_chain, inset == 0) <= n - 2 - 2 * inset;
}
