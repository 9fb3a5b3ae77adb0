/* What a check or a search came to, worked out and worded once for every format. */
#pragma once

#include "model/results.h"
#include "report/formatting.h"

struct conclusion {
    enum tone tone;
    const char *headline;  /* NULL if the results hold nothing to conclude from */
    const char *next_step; /* or NULL */
};

/* The texts live in `arena`. */
struct conclusion results_conclude(const struct results *results, struct arena *arena);

size_t results_count_findings(const struct results *results, enum severity severity);
/* No error, and every solution did as it promised. */
bool results_are_verified(const struct results *results);
/* What became of the changes to accepted solutions. The counts add up to all the changes. */
struct fate {
    size_t count;
    const char *meaning;
};
/* Those that befell any change; a row without a meaning ends the list. */
const struct fate *hardening_fates(const struct hardening *found, struct arena *arena);
