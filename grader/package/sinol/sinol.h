/* What the files of the Sinol reader share. */
#pragma once

#include "package/subtasks.h"
#include "package/yaml_keys.h"

struct sinol {
    struct reader *reader;
    const cJSON *config;
    const char *id; /* that the names of its files start with */
    struct listing programs, inputs, answers;
    bool is_icpc;
    struct subtasks all;
};

/* sinol.c: the program in prog/ that is named by the id and `role`; without one, no path. */
bool sinol_find_tool(struct sinol *sinol, const char *role, struct source *source);

/* tests.c: declares the groups and tests. */
bool sinol_read_tests(struct sinol *sinol);
