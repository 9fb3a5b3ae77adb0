/* A shell script cut into its simple commands. Nothing is expanded or run. */
#pragma once

#include "base/arena.h"

enum shell_joint { JOINT_NEXT, JOINT_AND, JOINT_OR, JOINT_PIPE };

struct shell_part {
    size_t start, end; /* in the text, after any keyword such as `then` */
    /* From the program's name on: no sudo, timeout, variables and redirections. May be empty. */
    const char *const *words;
    const char *const *inputs, *const *outputs; /* the files of its redirections */
    bool sets_variables;
    enum shell_joint joint; /* to the next */
};

struct shell_script {
    const char *text;
    struct shell_part *parts;
    size_t count;
    bool
        is_compound; /* it has brackets, keywords or a here-document, so parts may not be cut off */
};

/* Everything goes into the arena. What is in $(...) or back quotes stays within its word. */
bool shell_parse(const char *text, struct arena *arena, struct shell_script *script,
                 struct error *err);
/* The name of the part's program without its folder, or "". */
const char *shell_program(const struct shell_part *part);
