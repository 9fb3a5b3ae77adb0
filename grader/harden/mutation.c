/* Matching a language's rules, such as "$value @ < @ => <=", against the tokens of a source. */
#include "harden/mutation.h"

#include "base/buffer.h"
#include "base/text.h"
#include "harden/formats.h"

#include <inttypes.h>

#define ARROW " =>"
#define NO_MATCH SIZE_MAX

enum { LEAST_LARGE = 100, LONGEST_TYPE = 3 };

/* Each gives the index past what it matches from `at` on, or NO_MATCH. */
typedef size_t wildcard(const struct tokens *tokens, size_t at);

static size_t one_if(bool matches, size_t at)
{
    return matches ? at + 1 : NO_MATCH;
}

/* A decimal whole number with any separators; *suffix is what follows its digits, such as LL. */
static bool read_number(const struct token *token, int64_t *value, const char **suffix)
{
    const char *at = token->text;
    if (!is_digit(*at) || (*at == '0' && is_digit(at[1])))
        return false;
    const char *end = at + token->length;
    for (*value = 0; at < end && (is_digit(*at) || *at == '_' || *at == '\''); at++) {
        if (*value > INT64_MAX / 10 - 1)
            return false;
        *value = is_digit(*at) ? *value * 10 + (*at - '0') : *value;
    }
    *suffix = at;
    return at + strspn(at, "lLuU") == end;
}

static size_t match_number(const struct tokens *tokens, size_t at)
{
    int64_t value = 0;
    const char *suffix = NULL;
    return one_if(read_number(&tokens->items[at], &value, &suffix), at);
}

static size_t match_large(const struct tokens *tokens, size_t at)
{
    const struct token *token = &tokens->items[at];
    int64_t value = 0;
    const char *suffix = NULL;
    if (read_number(token, &value, &suffix))
        return one_if(value >= LEAST_LARGE, at);
    return one_if(suffix && *suffix == 'e' && is_digit(suffix[1]), at);
}

static size_t match_start(const struct tokens *tokens, size_t at)
{
    return tokens->items[at].starts_statement ? at : NO_MATCH;
}

static size_t match_name(const struct tokens *tokens, size_t at)
{
    return one_if(tokens->items[at].kind == TOKEN_NAME, at);
}

static bool is_word_or_literal(const struct token *token)
{
    return token->kind == TOKEN_NAME || token->kind == TOKEN_NUMBER || token->kind == TOKEN_STRING;
}

static size_t match_value(const struct tokens *tokens, size_t at)
{
    const struct token *token = &tokens->items[at];
    return one_if(is_word_or_literal(token) || token_is_any(token, LIST(")", "]")), at);
}

static size_t match_assign(const struct tokens *tokens, size_t at)
{
    return one_if(token_is_any(&tokens->items[at], LIST("=", "+=", "-=", "*=", "/=", "//=", "%=",
                                                        "|=", "&=", "^=", "<<=", ">>=")),
                  at);
}

static bool opens_group(const struct tokens *tokens, size_t at)
{
    return tokens->items[at].partner > at && !token_is(&tokens->items[at], "{");
}

static size_t match_operand(const struct tokens *tokens, size_t at)
{
    const struct token *items = tokens->items;
    if (!is_word_or_literal(&items[at]) && !opens_group(tokens, at))
        return NO_MATCH;
    for (at = items[at].partner + 1; at + 1 < tokens->count;) {
        if (opens_group(tokens, at))
            at = items[at].partner + 1;
        else if (token_is_any(&items[at], LIST(".", "->", "::")))
            at += 2;
        else
            break;
    }
    return at;
}

/* Past whole brackets, up to the end of the statement or of the brackets around, or a stop. */
static size_t run_until(const struct tokens *tokens, size_t first, const char *const *stops)
{
    size_t at = first;
    while (at < tokens->count && tokens->items[at].kind != TOKEN_END &&
           tokens->items[at].partner >= at && !token_is_any(&tokens->items[at], stops))
        at = tokens->items[at].partner + 1;
    return at > first ? at : NO_MATCH;
}

static size_t match_rest(const struct tokens *tokens, size_t at)
{
    return run_until(tokens, at, NULL);
}

static size_t match_condition(const struct tokens *tokens, size_t at)
{
    return run_until(tokens, at, LIST(":", "else"));
}

static size_t match_clause(const struct tokens *tokens, size_t at)
{
    return run_until(tokens, at, LIST("&&", "||", "and", "or", "?", ":", ",", "if", "else", "for"));
}

static const struct {
    const char *name;
    wildcard *match;
} wildcards[] = {
    {"$start", match_start},         {"$name", match_name},     {"$number", match_number},
    {"$large", match_large},         {"$value", match_value},   {"$assign", match_assign},
    {"$operand", match_operand},     {"$clause", match_clause}, {"$rest", match_rest},
    {"$condition", match_condition},
};

static wildcard *find_wildcard(const char *word)
{
    for (size_t i = 0; *word == '$' && i < COUNT_OF(wildcards); i++) {
        if (text_is(word, wildcards[i].name))
            return wildcards[i].match;
    }
    return NULL;
}

