/* The opening lines of a C or C++ source: the directives that can be compiled ahead of the rest. */
#pragma once

#include "base/buffer.h"
#include "base/list.h"

/* A place where the opening may be cut: after an #include, and outside every #if. */
struct opening_cut {
    size_t source_length, header_length, replay_length; /* how much of each text lies before it */
};

struct opening {
    struct buffer header; /* the directives, without the comments and blank lines between them */
    struct buffer replay; /* says its pragmas again, as a precompiled header may not keep them */
    struct opening_cut *cuts; /* the shortest first */
    size_t cut_count;
};

/*
 * Reads up to the first line that is no directive, or one whose meaning may depend on where it
 * stands or on one of `own_files`, of which the first is the source's name. `opening` is zeroed.
 */
void opening_read(const char *code, const char *const *own_files, struct opening *opening);
/* Whether nothing but blanks and comments comes before `#include <header>`. */
bool opening_starts_with(const char *code, const char *header);
/* The source without what lies before the cut, but with every line at its number. */
char *opening_remove(const char *code, const struct opening_cut *cut);
void opening_free(struct opening *opening);
