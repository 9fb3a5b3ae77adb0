/* What can be told of a source without compiling it, from its tokens. */
#pragma once

#include "source/lexer.h"

/* What a source is good for. */
struct scan_role {
    bool has_main;            /* by the language's main_marks */
    bool main_is_conditional; /* it stands within an #if, as a library's own test may */
    /* For a script: what its unindented lines do. */
    enum { SCRIPT_ONLY_DEFINES, SCRIPT_UNCLEAR, SCRIPT_IS_A_PROGRAM } script;
    bool solves_when_loaded; /* they both read the input and print, as no library's do */
};

struct scan {
    const struct language *language;
    struct tokens tokens;
    struct scan_role role;
    /* What it defines for other files: functions in C and in scripts, and classes in Java. */
    struct list names;
    struct list signatures; /* for each name: with its class and parameters' types, if it has any */
};

/* `scan` must be zeroed, and `code` must outlast it. */
void scan_code(const struct language *language, const char *code, struct scan *scan);
void scan_free(struct scan *scan);

/* Whether `user` takes more than its main from the module or class `name`, which is `used`. */
bool scan_uses_member(const struct scan *user, const char *name, const struct scan *used);
/* Whether it makes one of the language's process_calls. */
bool scan_starts_processes(const struct scan *scan);
/* Adds what is left of a source without its comments and the white space that means nothing. */
void scan_hash(struct hash *hash, const struct language *language, const char *code);
