/*
 * The files outside a program that its build and its runs depend on: headers, libraries and
 * modules. Thread-safe.
 */
#pragma once

#include "compile/compile.h"

/* Adds the absolute paths in a compiler's list, which has the form of a rule for make. */
void dependencies_parse(const char *rule, struct list *paths);

/*
 * Completes the compiler's list with the folders in which a new file would change the build. Where
 * it gave none, or failed, every file in the user's own folders counts.
 */
void dependencies_complete(const struct compilation *compilation, struct compiled *compiled);

/*
 * Saves the list in `folder`, with the state that the files are in. False if that fails, or if one
 * has changed since `started`, which is from content_now_us().
 */
bool dependencies_save(const char *folder, const char *const *paths, int64_t started,
                       struct digest *state);
/* Adds the saved list to `paths`. False if it is damaged, or one of the files has changed. */
bool dependencies_load(const char *folder, struct list *paths, struct digest *state);

/* The state of the modules that a program with this source text could import as it runs. */
void dependencies_hash_modules(struct hash *hash, const struct toolchain *toolchain,
                               const char *code);
