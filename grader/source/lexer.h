/* A source as tokens: just enough of its syntax to change it in ways that mostly still compile. */
#pragma once

#include "source/language.h"

enum token_kind {
    TOKEN_NAME,
    TOKEN_KEYWORD, /* one of the language's `keywords`, which never stand for a value */
    TOKEN_NUMBER,
    TOKEN_STRING,
    TOKEN_SYMBOL,
    TOKEN_OF_TYPE, /* looks like an operator, but is a template's bracket or a pointer's star */
    TOKEN_END,     /* a semicolon, or the line end that closes a statement or a macro */
};

struct token {
    const char *text;
    size_t length;
    enum token_kind kind;
    bool starts_statement;
    size_t partner; /* the index of the bracket that pairs with it, or else its own */
};

/* They point into the text. Comments, unused macros and other directives are left out. */
struct tokens {
    struct token *items;
    size_t count;
};

/* `text` ends with a NUL, and need not be a valid program. */
void tokens_read(const struct language *language, const char *text, struct tokens *tokens);
void tokens_free(struct tokens *tokens);

bool token_is(const struct token *token, const char *text);
bool token_is_any(const struct token *token, const char *const *texts);
