/* New inputs, each named by a seed and a size: from the problem's generator, or from a recipe. */
#pragma once

#include "jury/make.h"

/* Sizes up to this reach every recipe. */
#define RANDOM_INPUT_MOST_SIZE ((int64_t)100000)

/* A zeroed one is empty. */
struct random_inputs {
    const struct jury_programs *programs;
    bool without_recipes; /* set before planning, if the generator alone is wanted */
    struct recipe_choice {
        const struct test *test;
        int64_t size; /* the least that reaches it, by the length of the test's own input */
    } * lines;        /* smallest first */
    size_t line_count;
};

/* Whether the problem has a generator, or a test with a command. */
bool random_inputs_possible(const struct problem *problem);
/* For a prepared problem. It wants the generators, which the caller then builds. */
void random_inputs_plan(struct random_inputs *inputs, struct jury_programs *programs);
void random_inputs_free(struct random_inputs *inputs);

/*
 * Appends the input. If a recipe made it, *like is that recipe's test, whose settings it should
 * take; nobody has promised that such an input is valid. Otherwise *like is NULL. Thread-safe.
 */
enum making random_input_make(struct sandbox_pool *pool, const struct random_inputs *inputs,
                              int64_t seed, int64_t size, struct buffer *input,
                              const struct test **like, struct error *err);
