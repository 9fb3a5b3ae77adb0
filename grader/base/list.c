/* Lists of strings. */
#include "base/list.h"

#include "base/buffer.h"

#include <string.h>
#include <strings.h>

size_t list_length(const char *const *list)
{
    size_t count = 0;
    EACH (item, list)
        count++;
    return count;
}

bool list_has(const char *const *list, const char *text)
{
    EACH (item, list) {
        if (strcmp(*item, text) == 0)
            return true;
    }
    return false;
}

bool list_equal(const char *const *a, const char *const *b)
{
    size_t count = list_length(a);
    if (count != list_length(b))
        return false;
    for (size_t i = 0; i < count; i++) {
        if (strcmp(a[i], b[i]) != 0)
            return false;
    }
    return true;
}

bool list_has_in_any_case(const char *const *list, const char *text)
{
    return row_named(list, list_length(list), sizeof *list, text);
}

const void *row_named(const void *table, size_t count, size_t size, const char *name)
{
    const void *similar = NULL;
    for (size_t i = 0; i < count; i++) {
        const char *const *row = (const void *)((const char *)table + i * size);
        if (*row && strcmp(*row, name) == 0)
            return row;
        if (*row && !similar && strcasecmp(*row, name) == 0)
            similar = row;
    }
    return similar;
}

bool list_choose(const char *const *list, const char *word, size_t *index, struct error *err)
{
    const char *const *found = row_named(list, list_length(list), sizeof *list, word);
    if (found) {
        *index = (size_t)(found - list);
        return true;
    }
    SCOPED(drop_text) char *known = list_join(list, ", ");
    return fail(err, 0, "must be one of %s, not \"%s\"", known, word);
}

char *list_join(const char *const *list, const char *separator)
{
    struct buffer joined = {0};
    EACH (item, list)
        buffer_format(&joined, "%s%s", item == list ? "" : separator, *item);
    return buffer_take(&joined);
}

void list_take(struct list *list, char *text)
{
    list->items = array_grow(list->items, list->count + 1, sizeof *list->items);
    list->items[list->count++] = text;
}

void list_add(struct list *list, const char *text)
{
    list_take(list, xstrdup(text));
}

void list_add_once(struct list *list, const char *text)
{
    if (!list_has(list->items, text))
        list_add(list, text);
}

void list_extend(struct list *list, const char *const *more)
{
    EACH (item, more)
        list_add(list, *item);
}

void list_split(struct list *list, const char *text, const char *separators)
{
    for (text += strspn(text, separators); *text; text += strspn(text, separators)) {
        size_t length = strcspn(text, separators);
        list_take(list, xstrndup(text, length));
        text += length;
    }
}

struct list list_of_pieces(const char *text, const char *separators)
{
    struct list pieces = {0};
    list_split(&pieces, text, separators);
    return pieces;
}

static int compare_items(const void *a, const void *b, void *context)
{
    int (**compare)(const char *, const char *) = context;
    return (*compare)(*(const char *const *)a, *(const char *const *)b);
}

void list_sort(struct list *list, int (*compare)(const char *, const char *))
{
    if (list->count)
        qsort_r(list->items, list->count, sizeof *list->items, compare_items, &compare);
}

void list_free(struct list *list)
{
    for (size_t i = 0; i < list->count; i++)
        free((char *)list->items[i]);
    free(list->items);
    *list = (struct list){0};
}
