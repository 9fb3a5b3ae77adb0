/* Holding a problem's tests folder against its recipes: what generating would write or remove. */
#pragma once

#include "judge/prepared_problem.h"
#include "jury/generated_list.h"

struct change {
    enum { CHANGE_ADD, CHANGE_REPLACE, CHANGE_REMOVE } kind;
    const char *place;
    const char *from; /* the new content, in scratch space or the package */
    struct digest digest;
    bool is_answer;
};

/* Why the file needs it, in words that follow the file's name. */
const char *change_reason(const struct change *change);

/* A reason to write nothing. */
struct stale_check_fault {
    enum finding_kind kind;
    const char *file, *message;
    bool broke; /* the sandbox or the machine is at fault, and not the problem */
};

/* A zeroed one is empty. */
struct stale_check {
    struct arena arena;
    struct generated_list generated_list;
    struct change *changes;
    size_t change_count;
    struct stale_check_fault *faults; /* in test order */
    size_t fault_count;
    struct warning *skipped; /* validators that cannot run here */
    size_t skipped_count;
    struct digest *settings; /* for each test, of all that decides it; empty if it is settled */
};

enum stale_check_depth {
    CHECK_FOR_JUDGING, /* as the next, but an answer that the reference's output fits may stay */
    CHECK_STALE_TESTS, /* only compares the files that are there with what would be made */
    CHECK_ALL_TESTS,   /* also makes absent ones, runs generators twice, validates and checks */
};

/* For a problem whose tools are built, and whose absent tests are not yet filled in. */
bool stale_check_take(const struct prepared_problem *prepared, const struct judge_options *options,
                      enum stale_check_depth depth, struct stale_check *check, struct error *err);
/*
 * After a check without faults, once its changes are made: remembers that each test is sound, so
 * that the next check of that depth passes over those of which nothing has changed.
 */
void stale_check_settle(const struct problem *problem, const struct stale_check *check);
void stale_check_free(struct stale_check *check);

/* Fails, naming the file, unless every generated file is what `grader generate` would write now. */
bool stale_check_require(const struct prepared_problem *prepared,
                         const struct judge_options *options, enum stale_check_depth depth,
                         struct error *err);
