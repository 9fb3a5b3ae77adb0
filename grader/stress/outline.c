/* An input as lines of tokens, and one edit to it. */
#include "stress/outline.h"

#include "base/text.h"

#include <inttypes.h>

enum { MOST_DIGITS = 18 };

struct outline_token outline_token_of(const char *text, size_t length)
{
    struct outline_token token = {.text = text, .length = length};
    size_t start = *text == '-';
    size_t digits = length - start;
    if (!digits || digits > MOST_DIGITS + 1 || (text[start] == '0' && length > 1))
        return token;
    for (size_t i = start; i < length; i++) {
        if (!is_digit(text[i]) || __builtin_mul_overflow(token.value, 10, &token.value) ||
            __builtin_add_overflow(token.value, text[i] - '0', &token.value))
            return token;
    }
    token.is_number = true;
    token.value = start ? -token.value : token.value;
    return token;
}

int outline_token_order(const void *left, const void *right)
{
    const struct outline_token *a = left;
    const struct outline_token *b = right;
    if (a->is_number != b->is_number)
        return b->is_number - a->is_number;
    if (a->is_number)
        return ORDER(a->value, b->value);
    int order = memcmp(a->text, b->text, LESSER(a->length, b->length));
    return order ? order : ORDER(a->length, b->length);
}

void outline_read(const char *text, size_t length, struct outline *outline)
{
    for (size_t at = 0; at < length; at++) {
        struct outline_line *line = PUSH(outline->lines, outline->line_count);
        line->first = outline->token_count;
        while (at < length && text[at] != '\n') {
            size_t start = at;
            while (at < length && !is_blank(text[at]))
                at++;
            if (at > start)
                *PUSH(outline->tokens, outline->token_count) =
                    outline_token_of(text + start, at - start);
            else
                at++;
        }
        line->count = outline->token_count - line->first;
    }
}

void outline_free(struct outline *outline)
{
    free(outline->tokens);
    free(outline->lines);
    *outline = (struct outline){0};
}

size_t outline_items(const struct outline *outline, size_t line, bool characters)
{
    struct outline_line at = outline->lines[line];
    return characters && at.count ? outline->tokens[at.first + at.count - 1].length : at.count;
}

static bool within(struct range range, size_t index)
{
    return index >= range.first && index - range.first < range.count;
}

struct editor {
    const struct outline *outline;
    const struct edit *edit;
    struct buffer *text;
    int64_t *gaps; /* the dropped numbers, ascending, each once */
    size_t gap_count;
    bool renumbered, lowered;
};

static void drop_editor(struct editor *editor)
{
    free(editor->gaps);
}

int outline_value_order(const void *left, const void *right)
{
    int64_t a = *(const int64_t *)left;
    int64_t b = *(const int64_t *)right;
    return ORDER(a, b);
}

static void find_gaps(struct editor *editor)
{
    const struct edit *edit = editor->edit;
    bool in_rows = edit->renumber == RENUMBER_ROWS;
    struct range lines = in_rows ? edit->rows : edit->lines;
    struct range columns = in_rows ? edit->items : (struct range){edit->column, 1};
    size_t count = 0;
    for (size_t i = lines.first; within(lines, i); i++) {
        struct outline_line line = editor->outline->lines[i];
        for (size_t column = columns.first; within(columns, column) && column < line.count;
             column++) {
            const struct outline_token *token = &editor->outline->tokens[line.first + column];
            if (token->is_number)
                *PUSH(editor->gaps, count) = token->value;
        }
    }
    SORT(editor->gaps, count, outline_value_order);
    for (size_t i = 0; i < count; i++) {
        if (!i || editor->gaps[i] != editor->gaps[i - 1])
            editor->gaps[editor->gap_count++] = editor->gaps[i];
    }
}

static int64_t gaps_below(const struct editor *editor, int64_t value)
{
    size_t low = 0;
    for (size_t high = editor->gap_count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (editor->gaps[middle] < value)
            low = middle + 1;
        else
            high = middle;
    }
    return (int64_t)low;
}

static bool is_renumbered(const struct editor *editor, size_t line, size_t column)
{
    const struct edit *edit = editor->edit;
    if (edit->renumber == RENUMBER_ROWS)
        return within(edit->rows, line);
    return edit->renumber != RENUMBER_NONE && editor->outline->lines[line].first > edit->counter &&
           (edit->renumber == RENUMBER_ALL || column == edit->column);
}

static int64_t edit_number(struct editor *editor, size_t line, size_t column)
{
    const struct edit *edit = editor->edit;
    size_t index = editor->outline->lines[line].first + column;
    int64_t value = editor->outline->tokens[index].value;
    if (edit->counter_drop && index == edit->counter)
        return value - edit->counter_drop;
    if (within(edit->lowered, index) && llabs(value) > edit->ceiling) {
        editor->lowered = true;
        return value < 0 ? -edit->ceiling : edit->ceiling;
    }
    int64_t gaps = is_renumbered(editor, line, column) ? gaps_below(editor, value) : 0;
    editor->renumbered = editor->renumbered || gaps;
    return value - gaps;
}

/* Writes the token with `middle` in place of the characters in `cut`. */
static void write_spliced(struct editor *editor, const struct outline_token *token,
                          struct range cut, const char *middle)
{
    size_t rest = cut.first + cut.count;
    buffer_add(editor->text, token->text, cut.first);
    buffer_add_text(editor->text, middle);
    buffer_add(editor->text, token->text + rest, token->length - rest);
}

static void write_token(struct editor *editor, size_t line, size_t column)
{
    const struct edit *edit = editor->edit;
    struct outline_line at = editor->outline->lines[line];
    const struct outline_token *token = &editor->outline->tokens[at.first + column];
    if (edit->characters && within(edit->rows, line) && column == at.count - 1) {
        write_spliced(editor, token, edit->items, "");
    } else if (edit->digits.count && within(edit->lowered, at.first + column)) {
        SCOPED(drop_text)
        char *digits = xformat("%0*" PRId64, (int)edit->digits.count, edit->ceiling);
        write_spliced(editor, token, edit->digits, digits);
        editor->lowered = true;
    } else if (token->is_number) {
        buffer_format(editor->text, "%" PRId64, edit_number(editor, line, column));
    } else {
        buffer_add(editor->text, token->text, token->length);
    }
}

bool edit_apply(const struct outline *outline, const struct edit *edit, struct buffer *text)
{
    SCOPED(drop_editor) struct editor editor = {.outline = outline, .edit = edit, .text = text};
    if (edit->renumber != RENUMBER_NONE)
        find_gaps(&editor);
    for (size_t line = 0; line < outline->line_count; line++) {
        if (within(edit->lines, line))
            continue;
        bool loses_tokens = !edit->characters && within(edit->rows, line);
        const char *separator = "";
        for (size_t column = 0; column < outline->lines[line].count; column++) {
            if (loses_tokens && within(edit->items, column))
                continue;
            buffer_add_text(text, separator);
            write_token(&editor, line, column);
            separator = " ";
        }
        buffer_add_text(text, "\n");
    }
    return (edit->renumber == RENUMBER_NONE || editor.renumbered) &&
           (!edit->lowered.count || editor.lowered);
}
