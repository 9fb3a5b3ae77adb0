/* Regular expressions as Python writes them, through PCRE2, which is loaded when one is needed. */
#pragma once

#include "base/memory.h"

/* A zeroed one is empty. Matching starts at the start of the text, as with Python's re.match(). */
struct pattern {
    void *code, *match, *context;
    const char *source; /* borrowed */
};

bool pattern_compile(const char *source, bool ignore_case, struct pattern *pattern,
                     struct error *err);
/* False if the pattern takes too many steps to tell. */
bool pattern_match(struct pattern *pattern, const char *text, bool *matches, struct error *err);
/* What the named group took in the last match, or NULL. */
char *pattern_group(const struct pattern *pattern, const char *name);
void pattern_free(struct pattern *pattern);

/* Looks for a pattern anywhere in UTF-8 text. False if it is broken, or takes too much work. */
bool pattern_search(const char *source, bool ignore_case, const char *text, size_t length,
                    bool *found, struct error *err);
