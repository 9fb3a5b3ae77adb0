/* What the parts of `grader verify` share. Each adds findings; false means a fault of our own. */
#pragma once

#include "base/buffer.h"
#include "commands/commands.h"
#include "commands/store.h"
#include "judge/queue.h"
#include "jury/programs.h"
#include "package/find.h"

struct check_result;

struct graded_solution {
    const struct solution *solution;
    const struct grading *grading;
    bool accepted; /* so the package promises */
};

/* The checking of one problem. */
struct verification {
    const struct judge_options *options;
    struct store *store;
    struct prepared_problem prepared;
    struct results *results;
    size_t first_finding; /* the first of this problem's */
    size_t left_out;      /* warnings and notes past the first few of their kind */
    struct arena arena;
    struct graded_solution *graded;
    size_t graded_count;
    struct cause *causes;
    size_t cause_count;
    double tolerance; /* that the accepted solutions need which miss by a last digit, or 0 */
    bool winding_up;  /* after an interruption, what was finished before it is being reported */
    struct error *err;
};

/* A finding that is merged with others of its severity, kind and cause. */
struct case_of {
    enum severity severity;
    enum finding_kind kind;
    const char *file;
    const char *cause; /* any text; NULL: the message */
    const char *name;  /* in the list of those merged; NULL: the file */
};

/* verify.c */

/* Sets `err` if the problem could not be checked to the end. */
enum status verify_problem(const struct request *request, const struct found_problem *item,
                           struct results *results, struct error *err);
/* An unnamed file that holds `content`. */
bool verify_scratch_file(const struct buffer *content, int *fd, struct error *err);
/* A copy on the heap, with the smallest inputs first. */
NEVER_NULL const struct test **verify_by_size(const struct test *const *tests, size_t count);

/* findings.c */

/* `file` is a path in the package, or any name. Not thread-safe. */
void verify_report(struct verification *verification, enum severity severity,
                   enum finding_kind kind, const char *file, const char *format, ...)
    PRINTF_LIKE(5, 6);
void verify_report_case(struct verification *verification, struct case_of finding,
                        const char *format, ...) PRINTF_LIKE(3, 4);
/* A cause: who says a message, and its words without the numbers and quotations. */
const char *verify_gist(struct verification *verification, const char *speaker,
                        const char *message);
/* Adds to each merged finding what else it stands for. */
void verify_close_findings(struct verification *verification);
/* A test's file, or the test's name if the file was generated. */
const char *verify_file_of(const struct verification *verification, const struct test *test,
                           const char *path);

/* files.c: the form of the test files, and duplicates. */
bool verify_files(struct verification *verification);
/* stale.c: generated files that the recipe would now make otherwise. */
void verify_freshness(struct verification *verification);
/* inputs.c: the input validators, and with them the subtasks. */
bool verify_inputs(struct verification *verification);
/* subtasks.c: those that a fixed output earns, or whose tests all fit an easier one. */
bool verify_subtasks(struct verification *verification, const struct jury_programs *validators);
/* near_misses.c: the checker, on outputs that are almost the answers of these tests. */
bool verify_near_misses(struct verification *verification, const struct test *const *tests,
                        size_t count);
/* solutions.c: runs the solutions, and weighs the time limit. */
bool verify_solutions(struct verification *verification);
/* reruns.c: after that, undefined behaviour and wrong outputs that the checker accepts. */
bool verify_reruns(struct verification *verification);

/* checker.c */

/* The checker, on the jury's answers and on corrupted ones. */
bool verify_checker(struct verification *verification);
/* In both, `output` says what the checker was given, and on which test. */
void verify_report_crash(struct verification *verification, const struct check_result *result,
                         const char *output, const char *name);
void verify_report_lenient(struct verification *verification, const char *output,
                           const struct test *test, const char *evidence);

/* tolerance.c: the tolerance that would mend a solution which only misses by a last digit, or 0. */
double verify_tolerance_for(const struct grading *grading);

/* margins.c */

/* Takes one solution's runs into the timing, and reports a margin that is too small. */
void margins_weigh(struct verification *verification, const struct solution *solution,
                   const struct grading *grading, struct timing *timing);
/* One sentence on a finished timing, or NULL if no accepted solution ran. */
const char *margins_advice(const struct timing_rule *rule, const struct timing *timing,
                           struct arena *arena);

/* promises.c */

/* Holds a grading against what the package promises, and sets `expected` and `as_expected`. */
void verify_promises(struct verification *verification, const struct solution *solution,
                     struct grading *grading);
/* Whether the next test, which cannot change the score, can still settle a promise. */
bool promises_need_test(const struct problem *problem, const struct solution *solution,
                        const struct outlook *outlook, bool fail_fast);
