/* Finding what kind of token each field of a shape holds. */
#pragma once

#include "harden/shape/shape.h"

/* Also finds the ends of edges, and the numbers that count letters. The samples must fit. */
void shape_find_types(const struct buffer *samples, size_t count, struct arena *arena,
                      struct shape *shape);
