/*
 * Making a problem's own tests. What is made is kept in the cache's generated/, with a digest, and
 * under a key of the programs and inputs that make it. Paths are in scratch space, and on the heap.
 */
#pragma once

#include "jury/make.h"

/* What a recipe gives. */
struct generated {
    char *input;
    char *answer; /* NULL unless the recipe or its generator brings one */
};

void generated_free(struct generated *generated);

/* For a test whose recipe has a command, with its generator built, or a given input. */
enum making generate_input(struct sandbox_pool *pool, const struct jury_programs *programs,
                           const struct test *test, bool no_cache, struct generated *generated,
                           struct error *err);
/* The output of the test's solver, which must be built, on the test's input. */
enum making generate_answer(struct sandbox_pool *pool, const struct jury_programs *programs,
                            const struct test *test, bool no_cache, char **answer,
                            struct error *err);
/* Puts the test, and the line that it comes from, before an error. */
void generate_name_test(const struct test *test, struct error *err);

/* Gives each test the files that the package describes but does not hold. */
bool generate_missing(struct prepared_problem *prepared, const struct judge_options *options,
                      struct error *err);
