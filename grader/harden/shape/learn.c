/*
 * Finding the lines and counts that fit some inputs. Parts are guessed one after another, the
 * likeliest first, and a guess is taken back when some input does not fit it.
 */
#include "harden/shape/read.h"
#include "harden/shape/types.h"

#include "base/text.h"

enum {
    WIDEST_LINE = 12,
    WIDEST_BEFORE_LIST = 3,
    LONGEST_KEYWORD = 16,
    MOST_COUNTS = 4 * SHAPE_MOST_FIELDS + 1,
    /* The search ends after reading so much, where each start costs as a few lines do. */
    MOST_READ_MIB = 48,
    BYTES_PER_START = 256,
};

/* What may go uncounted. The fewer, the likelier the shape is the one that is meant. */
enum { FREE_LISTS = 1, FREE_ROWS = 2, FREE_CASES = 4, WITH_LAST_LINE = 8 };

struct learner {
    const struct buffer *samples;
    size_t sample_count;
    struct arena *arena;
    unsigned freedom;
    int most_parts;
    int64_t bytes_left;
    struct shape *found;
};

/* An unfinished shape that fits the start of every sample, and where it stops in each. */
struct step {
    struct learner *learner;
    const struct shape *shape;
    struct shape_stop *stops;
    bool widths[WIDEST_LINE + 1]; /* that the next line has in some sample */
};

static bool extend(struct learner *learner, const struct shape *shape);

static int add_field(struct shape *shape, int line, bool in_rows)
{
    shape->fields[shape->field_count] =
        (struct shape_field){.in_rows = in_rows,
                             .in_cases = shape->cases.field != NO_FIELD,
                             .line = line,
                             .vertices = NO_FIELD,
                             .index_of = NO_FIELD,
                             .letters = NO_FIELD};
    return shape->field_count++;
}

/* A count of NO_FIELD becomes a new, unwritten one. */
static struct shape_count use_count(struct shape *shape, struct shape_count count, bool in_rows)
{
    if (count.field == NO_FIELD) {
        count.field = add_field(shape, NO_FIELD, in_rows);
        shape->fields[count.field].unwritten = true;
    }
    shape->fields[count.field].counts = true;
    return count;
}

/* To the last part. */
static struct shape_form *add_form(struct shape *shape, int width)
{
    struct shape_part *part = &shape->parts[shape->part_count - 1];
    struct shape_form *form = &part->forms[part->form_count++];
    *form = (struct shape_form){.first = shape->field_count, .width = width, .list = NO_FIELD};
    for (int i = 0; i < width; i++)
        add_field(shape, form->first, part->rows.field != NO_FIELD);
    return form;
}

/* With the two fields that a list may need. */
static bool has_room(const struct shape *shape, int fields)
{
    return shape->field_count + fields + 2 <= SHAPE_MOST_FIELDS;
}

/* Anything fits a count that is never above 1. */
static bool can_count(const struct step *step, int field)
{
    const struct shape_field *own = &step->shape->fields[field];
    int64_t most = 0;
    for (size_t i = 0; i < step->learner->sample_count; i++) {
        if (step->stops[i].at && step->stops[i].counts[field] < 0)
            return false;
        most = GREATER(most, step->stops[i].at ? step->stops[i].counts[field] : 0);
    }
    return most > 1 && !own->in_rows && !own->in_list && !own->unwritten;
}

/* Fields that count nothing yet come first. */
static size_t list_counts(const struct step *step, bool doubled, struct shape_count *counts)
{
    static const struct shape_count ways[] = {{0, 1, 0}, {0, 1, -1}, {0, 1, 1}, {0, 2, 0}};
    const struct shape *shape = step->shape;
    size_t count = 0;
    for (size_t way = 0; way < COUNT_OF(ways) - !doubled; way++) {
        for (int i = 0; i < 2 * shape->field_count; i++) {
            int field = i % shape->field_count;
            if (shape->fields[field].counts == (i != field) && can_count(step, field))
                counts[count++] = (struct shape_count){field, ways[way].factor, ways[way].offset};
        }
    }
    return count;
}

/* In each of these, `started` ends in a part that has no form yet. */
static bool try_list(const struct step *step, const struct shape *started, int width,
                     struct shape_count items)
{
    if (!has_room(started, width))
        return false;
    struct shape shape = *started;
    struct shape_form *form = add_form(&shape, width);
    bool in_rows = shape.parts[shape.part_count - 1].rows.field != NO_FIELD;
    form->items = use_count(&shape, items, in_rows);
    form->list = add_field(&shape, form->first, in_rows);
    shape.fields[form->list].in_list = true;
    return extend(step->learner, &shape);
}

static bool try_counted_lists(const struct step *step, const struct shape *started)
{
    struct shape_count counts[MOST_COUNTS];
    size_t count = list_counts(step, true, counts);
    for (size_t i = 0; i < count; i++) {
        if (try_list(step, started, 0, counts[i]))
            return true;
    }
    return false;
}

