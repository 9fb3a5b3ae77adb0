/* File names as text. Only path_real(), path_resolve() and the path_is_* tests touch the disk. */
#pragma once

#include "base/memory.h"

NEVER_NULL char *path_join(const char *folder, const char *name);
/* What follows the last slash. */
NEVER_NULL const char *path_name(const char *path);
/* The last dot of the name and what follows it, or "". */
NEVER_NULL const char *path_extension(const char *path);
/* The name without its extension. */
NEVER_NULL char *path_stem(const char *path);
NEVER_NULL char *path_parent(const char *path);
/* Whether `path` is `folder` or lies under it. Both must be in the same normal form. */
bool path_within(const char *path, const char *folder);
/* Whether a pattern matches `path` or a folder on it. A wildcard does not match a slash. */
bool path_matches(const char *const *patterns, const char *path);
/* Absolute, with links resolved; NULL and errno if it does not exist. */
char *path_real(const char *path);
/* The same for a path that need not exist, nor need the target of a link on it: where it leads. */
NEVER_NULL char *path_resolve(const char *path);
/* A hidden name in `folder` that nothing has, for what is to be renamed when it is whole. */
NEVER_NULL char *path_draft(const char *folder);
/* These follow links. */
bool path_is_file(const char *path);
bool path_is_folder(const char *path);
/* Hidden files and what editors, macOS and Windows leave behind. */
bool path_is_junk(const char *name);
/* Whether a name is of POSIX's portable characters and has no leading dash; or ends in .c++. */
bool path_is_portable(const char *name);
