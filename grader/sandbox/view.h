/* What of the host's file system a sandboxed program sees. */
#pragma once

#include "base/list.h"

/* With namespaces, the program's folder and the working folder are at these paths. */
#define VIEW_PROGRAM "/program"
#define VIEW_WORK_PARENT "/box"
#define VIEW_WORK VIEW_WORK_PARENT "/work"

extern const char *const view_devices[];

/* Adds the system's programs and libraries, then `extra`: those that exist, each once. */
void view_list(const char *const *extra, struct list *paths);
/* The path among those that exposes `real_path` or something under it, or NULL. Caller frees. */
char *view_overlap(const char *const *extra, const char *real_path);
