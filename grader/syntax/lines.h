/* Text files that are read line by line. They last as long as the reader. */
#pragma once

#include "package/reader.h"

struct lines {
    const char *name; /* for messages */
    char *rest;
    size_t number; /* of the line last given, from 1 */
};

/* The whole of an admitted text file, cleaned, in the problem's arena. A NULL path gives NULL. */
bool lines_read_text(struct reader *reader, const char *path, const char **text);
bool lines_load(struct reader *reader, const char *path, struct lines *lines);
/* The next line that is not blank, trimmed; NULL at the end. */
char *lines_next(struct lines *lines);
/* "NAME:NUMBER", in the problem's arena. */
const char *lines_place(struct reader *reader, const struct lines *lines);
