/* Text that is read line by line. */
#pragma once

#include "base/arena.h"

struct lines {
    const char *name; /* for messages */
    char *rest;       /* borrowed, and cut up as it is read */
    size_t number;    /* of the line last given, from 1 */
};

/* The next line as it is, without its end; NULL after the last. */
char *lines_next_raw(struct lines *lines);
/* The next line that is not blank, trimmed; NULL at the end. */
char *lines_next(struct lines *lines);
/* "NAME:NUMBER". */
const char *lines_place(struct arena *arena, const struct lines *lines);
