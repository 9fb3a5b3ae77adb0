/* Measuring what inputs hold. */
#include "harden/shape/profile.h"

#include "base/text.h"
#include "harden/shape/edges.h"
#include "harden/shape/read.h"

#include <limits.h>

struct meter {
    const struct shape *shape;
    const char *text;
    struct profile *profile;
    struct metered {
        int64_t value; /* the last */
        int related[POSITION + 1];
        int related_count;
        bool is_size;
        /* Of the list or column at hand. */
        int64_t *values;
        size_t count;
        size_t letters[UCHAR_MAX + 1];
    } fields[SHAPE_MOST_FIELDS];
};

void profile_clear(struct profile *profile)
{
    for (int i = 0; i < SHAPE_MOST_FIELDS; i++) {
        profile->fields[i] = (struct field_profile){.values = EXTENT_EMPTY};
        for (int other = 0; other <= POSITION; other++)
            profile->fields[i].gaps[other] = EXTENT_EMPTY;
    }
}

bool profile_read_real(const struct outline_token *token, int decimals, int64_t *value)
{
    bool negative = *token->text == '-';
    bool past_point = false;
    *value = 0;
    for (size_t i = negative; i < token->length; i++) {
        char c = token->text[i];
        if (c == '.' && !past_point && i > negative)
            past_point = true;
        else if (!is_digit(c) || (past_point && !decimals--) ||
                 __builtin_mul_overflow(*value, 10, value) ||
                 __builtin_add_overflow(*value, c - '0', value))
            return false;
    }
    while (decimals--) {
        if (__builtin_mul_overflow(*value, 10, value))
            return false;
    }
    *value = negative ? -*value : *value;
    return token->length > negative;
}

static bool read_value(const struct shape_field *field, const struct outline_token *token,
                       int64_t *value)
{
    *value = field->type == FIELD_WORD ? (int64_t)token->length : token->value;
    if (field->type == FIELD_REAL)
        return profile_read_real(token, field->decimals, value);
    if (field->type != FIELD_CHOICE)
        return field->type == FIELD_WORD || token->is_number;
    const struct outline_token *found =
        bsearch(token, field->choices, field->choice_count, sizeof *token, outline_token_order);
    *value = found ? found - field->choices : -1;
    return found || token->length == field->choices->length;
}

static int64_t difference(int64_t a, int64_t b)
{
    int64_t result = 0;
    return !__builtin_sub_overflow(a, b, &result) ? result : a > b ? INT64_MAX : INT64_MIN;
}

static bool note_token(void *context, int field, const struct outline_token *token, size_t position)
{
    struct meter *meter = context;
    const struct shape_field *kind = &meter->shape->fields[field];
    struct metered *own = &meter->fields[field];
    struct field_profile *profile = &meter->profile->fields[field];
    if (!read_value(kind, token, &own->value))
        return false;
    int64_t value = own->value;
    if (kind->type == FIELD_CHOICE && value < 0) /* one that the samples lack */
        return true;
    size_t at = token->text ? (size_t)(token->text - meter->text) : 0;
    profile->least_at = value < profile->values.least ? at : profile->least_at;
    profile->most_at = value > profile->values.most ? at : profile->most_at;
    extent_merge(&profile->values, (struct extent){value, value});
    profile->traits |= value % 2 ? TRAIT_ODD : TRAIT_EVEN;
    profile->count++;
    if (own->is_size && __builtin_add_overflow(profile->total, value, &profile->total))
        profile->total = INT64_MAX;
    for (int i = 0; i < own->related_count; i++) {
        int other = own->related[i];
        int64_t gap =
            difference(value, other == POSITION ? (int64_t)position : meter->fields[other].value);
        extent_merge(&profile->gaps[other], (struct extent){gap, gap});
    }
    for (size_t i = 0; kind->type == FIELD_WORD && token->text && i < token->length; i++)
        own->letters[(unsigned char)token->text[i]]++;
    if (kind->in_list || kind->in_rows)
        *PUSH(own->values, own->count) = value;
    return true;
}

