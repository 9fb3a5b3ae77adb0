/* The headers and modules that a source asks for. Most are a library's, and no file of its own. */
#pragma once

#include "base/arena.h"
#include "source/lexer.h"

struct import {
    const char *name;         /* as it is written; of a module, the last part */
    const char *const *paths; /* the files that it may mean, the likeliest first */
    bool from_importer;       /* they start at the folder of the file that asks */
    bool from_top;            /* or else at the program's folder, or at a library's */
    bool may_be_standard;     /* something of the language's own has that name, or may have */
};

struct imports {
    struct arena arena;
    struct import *items;
    size_t count;
};

/* Of the source called `name`. `imports` must be zeroed. */
void imports_read(const struct language *language, const char *name, const char *code,
                  struct imports *imports);
void imports_free(struct imports *imports);

/* If `#include` stands at `at`, what it names; else NULL. Heap. */
char *imports_header_at(const struct language *language, const char *at, bool *quoted);
