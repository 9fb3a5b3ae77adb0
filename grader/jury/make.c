/* Making one input or one answer. */
#include "jury/make.h"

#include "base/clock.h"
#include "base/file.h"
#include "base/text.h"
#include "compile/ending.h"
#include "judge/test_run.h"
#include "jury/work_folder.h"

#include <inttypes.h>
#include <stdio.h>

void make_fill_in(const char *const *words, int64_t seed, int64_t size, struct list *filled)
{
    SCOPED(drop_text) char *seed_text = xformat("%" PRId64, seed);
    SCOPED(drop_text) char *size_text = xformat("%" PRId64, size);
    EACH (word, words) {
        SCOPED(drop_text) char *seeded = text_replace(*word, RECIPE_SEED, seed_text);
        list_take(filled, text_replace(seeded, RECIPE_SIZE, size_text));
    }
}

void make_hash_recipe(struct hash *hash, const struct recipe *recipe)
{
    hash_list(hash, recipe->command + 1);
    hash_list(hash, recipe->retries ? recipe->varied : NULL);
    hash_number(hash, recipe->retries);
    hash_text(hash, recipe->input_file);
    hash_number(hash, recipe->may_print);
    hash_text(hash, recipe->answer_file);
    hash_number(hash, recipe->answer_on_errors);
    hash_text(hash, recipe->standard_input);
    hash_text(hash, recipe->header);
    hash_text(hash, recipe->footer);
    work_folder_hash(hash, recipe->folder);
}

static bool empty_file(int fd, struct error *err)
{
    return (ftruncate(fd, 0) == 0 && lseek(fd, 0, SEEK_SET) == 0) ||
           fail(err, errno, "cannot store the test");
}

/* Puts a file that the generator wrote, if there is one, in the place of what `to` holds. */
static bool collect(const struct invocation *run, const char *name, int to, bool *found,
                    struct error *err)
{
    SCOPED(drop_fd) int written = name && to ? sandbox_fetch(run->sandbox, name) : -1;
    *found = written >= 0;
    return !*found || (empty_file(to, err) && (fd_copy(written, to, fd_size(written)) ||
                                               fail(err, errno, "cannot store the test")));
}

static enum making collect_files(const struct invocation *run, const struct input_order *order,
                                 struct error *err)
{
    const struct recipe *recipe = order->recipe;
    bool has_input = false, has_answer = false;
    if (!collect(run, recipe->input_file, order->input, &has_input, err) ||
        !collect(run, recipe->answer_file, order->answer, &has_answer, err))
        return MAKING_BROKE;
    bool wrote_none = !has_input && recipe->input_file && !recipe->may_print;
    if (!wrote_none && (order->may_be_empty || fd_size(order->input) || has_answer))
        return MAKING_DONE;
    SCOPED(drop_text) char *errors = ending_errors(&run->result);
    if (wrote_none)
        error_set(err, 0, "the generator %s wrote no file %s", order->generator->name,
                  recipe->input_file);
    else
        error_set(
            err, 0,
            "the generator %s made an empty input; mend it, or keep an empty test as a file%s%s",
            order->generator->name, *errors ? ":\n" : "", errors);
    return MAKING_FAILED;
}

static bool add_text(int fd, const char *text, struct error *err)
{
    return !text || fd_write(fd, text, strlen(text)) || fail(err, errno, "cannot store the test");
}

/* The sandbox keeps only the ends of standard error, so a shell in it does the redirecting. */
static void send_errors_to(struct invocation *run, const char *file)
{
    invoke_wrap(run, LIST("/bin/sh", "-c", "exec \"$@\" 2>\"$0\"", file));
}

