/* What the files of the DMOJ reader share. */
#pragma once

#include "package/subtasks.h"
#include "package/yaml_keys.h"

/* A map in init.yml. A key that it lacks is taken from the map around it. */
struct dmoj_node {
    const cJSON *map;
    const struct dmoj_node *outer;
};

struct dmoj {
    struct reader *reader;
    struct dmoj_node root;
    const char *archive; /* the folder that it was unpacked into, or NULL */
    struct subtasks all;

    /* What the last test had, so that the tests that share it share what was made of it. */
    const cJSON *checker, *generator;
    struct comparison comparison;
    const char *generator_name;
};

/* dmoj.c */

/* The innermost map that has the key, or else the innermost one. */
const cJSON *dmoj_owner(const struct dmoj_node *node, const char *key);
/* The admitted path of a file in the problem's folder, or else in its archive. */
bool dmoj_file(struct dmoj *dmoj, const char *name, const char **path);

/* tools.c */

/* Sets dmoj->comparison, or the problem's checker, for a case. */
bool dmoj_read_checker(struct dmoj *dmoj, const struct dmoj_node *node);
bool dmoj_read_interactor(struct dmoj *dmoj);
bool dmoj_read_signature_grader(struct dmoj *dmoj);
/* The recipe of a case that has a generator. */
bool dmoj_read_recipe(struct dmoj *dmoj, const struct dmoj_node *node, struct test *test);

/* unbuffered.c: adds drivers under which C, C++ and Python need not flush their output. */
bool dmoj_unbuffer(struct reader *reader, struct drivers *drivers);

/* discover.c: the list of cases that the names in the archive imply. The caller deletes it. */
bool dmoj_discover(struct dmoj *dmoj, const cJSON *formats, cJSON **cases);
