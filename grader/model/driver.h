/* The jury's code that is built together with a submission, as in a function-signature task. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* In a package whose format has no key for starts_processes, this file holds true or false. */
#define PROCESSES_FILE ".starts_processes"

/* A file that joins a program's own. */
struct added_file {
    const char *path;
    const char *name;  /* in the program's folder: relative, without ".." */
    bool not_compiled; /* a driver's source that is there to be included or imported */
    bool yields;       /* a provided file that only stands in where the submission has none */
};

struct driver {
    const char *language; /* an id or alias, which covers its variants; NULL: any other language */
    struct added_file *files;
    size_t file_count;
    const char *entry;        /* the file, or class, that is started; NULL: the submission's own */
    const char *submission;   /* the name that the submitted file takes; NULL: it keeps its own */
    const char *prefix;       /* text that is put before the submitted file, or NULL */
    const char *const *flags; /* for the compiler */
    bool starts_processes;    /* so the submission has to be allowed to; the package declares it */
    const char *refusal;      /* why no submission can be built with it, or NULL */
};

struct drivers {
    struct driver *items; /* of two for one language, the first counts */
    size_t count;
    bool required;      /* a language that has none cannot be submitted */
    const char *origin; /* the file that names the languages, if an unknown one is an error */

    /* What a teacher brings, whatever the language. */
    struct added_file *provides; /* are laid over a submission before it is built */
    size_t provide_count;
    const char *setup; /* for the shell, once, in a copy of the submission; or NULL */
    /* These two follow from the tests, once a reader has added them all. */
    const char *const *commands;
    bool only_commands; /* so nothing is built but by those and the setup */
};
