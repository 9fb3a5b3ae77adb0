/* Mistake: hopes that random swaps which never add a mismatch will reach a solution before the
 * steps run out. Beyond n = 100 it guesses 1..n. Least failing n: 5. */
#include <stdio.h>

enum { MAX_N = 100000, SEARCH_MAX_N = 100, STEPS = 200 };

static int n;
static int wanted[MAX_N];
static int beats[MAX_N];

/* Counts the changes between record highs and record lows from one end up to the minimum. */
static int edges_to(int minimum, int end, int step, int removed)
{
    int start = end == removed ? end + step : end;
    int high = beats[start];
    int low = high;
    int edges = 0;
    for (int i = start, last = 0; i != minimum;) {
        i += step;
        if (i == removed || (low < beats[i] && beats[i] < high))
            continue;
        int record = beats[i] > high ? 1 : -1;
        *(record > 0 ? &high : &low) = beats[i];
        edges += record != last;
        last = record;
    }
    return edges;
}

static int mismatches(void)
{
    int count = 0;
    for (int removed = 0; removed < n; removed++) {
        int minimum = 0;
        while (beats[minimum] != (beats[removed] == 1 ? 2 : 1))
            minimum++;
        int length = edges_to(minimum, 0, 1, removed) + edges_to(minimum, n - 1, -1, removed);
        count += length != wanted[removed];
    }
    return count;
}

static int random_cell(void)
{
    static unsigned state = 1;
    state = state * 1664525U + 1013904223U;
    return (int)(state >> 8) % n;
}

static void swap(int one, int other)
{
    int beat = beats[one];
    beats[one] = beats[other];
    beats[other] = beat;
}

int main(void)
{
    if (scanf("%d", &n) != 1)
        return 1;
    for (int i = 0; i < n; i++) {
        if (scanf("%d", &wanted[i]) != 1)
            return 1;
        beats[i] = i + 1;
    }
    int steps = n <= SEARCH_MAX_N ? STEPS : 0;
    for (int best = steps > 0 ? mismatches() : 0; best > 0 && steps > 0; steps--) {
        int one = random_cell();
        int other = random_cell();
        swap(one, other);
        int count = mismatches();
        if (count <= best)
            best = count;
        else
            swap(one, other);
    }
    for (int i = 0; i < n; i++)
        printf("%d%c", beats[i], i + 1 < n ? ' ' : '\n');
    return 0;
}
