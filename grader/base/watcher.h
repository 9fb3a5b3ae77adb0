/* Hearing of changes to files. It watches folders, since editors save by replacing a file. */
#pragma once

#include "base/list.h"

struct watcher {
    int fd; /* readable when there is something for watcher_read() */
    struct watched_folder *folders;
    size_t folder_count;
};

bool watcher_open(struct watcher *watcher, struct error *err);
void watcher_close(struct watcher *watcher);

/* The path as the watcher will report it: absolute, with the links among its folders resolved. */
NEVER_NULL char *watcher_normal_path(const char *path);
/* Watches a folder by such a path or, while it does not exist, the nearest one above it. */
bool watcher_add(struct watcher *watcher, const char *folder, struct error *err);

struct changes {
    struct list saved;   /* files that were written, or moved or linked into place */
    struct list removed; /* files and folders */
    struct list folders; /* that are new; "/" if changes were lost */
};

/* Adds what has happened since the last call, without waiting. */
void watcher_read(struct watcher *watcher, struct changes *changes);
void changes_free(struct changes *changes);
