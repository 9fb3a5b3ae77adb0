/* Too slow: tries every permutation against the definition, and so gives up beyond n = 7.
 * It earns subtask 1 only. Least failing n: 8. */
#include <stdbool.h>
#include <stdio.h>

enum { MAX_N = 7 };

static int n;
static int wanted[MAX_N];
static int beats[MAX_N];
static bool used[MAX_N + 1];

static bool joined(const int *values, int from, int to)
{
    for (int between = from + 1; between < to; between++)
        if ((values[between] < values[from]) == (values[between] < values[to]))
            return false;
    return true;
}

static int distance_without(int removed)
{
    int values[MAX_N];
    int steps[MAX_N] = {0};
    for (int i = 0; i < n - 1; i++)
        values[i] = beats[i + (i >= removed)];
    for (int to = 1; to < n - 1; to++) {
        steps[to] = n;
        for (int from = 0; from < to; from++)
            if (steps[from] + 1 < steps[to] && joined(values, from, to))
                steps[to] = steps[from] + 1;
    }
    return steps[n - 2];
}

static bool search(int placed)
{
    if (placed == n) {
        for (int i = 0; i < n; i++)
            if (distance_without(i) != wanted[i])
                return false;
        return true;
    }
    for (int value = 1; value <= n; value++) {
        if (used[value])
            continue;
        used[value] = true;
        beats[placed] = value;
        if (search(placed + 1))
            return true;
        used[value] = false;
    }
    return false;
}

int main(void)
{
    if (scanf("%d", &n) != 1 || n > MAX_N)
        return 0;
    for (int i = 0; i < n; i++)
        if (scanf("%d", &wanted[i]) != 1)
            return 1;
    search(0);
    for (int i = 0; i < n; i++)
        printf("%d%c", beats[i], i + 1 < n ? ' ' : '\n');
    return 0;
}
