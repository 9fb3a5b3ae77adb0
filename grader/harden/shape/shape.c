/* Questions about a shape, and its description. */
#include "harden/shape/shape.h"

#include "base/text.h"

bool shape_relates(const struct shape *shape, int field, int other)
{
    const struct shape_field *late = &shape->fields[field];
    if (late->type == FIELD_CHOICE || late->unwritten)
        return false;
    if (late->letters != NO_FIELD)
        return other == late->letters;
    if (other == POSITION)
        return late->type == FIELD_INTEGER && (late->in_list || late->in_rows);
    const struct shape_field *early = &shape->fields[other];
    return other < field && early->type != FIELD_CHOICE && !early->unwritten && !early->in_list &&
           early->decimals == late->decimals && (!early->in_rows || early->line == late->line);
}

bool shape_is_size(const struct shape *shape, int field)
{
    bool is_size = shape->fields[field].counts || shape->fields[field].type == FIELD_WORD;
    for (int i = 0; i < shape->field_count; i++)
        is_size |= shape->fields[i].vertices == field;
    return is_size;
}

bool shape_ends_edge(const struct shape *shape, int field)
{
    return field && shape->fields[field - 1].vertices != NO_FIELD;
}

void shape_give_names(struct shape *shape, struct arena *arena)
{
    enum { CASES, SIZES, ENDS, RANGES, WORDS, COLUMNS, OTHERS, ROLE_COUNT };
    static const char *const letters[] = {"t", "nmq", "uv", "lr", "sw", "abcdef", "kxyz"};
    size_t used[ROLE_COUNT] = {0};
    for (int i = 0; i < shape->field_count; i++) {
        struct shape_field *field = &shape->fields[i];
        int role = field->in_list || field->in_rows ? COLUMNS : OTHERS;
        if (i == shape->cases.field)
            role = CASES;
        else if (field->type >= FIELD_WORD)
            role = WORDS;
        else if (shape_is_size(shape, i))
            role = SIZES;
        else if (field->vertices != NO_FIELD || shape_ends_edge(shape, i))
            role = field[-shape_ends_edge(shape, i)].is_range ? RANGES : ENDS;
        size_t choices = strlen(letters[role]);
        size_t round = used[role] / choices;
        char letter = letters[role][used[role]++ % choices];
        field->name = round ? arena_format(arena, "%c%zu", letter, round + 1)
                            : arena_format(arena, "%c", letter);
    }
}

static void add_count(const struct shape *shape, struct shape_count count, struct buffer *text)
{
    if (count.factor != 1)
        buffer_format(text, "%d", count.factor);
    buffer_add_text(text, shape->fields[count.field].name);
    if (count.offset)
        buffer_format(text, "%+d", count.offset);
}

static void add_form(const struct shape *shape, const struct shape_form *form, struct buffer *text)
{
    const char *space = "";
    if (form->keyword.length) {
        buffer_add(text, form->keyword.text, form->keyword.length);
        space = " ";
    }
    for (int i = form->first; i < form->first + form->width; i++) {
        buffer_format(text, "%s%s", space, shape->fields[i].name);
        if (shape->fields[i].letters != NO_FIELD)
            buffer_format(text, " (%s letters)", shape->fields[shape->fields[i].letters].name);
        space = " ";
    }
    if (form->list != NO_FIELD) {
        buffer_format(text, "%s%s[", space, shape->fields[form->list].name);
        add_count(shape, form->items, text);
        buffer_add_text(text, "]");
    } else if (!*space) {
        buffer_add_text(text, "(empty)");
    }
}

char *shape_describe(const struct shape *shape)
{
    struct buffer text = {0};
    for (int i = 0; i < shape->part_count; i++) {
        const struct shape_part *part = &shape->parts[i];
        bool in_cases = shape->cases.field != NO_FIELD && i >= shape->first_case_part;
        if (in_cases && i == shape->first_case_part) {
            add_count(shape, shape->cases, &text);
            buffer_add_text(&text, " cases:\n");
        }
        buffer_add_text(&text, in_cases ? "  " : "");
        if (part->rows.field != NO_FIELD) {
            add_count(shape, part->rows, &text);
            buffer_add_text(&text, " lines: ");
        }
        for (int form = 0; form < part->form_count; form++) {
            buffer_add_text(&text, form ? ", or " : "");
            add_form(shape, &part->forms[form], &text);
        }
        buffer_add_text(&text, "\n");
    }
    buffer_add_text(&text, shape->last_line ? shape->last_line : "");
    return buffer_take(&text);
}

/* Inputs have millions of numbers, which printf() would take most of the time to write. */
void shape_add_number(const struct shape_field *field, int64_t value, struct buffer *text)
{
    char digits[24];
    char *end = digits + sizeof digits;
    char *at = end;
    uint64_t rest = value < 0 ? -(uint64_t)value : (uint64_t)value;
    for (int place = 0; rest || place <= field->decimals; place++, rest /= 10) {
        if (place && place == field->decimals)
            *--at = '.';
        *--at = (char)('0' + rest % 10);
    }
    if (value < 0)
        *--at = '-';
    buffer_add(text, at, (size_t)(end - at));
}
