/* Writing the input that a plan describes. */
#include "harden/shape/plan.h"

#include "harden/shape/read.h"

#include <math.h>

struct writer {
    const struct shape *shape;
    const struct profile *allowed;
    const struct plan *plan;
    size_t most_bytes;
    struct buffer *text;
    struct rng rng;
    int64_t values[SHAPE_MOST_FIELDS]; /* the last of each */
    int64_t cases, case_number;
    bool excepted;
};

/* The tokens of one field in one part or list. */
struct column {
    int field;
    size_t count;
    int64_t *values;
    char *letters; /* of all its words */
    size_t letters_written;
};

static void drop_column(struct column *column)
{
    free(column->values);
    free(column->letters);
}

/* Whether the other field's value differs from row to row along with this one's. */
static bool is_beside(const struct writer *writer, int field, int other)
{
    return writer->shape->fields[other].in_rows && !writer->shape->fields[field].in_list;
}

static int64_t add_within_range(int64_t a, int64_t b)
{
    int64_t sum = 0;
    return __builtin_add_overflow(a, b, &sum) ? a : sum;
}

/* Moves the range into the bounds, which win where the two do not meet. */
static struct extent confine(struct extent range, struct extent bounds)
{
    return (struct extent){LESSER(GREATER(range.least, bounds.least), bounds.most),
                           LESSER(GREATER(range.most, bounds.least), bounds.most)};
}

/* What the rules leave, given the value of another field or the position. */
static struct extent bounds_from(const struct writer *writer, int field, int other, int64_t value)
{
    const struct field_profile *own = &writer->allowed->fields[field];
    struct extent bounds = {INT64_MIN, INT64_MAX};
    int64_t offset = 0;
    if (profile_floors(own, other, &offset))
        bounds.least = add_within_range(value, offset);
    if (profile_caps(own, other, &offset))
        bounds.most = add_within_range(value, offset);
    return bounds;
}

/* The most edges that the vertices can have without repeats, if `count` counts such edges. */
static int64_t most_edges(const struct writer *writer, int count)
{
    const struct shape *shape = writer->shape;
    EACH_IN (part, shape->parts, shape->part_count) {
        const struct shape_form *form = part->forms;
        for (int i = form->first; part->rows.field == count && i < form->first + form->width; i++) {
            int vertices = shape->fields[i].vertices;
            if (vertices == NO_FIELD || vertices >= count ||
                writer->allowed->fields[i].traits & TRAIT_REPEATED_EDGE)
                continue;
            int64_t n = LESSER(GREATER(writer->values[vertices], 0), INT32_MAX);
            return n * (n - 1) / 2;
        }
    }
    return INT64_MAX;
}

static struct extent follow_rules(const struct writer *writer, int field, struct extent range)
{
    for (int other = 0; other < field; other++) {
        if (!is_beside(writer, field, other))
            range = confine(range, bounds_from(writer, field, other, writer->values[other]));
    }
    if (writer->shape->fields[field].counts)
        range = confine(range, (struct extent){INT64_MIN, most_edges(writer, field)});
    return confine(range, writer->plan->fields[field].forced);
}

static void fill_sizes(struct writer *writer, struct column *column)
{
    int field = column->field;
    const struct field_profile *own = &writer->allowed->fields[field];
    const struct exception *exception = &writer->plan->exception;
    int64_t times = GREATER(writer->cases * (int64_t)column->count, 1);
    int64_t size = writer->plan->fields[field].size;
    if (writer->plan->sparse && writer->shape->fields[field].unwritten)
        size = LESSER(size, own->values.least);
    if (times > 1)
        size = GREATER(LESSER(size, own->total / times), LESSER(own->values.least, size));
    struct extent range = {
        writer->plan->uneven && times > 1 ? LESSER(own->values.least, size) : size, size};
    if (exception->kind == EXCEPT_TOTAL && exception->field == field) {
        size = exception->value / times + (writer->case_number < exception->value % times);
        range = (struct extent){size, size};
    }
    pattern_fill(PATTERN_RANDOM, follow_rules(writer, field, range), &writer->rng, column->values,
                 column->count);
}

