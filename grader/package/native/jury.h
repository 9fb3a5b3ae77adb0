/* The parts of the native reader that concern a problem's setter. */
#pragma once

#include "base/json.h"
#include "package/pairs.h"

/* recipe.c: on each line a test's name, a generator and its arguments. */

/* Gives a pair without files for each test, and adds the generators. Errors name the line. */
bool native_read_recipe(struct reader *reader, const char *path, struct pairs *planned);

/* tests.c */

/* The tests on the disk and those of the recipe, in order. The solutions must have been read. */
bool native_find_tests(struct reader *reader, const cJSON *json, struct pairs *pairs);

/* promises.c */

/* Reads "scores" and "expect", once there are solutions and groups. */
bool native_read_promises(struct reader *reader, const cJSON *json);
