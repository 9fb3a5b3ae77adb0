/* --explain: running a failed test again to name the fault and its source line. */
#pragma once

#include "compile/invoke.h"
#include "judge/queue.h"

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
