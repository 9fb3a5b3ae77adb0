/* The modules that a source asks for, by the syntax that its language's row names in `imports`. */
#pragma once

#include "base/list.h"

struct import_syntax {
    const char *name;
    /*
     * Adds each file that the source called `importer` may mean, by its name from the program's
     * folder. Most will not exist, since a library's modules are asked for in the same way.
     */
    void (*list)(const char *importer, const char *code, struct list *files);
};

/* NULL if there is none of that name, or `name` is NULL. */
const struct import_syntax *import_syntax_find(const char *name);
