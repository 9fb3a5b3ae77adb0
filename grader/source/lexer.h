/* A source as tokens, by the comments and strings that its language's row names. */
#pragma once

#include "source/language.h"

enum token_kind {
    TOKEN_NAME,
    TOKEN_KEYWORD, /* one of the language's `keywords`, which never stand for a value */
    TOKEN_NUMBER,
    TOKEN_STRING,
    TOKEN_SYMBOL,
    TOKEN_OF_TYPE, /* looks like an operator, but is a template's bracket or a pointer's star */
    TOKEN_END,     /* a semicolon, or the line end that closes a statement or a directive */
    TOKEN_COMMENT, /* only from token_next() */
};

struct token {
    const char *text;
    size_t length;
    enum token_kind kind;
    bool starts_statement, starts_line;
    size_t partner; /* the index of the bracket that pairs with it, or else its own */
};

/* They point into the text. Comments are left out. */
struct tokens {
    struct token *items;
    size_t count;
    bool cut;       /* the text has more than four million */
    char *own_text; /* from tokens_load() */
};

/*
 * The next token or comment from `at` on, told by its own text alone: a name, number, string,
 * symbol or comment. At the end of the text its length is 0.
 */
struct token token_next(const struct language *language, const char *at);

/* `text` ends with a NUL, and need not be a valid program. `tokens` must be zeroed. */
void tokens_read(const struct language *language, const char *text, struct tokens *tokens);
/* Without what no run depends on: documentation, unused macros and other directives. */
void tokens_read_live(const struct language *language, const char *text, struct tokens *tokens);
/* Those of a file, by its ending. There are none if it is no code, or cannot be read. */
void tokens_load(const char *path, struct tokens *tokens);
void tokens_free(struct tokens *tokens);

/* Outside the tokens, an empty TOKEN_END. */
NEVER_NULL const struct token *token_at(const struct tokens *tokens, size_t index);
bool token_is(const struct token *token, const char *text);
bool token_is_any(const struct token *token, const char *const *texts);
/* A name or a keyword. */
bool token_is_word(const struct token *token);
/* Its text, and for a string what is between the quotes. */
NEVER_NULL char *token_copy(const struct token *token);

/* Whether these tokens, written with spaces between them as in "argv [ 2 ]", start at `index`. */
bool tokens_match(const struct tokens *tokens, size_t index, const char *row);
bool tokens_have(const struct tokens *tokens, const char *row);