static enum making run_generator(struct sandbox_pool *pool, const struct jury_programs *programs,
                                 struct input_order *order, const char *const *args,
                                 struct error *err)
{
    const struct recipe *recipe = order->recipe;
    const struct program *generator = jury_built(programs, order->generator);
    SCOPED(invoke_free) struct invocation run = {.may_start_warm = !order->cold && !recipe->folder};
    struct run_limits limits = invoke_tool_limits(0);
    limits.output_bytes = order->most_bytes;
    if (!invoke_prepare(pool, generator, SANDBOX_TOOL, limits, &run, err) ||
        (recipe->folder &&
         !work_folder_enter(&run, recipe->folder, programs, order->generator, err)))
        return MAKING_BROKE;
    const char *given = recipe->standard_input;
    if (recipe->answer_on_errors)
        send_errors_to(&run, recipe->answer_file);
    invoke_add_args(&run, args);
    const char *const written[] = {order->recipe->input_file, order->recipe->answer_file};
    for (size_t i = 0; i < COUNT_OF(written); i++) {
        if (written[i]) /* one may lie in the generator's folder */
            unlinkat(sandbox_work_folder(run.sandbox), written[i], 0);
    }
    if (!recipe->input_file || recipe->may_print)
        invoke_output_fd(&run, &order->input);
    if ((given && !invoke_input_bytes(&run, given, strlen(given), err)) ||
        !add_text(order->input, recipe->header, err) || !invoke_run(&run, err) ||
        !add_text(order->input, recipe->footer, err))
        return MAKING_BROKE;
    if (run_succeeded(&run.result.facts))
        return collect_files(&run, order, err);
    SCOPED(drop_text) char *ending = ending_with_errors(&run.result, &run.spec.limits);
    error_set(err, 0, "the generator %s %s", order->generator->name, ending);
    enum run_stop stop = run.result.facts.stop;
    bool outgrown = stop == STOP_CPU || stop == STOP_MEMORY || stop == STOP_OUTPUT;
    return outgrown ? MAKING_TOO_LARGE : MAKING_FAILED;
}

enum making make_input(struct sandbox_pool *pool, const struct jury_programs *programs,
                       struct input_order order, struct error *err)
{
    const struct recipe *recipe = order.recipe;
    enum making made = run_generator(pool, programs, &order, recipe->command + 1, err);
    for (int retry = 1; made == MAKING_FAILED && retry <= recipe->retries; retry++) {
        SCOPED(list_free) struct list args = {0};
        make_fill_in(recipe->varied + 1, recipe->seed + retry, 0, &args);
        made = empty_file(order.input, err) ? run_generator(pool, programs, &order, args.items, err)
                                            : MAKING_BROKE;
    }
    return made;
}

enum making make_solver_failed(const char *name, const struct test_result *result,
                               struct error *err)
{
    const unsigned limits =
        VERDICT_BIT(VERDICT_TLE) | VERDICT_BIT(VERDICT_MLE) | VERDICT_BIT(VERDICT_OLE);
    error_set(err, 0, "the reference solution %s gets %s: %s", name, verdict_id(result->verdict),
              result->message ? result->message : "");
    return result->verdict == VERDICT_JE           ? MAKING_BROKE
           : VERDICT_BIT(result->verdict) & limits ? MAKING_TOO_LARGE
                                                   : MAKING_FAILED;
}

enum making make_answer(struct sandbox_pool *pool, const struct prepared_problem *prepared,
                        struct answer_order order, struct error *err)
{
    struct test without_answer = *order.test;
    without_answer.answer = NULL;
    struct test_run test_run = {.prepared = prepared,
                                .program = order.solver,
                                .test = &without_answer,
                                .limits = order.limits,
                                .unchecked = true,
                                .may_start_warm = order.may_start_warm,
                                .copy_output = order.answer};
    SCOPED(arena_free) struct arena arena = {0};
    struct test_result result;
    test_run_judge(pool, &test_run, &arena, &result);
    return result.verdict == VERDICT_AC ? MAKING_DONE
                                        : make_solver_failed(order.name, &result, err);
}

struct limits make_answer_limits(const struct problem *problem)
{
    return (struct limits){.time_us = GREATER(10 * problem->limits.time_us, 30 * SECOND_US),
                           .memory_bytes = GREATER(problem->limits.memory_bytes, 2 * GIB),
                           .output_bytes = GIB};
}
