/* The opening lines of a C or C++ source: the directives that can be compiled ahead of the rest. */
#pragma once

#include "base/buffer.h"
#include "base/list.h"

/* A place where the opening may be cut: after an #include, and outside every #if. */
struct include_cut {
    size_t source_length, header_length, replay_length; /* how much of each text lies before it */
};

struct leading_includes {
    struct buffer header; /* the directives, without the comments and blank lines between them */
    struct buffer replay; /* says its pragmas again, as a precompiled header may not keep them */
    struct include_cut *cuts; /* the shortest first */
    size_t cut_count;
};

/*
 * Reads up to the first line that is no directive, or one whose meaning may depend on where it
 * stands or on one of `own_files`, of which the first is the source's name. `opening` is zeroed.
 */
void leading_includes_read(const char *code, const char *const *own_files,
                           struct leading_includes *opening);
/* Whether nothing but blanks and comments comes before `#include <header>`. */
bool leading_includes_start_with(const char *code, const char *header);
/* The source without what lies before the cut, but with every line at its number. */
char *leading_includes_remove(const char *code, const struct include_cut *cut);
void leading_includes_free(struct leading_includes *opening);
