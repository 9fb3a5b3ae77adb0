/*
 * Lists of strings. A borrowed list is a NULL-terminated `const char *const *`, where NULL also
 * means empty. `struct list` builds one and owns its strings.
 */
#pragma once

#include "base/memory.h"

#define LIST(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Declares `name` as a pointer to each string of a borrowed list in turn. */
#define EACH(name, list) for (const char *const *(name) = (list); (name) && *(name); (name)++)

size_t list_length(const char *const *list);
bool list_has(const char *const *list, const char *text);
bool list_equal(const char *const *a, const char *const *b);
bool list_has_in_any_case(const char *const *list, const char *text);
/* Sets *index to the place of `word`, in any letter case. The error reads "must be one of ...". */
bool list_choose(const char *const *list, const char *word, size_t *index, struct error *err);
NEVER_NULL char *list_join(const char *const *list, const char *separator);

/* Among structs that start with a name, the one with this name in any letter case, or NULL. */
#define ROW_NAMED(table, name)                                                                     \
    ((__typeof__(&(table)[0]))row_named((table), COUNT_OF(table), sizeof *(table), (name)))
const void *row_named(const void *table, size_t count, size_t size, const char *name);

struct list {
    const char **items; /* NULL-terminated, or NULL while empty */
    size_t count;
};

void list_add(struct list *list, const char *text);
/* Unless it is there already. */
void list_add_once(struct list *list, const char *text);
/* Takes over a heap string. */
void list_take(struct list *list, char *text);
void list_extend(struct list *list, const char *const *more);
/* Adds the non-empty pieces of `text` between any of the `separators`. */
void list_split(struct list *list, const char *text, const char *separators);
/* The same as a new list. */
struct list list_of_pieces(const char *text, const char *separators);
void list_sort(struct list *list, int (*compare)(const char *, const char *));
void list_free(struct list *list);
