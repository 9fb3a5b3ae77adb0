/* The short facts that stand under a report's title. The texts live in the arena. */
#pragma once

#include "report/scoreboard.h"

/* Such as "17 contestants" and "1 not graded"; NULL ends the list. */
const char *const *results_facts(const struct results *results, struct arena *arena);
/* The same for results that list one contestant, and only that one's work. The total is first. */
const char *const *feedback_facts(const struct results *results, struct arena *arena);
