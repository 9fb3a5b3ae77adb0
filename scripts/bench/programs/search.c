/* Reads a seed and a number of steps, and prints the largest random number that it meets. */
#include <stdio.h>

int main(void)
{
    unsigned long long state = 0, steps = 0, best = 0;
    if (scanf("%llu %llu", &state, &steps) != 2)
        return 1;
    while (steps--) {
        state = state * 6364136223846793005ULL + 1442695040888963407ULL;
        best = state > best ? state : best;
    }
    printf("%llu\n", best);
    return 0;
}
