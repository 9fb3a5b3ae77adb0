/* A jury's program of any convention, which does what the lines of the test's input say. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

int main(int argc, char **argv)
{
    struct stat status;
    int is_named = argc > 1 && stat(argv[1], &status) == 0 && S_ISREG(status.st_mode);
    FILE *script = fopen(is_named ? argv[1] : argc > 1 ? "input.txt" : "input", "r");
    char verb[32], rest[200];
    while (fscanf(script, "%31s %199[^\n]", verb, rest) == 2) {
        if (!strcmp(verb, "out"))
            puts(rest);
        else if (!strcmp(verb, "err"))
            fprintf(stderr, "%s\n", rest);
        else if (!strcmp(verb, "score.txt") || !strcmp(verb, "score_multiplier.txt"))
            fputs(rest, fopen(verb, "w"));
        else if (!strcmp(verb, "divide"))
            fprintf(fopen(argv[5], "w"), "%d\n", atoi(argv[4]) / atoi(rest));
        else if (!strcmp(verb, "exit"))
            return atoi(rest);
        else if (!strcmp(verb, "_exit"))
            _exit(atoi(rest));
        else if (!strcmp(verb, "crash"))
            abort();
        else if (!strcmp(verb, "sleep"))
            sleep((unsigned)atoi(rest));
    }
}
/* It may say "points 1", or "partially correct". */
