/* Checktestdata's values. A float is a fraction, so no bound is missed by rounding. */
#include "jury/checktestdata/value.h"

#include "base/library.h"
#include "base/text.h"

enum { MOST_BYTES = VALUE_MOST_DIGITS / 2, CODE_BASE = 16 };

#define FUNCTIONS(X)                                                                               \
    X(q_init)                                                                                      \
    X(q_clear)                                                                                     \
    X(q_set_ui)                                                                                    \
    X(q_set_str)                                                                                   \
    X(q_get_str)                                                                                   \
    X(q_canonicalize)                                                                              \
    X(q_cmp)                                                                                       \
    X(q_add)                                                                                       \
    X(q_sub)                                                                                       \
    X(q_mul)                                                                                       \
    X(q_div)                                                                                       \
    X(z_mul)                                                                                       \
    X(z_pow_ui)                                                                                    \
    X(z_ui_pow_ui)                                                                                 \
    X(z_set_ui)                                                                                    \
    X(z_tdiv_q)                                                                                    \
    X(z_tdiv_r)                                                                                    \
    X(z_get_ui)                                                                                    \
    X(z_fits_ulong_p)                                                                              \
    X(z_sizeinbase)

#define POINTER(name) __typeof__(mp##name) *(name);
#define ROW(name) {"__gmp" #name, (void *)&gmp.name},

static struct {
    FUNCTIONS(POINTER)
} gmp;

bool values_load(struct error *err)
{
    static const struct library_function functions[] = {FUNCTIONS(ROW)};
    static struct library library = {LIBGMP_SONAME, functions, COUNT_OF(functions), false};
    return library_load(&library, err);
}

struct value value_new(void)
{
    struct value value = {0};
    gmp.q_init(value.number);
    return value;
}

void value_free(struct value *value)
{
    gmp.q_clear(value->number);
    buffer_free(&value->text);
}

void value_set_count(struct value *value, uint64_t count)
{
    value->kind = VALUE_INTEGER;
    gmp.q_set_ui(value->number, count, 1);
}

bool value_get_count(const struct value *value, uint64_t *count)
{
    *count = gmp.z_get_ui(mpq_numref(value->number));
    return value->kind == VALUE_INTEGER && gmp.z_fits_ulong_p(mpq_numref(value->number));
}

void value_set_text(struct value *value, const char *bytes, size_t length)
{
    value->kind = VALUE_STRING;
    value->text.length = 0;
    buffer_add(&value->text, bytes, length);
}

bool value_set_number(struct value *value, const char *bytes, size_t length)
{
    if (length > VALUE_MOST_DIGITS)
        return false;
    value_set_text(value, bytes, length);
    char *digits = value->text.bytes, *point = strchr(digits, '.'), *letter = strpbrk(digits, "eE");
    value->kind = point || letter ? VALUE_FLOAT : VALUE_INTEGER;
    long scale = letter ? strtol(letter + 1, NULL, 10) : 0;
    if (scale < -VALUE_MOST_DIGITS || scale > VALUE_MOST_DIGITS)
        return false;
    if (letter)
        *letter = '\0';
    if (point) {
        scale -= (long)strlen(point + 1);
        memmove(point, point + 1, strlen(point));
    }
    gmp.q_set_str(value->number, digits, 10);
    if (!scale)
        return true;
    gmp.z_ui_pow_ui(mpq_denref(value->number), 10, labs(scale));
    if (scale > 0) {
        gmp.z_mul(mpq_numref(value->number), mpq_numref(value->number), mpq_denref(value->number));
        gmp.z_set_ui(mpq_denref(value->number), 1);
    }
    gmp.q_canonicalize(value->number);
    return true;
}

/* None for 0, 1 and -1, whose powers stay small. */
static size_t bits_of(const struct value *value)
{
    return gmp.z_sizeinbase(mpq_numref(value->number), 2) +
           gmp.z_sizeinbase(mpq_denref(value->number), 2) - 2;
}

size_t value_bytes(const struct value *value)
{
    return value->kind == VALUE_STRING ? value->text.length : bits_of(value) / 8;
}

int value_compare(const struct value *a, const struct value *b)
{
    if (a->kind != VALUE_STRING)
        return gmp.q_cmp(a->number, b->number);
    int order = memcmp(a->text.bytes, b->text.bytes, LESSER(a->text.length, b->text.length));
    return order ? order : ORDER(a->text.length, b->text.length);
}

static enum arithmetic raise_to(struct value *base, const struct value *exponent)
{
    uint64_t power = 0;
    if (!value_get_count(exponent, &power))
        return ARITHMETIC_UNDEFINED;
    if ((double)bits_of(base) * (double)power > 8.0 * MOST_BYTES)
        return ARITHMETIC_TOO_LARGE;
    gmp.z_pow_ui(mpq_numref(base->number), mpq_numref(base->number), power);
    gmp.z_pow_ui(mpq_denref(base->number), mpq_denref(base->number), power);
    return ARITHMETIC_DONE;
}

enum arithmetic value_compute(char operation, struct value *left, const struct value *right)
{
    bool divides = operation == '/' || operation == '%';
    left->kind = GREATER(left->kind, right->kind);
    if (left->kind == VALUE_STRING || (divides && !mpq_sgn(right->number)) ||
        (operation == '%' && left->kind == VALUE_FLOAT))
        return ARITHMETIC_UNDEFINED;
    if (operation == '^')
        return raise_to(left, right);
    if (divides && left->kind == VALUE_INTEGER)
        (operation == '/' ? gmp.z_tdiv_q : gmp.z_tdiv_r)(
            mpq_numref(left->number), mpq_numref(left->number), mpq_numref(right->number));
    else if (divides || operation == '*')
        (divides ? gmp.q_div : gmp.q_mul)(left->number, left->number, right->number);
    else
        (operation == '+' ? gmp.q_add : gmp.q_sub)(left->number, left->number, right->number);
    return value_bytes(left) > MOST_BYTES ? ARITHMETIC_TOO_LARGE : ARITHMETIC_DONE;
}

void value_encode(const struct value *value, struct buffer *code)
{
    enum { SIGNS_AND_ROUNDING = 8 };
    if (value->kind == VALUE_STRING) {
        buffer_add_text(code, "\"");
        buffer_add(code, value->text.bytes, value->text.length);
        return;
    }
    char *digits = buffer_reserve(code, bits_of(value) / 4 + SIGNS_AND_ROUNDING);
    buffer_resize(code, code->length + strlen(gmp.q_get_str(digits, CODE_BASE, value->number)));
}

void value_decode(struct value *value, enum value_kind kind, const char *code, size_t length)
{
    if (kind == VALUE_STRING)
        value_set_text(value, code + 1, length - 1);
    else
        gmp.q_set_str(value->number, code, CODE_BASE);
    value->kind = kind;
}
