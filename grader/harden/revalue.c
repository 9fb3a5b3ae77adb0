/* Changing the values in an input and keeping its shape. */
#include "harden/revalue.h"

#include "base/text.h"

#define EVERY ((struct range){0, SIZE_MAX})

/* The lines of one width around a line. A first line is more likely a header than one of them. */
static struct range block_around(const struct draft *draft, size_t line)
{
    size_t first = line;
    while (first > 1 && draft->lines[first - 1].count == draft->lines[line].count)
        first--;
    return (struct range){first, line ? draft_run(draft, first) : 1};
}

static size_t choose_line(const struct draft *draft, struct rng *rng)
{
    /* Among thousands of lines, the first and the last are often of another kind. */
    if (rng_one_in(rng, 8))
        return rng_one_in(rng, 2) ? 0 : draft->line_count - 1;
    return draft->line_count > 1 ? 1 + rng_below(rng, draft->line_count - 1) : 0;
}

void revalue_select(const struct draft *draft, struct rng *rng, struct selection *selection)
{
    if (!draft->line_count)
        return;
    struct range line = {choose_line(draft, rng), 1};
    struct range block = block_around(draft, line.first);
    size_t width = draft->lines[line.first].count;
    struct range column = {rng_below(rng, width), 1};
    const struct range choices[][2] = {
        {line, column},
        {line, width > 1 ? EVERY : column},
        {line, {column.first, SIZE_MAX}},
        {block, block.count > 1 ? column : EVERY},
        {block, block.count > 1 ? column : EVERY},
        {block, EVERY},
        {{line.first, SIZE_MAX}, EVERY},
    };
    const struct range *chosen = choices[rng_below(rng, COUNT_OF(choices))];
    selection_add(selection, draft, chosen[0], chosen[1]);
}

/* An edit of a selection that is not empty. */
struct editing {
    struct draft *draft;
    struct rng *rng;
    struct selection selection;
};

static void drop_editing(struct editing *editing)
{
    selection_free(&editing->selection);
}

static struct outline_token *any_token(const struct editing *editing)
{
    return editing->selection.tokens[rng_below(editing->rng, editing->selection.count)];
}

static void make_all_equal(const struct editing *editing)
{
    struct outline_token model = *any_token(editing);
    for (size_t i = 0; i < editing->selection.count; i++)
        *editing->selection.tokens[i] = model;
}

static void make_ties(const struct editing *editing)
{
    size_t most = rng_one_in(editing->rng, 2) ? editing->selection.count : 1;
    for (size_t ties = 1 + rng_below(editing->rng, most); ties; ties--) {
        struct outline_token model = *any_token(editing);
        *any_token(editing) = model;
    }
}

static void swap_two(const struct editing *editing)
{
    struct outline_token *one = any_token(editing);
    struct outline_token *other = any_token(editing);
    struct outline_token kept = *one;
    *one = *other;
    *other = kept;
}

/* Sorted, shuffled or as they are; and then forwards or backwards. */
static void reorder(const struct editing *editing)
{
    size_t count = editing->selection.count;
    SCOPED(drop_memory) struct outline_token *order = xcalloc(count, sizeof *order);
    for (size_t i = 0; i < count; i++)
        order[i] = *editing->selection.tokens[i];
    size_t way = rng_below(editing->rng, 4);
    if (way <= 1)
        SORT(order, count, outline_token_order);
    else if (way == 2)
        rng_shuffle(editing->rng, order, count, sizeof *order);
    for (size_t i = 0; i < count; i++)
        *editing->selection.tokens[i] = order[way ? count - 1 - i : i];
}

/* Gives every number one of the `choices` values from `least` on. */
static void randomize_numbers(const struct editing *editing, int64_t least, size_t choices)
{
    for (size_t i = 0; i < editing->selection.count; i++) {
        int64_t value = 0;
        if (editing->selection.tokens[i]->is_number &&
            !__builtin_add_overflow(least, rng_below(editing->rng, choices), &value))
            *editing->selection.tokens[i] = draft_number(editing->draft, value);
    }
}

static void make_small(const struct editing *editing)
{
    static const int64_t starts[] = {0, 0, 1, 1, 1, 2, -1, -3};
    static const size_t widths[] = {1, 1, 2, 3, 5, 10, 30};
    int64_t least = starts[rng_below(editing->rng, COUNT_OF(starts))];
    randomize_numbers(editing, least, widths[rng_below(editing->rng, COUNT_OF(widths))]);
}

