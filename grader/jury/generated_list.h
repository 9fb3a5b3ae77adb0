/*
 * The list of the files that `grader generate` wrote into a tests folder, with a digest of each.
 * Only a file that is on it, and still has that digest, is ever replaced or removed.
 */
#pragma once

#include "base/arena.h"
#include "base/hash.h"

struct generated_file {
    const char *path; /* absolute, within the folder */
    struct digest digest;
};

/* A zeroed one is empty. A path is listed twice while its file is being replaced. */
struct generated_list {
    struct arena arena;
    struct generated_file *entries;
    size_t count;
};

/* A folder without a list of generated files gives an empty one. */
bool generated_list_read(const char *folder, struct generated_list *list, struct error *err);
/* Touches nothing if the file says the same already, and removes it if the list is empty. */
bool generated_list_write(const char *folder, struct generated_list *list, struct error *err);
void generated_list_add(struct generated_list *list, const char *path, struct digest digest);
void generated_list_sort(struct generated_list *list);
void generated_list_free(struct generated_list *list);

/* For a sorted list: the first entry with this path, or NULL. */
const struct generated_file *generated_list_find(const struct generated_list *list,
                                                 const char *path);

/* What lies at a path. */
struct holding {
    enum { HOLDS_NOTHING, HOLDS_OURS, HOLDS_THEIRS } kind;
    struct digest digest; /* empty unless it is a file, or a link to one */
};

bool generated_list_inspect(const struct generated_list *list, const char *path,
                            struct holding *holding, struct error *err);
