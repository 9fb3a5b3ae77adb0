/* The results of single runs, kept in the cache as they come and found again by content. */
#pragma once

#include "judge/prepared_problem.h"

struct store;

/*
 * Makes itself the store of `options`, until it is closed. With options->no_cache it finds nothing,
 * and what it keeps replaces what was there.
 */
NEVER_NULL struct store *store_open(struct judge_options *options);
void store_close(struct store **store);

/* For the jury's tools: some text about a run of `program`. Heap, or NULL. Thread-safe. */
char *store_recall(struct store *store, const struct program *program, struct digest key);
void store_remember(const struct store *store, const struct program *program, struct digest key,
                    const char *payload);
