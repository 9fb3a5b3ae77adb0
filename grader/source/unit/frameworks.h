/* The frameworks for unit tests. Each is a row of frameworks.c and a runner in runners/. */
#pragma once

#include "source/unit/outline.h"

#define RUNNER_FOLDER ".grader" /* in a program's folder; no submission has a hidden one */

#define WARM_FILE RUNNER_FOLDER "/warm"

struct text_file {
    const char *name, *text;
};

/* A library that tests may use beside their framework, and that a compiler must find. */
struct test_library {
    const char *sign;           /* as in the jury's code */
    const char *file, *install; /* NULL if Debian has no package of it */
};

enum { MOST_RUNNER_FILES = 3 };

/* Commands have the placeholders of the language table. */
struct framework {
    const char *id, *name;
    const char *language;
    const char *install; /* the Debian package */

    /* For reading the jury's files. Signs are rows of tokens, as for tokens_have(). */
    outline_reader *outline;
    bool takes_plain_tests; /* and not only the methods of a TestCase */
    bool names_suites;      /* a test's name always has its class in it */
    const char *const *signs;
    const char *const *signs_of_processes;
    const char *const *settings; /* names of the files that change how it runs tests */

    /* What tests often import or include that is no part of a submission, and of those, what is
     * there without being installed. */
    const char *const *libraries, *const *provided;
    const char *module;       /* a package that the language's runtime must find, or NULL */
    const char *system_tool;  /* the runtime that has it if the one on PATH does not */
    const char *const *needs; /* files that must be installed */
    const struct test_library *may_need; /* ends with an empty row; or NULL */

    struct text_file runner[MOST_RUNNER_FILES + 1];
    const char *const *compile_runner; /* once, into RUNNER_FOLDER; or NULL */
    const char *const *flags;          /* after the language's */
    const char *const *link;           /* after its whole command */
    const char *const *run;
    /* A shell command that leaves WARM_FILE, with which the runtime starts sooner; or NULL. */
    const char *warm_up;
    const char *const *warm_flags; /* for the runtime, if it has that file */
    struct text_file sample;       /* one test, which passes */
};

size_t framework_count(void);
const struct framework *framework_at(size_t index);
/* The error lists the ids. */
bool framework_find(const char *id, const struct framework **framework, struct error *err);

/* Whether a file has the framework's language and is named as its tests usually are. */
bool framework_names_test(const struct framework *framework, const char *name);
/* Whether a source shows one of the `signs`. */
bool framework_is_used(const struct framework *framework, const struct tokens *tokens);
