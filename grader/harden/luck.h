/* Telling a hole from a change that passes the tests only by luck. Thread-safe. */
#pragma once

#include "harden/runs.h"

/*
 * Runs a survivor on the tests under the sanitizers, where its language has them. It fails if they
 * find a memory fault on a test where its original has none. Such a test reaches the fault already,
 * so the tests are not weak. Unknown if the time ran out.
 */
enum outcome luck_test(struct harden *harden, struct sandbox_pool *pool,
                       const struct mutant *mutant);
