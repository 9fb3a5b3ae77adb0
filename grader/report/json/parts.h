/* Parts of the results document, for the HTML page and the store of results. */
#pragma once

#include "report/json/fields.h"

#include <stdio.h>

/* Prints and deletes. An object that is left open takes more members, and then a "}". */
void json_print(cJSON *item, bool leave_open, FILE *out);
/* One more member of an open object: a list of records, each on a line of its own. */
void json_print_list(const char *key, const struct field *fields, const void *items, size_t count,
                     size_t size, FILE *out);
#define JSON_PRINT_LIST(key, fields, items, count, out)                                            \
    json_print_list(key, fields, items, count, sizeof *(items), out)
/* Makes `items` a new array, which ARENA_PUSH may add to. An absent list is an empty one. */
bool json_read_list(const cJSON *object, const char *key, const struct field *fields,
                    struct arena *arena, void *items, size_t *count, size_t size,
                    struct error *err);
#define JSON_READ_LIST(object, key, fields, arena, items, count, err)                              \
    json_read_list(object, key, fields, arena, &(items), &(count), sizeof *(items), err)

/* class.c and hardening.c: their members of the document. */
extern const struct field problem_fields[], source_fields[];
void json_print_class(const struct results *results, FILE *out);
bool json_read_class(const cJSON *root, struct results *results, struct error *err);
void json_print_hardening(const struct results *results, FILE *out);
bool json_read_hardening(const cJSON *root, struct results *results, struct error *err);

/* All but "results", left open. */
void json_open_document(const struct results *results, FILE *out);
/* All but "tests", left open. */
void json_open_grading(const struct grading *grading, FILE *out);

/* One element of "tests". */
NEVER_NULL cJSON *json_from_test(struct test_result test);
bool json_to_test(const char *text, struct arena *arena, struct test_result *test,
                  struct error *err);
