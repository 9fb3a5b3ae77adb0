/* A small class for tests of `grader batch`, with a cache of the test's own in cache/. */
#pragma once

#include "tests/support/fixture.h"
#include "tests/support/suite.h"

#define PRINTS(expression)                                                                         \
    "#include <stdio.h>\n#include <unistd.h>\n"                                                    \
    "int main(void) { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", " expression "); }\n"
#define ADDS PRINTS("a + b")

/* Writes problems/ (first, with one test, and sum, with two) and class/ (ada, bob and cy). */
void put_class(void);
#define CLASS_VERDICTS "AC AC AC WA CE"

/* Puts a zip of a folder's content in place of the folder, and returns `path`. */
const char *zip_in_place(const char *path);

/* `setting` is NAME=value for the environment, or NULL. */
struct started batch_start(const char *const *args, const char *setting);
/* Asserts the exit status, and returns the document. */
const cJSON *batch_finish(struct started started, int status);
#define BATCH(status, ...) batch_finish(batch_start(LIST(__VA_ARGS__), NULL), (status))

/* The submissions' verdicts, with spaces between. */
const char *verdicts_in(const cJSON *root);
