/* The paths that a call writes to: whether it may, and what an earlier call has left there. */
#pragma once

#include "cli/arguments.h"

/* Every other option with a path, and every operand but that of `new`, is an input. */
bool option_is_output(const struct option_row *option);

/*
 * The one decision on where any command may write, made before it does any work: never onto an
 * input or another output, by whatever links. It writes nothing that stays.
 */
bool outputs_allowed(const struct arguments *arguments, struct error *err);

/* Whether the real path `path` is one of the call's outputs. */
bool outputs_include(const struct arguments *arguments, const char *path);

/* Adds a stamp for each output, by which the function below knows those that were not written. */
void outputs_stamp(const struct arguments *arguments, struct list *stamps);
/* After a run: what an earlier one wrote must not pass for this one's. It tells the user. */
void outputs_retire_stale(const struct arguments *arguments, const struct list *stamps);
