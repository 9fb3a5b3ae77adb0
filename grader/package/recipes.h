/* What the readers of all recipes share: finding generators, and the names of tests. */
#pragma once

#include "package/reader.h"

enum { MOST_RECIPE_TESTS = 10000 };

/* Adds a generator under the name that commands use, unless that name is taken. */
void recipes_add_generator(struct reader *reader, const char *name, struct source source);
/* NULL if none has been added under this name. */
const struct source *recipes_generator(const struct reader *reader, const char *name);
/* Requires a relative path without junk files, which can become a test's files. */
bool recipes_check_name(struct reader *reader, const char *name);
