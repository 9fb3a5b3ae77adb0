/* Contestants by problems, ranked by total score. It borrows from the results. */
#pragma once

#include "model/results.h"

struct standing {
    const char *contestant;
    size_t rank; /* from 1; equal totals share one */
    size_t solved;
    double total;
    const struct grading **cells; /* the best submission for each problem, or NULL */
};

struct scoreboard {
    struct arena arena;
    const char **problems; /* in natural order */
    size_t problem_count;
    struct standing *standings; /* best first, then by name */
    size_t standing_count;
};

/* Everyone whom a submission or a finding names as its contestant has a row. */
struct scoreboard scoreboard_make(const struct results *results);
void scoreboard_free(struct scoreboard *board);
