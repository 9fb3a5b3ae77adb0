/* Whether a language works here at all: its small program is built and run in the sandbox. */
#pragma once

#include "source/language.h"

/* Tried once in a process; thread-safe. True for a language that has no self-test. */
bool self_test_passes(const struct language *language, struct error *err);
/* The same as a jury tool would run. A runtime that cannot start exits as a rejection does. */
bool self_test_passes_as_tool(const struct language *language, struct error *err);
/* The same with the given memory limit, tried once for each. */
bool self_test_passes_within(const struct language *language, int64_t memory_bytes,
                             struct error *err);
