/* Reading JSON with cJSON, with the checks that it leaves out. */
#pragma once

#include "base/arena.h"

#include <cjson/cJSON.h>

/*
 * Refuses trailing text, NULs, repeated keys and nesting past 64; a syntax error names its line.
 * `text[length]` must be a NUL. The caller deletes the tree.
 */
bool json_parse(const char *text, size_t length, cJSON **root, struct error *err);
/* As json_parse(), for a file of at most `limit` bytes as people save it. Errors name the file. */
bool json_load(const char *path, size_t limit, cJSON **root, struct error *err);
void drop_json(cJSON **root);
/* Passes on what cJSON has made, where NULL means that memory ran out. */
NEVER_NULL cJSON *json_made(cJSON *node);
/* On one line, or with `indented` on many. Heap. */
NEVER_NULL char *json_to_text(const cJSON *node, bool indented);
/* A text as a JSON string, with its quotes. Heap. */
NEVER_NULL char *json_quote(const char *text);

/* Declares `item` as each member of an object or array in turn. `node` may be NULL. */
#define EACH_ITEM(item, node)                                                                      \
    for (const cJSON *(item) = json_first(node); (item); (item) = (item)->next)

static inline const cJSON *json_first(const cJSON *node)
{
    return node ? node->child : NULL;
}

/* The member, or NULL if it is absent or null. */
const cJSON *json_member(const cJSON *object, const char *key);

/* Optional members: an absent or null one leaves *value alone; one of another type is an error. */
bool json_bool(const cJSON *object, const char *key, bool *value, struct error *err);
bool json_number(const cJSON *object, const char *key, double least, double most, double *value,
                 struct error *err);
bool json_text(const cJSON *object, const char *key, struct arena *arena, const char **value,
               struct error *err);
bool json_list(const cJSON *object, const char *key, struct arena *arena, const char *const **value,
               struct error *err);

/* Requires an object with none but the given keys. */
bool json_only_keys(const cJSON *object, const char *const *keys, struct error *err);
