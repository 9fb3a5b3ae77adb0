/* A submission's unit tests. They share one process for as long as nothing goes wrong. */
#pragma once

#include "judge/test_run.h"

/* The outcomes of one program's tests. Thread-safe. */
struct unit_session;

/* Where the problem has other tests too, the session builds `source` once more, for its own. */
struct unit_session *unit_session_new(const struct problem *problem, const struct source *source,
                                      bool no_cache);
/* Takes NULL; suits SCOPED. */
void unit_session_free(struct unit_session **session);

/*
 * As test_run_judge(). The first call runs the other tests of test_run->session too. Without a
 * session, or when it is asked for again, a test runs by itself.
 */
bool unit_session_judge(struct sandbox_pool *pool, const struct test_run *test_run,
                        struct arena *arena, struct test_result *result);
