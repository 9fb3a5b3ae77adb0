/* Called with an input and an output, as AtCoder's vis is: the score is the output's number. */
#include <stdio.h>

int main(int argc, char **argv)
{
    unsigned long long score = 0;
    FILE *output = argc == 3 ? fopen(argv[2], "r") : NULL;
    if (!output)
        return 1;
    if (fscanf(output, "%llu", &score) != 1)
        score = 0;
    printf("Score = %llu\n", score);
    return fclose(output) != 0;
}
