/*
 * What grading found: all that a report sees. Strings hold anything but a NUL, so whoever shows
 * one must escape it. A NULL string is absent.
 */
#pragma once

#include "base/arena.h"
#include "model/class.h"
#include "model/finding.h"
#include "model/hardening.h"
#include "model/problem.h"

/* Kept for the first few failures of a submission. */
struct evidence {
    const char *command; /* for a shell; NULL if the program is started without arguments */
    struct excerpt input, expected, found;
    struct excerpt errors;   /* the program's standard error */
    struct excerpt dialogue; /* a line starts with "< " if sent to the program, "> " if by it */
};

/* A score from a checker, as it gave it: tests that share a run may be worth different points. */
struct given_score {
    /* GIVEN_NUMBER is on the problem's scale. */
    enum { GIVEN_NONE, GIVEN_POINTS, GIVEN_SHARE, GIVEN_NUMBER } kind;
    double value;
};

struct test_result {
    const char *name;
    enum verdict verdict;
    bool sample;
    bool ran;      /* if not, the usage and the exit code mean nothing */
    bool reused;   /* from stored results */
    bool unjudged; /* it ran, and is SKIP for want of an answer */
    double score;
    double worth; /* its full points; only judge fills it in, and no document holds it */
    struct given_score given;
    bool has_objective;
    const char *raw_score; /* then the checker's number, as raw_score_from() writes it; or NULL */
    const char *input_digest; /* with a raw score: tells another input of the same name */
    double share_lost;        /* of its group's points, under CHECKER_SCORE_FOR_GROUP */
    int64_t cpu_us, wall_us, memory_bytes;
    int exit_code;              /* -1 if a signal ended it */
    int signal;                 /* or 0 */
    const char *message;        /* why, for the jury: it may quote secret data */
    const char *public_message; /* why, for the contestant: nothing of a secret test is in it */
    const struct evidence *evidence;
    const char *public_errors; /* in place of the evidence's, if those quote the jury's code */
};

struct group_result {
    const char *name;
    enum verdict verdict;
    double score, max_score;
    const char *const *failed_requirements; /* the groups that had this one skipped, or NULL */
};

/* One submission's whole outcome. Everything in it lives in its arena. */
struct grading {
    struct arena arena;
    const char *problem, *submission, *contestant, *language;
    enum verdict verdict;
    double score, max_score;      /* max_score is INFINITY if unbounded */
    int64_t cpu_us, memory_bytes; /* the maxima over its tests */
    struct limits limits;
    /* All that it was built from but the driver's, as its author calls them. */
    const char *const *files;
    const char *url; /* from judge: where the problem came from */
    const char *compile_message;
    const char *public_compile_message; /* in its place, if it quotes the jury's code */
    const char *message;    /* what no single test explains, such as a missing toolchain */
    bool reused;            /* every test came from stored results */
    bool partial;           /* tests were left out on request; the verdict is that of the others */
    bool debug;             /* it was built for debugging, and not as a judge would build it */
    bool processes_allowed; /* for the sake of the problem's driver */
    struct group_result *groups;
    size_t group_count;
    struct test_result *tests;
    size_t test_count;
    const char *contestant_name, *contestant_id; /* from a learning platform's download */
    struct source_file *sources;
    size_t source_count;

    enum objective objective;
    /* With one, from objective_relate(). */
    const char *raw_total;
    double relative_score;

    /* From verify: what the package promises of this solution, or NULL. */
    const char *expected;
    bool as_expected;
};

/* From verify: how one problem's time limit sits between its solutions. */
struct timing {
    const char *problem;
    int64_t limit_us, suggested_us;
    const char *slowest_accepted, *fastest_too_slow; /* solutions' names, or NULL */
    int64_t slowest_accepted_us, fastest_too_slow_us;
    bool slowest_accepted_stopped, fastest_too_slow_stopped; /* its time is then a lower bound */
    const char *advice;                                      /* a sentence on the margins */
};

/* From stress. */
struct counterexample {
    const char *input, *expected, *found, *message;
    const char *command; /* that finds it again */
    enum verdict verdict;
    int64_t seed, size;
    struct excerpt expected_part, found_part; /* where the outputs differ */
    struct raw_input raw_input;
};

/* From batch --shard. Parts belong together when their counts and batch ids are equal. */
struct shard {
    int index, count; /* count 0: not a shard */
    const char *batch_id;
};

/* The results document. Each grading has its own arena; the rest is in this one. */
struct results {
    struct arena arena;
    const char *command; /* the one that made them; a merge keeps its parts' */
    const char *version;
    const char *const *isolation;
    struct grading **gradings;
    size_t grading_count;
    struct finding *findings;
    size_t finding_count;
    struct timing *timings;
    size_t timing_count;
    struct set_problem *problems;
    size_t problem_count;
    struct contestant *contestants;
    size_t contestant_count;
    double late_penalty; /* the percentage of its total that late work loses */
    struct test_data *test_data;
    size_t test_data_count;
    struct shard shard;
    int64_t stress_runs;
    const struct counterexample *counterexample;
    const struct hardening *hardening;
};

/* Whether it was ended for its time, which is then only a lower bound. */
bool test_was_stopped(const struct test_result *test);
/* Accepted with the full score; or, if it is partial, on all the tests that were chosen. */
bool grading_is_full(const struct grading *grading);
/* Not if it met a judge error, nothing could be judged, or only some tests were chosen. */
bool grading_has_score(const struct grading *grading);
/* For a grading from xcalloc(). Takes NULL. */
void grading_free(struct grading *grading);

struct excerpt excerpt_copy(struct arena *arena, struct excerpt excerpt);
/* Empty unless there is a NUL among the bytes. */
struct raw_input raw_input_copy(struct arena *arena, const char *bytes, size_t length);
/* Copies a test's result, with its strings and evidence. */
struct test_result test_result_copy(struct arena *arena, const struct test_result *result);

/* Takes over a grading from xcalloc(). */
void results_add(struct results *results, struct grading *grading);
void results_add_finding(struct results *results, struct finding finding);
/* These copy the texts. A problem or test that is there already is not added again. */
void results_add_contestant(struct results *results, struct contestant contestant);
void results_add_problem(struct results *results, struct set_problem problem);
void results_add_test_data(struct results *results, struct test_data data);
/* Adds the problems that only its contestants' gradings name, as in a batch saved by 0.1.0. */
void results_list_problems(struct results *results);
struct contestant *results_find_contestant(const struct results *results, const char *key);
struct set_problem *results_find_problem(const struct results *results, const char *id);
const struct test_data *results_find_test_data(const struct results *results, const char *problem,
                                               const char *test);
/* Moves the gradings, findings and timings of `part` to the end of those of `results`. */
void results_absorb(struct results *results, struct results *part);
void results_free(struct results *results);
