/* What can be told of a source without compiling it, by the words in its language's row. */
#pragma once

#include "source/language.h"

struct skim {
    char *tokens;        /* without comments, and with one space after each */
    struct list imports; /* the words that follow one of the language's import_words */
    struct list defined; /* its functions and classes, where braces show them */
    bool has_main;       /* by the language's main_marks */
    /* For a script: what its unindented lines do. */
    enum { SCRIPT_ONLY_DEFINES, SCRIPT_UNCLEAR, SCRIPT_IS_A_PROGRAM } script;
    bool solves_when_loaded; /* they both read the input and print, as no library's do */
};

/* `skim` must be zeroed. */
void skim_code(const struct language *language, const char *name, const char *code,
               struct skim *skim);
void skim_free(struct skim *skim);
