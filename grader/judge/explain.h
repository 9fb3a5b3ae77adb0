/* --explain: running a failed test again to name the fault and its source line. */
#pragma once

#include "compile/invoke.h"
#include "judge/queue.h"
#include "judge/test_run.h"

/* Adds to the message of `result`, a part of the submission's grading, and changes nothing else. */
void explain_failure(struct sandbox_pool *pool, const struct submission *submission,
                     const struct test *test, bool no_cache, struct test_result *result);

/*
 * Explains the first failing test of each graded submission; or, with `crashes_only`, the first
 * that crashed in a language with sanitizers, whose long report does not start with the line at
 * fault.
 */
void explain_submissions(const struct submission *submissions, size_t count,
                         const struct judge_options *options, bool crashes_only);

/*
 * Runs a sanitized build of `source` on a test that the plain one passes. Sets *fault as
 * trace_read() does, and *cpu_us to what the run took.
 */
bool explain_passed_test(struct sandbox_pool *pool, struct test_run test_run,
                         const struct source *source, char **fault, int64_t *cpu_us,
                         struct error *err);
