/* The edits that might make an input smaller and leave it valid. */
#include "stress/edits.h"

#include "base/text.h"

enum {
    MOST_EDITS = 8192,
    MOST_COUNTERS = 8,
    WIDEST_HEADER = 4,   /* a line with more tokens holds data, unless a count leads it */
    FARTHEST_HEADER = 4, /* in lines above what it counts, if it is not the first line */
    LONGEST_FIELD = 9,
};

struct planner {
    const struct outline *outline;
    enum edit_kind kind;
    struct edit_list *edits;
};

static bool has_room(const struct planner *planner)
{
    return planner->edits->count < MOST_EDITS;
}

static void add(const struct planner *planner, struct edit edit)
{
    *PUSH(planner->edits->items, planner->edits->count) = edit;
}

/* Halves, and ends with every length that one case or record commonly has. */
static size_t next_length(size_t length)
{
    return length > 8 ? length / 2 : length > 4 ? 4 : length - 1;
}

/* Tokens that may count something, nearest first. */
struct counters {
    size_t tokens[MOST_COUNTERS], lines[MOST_COUNTERS];
    size_t count;
};

static void add_counters(const struct outline *outline, size_t line, int64_t least, int64_t most,
                         struct counters *counters)
{
    struct outline_line at = outline->lines[line];
    for (size_t i = 0; i < (at.count > WIDEST_HEADER ? 1 : at.count); i++) {
        const struct outline_token *token = &outline->tokens[at.first + i];
        if (token->is_number && token->value >= least && token->value <= most &&
            counters->count < MOST_COUNTERS) {
            counters->tokens[counters->count] = at.first + i;
            counters->lines[counters->count++] = line;
        }
    }
}

/* The first of the lines up to `line` that have as many tokens as it has. */
static size_t block_start(const struct outline *outline, size_t line)
{
    while (line && outline->lines[line - 1].count == outline->lines[line].count)
        line--;
    return line;
}

/* The lines from `first` on that have as many items as it has. */
static struct range rows_from(const struct outline *outline, size_t first, bool characters)
{
    size_t end = first + 1;
    while (end < outline->line_count && outline->lines[end].count == outline->lines[first].count &&
           outline_items(outline, end, characters) == outline_items(outline, first, characters))
        end++;
    return (struct range){first, end - first};
}

/* Where n lines come with rows of n items, as a matrix or a list of weights does, drop both. */
static void add_with_items(const struct planner *planner, struct edit edit, size_t header)
{
    const struct outline *outline = planner->outline;
    size_t total = (size_t)outline->tokens[edit.counter].value;
    size_t start = GREATER(block_start(outline, edit.lines.first), header + 1);
    edit.items = (struct range){edit.lines.first - start, edit.lines.count};
    if (edit.items.first + edit.items.count > total || edit.items.count == total)
        return;
    for (size_t line = header + 1; line < outline->line_count && has_room(planner);) {
        edit.characters = outline->lines[line].count == 1;
        edit.rows = rows_from(outline, line, edit.characters);
        if (outline_items(outline, line, edit.characters) == total) {
            add(planner, edit);
            return;
        }
        line += edit.rows.count;
    }
}

static void add_renumbered(const struct planner *planner, struct edit edit)
{
    size_t width = planner->outline->lines[edit.lines.first].count;
    for (edit.column = 0; edit.column < LESSER(width, 2); edit.column++) {
        edit.renumber = RENUMBER_COLUMN;
        add(planner, edit);
        edit.renumber = RENUMBER_ALL;
        if (width > 1)
            add(planner, edit);
    }
}

static void plan_without_lines(const struct planner *planner, struct range lines)
{
    const struct outline *outline = planner->outline;
    struct counters counters = {0};
    size_t start = block_start(outline, lines.first);
    int64_t most = (int64_t)outline->line_count;
    if (lines.first)
        add_counters(outline, 0, 1, most, &counters);
    if (start > 1)
        add_counters(outline, start - 1, 1, most, &counters);
    if (start && start < lines.first && outline->lines[start].count == 1)
        add_counters(outline, start, 1, most, &counters);
    for (size_t i = 0; i < counters.count; i++) {
        struct edit edit = {
            .lines = lines, .counter = counters.tokens[i], .counter_drop = (int64_t)lines.count};
        bool covers = outline->tokens[edit.counter].value >= edit.counter_drop;
        if (planner->kind == EDIT_DROP_LINES) {
            if (covers)
                add(planner, edit);
            edit.counter_drop = 1; /* the lines are one case of many */
            if (lines.count > 1)
                add(planner, edit);
        } else if (covers) {
            add_renumbered(planner, edit);
            add_with_items(planner, edit, counters.lines[i]);
        }
    }
    if (planner->kind == EDIT_DROP_LINES)
        add(planner, (struct edit){.lines = lines});
}

/* From the end, where a header is not in the way. Short runs are tried at every place. */
static void plan_line_drops(const struct planner *planner)
{
    size_t total = planner->outline->line_count;
    for (size_t length = total > 8 ? total / 2 : total - !!total; length;
         length = next_length(length)) {
        size_t step = length > 4 ? length : 1;
        for (size_t end = total; end >= length && has_room(planner); end -= step)
            plan_without_lines(planner, (struct range){end - length, length});
    }
}

