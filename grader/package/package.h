/* Reading a problem in any supported format. Readers write into no package. */
#pragma once

#include "base/list.h"
#include "model/problem.h"

/*
 * `operand` is a folder, an archive or a bundled id. `problem` must be zeroed, and is the caller's
 * to free, also on failure.
 */
bool package_load(const char *operand, struct problem *problem, struct error *err);

/* What the user said of a package, where that changes how it is read. */
struct load_options {
    const char *encoding; /* of the names in an archive, or NULL */
    bool interactive;     /* an interactor is supplied, so that inputs need no answers */
    bool has_objective;   /* likewise, as an objective is */
    bool sets_aside;      /* an input without an answer becomes an unjudged test */

    /* Runs a list generator in the sandbox, and gives its results' folder. NULL: none is run. */
    bool (*run_list_generator)(const void *context, const struct list_generator *list_generator,
                               char **folder, struct error *err);
    const void *context;
};

bool package_load_with(const char *operand, struct load_options options, struct problem *problem,
                       struct error *err);

/* The limits of a problem that states none. */
struct limits package_default_limits(void);

/* Adds the ids of the bundled problems, in order. */
bool package_list_bundled(struct list *ids, struct error *err);

/* Whether the operand stands for a bundled problem, though a folder may have the name too. */
bool package_is_bundled(const char *operand);

/* Adds each NAME for which FOLDER/NAME is a problem, if one manifest in `folder` holds several. */
void package_list_parts(const char *folder, struct list *names);

/* Whether `path` looks like one problem: an archive, or a folder with a manifest or with tests. */
bool package_is_problem(const char *path);
/* The same, but tests alone are not enough. */
bool package_has_manifest(const char *path);
