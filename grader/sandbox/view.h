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
/* The first of `real_paths` that lies in one of those, or NULL. `shown` gets a copy of that one. */
const char *view_exposes(const char *const *extra, const char *const *real_paths, char **shown);
