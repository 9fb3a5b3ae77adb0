/* Verdicts, by the ids of the ICPC Contest API. */
#pragma once

#include <stdbool.h>

enum verdict {
    VERDICT_SKIP, /* not run; first, so that a zeroed result is never a pass */
    VERDICT_AC,
    VERDICT_WA,
    VERDICT_TLE,
    VERDICT_MLE,
    VERDICT_OLE,
    VERDICT_RTE,
    VERDICT_SV,
    VERDICT_CE,
    VERDICT_JE,
    VERDICT_COUNT,
};

/* A set of verdicts is an unsigned with one bit for each. */
#define VERDICT_BIT(verdict) (1U << (verdict))

/* "WA" */
const char *verdict_id(enum verdict verdict);
/* "wrong answer" */
const char *verdict_meaning(enum verdict verdict);
bool verdict_from_id(const char *id, enum verdict *verdict);

/* Run, and not accepted. */
static inline bool verdict_failed(enum verdict verdict)
{
    return verdict != VERDICT_AC && verdict != VERDICT_SKIP;
}
