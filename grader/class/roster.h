/* Who handed in what: the files of a class, matched to problems. */
#pragma once

#include "class/work.h"

struct class_submission {
    const struct contestant *contestant;
    const char *attempt; /* if several are graded; else NULL */
    size_t problem;      /* among the course's */

    /* As in struct source. The name is CONTESTANT/FILE. */
    const char *path, *name;
    const struct own_file *own_files;
    size_t own_file_count;
    struct added_file *code; /* its sources and headers, the one that starts first */
    size_t code_count;
    struct digest tokens; /* of its code without white space and comments; "" if it has none */
};

struct roster {
    struct arena arena;
    struct download download;
    struct class_submission *submissions; /* by contestant */
    size_t submission_count;
};

/*
 * `operand` is a folder or an archive. Every contestant is added to the course's results, and
 * whatever cannot be graded as a finding. `roster` must be zeroed, and is the caller's to free.
 */
bool roster_read(const char *operand, struct course *course, struct roster *roster,
                 struct error *err);
void roster_free(struct roster *roster);

/* Outputs are copied to scratch space; a program's files stay where they are. */
bool class_submission_assemble(const struct work *work, const struct file_set *selection,
                               struct arena *arena, struct class_submission *submission,
                               struct error *err);
