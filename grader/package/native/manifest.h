/* Reading the keys of problem.json. */
#pragma once

#include "base/json.h"
#include "package/subtasks.h"

/* manifest.c: each leaves its value alone if the key is absent. */

/* From 1 to `most`. */
bool manifest_whole(const cJSON *json, const char *key, int most, int *value, struct error *err);
bool manifest_choice(struct reader *reader, const cJSON *json, const char *key,
                     const char *const *choices, size_t *index);
/* A path from the problem's folder, which must be there. */
bool manifest_path(struct reader *reader, const cJSON *json, const char *key, const char **path);

/* tools.c */

/* Whether a file may be a program's source, or a program without an ending. */
bool native_may_be_program(struct reader *reader, const char *name);
/* The file or folder NAME or NAME.* among these entries, or NULL. Two sources are an error. */
bool native_find_program(struct reader *reader, const struct listing *listing, const char *name,
                         const char **path);
/* The kind, the jury's programs and their protocol. */
bool native_read_tools(struct reader *reader, const cJSON *json);

/* unit_tests.c: `placed` says for each function whether it is a test yet. */
bool native_read_unit_tests(struct reader *reader, const cJSON *json);
/* Puts those that `selector` names, if any, in the last subtask of `all`. */
bool native_place_unit_tests(struct reader *reader, const char *selector, bool *placed,
                             struct subtasks *all);
/* Adds the rest to the cases. */
bool native_add_unit_tests(struct reader *reader, bool has_subtasks, bool *placed,
                           struct subtasks *cases);

/* drivers.c: `manifest` is named if a language turns out to be unknown. */
bool native_read_drivers(struct reader *reader, const cJSON *json, const char *manifest);

/* cases.c */
bool native_read_match(struct reader *reader, const cJSON *json, struct comparison *comparison);
/* With "provides". */
bool native_read_setup(struct reader *reader, const cJSON *json);
/* Adds the "cases" to `cases`, as copies of `pattern`. */
bool native_read_cases(struct reader *reader, const cJSON *json, struct test pattern,
                       struct subtasks *cases);
/* Puts them in the last subtask of `all`, after the tests in files. */
bool native_place_cases(struct reader *reader, const struct subtasks *cases, struct subtasks *all);
