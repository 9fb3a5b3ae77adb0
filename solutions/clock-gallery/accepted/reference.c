/* The first clock belongs to one of the n cities, and each choice fixes the time in Paris.
 * A table from offset to city then tests that choice in O(n), so the whole is O(n^2). */
#include <stdbool.h>
#include <stdio.h>

enum { MAX_N = 1000, DAY = 86400 };

static int n;
static int clocks[MAX_N];
static int offsets[MAX_N];
static int city_at[DAY]; /* by offset modulo a day; 0 where there is none */

static int wrap(int seconds)
{
    return (seconds % DAY + DAY) % DAY;
}

static bool read_input(void)
{
    if (scanf("%d", &n) != 1 || n < 1 || n > MAX_N)
        return false;
    for (int i = 0; i < n; i++) {
        int hours = 0;
        int minutes = 0;
        int seconds = 0;
        if (scanf("%d:%d:%d", &hours, &minutes, &seconds) != 3)
            return false;
        clocks[i] = (hours * 60 + minutes) * 60 + seconds;
    }
    for (int i = 0; i < n; i++) {
        if (scanf("%d", &offsets[i]) != 1)
            return false;
        city_at[wrap(offsets[i])] = i + 1;
    }
    return true;
}

/* The clocks all differ, so they cannot find the same city twice. */
static bool fits(int paris)
{
    for (int i = 0; i < n; i++)
        if (!city_at[wrap(clocks[i] - paris)])
            return false;
    return true;
}

int main(void)
{
    if (!read_input())
        return 1;
    for (int city = 0; city < n; city++) {
        int paris = clocks[0] - offsets[city];
        if (!fits(paris))
            continue;
        for (int i = 0; i < n; i++)
            printf("%d%c", city_at[wrap(clocks[i] - paris)], i + 1 < n ? ' ' : '\n');
        return 0;
    }
    puts("Impossible");
    return 0;
}
