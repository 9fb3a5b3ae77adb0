/* Searching for valid inputs that make the suspects slow. */
#pragma once

#include "harden/state.h"

/* Tries one generation of plans. False if another would be of no use. */
bool slow_search(struct harden *harden);
/* Proves it where an accepted solution has run out of time on one of the new inputs. */
void slow_find_among_inputs(struct harden *harden);
void slow_free(struct harden *harden);
