/* A program's files, gathered in memory under the names that its compiler will see. */
#pragma once

#include "base/arena.h"
#include "model/source.h"
#include "source/language.h"

struct bundle_file {
    const char *name;       /* relative, without ".." */
    const char *given_name; /* what its author calls it */
    char *bytes;            /* followed by a NUL */
    size_t length;
    bool is_source; /* handed to the compiler */
    bool is_drivers;
    const char *prefix;   /* text that the driver puts before it, or NULL */
    const char *found_in; /* the folder, if it is a header or module that a submission asked for */
};

/* An #include that was not found among the user's files. Most are the system's. */
struct bundle_miss {
    const char *name;
    const char *refusal; /* why a file of that name was not used, or NULL */
};

struct bundle {
    struct arena arena;
    const struct language *language;
    struct bundle_file *files;
    size_t file_count;
    size_t total_bytes;
    const struct driver *driver; /* or NULL */
    const char *main;            /* the name of the file to start */
    const char *main_class;      /* for languages that name files for classes */
    const char *complaint;       /* a fault of the program that no compiler would report, or NULL */

    struct list sought; /* the paths that were read or looked for */
    const char *home;   /* the folder whose headers it may use, or NULL */
    struct bundle_miss *misses;
    size_t miss_count;
};

/* Reads the files, settles the language and finds the entry point. `bundle` must be zeroed. */
bool bundle_gather(const struct source *source, struct bundle *bundle, struct error *err);
void bundle_free(struct bundle *bundle);

/* For the files that help gather. */
struct bundle_file *bundle_find(const struct bundle *bundle, const char *name);
/* Reads `path` in as `name`, in place of any file of that name, if `allowed_root` (or NULL) allows.
 */
bool bundle_add(struct bundle *bundle, const char *path, const char *name, const char *allowed_root,
                struct error *err);
