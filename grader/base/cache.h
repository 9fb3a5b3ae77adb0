/*
 * The cache. An entry is a file or folder, named by its key, in one of the sections that cache.c
 * lists. Nobody uses an entry in place: a grader works with hard links to it in its own scratch
 * space, so another may trim or replace the entry at any time. Thread-safe.
 *
 * What cannot be kept is only made again, so failures go unreported.
 */
#pragma once

#include "base/memory.h"

/* The path of an entry, on the heap, or NULL. Another grader may remove it at any time. */
char *cache_find(const char *section, const char *key);
/* Gives the caller a copy in scratch space, which may be incomplete if it was being removed. */
bool cache_copy(const char *from, char **copy);
/* Both of those. */
bool cache_borrow(const char *section, const char *key, char **copy);
/* Makes an entry of a file or folder in scratch space, in place of any other. `made` stays. */
void cache_keep(const char *section, const char *key, const char *made);
void cache_forget(const char *section, const char *key);

/* The same for a single file, with a digest that is checked at each use. */
bool cache_find_file(const char *section, const char *key, char **copy);
void cache_keep_file(const char *section, const char *key, const char *made);

/* For a section whose entries are written in place: its folder, or NULL; and what was added. */
char *cache_make_section(const char *section);
void cache_grew(int64_t bytes);

/* $GRADER_CACHE_MIB, in bytes, or the default. */
bool cache_bound(int64_t *bytes, struct error *err);
/* Removes the entries longest unused, if this process has taken the cache past its bound. */
void cache_trim(void);