/* A count may be one more than its items, as for a tree's parents, or lead their own line. */
static void plan_without_items(const struct planner *planner, struct edit edit)
{
    const struct outline *outline = planner->outline;
    size_t line = edit.rows.first;
    int64_t total = (int64_t)outline_items(outline, line, edit.characters);
    struct counters counters = {0};
    if (edit.characters && outline->lines[line].count > 1)
        add_counters(outline, line, total, total, &counters);
    else if (!edit.characters && edit.items.first && edit.rows.count == 1)
        add_counters(outline, line, GREATER(total - WIDEST_HEADER, 1), total - 1, &counters);
    for (size_t above = line; above && line - above < FARTHEST_HEADER; above--)
        add_counters(outline, above - 1, total, total + 1, &counters);
    if (line > FARTHEST_HEADER)
        add_counters(outline, 0, total, total + 1, &counters);
    if (planner->kind == EDIT_DROP_ITEMS_AND_RENUMBER)
        edit.renumber = RENUMBER_ROWS;
    struct edit counted = edit;
    counted.counter_drop = (int64_t)edit.items.count;
    for (size_t i = 0; i < counters.count; i++) {
        counted.counter = counters.tokens[i];
        add(planner, counted);
    }
    add(planner, edit);
}

/* Plans to drop each part of the rows, cut in `parts`. False once parts would be empty. */
static bool plan_parts(const struct planner *planner, struct range rows, bool characters,
                       size_t parts)
{
    size_t total = outline_items(planner->outline, rows.first, characters);
    if (total < 2 || parts / 2 >= total)
        return false;
    size_t length = (total + parts - 1) / parts;
    struct edit edit = {.rows = rows, .characters = characters};
    for (size_t end = total; end && has_room(planner); end = edit.items.first) {
        edit.items = (struct range){end - LESSER(length, end), LESSER(length, end)};
        plan_without_items(planner, edit);
    }
    return true;
}

/* Digits are a string too where a line above gives their number, or they are not a number. */
static bool ends_in_string(const struct outline *outline, size_t line)
{
    struct outline_line at = outline->lines[line];
    if (!at.count)
        return false;
    const struct outline_token *last = &outline->tokens[at.first + at.count - 1];
    struct counters counters = {0};
    if (line && at.count == 1)
        add_counters(outline, line - 1, (int64_t)last->length, (int64_t)last->length, &counters);
    return !last->is_number || counters.count;
}

/* Rows of one length lose the same items together, and then each by itself. */
static bool plan_item_drops_in(const struct planner *planner, bool characters, size_t parts)
{
    const struct outline *outline = planner->outline;
    bool any = false;
    for (size_t line = 0; line < outline->line_count && has_room(planner);) {
        struct range rows = rows_from(outline, line, characters);
        line += rows.count;
        if (characters && !ends_in_string(outline, rows.first))
            continue;
        any |= plan_parts(planner, rows, characters, parts);
        for (size_t i = 0; rows.count > 1 && rows.count <= FARTHEST_HEADER && i < rows.count; i++)
            plan_parts(planner, (struct range){rows.first + i, 1}, characters, parts);
    }
    return any;
}

static void plan_item_drops(const struct planner *planner)
{
    bool any = true;
    for (size_t parts = 2; any; parts *= 2) {
        any = plan_item_drops_in(planner, false, parts);
        if (planner->kind == EDIT_DROP_ITEMS)
            any |= plan_item_drops_in(planner, true, parts);
    }
}

/* Ever smaller steps down, so that keeping those that work is a binary search. */
static void plan_ceilings(const struct planner *planner, struct edit edit, int64_t magnitude)
{
    if (planner->kind == EDIT_FLATTEN_NUMBERS) {
        for (edit.ceiling = 0; edit.ceiling < LESSER(magnitude, 2); edit.ceiling++)
            add(planner, edit);
        return;
    }
    for (int64_t step = magnitude / 2; step && magnitude > 2; step /= 2) {
        edit.ceiling = magnitude - step;
        add(planner, edit);
    }
}

/* The numbers inside a token such as 12:30:05 or 0.25. */
static void plan_fields(const struct planner *planner, size_t index)
{
    const struct outline_token *token = &planner->outline->tokens[index];
    for (size_t at = 0; at < token->length && has_room(planner); at++) {
        size_t start = at;
        int64_t value = 0;
        for (; at < token->length && is_digit(token->text[at]); at++)
            value = at - start < LONGEST_FIELD ? value * 10 + token->text[at] - '0' : 0;
        plan_ceilings(planner, (struct edit){.lowered = {index, 1}, .digits = {start, at - start}},
                      value);
    }
}

static void plan_lowering(const struct planner *planner)
{
    const struct outline *outline = planner->outline;
    size_t total = outline->token_count;
    for (size_t length = total / 2; length > 2 && planner->kind == EDIT_FLATTEN_NUMBERS;
         length /= 2) {
        for (size_t end = total; end >= length && has_room(planner); end -= length)
            plan_ceilings(planner, (struct edit){.lowered = {end - length, length}}, INT64_MAX);
    }
    for (size_t i = 0; i < total && has_room(planner); i++) {
        if (outline->tokens[i].is_number)
            plan_ceilings(planner, (struct edit){.lowered = {i, 1}},
                          llabs(outline->tokens[i].value));
        else
            plan_fields(planner, i);
    }
}

void edits_plan(const struct outline *outline, enum edit_kind kind, struct edit_list *edits)
{
    struct planner planner = {outline, kind, edits};
    if (kind == EDIT_DROP_LINES || kind == EDIT_DROP_LINES_AND_MORE)
        plan_line_drops(&planner);
    else if (kind == EDIT_DROP_ITEMS || kind == EDIT_DROP_ITEMS_AND_RENUMBER)
        plan_item_drops(&planner);
    else
        plan_lowering(&planner);
}

void edit_list_free(struct edit_list *edits)
{
    free(edits->items);
    *edits = (struct edit_list){0};
}
