/* The headers that a C or C++ program needs from outside its own files. */
#pragma once

#include "lang/bundle.h"

/*
 * Adds the headers that the bundle includes from source->header_folders and, for a jury tool,
 * from beside or above it. If some lie above, every file moves down so that the includes hold.
 */
bool includes_follow(const struct source *source, struct bundle *bundle, struct error *err);

/* Whether nothing but blanks and comments comes before `#include <header>`. */
bool includes_start_with(const char *code, const char *header);
