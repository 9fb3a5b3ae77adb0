/* The problems that a call leaves unnamed. */
#pragma once

#include "base/list.h"

/*
 * For a call with no operand: sets *folder to "." or "problems", whichever is or holds problems,
 * and adds each of those to `problems`.
 */
bool operands_find_here(const char **folder, struct list *problems, struct error *err);

/* Adds the problems beside a source that are named for it, as a-watermelon/ is for a.cpp. */
void operands_list_namesakes(const char *source, struct list *problems);
/* For `judge SOURCE`: the one such problem, or else the source's own folder if that is one. */
bool operands_find_for(const char *source, char **problem, struct error *err);
