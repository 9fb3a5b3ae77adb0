/* Many small allocations with one lifetime. A zeroed arena is empty. Not thread-safe. */
#pragma once

#include "base/memory.h"

struct arena {
    struct arena_block *blocks;
};

/* Zeroed, and aligned for any type. */
NEVER_NULL void *arena_alloc(struct arena *arena, size_t size);
/* NULL stays NULL. */
char *arena_text(struct arena *arena, const char *text);
/* The same for a heap text, which it frees. */
char *arena_take(struct arena *arena, char *text);
NEVER_NULL char *arena_format(struct arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);
/* Copies a NULL-terminated list and its strings. NULL stays NULL. */
const char *const *arena_list(struct arena *arena, const char *const *list);
NEVER_NULL void *arena_grow(struct arena *arena, void *items, size_t count, size_t size);
/* Takes over all that `other` holds, and leaves it empty. */
void arena_absorb(struct arena *arena, struct arena *other);
void arena_free(struct arena *arena);

/* As PUSH, for an array in an arena. */
#define ARENA_PUSH(arena, items, count)                                                            \
    ((items) = arena_grow((arena), (items), (count), sizeof *(items)), &(items)[(count)++])
