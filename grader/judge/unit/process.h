/* One process that runs unit tests, until all are done or one of them ends it. */
#pragma once

#include "judge/test_run.h"
#include "judge/unit/outcome.h"

/*
 * Runs the wanted ones of `outcomes`, which are as the problem's functions, under the limits of
 * `test_run`, and settles at least one. False means a fault of ours, the jury's or the machine's.
 * Sets *failed_to_load if what several tests share was to blame.
 */
bool unit_process_run(struct sandbox_pool *pool, const struct test_run *test_run,
                      struct unit_outcome *outcomes, struct arena *arena, bool *failed_to_load,
                      struct error *err);
