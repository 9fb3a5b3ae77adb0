/* The commands. Each fills in results and prints nothing; the command line shows them. */
#pragma once

#include "jury/prepare.h"
#include "package/overrides.h"
#include "stress/search.h"

enum status {
    STATUS_GOOD,
    STATUS_NOT_GOOD,
    STATUS_WRONG_CALL, /* or an unusable problem */
    STATUS_JUDGE_ERROR,
};

/* What the user asked of `grader stress` or `grader harden`. */
struct stress_request {
    const char *generator, *reference, *validator;
    struct search_bounds bounds;
    bool seeded;      /* bounds.seed was given */
    const char *save; /* "" if given without a path */
};

/* What the user asked of `grader batch` and `grader report` alone. */
struct class_request {
    struct list weights;      /* PROBLEM=POINTS */
    struct list public_tests; /* patterns, as for path_matches() */
    const char *gradebook, *gradebook_out, *gradebook_column;
    bool replace_marks, best_attempt;
    bool penalty_given;
    double late_penalty; /* in percent */
    const char *collect;
};

/* What the user asked of `new`, `generate` or `export` alone. */
struct setting_request {
    const char *kind;
    bool check;
    const char *format, *to;
    struct list losses; /* their names */
};

/* What the user asked for. A field that is 0 or NULL was not given. */
struct request {
    const char *const *operands;
    struct judge_options judging;
    struct limits limits;
    const char *language;
    struct build_choices build;
    const char *encoding;  /* iconv's name, for sources and for names in archives */
    const char *languages; /* the user's language table, which is loaded already */
    struct overrides overrides;
    struct shard shard;
    struct list tests; /* patterns, from --test */
    bool explain;
    bool runs_unanswered; /* set by `judge`: an input without an answer is run, and is no fault */
    struct stress_request stress;
    struct setting_request setting;
    struct class_request class;
};

/*
 * Each returns the exit status. If it has no results to show, it sets `err`, whose text the caller
 * has emptied.
 */
enum status command_judge(const struct request *request, struct results *results,
                          struct error *err);
enum status command_verify(const struct request *request, struct results *results,
                           struct error *err);
enum status command_batch(const struct request *request, struct results *results,
                          struct error *err);
enum status command_report(const struct request *request, struct results *results,
                           struct error *err);
enum status command_stress(const struct request *request, struct results *results,
                           struct error *err);
enum status command_harden(const struct request *request, struct results *results,
                           struct error *err);

/* Loads a problem and applies the request's limits and overrides. */
bool command_load(const struct request *request, const char *operand,
                  struct prepared_problem *prepared, struct error *err);
/* The second half of that, for a problem that is not loaded from a package. */
bool command_override(const struct request *request, struct prepared_problem *prepared,
                      struct error *err);
/* A submission that the user named, with the request's language and choices. */
struct source command_submission(const struct request *request, struct prepared_problem *prepared,
                                 const char *path);
/* The limits that --debug widens, because sanitizers need more; the others are 0. */
struct limits command_debug_limits(const struct request *request, const struct problem *problem,
                                   const struct language *language);
/* Prepares a loaded problem, time limit included. */
bool command_prepare(const struct request *request, struct prepared_problem *prepared,
                     struct error *err);
/* Adds what the reader had to say of the package, such as a checker that is not used. */
void command_add_warnings(const struct problem *problem, struct results *results);
/* Whether this host can sandbox at all. Once it has, this costs nothing. */
bool command_note_isolation(struct results *results, struct error *err);
/* STATUS_JUDGE_ERROR if any grading is a JE; else whether all have the full score. */
enum status command_status(const struct results *results);

/* For batch and report, where a wrong answer is as good an outcome as a right one. */
enum status command_all_graded(const struct results *results);
