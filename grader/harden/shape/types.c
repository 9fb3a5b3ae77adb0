/* Finding what kind of token each field of a shape holds. */
#include "harden/shape/types.h"

#include "base/text.h"
#include "harden/shape/profile.h"
#include "harden/shape/read.h"

enum { FEW_CHOICES = 8, USES_PER_CHOICE = 3, MOST_CHOICES = 4096, LONGEST_CHOICE = 24 };

/* What the tokens of one field have been like. */
struct tokens {
    size_t count;
    bool any_fraction, any_text, any_long;
    bool any_unlike_a_time; /* which has digits and marks, and always one length */
    int decimals;
    struct outline_token *kept;
    size_t kept_count;
};

static bool note_token(void *context, int field, const struct outline_token *token, size_t position)
{
    (void)position;
    struct tokens *tokens = (struct tokens *)context + field;
    int64_t value = 0;
    tokens->count++;
    if (!token->is_number) {
        const char *point = memchr(token->text, '.', token->length);
        int decimals = point ? (int)(token->text + token->length - point) - 1 : 0;
        bool is_real = decimals && decimals <= PROFILE_MOST_DECIMALS &&
                       profile_read_real(token, PROFILE_MOST_DECIMALS, &value);
        tokens->any_fraction |= is_real;
        tokens->any_text |= !is_real;
        tokens->decimals = GREATER(tokens->decimals, is_real ? decimals : 0);
    }
    if (!token->length)
        return true;
    tokens->any_long |= token->length > LONGEST_CHOICE;
    tokens->any_unlike_a_time |= !is_digit(*token->text) ||
                                 strspn(token->text, DIGITS) >= token->length ||
                                 (tokens->kept && tokens->kept->length != token->length);
    if (tokens->kept_count < MOST_CHOICES)
        *PUSH(tokens->kept, tokens->kept_count) = *token;
    return true;
}

static void keep_choices(struct tokens *tokens, struct arena *arena, struct shape_field *field)
{
    SORT(tokens->kept, tokens->kept_count, outline_token_order);
    for (size_t i = 0; i < tokens->kept_count; i++) {
        struct outline_token token = tokens->kept[i];
        if (i && !outline_token_order(&token, &tokens->kept[i - 1]))
            continue;
        token.text = arena_format(arena, "%.*s", (int)token.length, token.text);
        *ARENA_PUSH(arena, field->choices, field->choice_count) = token;
    }
}

static void choose_type(struct tokens *tokens, struct arena *arena, struct shape_field *field)
{
    if (!tokens->any_text) {
        field->type = tokens->any_fraction ? FIELD_REAL : FIELD_INTEGER;
        field->decimals = tokens->decimals;
        return;
    }
    field->type = FIELD_WORD;
    if (tokens->any_long)
        return;
    keep_choices(tokens, arena, field);
    bool are_few = field->choice_count <= FEW_CHOICES &&
                   tokens->count >= USES_PER_CHOICE * field->choice_count;
    if (are_few || !tokens->any_unlike_a_time)
        field->type = FIELD_CHOICE;
}

/* Numbered from 1 to `count`, or from 0 to one less, with the last number in use. */
static bool are_ends(const struct shape *shape, const struct profile *profile, int field, int count)
{
    const struct field_profile *from = &profile->fields[field], *to = from + 1;
    if (!shape_relates(shape, field, count) || shape->fields[count].in_rows ||
        shape->fields[count].type != FIELD_INTEGER || extent_is_empty(from->values))
        return false;
    int64_t least = LESSER(from->values.least, to->values.least);
    int64_t gap = GREATER(from->gaps[count].most, to->gaps[count].most);
    int64_t most = LESSER(from->values.most, to->values.most);
    return (least == 0 || least == 1) && gap == least - 1 &&
           most >= profile->fields[count].values.most / 4;
}

static bool is_index(const struct shape *shape, const struct profile *profile, int field, int other)
{
    const struct shape_field *kind = &shape->fields[field];
    const struct field_profile *own = &profile->fields[field];
    int64_t offset = 0;
    return kind->type == FIELD_INTEGER && !kind->counts && (kind->in_list || kind->in_rows) &&
           !shape->fields[other].in_rows && profile_caps(own, other, &offset) &&
           own->gaps[other].most == offset &&
           own->values.most >= profile->fields[other].values.most / 2;
}

static void find_roles(const struct profile *profile, struct shape *shape)
{
    for (int i = 0; i < shape->field_count; i++) {
        struct shape_field *field = &shape->fields[i];
        const struct shape_field *next = field + 1;
        bool may_start_edge = i + 1 < shape->field_count && field->in_rows && !field->in_list &&
                              !next->in_list && next->line == field->line && !field->counts &&
                              !next->counts && field->type == FIELD_INTEGER &&
                              next->type == FIELD_INTEGER && !shape_ends_edge(shape, i);
        for (int count = i; count-- > 0;) {
            struct extent gap = profile->fields[i].gaps[count];
            if (field->type == FIELD_WORD && shape->fields[count].type == FIELD_INTEGER &&
                !gap.least && !gap.most)
                field->letters = count;
            if (may_start_edge && are_ends(shape, profile, i, count))
                field->vertices = count;
            if (is_index(shape, profile, i, count))
                field->index_of = count;
        }
        if (field->vertices != NO_FIELD || shape_ends_edge(shape, i))
            field->index_of = field[-shape_ends_edge(shape, i)].vertices;
        field->is_range = field->vertices != NO_FIELD && !profile->fields[i + 1].gaps[i].least;
        if (field->letters != NO_FIELD)
            shape->fields[field->letters].counts = true;
    }
}

void shape_find_types(const struct buffer *samples, size_t count, struct arena *arena,
                      struct shape *shape)
{
    struct tokens tokens[SHAPE_MOST_FIELDS] = {0};
    for (size_t i = 0; i < count; i++)
        shape_read(shape, &samples[i], (struct shape_visitor){note_token, NULL, tokens});
    for (int i = 0; i < shape->field_count; i++) {
        choose_type(&tokens[i], arena, &shape->fields[i]);
        free(tokens[i].kept);
    }
    struct profile all, one;
    profile_clear(&all);
    for (size_t i = 0; i < count; i++) {
        if (profile_measure(shape, &samples[i], &one))
            profile_merge(&all, &one);
    }
    find_roles(&all, shape);
}
