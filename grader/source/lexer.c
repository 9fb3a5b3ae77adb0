/* A source as tokens. */
#include "source/lexer.h"

#include "base/clean_text.h"
#include "base/text.h"

#include <ctype.h>

enum { LONGEST_TEMPLATE = 64, MOST_TOKENS = 4000000, LARGEST_LOADED_MIB = 16 };

/* For a row that names none. */
static const char *const *const usual_comments = LIST("//", "\n", "/*", "*/");
static const char *const *const usual_strings = LIST("\"\"\"", "\"\"\"", "\"", "\"", "'", "'");

/* Longest first. Any other character is a symbol by itself. */
static const char *const *const long_symbols =
    LIST(">>>=", "<<=", ">>=", ">>>", "<=>", "**=", "//=", "...", "<<", ">>",
         "<=", ">=", "==", "!=", "&&", "||", "++", "--",
         "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "->", "::", "**", "//", ":=");

struct lexer {
    const struct language *language;
    const char *text, *at;
    struct tokens *tokens;
    size_t *open; /* the brackets that are not closed yet */
    size_t depth;
    bool in_directive, starts_line;
    bool live_only;
};

const struct token *token_at(const struct tokens *tokens, size_t index)
{
    static const struct token none = {.text = "", .kind = TOKEN_END, .starts_line = true};
    return index < tokens->count ? &tokens->items[index] : &none;
}

bool token_is(const struct token *token, const char *text)
{
    return *token->text == *text && strlen(text) == token->length &&
           memcmp(token->text, text, token->length) == 0;
}

bool token_is_any(const struct token *token, const char *const *texts)
{
    EACH (text, texts) {
        if (token_is(token, *text))
            return true;
    }
    return false;
}

bool token_is_word(const struct token *token)
{
    return token->kind <= TOKEN_KEYWORD;
}

char *token_copy(const struct token *token)
{
    bool quoted = token->kind == TOKEN_STRING && token->length > 1;
    return quoted ? xstrndup(token->text + 1, token->length - 2)
                  : xstrndup(token->text, token->length);
}

bool tokens_match(const struct tokens *tokens, size_t index, const char *row)
{
    while (*row) {
        const struct token *token = token_at(tokens, index++);
        if (*token->text != *row || token->length != strcspn(row, " ") ||
            memcmp(token->text, row, token->length) != 0)
            return false;
        row += token->length + strspn(row + token->length, " ");
    }
    return true;
}

bool tokens_have(const struct tokens *tokens, const char *row)
{
    for (size_t i = 0; i < tokens->count; i++) {
        if (tokens_match(tokens, i, row))
            return true;
    }
    return false;
}

static bool is_word_part(char c)
{
    return (unsigned char)c > 127 || isalnum((unsigned char)c) || c == '_' || c == '$';
}

static size_t word_length(const char *at)
{
    size_t length = 0;
    while (is_word_part(at[length]))
        length++;
    return length;
}

static size_t number_length(const char *at)
{
    size_t length = 1;
    while (is_word_part(at[length]) || at[length] == '.' ||
           (at[length] == '\'' && is_digit(at[length + 1])) ||
           ((at[length] == '-' || at[length] == '+') && tolower(at[length - 1]) == 'e'))
        length++;
    return length;
}

/* The pair whose first text starts at `at`, or NULL. */
static const char *const *opened_at(const char *const *pairs, const char *at)
{
    for (; pairs && *pairs; pairs += 2) {
        if (**pairs == *at && text_starts(at, *pairs))
            return pairs;
    }
    return NULL;
}

/* A lone quote, as in Rust's 'a, spoils no more than its own line. */
static size_t enclosed_length(const char *at, const char *const *pair, bool escapes)
{
    const char *closer = pair[1];
    bool one_line = !closer[1] && strchr("\"'\n", *closer);
    for (size_t length = strlen(*pair);;
         length += escapes && at[length] == '\\' && at[length + 1] ? 2 : 1) {
        if (!at[length] || (one_line && at[length] == '\n'))
            return length;
        if (at[length] == *closer && text_starts(at + length, closer))
            return length + strlen(closer);
    }
}

static size_t symbol_length(const char *at)
{
    EACH (symbol, long_symbols) {
        if (**symbol == *at && text_starts(at, *symbol))
            return strlen(*symbol);
    }
    return *at != '\0';
}

struct token token_next(const struct language *language, const char *at)
{
    const struct language_syntax *syntax = &language->syntax;
    const char *const *usual = syntax->indents_blocks ? LIST("#", "\n") : usual_comments;
    struct token token = {0};
    for (; is_blank(*at) || (*at == '\\' && at[1] == '\n'); at += *at == '\\' ? 2 : 1)
        token.starts_line |= *at == '\n';
    token.text = at;
    const char *const *comment = opened_at(syntax->comments ? syntax->comments : usual, at);
    const char *const *raw = opened_at(syntax->raw_strings, at);
    const char *const *string =
        raw ? raw : opened_at(syntax->strings ? syntax->strings : usual_strings, at);
    if (comment) { /* in C, a backslash joins the next line to it */
        token.kind = TOKEN_COMMENT;
        token.length =
            enclosed_length(at, comment, syntax->follows_includes && *comment[1] == '\n');
    } else if (string) {
        token.kind = TOKEN_STRING;
        token.length = enclosed_length(at, string, !raw);
    } else if (is_digit(*at) || (*at == '.' && is_digit(at[1]))) {
        token.kind = TOKEN_NUMBER;
        token.length = number_length(at);
    } else if (is_word_part(*at)) {
        token.kind = TOKEN_NAME;
        token.length = word_length(at);
    } else {
        token.kind = TOKEN_SYMBOL;
        token.length = symbol_length(at);
    }
    return token;
}

/* Up to the line's end, past those that a backslash continues. */
static size_t directive_length(const char *at)
{
    size_t length = 0;
    while (at[length] && (at[length] != '\n' || at[length - 1] == '\\'))
        length++;
    return length;
}

/* Contestants' templates define dozens of macros, and each change to one costs a compilation. */
static bool defines_used_macro(const struct lexer *lexer)
{
    const char *at = lexer->at + 1 + strspn(lexer->at + 1, " \t");
    if (!text_starts(at, "define"))
        return false;
    at += strlen("define");
    at += strspn(at, " \t");
    SCOPED(drop_text) char *name = xstrndup(at, word_length(at));
    for (const char *use = lexer->text; *name && (use = strstr(use, name)); use++) {
        if (use != at && word_length(use) == strlen(name) &&
            (use == lexer->text || !is_word_part(use[-1])))
            return true;
    }
    return false;
}

static bool starts_statement(const struct lexer *lexer)
{
    const struct token *items = lexer->tokens->items;
    if (!lexer->tokens->count)
        return true;
    const struct token *last = &items[lexer->tokens->count - 1];
    if (lexer->language->syntax.indents_blocks)
        return !lexer->depth && (last->kind == TOKEN_END || token_is(last, ":"));
    if (lexer->depth && !token_is(&items[lexer->open[lexer->depth - 1]], "{"))
        return false;
    if (token_is(last, ")"))
        return last->partner && token_is_any(&items[last->partner - 1], LIST("if", "for", "while"));
    return last->kind == TOKEN_END || token_is_any(last, LIST("{", "}", "else"));
}

static struct token *add(struct lexer *lexer, struct token token)
{
    struct tokens *tokens = lexer->tokens;
    token.starts_statement = starts_statement(lexer);
    token.partner = tokens->count;
    struct token *added = PUSH(tokens->items, tokens->count);
    *added = token;
    return added;
}

static void settle_symbol(struct lexer *lexer, struct token *token)
{
    size_t index = token->partner;
    if (*token->text == ';') {
        token->kind = TOKEN_END;
    } else if (strchr("([{", *token->text)) {
        *PUSH(lexer->open, lexer->depth) = index;
    } else if (strchr(")]}", *token->text) && lexer->depth) {
        token->partner = lexer->open[--lexer->depth];
        lexer->tokens->items[token->partner].partner = index;
    } else if (index && token_is_any(token, LIST("*", "&")) &&
               !lexer->language->syntax.indents_blocks &&
               is_blank(token->text[-1]) != is_blank(token->text[1])) {
        token->kind = TOKEN_OF_TYPE; /* a product has blanks on both sides or on neither */
    }
}

static void end_line(struct lexer *lexer)
{
    const struct tokens *tokens = lexer->tokens;
    bool ends = lexer->language->syntax.indents_blocks ? !lexer->depth : lexer->in_directive;
    if (ends && token_at(tokens, tokens->count - 1)->kind != TOKEN_END)
        add(lexer, (struct token){.text = lexer->at + strcspn(lexer->at, "\n"), .kind = TOKEN_END});
    lexer->in_directive = false;
    lexer->starts_line = true;
}

static void read_token(struct lexer *lexer, struct token token)
{
    const struct language_syntax *syntax = &lexer->language->syntax;
    bool opens_directive = *token.text == '#' && syntax->follows_includes && !lexer->in_directive;
    bool documents =
        syntax->indents_blocks && text_starts(token.text, "\"\"\"") && starts_statement(lexer);
    lexer->at = token.text;
    if (lexer->live_only && opens_directive && !defines_used_macro(lexer)) {
        lexer->at += directive_length(token.text);
        return;
    }
    lexer->at += token.length;
    if (lexer->live_only && documents)
        return;
    lexer->in_directive |= opens_directive;
    token.starts_line = lexer->starts_line;
    lexer->starts_line = false;
    struct token *added = add(lexer, token);
    if (token.kind == TOKEN_NAME && token_is_any(added, syntax->keywords))
        added->kind = TOKEN_KEYWORD;
    else if (token.kind == TOKEN_SYMBOL)
        settle_symbol(lexer, added);
}

/* The index of the > that closes a template's <, with nothing but types between; or 0. */
static size_t template_end(const struct tokens *tokens, size_t first)
{
    ssize_t depth = 0;
    for (size_t i = first; i < tokens->count && i < first + LONGEST_TEMPLATE; i++) {
        const struct token *token = &tokens->items[i];
        if (token_is(token, "<"))
            depth++;
        else if (token_is_any(token, LIST(">", ">>", ">>>")))
            depth -= (ssize_t)token->length;
        else if (token->partner > i && !token_is(token, "{"))
            i = token->partner;
        else if (token->kind >= TOKEN_STRING &&
                 !token_is_any(token, LIST(",", "::", ".", "*", "&", "?")))
            return 0;
        if (depth <= 0)
            return depth ? 0 : i;
    }
    return 0;
}

static void mark_templates(struct tokens *tokens)
{
    for (size_t i = 1; i < tokens->count; i++) {
        if (!token_is(&tokens->items[i], "<") || tokens->items[i - 1].kind > TOKEN_KEYWORD)
            continue;
        for (size_t end = template_end(tokens, i); end >= i; end--) {
            if (tokens->items[end].kind == TOKEN_SYMBOL && strchr("<>*&", *tokens->items[end].text))
                tokens->items[end].kind = TOKEN_OF_TYPE;
        }
    }
}

static void read_all(struct lexer lexer)
{
    struct tokens *tokens = lexer.tokens;
    lexer.at = lexer.text;
    lexer.starts_line = true;
    for (struct token token;
         !tokens->cut && (token = token_next(lexer.language, lexer.at)).length;) {
        if (token.starts_line)
            end_line(&lexer);
        if (token.kind == TOKEN_COMMENT)
            lexer.at = token.text + token.length;
        else
            read_token(&lexer, token);
        tokens->cut = tokens->count > MOST_TOKENS;
    }
    end_line(&lexer);
    free(lexer.open);
    if (!lexer.language->syntax.indents_blocks)
        mark_templates(tokens);
}

void tokens_read(const struct language *language, const char *text, struct tokens *tokens)
{
    read_all((struct lexer){.language = language, .text = text, .tokens = tokens});
}

void tokens_read_live(const struct language *language, const char *text, struct tokens *tokens)
{
    read_all(
        (struct lexer){.language = language, .text = text, .tokens = tokens, .live_only = true});
}

void tokens_load(const char *path, struct tokens *tokens)
{
    const struct language *language = language_of_file(path);
    SCOPED(buffer_free) struct buffer text = {0};
    struct error ignored; /* building it reports that */
    if (!language_is_code(path) ||
        !clean_text_read(path, LARGEST_LOADED_MIB * MIB, &text, &ignored))
        return;
    tokens->own_text = buffer_take(&text);
    tokens_read(language ? language : language_of_header(path), tokens->own_text, tokens);
}

void tokens_free(struct tokens *tokens)
{
    free(tokens->items);
    free(tokens->own_text);
    *tokens = (struct tokens){0};
}
