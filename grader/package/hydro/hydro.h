/* What the files of the Hydro reader share. */
#pragma once

#include "package/subtasks.h"
#include "package/yaml_keys.h"

struct hydro {
    struct reader *reader;
    struct listing data;            /* testdata/, sorted */
    struct listing inputs, outputs; /* its folders input/ and output/ */
    cJSON *config;
    struct comparison comparison;
};

/* files.c */

/* The admitted path of a file that the configuration names. */
bool hydro_file(struct hydro *hydro, const char *name, const char **path);
/* Writes into the configuration the subtasks that Vijos's config.ini lists. */
bool hydro_convert_ini(struct hydro *hydro, const char *path);
/* Writes into the configuration the cases that the files' names imply. */
bool hydro_find_cases(struct hydro *hydro);

/* cases.c: declares the subtasks and tests of the configuration. */
bool hydro_read_cases(struct hydro *hydro);