/* The tokens that a match replaces. */
struct match {
    size_t first, end;
};

static bool match_at(const struct tokens *tokens, const char *const *words, size_t at,
                     struct match *match)
{
    size_t marks[2] = {at, NO_MATCH};
    size_t mark_count = 0;
    EACH (word, words) {
        if (text_is(*word, "@")) {
            marks[mark_count++ % 2] = at;
            continue;
        }
        if (at >= tokens->count)
            return false;
        const struct token *token = &tokens->items[at];
        wildcard *matcher = find_wildcard(*word);
        if (matcher)
            at = matcher(tokens, at);
        else if (text_is(*word, ";"))
            at = one_if(token->kind == TOKEN_END, at);
        else
            at = one_if(token->kind != TOKEN_OF_TYPE && token_is(token, *word), at);
        if (at == NO_MATCH)
            return false;
    }
    *match = (struct match){marks[0], LESSER(marks[1], at)};
    return match->end > match->first;
}

struct finder {
    const struct language *language;
    const char *text;
    struct tokens tokens;
    struct arena *arena;
    struct mutations *mutations;
    /* The mutations that start at each token, as lists of their indexes plus one. */
    size_t *last_at_token, *previous;
    const size_t *format_calls;
};

static void drop_finder(struct finder *finder)
{
    tokens_free(&finder->tokens);
    free(finder->last_at_token);
    free(finder->previous);
}

static const char *expand(const struct finder *finder, const char *replacement,
                          const struct token *first, const char *old)
{
    int64_t value = 0;
    const char *suffix = NULL;
    /* 9 - 1 is written 8, so that it is seen to repeat that change. */
    bool is_one_token = strlen(old) == first->length;
    bool above =
        text_is(replacement, "$above") || (is_one_token && text_is(replacement, "$old + 1"));
    bool below =
        text_is(replacement, "$below") || (is_one_token && text_is(replacement, "$old - 1"));
    if ((above || below) && read_number(first, &value, &suffix))
        return arena_format(finder->arena, "%" PRId64 "%.*s", above ? value + 1 : value - 1,
                            (int)(first->text + first->length - suffix), suffix);
    if (text_is(replacement, "$nothing"))
        return finder->language->syntax.indents_blocks ? "pass" : "";
    return arena_take(finder->arena, text_replace(replacement, "$old", old));
}

/* Two rules may make one change; and once `long long` has become `int`, its second word need not.
 */
static bool covers(const char *text, const struct mutation *earlier, const struct mutation *later)
{
    return earlier->rule < later->rule &&
           later->offset + later->length <= earlier->offset + earlier->length &&
           text_is(earlier->replacement, later->replacement) &&
           (earlier->length == later->length ||
            strspn(text + earlier->offset, "abcdefghijklmnopqrstuvwxyz ") >= earlier->length);
}

static bool is_covered(const struct finder *finder, const struct mutation *mutation, size_t first)
{
    for (size_t at = first - LESSER(first, (size_t)LONGEST_TYPE); at <= first; at++) {
        for (size_t next = finder->last_at_token[at]; next; next = finder->previous[next - 1]) {
            if (covers(finder->text, &finder->mutations->items[next - 1], mutation))
                return true;
        }
    }
    return false;
}

static void add_match(struct finder *finder, size_t rule, const char *replacement,
                      struct match match)
{
    const struct token *first = &finder->tokens.items[match.first];
    const struct token *last = &finder->tokens.items[match.end - 1];
    struct mutation mutation = {.offset = (size_t)(first->text - finder->text),
                                .length = (size_t)(last->text + last->length - first->text),
                                .rule = rule};
    SCOPED(drop_text) char *old = xstrndup(first->text, mutation.length);
    mutation.replacement = expand(finder, replacement, first, old);
    struct mutations *mutations = finder->mutations;
    if (text_is(old, mutation.replacement) || is_covered(finder, &mutation, match.first))
        return;
    if (finder->language->syntax.follows_includes)
        formats_follow(&finder->tokens, finder->format_calls, finder->text, match.first,
                       match.end - 1, finder->arena, &mutation);
    finder->previous = array_grow(finder->previous, mutations->count, sizeof *finder->previous);
    finder->previous[mutations->count] = finder->last_at_token[match.first];
    *ARENA_PUSH(finder->arena, mutations->items, mutations->count) = mutation;
    finder->last_at_token[match.first] = mutations->count;
}

static bool apply_rule(struct finder *finder, size_t number, const char *rule, struct error *err)
{
    const char *arrow = strstr(rule, ARROW);
    if (!arrow)
        return fail(err, 0, "write it as PATTERN => REPLACEMENT");
    SCOPED(drop_text) char *pattern = xstrndup(rule, (size_t)(arrow - rule));
    SCOPED(list_free) struct list words = list_of_pieces(pattern, " ");
    EACH (word, words.items) {
        if (**word == '$' && !find_wildcard(*word))
            return fail(err, 0, "%s is no wildcard; docs/harden.md lists them", *word);
    }
    const char *replacement = arrow + strlen(ARROW);
    replacement += strspn(replacement, " ");
    for (size_t at = 0; at < finder->tokens.count; at++) {
        struct match match;
        if (match_at(&finder->tokens, words.items, at, &match))
            add_match(finder, number, replacement, match);
    }
    return true;
}

