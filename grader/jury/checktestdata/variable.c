/* The variables of a running Checktestdata script. */
#include "jury/checktestdata/variable.h"

#include <search.h>
#include <string.h>

/* With its tree node, and what the allocator adds. */
enum { ELEMENT_BYTES = 128 };

static int by_key(const void *left, const void *right)
{
    const struct element *a = left, *b = right;
    if (a->key_length != b->key_length)
        return ORDER(a->key_length, b->key_length);
    return memcmp(a->key, b->key, a->key_length);
}

static struct element *find_in(void *const *tree, const char *key, size_t length)
{
    struct element **node = tfind(&(struct element){length, .key = (char *)key}, tree, by_key);
    return node ? *node : NULL;
}

static struct element *have_in(struct variable *variable, void **tree, const char *key,
                               size_t length)
{
    struct element *element = xcalloc(1, sizeof *element + length);
    element->key = memcpy(element + 1, key, length);
    element->key_length = length;
    struct element **node = tsearch(element, tree, by_key);
    if (!node)
        out_of_memory();
    if (*node != element)
        free(element);
    else
        variable->bytes += ELEMENT_BYTES + length;
    return *node;
}

const struct element *variable_find(const struct variable *variable, const char *key, size_t length)
{
    return find_in(&variable->by_key, key, length);
}

void variable_set(struct variable *variable, const struct buffer *key, const struct value *value,
                  bool is_searched)
{
    struct element *element = have_in(variable, &variable->by_key, buffer_text(key), key->length);
    if (!element->code)
        *PUSH(variable->elements, variable->count) = element;
    else if (is_searched)
        have_in(variable, &variable->by_value, element->code, element->code_length)->holders--;
    SCOPED(buffer_free) struct buffer code = {0};
    value_encode(value, &code);
    variable->bytes += code.length - element->code_length;
    element->kind = value->kind;
    element->code = memcpy(xrealloc(element->code, code.length + 1), code.bytes, code.length + 1);
    element->code_length = code.length;
    if (is_searched)
        have_in(variable, &variable->by_value, code.bytes, code.length)->holders++;
}

bool variable_holds(const struct variable *variable, const struct value *value)
{
    SCOPED(buffer_free) struct buffer code = {0};
    value_encode(value, &code);
    const struct element *element = find_in(&variable->by_value, code.bytes, code.length);
    return element && element->holders;
}

static void free_element(void *element)
{
    free(((struct element *)element)->code);
    free(element);
}

void variable_unset(struct variable *variable)
{
    tdestroy(variable->by_key, free_element);
    tdestroy(variable->by_value, free_element);
    free(variable->elements);
    *variable = (struct variable){0};
}
