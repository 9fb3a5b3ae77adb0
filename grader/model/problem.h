/*
 * A problem, the same for every package format. Everything in it lives in its arena. Paths are
 * absolute. Lists of strings are NULL-terminated, and NULL when empty.
 *
 * A reader fills it in; preparing it for judging generates missing tests and settles the time
 * limit; after that it does not change.
 */
#pragma once

#include "base/arena.h"
#include "model/jury.h"
#include "model/objective.h"

enum score_rule {
    SCORE_ALL_OR_NOTHING, /* max_score if every member is accepted */
    SCORE_SUM,
    SCORE_MIN,
    SCORE_MAX,
    SCORE_AVERAGE,
    SCORE_PRODUCT, /* max_score times each member's share of it */
};

/* What becomes of a score that is less than full. */
struct rounding {
    enum { ROUND_NOTHING, ROUND_TESTS_DOWN, ROUND_GROUPS_UP, ROUND_TOTAL } rule;
    int decimals;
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
    bool accept_if_any;        /* one accepted member makes the group accepted */
    bool stop_at_failure;      /* members after the first failure do not count */
    bool score_ignored;        /* by its parent, as with samples */
    bool verdict_ignored;      /* by its parent */
    bool only_accepted_scores; /* with any other verdict, it scores 0 */
    bool min_unless_given;     /* SCORE_MIN holds if the checker gives none of its tests a score */
    bool listed;               /* shown in results as a subtask */
    size_t *required;          /* groups whose tests must all pass, or this one scores 0 */
    size_t required_count;

    /* With `deducts`, a sum is max_score less what its members lose of `deductible`, down to 0. */
    bool deducts;
    double deductible;

    double threshold; /* above 0: a test passes if the checker's number is above 0 and up to this */

    bool custom_grader; /* the problem's grader folds the members, in place of the rules */
    const char *const *grader_args;
};

/* How a result could be wrong because of what a warning says. Such a problem is not judged. */
enum doubt {
    DOUBT_NONE,
    DOUBT_TESTS,      /* a test may be left out, unless the user chooses the tests */
    DOUBT_CHECKER,    /* a checker may be left out, unless the user names one */
    DOUBT_INTERACTOR, /* likewise */
    DOUBT_SETTINGS,   /* the package says something that is not applied */
};

/* Something about the package that does not stop its reading. */
struct warning {
    const char *file;
    const char *message;
    enum doubt doubt;
};

/* How a submission meets a test. Each has its runner in judge/kinds/. */
enum problem_kind {
    KIND_BATCH,         /* it reads the input and writes an output */
    KIND_INTERACTIVE,   /* it talks to the interactor */
    KIND_COMMUNICATION, /* copies of it talk to the manager */
    KIND_OUTPUT_ONLY,   /* it is the outputs */
    KIND_TWO_STEPS, /* it is run as "0 FILE" on the input, and then as "1 FILE" for the output */
};

enum { MOST_PROCESSES = 100 };

/* How the copies in a communication task are run. The zero of each field is CMS's way. */
struct communication {
    int processes;
    bool over_fifos;         /* a copy is given two paths, in place of its standard streams */
    bool always_index;       /* it is given its index even if it is the only one */
    bool time_of_each;       /* the time limit is on each copy, not on their sum */
    bool descriptor_numbers; /* the manager is given "N READ WRITE...", in place of paths */
};

struct problem {
    struct arena arena;
    const char *id;     /* the folder's or archive's name */
    const char *title;  /* the id if it has none */
    const char *url;    /* where it came from, or NULL */
    const char *format; /* to show: "native", "kattis legacy", "polygon", "plain", ... */
    const char *folder;
    bool tests_are_listed; /* in a manifest, so that a new pair of files does not become a test */
    bool crlf_is_usual;    /* in this format's test files */

    enum problem_kind kind;
    struct communication communication;

    struct limits limits;
    const char *input_file, *output_file; /* named files; NULL: the standard streams */
    bool scored;                          /* if not, it scores 100 or 0 */
    bool lower_is_better;
    enum objective objective; /* see problem_take_objective() */
    struct rounding rounding;
    bool slow_runs_earn_less;      /* from half of the time limit on */
    bool passing_needs_full_score; /* of the tests of a group that another requires */
    bool answers_may_be_notes;     /* for the checker, which need not accept them as outputs */
    bool samples_may_be_notes;     /* and so may those of samples */
    int most_passes;               /* above 1 for a multi-pass problem */

    struct tool checker;
    struct tool interactor; /* a testlib one's output then goes to the checker, if there is one */
    struct tool manager;    /* if there is a checker too, what the manager prints is the output */
    enum score_scale checker_scale; /* of the numbers that these three give */
    struct source grader;

    const char *const *languages; /* ids or aliases of all that may be submitted; NULL: any */
    int64_t most_source_bytes;    /* of a submission's own code; 0: any number */
    /* For every submission; see struct source. */
    struct drivers drivers;
    const char *const *substitutions;
    const char *allowed_root;
    const char *work_tree; /* the top of git's, in which links may lead anywhere; or NULL */

    struct unit_tests unit_tests;
    struct test *tests; /* in test order */
    size_t test_count;
    struct test *unanswered; /* inputs that a reader set aside; they become unjudged tests */
    size_t unanswered_count;
    struct group *groups;
    size_t group_count;
    struct jury jury;
    struct warning *warnings;
    size_t warning_count;
    const char *absent_test; /* the first file that shows a test to be missing or unused, or NULL */
};

/* By its name in problem.json. The error lists the names. */
bool problem_kind_find(const char *name, enum problem_kind *kind, struct error *err);
/* Refuses a kind, tools and settings that contradict each other, by their keys in problem.json. */
bool problem_check(const struct problem *problem, struct error *err);
/* The problem's own, or else that of the protocol of the tool that has the last word. */
enum score_scale problem_scale(const struct problem *problem);
/* Whether a file can stand for what a submission does on a test, as the jury's answer does. */
bool problem_has_outputs(const struct problem *problem);

/* Whether a group is `outer`, or lies in it. */
bool problem_group_within(const struct problem *problem, size_t group, size_t outer);
/* Takes the warnings with this doubt for settled, and removes them. */
void problem_settle(struct problem *problem, enum doubt doubt);
/* Refuses a problem that has a warning with a doubt. */
bool problem_beyond_doubt(const struct problem *problem, struct error *err);

/* Makes the number of its checker or interactor a raw score, and the total their sum. */
bool problem_take_objective(struct problem *problem, enum objective objective, struct error *err);
/* Its unit tests if it has no others, so that a submission is built for them alone; or NULL. */
const struct unit_tests *problem_unit_tests_alone(const struct problem *problem);

/* Puts each limit that is not 0 in place of the problem's, for every test and language. */
void problem_override_limits(struct problem *problem, struct limits limits);

void problem_free(struct problem *problem);
/* Whether a link, a path or an include of the package may lead to this real path. */
bool problem_may_read(const struct problem *problem, const char *real_path);
/* A path as users know it: from the problem's folder, or else from its allowed root. */
const char *problem_short_path(const struct problem *problem, const char *path);
