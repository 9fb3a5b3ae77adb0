/* Keeping the formats of scanf and printf right when a change narrows a type. */
#pragma once

#include "harden/mutation.h"
#include "source/lexer.h"

/* Gives the mutation, which replaces the tokens from `first` to `last`, the edits that it needs. */
void formats_follow(const struct tokens *tokens, const char *text, size_t first, size_t last,
                    struct arena *arena, struct mutation *mutation);
