/* An error, warning or note about a problem or a file, as opposed to a verdict. */
#pragma once

#include <stdbool.h>

enum severity { SEVERITY_NOTE, SEVERITY_WARNING, SEVERITY_ERROR };

enum finding_kind {
    FINDING_UNKNOWN, /* in a stored document, a kind that this version does not have */
#define KIND(name, id, meaning) FINDING_##name,
#include "model/finding_kinds.h"
#undef KIND
    FINDING_KIND_COUNT
};

struct finding {
    enum severity severity;
    enum finding_kind kind;
    const char *problem, *file, *message;
    const char *contestant; /* whose file it is; that contestant is shown the message */
};

/* Such as "invalid-input"; NULL for FINDING_UNKNOWN. */
const char *finding_kind_id(enum finding_kind kind);
enum finding_kind finding_kind_from_id(const char *id);
/* Whether a finding about a class tells of work that has no grading, and is not just a warning. */
bool finding_is_of_ungraded(const struct finding *finding);
