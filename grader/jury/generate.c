/* Making a problem's own tests, through the cache. */
#include "jury/generate.h"

#include "base/cache.h"
#include "base/file.h"
#include "base/places.h"
#include "judge/run_key.h"
#include "judge/workers.h"

#include <pthread.h>

#define SECTION "generated"

/* A file that is made once, and then found in the cache. */
struct made_file {
    struct digest key;
    char *path;
    int fd; /* to write it */
};

static void drop_made_file(struct made_file *file)
{
    free(take_text(&file->path));
    drop_fd(&file->fd);
}

static bool find(struct made_file *file)
{
    return cache_find_file(SECTION, file->key.hex, &file->path);
}

static bool begin(struct made_file *file, struct error *err)
{
    drop_made_file(file);
    return place_scratch_name(&file->path, err) && file_create(file->path, 0644, &file->fd, err);
}

static void keep(const struct made_file *file)
{
    cache_keep_file(SECTION, file->key.hex, file->path);
}

void generated_free(struct generated *generated)
{
    free(take_text(&generated->input));
    free(take_text(&generated->answer));
}

static struct digest recipe_key(const struct program *generator, const struct recipe *recipe,
                                const char *part)
{
    struct hash hash = {0};
    hash_text(&hash, part);
    run_key_add_program(&hash, generator);
    make_hash_recipe(&hash, recipe);
    return hash_finish(&hash);
}

static enum making run_recipe(struct sandbox_pool *pool, const struct jury_programs *programs,
                              const struct recipe *recipe, bool no_cache,
                              struct generated *generated, struct error *err)
{
    const struct source *source = jury_generator(&programs->prepared->problem, recipe->command[0]);
    const struct program *generator = jury_built(programs, source);
    SCOPED(drop_made_file)
    struct made_file input = {recipe_key(generator, recipe, "input"), NULL, -1};
    SCOPED(drop_made_file)
    struct made_file answer = {recipe_key(generator, recipe, "answer"), NULL, -1};
    if (no_cache || !find(&input) || (recipe->answer_file && !find(&answer))) {
        if (!begin(&input, err) || (recipe->answer_file && !begin(&answer, err)))
            return MAKING_BROKE;
        struct input_order order = {.generator = source,
                                    .recipe = recipe,
                                    .most_bytes = invoke_tool_limits(0).output_bytes,
                                    .input = input.fd,
                                    .answer = recipe->answer_file ? answer.fd : 0,
                                    .cold = no_cache};
        enum making making = make_input(pool, programs, order, err);
        if (making != MAKING_DONE)
            return making;
        keep(&input);
        if (answer.path)
            keep(&answer);
    }
    struct stat status;
    generated->input = take_text(&input.path);
    if (answer.path && stat(answer.path, &status) == 0 &&
        (status.st_size || recipe->answer_on_errors))
        generated->answer = take_text(&answer.path);
    return MAKING_DONE;
}

enum making generate_input(struct sandbox_pool *pool, const struct jury_programs *programs,
                           const struct test *test, bool no_cache, struct generated *generated,
                           struct error *err)
{
    const struct recipe *recipe = test->recipe;
    enum making making = MAKING_DONE;
    if (recipe->command)
        making = run_recipe(pool, programs, recipe, no_cache, generated, err);
    else
        generated->input = xstrdup(recipe->given_input);
    if (recipe->given_answer) {
        free(generated->answer);
        generated->answer = xstrdup(recipe->given_answer);
    }
    return making;
}

enum making generate_answer(struct sandbox_pool *pool, const struct jury_programs *programs,
                            const struct test *test, bool no_cache, char **answer,
                            struct error *err)
{
    const struct prepared_problem *prepared = programs->prepared;
    const struct source *source = jury_solver(&prepared->problem, test);
    const struct program *solver = jury_built(programs, source);
    struct test unanswered = *test;
    unanswered.answer = NULL;
    struct test_run run = {
        .prepared = prepared, .program = solver, .test = &unanswered, .unchecked = true};
    struct run_key key;
    if (!run_key_make(&run, &key, err))
        return MAKING_BROKE;
    SCOPED(drop_made_file) struct made_file file = {key.digest, NULL, -1};
    if (no_cache || !find(&file)) {
        if (!begin(&file, err))
            return MAKING_BROKE;
        struct answer_order order = {
            solver, source->name, test, make_answer_limits(&prepared->problem), file.fd, false};
        enum making making = make_answer(pool, prepared, order, err);
        if (making != MAKING_DONE)
            return making;
        if (run_key_holds(&unanswered, &key))
            keep(&file);
    }
    *answer = take_text(&file.path);
    return MAKING_DONE;
}

