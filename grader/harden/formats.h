/* Keeping the formats of scanf and printf right when a change narrows a type. */
#pragma once

#include "harden/mutation.h"
#include "source/lexer.h"

/* The indexes of the brackets that open such calls, and then 0. */
const size_t *formats_find_calls(const struct tokens *tokens, struct arena *arena);
/* Gives the mutation, which replaces the tokens from `first` to `last`, the edits that it needs. */
void formats_follow(const struct tokens *tokens, const size_t *calls, const char *text,
                    size_t first, size_t last, struct arena *arena, struct mutation *mutation);