/* As "3 7 1 2". A line that always has one width is no such list. */
static bool try_lists_with_own_count(const struct step *step, const struct shape *started)
{
    for (int width = 1; width <= WIDEST_BEFORE_LIST; width++) {
        for (int at = width; at-- > 0;) {
            if (try_list(step, started, width,
                         (struct shape_count){started->field_count + at, 1, 0}))
                return true;
        }
    }
    return false;
}

static bool try_fixed_widths(const struct step *step, const struct shape *started)
{
    bool in_rows = started->parts[started->part_count - 1].rows.field != NO_FIELD;
    for (int width = in_rows; width <= WIDEST_LINE; width++) {
        if (!step->widths[width] || !has_room(started, width))
            continue;
        struct shape shape = *started;
        add_form(&shape, width);
        if (extend(step->learner, &shape))
            return true;
    }
    return false;
}

/* What the rows ahead say of their first tokens. */
struct keywords {
    size_t rows;
    int64_t greatest_other;
};

static bool note_row(struct shape_stop *stop, struct shape *shape, struct keywords *keywords)
{
    const struct shape_part *part = &shape->parts[shape->part_count - 1];
    struct outline_token keyword, token;
    int width = 0;
    if (!shape_next_token(stop, &keyword) || keyword.length > LONGEST_KEYWORD)
        return false;
    for (; width <= WIDEST_LINE && shape_next_token(stop, &token); width++)
        keywords->greatest_other = GREATER(keywords->greatest_other, token.value);
    keywords->rows++;
    for (int i = 0; i < part->form_count; i++) {
        if (!outline_token_order(&keyword, &part->forms[i].keyword))
            return part->forms[i].width == width;
    }
    if (part->form_count == SHAPE_MOST_FORMS || width > WIDEST_LINE || !has_room(shape, width))
        return false;
    add_form(shape, width)->keyword = keyword;
    return true;
}

/* Queries of several kinds, as "1 x" and "2 l r". */
static bool try_keywords(const struct step *step, const struct shape *started)
{
    enum { ROWS_PER_FORM = 2, ROWS_OF_ONE_WIDTH = 40, GREATEST_KIND = 3 };
    struct shape shape = *started;
    struct shape_part *part = &shape.parts[shape.part_count - 1];
    struct keywords keywords = {0};
    bool unwritten = shape.fields[part->rows.field].unwritten;
    for (size_t i = 0; i < step->learner->sample_count; i++) {
        struct shape_stop stop = step->stops[i];
        int64_t rows = unwritten ? INT64_MAX : shape_count_value(part->rows, stop.counts);
        for (; rows > 0 && stop.at && stop.at < stop.end; rows--) {
            if (!note_row(&stop, &shape, &keywords))
                return false;
        }
    }
    bool widths_differ = false, are_words = true, are_kinds = true;
    for (int i = 0; i < part->form_count; i++) {
        struct outline_token *keyword = &part->forms[i].keyword;
        widths_differ |= part->forms[i].width != part->forms[0].width;
        are_words &= !keyword->is_number && part->forms[i].width;
        are_kinds &= keyword->is_number && llabs(keyword->value) <= GREATEST_KIND &&
                     part->forms[i].width >= 2;
        keyword->text =
            arena_format(step->learner->arena, "%.*s", (int)keyword->length, keyword->text);
    }
    are_kinds &= keywords.rows >= ROWS_OF_ONE_WIDTH && keywords.greatest_other > GREATEST_KIND * 4;
    return part->form_count > 1 && keywords.rows >= (size_t)part->form_count * ROWS_PER_FORM &&
           (widths_differ || are_words || are_kinds) && extend(step->learner, &shape);
}

static bool try_rows(const struct step *step, struct shape_count rows)
{
    struct shape shape = *step->shape;
    shape.parts[shape.part_count++] = (struct shape_part){.rows = use_count(&shape, rows, false)};
    return try_counted_lists(step, &shape) || try_keywords(step, &shape) ||
           try_fixed_widths(step, &shape) || try_lists_with_own_count(step, &shape) ||
           (step->learner->freedom & FREE_LISTS &&
            try_list(step, &shape, 0, (struct shape_count){NO_FIELD, 1, 0}));
}

static bool try_cases(const struct step *step, int field)
{
    struct shape shape = *step->shape;
    if (shape.cases.field != NO_FIELD)
        return false;
    shape.cases = use_count(&shape, (struct shape_count){field, 1, 0}, false);
    shape.first_case_part = shape.part_count;
    return extend(step->learner, &shape);
}

/* Tests that all have one case are worth telling from those that cannot have more. */
static bool starts_with_one(const struct step *step)
{
    bool always = step->shape->part_count == 1 && step->shape->field_count == 1;
    for (size_t i = 0; i < step->learner->sample_count && always; i++)
        always = step->stops[i].counts[0] == 1;
    return always;
}

