/* An input as lines of tokens that can be changed in place. Nothing here knows its format. */
#pragma once

#include "base/arena.h"
#include "stress/outline.h"

struct draft_line {
    struct outline_token *tokens;
    size_t count;
};

/* It points into the text that it was read from, and into its arena. A zeroed one is empty. */
struct draft {
    struct arena arena;
    struct draft_line *lines;
    size_t line_count;
};

void draft_read(const struct buffer *text, struct draft *draft);
/* In place of what the buffer held. */
void draft_write(const struct draft *draft, struct buffer *text);
void draft_free(struct draft *draft);

struct outline_token draft_number(struct draft *draft, int64_t value);
/* The lines from `first` on that have as many tokens as it has. */
size_t draft_run(const struct draft *draft, size_t first);

/* Some of a draft's tokens. A zeroed one is empty. */
struct selection {
    struct outline_token **tokens;
    size_t count;
};

/* Adds those of these lines and columns that exist. */
void selection_add(struct selection *selection, const struct draft *draft, struct range lines,
                   struct range columns);
/* The least and the greatest of its numbers. False if it has none. */
bool selection_bounds(const struct selection *selection, int64_t *least, int64_t *most);
void selection_free(struct selection *selection);
