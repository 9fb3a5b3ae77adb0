/* Finished builds, kept in the cache by a key of everything that is known before compiling. */
#pragma once

#include "compile/compile.h"
#include "compile/program.h"

/* Adds a program's own files and its entry point, which are the same on every machine. */
void build_hash_bundle(struct hash *hash, const struct bundle *bundle);
struct digest build_key(const struct compilation *compilation);

/* Fills in a program whose key is set, if a sound entry has it and nothing it read has changed. */
bool build_cache_find(struct program *program);

/* Gives a program whose key is set an empty folder to be built in. */
bool build_cache_begin(struct program *program, struct error *err);
/*
 * Fills in the program, and puts it in the cache in place of any entry, if it is `reusable` and
 * nothing that it read has changed since `started`, which is from content_now_us().
 */
void build_cache_finish(struct program *program, const struct compiled *compiled, bool reusable,
                        int64_t started);
