/* Reading an input by a shape. */
#include "harden/shape/read.h"

#include "base/text.h"

struct reader {
    const struct shape *shape;
    struct shape_visitor visitor;
    struct shape_stop *stop;
    int64_t length;
};

int64_t shape_count_value(struct shape_count count, const int64_t *values)
{
    return values[count.field] * count.factor + count.offset;
}

/* Moves to the next token or the end of the line. */
static bool at_line_end(struct shape_stop *stop)
{
    while (stop->at < stop->end && *stop->at != '\n' && is_blank(*stop->at))
        stop->at++;
    return stop->at == stop->end || *stop->at == '\n';
}

bool shape_next_token(struct shape_stop *stop, struct outline_token *token)
{
    if (at_line_end(stop)) {
        stop->at += stop->at < stop->end;
        return false;
    }
    const char *start = stop->at;
    stop->at += strcspn(start, BLANKS);
    stop->at += stop->at == start; /* a NUL */
    stop->at = LESSER(stop->at, stop->end);
    *token = outline_token_of(start, (size_t)(stop->at - start));
    return true;
}

static bool visit(const struct reader *reader, int field, const struct outline_token *token,
                  size_t position)
{
    bool can_count = token->is_number && token->value >= 0 && token->value <= reader->length;
    reader->stop->counts[field] = can_count ? token->value : -1;
    return !reader->visitor.token ||
           reader->visitor.token(reader->visitor.context, field, token, position);
}

static void end_block(const struct reader *reader, int field)
{
    if (reader->visitor.block_end)
        reader->visitor.block_end(reader->visitor.context, field);
}

static bool is_unwritten(const struct reader *reader, struct shape_count count)
{
    return reader->shape->fields[count.field].unwritten;
}

/* Whether `done` things are as many as a written count says. */
static bool end_count(const struct reader *reader, struct shape_count count, int64_t done)
{
    const int64_t *counts = reader->stop->counts;
    if (!is_unwritten(reader, count))
        return counts[count.field] >= 0 && done == GREATER(shape_count_value(count, counts), 0);
    struct outline_token token = {.is_number = true, .value = done};
    bool taken = visit(reader, count.field, &token, 0);
    end_block(reader, count.field);
    return taken;
}

static bool has_more(const struct reader *reader, struct shape_count count, int64_t done)
{
    const struct shape_stop *stop = reader->stop;
    return is_unwritten(reader, count) ? stop->at < stop->end
                                       : done < shape_count_value(count, stop->counts);
}

static bool read_form(const struct reader *reader, const struct shape_form *form, size_t row)
{
    struct outline_token token;
    for (int field = form->first; field < form->first + form->width; field++) {
        if (!shape_next_token(reader->stop, &token) || !visit(reader, field, &token, row))
            return false;
    }
    if (form->list == NO_FIELD)
        return !shape_next_token(reader->stop, &token);
    int64_t items = 0;
    while (shape_next_token(reader->stop, &token)) {
        if (!visit(reader, form->list, &token, (size_t)items++))
            return false;
    }
    end_block(reader, form->list);
    return end_count(reader, form->items, items);
}

static bool read_line(const struct reader *reader, const struct shape_part *part, size_t row)
{
    struct outline_token keyword;
    if (part->form_count == 1)
        return read_form(reader, part->forms, row);
    if (!shape_next_token(reader->stop, &keyword))
        return false;
    for (int i = 0; i < part->form_count; i++) {
        if (!outline_token_order(&keyword, &part->forms[i].keyword))
            return read_form(reader, &part->forms[i], row);
    }
    return false;
}

static bool read_part(const struct reader *reader, const struct shape_part *part)
{
    bool is_one = part->rows.field == NO_FIELD;
    int64_t rows = 0;
    for (; is_one ? !rows : has_more(reader, part->rows, rows); rows++) {
        /* Only a line whose count says that it is empty may be missing at the end. */
        const struct shape_form *form = part->forms;
        bool is_missing = reader->stop->at == reader->stop->end && form->list != NO_FIELD &&
                          is_unwritten(reader, form->items);
        if (is_missing || !read_line(reader, part, (size_t)rows))
            return false;
    }
    EACH_IN (form, part->forms, part->form_count) {
        for (int field = form->first; field < form->first + form->width; field++)
            end_block(reader, field);
    }
    return is_one || end_count(reader, part->rows, rows);
}

static bool read_parts(const struct reader *reader, int first, int end)
{
    for (int i = first; i < end; i++) {
        if (!read_part(reader, &reader->shape->parts[i]))
            return false;
    }
    return true;
}

/* Sets the stop around the text without its last line and its final blanks, and reads the head. */
static bool read_before_cases(const struct reader *reader, const struct buffer *text)
{
    const struct shape *shape = reader->shape;
    struct shape_stop *stop = reader->stop;
    *stop = (struct shape_stop){.at = buffer_text(text), .end = buffer_text(text) + text->length};
    if (shape->last_line) {
        if (!text_ends(stop->at, shape->last_line))
            return false;
        stop->end -= strlen(shape->last_line);
    }
    while (stop->end > stop->at && is_blank(stop->end[-1]))
        stop->end--;
    return read_parts(reader, 0,
                      shape->cases.field == NO_FIELD ? shape->part_count : shape->first_case_part);
}

bool shape_read_start(const struct shape *shape, const struct buffer *text, struct shape_stop *stop)
{
    struct reader reader = {shape, {0}, stop, (int64_t)text->length};
    if (!read_before_cases(&reader, text))
        return false;
    if (shape->cases.field == NO_FIELD)
        return true;
    if (has_more(&reader, shape->cases, 0))
        return read_parts(&reader, shape->first_case_part, shape->part_count);
    stop->at = NULL;
    return true;
}

bool shape_read(const struct shape *shape, const struct buffer *text, struct shape_visitor visitor)
{
    struct shape_stop stop;
    struct reader reader = {shape, visitor, &stop, (int64_t)text->length};
    if (!read_before_cases(&reader, text))
        return false;
    if (shape->cases.field == NO_FIELD)
        return stop.at == stop.end;
    int64_t cases = 0;
    for (; has_more(&reader, shape->cases, cases); cases++) {
        const char *start = stop.at;
        if (!read_parts(&reader, shape->first_case_part, shape->part_count) || stop.at == start)
            return false;
    }
    return end_count(&reader, shape->cases, cases) && stop.at == stop.end;
}
