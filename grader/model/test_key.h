/*
 * What a problem says about running one of its tests, as a hash. judge/run_key.h adds the programs
 * and the host. Whoever asks whether two runs are the same asks these two, so a new field of the
 * model that can change a run belongs in test_key.c, and nowhere else.
 *
 * A test's name, group and points are applied to a result afterwards, and are left out. But the
 * points do count where a tool is told them.
 */
#pragma once

#include "base/hash.h"
#include "model/problem.h"

/* What a program meets: the kind of task, its arguments, and the tools that it talks to. */
void test_key_add_task(struct hash *hash, const struct problem *problem, const struct test *test);
/* How its output is checked. */
void test_key_add_checking(struct hash *hash, const struct problem *problem,
                           const struct test *test);
/* Both, and the test's own limits for every language. */
void test_key_add_settings(struct hash *hash, const struct problem *problem,
                           const struct test *test);

/* How the input validators are called on it. */
void test_key_add_validation(struct hash *hash, const struct jury *jury, const struct test *test);

/* What its input, its answer and its other files hold; the rest is as for content_add(). */
bool test_key_add_files(struct hash *hash, struct hash *stamps, const struct test *test,
                        struct error *err);
