/*
 * Evidence that a checker has accepted a wrong output. Two right outputs are equally good, so the
 * checker must also accept the jury's when the other is given as the answer. Thread-safe.
 */
#pragma once

#include "judge/test_run.h"

/*
 * For an output that the checker accepts. Sets *evidence to a clause on the heap that says why the
 * output cannot be as good as the answer, or to NULL.
 */
bool swap_check(struct sandbox_pool *pool, const struct prepared_problem *prepared,
                const struct test *test, int output, char **evidence, struct error *err);

/* Whether the evidence is the checker's own word that the jury's answer is the better one. */
bool swap_is_conclusive(const char *evidence);
