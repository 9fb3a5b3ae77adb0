/* A source as tokens, for languages that are written like C or like Python. */
#include "source/lexer.h"

#include "base/text.h"

#include <ctype.h>

enum { LONGEST_TEMPLATE = 64 }; /* in tokens */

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
    bool in_macro;
};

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

static size_t length_through(const char *at, size_t skipped, const char *closing)
{
    const char *end = strstr(at + skipped, closing);
    return end ? (size_t)(end - at) + strlen(closing) : strlen(at);
}

static size_t string_length(const char *at)
{
    size_t quotes = at[1] == *at && at[2] == *at ? 3 : 1;
    size_t length = quotes;
    while (at[length] && strncmp(at + length, at, quotes) != 0) {
        if (at[length] == '\n' && quotes == 1)
            return length;
        length += at[length] == '\\' && at[length + 1] ? 2 : 1;
    }
    return at[length] ? length + quotes : length;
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
    if (lexer->language->indents_blocks)
        return !lexer->depth && (last->kind == TOKEN_END || token_is(last, ":"));
    if (lexer->depth && !token_is(&items[lexer->open[lexer->depth - 1]], "{"))
        return false;
    if (token_is(last, ")"))
        return last->partner && token_is_any(&items[last->partner - 1], LIST("if", "for", "while"));
    return last->kind == TOKEN_END || token_is_any(last, LIST("{", "}", "else"));
}

static struct token *add(struct lexer *lexer, enum token_kind kind, size_t length)
{
    struct tokens *tokens = lexer->tokens;
    struct token token = {lexer->at, length, kind, starts_statement(lexer), tokens->count};
    lexer->at += length;
    struct token *added = PUSH(tokens->items, tokens->count);
    *added = token;
    return added;
}

static void add_symbol(struct lexer *lexer)
{
    const char *const *symbol = long_symbols;
    while (*symbol && !text_starts(lexer->at, *symbol))
        symbol++;
    size_t index = lexer->tokens->count;
    struct token *token =
        add(lexer, *lexer->at == ';' ? TOKEN_END : TOKEN_SYMBOL, *symbol ? strlen(*symbol) : 1);
    if (strchr("([{", *token->text)) {
        *PUSH(lexer->open, lexer->depth) = index;
    } else if (strchr(")]}", *token->text) && lexer->depth) {
        token->partner = lexer->open[--lexer->depth];
        lexer->tokens->items[token->partner].partner = index;
    } else if (index && token_is_any(token, LIST("*", "&")) && !lexer->language->indents_blocks &&
               is_blank(token->text[-1]) != is_blank(token->text[1])) {
        token->kind = TOKEN_OF_TYPE; /* a product has blanks on both sides or on neither */
    }
}

static void end_line(struct lexer *lexer)
{
    const struct tokens *tokens = lexer->tokens;
    bool ends = lexer->language->indents_blocks ? !lexer->depth : lexer->in_macro;
    if (ends && tokens->count && tokens->items[tokens->count - 1].kind != TOKEN_END)
        add(lexer, TOKEN_END, 0);
    lexer->in_macro = false;
}

/* The length of what is no token here, or 0. */
static size_t ignored_length(const struct lexer *lexer)
{
    const char *at = lexer->at;
    if (is_blank(*at))
        return 1;
    if (text_starts(at, "\\\n"))
        return 2;
    if (lexer->language->indents_blocks && text_starts(at, "\"\"\"") && starts_statement(lexer))
        return string_length(at); /* documentation */
    if (lexer->language->indents_blocks)
        return *at == '#' ? strcspn(at, "\n") : 0;
    if (*at == '#' && !lexer->in_macro && !defines_used_macro(lexer))
        return directive_length(at);
    if (text_starts(at, "/*"))
        return length_through(at, 2, "*/");
    return text_starts(at, "//") ? strcspn(at, "\n") : 0;
}

static void read_token(struct lexer *lexer)
{
    const char *at = lexer->at;
    lexer->in_macro = lexer->in_macro || *at == '#';
    if (text_starts(at, "R\"(") && !lexer->language->indents_blocks) {
        add(lexer, TOKEN_STRING, length_through(at, 3, ")\""));
    } else if (*at == '"' || *at == '\'') {
        add(lexer, TOKEN_STRING, string_length(at));
    } else if (is_digit(*at) || (*at == '.' && is_digit(at[1]))) {
        add(lexer, TOKEN_NUMBER, number_length(at));
    } else if (is_word_part(*at)) {
        struct token *word = add(lexer, TOKEN_NAME, word_length(at));
        if (token_is_any(word, lexer->language->keywords))
            word->kind = TOKEN_KEYWORD;
    } else {
        add_symbol(lexer);
    }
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

void tokens_read(const struct language *language, const char *text, struct tokens *tokens)
{
    struct lexer lexer = {.language = language, .text = text, .at = text, .tokens = tokens};
    while (*lexer.at) {
        if (*lexer.at == '\n')
            end_line(&lexer);
        size_t ignored = ignored_length(&lexer);
        lexer.at += ignored;
        if (!ignored)
            read_token(&lexer);
    }
    end_line(&lexer);
    free(lexer.open);
    if (!language->indents_blocks)
        mark_templates(tokens);
}

void tokens_free(struct tokens *tokens)
{
    free(tokens->items);
    *tokens = (struct tokens){0};
}
