/*
 * The one way in which a program gets more files than it was given as: the headers and modules
 * that it imports, and from its author's own files also the sources that it calls and its data.
 */
#pragma once

#include "source/bundle.h"

/*
 * Adds what the bundle's files ask for, and what these ask for in turn, under names from the
 * program's folder; some may start with "..". A submission gets nothing of the problem's or of
 * another submission's, whatever a link or a name says.
 */
bool gather_files(const struct source *source, struct bundle *bundle, struct error *err);

/* What to try about a compiler's complaint that a header or class is missing; else NULL. Heap. */
char *gather_advise(const struct bundle *bundle, const char *complaint);
/* Why a module that lies beside a script, and that it imports, is not there; else NULL. Heap. */
char *gather_explain_refusal(const struct bundle *bundle);
