/* The ways in which people name a test's input and answer files. */
#pragma once

#include "base/arena.h"

enum test_role { ROLE_NONE, ROLE_INPUT, ROLE_ANSWER };

struct test_name {
    enum test_role role;
    const char *key;  /* what an input and its answer have in common */
    const char *name; /* for the test, if this is an input */
    int rank;         /* among several answers to one input, the lowest wins */
    bool doubtful;    /* other files are named like this too, so alone it is no fault */
};

/* What a folder such as input/ or out/ holds. */
enum test_role test_name_of_folder(const char *name);
/* Reads a file's name; `folder_role` is that of the folder it lies in. */
struct test_name test_name_of_file(struct arena *arena, const char *name,
                                   enum test_role folder_role);
/* Whether a file may well be a test's input or answer, even if its name tells neither. */
bool test_name_looks_like_test(const char *name);

enum folder_use {
    FOLDER_OF_ANYTHING,
    FOLDER_OF_PROBLEMS,   /* problems, day1 */
    FOLDER_OF_ALL_TESTS,  /* tests, data */
    FOLDER_OF_SOME_TESTS, /* sample, input, subtask2 */
    FOLDER_OF_HAND_OUTS,
    FOLDER_OF_PROGRAMS, /* or of statements */
};

/* What a folder's name says that it holds. */
enum folder_use test_name_folder_use(const char *name);
/* Whether a folder of this name holds samples. */
bool test_name_is_sample(const char *name);
