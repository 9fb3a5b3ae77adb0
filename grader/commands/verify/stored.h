/* Asking the jury's tools, unless the store knows what they say. Thread-safe. */
#pragma once

#include "commands/store.h"
#include "judge/test_run.h"
#include "jury/validate.h"

/* As validate_input(). */
bool stored_validate_input(struct store *store, struct sandbox_pool *pool,
                           const struct jury_programs *programs, const struct test *test,
                           struct validity *validity, struct error *err);

/* As test_check_output(), but the check result has no public message. */
bool stored_check_output(struct store *store, struct sandbox_pool *pool,
                         const struct prepared_problem *prepared, const struct test *test,
                         int output, struct check_result *result, struct error *err);

/* As swap_check(). */
bool stored_swap_check(struct store *store, struct sandbox_pool *pool,
                       const struct prepared_problem *prepared, const struct test *test, int output,
                       char **evidence, struct error *err);
