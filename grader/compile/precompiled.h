/* Compiling a C++ source with its opening lines precompiled. */
#pragma once

#include "compile/shared_build.h"
#include "source/leading_includes.h"

struct precompiled {
    struct leading_includes opening;
    size_t cuts_used; /* the header ends at the last of them */
    struct shared_build header;
    struct bundle rest; /* borrows all but its array of files, and `rest_code` */
    char *rest_code;
};

/*
 * Changes the compilation to use the longest header that there is for its source, or that would pay
 * to make now. `author` is the source's path, or NULL to make none. `precompiled` must be zeroed.
 */
void precompiled_apply(struct compilation *compilation, const char *author,
                       struct precompiled *precompiled);
/* After compiling: notes the longer headers that would have saved time. */
void precompiled_review(const struct compilation *compilation, const struct compiled *compiled,
                        const char *author, const struct precompiled *precompiled);
void precompiled_free(struct precompiled *precompiled);
