/* Takes as many steps as its input says: fixed work, so that a slowed core shows. */
#include <stdio.h>

int main(void)
{
    long steps;
    if (scanf("%ld", &steps) != 1)
        return 1;
    unsigned long state = 1;
    while (steps--)
        state = state * 6364136223846793005UL + 1442695040888963407UL;
    puts(state ? "done" : "zero");
}
