/* A bump allocator. */
#include "base/arena.h"

#include "base/list.h"

#include <stdalign.h>
#include <string.h>

enum { FIRST_BLOCK = 512, LARGEST_BLOCK = 64 * 1024 };

struct arena_block {
    struct arena_block *next;
    size_t used, size;
    alignas(max_align_t) char bytes[];
};

void *arena_alloc(struct arena *arena, size_t size)
{
    size = (size + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
    struct arena_block *block = arena->blocks;
    if (!block || block->size - block->used < size) {
        /* Blocks start small, since a batch keeps an arena for every submission. */
        size_t usual = block ? LESSER(block->size * 2, LARGEST_BLOCK) : FIRST_BLOCK;
        size_t room = GREATER(usual, size);
        block = xcalloc(1, sizeof *block + room);
        block->size = room;
        block->next = arena->blocks;
        arena->blocks = block;
    }
    block->used += size;
    return block->bytes + block->used - size;
}

static char *copy_text(struct arena *arena, const char *text)
{
    size_t size = strlen(text) + 1;
    return memcpy(arena_alloc(arena, size), text, size);
}

char *arena_text(struct arena *arena, const char *text)
{
    return text ? copy_text(arena, text) : NULL;
}

char *arena_take(struct arena *arena, char *text)
{
    char *copy = arena_text(arena, text);
    free(text);
    return copy;
}

char *arena_format(struct arena *arena, const char *format, ...)
{
    SCOPED(drop_text) char *text = FORMAT_ARGUMENTS(format);
    return copy_text(arena, text);
}

const char *const *arena_list(struct arena *arena, const char *const *list)
{
    if (!list)
        return NULL;
    size_t count = list_length(list);
    const char **copy = arena_alloc(arena, (count + 1) * sizeof *copy);
    for (size_t i = 0; i < count; i++)
        copy[i] = copy_text(arena, list[i]);
    return copy;
}

void *arena_grow(struct arena *arena, void *items, size_t count, size_t size)
{
    if (items && (count & (count - 1)) != 0)
        return items;
    void *larger = arena_alloc(arena, (count ? count * 2 : 1) * size);
    return items ? memcpy(larger, items, count * size) : larger;
}

void arena_absorb(struct arena *arena, struct arena *other)
{
    struct arena_block **end = &arena->blocks;
    while (*end)
        end = &(*end)->next;
    *end = other->blocks;
    other->blocks = NULL;
}

void arena_free(struct arena *arena)
{
    while (arena->blocks) {
        struct arena_block *next = arena->blocks->next;
        free(arena->blocks);
        arena->blocks = next;
    }
}
