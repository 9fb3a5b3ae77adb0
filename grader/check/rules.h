/* The functions behind the rows of the table in compare.c, and what they share. */
#pragma once

#include "check/compare.h"

enum { LONGEST_NUMBER = 4096 }; /* a longer token is compared as text */

struct piece {
    const char *at, *end;
};

static inline size_t piece_length(struct piece piece)
{
    return (size_t)(piece.end - piece.at);
}

bool piece_to_number(struct piece token, double *number);
bool compare_is_close(double found, double expected, const struct comparison *rules);

/* A file in memory. */
struct mapped {
    struct piece whole, rest;
    size_t line; /* how many have been taken */
};

/* A rule fills in the difference, which starts empty, if there is one. */
struct sides {
    struct mapped found, expected;
    const struct comparison *rules;
    struct difference *difference;
    bool failed; /* it cannot tell, for the reason in `err` */
    struct error *err;
};

/* tokens.c: as compare_files(). It maps nothing, as outputs can be large. */
bool compare_tokens(int output, int answer, const struct comparison *rules,
                    struct difference *difference, struct error *err);

/* lines.c */
struct piece piece_trim(struct piece piece);
/* Takes the first token off `rest`. False if there is none. */
bool piece_next_token(struct piece *rest, struct piece *token);
/* Whether they are equal, or within the letter case and the tolerance that the rules forgive. */
bool pieces_match(struct piece found, struct piece expected, const struct comparison *rules);
/* Its start in quotes, or `if_empty`. Heap. */
char *piece_show(struct piece piece, const char *if_empty);
struct span piece_span(const struct mapped *file, struct piece piece);

void compare_in_order(struct sides *sides);
void compare_bytes(struct sides *sides);
void compare_sorted(struct sides *sides);
void compare_characters(struct sides *sides);
void compare_for_share(struct sides *sides);

/* classroom.c */
void compare_classroom_text(struct sides *sides);
void compare_classroom_pattern(struct sides *sides);
/* Says where two texts that are not the same first differ. Heap. */
char *compare_first_difference(struct piece found, struct piece expected);

/* vpl.c */
void compare_vpl(struct sides *sides);

/* match.c */
void compare_ending(struct sides *sides);
void compare_anywhere(struct sides *sides);
void compare_numbers(struct sides *sides);
void compare_pattern(struct sides *sides);
/* Whether a PCRE2 pattern is found in `text`. If that cannot be told, it sets sides->failed. */
bool compare_search(struct sides *sides, const char *pattern, struct piece text);
