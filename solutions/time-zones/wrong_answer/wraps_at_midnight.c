/* Mistake: lets the local hour wrap around to 0, where it must not pass n-1. Least failing n: 2. */
#include <stdio.h>

int main(void)
{
    int n, hour;
    if (scanf("%d", &n) != 1)
        return 1;
    while (scanf("%d %*d", &hour) == 1)
        printf("%d ", (n - hour) % n);
    puts("");
    return 0;
}
