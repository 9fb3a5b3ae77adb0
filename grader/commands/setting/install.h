/* Making the changes that a check for stale tests found necessary. */
#pragma once

#include "jury/stale_check.h"

/*
 * Every new file is first written whole into a hidden folder, so that a full disk changes nothing.
 * If the process is killed after that, no input is left beside the answer to another.
 */
bool install_changes(const struct problem *problem, struct stale_check *check, struct error *err);
