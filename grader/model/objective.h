/* Problems without answers, in which a scorer gives each output a raw number. */
#pragma once

#include "base/arena.h"

struct results;
struct test_result;

enum objective { OBJECTIVE_NONE, OBJECTIVE_MAX, OBJECTIVE_MIN };

/* "max" or "min"; NULL for none. */
const char *objective_name(enum objective objective);
bool objective_find(const char *name, enum objective *objective, struct error *err);

/* A decimal number as JSON writes it. A whole one keeps all its digits. */
const char *raw_score_from(struct arena *arena, const char *number);

/* One test, across the submissions to a problem. The arrays go by the results' gradings. */
struct scored_test {
    const char *name;
    const struct test_result **results; /* NULL where a grading has no say on it */
    double *shares;                     /* of the best raw score; 0 for a failure */
    double spread;                      /* between the greatest share and the least */
};

/* The problem's tests, those with the widest spread first. Returns how many. */
size_t objective_rate_tests(const struct results *results, const char *problem, struct arena *arena,
                            struct scored_test **tests);
/*
 * Gives each grading with an objective its total and its relative score. In a class, where
 * problems are added up and lower may be better, the relative score becomes the score.
 */
void objective_relate(struct results *results);
