/* Parts of a test's data, as results keep them. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A window on an input or output. */
struct excerpt {
    const char *text;
    int64_t first_line; /* from 1 */
    bool cut_before, cut_after;
    size_t mark_start, mark_length; /* the first difference, in bytes of `text`; length 0: none */
};

/* The bytes of an input that holds a NUL, which its text can only show escaped; else empty. */
struct raw_input {
    const char *bytes;
    size_t length;
};
