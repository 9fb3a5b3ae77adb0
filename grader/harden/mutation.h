/* The small changes that a language's rules allow in a source. docs/harden.md has their form. */
#pragma once

#include "base/arena.h"
#include "source/language.h"

struct text_edit {
    size_t offset, length; /* of the text that goes */
    const char *replacement;
};

struct mutation {
    size_t offset, length; /* of the text that goes */
    const char *replacement;
    size_t rule;               /* the number of the rule that it comes from */
    struct text_edit *formats; /* that go with a change of type, in the order of the text */
    size_t format_count;
};

struct mutations {
    struct mutation *items;
    size_t count;
};

/* Fills an empty list, rule by rule, in the arena. False for a rule that cannot be understood. */
bool mutations_find(const struct language *language, const char *text, struct arena *arena,
                    struct mutations *mutations, struct error *err);

/* The changed text. The caller frees it. */
NEVER_NULL char *mutation_apply(const struct mutation *mutation, const char *text);
/* The same for a part of the text that holds the mutation's extent. */
NEVER_NULL char *mutation_apply_within(const struct mutation *mutation, const char *text,
                                       size_t start, size_t end);
/* From its first edit to the end of its last. */
struct text_edit mutation_extent(const struct mutation *mutation);
/* From 1. */
int64_t mutation_line(const struct mutation *mutation, const char *text);
/* The lines that it touches, after "- ", and what they become, after "+ ". The caller frees it. */
NEVER_NULL char *mutation_diff(const struct mutation *mutation, const char *text);
