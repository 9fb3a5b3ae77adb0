/* Giving an input another n. */
#include "harden/resize.h"

#include <string.h>

enum { WIDEST_HEADER = 5, LARGEST_COUNT = 10000000 };

/* Numbers beyond this are no indices, and shifting them could overflow. */
#define LARGEST_INDEX ((int64_t)1 << 36)

struct guess {
    const struct draft *draft;
    struct rng *rng;
    struct resizing *resizing;
};

/* A small count matches much by chance. */
static bool believes(const struct guess *guess)
{
    return !rng_one_in(guess->rng, guess->resizing->count > 3 ? 8 : 2);
}

static bool add_part(const struct guess *guess, struct counted part)
{
    struct resizing *resizing = guess->resizing;
    if (resizing->part_count == RESIZE_MOST_PARTS || !believes(guess))
        return false;
    resizing->parts[resizing->part_count++] = part;
    return true;
}

static size_t last_length(const struct draft_line *line)
{
    return line->count ? line->tokens[line->count - 1].length : 0;
}

static bool guess_items(const struct guess *guess, struct range lines, size_t column)
{
    const struct draft_line *line = &guess->draft->lines[lines.first];
    size_t count = guess->resizing->count;
    size_t tokens = line->count - column;
    struct counted part = {COUNTED_TOKENS, lines, column, count - tokens, 1};
    if (tokens && part.lack <= 1 && add_part(guess, part))
        return true;
    part = (struct counted){COUNTED_CHARACTERS, lines, 0, 0, 1};
    return tokens == 1 && last_length(line) == count && add_part(guess, part);
}

/* How many lines from `first` on are counted, if any. */
static size_t guess_lines(const struct guess *guess, size_t first)
{
    size_t count = guess->resizing->count;
    if (!count)
        return 0;
    size_t run = draft_run(guess->draft, first);
    size_t rest = guess->draft->line_count - first;
    for (size_t lack = 0; lack <= 1 && lack < count; lack++) {
        size_t length = count - lack;
        bool fits =
            run == length || rest == length || (run > length && !lack && rng_one_in(guess->rng, 2));
        if (fits && add_part(guess, (struct counted){COUNTED_LINES, {first, length}, 0, lack, 1})) {
            if (run >= length)
                guess_items(guess, (struct range){first, length}, 0); /* a square */
            return length;
        }
    }
    struct counted cases = {COUNTED_LINES, {first, rest}, 0, 0, rest / count};
    bool are_cases = first == 1 && run < rest && rest > count && rest % count == 0;
    return are_cases && add_part(guess, cases) ? rest : 0;
}

static void guess_parts(const struct guess *guess)
{
    const struct draft *draft = guess->draft;
    const struct resizing *resizing = guess->resizing;
    guess_items(guess, (struct range){resizing->line, 1}, resizing->column + 1);
    for (size_t line = resizing->line + 1; line < draft->line_count;) {
        if (resizing->part_count && rng_one_in(guess->rng, 4))
            return; /* what follows may be another case */
        size_t run = draft_run(draft, line);
        size_t taken = guess_lines(guess, line);
        if (!taken) {
            taken = rng_one_in(guess->rng, 4) ? 1 : run;
            guess_items(guess, (struct range){line, taken}, 0);
        }
        line += taken;
    }
}

static void guess_uncounted(const struct guess *guess, size_t line)
{
    const struct draft *draft = guess->draft;
    struct resizing *resizing = guess->resizing;
    struct counted part = {.kind = rng_below(guess->rng, 3), .lines = {line, 1}, .stride = 1};
    if (part.kind == COUNTED_LINES)
        resizing->count = part.lines.count = draft_run(draft, line);
    else
        resizing->count = part.kind == COUNTED_TOKENS ? draft->lines[line].count
                                                      : last_length(&draft->lines[line]);
    resizing->parts[resizing->part_count++] = part;
}

/* The first line, or one where lines of another width begin or end. */
static size_t choose_header(const struct draft *draft, struct rng *rng)
{
    size_t chosen = 0;
    size_t seen = 0;
    for (size_t line = 1; line < draft->line_count; line++) {
        if (draft_run(draft, line) == 1 && draft->lines[line].count <= WIDEST_HEADER &&
            rng_one_in(rng, ++seen))
            chosen = line;
        line += draft_run(draft, line) - 1;
    }
    return rng_one_in(rng, 2) ? chosen : rng_one_in(rng, 8) && draft->line_count > 1;
}

bool resizing_guess(const struct draft *draft, struct rng *rng, struct resizing *resizing)
{
    *resizing = (struct resizing){.line = choose_header(draft, rng)};
    if (!draft->line_count || !draft->lines[resizing->line].count)
        return false;
    const struct draft_line *header = &draft->lines[resizing->line];
    resizing->column = header->count > WIDEST_HEADER ? 0 : rng_below(rng, header->count);
    const struct outline_token *counter = &header->tokens[resizing->column];
    struct guess guess = {draft, rng, resizing};
    resizing->has_counter = counter->is_number && counter->value > 0 &&
                            counter->value <= LARGEST_COUNT && !rng_one_in(rng, 12);
    if (resizing->has_counter) {
        resizing->count = (size_t)counter->value;
        guess_parts(&guess);
    } else {
        guess_uncounted(&guess, resizing->line);
    }
    resizing->first_kept = rng_one_in(rng, 2) ? rng_below(rng, resizing->count) : 0;
    resizing->numbers = rng_one_in(rng, 2)   ? NUMBERS_KEPT
                        : rng_one_in(rng, 4) ? NUMBERS_SHIFTED
                                             : NUMBERS_RANKED;
    resizing->numbered_columns = 1 + rng_below(rng, 2);
    resizing->caps_header = rng_one_in(rng, 2);
    return resizing->part_count;
}

