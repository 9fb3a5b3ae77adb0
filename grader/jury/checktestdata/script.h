/* A Checktestdata script as a tree. */
#pragma once

#include "jury/checktestdata/checktestdata.h"
#include "jury/checktestdata/value.h"

enum node_kind {
    /* Commands. Their `args` are as written; in SET, variables and values take turns. */
    NODE_SPACE,
    NODE_NEWLINE,
    NODE_EOF,
    NODE_INT,
    NODE_FLOAT,
    NODE_FLOATP,
    NODE_STRING,
    NODE_REGEX,
    NODE_ASSERT,
    NODE_SET,
    NODE_UNSET,
    /* Commands with a body. */
    NODE_REP,
    NODE_REPI,
    NODE_WHILE,
    NODE_WHILEI,
    NODE_IF,
    /* Other words. */
    NODE_ELSE,
    NODE_END,
    NODE_FIXED,
    NODE_SCIENTIFIC,
    /* Tests. */
    NODE_ISEOF,
    NODE_MATCH,
    NODE_UNIQUE,
    NODE_INARRAY,
    NODE_NOT,
    NODE_AND,
    NODE_OR,
    NODE_COMPARISON,
    /* Values. */
    NODE_STRLEN,
    NODE_ARITHMETIC,
    NODE_NUMBER,
    NODE_TEXT,
    NODE_VARIABLE, /* its `args` are its indexes */
};

struct nodes {
    const struct node **items;
    size_t count;
};

struct node {
    enum node_kind kind;
    const char *start, *end; /* in the script's text, without a body */
    struct nodes args, body, otherwise;
    const char *text; /* an operator, a name, or a literal without its escapes */
    size_t length;
    size_t slot; /* of a variable, or of the pattern of a REGEX */
    int height;
    enum value_kind sure_kind; /* of a value, if that is a float or a string for any input */
};

struct ctd_script {
    const char *text;
    struct nodes commands; /* the last is the EOF that every script implies */
    struct variable_name {
        const char *text;
        const char *first_use;
        bool is_assigned;
        bool is_searched; /* by an INARRAY */
    } * names;
    size_t name_count, pattern_count;
};
