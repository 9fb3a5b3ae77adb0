/* New inputs from a seed and a size. */
#include "jury/random_input.h"

#include "base/clean_text.h"
#include "base/file.h"
#include "base/text.h"

#include <sys/stat.h>

enum { MOST_INPUT_MIB = 64, BYTES_PER_SIZE = 16 };

static bool has_command(const struct problem *problem, const struct test *test)
{
    return test->recipe && test->recipe->command &&
           jury_generator(problem, test->recipe->command[0]);
}

bool random_inputs_possible(const struct problem *problem)
{
    bool possible = problem->jury.generator.path;
    for (size_t i = 0; i < problem->test_count && !possible; i++)
        possible = has_command(problem, &problem->tests[i]);
    return possible;
}

static int compare_lines(const void *left, const void *right)
{
    const struct recipe_choice *a = left, *b = right;
    if (a->size != b->size)
        return a->size < b->size ? -1 : 1;
    return ORDER(a->test, b->test);
}

/* The tests of a range are neighbours, and come from one line. */
static bool repeats_last_line(const struct random_inputs *inputs, const struct recipe *recipe)
{
    return inputs->line_count && recipe->varied &&
           list_equal(recipe->varied, inputs->lines[inputs->line_count - 1].test->recipe->varied);
}

void random_inputs_plan(struct random_inputs *inputs, struct jury_programs *programs)
{
    const struct problem *problem = &programs->prepared->problem;
    const struct source *generator = &problem->jury.generator;
    inputs->programs = programs;
    if (generator->path)
        jury_want(programs, generator, "generator");
    for (size_t i = 0; i < problem->test_count && !inputs->without_recipes; i++) {
        const struct test *test = &problem->tests[i];
        struct stat status;
        /* Beside a generator that is made for this, guessing where a seed goes is not worth it. */
        if (!has_command(problem, test) || (generator->path && !test->recipe->varied) ||
            repeats_last_line(inputs, test->recipe) || stat(test->input, &status) < 0 ||
            status.st_size > MOST_INPUT_MIB * MIB)
            continue;
        jury_want_generator(programs, test);
        *PUSH(inputs->lines, inputs->line_count) = (struct recipe_choice){
            test, LESSER(status.st_size / BYTES_PER_SIZE, RANDOM_INPUT_MOST_SIZE / 2)};
    }
    SORT(inputs->lines, inputs->line_count, compare_lines);
}

void random_inputs_free(struct random_inputs *inputs)
{
    free(inputs->lines);
    *inputs = (struct random_inputs){0};
}

/* Neighbouring seeds must not pick in step with the sweeps of sizes. */
static uint64_t stir(int64_t seed)
{
    uint64_t bits = (uint64_t)seed * 0x9e3779b97f4a7c15U;
    return (bits ^ (bits >> 32)) * 0x9e3779b97f4a7c15U >> 32;
}

/* Any line within the size, or among the smallest; half of the time, one of the largest of them. */
static const struct test *choose_line(const struct random_inputs *inputs, int64_t seed,
                                      int64_t size)
{
    const struct recipe_choice *lines = inputs->lines;
    uint64_t dice = stir(seed);
    if (!inputs->line_count ||
        (inputs->programs->prepared->problem.jury.generator.path && dice & 1))
        return NULL;
    size_t first = 0, end = 1;
    while (end < inputs->line_count && lines[end].size <= GREATER(size, 2 * lines[0].size))
        end++;
    while (dice & 2 && first + 1 < end && lines[first].size < lines[end - 1].size / 4)
        first++;
    return lines[first + (dice >> 2) % (end - first)].test;
}

static enum making run(struct sandbox_pool *pool, const struct random_inputs *inputs,
                       const struct source *generator, const struct recipe *recipe,
                       struct buffer *input, struct error *err)
{
    SCOPED(drop_fd) int made = -1;
    if (!sandbox_input_new(&made, err))
        return MAKING_BROKE;
    struct input_order order = {.generator = generator,
                                .recipe = recipe,
                                .most_bytes = MOST_INPUT_MIB * MIB,
                                .input = made,
                                .may_be_empty = true};
    enum making making = make_input(pool, inputs->programs, order, err);
    if (making != MAKING_DONE)
        return making;
    if (!fd_read(made, 0, (size_t)fd_size(made), input)) {
        error_set(err, errno, "cannot read the input back");
        return MAKING_BROKE;
    }
    clean_text(input);
    return MAKING_DONE;
}

enum making random_input_make(struct sandbox_pool *pool, const struct random_inputs *inputs,
                              int64_t seed, int64_t size, struct buffer *input,
                              const struct test **like, struct error *err)
{
    const struct problem *problem = &inputs->programs->prepared->problem;
    const struct jury *jury = &problem->jury;
    SCOPED(list_free) struct list command = {0};
    *like = choose_line(inputs, seed, size);
    if (!*like && !jury->generator.path) {
        error_set(err, 0, "every test that the recipe makes is larger than %d MiB", MOST_INPUT_MIB);
        return MAKING_FAILED;
    }
    if (!*like) {
        list_add(&command, jury->generator.name);
        make_fill_in(jury->generator_args ? jury->generator_args : LIST(RECIPE_SEED, RECIPE_SIZE),
                     seed, size, &command);
        return run(pool, inputs, &jury->generator, &(struct recipe){.command = command.items},
                   input, err);
    }
    const struct recipe *own = (*like)->recipe;
    const struct source *generator = jury_generator(problem, own->command[0]);
    /* A testlib generator takes its seed from all its arguments, so one more gives a new input. */
    if (!own->varied)
        list_extend(&command, own->command);
    make_fill_in(own->varied ? own->varied : LIST(RECIPE_SEED), seed, size, &command);
    struct recipe recipe = *own;
    recipe.command = command.items;
    recipe.retries = 0;
    enum making making = run(pool, inputs, generator, &recipe, input, err);
    return making == MAKING_FAILED && !own->varied ? run(pool, inputs, generator, own, input, err)
                                                   : making;
}
