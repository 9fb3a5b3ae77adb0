/* Telling which problem a file is named for, however its author spelt it. */
#pragma once

#include "base/list.h"

#define NO_PROBLEM SIZE_MAX

struct names {
    struct list ids;
    struct list loose; /* for each id: without case, accents, spaces or punctuation */
    size_t only;       /* the problem that needs no naming, as there is no other; or NO_PROBLEM */
};

void names_add(struct names *names, const char *id);
void names_free(struct names *names);

/*
 * Returns how many ids fit `name` in the closest way that any does: exactly, in another letter
 * case, or loosely. *index is set to one of them.
 */
size_t names_match(const struct names *names, const char *name, size_t *index);
/* The same, but where none fits, also for the name that `name` is a copy of. */
size_t names_match_copy(const struct names *names, const char *name, size_t *index);
/*
 * Whether one id, and no other, makes up the first or the last words of `name`, as "sum" does in
 * "ada_sum". *rest is then set to the other words, and is the caller's to free.
 */
bool names_match_words(const struct names *names, const char *name, size_t *index, char **rest);
/* Whether one id, and no other, is among the words of `name`, as "sum" is in "lab1_sum_ada". */
bool names_match_within(const struct names *names, const char *name, size_t *index);

/* "sum" for "sum (1)", "sum - Copy" and "sum copy 2", as browsers and desktops name copies. */
NEVER_NULL char *name_before_copying(const char *stem);
/*
 * Whether `stem` is `base` with more words, as "sum_final", "sum2" and "newSum" are for "sum". For
 * the base "", whether it is nothing but words for a version, such as "final2".
 */
bool name_is_version_of(const char *stem, const char *base);
/* Whether a file's stem is one that people give a solution to any problem, such as "main". */
bool name_is_customary(const char *stem);
