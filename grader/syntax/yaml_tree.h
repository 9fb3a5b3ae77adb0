/*
 * YAML files as cJSON trees of objects, arrays, strings and nulls. A scalar stays text until its
 * reader asks for a type, since only the format knows whether `no` or `1e-6` is a word.
 */
#pragma once

#include "base/json.h"
#include "package/reader.h"

/*
 * Loads a map, with the problem's substitutions applied; an empty file or a NULL path gives an
 * empty one. Errors name the file. The caller deletes the tree.
 */
bool yaml_load(struct reader *reader, const char *path, cJSON **root);

/* The member with the key, or NULL if there is none, it is null or `map` is no map. */
const cJSON *yaml_member(const cJSON *map, const char *key);

/* Optional members: an absent one leaves *value alone; one of another type is an error. */
bool yaml_text(struct reader *reader, const cJSON *map, const char *key, const char **value);
bool yaml_number(struct reader *reader, const cJSON *map, const char *key, double least,
                 double most, double *value);
bool yaml_map(struct reader *reader, const cJSON *map, const char *key, const cJSON **value);
/* A list of strings, or one string that is split at blanks. */
bool yaml_words(struct reader *reader, const cJSON *map, const char *key,
                const char *const **value);

/* A finite number as YAML may spell it: also 100_000, 0xff, 0o17 and 0b101. */
bool yaml_to_number(const char *text, double *number);
/* A string node's text; if it is such a number and has no quotes, in plain decimal. */
NEVER_NULL char *yaml_scalar_value(const cJSON *scalar);

bool yaml_is_quoted(const cJSON *scalar);

/* Whether the problem's folder has a YAML file of this name with one of the keys. */
bool yaml_file_has_key(struct reader *reader, const char *name, const char *const *keys);

/* For a reader that completes a tree. `pairs` are keys and their texts. */
cJSON *yaml_add_map(cJSON *list, const char *const *pairs);
void yaml_add_text(cJSON *map, const char *key, const char *text);
/* The list under the key; an empty one is added if there is none. */
cJSON *yaml_list_in(cJSON *map, const char *key);

/* Whether a node spells true, or false; it may do neither. */
bool yaml_is_true(const cJSON *node);
bool yaml_is_false(const cJSON *node);
/* Warnings on each key of `map` that is not among `keys`. */
void yaml_warn_of_keys(struct reader *reader, const char *path, const cJSON *map,
                       const char *const *keys);
