/* A Checktestdata variable: a value for each tuple of indexes, the empty one included. */
#pragma once

#include "jury/checktestdata/value.h"

struct element {
    size_t key_length, code_length;
    char *key, *code; /* its indexes and its value, as value_encode() writes them */
    enum value_kind kind;
    size_t holders; /* among `by_value` alone */
};

/* A zeroed one is unset. */
struct variable {
    struct element **elements;
    size_t count;
    void *by_key, *by_value; /* trees of elements; the latter if its values are searched */
    size_t bytes;            /* about what it takes in memory */
};

/* NULL if it has none. */
const struct element *variable_find(const struct variable *variable, const char *key,
                                    size_t length);
/* `is_searched` must be the same each time, and true for variable_holds() to work. */
void variable_set(struct variable *variable, const struct buffer *key, const struct value *value,
                  bool is_searched);
bool variable_holds(const struct variable *variable, const struct value *value);
void variable_unset(struct variable *variable);
