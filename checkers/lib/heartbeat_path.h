/* The heartbeat function f in O(n), for the checker and the generator. Positions count from 0.
 *
 * No edge of G(p) jumps over the minimum of p, nor over the maximum of the prefix or suffix that
 * ends there, and so on outwards. These positions, the keys, are joined in turn, so they are the
 * one shortest path. */
#pragma once

#include <stdbool.h>
#include <stdlib.h>

enum { HEARTBEAT_MIN_N = 3, HEARTBEAT_MAX_N = 100000 };

/* Writes the keys from an end of the sequence to its minimum, and returns the number of edges.
 * Of several record highs in a row only the last is a key, and likewise of lows. */
static inline int heartbeat_half_path(const int *values, int end, int minimum, int *keys)
{
    enum record { NONE, HIGH, LOW } last_record = NONE;
    int step = end < minimum ? 1 : -1;
    int high = values[end];
    int low = values[end];
    int edges = 0;
    keys[0] = end;
    for (int i = end; i != minimum;) {
        i += step;
        if (values[i] < high && values[i] > low)
            continue;
        enum record record = values[i] > high ? HIGH : LOW;
        *(record == HIGH ? &high : &low) = values[i];
        edges += record != last_record;
        last_record = record;
        keys[edges] = i;
    }
    return edges;
}

/* Returns F of `count` >= 1 distinct values, and writes the F + 1 keys in rising order. */
static inline int heartbeat_path(const int *values, int count, int *keys)
{
    int minimum = 0;
    for (int i = 1; i < count; i++)
        if (values[i] < values[minimum])
            minimum = i;
    int left = heartbeat_half_path(values, 0, minimum, keys);
    int length = left + heartbeat_half_path(values, count - 1, minimum, keys + left);
    for (int i = left, j = length; i < j; i++, j--) {
        int key = keys[i];
        keys[i] = keys[j];
        keys[j] = key;
    }
    return length;
}

/* Copies values[first..last] but for one position, and returns how many it copied. */
static inline int heartbeat_copy_without(const int *values, int first, int last, int removed,
                                         int *copy)
{
    int count = 0;
    for (int i = first; i <= last; i++)
        if (i != removed)
            copy[count++] = values[i];
    return count;
}

/* Writes f of n >= 2 distinct values. Returns false if memory runs out.
 *
 * Removing a key changes the path only between the second key before it and the second after it.
 * A position lies in at most five such windows, however long the path is. */
static inline bool heartbeat_distances(const int *values, int n, int *distances)
{
    int *keys = calloc(3 * (size_t)n, sizeof *keys);
    if (!keys)
        return false;
    int *window = keys + n;
    int *window_keys = window + n;

    int length = heartbeat_path(values, n, keys);
    for (int i = 0; i < n; i++)
        distances[i] = length;
    for (int key = 0; key <= length; key++) {
        int from = key < 2 ? 0 : key - 2;
        int to = key + 2 > length ? length : key + 2;
        int count = heartbeat_copy_without(values, keys[from], keys[to], keys[key], window);
        distances[keys[key]] += heartbeat_path(window, count, window_keys) - (to - from);
    }
    free(keys);
    return true;
}
