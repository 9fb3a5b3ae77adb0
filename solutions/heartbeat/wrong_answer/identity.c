/* Mistake: prints 1..n, which is right only when every distance is 1 (subtask 2).
 * Least failing n: 4. */
#include <stdio.h>

int main(void)
{
    int n = 0;
    if (scanf("%d", &n) != 1)
        return 1;
    for (int beat = 1; beat <= n; beat++)
        printf("%d%c", beat, beat < n ? ' ' : '\n');
    return 0;
}
