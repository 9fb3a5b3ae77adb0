/* The language table: languages.json, with the user's file laid over it. See docs/languages.md. */
#pragma once

#include "base/hash.h"
#include "base/list.h"

/* How its sources are read; for source/. */
struct language_syntax {
    /* Pairs of what opens and what closes one. A backslash escapes nothing in a raw string. */
    const char *const *comments, *const *strings, *const *raw_strings;
    const char *const *keywords;
    bool indents_blocks; /* it is written like Python, and not like C */
    bool names_files_for_classes, follows_includes;
    const char *stem;    /* the file that starts gets this name, where its own could do harm */
    const char *imports; /* a syntax in source/imports.c, for which import_words do not suffice */
    const char *const *include_folders;  /* as if given with -I; "~/" is the home folder */
    const char *const *import_words;     /* that the names or paths of modules follow */
    const char *const *standard_modules; /* lines of names with spaces between them */
    /* Rows of tokens with spaces between them. Without main_marks, any file can be started. */
    const char *const *main_marks, *const *process_calls;
};

/* Its installation; for compile/toolchain.c. */
struct language_tools {
    const char *install; /* the Debian package */
    const char *const *locate, *const *version;
    const char *const *environment, *const *reads;
    const char *const *libraries; /* patterns of the folders that libraries are installed in */
    const char *venv_variable;    /* tells the runtime where a virtual environment is */
    bool uses_cargo; /* it builds a project, with the crates that the user has downloaded */
    const char *self_test;
};

struct language_build {
    const char *const *compile, *const *flags, *const *compile_environment;
    const char *const *script;     /* lines for the shell, which gets the command as $0 and so on */
    const char *const *more_flags; /* they end `flags` already */
    const char *define_flag;       /* goes before the NAME of -D */
    bool defines_at_run;           /* in `run`, and not among `flags` */
    bool quiet_compile;            /* what the compiler prints on success is not shown */
    const char *retry_if;
    const char *const *retry_flags;
    const char *const *static_flags; /* for a jury tool that runs often, so that it starts sooner */
    const char *precompiled_header;
    const char *const *warm_up;    /* a command that leaves in $HOME what makes compiling quicker */
    const char *const *warm_flags; /* for a compilation that has those files */
    double compile_seconds;
    const char *const *other_standards; /* pairs of an error's pattern and the ids to try for it */
    const char *const *older_standards; /* ids, the newest first */
    const char *dependency_variable;    /* names a file in which the compiler lists what it read */
};

struct language_runtime {
    const char *const *run;
    bool probes_network;
    bool starts_warm;        /* it is CPython, which compile/warm.c can fork */
    double extra_memory_mib; /* what it may use beyond the memory limit */
    const char *const *out_of_memory;
    const char *const *exception_signs; /* on standard error, where a thread may die unnoticed */
    const char *const *crash_signs; /* all in this order there: a checker's status is no verdict */
};

/* For --debug and --explain; compile/trace.c reads the last four. */
struct language_debug {
    const char *const *sanitizer_flags, *const *sanitizer_environment;
    const char *const *trace_faults; /* pairs of a pattern and what to say of it */
    const char *trace_frame, *trace_overflow;
    bool trace_ends_with_fault;
};

/* For `grader harden`, which leaves a language without `mutations` of its own alone. */
struct language_harden {
    const char *const *mutations;
    const char *mutations_from;        /* the id of a language whose rules apply too */
    const char *const *combined_flags; /* for many changes in one compilation */
    const char *const *light_flags; /* with those, where the tests take less time than optimizing */
    double mutation_cost;           /* of building one change, where that in C is 1 */
    const char *const *coverage_flags, *const *coverage;
};

struct language {
    const char *id, *name;
    const char *const *aliases, *const *extensions;
    const char *const *headers; /* the endings of files that are included, and not compiled */
    const char *inherits;       /* the id of the row that gives the keys that this one leaves out */
    const char *shebang; /* a first line with this text picks it among the rows of an extension */

    struct language_syntax syntax;
    struct language_tools tools;
    struct language_build build;
    struct language_runtime runtime;
    struct language_debug debug;
    struct language_harden harden;
};

/* Reads the table, before any thread starts. `user_file` NULL: the default one, if it exists. */
bool languages_load(const char *user_file, struct error *err);
/* Until then, these read the built-in table. */
size_t language_count(void);
const struct language *language_at(size_t index);

/* By id or alias, in any letter case. The error lists the ids. */
bool language_find(const char *id, const struct language **language, struct error *err);
/* The same, or NULL. `id` may be NULL. */
const struct language *language_named(const char *id);
/* By the file's extension, or NULL. */
const struct language *language_of_file(const char *path);
/* The first language that has the file's ending among its headers', or NULL. */
const struct language *language_of_header(const char *path);
/* Whether a file is named as a source or a header of any language. */
bool language_is_code(const char *path);
/* The language that the "#!" line at the start of `code` asks for, or NULL. */
const struct language *language_of_shebang(const char *code);
/*
 * Adds what a package may call the language, the best first: its id and aliases, and then those of
 * the language of which it is a variant, as cpp17 is of cpp.
 */
void language_names(const struct language *language, struct list *names);
/* The language's own spelling of the file's extension, or NULL if it is not one of its. */
const char *language_extension(const struct language *language, const char *path);

/* Every key of its row. */
void language_hash(struct hash *hash, const struct language *language);

/* What the placeholders in a command or environment stand for. */
struct placeholders {
    const char *const *flags, *const *sources;
    const char *program, *main, *main_class;
    int64_t memory_bytes;
    int64_t stack_bytes;
};

void language_expand(const char *const *words, const struct placeholders *values,
                     struct list *expanded);
