/* A built program: a solution, checker, interactor, validator or generator alike. Thread-safe. */
#pragma once

#include "base/arena.h"
#include "compile/toolchain.h"
#include "model/source.h"

struct program {
    struct arena arena;
    const struct language *language;
    const struct toolchain *toolchain;
    struct digest key;    /* of its build in the cache: its files, its language and its toolchain */
    struct digest digest; /* of that, of the state of its dependencies, and of what came out */

    bool compiled;         /* false: the fault is the program's, and `message` says why */
    const char *message;   /* the compiler's, after any advice of ours */
    const char *fell_back; /* why a jury program is not in the language that it seemed; or NULL */

    const char *entry; /* in scratch space: `folder` or its parent; it goes when this is freed */
    const char *folder;
    const char *const *dependencies; /* the files and folders outside it that its build rests on */
    const char *code;                /* all of its text, if it can import modules as it runs */
    const char *main, *main_class;
    const char *const
        *files; /* all that it was built from but a driver's, as its author calls them */
    const char *data_folder;
    const char *const *data_files; /* in that; they belong in its working folder too */
    /* For source.is_outputs, the paths in `folder`; there is then no language and no toolchain. */
    const char *const *outputs;
    struct program *copy; /* for the tests that are commands, if others are not; see shell.h */
    const char *setting;  /* NAME=value, for its environment; or NULL */
    /* If not NULL, it may run as in warm_java.h, with the classes in this part of `folder`. */
    const char *warm_classes;
    int64_t static_bytes;
    const struct build_choices
        *run_choices;                 /* the source's, if its runtime takes the definitions */
    const char *const *runtime_flags; /* that only make it start sooner; with placeholders */
    bool wants_huge_pages;            /* as in struct sandbox_config; never for a verdict */
    bool sanitized;
    bool reused; /* found in the cache */
};

struct build_options {
    bool no_cache;     /* build it afresh, and replace what the cache holds */
    bool sanitized;    /* with the language's sanitizer_flags */
    bool runs_often;   /* with the language's static_flags, where they work; never a solution */
    bool is_own;       /* ours, as a self-test is: no self-test follows its failure */
    bool is_trial;     /* of another standard, say, and so not worth preparing for */
    bool is_combined;  /* with the language's combined_flags */
    bool is_light;     /* with the language's light_flags */
    bool counts_lines; /* with the language's coverage_flags */
    /* If not NULL, the file of this name in the program's bundle has this text instead. */
    const char *changed_file, *changed_text;
    const char *const *more_sources; /* with that: pairs of a name and a text */
    int64_t deadline_us; /* if not 0, the compiler is stopped soon after it, as if it had failed */
};

/*
 * False means a fault of ours or of the machine, such as a missing toolchain; a compile error is
 * true with `compiled` false. `program` must be zeroed, and is the caller's to free either way.
 */
bool program_build(const struct source *source, struct build_options options,
                   struct program *program, struct error *err);
/* For the jury's programs: a compile error is an error too, and names the file. */
bool program_build_or_fail(const struct source *source, struct build_options options,
                           struct program *program, struct error *err);
/* For one of our own: a single file of this name, but for its extension. */
bool program_build_text(const struct language *language, const char *name, const char *text,
                        struct program *program, struct error *err);
void program_free(struct program *program);

/* The language of a source, without building it. False if it cannot be read or told. */
bool program_language(const struct source *source, const struct language **language,
                      struct error *err);
