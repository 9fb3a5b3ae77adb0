/* Who handed in what: the files of a class, matched to problems. */
#pragma once

#include "class/work.h"

struct hand_in {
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
    struct hand_in *hand_ins; /* by contestant */
    size_t hand_in_count;
};

/*
 * `operand` is a folder or an archive. Every contestant is added to the course's results, and
 * whatever cannot be graded as a finding. `roster` must be zeroed, and is the caller's to free.
 */
bool roster_read(const char *operand, struct course *course, struct roster *roster,
                 struct error *err);
void roster_free(struct roster *roster);

/* Makes one source of the selected files, copying them to scratch space if they need that. */
bool hand_in_assemble(const struct file_set *selection, struct arena *arena,
                      struct hand_in *hand_in, struct error *err);
/* Copies a file, and makes the folder for the copy. */
bool hand_in_copy_file(const char *from, const char *to, struct error *err);
