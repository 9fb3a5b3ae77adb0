/* What the files of the reader of CMS's Italian format share. */
#pragma once

#include "package/subtasks.h"
#include "package/yaml_keys.h"

struct cms {
    struct reader *reader;
    const cJSON *yaml;
    const char *manifest; /* its name */
    bool is_task_makers;  /* it has files that only task-maker reads */
    struct listing gen, inputs, outputs;
    struct subtasks all;
    bool has_recipe;   /* gen/GEN or gen/cases.gen lists the tests */
    bool has_subtasks; /* if not, the one in `all` only holds the tests */

    /* For each subtask, the run of a validator that its tests get; zeroed for none. */
    struct validator_args *validations;
    size_t validation_count;
};

/* gen.c: fills `all` from gen/cases.gen, gen/GEN or input/, whichever comes first. */
bool cms_read_tests(struct cms *cms);

/* scores.c: sets the points and rules of the subtasks, or replaces them as the manifest says. */
bool cms_read_scores(struct cms *cms);

/* checks.c: adds the promises in a solution's @check comments, once subtasks are declared. */
bool cms_read_checks(struct reader *reader, struct solution *solution);
