/* Incomplete: assumes that 1 and n are the outermost cells or their neighbours, and fills the
 * cells between them with two zigzags. It earns subtasks 2, 3 and 4. Least failing n: 4. */
#include <stdio.h>
#include <stdlib.h>

enum { MAX_N = 100000 };

static int wanted[MAX_N];
static int level[MAX_N];
static int order[MAX_N];
static int beats[MAX_N];

static int by_level(const void *one, const void *other)
{
    int first = *(const int *)one;
    int second = *(const int *)other;
    return level[first] != level[second] ? level[first] - level[second] : first - second;
}

/* Gives the extreme at `tip` a detour of `chain` cells, and returns the first cell left free. */
static int draw(int n, int tip, int step, int chain)
{
    int inset = step > 0 ? tip : n - 1 - tip;
    level[tip] = step * 4 * n;
    if (inset == 1 && chain < 2)
        level[tip - step] = step * (chain == 0 ? 3 : -3) * n;
    if (inset == 0 && chain == 1) {
        level[tip + step] = step * 2 * n;
        return tip + 2 * step;
    }
    int cell = tip + step;
    for (int i = 1; i <= chain - 2 && cell > 0 && cell < n - 1; i++, cell += step)
        level[cell] = (chain - i) % 2 ? -step * i : step * i;
    return cell;
}

int main(void)
{
    int n = 0;
    if (scanf("%d", &n) != 1)
        return 1;
    for (int i = 0; i < n; i++)
        if (scanf("%d", &wanted[i]) != 1)
            return 1;

    int inset = n > 4 && wanted[n / 2] == 3;
    int left_chain = wanted[inset] - 2 * inset;
    int right_chain = wanted[n - 1 - inset] - 2 * inset;
    int first = draw(n, inset, 1, left_chain);
    int last = draw(n, n - 1 - inset, -1, right_chain);
    if (left_chain >= 2 || right_chain >= 2) {
        level[first] = -n;
        level[last] = n;
    }

    for (int i = 0; i < n; i++)
        order[i] = i;
    qsort(order, (size_t)n, sizeof order[0], by_level);
    for (int rank = 0; rank < n; rank++)
        beats[order[rank]] = rank + 1;
    for (int i = 0; i < n; i++)
        printf("%d%c", beats[i], i + 1 < n ? ' ' : '\n');
    return 0;
}