static int by_token(const void *left, const void *right)
{
    return outline_token_order(*(struct outline_token *const *)left,
                               *(struct outline_token *const *)right);
}

/*
 * `after` holds the tokens of `before` over and over. Each further time round, its numbers are
 * shifted past the earlier ones; a tree's overlap by one, which keeps it connected.
 */
static void renumber(const struct resizing *resizing, const struct counted *part,
                     const struct selection *before, struct selection *after, struct draft *draft)
{
    int64_t least = 0;
    int64_t most = 0;
    if (resizing->numbers == NUMBERS_KEPT || !after->count ||
        !selection_bounds(before, &least, &most) || least < -LARGEST_INDEX || most > LARGEST_INDEX)
        return;
    int64_t shift = most - least + 1 - (int64_t)part->lack;
    for (size_t i = before->count; i < after->count; i++) {
        if (after->tokens[i]->is_number)
            *after->tokens[i] =
                draft_number(draft, after->tokens[i]->value + shift * (int64_t)(i / before->count));
    }
    if (resizing->numbers != NUMBERS_RANKED)
        return;
    SORT(after->tokens, after->count, by_token);
    int64_t rank = least != 0;
    int64_t previous = after->tokens[0]->value;
    for (size_t i = 0; i < after->count && after->tokens[i]->is_number; i++) {
        rank += after->tokens[i]->value != previous;
        previous = after->tokens[i]->value;
        *after->tokens[i] = draft_number(draft, rank);
    }
}

/* A copy of `total` items of `size` bytes in which those in `cut` go round to make `length`. */
static void *repeat(struct arena *arena, const void *items, size_t total, size_t size,
                    struct range cut, size_t first_kept, size_t length)
{
    const char *from = items;
    size_t end = cut.first + cut.count;
    char *copy = arena_alloc(arena, (total - cut.count + length) * size);
    memcpy(copy, from, cut.first * size);
    for (size_t i = 0; i < length; i++)
        memcpy(copy + (cut.first + i) * size,
               from + (cut.first + (first_kept + i) % cut.count) * size, size);
    memcpy(copy + (cut.first + length) * size, from + end * size, (total - end) * size);
    return copy;
}

static void resize_line(const struct resizing *resizing, const struct counted *part, size_t index,
                        size_t length, struct draft *draft)
{
    struct draft_line *line = &draft->lines[index];
    if (part->kind == COUNTED_CHARACTERS) {
        struct outline_token *last = &line->tokens[line->count - 1];
        const char *text = repeat(&draft->arena, last->text, last->length, 1,
                                  (struct range){0, last->length}, resizing->first_kept, length);
        *last = (struct outline_token){.text = text, .length = length};
        return;
    }
    SCOPED(selection_free) struct selection before = {0};
    SCOPED(selection_free) struct selection after = {0};
    struct range cut = {part->column, line->count - part->column};
    selection_add(&before, draft, (struct range){index, 1}, cut);
    line->tokens = repeat(&draft->arena, line->tokens, line->count, sizeof *line->tokens, cut,
                          resizing->first_kept, length);
    line->count = cut.first + length;
    selection_add(&after, draft, (struct range){index, 1}, (struct range){cut.first, length});
    renumber(resizing, part, &before, &after, draft);
}

static void resize_lines(const struct resizing *resizing, const struct counted *part, size_t length,
                         struct draft *draft)
{
    SCOPED(selection_free) struct selection before = {0};
    SCOPED(selection_free) struct selection after = {0};
    struct range columns = {0, resizing->numbered_columns};
    struct range lines = {part->lines.first, length * part->stride};
    selection_add(&before, draft, part->lines, columns);
    draft->lines = repeat(&draft->arena, draft->lines, draft->line_count, sizeof *draft->lines,
                          part->lines, resizing->first_kept * part->stride, lines.count);
    draft->line_count += lines.count - part->lines.count;
    for (size_t i = lines.first; i < lines.first + lines.count; i++) {
        struct draft_line *line = &draft->lines[i]; /* repeats must not share their tokens */
        line->tokens = repeat(&draft->arena, line->tokens, line->count, sizeof *line->tokens,
                              (struct range){0}, 0, 0);
    }
    selection_add(&after, draft, lines, columns);
    if (part->stride == 1)
        renumber(resizing, part, &before, &after, draft);
}

void resizing_apply(const struct resizing *resizing, size_t count, struct draft *draft)
{
    struct draft_line *header = &draft->lines[resizing->line];
    for (size_t i = 0; resizing->has_counter && i < header->count; i++) {
        const struct outline_token *token = &header->tokens[i];
        if (i == resizing->column ||
            (resizing->caps_header && token->is_number && token->value > (int64_t)count))
            header->tokens[i] = draft_number(draft, (int64_t)count);
    }
    /* From the last, so that the lines of those before it stay where they are. */
    for (size_t i = resizing->part_count; i-- > 0;) {
        const struct counted *part = &resizing->parts[i];
        if (part->kind == COUNTED_LINES)
            resize_lines(resizing, part, count - part->lack, draft);
        for (size_t line = 0; part->kind != COUNTED_LINES && line < part->lines.count; line++)
            resize_line(resizing, part, part->lines.first + line, count - part->lack, draft);
    }
}
