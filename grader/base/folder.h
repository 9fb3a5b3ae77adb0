/* Making, listing and removing folders. */
#pragma once

#include "base/list.h"

#include <dirent.h>
#include <sys/types.h>

/* Makes the folder and any missing parents. */
bool folder_make(const char *path, struct error *err);
/* Whether files could be written there, once folder_make() has made it. */
bool folder_check_writable(const char *path, struct error *err);
/* Removes a file, and the folders below `top` that this empties. `top` may be NULL, for none. */
bool folder_prune(const char *file, const char *top);
/* Adds the names in a folder, but for "." and "..", in byte order. */
bool folder_list(const char *path, struct list *names, struct error *err);
/* The same as a new list, which is empty if the folder cannot be read. */
struct list folder_names(const char *path);
/* The path of the folder that is all that `path` holds, junk files aside; or NULL. */
char *folder_only_child(const char *path);

/*
 * The functions below may meet a tree that an untrusted program made. They follow no link, and
 * bear any depth and any permissions.
 */

/* Removes a file or a whole tree. True if nothing is left. */
bool folder_remove(const char *path);
/* For SCOPED: removes what is at a heap path, and frees the path. */
void drop_folder(char **path);
/* Removes everything inside an open folder. */
bool folder_empty(int folder);
/* Lets every regular file under an open folder be run, but for those with another name too. */
void folder_make_executable(int folder);
/* The disk space under an open folder, each entry counted as at least a block. */
int64_t folder_bytes(int folder);

/* Copies the regular files and folders under an open folder into another, all with `mode`. */
bool folder_copy(int from, int to, mode_t mode, int64_t most_bytes, struct error *err);

/* Opens a folder by a trusted path. */
bool folder_open(const char *path, int *fd, struct error *err);
/* Whether every user may pass through this folder and all above it. */
bool folder_is_public(const char *path);

/* A stream of its own over an open folder, or NULL. */
DIR *folder_stream(int folder);
/* The next name but for "." and "..", or NULL. Takes a NULL stream as empty. */
const char *folder_next(DIR *stream);
void drop_stream(DIR **stream);
