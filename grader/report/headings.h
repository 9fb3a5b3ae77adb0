/* Findings under the headings that every format gives them. */
#pragma once

#include "model/results.h"

enum heading {
    HEADING_FINDINGS,
    HEADING_NOT_GRADED,
    HEADING_GRADEBOOK,
    HEADING_NOTES,
    HEADING_COUNT
};

/* "Not graded" */
const char *heading_title(enum heading heading);
/*
 * Results that hold only those findings. All go under HEADING_FINDINGS, unless they are about a
 * class; there a submission that met a judge error is one more under HEADING_NOT_GRADED.
 */
struct results findings_under(const struct results *results, enum heading heading);
