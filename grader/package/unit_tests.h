/* Making a problem's tests of the functions in the jury's test files. */
#pragma once

#include "package/reader.h"

/*
 * Fills in problem->unit_tests; call it once. `paths` are from the problem's folder. A file is
 * taken as it is, and a folder named test or tests whole; any other folder, such as ".", is
 * searched for such folders and for files that are named like tests. No paths: the top folder's
 * files, test/, tests/ and src/test/. `framework` NULL: the files tell. Finding no test is an
 * error.
 */
bool unit_tests_read(struct reader *reader, const char *framework, const char *const *paths);
/* Whether unit_tests_read() without paths would find something. */
bool unit_tests_in_sight(struct reader *reader);
/* The same, and the folder has no pairs of an input and an answer. */
bool unit_tests_are_all(struct reader *reader);

/*
 * Sets chosen[i] for each of the functions that `selector` names, and fails if there is none. A
 * selector is a function, a class or a file, as any of the frameworks writes it: "test_a",
 * "t.py::Class::test_a", "t.Class.test_a", "pkg.Class#a", "Suite.*", "tests/". `*` and `?` work.
 */
bool unit_tests_select(struct reader *reader, const char *selector, bool *chosen);
/* Room for unit_tests_select(), which lasts as long as the reader. */
bool *unit_tests_no_choice(struct reader *reader);

/*
 * Adds a test like `pattern` to pattern.group for each chosen function (NULL: each) that is not
 * disabled. It has the function's name, after pattern.name and a slash if that is set, and the
 * function's points. It is a sample if the pattern is or the function is public. A function may be
 * added several times, and is run once.
 */
bool unit_tests_add(struct reader *reader, const bool *chosen, struct test pattern);
/* The same for one function, for a reader that adds the test itself: `test` is the pattern. */
bool unit_tests_make(struct reader *reader, const struct unit_test *function, struct test *test);

/* Names the files that the tests seem to need, and that no submission gets. */
void unit_tests_warn_of_neighbours(struct reader *reader);

/* Reads a folder that holds nothing but unit tests, and perhaps solutions. */
bool unit_tests_read_folder(struct reader *reader);
