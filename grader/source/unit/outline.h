/* The classes and test functions in the jury's files, found without running or compiling them. */
#pragma once

#include "base/arena.h"
#include "model/unit_tests.h"
#include "source/lexer.h"

struct outline_function {
    const char *name;
    bool disabled;
    bool needs_test_case; /* it is a test only in a class that derives from TestCase */
    double weight;        /* negative if it cannot be read */
    bool hidden;
};

/* A Python file's own functions are those of a class without a name. */
struct outline_class {
    const char *file;
    const char *name;  /* as the framework calls it */
    struct list bases; /* by their last names */
    bool is_plain;     /* its tests count although it does not derive from TestCase */
    bool is_abstract;  /* they count only in the classes that derive from it */
    bool disabled;
    struct outline_function *functions;
    size_t function_count;
};

/* A zeroed outline is empty. */
struct test_outline {
    struct arena arena;
    struct outline_class **classes;
    size_t class_count;
    bool has_weights; /* Gradescope's: a test is then worth its own, and public unless hidden */
};

/* Each adds what one file has. */
typedef void outline_reader(const char *file, const struct tokens *tokens,
                            struct test_outline *outline);
outline_reader outline_python, outline_junit, outline_googletest;

/* For those three. */
struct outline_class *outline_add_class(struct test_outline *outline, const char *file,
                                        const char *name);
/* Of two with one name, the later counts. */
void outline_add_function(struct test_outline *outline, struct outline_class *class,
                          struct outline_function function);
const char *outline_text(struct test_outline *outline, const struct token *token);

bool outline_has_functions(const struct test_outline *outline);
/* Whether there are tests that only a framework which takes plain classes would run. */
bool outline_has_plain_tests(const struct test_outline *outline);
/* Adds the tests, the inherited ones too, and gives each its name. */
void outline_list(const struct test_outline *outline, bool with_plain, bool names_suites,
                  struct arena *arena, struct unit_tests *tests);
void test_outline_free(struct test_outline *outline);
