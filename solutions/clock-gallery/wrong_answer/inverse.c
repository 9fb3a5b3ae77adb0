/* Mistake: prints the clock of each city instead of the city of each clock. Least failing n: 3. */
#include <stdio.h>

enum { MAX_N = 1000, DAY = 86400 };

static int times[MAX_N];
static int offsets[MAX_N];
static int clock_at[DAY];

int main(void)
{
    int n, h, m, s;
    if (scanf("%d", &n) != 1)
        return 1;
    for (int i = 0; i < n && scanf("%d:%d:%d", &h, &m, &s) == 3; i++) {
        times[i] = h * 3600 + m * 60 + s;
        clock_at[times[i]] = i + 1;
    }
    for (int i = 0; i < n && scanf("%d", &offsets[i]) == 1; i++)
        offsets[i] += DAY;

    for (int first = 0; first < n; first++) {
        int paris = times[first] - offsets[0] + 2 * DAY;
        int matched = 0;
        while (matched < n && clock_at[(paris + offsets[matched]) % DAY])
            matched++;
        if (matched < n)
            continue;
        for (int city = 0; city < n; city++)
            printf("%d ", clock_at[(paris + offsets[city]) % DAY]);
        puts("");
        return 0;
    }
    puts("Impossible");
    return 0;
}
