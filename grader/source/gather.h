/* The headers and modules that a submission uses from beside it, and from the folders of -I. */
#pragma once

#include "source/bundle.h"

/*
 * Adds those that the bundle's files ask for, and what these ask for in turn. It takes nothing of
 * the problem's or of another submission's, whatever a link or a name says.
 */
bool neighbours_add(const struct source *source, struct bundle *bundle, struct error *err);

/* What to try about a compiler's complaint that a header is missing; else NULL. Heap. */
char *neighbours_advise(const struct bundle *bundle, const char *complaint);
