/* The parts of a C or C++ source that a choice at run time can stand in for. */
#pragma once

#include "source/lexer.h"

struct site {
    size_t start, end; /* in the text */
    enum site_kind { SITE_STATEMENT, SITE_CONDITION, SITE_VALUE } kind;
};

/* In the order of the text, a site before those that it holds. */
struct sites {
    struct site *items;
    size_t count;
};

/*
 * This reads tokens, and knows neither types nor macros; so some sites will not compile as such.
 * `global_values`: what a global starts as need not be constant, as in C++.
 */
void sites_find(const struct tokens *tokens, const char *text, bool global_values,
                struct sites *sites);
void sites_free(struct sites *sites);
