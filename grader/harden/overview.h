/* What a validator that is written with testlib says itself of the bounds that the tests hit. */
#pragma once

#include "harden/subtasks.h"

/* Sets the `variables` of each subtask that stands alone, if all its tests could be asked about. */
void overview_read(struct harden *harden);
