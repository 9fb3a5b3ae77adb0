/* Making one input or one answer, in the sandbox. Nothing is cached here. Thread-safe. */
#pragma once

#include "base/hash.h"
#include "compile/invoke.h"
#include "jury/programs.h"

/* All but the first come with an error that names the program and says how it ended. */
enum making {
    MAKING_DONE,
    MAKING_FAILED,    /* the program did */
    MAKING_TOO_LARGE, /* it ran into a limit of time, memory or output */
    MAKING_BROKE,     /* the sandbox or another tool did */
};

/* One run of a generator. */
struct input_order {
    const struct source *generator; /* it must be built */
    const struct recipe *recipe;    /* the first word of its command is not used */
    int64_t most_bytes;
    /* Empty files. `answer` is 0 if none is wanted, and stays empty if the generator makes none. */
    int input, answer;
    bool cold;         /* start it afresh: a warm one has the same addresses in every run */
    bool may_be_empty; /* as one of many random inputs may */
};

enum making make_input(struct sandbox_pool *pool, const struct jury_programs *programs,
                       struct input_order order, struct error *err);
/* Adds all of a recipe that decides what its generator makes, but for the generator itself. */
void make_hash_recipe(struct hash *hash, const struct recipe *recipe);
/* A copy of `words` with the numbers in place of RECIPE_SEED and RECIPE_SIZE. */
void make_fill_in(const char *const *words, int64_t seed, int64_t size, struct list *filled);

/* One run of a solution on the input of `test`, whose own answer is not looked at. */
struct answer_order {
    const struct program *solver;
    const char *name; /* for messages */
    const struct test *test;
    struct limits limits;
    int answer;          /* an empty file */
    bool may_start_warm; /* as in struct test_run */
};

enum making make_answer(struct sandbox_pool *pool, const struct prepared_problem *prepared,
                        struct answer_order order, struct error *err);
/* What it means that the reference solution with this name got a result other than AC. */
enum making make_solver_failed(const char *name, const struct test_result *result,
                               struct error *err);
/* For a problem's own tests, with room to spare: a slow machine must not cost it its answers. */
struct limits make_answer_limits(const struct problem *problem);
