/* Who handed in what: the files of a class, matched to problems. */
#pragma once

#include "class/work.h"

struct class_submission {
    const struct contestant *contestant;
    size_t problem; /* among the course's */

    /* As in struct source. The name is CONTESTANT/FILE. */
    const char *path, *name, *entry;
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

/* Makes one source of the selected files, copying them to scratch space if they need that. */
bool class_submission_assemble(const struct file_set *selection, struct arena *arena,
                               struct class_submission *class_submission, struct error *err);
/* Copies a file, and makes the folder for the copy. */
bool class_submission_copy_file(const char *from, const char *to, struct error *err);