static unsigned order_traits(int64_t *values, size_t count, unsigned known)
{
    unsigned traits = 0;
    for (size_t i = 1; i < count; i++)
        traits |= values[i] > values[i - 1]   ? TRAIT_RISE
                  : values[i] < values[i - 1] ? TRAIT_FALL
                                              : TRAIT_REPEAT;
    if (traits != (TRAIT_RISE | TRAIT_FALL) || known & TRAIT_REPEAT)
        return traits;
    SORT(values, count, outline_value_order);
    return traits | (order_traits(values, count, 0) & TRAIT_REPEAT);
}

static void end_block(void *context, int field)
{
    struct meter *meter = context;
    const struct shape_field *kind = &meter->shape->fields[field];
    struct metered *own = &meter->fields[field];
    struct field_profile *profile = &meter->profile->fields[field];
    if (kind->vertices != NO_FIELD)
        profile->traits |= edges_traits((struct edges){own[0].values, own[1].values, own->count},
                                        meter->fields[kind->vertices].value);
    profile->traits |= order_traits(own->values, own->count, profile->traits);
    free(own->values);
    own->values = NULL;
    own->count = 0;
    for (int i = 0; kind->type == FIELD_WORD && i <= UCHAR_MAX; i++) {
        profile->letters[i] |=
            (own->letters[i] ? LETTER_USED : 0) | (own->letters[i] != 1 ? LETTER_NOT_ONCE : 0);
        own->letters[i] = 0;
    }
}

bool profile_measure(const struct shape *shape, const struct buffer *text, struct profile *profile)
{
    SCOPED(drop_memory) struct meter *meter = xcalloc(1, sizeof *meter);
    meter->shape = shape;
    meter->text = buffer_text(text);
    meter->profile = profile;
    profile_clear(profile);
    for (int i = 0; i < shape->field_count; i++) {
        struct metered *own = &meter->fields[i];
        own->is_size = shape_is_size(shape, i);
        for (int other = 0; other <= POSITION; other++) {
            if (shape_relates(shape, i, other))
                own->related[own->related_count++] = other;
        }
    }
    bool fits = shape_read(shape, text, (struct shape_visitor){note_token, end_block, meter});
    for (int i = 0; i < shape->field_count; i++)
        free(meter->fields[i].values);
    return fits;
}

void profile_merge_rules(struct profile *profile, const struct profile *other)
{
    for (int i = 0; i < SHAPE_MOST_FIELDS; i++) {
        struct field_profile *own = &profile->fields[i];
        const struct field_profile *more = &other->fields[i];
        for (int at = 0; at <= POSITION; at++)
            extent_merge(&own->gaps[at], more->gaps[at]);
        for (int at = 0; at <= UCHAR_MAX; at++)
            own->letters[at] |= more->letters[at];
        own->traits |= more->traits;
    }
}

void profile_merge(struct profile *profile, const struct profile *other)
{
    profile_merge_rules(profile, other);
    for (int i = 0; i < SHAPE_MOST_FIELDS; i++) {
        struct field_profile *own = &profile->fields[i];
        extent_merge(&own->values, other->fields[i].values);
        own->count += other->fields[i].count;
        own->total = GREATER(own->total, other->fields[i].total);
    }
}

/* A parent is at most its child's place, which is numbered from 0, 1 or 2. */
bool profile_caps(const struct field_profile *field, int other, int64_t *offset)
{
    struct extent gap = field->gaps[other];
    *offset = GREATER(gap.most, -2);
    return !extent_is_empty(gap) && gap.most <= (other == POSITION ? 2 : 0);
}

bool profile_floors(const struct field_profile *field, int other, int64_t *offset)
{
    struct extent gap = field->gaps[other];
    *offset = LESSER(gap.least, other == POSITION ? 2 : 1);
    return !extent_is_empty(gap) && gap.least >= (other == POSITION ? 0 : -1);
}

int profile_index_of(const struct shape *shape, const struct profile *profile, int field)
{
    int other = shape->fields[field].index_of;
    int64_t offset = 0;
    return other != NO_FIELD && profile_caps(&profile->fields[field], other, &offset) ? other
                                                                                      : NO_FIELD;
}
