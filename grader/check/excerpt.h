/* Windows on inputs and outputs, for reports. */
#pragma once

#include "check/compare.h"
#include "model/results.h"

/* A few printable lines of a file around `mark`; from its start if `mark` is zeroed. */
struct excerpt excerpt_take(struct arena *arena, int fd, struct span mark);
