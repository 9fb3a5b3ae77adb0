/* What a checker decides: one of testlib's exit codes, and the reason for a person. */
#pragma once

#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

enum ruling_code {
    RULING_ACCEPTED = 0,
    RULING_WRONG = 1,
    RULING_MALFORMED = 2,
    RULING_JURY_FAULT = 3,
};

struct ruling {
    enum ruling_code code;
    char message[256]; /* one line of printable ASCII, whatever the files hold */
};

/* Returns whether the code is an acceptance, so that a step can end with `return rule(...)`. */
__attribute__((format(printf, 3, 4))) static inline bool
rule(struct ruling *ruling, enum ruling_code code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(ruling->message, sizeof ruling->message, format, arguments);
    va_end(arguments);
    ruling->code = code;
    return code == RULING_ACCEPTED;
}

/* The same fault, found in one of the jury's files rather than in the contestant's output. */
static inline struct ruling ruling_against_jury(const char *file, const struct ruling *found)
{
    struct ruling ruling;
    rule(&ruling, RULING_JURY_FAULT, "%s: %.200s", file, found->message);
    return ruling;
}

/* Zeroed integers for the caller to free, or NULL with a ruling that does not blame the output. */
static inline int *ruling_allocate(struct ruling *ruling, int count)
{
    int *numbers = calloc(count > 0 ? (size_t)count : 1, sizeof *numbers);
    if (!numbers)
        rule(ruling, RULING_JURY_FAULT, "out of memory");
    return numbers;
}
