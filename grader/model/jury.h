/* What a package holds for making and verifying its tests, and judging itself does not need. */
#pragma once

#include "model/recipe.h"
#include "model/test.h"
#include "model/tool.h"
#include "model/verdict.h"

/* How a time limit relates to the jury's solutions. */
struct timing_rule {
    double accepted_factor; /* the limit is at least the slowest accepted run times this */
    double too_slow_factor; /* a too-slow solution needs the limit times this, or more */
    int64_t resolution_us;  /* an inferred limit is a multiple of this */
};

/* One promise about a jury solution, over all tests or those that `scope` matches. */
struct expectation {
    const char *origin; /* what makes the promise: "the folder accepted", "submissions.yaml" */
    const char *const *scope; /* for path_matches() on the names of tests; NULL: all */
    unsigned permitted;       /* every test has one of these verdicts; 0: any */
    unsigned required;        /* some test has one of these; 0: no demand */
    unsigned overall;         /* the submission's verdict is one of these; 0: any */
    bool permitted_is_advice; /* breaking `permitted` is only a warning */
    bool partial;             /* scores less than the full score */
    bool untimed;             /* it has no bearing on the time limit */
    bool has_score;
    double least_score, most_score;
    const char *message; /* occurs in some checker message */
};

enum timing_role {
    TIMING_NONE,
    TIMING_FAST_ENOUGH, /* bounds the time limit from below */
    TIMING_TOO_SLOW,    /* bounds it from above */
};

struct solution {
    struct source source;
    struct expectation *expectations;
    size_t expectation_count;
    enum timing_role timing_role;
};

enum case_kind { CASE_INVALID_INPUT, CASE_INVALID_OUTPUT, CASE_VALID_OUTPUT };

/* A case that tests the validators and is never given to a submission. */
struct validation_case {
    enum case_kind kind;
    struct test test;
    const char *output;
    bool any_input; /* its input need not be valid */
};

struct jury {
    struct timing_rule timing;
    struct tool *validators;
    size_t validator_count;
    struct source generator;           /* makes random inputs, for stress testing */
    const char *const *generator_args; /* with RECIPE_SEED and RECIPE_SIZE; NULL: just those two */
    struct source *generators;         /* named by the tests' recipes */
    size_t generator_count;
    const char *tests_folder;   /* holds every recipe's places; NULL if nothing can be generated */
    const char *recipe_error;   /* why a file that may be a recipe was not read as one, or NULL */
    struct copied_file *copies; /* into `tests_folder` */
    size_t copy_count;
    struct solution *solutions;
    size_t solution_count;
    const struct solution *main_solution; /* the reference, or NULL */
    struct validation_case *validation_cases;
    size_t validation_case_count;
};
