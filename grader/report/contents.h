/* What a results document holds. Reports ask this, and never which command made it. */
#pragma once

#include "model/results.h"

enum part {
    PART_SUBMISSIONS,  /* gradings that stand for themselves, in none of the next three parts */
    PART_CLASS,        /* contestants, and their work */
    PART_VERIFICATION, /* the jury's solutions, held against what is promised of them */
    PART_SEARCH,       /* a search for a failing input */
    PART_HARDENING,
    PART_FILES, /* findings about files that were written, and a summary for each problem */
};

/* A part is there if it has any content, or if it is what the command set out to make. */
bool results_hold(const struct results *results, enum part part);
/* "Class results" */
const char *results_title(const struct results *results);
/* Whether this version writes documents with that "command". */
bool results_command_is_known(const char *command);
