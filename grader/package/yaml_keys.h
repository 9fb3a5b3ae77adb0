/* A package's YAML files, and their keys by type. Texts go into the problem's arena. */
#pragma once

#include "package/reader.h"
#include "syntax/yaml_tree.h"

/*
 * Loads a map, with the problem's substitutions applied; an empty file or a NULL path gives an
 * empty one. Errors name the file. The caller deletes the tree.
 */
bool yaml_load(struct reader *reader, const char *path, cJSON **root);

/* Whether the problem's folder has a YAML file of this name with one of the keys. */
bool yaml_file_has_key(struct reader *reader, const char *name, const char *const *keys);

/* As yaml_load() for the file so named in the problem's folder; without one, *path is NULL. */
bool yaml_manifest(struct reader *reader, const char *name, const char **path, cJSON **root);
/* To tell a format: the tree, without warnings; NULL if it cannot be loaded. */
cJSON *yaml_peek(struct reader *reader, const char *path);
/* Optional members: an absent one leaves *value alone; one of another type is an error. */
bool yaml_text(struct reader *reader, const cJSON *map, const char *key, const char **value);
bool yaml_number(struct reader *reader, const cJSON *map, const char *key, double least,
                 double most, double *value);
/* One of some words, in any letter case. */
bool yaml_choice(struct reader *reader, const cJSON *map, const char *key,
                 const char *const *choices, size_t *index);
bool yaml_map(struct reader *reader, const cJSON *map, const char *key, const cJSON **value);
/* A list of strings, or one string that is split at blanks. */
bool yaml_words(struct reader *reader, const cJSON *map, const char *key,
                const char *const **value);

/* A warning on each key of `map` outside `keys`; a doubt if it is nearly one of `vital`. */
void yaml_warn_of_keys(struct reader *reader, const char *path, const cJSON *map,
                       const char *const *keys, const char *const *vital);
/* Refuses a map that has one of these keys. */
bool yaml_refuse_keys(struct reader *reader, const cJSON *map, const char *const *keys);
