/*
 * The shape of a problem's inputs: which lines there are, and which numbers count what. It is
 * learned from the tests, so it is a guess, and only a validator says that an input is valid.
 */
#pragma once

#include "base/arena.h"
#include "stress/outline.h"

enum { SHAPE_MOST_FIELDS = 32, SHAPE_MOST_PARTS = 10, SHAPE_MOST_FORMS = 6 };
/* In place of a field: none, and an item's place in its list or column, from 0. */
enum { NO_FIELD = -1, POSITION = SHAPE_MOST_FIELDS };

/* One of the input's variables: a lone token, the items of a list, or a column of lines. */
struct shape_field {
    enum {
        FIELD_INTEGER,
        FIELD_REAL,   /* its value is in units of its last decimal */
        FIELD_WORD,   /* its value is its length */
        FIELD_CHOICE, /* one of `choices`; its value only tells it from the others */
    } type;
    int decimals;
    struct outline_token *choices;
    size_t choice_count;

    bool counts;    /* lines, items, letters or cases */
    bool unwritten; /* a count that the input does not state */
    bool in_list, in_rows, in_cases;
    int line; /* the first field on its line */

    int vertices;  /* if it and the next are the ends of edges, the number of those; or NO_FIELD */
    bool is_range; /* those two are rather the ends of a range, l <= r */
    int index_of;  /* the field up to whose value its items run in the samples; or NO_FIELD */
    int letters;   /* for a word, the field that states its length; or NO_FIELD */
    const char *name;
};

/* factor * field + offset */
struct shape_count {
    int field;
    int factor, offset;
};

/* A line: perhaps a keyword, then `width` fields from `first` on, then perhaps a list. */
struct shape_form {
    struct outline_token keyword; /* of length 0 if there is none */
    int first, width;
    int list; /* or NO_FIELD */
    struct shape_count items;
};

/* One line, or rows that each have one of the forms. */
struct shape_part {
    struct shape_count rows; /* its field is NO_FIELD for one line */
    struct shape_form forms[SHAPE_MOST_FORMS];
    int form_count;
};

/* Its texts are in the arena that it was learned with. */
struct shape {
    struct shape_field fields[SHAPE_MOST_FIELDS];
    int field_count;
    struct shape_part parts[SHAPE_MOST_PARTS];
    int part_count;

    struct shape_count cases; /* the parts from `first_case_part` on come so often; or NO_FIELD */
    int first_case_part;
    const char *last_line; /* that ends the rows or cases that nothing counts; or NULL */
};

/* False if no shape that it can express fits them all. They come shortest first. */
bool shape_learn(const struct buffer *samples, size_t count, struct arena *arena,
                 struct shape *shape);

/* Whether `field` is written when the value of `other`, or POSITION, is known and comparable. */
bool shape_relates(const struct shape *shape, int field, int other);
/* Whether it makes an input larger. */
bool shape_is_size(const struct shape *shape, int field);
/* Whether it is the second end of edges. */
bool shape_ends_edge(const struct shape *shape, int field);

void shape_give_names(struct shape *shape, struct arena *arena);
/* Lines such as "m lines: u v a". Heap. */
char *shape_describe(const struct shape *shape);
/* As the input has it. */
void shape_add_number(const struct shape_field *field, int64_t value, struct buffer *text);