/* Keeps each value's place within its range, so that a pattern of parents still makes a path. */
static void follow_positions(const struct writer *writer, struct extent range,
                             struct column *column)
{
    double width = (double)range.most - (double)range.least;
    for (size_t i = 0; i < column->count; i++) {
        struct extent own =
            confine(range, bounds_from(writer, column->field, POSITION, (int64_t)i));
        if (own.least == range.least && own.most == range.most)
            continue;
        double share = width > 0 ? ((double)column->values[i] - (double)range.least) / width : 0;
        int64_t above =
            (int64_t)fmin(share * ((double)own.most - (double)own.least + 1), INT32_MAX);
        column->values[i] =
            share >= 1 ? own.most : LESSER(add_within_range(own.least, above), own.most);
    }
}

static int descending(const void *left, const void *right)
{
    return -outline_value_order(left, right);
}

static void follow_order(unsigned traits, struct extent range, struct column *column)
{
    int64_t *values = column->values;
    bool may_rise = traits & TRAIT_RISE, may_fall = traits & TRAIT_FALL;
    if (!(traits & TRAIT_REPEAT))
        pattern_make_distinct(range, values, column->count);
    if (may_rise != may_fall)
        SORT(values, column->count, may_rise ? outline_value_order : descending);
    for (size_t i = 0; traits & TRAIT_REPEAT && !may_rise && !may_fall && i < column->count; i++)
        values[i] = values[0];
}

static void fill_values(struct writer *writer, struct column *column)
{
    enum { ENOUGH_TO_TRUST_PARITY = 12 };
    int field = column->field;
    const struct shape_field *kind = &writer->shape->fields[field];
    const struct field_profile *own = &writer->allowed->fields[field];
    const struct field_plan *plan = &writer->plan->fields[field];
    struct extent range = extent_is_empty(own->values) ? (struct extent){1, 1} : own->values;
    int index_of = profile_index_of(writer->shape, writer->allowed, field);
    if (index_of != NO_FIELD)
        range.most = GREATER(range.most, writer->values[index_of]);
    if (kind->type == FIELD_CHOICE)
        range = (struct extent){0, (int64_t)kind->choice_count - 1};
    range = follow_rules(writer, field, range);
    pattern_fill(plan->pattern, window_of(plan->window, range), &writer->rng, column->values,
                 column->count);
    bool is_one_parity = own->count >= ENOUGH_TO_TRUST_PARITY &&
                         (own->traits & (TRAIT_ODD | TRAIT_EVEN)) != (TRAIT_ODD | TRAIT_EVEN);
    for (size_t i = 0; is_one_parity && i < column->count; i++) {
        if (!(own->traits & (column->values[i] % 2 ? TRAIT_ODD : TRAIT_EVEN)))
            column->values[i] += column->values[i] > range.least ? -1 : 1;
    }
    if (kind->in_list || kind->in_rows) {
        follow_positions(writer, range, column);
        follow_order(own->traits, range, column);
    }
}

static void fill_edges(struct writer *writer, struct column *ends)
{
    const unsigned repeats = TRAIT_LOOP | TRAIT_REPEATED_EDGE | TRAIT_REVERSED_EDGE;
    int field = ends->field;
    const struct field_profile *own = &writer->allowed->fields[field];
    struct graph_plan plan = writer->plan->graph;
    bool is_excepted = writer->plan->exception.kind == EXCEPT_TRAIT;
    int64_t first = LESSER(own[0].values.least, own[1].values.least) > 0;
    int64_t vertices = writer->values[writer->shape->fields[field].vertices];
    if (writer->shape->fields[field].is_range && plan.graph != GRAPH_PATH) {
        /* The longest ranges take the place of the flattest graphs. */
        for (size_t i = 0;
             (plan.graph == GRAPH_STAR || plan.graph == GRAPH_BROOM) && i < ends->count; i++) {
            ends[0].values[i] = first;
            ends[1].values[i] = first + vertices - 1;
        }
        return;
    }
    if (plan.graph == GRAPH_NONE && own->traits & repeats)
        return;
    if (plan.graph == GRAPH_NONE ||
        (plan.graph == GRAPH_SPLIT && !(own->traits & TRAIT_DISCONNECTED) && !is_excepted))
        plan.graph = GRAPH_RANDOM;
    edges_make(plan, first, vertices, &writer->rng,
               (struct edges){ends[0].values, ends[1].values, ends->count});
}

