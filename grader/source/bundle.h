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
    bool is_helper;             /* code that another file asked for; no program starts in it */
    bool is_imported;           /* by another file of the program's own, under its given name */
    bool is_spare;              /* data that its code does not name */
    bool is_unlisted;           /* in a vendored crate, for which results name the manifest alone */
    int depth;                  /* how many imports lead to it */
    const char *prefix;         /* text that the driver puts before it, or NULL */
    const char *path;           /* where it was read from */
    const char *found_in;       /* its folder, if an import led to it on disk */
    const struct own_file *own; /* or NULL */
};

/* A header that is not among the user's files, as the system's are not; or a refused module. */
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
    const char *top; /* the folder of its names that stands for the program's own: "", or "a/b/" */
    const char *complaint; /* a fault of the program that no compiler would report, or NULL */

    struct list sought; /* the paths that were read or looked for */
    const char *home;   /* the folder whose headers it may use, or NULL */
    struct bundle_miss *misses;
    size_t miss_count;
};

/* Reads the files, settles the language and finds the entry point. `bundle` must be zeroed. */
bool bundle_gather(const struct source *source, struct bundle *bundle, struct error *err);
/* For a tool that is one text in none of the languages: reads and cleans it. */
bool bundle_gather_text(const struct source *source, struct bundle *bundle, struct error *err);
void bundle_free(struct bundle *bundle);

/* For the files that help gather. */
struct bundle_file *bundle_find(const struct bundle *bundle, const char *name);
struct bundle_file *bundle_find_own(const struct bundle *bundle, const struct own_file *own);
/* Reads `path` in as `name`, in place of any file of that name. `allowed_root` may be NULL. */
bool bundle_add(struct bundle *bundle, const char *path, const char *name, const char *allowed_root,
                struct error *err);
/* The file that the source names, or all in the folder that it names. */
bool bundle_add_given(const struct source *source, struct bundle *bundle, struct error *err);
/* The file of this name, or else a new one, whose bytes are for the caller to set. */
NEVER_NULL struct bundle_file *bundle_entry(struct bundle *bundle, const char *name);
void bundle_drop_last(struct bundle *bundle);
/* Makes the text of a source or header what a compiler needs. Data files stay as they are. */
void bundle_clean(const struct source *source, const struct bundle *bundle,
                  struct bundle_file *file);
/* The name of `relative` from the folder of the file `name`, with ".." only at its start. */
NEVER_NULL char *bundle_name_beside(const char *name, const char *relative);
