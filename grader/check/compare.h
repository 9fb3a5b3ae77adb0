/* The built-in comparison of an output with the jury's answer. */
#pragma once

#include "model/problem.h"

#include <sys/types.h>

/* A stretch of a file. */
struct span {
    off_t start, length;
};

struct difference {
    char *message; /* NULL if there is none; else the caller frees it */
    struct span found, expected;
    double share; /* what the output earns in spite of it */
};

/* Both are regular files, read by offset. A UTF-8 byte order mark is passed over. */
bool compare_files(int output, int answer, const struct comparison *rules,
                   struct difference *difference, struct error *err);

/* What a rule minds of the way in which a file was saved. */
enum exactness {
    MINDS_TEXT,
    MINDS_LINE_ENDS, /* of the output; the answer's are made LF first */
    MINDS_EVERY_BYTE,
};

enum exactness comparison_exactness(const struct comparison *rules);
/* Whether the answer describes the right outputs, and need not be one itself. */
bool comparison_takes_pattern(const struct comparison *rules);
/* Refuses a broken pattern, and settings under which a wrong output could hardly fail. */
bool comparison_check(const struct test *test, struct error *err);
/* By its name for "match". The error lists the names. */
bool comparison_find(const char *name, enum comparison_mode *mode, struct error *err);
const char *comparison_name(enum comparison_mode mode);

/* hints.c: after a difference, adds to its message the option that would accept the output. */
void compare_add_hint(int output, int answer, const struct comparison *rules,
                      struct difference *difference);

/* The line, from 1, that holds the byte at `offset`. */
int64_t compare_line_at(int fd, off_t offset);
