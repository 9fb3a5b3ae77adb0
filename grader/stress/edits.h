/* The edits that might make an input smaller and leave it valid. They are guesses. */
#pragma once

#include "stress/outline.h"

/* In the order in which they are worth trying. */
enum edit_kind {
    EDIT_DROP_LINES,
    EDIT_DROP_ITEMS,
    EDIT_DROP_LINES_AND_MORE, /* renumbering, or dropping the items that belong to the lines */
    EDIT_DROP_ITEMS_AND_RENUMBER,
    EDIT_FLATTEN_NUMBERS, /* to 0 or 1 */
    EDIT_LOWER_NUMBERS,
    EDIT_KIND_COUNT,
};

struct edit_list {
    struct edit *items;
    size_t count;
};

/* Fills an empty list, large edits first, with some thousands at most. */
void edits_plan(const struct outline *outline, enum edit_kind kind, struct edit_list *edits);
void edit_list_free(struct edit_list *edits);
