/* One test of a problem. */
#pragma once

#include "model/comparison.h"
#include "model/recipe.h"
#include "model/unit_tests.h"

#include <stdint.h>

struct limits {
    int64_t time_us; /* CPU time for each test; 0: infer it from the solutions */
    int64_t memory_bytes;
    int64_t output_bytes;
};

struct language_limits {
    const char *language; /* an id or alias, which covers its variants */
    struct limits limits; /* 0: the test's */
};

/* What a score from the checker means for an accepted test. */
enum checker_score {
    CHECKER_SCORE_PASS_FAIL, /* less than full marks is a wrong answer */
    CHECKER_SCORE_IGNORED,   /* the test earns its points */
    CHECKER_SCORE_FOR_GROUP, /* its all-or-nothing group earns the least share of its tests */
    CHECKER_SCORE_FORBIDDEN, /* giving one is a judge error */
    CHECKER_SCORE_OPTIONAL,  /* it replaces or scales the points, and may not exceed them */
    CHECKER_SCORE_REQUIRED,  /* it is the score, without bound; giving none is a judge error */
    CHECKER_SCORE_UNBOUNDED, /* it is the score, without bound; with none, the points are */
};

struct validator_args {
    const char *validator;          /* the stem of the validator's name; NULL: every validator */
    const char *const *args;        /* "{input}" stands for a file with the input */
    const char *const *environment; /* NAME=value */
};

/* Which exit status a program must have. */
struct wanted_status {
    enum {
        EXIT_ZERO,   /* another is a run-time error */
        EXIT_STATED, /* another than `value` is a wrong answer */
        EXIT_ANY,
        EXIT_SUFFICES, /* `value` is accepted whatever the output; with another, the output decides
                        */
    } rule;
    int value;
};

/* A file that a program must leave in its working folder. */
struct written_file {
    const char *name;
    const char *answer; /* the path of what it is compared with */
};

struct test {
    const char *name;
    const char *input;  /* NULL until its recipe has made it */
    const char *answer; /* NULL until the main solution has made it */
    size_t group;       /* the innermost group that holds it */
    bool sample;        /* a contestant may see its data */
    bool unjudged;      /* it has no answer and is in no group: its output is only shown */
    bool binary;        /* a submission gets its input byte for byte, whatever its line ends */
    const struct unit_test *unit; /* one of the problem's functions, in place of input and answer */

    double points, failed_points;
    enum checker_score checker_score;

    struct limits limits; /* 0: the problem's, which are the widest of any test */
    struct language_limits *language_limits;
    size_t language_limit_count;

    struct comparison comparison; /* used when there is no checker */
    const char *const *checker_args;
    const struct validator_args *validator_args;
    size_t validator_args_count;
    const char *output_name; /* output-only: NAME in the submitted NAME.out or output_NAME.txt */
    const struct recipe *recipe; /* how its files are made, or NULL */

    const char *const *args; /* for the submission */
    const char *command;     /* for the shell, in place of the submission's own start; or NULL */
    const char *files;       /* a folder copied into the working folder, or NULL */
    bool any_output;         /* without a checker, what it prints does not matter */
    struct wanted_status status;
    bool errors_are_output; /* standard error is mixed into it, as on a terminal */
    const struct written_file *writes;
    size_t write_count;

    /* The first test whose run would be the very same: its own index unless it is a repeat. */
    size_t same_as;
};
