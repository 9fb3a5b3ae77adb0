/* What decides a run. */
#include "judge/run_key.h"

#include "base/text.h"
#include "compile/dependencies.h"
#include "model/test_key.h"
#include "sandbox/host_limits.h"
#include "source/driver.h"

void run_key_add_program(struct hash *hash, const struct program *program)
{
    hash_text(hash, program->digest.hex);
    if (program->copy)
        run_key_add_program(hash, program->copy);
    if (program->code)
        dependencies_hash_modules(hash, program->toolchain, program->code);
}

/* What decides the program's output, but for the test's files and the limits. */
static void add_task(struct hash *hash, const struct prepared_problem *prepared,
                     const struct program *program, const struct test *test)
{
    const struct problem *problem = &prepared->problem;
    run_key_add_program(hash, program);
    hash_number(hash,
                program->language && driver_starts_processes(&problem->drivers, program->language));
    test_key_add_task(hash, problem, test);
    run_key_add_program(hash, &prepared->interactor);
    run_key_add_program(hash, &prepared->manager);
    if (problem->most_passes > 1) { /* the checker makes the inputs of the later passes */
        test_key_add_checking(hash, problem, test);
        run_key_add_program(hash, &prepared->checker);
    }
}

static void add_check_result(struct hash *hash, const struct prepared_problem *prepared,
                             const struct test *test)
{
    test_key_add_checking(hash, &prepared->problem, test);
    run_key_add_program(hash, &prepared->checker);
}

static bool read_files(const struct test *test, struct run_key *key, struct error *err)
{
    struct hash content = {0}, stamps = {0};
    if (!test_key_add_files(&content, &stamps, test, err))
        return false;
    key->content = hash_finish(&content);
    key->stamps = hash_finish(&stamps);
    return true;
}

/* Adds what every run has: the test's files, and the host as the jury's tools find it. */
static bool finish(struct hash *hash, const char *purpose, const struct test *test,
                   struct run_key *key, struct error *err)
{
    if (!read_files(test, key, err))
        return false;
    struct run_limits for_tools = invoke_tool_limits(0);
    host_hash(hash, &for_tools);
    hash_list(hash, LIST(purpose, key->content.hex));
    key->digest = hash_finish(hash);
    return true;
}

bool run_key_make(const struct test_run *test_run, struct run_key *key, struct error *err)
{
    const struct prepared_problem *prepared = test_run->prepared;
    const struct test *test = test_run->test;
    const struct limits *limits = &test_run->limits;
    struct hash hash = {0};
    add_task(&hash, prepared, test_run->program, test);
    if (!test_run->unchecked)
        add_check_result(&hash, prepared, test);
    hash_bytes(&hash, limits, sizeof *limits);
    /* A contestant is told more about a sample. */
    HASH_NUMBERS(&hash, (double)test_run->stack_bytes, prepared->output_limit_fixed,
                 test_run->unchecked, test->sample);
    struct run_limits allowed = invoke_solution_limits(*limits);
    host_hash(&hash, &allowed);
    return finish(&hash, "run", test, key, err);
}

bool run_key_of_check(const struct prepared_problem *prepared, const struct test *test, int output,
                      struct run_key *key, struct error *err)
{
    struct hash hash = {0};
    add_check_result(&hash, prepared, test);
    SCOPED(drop_text) char *path = xformat("/proc/self/fd/%d", output);
    return hash_file(&hash, path, err) && finish(&hash, "check", test, key, err);
}

bool run_key_of_validation(struct hash validators, const struct jury *jury, const struct test *test,
                           struct run_key *key, struct error *err)
{
    test_key_add_validation(&validators, jury, test);
    return finish(&validators, "validation", test, key, err);
}

bool run_key_holds(const struct test *test, const struct run_key *key)
{
    struct run_key now;
    return read_files(test, &now, IGNORE_ERROR) && text_is(now.content.hex, key->content.hex) &&
           text_is(now.stamps.hex, key->stamps.hex);
}
