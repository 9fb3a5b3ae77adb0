/* The file vpl_evaluate.cases of Moodle's Virtual Programming Lab. */
#pragma once

#include "base/list.h"
#include "syntax/lines.h"

/* A text is NULL if the case does not have its key. */
struct vpl_case {
    size_t line;
    const char *name, *input;
    const char **outputs; /* any of which is right */
    size_t output_count;
    const char *grade_reduction, *fail_message, *program, *arguments, *exit_code, *variation;
    size_t swallowed_line; /* the first that looks like a key, but is part of an input or output */
};

struct vpl_cases {
    struct vpl_case *items;
    size_t count;
};

/* Everything goes into the arena. Errors name the line. */
bool vpl_cases_parse(struct lines *lines, struct arena *arena, struct vpl_cases *cases,
                     struct error *err);
