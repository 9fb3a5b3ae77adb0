/* The precompiled header of a language, made on first need and kept in the cache. */
#pragma once

#include "lang/compile.h"

/* The folder to compile with, or NULL if the header does not apply or cannot be had. Heap. */
char *precompiled_find(const struct compilation *compilation);
