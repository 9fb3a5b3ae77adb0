/* Finished builds, kept in the cache's builds/ by their keys. A use renews an entry's time. */
#pragma once

#include "lang/program.h"

/* Fills in the folder, outcome and message of a program with its key set, if a sound entry has
 * them. */
bool build_cache_find(struct program *program);
/* Moves a temporary build into the cache. If that fails, it stays temporary. */
void build_cache_keep(struct program *program);
