/*
 * Hashing what a batch consists of, so that shards can tell whether they belong together. These
 * hashes are the same on every machine, whatever compilers it has.
 */
#pragma once

#include "base/hash.h"
#include "model/problem.h"

void fingerprint_source(struct hash *hash, const struct source *source);
/* The tests with their names, the tools' sources, the scoring, and the limits but for time. */
bool fingerprint_problem(const struct problem *problem, struct digest *digest, struct error *err);