/* As l <= r. A pair that is the wrong way round is swapped, if that is enough. */
static void follow_neighbour(const struct writer *writer, struct column *column,
                             struct column *other)
{
    const struct exception *exception = &writer->plan->exception;
    bool is_pinned = exception->kind == EXCEPT_VALUE && exception->field == other->field;
    for (size_t i = 0; i < column->count; i++) {
        int64_t own = column->values[i], before = other->values[i];
        struct extent bounds = bounds_from(writer, column->field, other->field, before);
        if (own >= bounds.least && own <= bounds.most)
            continue;
        struct extent swapped = bounds_from(writer, column->field, other->field, own);
        if (!is_pinned && before >= swapped.least && before <= swapped.most) {
            column->values[i] = before;
            other->values[i] = own;
        } else if (!is_pinned && own == before &&
                   own > writer->allowed->fields[other->field].values.least && bounds.least > own) {
            other->values[i]--;
        } else {
            column->values[i] = confine((struct extent){own, own}, bounds).least;
        }
    }
}

/* `column` is followed by the other ends of its edges, if it has any. */
static bool add_trait(int64_t trait, struct column *column)
{
    int64_t *values = column->values;
    size_t last = column->count - 1;
    int64_t first = values[0];
    if (column->count < 3)
        return false;
    if (trait == TRAIT_REPEAT) {
        values[1] = first;
    } else if (trait == TRAIT_RISE || trait == TRAIT_FALL) {
        values[0] = values[last];
        values[last] = first;
        if (values[0] == first)
            values[trait == TRAIT_RISE ? last : 0] = add_within_range(first, 1);
    } else if (trait == TRAIT_LOOP) {
        values[last] = column[1].values[last];
    } else if (trait != TRAIT_DISCONNECTED) {
        bool reversed = trait == TRAIT_REVERSED_EDGE;
        values[last] = reversed ? column[1].values[0] : first;
        column[1].values[last] = reversed ? first : column[1].values[trait == TRAIT_CYCLE];
    }
    return true;
}

/* `column` lies among those of its line. */
static void make_exception(struct writer *writer, struct column *column)
{
    const struct exception *exception = &writer->plan->exception;
    if (writer->excepted || exception->field != column->field || !column->count)
        return;
    /* The value takes the place of the nearest, which keeps a sorted list sorted. */
    size_t at = 0;
    bool upwards = exception->kind == EXCEPT_GAP ? exception->value >= 0
                                                 : exception->value >= column->values[0];
    int other = exception->other;
    bool is_by_neighbour = exception->kind == EXCEPT_GAP && other != POSITION &&
                           is_beside(writer, column->field, other);
    const int64_t *guide = is_by_neighbour ? column[other - column->field].values : column->values;
    upwards ^= is_by_neighbour; /* there must be room beyond the neighbour */
    for (size_t i = 1; i < column->count; i++) {
        if (upwards ? guide[i] >= guide[at] : guide[i] < guide[at])
            at = i;
    }
    if (exception->kind == EXCEPT_VALUE)
        column->values[at] = exception->value;
    if (exception->kind == EXCEPT_GAP) {
        at = other == POSITION ? column->count / 2 : at;
        int64_t base = other == POSITION ? (int64_t)at
                       : is_by_neighbour ? guide[at]
                                         : writer->values[other];
        column->values[at] = add_within_range(base, exception->value);
    }
    writer->excepted = exception->kind != EXCEPT_TRAIT || add_trait(exception->value, column);
}

