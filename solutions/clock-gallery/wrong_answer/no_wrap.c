/* Mistake: pairs the earliest clock with the least offset, as if no midnight could fall between
 * two cities. Least failing n: 2. */
#include <stdio.h>

enum { MAX_N = 1000 };

int main(void)
{
    static int times[MAX_N], offsets[MAX_N], cities[MAX_N];
    int n, h, m, s;
    int earliest = 86400, least = 86400;
    if (scanf("%d", &n) != 1)
        return 1;
    for (int i = 0; i < n && scanf("%d:%d:%d", &h, &m, &s) == 3; i++) {
        times[i] = h * 3600 + m * 60 + s;
        earliest = times[i] < earliest ? times[i] : earliest;
    }
    for (int i = 0; i < n && scanf("%d", &offsets[i]) == 1; i++)
        least = offsets[i] < least ? offsets[i] : least;

    for (int i = 0; i < n; i++) {
        while (cities[i] < n && offsets[cities[i]] - least != times[i] - earliest)
            cities[i]++;
        if (cities[i] == n) {
            puts("Impossible");
            return 0;
        }
    }
    for (int i = 0; i < n; i++)
        printf("%d%c", cities[i] + 1, i + 1 < n ? ' ' : '\n');
    return 0;
}
