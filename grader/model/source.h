/* A program before it is built: a submission, or one of the jury's. It owns nothing. */
#pragma once

#include "base/list.h"
#include "model/driver.h"

struct problem;
struct unit_tests;

/* What the user asked of a submission's build: -D, -I and --debug. */
struct build_choices {
    struct list defines, include_folders;
    bool debug;
};

/* What a jury program may be taken for, if it fails as what it seems to be. */
struct fallback {
    bool older_standards; /* of its language, unless it states one; a tool always may */
    unsigned promised;    /* the set of verdicts that are no sign of the wrong standard */
};

/* One of the files that a person handed in. */
struct own_file {
    const char *path;
    const char *name;    /* from the top of that person's work */
    const char *trouble; /* why it cannot be used, or NULL */
    bool is_apart; /* it is for another problem, or a test, and is taken only if it is named */
};

struct source {
    const char *path;            /* a file or a folder; NULL means that there is no such program */
    const char *name;            /* as shown to the user */
    const char *language;        /* an id or alias from the language table; NULL: detect it */
    const char *faster_language; /* an id that is used in its place if that is installed; or NULL */
    const char *entry;           /* the main file or class; NULL: detect it */
    struct fallback fallback;

    /*
     * A jury tool (checker, interactor, validator, generator) may be a ready executable or a
     * folder with `build` and `run` scripts, and its imports are followed. A jury's
     * solution is built from its own files alone.
     */
    bool is_tool;
    bool portable_names; /* in its folder, files with other names are absent */
    bool is_outputs;     /* for an output-only problem: a folder of outputs, which is not built */

    /* Links and includes must resolve as root_allows() says. NULL: the user named the file. */
    const char *allowed_root;
    /* Folders that are also searched for what it imports (Polygon's files/). */
    const char *const *header_folders;
    const struct added_file *extra_files; /* that lie elsewhere, and belong to it too */
    size_t extra_file_count;
    const char *const *flags; /* for the compiler, after the language's */
    /* The one for its language, if there is one, is built with it. */
    const struct drivers *drivers;
    const struct unit_tests *unit_tests; /* if not NULL, it is built to run these, and no more */
    /* Pairs of text and replacement, such as "{{n}}", "100", applied to every source file. */
    const char *const *substitutions;
    bool substitutes_driver_only; /* a contestant's own text stays as it is */

    /* For a submission, which may use headers and modules from outside its own files. */
    const struct build_choices *choices; /* NULL: it is no submission */
    /* If it was chosen from all that a person handed in: `path` first, and then the others. */
    const struct own_file *own_files; /* NULL: it may use what lies beside it, with care */
    size_t own_file_count;
    bool is_confined; /* to those, as a class's work is: its manifests may name no other folder */
    const char *refusal; /* why no program could be chosen from the folder at `path`, or NULL */
    const char *const *others;     /* paths of other people's work, which it may not use */
    const struct problem *problem; /* nor may its tests and programs; or NULL */
};

/* Whether a validator is a Checktestdata script, which is followed and not built. */
bool source_is_ctd(const struct source *source);

/*
 * Whether a package may use the file at `real_path`: it lies within the folder `allowed_root`, and
 * no hidden folder leads to it from there. Both paths have their links resolved.
 */
bool root_allows(const char *allowed_root, const char *real_path);
/* The same for reading, where the top of a git work tree also allows all in it but .git. */
bool root_allows_reading(const char *allowed_root, const char *real_path);
