/* Keeping the jury's code out of what a contestant is shown. */
#pragma once

#include "model/results.h"

/*
 * A compiler or a stack trace may quote the code that is built with a submission. Fills in the
 * grading's public texts, without that code's lines, numbers and strings. Its sources, if it has
 * them, tell which lines are the contestant's own too.
 */
void secrets_hide(const struct problem *problem, struct grading *grading);
