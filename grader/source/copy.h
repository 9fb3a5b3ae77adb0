/* A submission's files as they were handed in, with the teacher's over them: for shell commands. */
#pragma once

#include "source/bundle.h"

/* `bundle` must be zeroed. Its language stays NULL if the files are in none that is known. */
bool copy_gather(const struct source *source, struct bundle *bundle, struct error *err);