void generate_name_test(const struct test *test, struct error *err)
{
    error_prefix(err, "test %s", test->name);
    if (test->recipe && test->recipe->origin)
        error_prefix(err, "%s", test->recipe->origin);
}

struct completion {
    struct prepared_problem *prepared;
    const struct judge_options *options;
    struct jury_programs programs;
    pthread_mutex_t mutex; /* guards the problem's arena and the count */
    size_t done;
    bool *needed; /* for each test */
};

static void drop_completion(struct completion *completion)
{
    jury_programs_free(&completion->programs);
    free(completion->needed);
}

static bool make_files(const struct completion *completion, struct sandbox_pool *pool,
                       struct test test, struct generated *made, struct error *err)
{
    const struct jury_programs *programs = &completion->programs;
    bool no_cache = completion->options->no_cache;
    if (!test.input && generate_input(pool, programs, &test, no_cache, made, err) != MAKING_DONE)
        return false;
    test.input = test.input ? test.input : made->input;
    if (test.answer || made->answer)
        return true;
    if (!jury_solver(&completion->prepared->problem, &test))
        return fail(err, 0, "it has no answer, and there is no accepted solution to make one");
    return generate_answer(pool, programs, &test, no_cache, &made->answer, err) == MAKING_DONE;
}

static bool complete_test(void *context, struct sandbox_pool *pool, size_t index, struct error *err)
{
    struct completion *completion = context;
    struct problem *problem = &completion->prepared->problem;
    struct test *test = &problem->tests[index];
    SCOPED(generated_free) struct generated made = {0};
    if (completion->needed[index] && !make_files(completion, pool, *test, &made, err)) {
        generate_name_test(test, err);
        return false;
    }
    pthread_mutex_lock(&completion->mutex);
    test->input = test->input ? test->input : arena_text(&problem->arena, made.input);
    test->answer = test->answer ? test->answer : arena_text(&problem->arena, made.answer);
    if (completion->options->progress)
        completion->options->progress("generating tests", ++completion->done, problem->test_count);
    pthread_mutex_unlock(&completion->mutex);
    return true;
}

bool generate_missing(struct prepared_problem *prepared, const struct judge_options *options,
                      struct error *err)
{
    const struct problem *problem = &prepared->problem;
    SCOPED(drop_completion)
    struct completion completion = {.prepared = prepared,
                                    .options = options,
                                    .programs.prepared = prepared,
                                    .mutex = PTHREAD_MUTEX_INITIALIZER};
    completion.needed = xcalloc(problem->test_count + 1, sizeof *completion.needed);
    completion.needed[0] = true; /* a checker is tried on it */
    for (size_t i = 0; i < problem->test_count; i++)
        completion.needed[problem->tests[i].same_as] |= !prepared->chosen || prepared->chosen[i];
    bool complete = true;
    EACH_IN (test, problem->tests, problem->test_count) {
        if (!completion.needed[test->same_as])
            continue;
        complete = complete && test->input && test->answer;
        if (!test->input && !jury_want_generator(&completion.programs, test) &&
            !(test->recipe && test->recipe->given_input))
            return fail(err, 0, "test %s has no input file, and no generator to make one",
                        test->name);
        if (!test->answer)
            jury_want_solver(&completion.programs, test);
    }
    if (!complete &&
        !(jury_build(&completion.programs, options, err) &&
          workers_each(options->jobs, problem->test_count, complete_test, &completion, err)))
        return false;
    EACH_IN (test, problem->tests, problem->test_count) {
        test->input = test->input ? test->input : problem->tests[test->same_as].input;
        test->answer = test->answer ? test->answer : problem->tests[test->same_as].answer;
    }
    return true;
}
