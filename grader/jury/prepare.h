/* Making a problem ready for judging. */
#pragma once

#include "judge/prepared_problem.h"

/*
 * For a problem whose problem is loaded: builds its tools and generates missing tests and answers.
 * A time limit of 0 is left for timing_infer().
 */
bool jury_prepare(struct prepared_problem *prepared, const struct judge_options *options,
                  struct error *err);
/* The first half of that: it builds the tools. */
bool jury_prepare_tools(struct prepared_problem *prepared, const struct judge_options *options,
                        struct error *err);
/* After either: refuses a problem in which a file that `grader generate` wrote is stale. */
bool jury_check_fresh(const struct prepared_problem *prepared, const struct judge_options *options,
                      struct error *err);
void prepared_problem_free(struct prepared_problem *prepared);

/* A submission as the problem wants it built. `language` may be NULL. */
struct source submission_source(const struct prepared_problem *prepared, const char *path,
                                const char *language);