static bool has_pattern_of(const char *const *rules, const char *other)
{
    const char *arrow = strstr(other, ARROW);
    EACH (rule, arrow ? rules : NULL) {
        if (strncmp(*rule, other, (size_t)(arrow - other) + strlen(ARROW)) == 0)
            return true;
    }
    return false;
}

/* Its own rules, then those that it borrows and has no pattern for itself. */
static bool gather_rules(const struct language *language, struct list *rules, struct error *err)
{
    for (size_t depth = 0; depth < language_count(); depth++) {
        SCOPED(list_free) struct list more = {0};
        EACH (rule, language->harden.mutations) {
            if (!has_pattern_of(rules->items, *rule))
                list_add(&more, *rule);
        }
        list_extend(rules, more.items);
        if (!language->harden.mutations_from)
            break;
        if (!language_find(language->harden.mutations_from, &language, err))
            return fail_in(err, "\"mutations_from\"");
    }
    return true;
}

bool mutations_find(const struct language *language, const char *text, struct arena *arena,
                    struct mutations *mutations, struct error *err)
{
    SCOPED(list_free) struct list rules = {0};
    if (!gather_rules(language, &rules, err))
        return fail_in(err, "language %s", language->id);
    SCOPED(drop_finder)
    struct finder finder = {language, text, .arena = arena, .mutations = mutations};
    tokens_read_live(language, text, &finder.tokens);
    finder.format_calls = formats_find_calls(&finder.tokens, arena);
    finder.last_at_token = xcalloc(finder.tokens.count + 1, sizeof *finder.last_at_token);
    for (size_t i = 0; i < rules.count; i++) {
        if (!apply_rule(&finder, i, rules.items[i], err))
            return fail_in(err, "language %s: the mutation \"%s\"", language->id, rules.items[i]);
    }
    return true;
}

/* Its own edit among those of its formats, in the order of the text. */
static struct text_edit edit_at(const struct mutation *mutation, size_t index)
{
    size_t own = 0;
    while (own < mutation->format_count && mutation->formats[own].offset <= mutation->offset)
        own++;
    return index == own
               ? (struct text_edit){mutation->offset, mutation->length, mutation->replacement}
               : mutation->formats[index - (index > own)];
}

struct text_edit mutation_extent(const struct mutation *mutation)
{
    struct text_edit first = edit_at(mutation, 0), last = edit_at(mutation, mutation->format_count);
    return (struct text_edit){first.offset, .length = last.offset + last.length - first.offset};
}

char *mutation_apply_within(const struct mutation *mutation, const char *text, size_t start,
                            size_t end)
{
    struct buffer changed = {0};
    for (size_t i = 0; i <= mutation->format_count; i++) {
        struct text_edit edit = edit_at(mutation, i);
        if (edit.offset < start || edit.offset + edit.length > end)
            continue;
        buffer_format(&changed, "%.*s%s", (int)(edit.offset - start), text + start,
                      edit.replacement);
        start = edit.offset + edit.length;
    }
    buffer_add(&changed, text + start, end - start);
    return buffer_take(&changed);
}

char *mutation_apply(const struct mutation *mutation, const char *text)
{
    return mutation_apply_within(mutation, text, 0, strlen(text));
}

int64_t mutation_line(const struct mutation *mutation, const char *text)
{
    return (int64_t)text_line_at(text, text + mutation->offset);
}

static void add_lines(struct buffer *diff, char sign, const char *lines)
{
    SCOPED(list_free) struct list each = list_of_pieces(lines, "\n");
    EACH (line, each.items)
        buffer_format(diff, "%s%c %s", diff->length ? "\n" : "", sign, *line);
}

char *mutation_diff(const struct mutation *mutation, const char *text)
{
    struct buffer removed = {0};
    SCOPED(buffer_free) struct buffer added = {0};
    for (size_t i = 0, end = 0; i <= mutation->format_count; i++) {
        struct text_edit edit = edit_at(mutation, i);
        size_t start = edit.offset;
        if (i && start <= end)
            continue;
        while (start && text[start - 1] != '\n')
            start--;
        start = LESSER(start + strspn(text + start, " \t"), edit.offset);
        end = edit.offset + edit.length + strcspn(text + edit.offset + edit.length, "\n");
        SCOPED(drop_text) char *before = xstrndup(text + start, end - start);
        SCOPED(drop_text) char *after = mutation_apply_within(mutation, text, start, end);
        add_lines(&removed, '-', before);
        add_lines(&added, '+', after);
    }
    if (added.length)
        buffer_format(&removed, "\n%s", added.bytes);
    return buffer_take(&removed);
}
