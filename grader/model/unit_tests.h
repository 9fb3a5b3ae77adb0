/* Tests that are functions in the jury's files, and are run by a framework such as pytest. */
#pragma once

#include "model/driver.h"

struct unit_test {
    const char *name;     /* the function's, with its class and file where that is needed */
    const char *file;     /* the name of one of the `files` */
    const char *suite;    /* its class as the framework calls it, or "" */
    const char *function; /* a parametrized one stands for all of its cases */
    bool disabled;        /* its file tells the framework to skip it */
    double points;        /* 1, unless its file gives weights */
    bool is_public;       /* its file says that contestants may see its values */
};

struct unit_tests {
    const char *framework;    /* an id from source/unit/frameworks.c; NULL: there are none */
    struct added_file *files; /* the tests, and all else that is laid over a submission */
    size_t file_count;
    struct unit_test *functions; /* all in the files; a problem's tests point to some of them */
    size_t function_count;
    const char *submission; /* the name by which the tests know the submitted file, or NULL */
    bool starts_processes;  /* so the submission has to be allowed to */
};
