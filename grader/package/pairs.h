/* Finding tests as pairs of files in a tree of folders, for plain and native problems. */
#pragma once

#include "package/reader.h"

struct pair {
    const char *name;
    const char *input, *answer;
    bool sample;
    struct recipe *recipe; /* left to the caller */
};

/* The array lasts as long as the reader; the strings are the problem's. */
struct pairs {
    struct pair *items;
    size_t count;
    /* The caller sets these if it can have tests and answers made. A missing answer is NULL. */
    bool may_be_empty, may_lack_answers;
    bool may_be_unanswered; /* every input may be set aside */
    bool may_hold_cases;    /* the folders of package/validation_cases.h are then passed over */
};

/*
 * Finds the tests under a folder: the samples first, then in natural order. An input without its
 * answer is an error unless the problem is interactive; so is finding no test at all.
 */
bool pairs_find(struct reader *reader, const struct listing *folder, struct pairs *pairs);
/* Where a problem that names no tests folder keeps its tests. */
bool pairs_usual_folder(struct reader *reader, struct listing *folder);
/* Whether a folder has tests in itself, or a folder that is named as holding some. */
bool pairs_in_sight(struct reader *reader, const struct listing *folder);
