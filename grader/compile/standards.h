/* Telling from an error that a program was written for another standard of its language. */
#pragma once

#include "source/bundle.h"

/* Adds the ids that the row's `other_standards` gives for this error, the likeliest first. */
void standards_suggested(const struct language *language, const char *error, struct list *ids);
/* The first of those that is not in `tried`, which gets it and keeps it; or NULL. */
const char *standards_next(const struct language *language, const char *error, struct list *tried);
/* Adds the ids that a jury program may be built as, once it has failed as `language`. */
void standards_permitted(const struct source *source, const struct language *language,
                         const char *error, bool suggested_only, struct list *ids);
