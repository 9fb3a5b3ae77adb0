/*
 * What decides a run, as the key under which its result or its output may be kept:
 *
 *   each program  its files with the driver's, its flags, its language's row, its toolchain and
 *                 the grader's version (compile/build_cache.c); the headers and libraries that its
 *                 build read, and the modules that it can import (compile/dependencies.c)
 *   the problem   the kind of task, the tools' protocols and arguments, the comparison, and what
 *                 the test's files hold (model/test_key.c)
 *   the limits    those in force for this test and this language
 *   the host      its layers of isolation, its processor and memory, and any ulimit that is too
 *                 low (sandbox/host_limits.c)
 *
 * Overtime and evidence change no verdict; they only make a result say more. Thread-safe.
 */
#pragma once

#include "judge/test_run.h"

struct run_key {
    struct digest digest;
    /* Of the test's files. The stamps show an edit even after it was undone. */
    struct digest content, stamps;
};

/* Call these before the run. False if one of the test's files cannot be read. */
bool run_key_make(const struct test_run *test_run, struct run_key *key, struct error *err);
/* For the checker alone, on a given output. */
bool run_key_of_check(const struct prepared_problem *prepared, const struct test *test, int output,
                      struct run_key *key, struct error *err);
/* For the input validators, whose programs are in `validators` already. */
bool run_key_of_validation(struct hash validators, const struct jury *jury, const struct test *test,
                           struct run_key *key, struct error *err);

/* After the run: whether the test's files have stayed as they were. If not, keep nothing of it. */
bool run_key_holds(const struct test *test, const struct run_key *key);

/* One program's part, for the keys of generators and validators. */
void run_key_add_program(struct hash *hash, const struct program *program);