/* Within the range that they have, or a lone number's own size. */
static void randomize(const struct editing *editing)
{
    int64_t least = 0;
    int64_t most = 0;
    if (!selection_bounds(&editing->selection, &least, &most))
        return;
    least = least == most ? LESSER(least, 1) : least;
    uint64_t width = (uint64_t)most - (uint64_t)least;
    randomize_numbers(editing, least, LESSER(width, (uint64_t)1 << 62) + 1);
}

static void nudge(const struct editing *editing)
{
    int64_t step = rng_one_in(editing->rng, 2) ? 1 : -1;
    step *= rng_one_in(editing->rng, 4) ? 2 : 1;
    size_t count = rng_one_in(editing->rng, 4) ? editing->selection.count : 1;
    for (size_t i = 0; i < count; i++) {
        struct outline_token *token = count > 1 ? editing->selection.tokens[i] : any_token(editing);
        int64_t value = 0;
        if (token->is_number && !__builtin_add_overflow(token->value, step, &value))
            *token = draft_number(editing->draft, value);
    }
}

static void negate(const struct editing *editing)
{
    bool all = rng_one_in(editing->rng, 2);
    for (size_t i = 0; i < editing->selection.count; i++) {
        struct outline_token *token = editing->selection.tokens[i];
        if (token->is_number && token->value != INT64_MIN && (all || rng_one_in(editing->rng, 2)))
            *token = draft_number(editing->draft, -token->value);
    }
}

/* A threshold then equals one of the values that it is held against. */
static void copy_from_elsewhere(const struct editing *editing)
{
    const struct draft *draft = editing->draft;
    const struct draft_line *line = &draft->lines[rng_below(editing->rng, draft->line_count)];
    if (!line->count)
        return;
    struct outline_token model = line->tokens[rng_below(editing->rng, line->count)];
    *any_token(editing) = model;
}

/* A character like `old`: from the same input, or for a digit, any digit. */
static char other_character(const struct editing *editing, char old)
{
    if (is_digit(old) && rng_one_in(editing->rng, 2))
        return "00123456789959"[rng_below(editing->rng, 14)];
    const struct outline_token *token = any_token(editing);
    char found = token->text[rng_below(editing->rng, token->length)];
    return (char)(is_digit(found) == is_digit(old) ? found : old);
}

static void respell_token(const struct editing *editing, struct outline_token *token, size_t way)
{
    size_t length = token->length;
    char *text = arena_alloc(&editing->draft->arena, length);
    memcpy(text, token->text, length);
    size_t at = rng_below(editing->rng, length);
    char other = other_character(editing, text[at]);
    if (way == 0)
        rng_shuffle(editing->rng, text, length, 1);
    else if (way == 1)
        memset(text, other, length);
    else if (way == 2)
        memset(text + at, other, 1 + rng_below(editing->rng, length - at));
    else
        text[at] = other;
    for (size_t i = 0; way == 3 && i < length / 2; i++)
        text[length - 1 - i] = text[i];
    *token = (struct outline_token){.text = text, .length = length};
}

static void respell(const struct editing *editing)
{
    size_t way = rng_below(editing->rng, 8);
    size_t count = rng_one_in(editing->rng, 3) ? editing->selection.count : 1;
    for (size_t i = 0; i < count; i++)
        respell_token(editing, count > 1 ? editing->selection.tokens[i] : any_token(editing), way);
}

static void move_lines(const struct editing *editing)
{
    struct draft *draft = editing->draft;
    struct range block = block_around(draft, choose_line(draft, editing->rng));
    struct draft_line *lines = draft->lines + block.first;
    if (rng_one_in(editing->rng, 3)) {
        rng_shuffle(editing->rng, lines, block.count, sizeof *lines);
        return;
    }
    struct draft_line model = lines[rng_below(editing->rng, block.count)];
    lines[rng_below(editing->rng, block.count)] = model;
}

void revalue(struct draft *draft, struct rng *rng)
{
    typedef void edit(const struct editing *editing);
    static edit *const for_numbers[] = {
        make_all_equal, make_ties, make_ties, swap_two, reorder, make_small,          make_small,
        randomize,      nudge,     nudge,     negate,   respell, copy_from_elsewhere, move_lines,
    };
    static edit *const for_words[] = {
        make_all_equal, make_ties, reorder, respell, respell, respell, respell, move_lines,
    };
    SCOPED(drop_editing) struct editing editing = {draft, rng, {0}};
    revalue_select(draft, rng, &editing.selection);
    if (!editing.selection.count)
        return;
    if (any_token(&editing)->is_number)
        for_numbers[rng_below(rng, COUNT_OF(for_numbers))](&editing);
    else
        for_words[rng_below(rng, COUNT_OF(for_words))](&editing);
}
