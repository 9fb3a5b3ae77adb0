/* One test, made anew and held against the files that it has. */
#include "jury/regenerate.h"

#include "base/clock.h"
#include "base/file.h"
#include "base/interrupt.h"
#include "base/path.h"
#include "base/text.h"
#include "judge/run_key.h"
#include "jury/marks.h"
#include "jury/validate.h"

/* One regeneration at work. */
struct step {
    struct sandbox_pool *pool;
    const struct regenerator *regenerator;
    struct regeneration *regeneration;
    const struct problem *problem;
    const struct recipe *recipe;
    struct test test; /* with the files that it will have */
    struct error err;
};

static const struct recipe no_recipe;

static const struct recipe *recipe_of(const struct test *test)
{
    return test->recipe ? test->recipe : &no_recipe;
}

/* Whether the file at `place` was generated or is absent, so that generating has a say in it. */
static bool may_write(const struct generated_list *list, const char *place)
{
    struct stat status;
    return place && (generated_list_find(list, place) || lstat(place, &status) < 0);
}

static bool makes_input(const struct regenerator *regenerator, const struct recipe *recipe)
{
    return (recipe->command || recipe->given_input) && recipe->input_place &&
           (!recipe->yields || may_write(regenerator->generated_list, recipe->input_place));
}

/* Someone's own answer to a generated input is held against the reference: the input may be new. */
static bool needs_solver(const struct regenerator *regenerator, const struct test *test)
{
    const struct recipe *recipe = recipe_of(test);
    return may_write(regenerator->generated_list, recipe->answer_place) ||
           (regenerator->depth == CHECK_ALL_TESTS && makes_input(regenerator, recipe));
}

void regeneration_want(const struct regenerator *regenerator, const struct test *test,
                       struct jury_programs *programs)
{
    if (makes_input(regenerator, recipe_of(test)))
        jury_want_generator(programs, test);
    if (needs_solver(regenerator, test))
        jury_want_solver(programs, test);
}

/* Always false. The reason is in step->err. */
static bool fault(struct step *step, enum finding_kind kind, bool broke)
{
    struct regeneration *regeneration = step->regeneration;
    const struct recipe *recipe = step->recipe;
    generate_name_test(&step->test, &step->err);
    free(regeneration->message);
    regeneration->message = xstrdup(step->err.text);
    const char *file = recipe->input_place ? recipe->input_place : regeneration->test->input;
    regeneration->fault = (struct stale_check_fault){kind, file ? file : step->test.name,
                                                     regeneration->message, broke};
    return false;
}

static bool broke(struct step *step)
{
    return fault(step, FINDING_JUDGE_ERROR, true);
}

static bool made(struct step *step, enum making making, enum finding_kind kind)
{
    return making == MAKING_DONE ||
           (making == MAKING_BROKE ? broke(step) : fault(step, kind, false));
}

/* Sets *theirs if the place holds something else, which is not ours to replace. */
static bool compare(struct step *step, const char *place, const char *from, bool is_answer,
                    bool *theirs)
{
    struct holding holding;
    struct digest digest;
    if (!generated_list_inspect(step->regenerator->generated_list, place, &holding, &step->err) ||
        !hash_of_file(from, &digest, &step->err))
        return broke(step);
    bool differs = !text_is(holding.digest.hex, digest.hex);
    *theirs = differs && holding.kind == HOLDS_THEIRS;
    if (differs && !*theirs)
        step->regeneration->changes[is_answer] =
            (struct change){holding.kind == HOLDS_OURS ? CHANGE_REPLACE : CHANGE_ADD, place, from,
                            digest, is_answer};
    return true;
}

static bool regenerate_input(struct step *step)
{
    const struct regenerator *regenerator = step->regenerator;
    const struct recipe *recipe = step->recipe;
    struct generated *generated = &step->regeneration->made;
    bool theirs = false;
    if (!makes_input(regenerator, recipe))
        return true;
    if (!made(step,
              generate_input(step->pool, regenerator->programs, &step->test, regenerator->no_cache,
                             generated, &step->err),
              FINDING_GENERATOR_FAILED) ||
        !compare(step, recipe->input_place, generated->input, false, &theirs))
        return false;
    if (theirs && recipe->yields) {
        generated_free(generated);
        return true;
    }
    step->regeneration->made_at = recipe->command ? time(NULL) : 0;
    step->test.input = generated->input;
    if (!theirs)
        return true;
    error_set(&step->err, 0,
              "%s is not what this line makes, and `grader generate` did not write it as it is; "
              "remove the file or the line",
              problem_short_path(step->problem, recipe->input_place));
    return fault(step, FINDING_FILE_IN_THE_WAY, false);
}

static bool validate(struct step *step)
{
    SCOPED(validity_free) struct validity validity = {0};
    if (!validate_input(step->pool, step->regenerator->programs, &step->test, &validity,
                        &step->err))
        return broke(step);
    if (validity.kind == INPUT_VALID)
        return true;
    bool invalid = validity.kind == INPUT_INVALID;
    error_set(&step->err, 0, "the validator %s %s%s", validity.objector->source.name,
              invalid ? "rejects the input: " : "", validity.message);
    return fault(step, invalid ? FINDING_INVALID_INPUT : FINDING_BROKEN_VALIDATOR, false);
}

