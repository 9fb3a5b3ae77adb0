/* Finding statements, conditions and starting values in a C or C++ source. */
#include "harden/sites.h"

#include "base/text.h"

enum { DEEPEST_STATEMENT = 200 };

struct finder {
    const struct tokens *tokens;
    const char *text;
    bool global_values;
    int depth;
    struct sites *sites;
};

static bool is(const struct finder *finder, size_t at, const char *row)
{
    return tokens_match(finder->tokens, at, row);
}

/* The index past a token, or past the brackets that it opens. */
static size_t past(const struct finder *finder, size_t at)
{
    return GREATER(token_at(finder->tokens, at)->partner, at) + 1;
}

/* The index of the first semicolon outside brackets, or `end`. */
static size_t find_end(const struct finder *finder, size_t at, size_t end)
{
    while (at < end && finder->tokens->items[at].kind != TOKEN_END)
        at = past(finder, at);
    return LESSER(at, end);
}

/* A directive or a label may not be written twice, and no two lambdas have one type. */
static void add_site(struct finder *finder, size_t first, size_t end, enum site_kind kind)
{
    const struct token *items = finder->tokens->items;
    for (size_t at = first; at < end; at++) {
        bool is_label =
            items[at].starts_statement && is(finder, at + 1, ":") && !is(finder, at, "default");
        if (is_label || is(finder, at, "#") ||
            (kind != SITE_STATEMENT && (is(finder, at, "{") || is(finder, at, ";"))))
            return;
    }
    if (first < end)
        *PUSH(finder->sites->items, finder->sites->count) = (struct site){
            (size_t)(items[first].text - finder->text),
            (size_t)(items[end - 1].text + items[end - 1].length - finder->text), kind};
}

static bool is_declaration(const struct finder *finder, size_t at)
{
    const struct tokens *tokens = finder->tokens;
    while (is(finder, at + 1, "::"))
        at += 2;
    const struct token *next = token_at(tokens, at + 1);
    return token_at(tokens, at)->kind == TOKEN_NAME && !is(finder, at, "new") &&
           (next->kind == TOKEN_NAME || next->kind == TOKEN_OF_TYPE || is(finder, at, "auto") ||
            (token_is_any(next, LIST("*", "&")) && token_at(tokens, at + 2)->kind == TOKEN_NAME));
}

/* The index of the next comma outside brackets and templates, or `end`. */
static size_t find_comma(const struct finder *finder, size_t at, size_t end)
{
    for (ssize_t angles = 0; at < end && (angles > 0 || !is(finder, at, ","));
         at = past(finder, at)) {
        const struct token *token = &finder->tokens->items[at];
        if (token->kind == TOKEN_OF_TYPE)
            angles += (*token->text == '<') - (*token->text == '>') * (ssize_t)token->length;
    }
    return LESSER(at, end);
}

static void read_values(struct finder *finder, size_t at, size_t end)
{
    for (size_t comma = 0; at < end && finder->depth < DEEPEST_STATEMENT; at = comma + 1) {
        comma = find_comma(finder, at, end);
        finder->depth++;
        if (is(finder, at, "{"))
            read_values(finder, at + 1, past(finder, at) - 1);
        else
            add_site(finder, at, comma, SITE_VALUE);
        finder->depth--;
    }
}

/* A constant may be an array's size, so only a table of constants is taken. */
static void read_declaration(struct finder *finder, size_t at, size_t end)
{
    bool is_constant = false;
    for (; at < end; at = past(finder, at)) {
        const struct token *token = &finder->tokens->items[at];
        if (token_is_any(token,
                         LIST("constexpr", "typedef", "using", "enum", "template", "struct")) ||
            (token_is(token, "static") && !finder->global_values))
            return;
        is_constant = (is_constant || token_is(token, "const")) && !token_is(token, "[");
        if (!is_constant && token_is(token, "=")) {
            size_t comma = find_comma(finder, at + 1, end);
            read_values(finder, at + 1, comma);
            at = comma;
        } else if (!is_constant && token_is_any(token, LIST("(", "{")) &&
                   token[-1].kind == TOKEN_NAME) {
            read_values(finder, at + 1, past(finder, at) - 1);
        }
    }
}

static size_t read_statement(struct finder *finder, size_t first, size_t end);

static void read_block(struct finder *finder, size_t brace, bool is_site)
{
    size_t end = past(finder, brace) - 1;
    for (size_t at = brace + 1; at < end;)
        at = read_statement(finder, at, end);
    if (is_site && end > brace)
        add_site(finder, brace + 1, end, SITE_STATEMENT);
}

static void read_lambdas(struct finder *finder, size_t at, size_t end)
{
    for (bool awaits_body = false; at < end; at++) {
        awaits_body |= is(finder, at, "[") && token_is_any(token_at(finder->tokens, at - 1),
                                                           LIST("=", ",", "(", "return"));
        if (awaits_body && is(finder, at, "{")) {
            read_block(finder, at, true);
            at = past(finder, at) - 1;
            awaits_body = false;
        }
    }
}