static bool has_room(const struct writer *writer, int64_t bytes)
{
    return bytes <= (int64_t)writer->most_bytes - (int64_t)writer->text->length;
}

static bool start_column(struct writer *writer, int field, int64_t count, struct column *column)
{
    if (!has_room(writer, count) || !has_room(writer, 2 * GREATER(count, 0)))
        return false;
    *column = (struct column){.field = field, .count = (size_t)GREATER(count, 0)};
    column->values = xcalloc(column->count + 1, sizeof *column->values);
    if (shape_is_size(writer->shape, field))
        fill_sizes(writer, column);
    else
        fill_values(writer, column);
    return true;
}

static bool spell_words(struct writer *writer, struct column *column)
{
    const struct field_plan *plan = &writer->plan->fields[column->field];
    if (writer->shape->fields[column->field].type != FIELD_WORD)
        return true;
    int64_t total = 0;
    for (size_t i = 0; i < column->count; i++) {
        column->values[i] = GREATER(column->values[i], 0);
        if (!has_room(writer, column->values[i]) || !has_room(writer, total += column->values[i]))
            return false;
    }
    column->letters = xcalloc((size_t)total + 1, 1);
    pattern_fill_letters(plan->pattern, plan->window,
                         writer->allowed->fields[column->field].letters, &writer->rng,
                         column->letters, (size_t)total);
    const struct exception *exception = &writer->plan->exception;
    if (exception->kind == EXCEPT_LETTER && exception->field == column->field && total)
        column->letters[total / 2] = (char)exception->value;
    return true;
}

static void write_token(struct writer *writer, struct column *column, size_t at)
{
    const struct shape_field *field = &writer->shape->fields[column->field];
    struct buffer *text = writer->text;
    int64_t value = writer->values[column->field] = column->values[at];
    if (field->unwritten)
        return;
    buffer_add(text, " ", text->length && text->bytes[text->length - 1] != '\n');
    if (field->type == FIELD_WORD) {
        buffer_add(text, column->letters + column->letters_written, (size_t)value);
        column->letters_written += (size_t)value;
    } else if (field->type == FIELD_CHOICE) {
        const struct outline_token *choice = &field->choices[(size_t)value % field->choice_count];
        buffer_add(text, choice->text, choice->length);
    } else {
        shape_add_number(field, value, text);
    }
}

/* A list, or a lone field. */
static bool write_column(struct writer *writer, int field, int64_t count)
{
    SCOPED(drop_column) struct column column = {0};
    if (!start_column(writer, field, count, &column))
        return false;
    make_exception(writer, &column);
    if (!spell_words(writer, &column))
        return false;
    for (size_t i = 0; i < column.count; i++)
        write_token(writer, &column, i);
    return true;
}

/* Chooses the count first if it is unwritten. What is too large to write stays so. */
static int64_t count_of(struct writer *writer, struct shape_count count)
{
    if (writer->shape->fields[count.field].unwritten)
        write_column(writer, count.field, 1);
    int64_t values[SHAPE_MOST_FIELDS];
    values[count.field] = GREATER(LESSER(writer->values[count.field], INT32_MAX), -1);
    return shape_count_value(count, values);
}

static bool end_line(struct writer *writer, const struct shape_form *form)
{
    if (form->list != NO_FIELD && !write_column(writer, form->list, count_of(writer, form->items)))
        return false;
    buffer_add_text(writer->text, "\n");
    return has_room(writer, 0);
}

/* The columns of one part, by field. */
struct table {
    struct column columns[SHAPE_MOST_FIELDS];
    size_t *forms; /* of each row */
};

static void drop_table(struct table *table)
{
    for (int i = 0; i < SHAPE_MOST_FIELDS; i++)
        drop_column(&table->columns[i]);
    free(table->forms);
}

