/* Changing the values in an input and keeping its shape: ties, orders, neighbours, small ones. */
#pragma once

#include "harden/draft.h"
#include "harden/rng.h"

/* Fills an empty selection with tokens that may play one role: one alone, a row, a column. */
void revalue_select(const struct draft *draft, struct rng *rng, struct selection *selection);
/* Makes one random edit. It may well leave the input invalid, or as it was. */
void revalue(struct draft *draft, struct rng *rng);
