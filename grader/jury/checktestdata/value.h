/* Checktestdata's values: strings, and exact numbers of any size, through GMP. */
#pragma once

#include "base/buffer.h"

#include <gmp.h>

enum { VALUE_MOST_DIGITS = 5000000 };

enum value_kind { VALUE_INTEGER, VALUE_FLOAT, VALUE_STRING };

/* An integer will do for a float. */
static inline bool value_kind_suits(enum value_kind kind, enum value_kind wanted)
{
    return kind == wanted || (kind == VALUE_INTEGER && wanted == VALUE_FLOAT);
}

static inline const char *value_kind_name(enum value_kind wanted)
{
    return wanted == VALUE_INTEGER ? "an integer, such as 10^9"
           : wanted == VALUE_FLOAT ? "a number"
                                   : "a string";
}

struct value {
    enum value_kind kind;
    mpq_t number;
    struct buffer text;
};

/* Needed once, before all the others. */
bool values_load(struct error *err);

/* The integer 0. */
struct value value_new(void);
void value_free(struct value *value);

void value_set_count(struct value *value, uint64_t count);
/* False unless it is an integer that fits. */
bool value_get_count(const struct value *value, uint64_t *count);
void value_set_text(struct value *value, const char *bytes, size_t length);
/* From a well-formed decimal, which may have an exponent. False if it has too many digits. */
bool value_set_number(struct value *value, const char *bytes, size_t length);

/* What it takes in memory. */
size_t value_bytes(const struct value *value);
/* Both must be strings, or neither. */
int value_compare(const struct value *a, const struct value *b);

enum arithmetic { ARITHMETIC_DONE, ARITHMETIC_UNDEFINED, ARITHMETIC_TOO_LARGE };
/* For one of + - * / % ^, with the result in `left`. */
enum arithmetic value_compute(char operation, struct value *left, const struct value *right);

/* Appends bytes that are the same just for equal values, such as 2 and 2.0. */
void value_encode(const struct value *value, struct buffer *code);
/* `code` is followed by a NUL. */
void value_decode(struct value *value, enum value_kind kind, const char *code, size_t length);
