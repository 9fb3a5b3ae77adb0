/* Contestants by problems, ranked by total score. It borrows from the results. */
#pragma once

#include "model/results.h"
#include "report/formatting.h"

struct standing {
    struct contestant contestant;
    const char *label; /* the name to show: no two are the same */
    size_t rank;       /* from 1; equal totals share one */
    size_t solved;
    double total;                 /* of the weighted scores, less any late penalty */
    bool has_judge_error;         /* in a problem that counts, so that the total is not known */
    const struct grading **cells; /* the best submission for each problem, or NULL */
    size_t *indices;              /* of those among the gradings */
    bool *ungraded; /* for each problem: it has no grading, and work that may be for it was sent */
};

struct scoreboard {
    struct arena arena;
    struct set_problem *problems; /* in natural order */
    size_t problem_count;
    double most;                /* the highest total; INFINITY if it is unbounded or unknown */
    struct standing *standings; /* best first, then by label */
    size_t standing_count;
};

/* The results must list their problems. Everyone whom the results list, or a submission or a
 * finding names, has a row. */
struct scoreboard scoreboard_make(const struct results *results);
void scoreboard_free(struct scoreboard *board);

/* What a row's submission for a problem adds to its total; its own score if the problem counts for
 * nothing; NAN if it has no score. */
double standing_points(const struct scoreboard *board, const struct standing *row, size_t problem);
/* Whether all the work that counts was graded in full. */
bool standing_is_settled(const struct scoreboard *board, const struct standing *row);
/* The rank as "3", or as "?" after a judge error, which must not rank as no points. */
struct words standing_rank(const struct standing *row);
/* The total as "50", or as "50+" or "?" if it lacks some of the work: that is no mark. */
NEVER_NULL char *standing_total(const struct scoreboard *board, const struct standing *row);
/* Why the total is no mark, in a few words; NULL if all that was sent is graded. */
const char *standing_gap(const struct scoreboard *board, const struct standing *row);
