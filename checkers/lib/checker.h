/* The frame of a checker: a pure function over three files in memory, and a main() around it.
 * Define CHECKER_NO_MAIN before including a checker's source to call that function in-process. */
#pragma once

#include "scanner.h"

#include <errno.h>

/* About a hundred times the longest right answer. */
enum { CHECKER_MAX_FILE_MIB = 64 };

struct checker_files {
    struct span input;
    struct span output;
    struct span answer;
};

typedef struct ruling checker_function(const struct checker_files *files);

/* Rules on one proposed answer, the jury's or the contestant's, to a test that was read before. */
typedef bool checker_verifier(void *test, struct span proposal, struct ruling *ruling);

/* Rules on the output, unless the jury's own answer is wrong: then no verdict can be trusted. */
static inline struct ruling checker_verify_both(const struct checker_files *files,
                                                checker_verifier *verify, void *test)
{
    struct ruling ruling;
    if (!verify(test, files->answer, &ruling))
        return ruling_against_jury("jury answer", &ruling);
    verify(test, files->output, &ruling);
    return ruling;
}

/* For problems whose data often comes without answers, so that callers pass a blank file or the
 * output a second time. A wrong output must not then be blamed on the jury. */
static inline struct ruling checker_verify_given(const struct checker_files *files,
                                                 checker_verifier *verify, void *test)
{
    struct scanner answer = scanner_open(files->answer);
    if (scan_token(&answer).size > 0 && !span_equals(files->answer, files->output))
        return checker_verify_both(files, verify, test);
    struct ruling ruling;
    verify(test, files->output, &ruling);
    return ruling;
}

/* Returns 0 or an errno value. The caller frees *data either way. Pipes work too. */
static inline int checker_load(const char *path, char **data, size_t *size)
{
    const size_t limit = (size_t)CHECKER_MAX_FILE_MIB << 20;
    FILE *file = fopen(path, "rb");
    if (!file)
        return errno;
    int error = 0;
    for (size_t capacity = 0; !error && *size == capacity;) {
        capacity = capacity < limit / 2 ? 2 * capacity + BUFSIZ : limit + 1;
        char *grown = realloc(*data, capacity);
        if (!grown) {
            error = ENOMEM;
            break;
        }
        *data = grown;
        *size += fread(grown + *size, 1, capacity - *size, file);
        if (ferror(file))
            error = errno;
        else if (*size > limit)
            error = EFBIG;
    }
    fclose(file);
    return error;
}

static inline int checker_main(int argc, char **argv, checker_function *check)
{
    enum { INPUT, OUTPUT, ANSWER, FILE_COUNT };
    if (argc != 1 + FILE_COUNT) {
        fputs("usage: checker INPUT OUTPUT ANSWER\n", stderr);
        return RULING_JURY_FAULT;
    }

    char *data[FILE_COUNT] = {NULL};
    size_t size[FILE_COUNT] = {0};
    struct ruling ruling = {.code = RULING_ACCEPTED};
    for (int i = 0; i < FILE_COUNT && ruling.code == RULING_ACCEPTED; i++) {
        int error = checker_load(argv[1 + i], &data[i], &size[i]);
        if (error == EFBIG && i == OUTPUT)
            rule(&ruling, RULING_MALFORMED, "the output is over %d MiB", CHECKER_MAX_FILE_MIB);
        else if (error)
            rule(&ruling, RULING_JURY_FAULT, "cannot read %.160s: %s", argv[1 + i],
                 strerror(error));
    }
    if (ruling.code == RULING_ACCEPTED)
        ruling = check(&(struct checker_files){.input = {data[INPUT], size[INPUT]},
                                               .output = {data[OUTPUT], size[OUTPUT]},
                                               .answer = {data[ANSWER], size[ANSWER]}});
    for (int i = 0; i < FILE_COUNT; i++)
        free(data[i]);
    fprintf(stderr, "%s\n", ruling.message);
    return (int)ruling.code;
}
