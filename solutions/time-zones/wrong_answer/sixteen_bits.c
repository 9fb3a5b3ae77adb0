/* Mistake: keeps hours and zones in 16 bits. No small input shows it: the least failing n is 65537.
 */
#include <stdio.h>

int main(void)
{
    int n;
    unsigned short hour;
    if (scanf("%d", &n) != 1)
        return 1;
    while (scanf("%hu %*d", &hour) == 1) {
        unsigned short zone = (unsigned short)(n - 1 - hour);
        printf("%d ", zone);
    }
    puts("");
    return 0;
}
