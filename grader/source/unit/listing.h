/* The list of tests, from the jury's files alone. */
#pragma once

#include "source/unit/frameworks.h"

/* The framework whose tests are in the file at `path`, which is known as `name`; or NULL. */
const struct framework *unit_file_framework(const char *path, const char *name);

/*
 * Fills in the rest of `tests` from its files. If no framework is set, they tell which it is. Tests
 * are taken from the files in `test_files`; the others may hold what those inherit.
 */
bool unit_tests_list(struct unit_tests *tests, const char *const *test_files, struct arena *arena,
                     struct error *err);
