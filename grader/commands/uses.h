/* For --watch: the files that a command's outcome depends on. */
#pragma once

#include "base/watcher.h"
#include "commands/commands.h"

/* Paths are spelled as a watcher reports them, and need not exist. */
struct uses {
    struct list files;
    struct list test_folders; /* in which a new file counts too */
};

/* These add what they can: a source that cannot be read may be readable after the next save. */
void uses_of_judge(const struct request *request, struct uses *uses);
void uses_of_program(const struct request *request, const char *path, struct uses *uses);
/* `input` may be NULL. */
void uses_of_run(const struct request *request, const char *input, struct uses *uses);
void uses_free(struct uses *uses);

bool uses_watch(const struct uses *uses, struct watcher *watcher, struct error *err);
/* Whether a change to this path matters. */
bool uses_touched(const struct uses *uses, const char *path);
