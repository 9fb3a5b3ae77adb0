/*
 * A problem, the same for every package format. Everything in it lives in its arena. Paths are
 * absolute. Lists of strings are NULL-terminated, and NULL when empty.
 *
 * A reader fills it in; preparing it for judging generates missing tests and settles the time
 * limit; after that it does not change.
 */
#pragma once

#include "base/arena.h"
#include "model/source.h"
#include "model/verdict.h"

struct limits {
    int64_t time_us; /* CPU time for each test; 0: infer it from the solutions */
    int64_t memory_bytes;
    int64_t output_bytes;
};

/* How a time limit relates to the jury's solutions. */
struct timing_rule {
    double accepted_factor; /* the limit is at least the slowest accepted run times this */
    double too_slow_factor; /* a too-slow solution needs the limit times this, or more */
    int64_t resolution_us;  /* an inferred limit is a multiple of this */
};

/* The built-in comparison of tokens. */
struct comparison {
    bool ignore_case;
    bool exact_space;
    bool numeric; /* a token within either tolerance of the jury's number passes */
    double absolute_tolerance, relative_tolerance;
};

/* How a checker, interactor or input validator is called and how it answers. */
enum protocol {
    PROTOCOL_TESTLIB, /* INPUT OUTPUT ANSWER; exit 0 accepts */
    PROTOCOL_KATTIS,  /* INPUT ANSWER FEEDBACK/ < output; exit 42 accepts */
};

struct tool {
    struct source source; /* source.path is NULL if the problem has no such tool */
    enum protocol protocol;
    bool scores_rejections; /* it may give a rejected output a score, which is ignored */
};

/* What a score from the checker means for an accepted test. */
enum checker_score {
    CHECKER_SCORE_IGNORED,   /* the test earns its points */
    CHECKER_SCORE_FORBIDDEN, /* giving one is a judge error */
    CHECKER_SCORE_OPTIONAL,  /* it replaces or scales the points, and may not exceed them */
    CHECKER_SCORE_REQUIRED,  /* it is the score, without bound; giving none is a judge error */
    CHECKER_SCORE_UNBOUNDED, /* it is the score, without bound; with none, the points are */
};

struct validator_args {
    const char *validator; /* the stem of the validator's name; NULL: every validator */
    const char *const *args;
};

struct test {
    const char *name;
    const char *input;  /* NULL until `command` has made it */
    const char *answer; /* NULL until the main solution has made it */
    size_t group;       /* the innermost group that holds it */
    bool sample;        /* a contestant may see its data */

    double points, failed_points;
    enum checker_score checker_score;

    struct comparison comparison; /* used when there is no checker */
    const char *const *checker_args;
    const struct validator_args *validator_args;
    size_t validator_args_count;
    const char *const *args;    /* for the submission */
    const char *files;          /* a folder copied into the working folder, or NULL */
    const char *const *command; /* the name of one of `generators`, then its arguments */
    const char *command_output; /* the file that the command writes; NULL: standard output */

    /* The first test whose run would be the very same: its own index unless it is a repeat. */
    size_t same_as;
};

enum score_rule {
    SCORE_ALL_OR_NOTHING, /* max_score if every member is accepted */
    SCORE_SUM,
    SCORE_MIN,
    SCORE_MAX,
    SCORE_AVERAGE,
};

enum verdict_rule {
    VERDICT_RULE_FIRST_FAILURE,
    VERDICT_RULE_WORST_FAILURE,
    VERDICT_RULE_ALWAYS_ACCEPT,
};

struct member {
    bool is_group;
    size_t index; /* into the problem's groups or tests */
};

/* Groups form a tree under groups[0], whose result is the submission's. */
struct group {
    const char *name;
    size_t parent; /* an earlier group; 0 for the root itself */
    struct member *members;
    size_t member_count;

    double max_score; /* INFINITY if unbounded */
    enum score_rule score_rule;
    enum verdict_rule verdict_rule;
    bool accept_if_any;   /* one accepted member makes the group accepted */
    bool stop_at_failure; /* members after the first failure do not count */
    bool score_ignored;   /* by its parent, as with samples */
    bool verdict_ignored; /* by its parent */
    bool listed;          /* shown in results as a subtask */
    size_t *required;     /* groups whose tests must all pass, or this one scores 0 */
    size_t required_count;

    bool custom_grader; /* the problem's grader folds the members, in place of the rules */
    const char *const *grader_args;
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

/* A case that tests the validators and is never given to a submission. */
struct validation_case {
    enum { CASE_INVALID_INPUT, CASE_INVALID_OUTPUT, CASE_VALID_OUTPUT } kind;
    struct test test;
    const char *output;
    bool any_input; /* its input need not be valid */
};

/* Something about the package that does not stop judging. */
struct remark {
    const char *file;
    const char *message;
};

struct problem {
    struct arena arena;
    const char *id;     /* the folder's or archive's name */
    const char *title;  /* the id if it has none */
    const char *format; /* "native", "kattis legacy", "polygon", "plain", ... */
    const char *folder;

    struct limits limits;
    struct timing_rule timing;
    const char *input_file, *output_file; /* named files; NULL: the standard streams */
    bool scored;                          /* if not, it scores 100 or 0 */
    bool lower_is_better;
    bool answers_may_be_notes; /* for the checker, which need not accept them as outputs */
    int most_passes;           /* above 1 for a multi-pass problem */

    struct tool checker;
    struct tool interactor; /* a testlib one's output then goes to the checker, if there is one */
    struct tool *validators;
    size_t validator_count;
    struct source grader;
    struct source generator;   /* takes SEED SIZE, for stress testing */
    struct source *generators; /* named by the tests' commands */
    size_t generator_count;

    /* Laid over every submission; see struct source. */
    const char *overlay;
    bool driver_forks; /* the overlay starts processes, so submissions must be allowed to */
    const char *const *substitutions;
    const char *reach;

    struct test *tests; /* in test order */
    size_t test_count;
    struct group *groups;
    size_t group_count;
    struct solution *solutions;
    size_t solution_count;
    const struct solution *main_solution; /* the reference, or NULL */
    struct validation_case *validation_cases;
    size_t validation_case_count;
    struct remark *remarks;
    size_t remark_count;
};

void problem_free(struct problem *problem);
/* A path as users know it: from the problem's folder, or else from its reach. */
const char *problem_short_path(const struct problem *problem, const char *path);
