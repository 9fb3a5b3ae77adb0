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
};

/* tokens.c: as compare_files(). It maps nothing, as outputs can be large. */
bool compare_tokens(int output, int answer, const struct comparison *rules,
                    struct difference *difference, struct error *err);

/* lines.c */
void compare_in_order(struct sides *sides);
void compare_bytes(struct sides *sides);
void compare_sorted(struct sides *sides);
void compare_characters(struct sides *sides);
void compare_for_share(struct sides *sides);