static bool try_parts(const struct step *step)
{
    const struct shape_count unwritten = {NO_FIELD, 1, 0};
    const struct shape *shape = step->shape;
    unsigned freedom = step->learner->freedom;
    struct shape line = *shape;
    line.parts[line.part_count++] = (struct shape_part){.rows.field = NO_FIELD};
    if (freedom & FREE_CASES && shape->cases.field == NO_FIELD)
        return try_cases(step, NO_FIELD);
    if ((starts_with_one(step) && try_cases(step, 0)) || try_counted_lists(step, &line))
        return true;
    struct shape_count counts[MOST_COUNTS];
    size_t count = list_counts(step, freedom, counts);
    for (size_t i = 0; i < count; i++) {
        if (try_rows(step, counts[i]))
            return true;
    }
    for (int field = 0; field < shape->field_count; field++) {
        if (!shape->fields[field].counts && can_count(step, field) && try_cases(step, field))
            return true;
    }
    return try_fixed_widths(step, &line) || try_lists_with_own_count(step, &line) ||
           (freedom & FREE_LISTS && try_list(step, &line, 0, unwritten)) ||
           (freedom & FREE_ROWS && shape->cases.field == NO_FIELD && try_rows(step, unwritten));
}

static bool spend(struct learner *learner, size_t sample)
{
    learner->bytes_left -= BYTES_PER_START + (int64_t)learner->samples[sample].length;
    return learner->bytes_left > 0;
}

static bool is_complete(struct learner *learner, const struct shape *shape)
{
    for (size_t i = 0; i < learner->sample_count; i++) {
        if (!spend(learner, i) ||
            !shape_read(shape, &learner->samples[i], (struct shape_visitor){0}))
            return false;
    }
    return shape->field_count > 0;
}

static bool extend(struct learner *learner, const struct shape *shape)
{
    SCOPED(drop_memory) struct shape_stop *stops = xcalloc(learner->sample_count, sizeof *stops);
    struct step step = {learner, shape, stops, {0}};
    bool goes_on = false;
    for (size_t i = 0; i < learner->sample_count; i++) {
        if (!spend(learner, i) || !shape_read_start(shape, &learner->samples[i], &stops[i]))
            return false;
        struct shape_stop ahead = stops[i];
        struct outline_token token;
        int width = 0;
        if (!ahead.at || ahead.at == ahead.end)
            continue;
        while (width <= WIDEST_LINE && shape_next_token(&ahead, &token))
            width++;
        if (width <= WIDEST_LINE)
            step.widths[width] = true;
        goes_on = true;
    }
    if (is_complete(learner, shape)) {
        *learner->found = *shape;
        return true;
    }
    return goes_on && shape->part_count < learner->most_parts && has_room(shape, 1) &&
           try_parts(&step);
}

/* A line such as "0 0" that every sample ends with, or NULL. */
static const char *common_last_line(const struct learner *learner)
{
    const char *text = buffer_text(learner->samples);
    size_t start = learner->samples->length;
    while (start && (start == learner->samples->length || text[start - 1] != '\n'))
        start--;
    SCOPED(drop_text) char *ending = xformat("\n%s", text + start);
    bool common = learner->sample_count > 1 && strlen(ending) <= LONGEST_KEYWORD;
    for (size_t i = 0; i < learner->sample_count && common; i++)
        common = text_ends(buffer_text(&learner->samples[i]), ending);
    return common ? arena_text(learner->arena, ending + 1) : NULL;
}

static bool search(struct learner *learner, unsigned freedom)
{
    const char *last_line = freedom & WITH_LAST_LINE ? common_last_line(learner) : NULL;
    if (freedom & WITH_LAST_LINE && !last_line)
        return false;
    struct shape empty = {.cases.field = NO_FIELD, .last_line = last_line};
    learner->freedom = freedom;
    learner->bytes_left = MOST_READ_MIB * MIB;
    learner->most_parts = SHAPE_MOST_PARTS;
    if (!extend(learner, &empty))
        return false;
    /* With few samples, a long shape may fit by chance where a short one is meant. */
    learner->bytes_left = MOST_READ_MIB * MIB / 4;
    do
        learner->most_parts = learner->found->part_count - 1;
    while (extend(learner, &empty));
    return true;
}

bool shape_learn(const struct buffer *samples, size_t count, struct arena *arena,
                 struct shape *shape)
{
    struct learner learner = {samples, count, arena, .found = shape};
    static const unsigned freedoms[] = {
        0,         FREE_ROWS | WITH_LAST_LINE, FREE_CASES | WITH_LAST_LINE, FREE_LISTS, FREE_ROWS,
        FREE_CASES};
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(freedoms) && count && !found; i++)
        found = search(&learner, freedoms[i]);
    if (!found)
        return false;
    shape_find_types(samples, count, arena, shape);
    shape_give_names(shape, arena);
    return true;
}
