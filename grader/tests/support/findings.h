/* Running `grader verify` and `grader harden`, and looking at what they found. */
#pragma once

#include "tests/support/fixture.h"

/* Runs `grader verify --json` with these arguments, asserts its status and returns its document. */
const cJSON *verify_with(int status, const char *const *args);
#define VERIFY(status, ...) verify_with((status), LIST(__VA_ARGS__))

/* The same for `grader harden` on the problem p, with the rules in rules.json. */
const cJSON *harden_with(int status, const char *const *args);
#define HARDEN(status, ...) harden_with((status), LIST(__VA_ARGS__))

/* One to a line, as "SEVERITY KIND FILE: MESSAGE". */
const char *findings_of(const cJSON *root);
/* The result of the solution with this name. */
const cJSON *result_named(const cJSON *root, const char *submission);
/* The verdicts of a result's tests, with spaces between them. */
const char *verdicts_of(const cJSON *result);
