/* Near misses: outputs that differ from a right answer by one slip. */
#include "commands/verify/alter.h"

#include "base/text.h"

#include <inttypes.h>

enum { COUNT_IS_WITHIN = 3, SHORT_LIST = 5, LONGEST_SHOWN = 20, SHOWN_OF_END = 6 };

/* A token, or a whole line. */
struct piece {
    const char *start, *end;
};

struct pieces {
    struct piece *items;
    size_t count;
};

struct alterer {
    struct arena *arena;
    const char *answer;
    struct alterations *made;
};

static struct pieces split(struct arena *arena, const char *text, const char *separators)
{
    struct pieces pieces = {0};
    while (*(text += strspn(text, BLANKS))) {
        const char *end = text + strcspn(text, separators);
        *ARENA_PUSH(arena, pieces.items, pieces.count) = (struct piece){text, end};
        text = end;
    }
    return pieces;
}

static const char *between(const struct alterer *alterer, const char *start, const char *end)
{
    return arena_format(alterer->arena, "%.*s", (int)(end - start), start);
}

static const char *text_of(const struct alterer *alterer, struct piece piece)
{
    return between(alterer, piece.start, piece.end);
}

static void add(const struct alterer *alterer, struct alteration alteration)
{
    struct alterations *made = alterer->made;
    bool known = text_is(alteration.output, alterer->answer);
    for (size_t i = 0; i < made->count && !known; i++)
        known = text_is(made->items[i].output, alteration.output);
    if (!known)
        *ARENA_PUSH(alterer->arena, made->items, made->count) = alteration;
}

/* A word is altered at one of its ends, so both are kept, and its length is told. */
static const char *shortened(const struct alterer *alterer, const char *word)
{
    size_t length = strlen(word);
    if (length <= LONGEST_SHOWN)
        return word;
    return arena_format(alterer->arena, "%.*s...%s (%zu bytes)", SHOWN_OF_END, word,
                        word + length - SHOWN_OF_END, length);
}

static void replace(const struct alterer *alterer, const struct pieces *tokens, size_t index,
                    const char *by, bool is_number)
{
    struct piece token = tokens->items[index];
    add(alterer,
        (struct alteration){
            arena_format(alterer->arena, "%s%s%s", between(alterer, alterer->answer, token.start),
                         by, token.end),
            arena_format(alterer->arena, "token %zu changed from %s to %s", index + 1,
                         shortened(alterer, text_of(alterer, token)), shortened(alterer, by)),
            is_number ? index + 1 : 0, is_number ? by : NULL});
}

static void alter_word(const struct alterer *alterer, const struct pieces *tokens, size_t index)
{
    const char *word = text_of(alterer, tokens->items[index]);
    int length = (int)strlen(word);
    const char *other = word + strspn(word, (char[]){*word, '\0'});
    if (length > 1)
        replace(alterer, tokens, index, between(alterer, word, word + length - 1), false);
    if (*other)
        replace(alterer, tokens, index, arena_format(alterer->arena, "%c%s", *other, word + 1),
                false);
    replace(alterer, tokens, index, arena_format(alterer->arena, "%s%c", word, word[length - 1]),
            false);
}

static void alter_token(const struct alterer *alterer, const struct pieces *tokens, size_t index,
                        int64_t bound)
{
    const char *token = text_of(alterer, tokens->items[index]);
    int64_t value = 0;
    double real = 0;
    bool is_integer = text_to_integer(token, &value) && value > INT64_MIN && value < INT64_MAX;
    bool has_leading_zero = token[0] == '0' && is_digit(token[1]);
    if (has_leading_zero || (!is_integer && !text_to_number(token, &real))) {
        alter_word(alterer, tokens, index);
        return;
    }
    const int64_t numbers[] = {0, -1, value - 1, value + 1, bound, bound + 1};
    for (size_t i = 0; i < (is_integer ? COUNT_OF(numbers) : 2); i++)
        replace(alterer, tokens, index, arena_format(alterer->arena, "%" PRId64, numbers[i]),
                is_integer);
}

void alter_tokens(struct arena *arena, const char *answer, const char *input,
                  struct alterations *made)
{
    struct alterer alterer = {arena, answer, made};
    struct pieces tokens = split(arena, answer, BLANKS);
    int64_t bound = LESSER(strtoll(input, NULL, 10), INT64_MAX - 1);
    const size_t places[] = {0, 1, tokens.count / 2, tokens.count - 1};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        if (places[i] < tokens.count)
            alter_token(&alterer, &tokens, places[i], bound);
    }
}

/* The answer with a new count, and with `middle` in place of what lies from `start` to `end`. */
static void rewrite_list(const struct alterer *alterer, struct piece count_token, size_t count,
                         struct piece cut, const char *middle, const char *description)
{
    const char *output = arena_format(
        alterer->arena, "%s%zu%s%s%s", between(alterer, alterer->answer, count_token.start), count,
        between(alterer, count_token.end, cut.start), middle, cut.end);
    add(alterer, (struct alteration){output, description, 0, NULL});
}

static void alter_items(const struct alterer *alterer, struct piece count_token, struct pieces list)
{
    size_t count = list.count;
    for (size_t i = 0; i < count; i++) {
        if (count > SHORT_LIST && i > 1 && i != count / 2 && i < count - 2)
            continue;
        struct piece cut = {i ? list.items[i - 1].end : list.items[i].start,
                            i || count == 1 ? list.items[i].end : list.items[1].start};
        rewrite_list(alterer, count_token, count - 1, cut, "",
                     arena_format(alterer->arena, "item %zu of %zu left out, and the count mended",
                                  i + 1, count));
    }
    if (count < 2)
        return;
    struct piece before = list.items[count - 2], last = list.items[count - 1];
    const char *gap = between(alterer, before.end, last.start);
    rewrite_list(alterer, count_token, count + 1, (struct piece){last.end, last.end},
                 arena_format(alterer->arena, "%s%s", gap, text_of(alterer, last)),
                 "its last item doubled, and the count mended");
    rewrite_list(alterer, count_token, count, (struct piece){before.start, last.end},
                 arena_format(alterer->arena, "%s%s%s", text_of(alterer, last), gap,
                              text_of(alterer, before)),
                 "its last two items swapped");
}

/* A token may count the rest of its line, the next line's tokens, or the lines that follow. */
static bool alter_counted(const struct alterer *alterer, struct piece token)
{
    int64_t count = 0;
    if (!text_to_integer(text_of(alterer, token), &count) || count < 1)
        return false;
    struct pieces lines = split(alterer->arena, token.end, "\n");
    struct pieces tokens = split(alterer->arena, token.end, BLANKS);
    size_t in_line = 0;
    while (in_line < tokens.count && tokens.items[in_line].end <= lines.items[0].end)
        in_line++;
    if (lines.count == (size_t)count)
        alter_items(alterer, token, lines);
    else if (in_line == (size_t)count)
        alter_items(alterer, token, (struct pieces){tokens.items, in_line});
    return lines.count == (size_t)count || in_line == (size_t)count;
}

void alter_list(struct arena *arena, const char *answer, struct alterations *made)
{
    struct alterer alterer = {arena, answer, made};
    struct pieces tokens = split(arena, answer, BLANKS);
    for (size_t i = 0; i < LESSER(tokens.count, COUNT_IS_WITHIN); i++) {
        if (alter_counted(&alterer, tokens.items[i]))
            return;
    }
}
