/*
 * YAML files as cJSON trees of objects, arrays, strings and nulls. A scalar stays text until its
 * reader asks for a type, since only the format knows whether `no` or `1e-6` is a word.
 */
#pragma once

#include "base/json.h"
#include "base/list.h"

/*
 * Parses a map; an empty text gives an empty one. Of a key that is given twice the last value
 * stays, and the key is added to `repeated_keys`. The caller deletes the tree, also on failure.
 */
bool yaml_parse(const char *text, cJSON **root, struct list *repeated_keys, struct error *err);
/* The same, but members with these keys are passed over, at any depth and whatever their size. */
bool yaml_parse_without(const char *text, const char *const *skipped_keys, cJSON **root,
                        struct list *repeated_keys, struct error *err);

/* The member with the key, or NULL if there is none, it is null or `map` is no map. */
const cJSON *yaml_member(const cJSON *map, const char *key);

/* A finite number as YAML may spell it: also 100_000, 0xff, 0o17 and 0b101. */
bool yaml_to_number(const char *text, double *number);
/* A string node's text; if it is such a number and has no quotes, in plain decimal. */
NEVER_NULL char *yaml_scalar_value(const cJSON *scalar);

bool yaml_is_quoted(const cJSON *scalar);

/* For a reader that completes a tree. `pairs` are keys and their texts. */
cJSON *yaml_add_map(cJSON *list, const char *const *pairs);
void yaml_add_text(cJSON *map, const char *key, const char *text);
/* The list under the key; an empty one is added if there is none. */
cJSON *yaml_list_in(cJSON *map, const char *key);

/* Whether a node spells true, or false; it may do neither. */
bool yaml_is_true(const cJSON *node);
bool yaml_is_false(const cJSON *node);
