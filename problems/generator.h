/* The command line that all generators share: `generator SEED SIZE [WORD...]`.
 * Words name a family of inputs, which the seed picks otherwise, or a variation on it. */
#pragma once

#include "random.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define GENERATOR_COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))

enum { GENERATOR_WRONG_CALL = 2, GENERATOR_MAX_WORDS = 32 };

struct request {
    struct dice dice;
    int n;
    /* The words that nothing has taken yet, and those that would have been understood. */
    char **words;
    int word_count;
    const char *known[GENERATOR_MAX_WORDS];
    int known_count;
};

/* One way to fill an array with n values, whose meaning is the problem's own. */
struct family {
    const char *name;
    void (*fill)(struct dice *dice, int n, int *values);
};

static inline bool request_is_number(const char *text)
{
    text += *text == '-';
    return *text && strspn(text, "0123456789") == strlen(text);
}

/* SIZE is clamped to min_n..max_n. It also stirs the seed, so that one seed gives unrelated inputs
 * at different sizes. */
static inline struct request request_parse(int argc, char **argv, int min_n, int max_n)
{
    if (argc < 3 || !request_is_number(argv[1]) || !request_is_number(argv[2])) {
        fputs("usage: generator SEED SIZE [FAMILY...]\n", stderr);
        exit(GENERATOR_WRONG_CALL);
    }
    long long size = strtoll(argv[2], NULL, 10);
    if (size < min_n)
        size = min_n;
    if (size > max_n)
        size = max_n;
    struct dice seed = {strtoull(argv[1], NULL, 10)};
    return (struct request){.dice = {dice_next(&seed) + (uint64_t)size},
                            .n = (int)size,
                            .words = argv + 3,
                            .word_count = argc - 3};
}

/* Whether the call holds this word. */
static inline bool request_take(struct request *request, const char *word)
{
    if (request->known_count < GENERATOR_MAX_WORDS)
        request->known[request->known_count++] = word;
    for (int i = 0; i < request->word_count; i++) {
        if (strcmp(request->words[i], word) == 0) {
            request->words[i] = request->words[--request->word_count];
            return true;
        }
    }
    return false;
}

/* The family that the call names, or else a random one. Take variations first: a word that is
 * left over here ends the program. */
static inline const struct family *request_family(struct request *request,
                                                  const struct family *families, int count)
{
    int chosen = dice_between(&request->dice, 0, count - 1);
    int named = 0;
    for (int i = 0; i < count; i++) {
        if (request_take(request, families[i].name)) {
            chosen = i;
            named++;
        }
    }
    if (request->word_count == 0 && named <= 1)
        return &families[chosen];

    if (request->word_count > 0)
        fprintf(stderr, "generator: unexpected \"%s\"; the words are:", request->words[0]);
    else
        fputs("generator: name one family at most; the words are:", stderr);
    for (int i = 0; i < request->known_count; i++)
        fprintf(stderr, " %s", request->known[i]);
    fputc('\n', stderr);
    exit(GENERATOR_WRONG_CALL);
}

static inline void generator_print_line(const int *values, int count)
{
    for (int i = 0; i < count; i++)
        printf("%d%c", values[i], i + 1 < count ? ' ' : '\n');
}

/* The exit status: a full disk must not leave half a test behind unnoticed. */
static inline int generator_finish(void)
{
    if (fflush(stdout) == 0 && !ferror(stdout))
        return EXIT_SUCCESS;
    perror("generator: write");
    return EXIT_FAILURE;
}
