/* The built-in comparison of an output with the jury's answer, token by token, in constant memory.
 */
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
};

/* Both are regular files, read by offset. A UTF-8 byte order mark is passed over. */
bool compare_files(int output, int answer, const struct comparison *rules,
                   struct difference *difference, struct error *err);

/* The line, from 1, that holds the byte at `offset`. */
int64_t compare_line_at(int fd, off_t offset);
