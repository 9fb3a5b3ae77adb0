/* The problems that a call leaves unnamed. */
#pragma once

#include "base/list.h"

/*
 * For a call with no operand: sets *folder to "." or "problems", whichever is or holds problems,
 * and adds each of those to `problems`.
 */
bool operands_find_here(const char **folder, struct list *problems, struct error *err);
