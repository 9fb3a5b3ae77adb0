/* Finding the problems in a contest's folder, a repository or an archive of either. */
#pragma once

#include "model/problem.h"
#include "model/results.h"

struct found_problem {
    const char *operand; /* for package_load() */
    const char *id;      /* its own name, or "day1-A" where two would share one */
    bool doubtful;       /* nothing marks it as a problem: if it does not load, it is none */
};

/* Everything in it lives in its arena. */
struct found_problems {
    struct arena arena;
    struct found_problem *items;
    size_t count;
    bool is_contest;       /* if not, the one item is the operand itself */
    struct warning *notes; /* on what was passed over though it looks like tests */
    size_t note_count;
    const char *archive, *unpacked; /* the operand and its content, if it is an archive */
};

/*
 * Fills a zeroed `found` with at least one item. An operand in which no problems are found is taken
 * for one, and loading it says what is wrong. `encoding` is that of names in archives, or NULL.
 */
bool package_find(const char *operand, const char *encoding, struct found_problems *found,
                  struct error *err);
void found_problems_add_notes(const struct found_problems *found, struct results *results);
/* Names the archive in place of the scratch folder that it was unpacked into. */
void found_problems_reword(const struct found_problems *found, struct error *err);
void found_problems_free(struct found_problems *found);
