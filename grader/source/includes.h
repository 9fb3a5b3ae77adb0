/* The headers that a C or C++ program needs from outside its own files. */
#pragma once

#include "source/bundle.h"

/*
 * Adds the headers that the bundle includes from source->header_folders and, for a jury tool,
 * from beside or above it. If some lie above, every file moves down so that the includes hold.
 */
bool includes_follow(const struct source *source, struct bundle *bundle, struct error *err);

/* If some names start with "..", puts as many of the last folders of `home` before every name. */
void includes_make_room(struct bundle *bundle, const char *home);

/* If an #include starts at `line`, returns what it names; else NULL. Heap. */
char *includes_name(const char *line, bool *quoted);
/* Without "." and with ".." only at its start. */
NEVER_NULL char *includes_tidy(const char *relative);

/* Whether nothing but blanks and comments comes before `#include <header>`. */
bool includes_start_with(const char *code, const char *header);
