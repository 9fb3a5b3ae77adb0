/* Where a program starts. */
#pragma once

#include "source/bundle.h"

/* Sets the bundle's main file and class, or its complaint. Java files get their classes' names. */
void entry_find(const struct source *source, struct bundle *bundle);
