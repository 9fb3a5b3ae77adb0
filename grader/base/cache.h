/*
 * Keeping the cache within its bound. An entry is a file or folder inside one of the cache's
 * folders; whoever uses one renews its modification time.
 */
#pragma once

#include "base/memory.h"

/* $GRADER_CACHE_MIB, in bytes, or the default. */
bool cache_bound(int64_t *bytes, struct error *err);
/* These tell of a new entry, and of one that has grown. Thread-safe. */
void cache_added(const char *entry);
void cache_grew(int64_t bytes);
/* Removes the entries longest unused. Call it after place_clean_up(), when nothing runs. */
void cache_trim(void);
