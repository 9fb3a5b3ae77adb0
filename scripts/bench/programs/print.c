/* Prints as many lines as its input says, through stdio as a contestant would. */
#include <stdio.h>

int main(void)
{
    long lines;
    if (scanf("%ld", &lines) != 1)
        return 1;
    while (lines--)
        puts("123456 7890 42 99999 1234567 3 31415926");
}