static bool fill_form(struct writer *writer, const struct shape_form *form, int64_t rows,
                      struct column *columns)
{
    const struct exception *exception = &writer->plan->exception;
    int end = form->first + form->width;
    for (int i = form->first; i < end; i++) {
        if (!start_column(writer, i, rows, &columns[i]))
            return false;
        if (shape_ends_edge(writer->shape, i))
            fill_edges(writer, &columns[i - 1]);
        for (int other = form->first; other < i; other++)
            follow_neighbour(writer, &columns[i], &columns[other]);
        if (exception->kind == EXCEPT_VALUE && writer->shape->fields[i].vertices == NO_FIELD)
            make_exception(writer, &columns[i]);
    }
    for (int i = form->first; i < end; i++) {
        make_exception(writer, &columns[i]);
        if (!spell_words(writer, &columns[i]))
            return false;
    }
    return true;
}

static size_t choose_form(struct writer *writer, const struct shape_part *part, size_t row)
{
    enum { ONE_OTHER_IN = 50 };
    size_t count = (size_t)part->form_count;
    if (writer->plan->form && !rng_one_in(&writer->rng, ONE_OTHER_IN))
        return writer->plan->form % count;
    for (size_t i = 0; i < count && writer->plan->exception.kind && row % 2 == 0; i++) {
        int place = writer->plan->exception.field - part->forms[i].first;
        if (place >= 0 && place < part->forms[i].width)
            return i;
    }
    return writer->plan->exception.kind ? row / 2 % count : rng_below(&writer->rng, count);
}

static bool write_rows(struct writer *writer, const struct shape_part *part)
{
    SCOPED(drop_table) struct table table = {0};
    int64_t rows = count_of(writer, part->rows);
    int64_t rows_of_form[SHAPE_MOST_FORMS] = {0};
    if (!has_room(writer, rows))
        return false;
    table.forms = xcalloc((size_t)GREATER(rows, 1), sizeof *table.forms);
    for (int64_t row = 0; row < rows; row++) {
        table.forms[row] = part->form_count > 1 ? choose_form(writer, part, (size_t)row) : 0;
        rows_of_form[table.forms[row]]++;
    }
    for (int i = 0; i < SHAPE_MOST_FORMS; i++) { /* those that it lacks have no fields */
        if (!fill_form(writer, &part->forms[i], rows_of_form[i], table.columns))
            return false;
    }
    size_t written[SHAPE_MOST_FORMS] = {0};
    for (int64_t row = 0; row < rows; row++) {
        const struct shape_form *form = &part->forms[table.forms[row]];
        buffer_add(writer->text, form->keyword.text, form->keyword.length);
        for (int i = form->first; i < form->first + form->width; i++)
            write_token(writer, &table.columns[i], written[table.forms[row]]);
        written[table.forms[row]]++;
        if (!end_line(writer, form))
            return false;
    }
    return true;
}

static bool write_line(struct writer *writer, const struct shape_form *form)
{
    for (int i = form->first; i < form->first + form->width; i++) {
        if (!write_column(writer, i, 1))
            return false;
    }
    return end_line(writer, form);
}

static bool write_parts(struct writer *writer, int first, int end)
{
    for (const struct shape_part *part = writer->shape->parts + first;
         part < writer->shape->parts + end; part++) {
        if (!(part->rows.field == NO_FIELD ? write_line(writer, part->forms)
                                           : write_rows(writer, part)))
            return false;
    }
    return true;
}

bool plan_write(const struct shape *shape, const struct profile *allowed, const struct plan *plan,
                size_t most_bytes, struct buffer *text)
{
    struct writer writer = {shape,     allowed, plan, most_bytes, text, rng_seeded(plan->seed, 0),
                            .cases = 1};
    bool has_cases = shape->cases.field != NO_FIELD;
    buffer_free(text);
    if (!write_parts(&writer, 0, has_cases ? shape->first_case_part : shape->part_count))
        return false;
    writer.cases = has_cases ? count_of(&writer, shape->cases) : 0;
    if (!has_room(&writer, writer.cases))
        return false;
    for (; writer.case_number < writer.cases; writer.case_number++) {
        if (!write_parts(&writer, shape->first_case_part, shape->part_count))
            return false;
    }
    buffer_add_text(text, shape->last_line ? shape->last_line : "");
    return true;
}