static void read_head(struct finder *finder, size_t word)
{
    size_t first = word + 2, end = past(finder, word + 1) - 1;
    size_t semicolon = find_end(finder, first, end);
    if (is(finder, word, "for") && semicolon < end) {
        size_t second = find_end(finder, semicolon + 1, end);
        if (is_declaration(finder, first))
            read_declaration(finder, first, semicolon);
        add_site(finder, semicolon + 1, second, SITE_CONDITION);
    } else if ((is(finder, word, "if") || is(finder, word, "while")) &&
               token_at(finder->tokens, first + 1)->kind != TOKEN_NAME) {
        add_site(finder, first, end, SITE_CONDITION);
    }
}

/* As `if`, `for`, or a macro such as rep(i, n) that stands for a loop's head. */
static bool has_head(const struct finder *finder, size_t at)
{
    const struct token *word = token_at(finder->tokens, at);
    const struct token *after = token_at(finder->tokens, past(finder, at + 1));
    return is(finder, at + 1, "(") &&
           (token_is_any(word, LIST("if", "for", "while", "switch")) ||
            (word->kind == TOKEN_NAME &&
             (after->kind == TOKEN_NAME || token_is_any(after, LIST("{", "if", "for", "while")))));
}

/* Returns the index past it. */
static size_t read_statement(struct finder *finder, size_t first, size_t end)
{
    size_t at = first;
    if (at >= end || finder->depth == DEEPEST_STATEMENT)
        return end;
    if (is(finder, at, "case") || is(finder, at + 1, ":")) {
        while (at < end && !is(finder, at, ":"))
            at++;
        return at + 1;
    }
    bool is_site = true;
    finder->depth++;
    if (is(finder, at, "{")) {
        read_block(finder, at, false);
        at = past(finder, at);
    } else if (has_head(finder, at)) {
        read_head(finder, at);
        at = past(finder, at + 1);
        if (is(finder, first, "switch") && is(finder, at, "{")) {
            read_block(finder, at, false);
            at = past(finder, at);
        } else {
            at = read_statement(finder, at, end);
        }
        if (is(finder, first, "if") && is(finder, at, "else"))
            at = read_statement(finder, at + 1, end);
    } else if (is(finder, at, "do")) {
        at = read_statement(finder, at + 1, end);
        if (is(finder, at, "while ("))
            read_head(finder, at);
        at = find_end(finder, at, end) + 1;
    } else {
        at = find_end(finder, at, end);
        is_site =
            !is(finder, first, "#") && !is(finder, first, "else") && !is_declaration(finder, first);
        if (is_declaration(finder, first))
            read_declaration(finder, first, at);
        read_lambdas(finder, first, at++);
    }
    finder->depth--;
    at = LESSER(at, end);
    if (is_site)
        add_site(finder, first, at, SITE_STATEMENT);
    return at;
}

/* The top of the file, or the inside of a namespace or a class. */
static void read_scope(struct finder *finder, size_t first, size_t end)
{
    bool has_parameters = false, has_value = false, is_constant = false, is_scope = false;
    for (size_t at = first; at < end; at = past(finder, at)) {
        const struct token *token = &finder->tokens->items[at];
        bool is_body = token_is(token, "{") && !has_value && (has_parameters || is_scope);
        if (token_is(token, "#"))
            first = (at = find_end(finder, at, end)) + 1;
        has_parameters |= token_is(token, "(");
        has_value |= token_is(token, "=") && !is(finder, at - 1, "operator") &&
                     !is(finder, first, "template");
        is_constant |= token_is(token, "constexpr");
        is_scope |= token_is_any(token, LIST("namespace", "struct", "class"));
        if (is_body && ++finder->depth < DEEPEST_STATEMENT && !has_parameters)
            read_scope(finder, at + 1, past(finder, at) - 1);
        else if (is_body && has_parameters && !is_constant)
            read_block(finder, at, true);
        else if (token->kind == TOKEN_END && finder->global_values && is_declaration(finder, first))
            read_declaration(finder, first, at);
        finder->depth -= is_body;
        if (is_body || token->kind == TOKEN_END || token_is(token, "#")) {
            first = past(finder, at);
            has_parameters = has_value = is_constant = is_scope = false;
        }
    }
}

static int by_place(const void *left, const void *right)
{
    const struct site *a = left, *b = right;
    if (a->start != b->start)
        return a->start < b->start ? -1 : 1;
    return (a->end < b->end) - (a->end > b->end);
}

void sites_find(const struct tokens *tokens, const char *text, bool global_values,
                struct sites *sites)
{
    read_scope(&(struct finder){tokens, text, global_values, .sites = sites}, 0, tokens->count);
    SORT(sites->items, sites->count, by_place);
}

void sites_free(struct sites *sites)
{
    free(sites->items);
}
