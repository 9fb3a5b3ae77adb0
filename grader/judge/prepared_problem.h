/* A problem made ready for judging: its tools are built, its tests exist, its limits are set. */
#pragma once

#include "compile/program.h"
#include "model/results.h"

#include <stdatomic.h>

struct run_key;
struct test_run;

/* Results of single tests that outlast the process. Both are called from many threads at once. */
struct result_store {
    /* The result's name, sample and score are the caller's to set; `given` must come back. */
    bool (*find)(void *context, const struct test_run *test_run, const struct run_key *key,
                 struct arena *arena, struct test_result *result);
    void (*keep)(void *context, const struct test_run *test_run, const struct run_key *key,
                 const struct test_result *result);
    void *context;
};

struct judge_options {
    int jobs;
    bool fail_fast;
    bool no_cache;
    bool all_evidence;   /* for every failure, not only the first few */
    bool passing_errors; /* the standard error of a test that passes is kept too */
    bool dialogues;      /* among the evidence of an interactive problem */
    bool keeps_finished; /* an interruption leaves the gradings that were finished before it */
    const struct result_store *store; /* or NULL */
    /* Called by one thread at a time, and often; or NULL. */
    void (*progress)(const char *activity, size_t done, size_t total);
};

struct prepared_problem {
    struct problem problem;
    struct program checker, interactor, manager, grader; /* zeroed where the problem has none */
    const bool *chosen; /* for each test, whether it will be run, and so must exist; NULL: all */
    bool output_limit_fixed;             /* the user set it; otherwise a larger answer raises it */
    atomic_int verdict_on_wrong_outputs; /* the checker's, once it has been needed */
};
