/* Small problem packages for tests. */
#pragma once

#include "model/problem.h"
#include "tests/support/fixture.h"

/* Writes pairs of a path and its content under `folder`, and returns the folder. */
const char *put_tree(const char *folder, const char *const *files);
#define TREE(folder, ...) put_tree((folder), LIST(__VA_ARGS__))
/* Writes NAME.in and NAME.ans, both "1\n", for each name. */
void put_tests(const char *folder, const char *const *names);
void put_link(const char *path, const char *target);
/* Runs Python statements with `z`, a zipfile.ZipFile that writes `path`, and link(name, target). */
const char *put_zip(const char *path, const char *statements);

/* The problem lasts until the test ends. */
const struct problem *load(const char *operand);
/* Asserts that loading fails, and returns why. */
const char *load_error(const char *operand);

/* With spaces between them. */
const char *test_names(const struct problem *problem);
/* One to a line, as "FILE: MESSAGE". */
const char *warnings(const struct problem *problem);
const char *joined(const char *const *words);
const struct group *group_named(const struct problem *problem, const char *name);
const struct solution *solution_named(const struct problem *problem, const char *name);
