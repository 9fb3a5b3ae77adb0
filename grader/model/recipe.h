/* How a test's files are made. Everything in it lives in the problem's arena. */
#pragma once

#include "model/source.h"

#include <stdbool.h>
#include <stdint.h>

/* In a generator's arguments, these stand for a number that is filled in for each run. */
#define RECIPE_SEED "{seed}"
#define RECIPE_SIZE "{size}"

/* In the tests folder, the list of the files that `grader generate` wrote. */
#define GENERATED_LIST_NAME ".generated"

/* The part of a task's folder that its generators run in a copy of. */
struct work_folder {
    struct added_file *files;
    size_t file_count;
    const char *start;        /* the folder in it that they start in; NULL: its top */
    const char *const *built; /* generators that are also there as executables, by their names */
};

struct recipe {
    const char *origin; /* where it is written, such as "tests.txt:4"; or NULL */

    /* The name of one of the jury's generators, then its arguments; NULL for a written input. */
    const char *const *command;
    /* The same with RECIPE_SEED where another number gives another input, if that is known. */
    const char *const *varied;
    int64_t seed; /* the number that stands there in `command` */
    int retries;  /* after a failure, this many further seeds are tried */

    const char *input_file;  /* the file that the command writes; NULL: standard output */
    bool may_print;          /* it may use standard output in place of that file */
    const char *answer_file; /* if the command writes this file, that is the answer; or NULL */
    bool answer_on_errors;   /* its standard error goes to that file, and may be empty */
    const char *solver;      /* the generator that solves it, in place of the main solution */

    const struct work_folder *folder; /* or NULL */
    const char *standard_input;       /* text for the command to read, or NULL */
    const char *header, *footer;      /* text to put around the input that it prints, or NULL */

    const char *given_input, *given_answer; /* files that are copied, and not made; or NULL */

    /* Where the files belong in the package. A file without a place is never written. */
    const char *input_place, *answer_place;
    bool yields; /* an input that someone else put in its place is taken as it is */
};

/* A program that must run before it is known which tests a package has. */
struct list_generator {
    struct source program;
    const char *files;   /* a folder copied into its working folder, or NULL */
    const char *results; /* the folder, from its working folder, whose files are the result */
};

/* The one file that results from a list generator without `results`: its standard output. */
#define LIST_GENERATOR_OUTPUT "output"

/* A file that generating copies into the package, such as a group's settings. */
struct copied_file {
    const char *from, *place;
};
