/* Finding the fault and its source line in what a failed program wrote to standard error. */
#pragma once

#include "source/bundle.h"

/*
 * Sets *fault to "FILE:LINE: what happened" and a second line that quotes the source, or to NULL if
 * `errors` shows no fault. The caller frees it. False if a pattern in the language's row is bad.
 */
bool trace_read(const struct bundle *bundle, const char *errors, char **fault, struct error *err);
