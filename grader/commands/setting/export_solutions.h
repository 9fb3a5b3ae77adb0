/* Grading the jury's solutions for an export. */
#pragma once

#include "export/writer.h"
#include "judge/prepared_problem.h"

/* A writer's context. */
struct export_judging {
    const struct prepared_problem *prepared;
    struct judge_options options;
};

/* A writer's `grade`. */
bool export_grade(struct writer *writer, const struct solution *solution, enum verdict *verdict,
                  double *score);
/* Refuses a problem on which a solution fails that is promised to pass every test. */
bool export_check_accepted(struct writer *writer);
