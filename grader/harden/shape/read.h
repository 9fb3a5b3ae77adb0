/* Reading an input by a shape, in constant memory. */
#pragma once

#include "harden/shape/shape.h"

/* Either function may be NULL. */
struct shape_visitor {
    /* False refuses the input. The token of an unwritten count comes after what it counts. */
    bool (*token)(void *context, int field, const struct outline_token *token, size_t position);
    /* After the last item of a list or column, and after a lone token. */
    void (*block_end)(void *context, int field);
    void *context;
};

/* Whether the whole text fits. The tokens' values are as written, whatever the fields' types. */
bool shape_read(const struct shape *shape, const struct buffer *text, struct shape_visitor visitor);

/* Where reading stands after the parts of an unfinished shape, within the first case. */
struct shape_stop {
    const char *at, *end;              /* `at` is NULL if the input has no case */
    int64_t counts[SHAPE_MOST_FIELDS]; /* each field's last value; -1 if it could count nothing */
};

bool shape_read_start(const struct shape *shape, const struct buffer *text,
                      struct shape_stop *stop);
/* The next token on the line. False at its end, and then it moves to the next line. */
bool shape_next_token(struct shape_stop *stop, struct outline_token *token);
int64_t shape_count_value(struct shape_count count, const int64_t *values);
