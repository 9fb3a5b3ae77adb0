/* What the parts of the writer of Kattis and DOMjudge packages share. */
#pragma once

#include "base/json.h"
#include "export/adapter.h"

struct export_test {
    const struct test *test;
    const char *name; /* its path under data/, without an extension */
    enum score_mode mode;
    double worth; /* a checker's points are out of this */
};

/* A folder of tests. These formats have one level of groups, under secret. */
struct export_group {
    const char *name; /* its path under data/ */
    size_t origin;    /* the problem's group that it comes from */
    struct export_test *tests;
    size_t test_count;
    enum score_rule rule; /* all or nothing, sum or min */
    double max_score;
    size_t *required; /* indexes of earlier ones; 0 is the samples */
    size_t required_count;
};

struct export
{
    struct writer *writer;
    const struct problem *problem;
    bool domjudge; /* the legacy format as DOMjudge reads it, and not 2025-09 */

    struct export_group *groups; /* the samples; then secret itself, or the groups under it */
    size_t group_count;
    double max_score;

    bool adapted;                   /* the output validator is behind the adapter */
    bool fixed_args;                /* it has its arguments built in, and is given none */
    const char **validator_names;   /* for each input validator; NULL if it is left out */
    const char *const *usual_flags; /* DOMjudge: the output validator's, for every test */
};

/* groups.c: fills `groups`, or refuses a way of scoring. */
bool export_plan_groups(struct export *export);
/* data.c */
bool export_data(struct export *export);
/* What the adapter is to assume for every test. It refuses tests that need different arguments. */
bool export_fixed_args(struct export *export, struct list *args);
/* tools.c */
bool export_tools(struct export *export);
/* submissions.c: the solutions and drivers. */
bool export_submissions(struct export *export);

/* kattis.c */

/* Takes over `value`. */
void export_set(cJSON *map, const char *key, cJSON *value);
cJSON *export_list(const char *const *words);
/* Writes a map as YAML, and deletes it. An empty one gives no file. */
bool export_yaml(struct export *export, const char *path, cJSON *map);