/* Sets *output to what should be accepted: the reference's output, or else NULL. */
static bool regenerate_answer(struct step *step, const char **output)
{
    const struct regenerator *regenerator = step->regenerator;
    const char *place = step->recipe->answer_place;
    struct generated *generated = &step->regeneration->made;
    bool theirs = true;
    if (!generated->answer && step->recipe->given_answer)
        generated->answer = xstrdup(step->recipe->given_answer);
    if (!generated->answer && needs_solver(regenerator, &step->test) &&
        jury_solver(step->problem, &step->test)) {
        if (!made(step,
                  generate_answer(step->pool, regenerator->programs, &step->test,
                                  regenerator->no_cache, &generated->answer, &step->err),
                  FINDING_REFERENCE_FAILED))
            return false;
        *output = generated->answer;
    }
    if (place && generated->answer && !compare(step, place, generated->answer, true, &theirs))
        return false;
    if (!theirs)
        step->test.answer = generated->answer;
    else if (place && path_is_file(place))
        step->test.answer = place;
    if (step->test.answer)
        return true;
    error_set(&step->err, 0, "it has no answer, and there is no accepted solution to make one");
    return fault(step, FINDING_NO_ACCEPTED_SOLUTION, false);
}

static bool check(struct step *step, const char *output)
{
    SCOPED(drop_fd) int file = -1;
    SCOPED(check_result_free) struct check_result result = {0};
    const struct prepared_problem *prepared = step->regenerator->programs->prepared;
    bool is_answer = text_is(output, step->test.answer);
    if (!problem_has_outputs(step->problem) || (is_answer && !prepared->checker.compiled))
        return true;
    if (!file_open(output, &file, &step->err) ||
        !test_check_output(step->pool, prepared, &step->test, file, &result, &step->err))
        return broke(step);
    if (result.verdict == VERDICT_AC)
        return true;
    const char *why = result.message && *result.message ? result.message : "no reason is given";
    if (is_answer)
        error_set(&step->err, 0, "the checker does not accept the answer: %s", why);
    else
        error_set(&step->err, 0,
                  "the reference solution's output does not fit %s, which `grader generate` did "
                  "not write; remove that file if it is out of date: %s",
                  problem_short_path(step->problem, step->test.answer), why);
    return fault(step, FINDING_REJECTED_ANSWER, false);
}

/* A reference may choose among right answers at random, or round in another way on this machine. */
static void keep_answer_that_fits(struct step step, const char *output)
{
    struct regeneration trial = {.test = step.regeneration->test};
    struct change *changes = step.regeneration->changes;
    if (!output || changes[0].place || changes[1].kind != CHANGE_REPLACE ||
        !problem_has_outputs(step.problem))
        return;
    step.regeneration = &trial;
    step.test.answer = changes[1].place;
    if (check(&step, output))
        changes[1] = (struct change){0};
    regeneration_free(&trial);
}

static struct step step_for(struct sandbox_pool *pool, const struct regenerator *regenerator,
                            struct regeneration *regeneration)
{
    return (struct step){.pool = pool,
                         .regenerator = regenerator,
                         .regeneration = regeneration,
                         .problem = &regenerator->programs->prepared->problem,
                         .recipe = recipe_of(regeneration->test),
                         .test = *regeneration->test};
}

bool regeneration_make(struct sandbox_pool *pool, const struct regenerator *regenerator,
                       struct regeneration *regeneration)
{
    struct step step = step_for(pool, regenerator, regeneration);
    bool thorough = regenerator->depth == CHECK_ALL_TESTS;
    const char *output = NULL;
    if (!regenerate_input(&step) || (thorough && !validate(&step)) ||
        !regenerate_answer(&step, &output))
        return false;
    if (regenerator->depth == CHECK_FOR_JUDGING)
        keep_answer_that_fits(step, output);
    if (!output && !step.problem->answers_may_be_notes)
        output = step.test.answer;
    return !thorough || !output || check(&step, output);
}

bool regeneration_repeat(struct sandbox_pool *pool, const struct regenerator *regenerator,
                         struct regeneration *regeneration)
{
    struct step step = step_for(pool, regenerator, regeneration);
    struct digest first, second;
    if (!regeneration->made_at)
        return true;
    if (!hash_of_file(regeneration->made.input, &first, &step.err))
        return broke(&step);
    const struct source *source = jury_generator(step.problem, step.recipe->command[0]);
    struct hash hash = {0};
    hash_list(&hash, LIST("repeats", first.hex));
    run_key_add_program(&hash, jury_built(regenerator->programs, source));
    make_hash_recipe(&hash, step.recipe);
    struct digest mark = hash_finish(&hash);
    if (!regenerator->no_cache && mark_is_set(mark))
        return true;
    /* A generator that is seeded with time(NULL) repeats itself within a second. */
    while (time(NULL) == regeneration->made_at && !interrupted())
        usleep(10 * MS_US);
    SCOPED(generated_free) struct generated again = {0};
    if (!made(&step,
              generate_input(pool, regenerator->programs, &step.test, true, &again, &step.err),
              FINDING_GENERATOR_FAILED))
        return false;
    if (!hash_of_file(again.input, &second, &step.err))
        return broke(&step);
    if (text_is(first.hex, second.hex)) {
        mark_set(mark);
        return true;
    }
    error_set(&step.err, 0,
              "the generator %s gave two different inputs for the same arguments; seed its random "
              "numbers from its arguments, and not from the clock",
              source->name);
    return fault(&step, FINDING_UNSTEADY_GENERATOR, false);
}

void regeneration_free(struct regeneration *regeneration)
{
    generated_free(&regeneration->made);
    free(take_text(&regeneration->message));
}
