/* Where the grader keeps things. The strings last as long as the process. Thread-safe. */
#pragma once

#include "base/memory.h"

/* The checkout or installed folder that holds problems/, checkers/, testdata/ and solutions/. */
const char *place_bundled(void);

/* The user's home folder with links resolved, or NULL. */
const char *place_home(void);

/*
 * $XDG_CACHE_HOME/grader, made on first use. Where that cannot be written it is a scratch
 * folder, so that nothing is kept but everything works. NULL if there is not even that.
 */
const char *place_cache(void);
bool place_cache_lasts(void);

/* A new, empty folder on the cache's file system that goes when the process ends. */
bool place_scratch(char **path, struct error *err);
/* The same, but where other users can reach it: for a sandbox that has dropped root. */
bool place_open_scratch(char **path, struct error *err);
/* A name in scratch space for a file or folder that is yet to be made. */
bool place_scratch_name(char **path, struct error *err);
/* An unnamed file in scratch space, open for reading and writing. */
bool place_scratch_file(int *fd, struct error *err);

/* Removes this process's scratch folders, and those that killed graders left. */
void place_clean_up(void);
