/* An input as lines of tokens, and one edit to it. Nothing here knows the input's format. */
#pragma once

#include "base/buffer.h"

struct outline_token {
    const char *text;
    size_t length;
    bool is_number; /* a whole number, written plainly */
    int64_t value;
};

/* `length` is at least 1. */
struct outline_token outline_token_of(const char *text, size_t length);
/* For qsort() on tokens: numbers by value, before other tokens in byte order. */
int outline_token_order(const void *left, const void *right);
/* For qsort() on values. */
int outline_value_order(const void *left, const void *right);

struct outline_line {
    size_t first, count; /* of its tokens */
};

/* It points into the text that it was read from. A zeroed one is empty. */
struct outline {
    struct outline_token *tokens;
    size_t token_count;
    struct outline_line *lines;
    size_t line_count;
};

void outline_read(const char *text, size_t length, struct outline *outline);
void outline_free(struct outline *outline);

/* The items of a line are its tokens, or the characters of its last token. */
size_t outline_items(const struct outline *outline, size_t line, bool characters);

struct range {
    size_t first, count;
};

/* All its parts are done at once; those that are zeroed do nothing. */
struct edit {
    struct range lines; /* to drop */

    struct range rows, items; /* those items are dropped from each of those lines */
    bool characters;

    /* As when a count stands before what it counts. */
    size_t counter;
    int64_t counter_drop;

    /*
     * Closes the gaps that the dropped numbers leave, as in a permutation or a graph's vertices:
     * among the rows, or for the numbers of the dropped lines' `column`.
     */
    enum { RENUMBER_NONE, RENUMBER_ROWS, RENUMBER_COLUMN, RENUMBER_ALL } renumber;
    size_t column;

    struct range lowered; /* the numbers among these tokens come down to `ceiling` in magnitude */
    struct range digits;  /* if any, only these characters of one token do, and keep their width */
    int64_t ceiling;
};

/* Appends the edited text. False if a part of the edit changes nothing, so another is the same. */
bool edit_apply(const struct outline *outline, const struct edit *edit, struct buffer *text);
