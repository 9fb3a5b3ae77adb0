/* Mistake: takes the distance to be the number of rising and falling stretches, though an edge can
 * pass over turns. It searches the patterns of ups and downs, and beyond n = 16 guesses 1..n.
 * Least failing n: 4. */
#include <stdbool.h>
#include <stdio.h>

enum { MAX_N = 16 };

static int n;
static int wanted[MAX_N];
static int beats[MAX_N];

/* A cell before a step down takes the highest value left, any other the lowest. */
static void follow(unsigned downs)
{
    int low = 1;
    int high = n;
    for (int i = 0; i < n; i++)
        beats[i] = downs >> i & 1 ? high-- : low++;
}

static int stretches_without(int removed)
{
    int stretches = 0;
    int direction = 0;
    for (int i = 1; i < n - 1; i++) {
        int step = beats[i + (i >= removed)] > beats[i - 1 + (i > removed)] ? 1 : -1;
        stretches += step != direction;
        direction = step;
    }
    return stretches;
}

static bool search(void)
{
    for (unsigned downs = 0; downs < 1U << (n - 1); downs++) {
        follow(downs);
        int matched = 0;
        while (matched < n && stretches_without(matched) == wanted[matched])
            matched++;
        if (matched == n)
            return true;
    }
    return false;
}

int main(void)
{
    if (scanf("%d", &n) != 1)
        return 1;
    for (int i = 0; i < n && n <= MAX_N; i++)
        if (scanf("%d", &wanted[i]) != 1)
            return 1;
    bool found = n <= MAX_N && search();
    for (int i = 0; i < n; i++)
        printf("%d%c", found ? beats[i] : i + 1, i + 1 < n ? ' ' : '\n');
    return 0;
}
