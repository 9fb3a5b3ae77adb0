/* Whether a framework works here at all: its sample test is built and run in the sandbox. */
#pragma once

#include "base/error.h"

/* By the framework's id. Tried once in a process; thread-safe. */
bool unit_self_test_passes(const char *id, struct error *err);
