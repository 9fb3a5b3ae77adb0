/* A source that was handed in under another name than the problem's commands use. */
#pragma once

#include "source/bundle.h"

/*
 * Adds a copy under the missing name, where the submission leaves no doubt which file is meant. The
 * original stays, as a case's own files may ask for it.
 */
void misnamed_supply(const struct drivers *drivers, struct bundle *bundle);
