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

/* One renewal at work. */
struct step {
    struct box_pool *pool;
    const struct renewing *renewing;
    struct renewal *renewal;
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

bool renewal_may_write(const struct ledger *ledger, const char *place)
{
    struct stat status;
    return place && (ledger_find(ledger, place) || lstat(place, &status) < 0);
}

static bool makes_input(const struct renewing *renewing, const struct recipe *recipe)
{
    return (recipe->command || recipe->given_input) && recipe->input_place &&
           (!recipe->yields || renewal_may_write(renewing->ledger, recipe->input_place));
}

/* Someone's own answer to a generated input is held against the reference: the input may be new. */
static bool needs_solver(const struct renewing *renewing, const struct test *test)
{
    const struct recipe *recipe = recipe_of(test);
    return renewal_may_write(renewing->ledger, recipe->answer_place) ||
           (renewing->depth == SURVEY_ALL && makes_input(renewing, recipe));
}

void renewal_want(const struct renewing *renewing, const struct test *test,
                  struct jury_programs *programs)
{
    if (makes_input(renewing, recipe_of(test)))
        jury_want_generator(programs, test);
    if (needs_solver(renewing, test))
        jury_want_solver(programs, test);
}

/* Always false. The reason is in step->err. */
static bool fault(struct step *step, const char *kind, bool broke)
{
    struct renewal *renewal = step->renewal;
    const struct recipe *recipe = step->recipe;
    generate_name_test(&step->test, &step->err);
    free(renewal->message);
    renewal->message = xstrdup(step->err.text);
    const char *file = recipe->input_place ? recipe->input_place : renewal->test->input;
    renewal->fault =
        (struct survey_fault){kind, file ? file : step->test.name, renewal->message, broke};
    return false;
}

static bool broke(struct step *step)
{
    return fault(step, "judge-error", true);
}

static bool made(struct step *step, enum making making, const char *kind)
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
    if (!ledger_inspect(step->renewing->ledger, place, &holding, &step->err) ||
        !ledger_digest(from, &digest, &step->err))
        return broke(step);
    bool differs = !text_is(holding.digest.hex, digest.hex);
    *theirs = differs && holding.kind == HOLDS_THEIRS;
    if (differs && !*theirs)
        step->renewal->changes[is_answer] =
            (struct change){holding.kind == HOLDS_OURS ? CHANGE_REPLACE : CHANGE_ADD, place, from,
                            digest, is_answer};
    return true;
}

static bool renew_input(struct step *step)
{
    const struct renewing *renewing = step->renewing;
    const struct recipe *recipe = step->recipe;
    struct generated *generated = &step->renewal->made;
    bool theirs = false;
    if (!makes_input(renewing, recipe))
        return true;
    if (!made(step,
              generate_input(step->pool, renewing->programs, &step->test, renewing->no_cache,
                             generated, &step->err),
              "generator-failed") ||
        !compare(step, recipe->input_place, generated->input, false, &theirs))
        return false;
    if (theirs && recipe->yields) {
        generated_free(generated);
        return true;
    }
    step->renewal->made_at = recipe->command ? time(NULL) : 0;
    step->test.input = generated->input;
    if (!theirs)
        return true;
    error_set(&step->err, 0,
              "%s is not what this line makes, and `grader generate` did not write it as it is; "
              "remove the file or the line",
              problem_short_path(step->problem, recipe->input_place));
    return fault(step, "file-in-the-way", false);
}

static bool validate(struct step *step)
{
    SCOPED(validity_free) struct validity validity = {0};
    if (!validate_input(step->pool, step->renewing->programs, &step->test, &validity, &step->err))
        return broke(step);
    if (validity.kind == INPUT_VALID)
        return true;
    bool invalid = validity.kind == INPUT_INVALID;
    error_set(&step->err, 0, "the validator %s %s%s", validity.objector->source.name,
              invalid ? "rejects the input: " : "", validity.message);
    return fault(step, invalid ? "invalid-input" : "broken-validator", false);
}

/* Sets *output to what should be accepted: the reference's output, or else NULL. */
static bool renew_answer(struct step *step, const char **output)
{
    const struct renewing *renewing = step->renewing;
    const char *place = step->recipe->answer_place;
    struct generated *generated = &step->renewal->made;
    bool theirs = true;
    if (!generated->answer && step->recipe->given_answer)
        generated->answer = xstrdup(step->recipe->given_answer);
    if (!generated->answer && needs_solver(renewing, &step->test) &&
        jury_solver(step->problem, &step->test)) {
        if (!made(step,
                  generate_answer(step->pool, renewing->programs, &step->test, renewing->no_cache,
                                  &generated->answer, &step->err),
                  "reference-failed"))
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
    return fault(step, "no-accepted-solution", false);
}

static bool check(struct step *step, const char *output)
{
    SCOPED(drop_fd) int file = -1;
    SCOPED(ruling_free) struct ruling ruling = {0};
    const struct prepared_problem *prepared = step->renewing->programs->prepared;
    bool is_answer = text_is(output, step->test.answer);
    if (!problem_has_outputs(step->problem) || (is_answer && !prepared->checker.compiled))
        return true;
    if (!file_open(output, &file, &step->err) ||
        !test_check_output(step->pool, prepared, &step->test, file, &ruling, &step->err))
        return broke(step);
    if (ruling.verdict == VERDICT_AC)
        return true;
    const char *why = ruling.message && *ruling.message ? ruling.message : "no reason is given";
    if (is_answer)
        error_set(&step->err, 0, "the checker does not accept the answer: %s", why);
    else
        error_set(&step->err, 0,
                  "the reference solution's output does not fit %s, which `grader generate` did "
                  "not write; remove that file if it is out of date: %s",
                  problem_short_path(step->problem, step->test.answer), why);
    return fault(step, "rejected-answer", false);
}

static struct step step_for(struct box_pool *pool, const struct renewing *renewing,
                            struct renewal *renewal)
{
    return (struct step){.pool = pool,
                         .renewing = renewing,
                         .renewal = renewal,
                         .problem = &renewing->programs->prepared->problem,
                         .recipe = recipe_of(renewal->test),
                         .test = *renewal->test};
}

bool renewal_make(struct box_pool *pool, const struct renewing *renewing, struct renewal *renewal)
{
    struct step step = step_for(pool, renewing, renewal);
    bool thorough = renewing->depth == SURVEY_ALL;
    const char *output = NULL;
    if (!renew_input(&step) || (thorough && !validate(&step)) || !renew_answer(&step, &output))
        return false;
    if (!output && !step.problem->answers_may_be_notes)
        output = step.test.answer;
    return !thorough || !output || check(&step, output);
}

bool renewal_repeat(struct box_pool *pool, const struct renewing *renewing, struct renewal *renewal)
{
    struct step step = step_for(pool, renewing, renewal);
    struct digest first, second;
    if (!renewal->made_at)
        return true;
    if (!ledger_digest(renewal->made.input, &first, &step.err))
        return broke(&step);
    const struct source *source = jury_generator(step.problem, step.recipe->command[0]);
    struct hash hash;
    hash_start(&hash);
    hash_list(&hash, LIST("repeats", first.hex));
    run_key_add_program(&hash, jury_built(renewing->programs, source));
    make_hash_recipe(&hash, step.recipe);
    struct digest mark = hash_finish(&hash);
    if (!renewing->no_cache && mark_is_set(mark))
        return true;
    /* A generator that is seeded with time(NULL) repeats itself within a second. */
    while (time(NULL) == renewal->made_at && !interrupted())
        usleep(10 * MS_US);
    SCOPED(generated_free) struct generated again = {0};
    if (!made(&step, generate_input(pool, renewing->programs, &step.test, true, &again, &step.err),
              "generator-failed"))
        return false;
    if (!ledger_digest(again.input, &second, &step.err))
        return broke(&step);
    if (text_is(first.hex, second.hex)) {
        mark_set(mark);
        return true;
    }
    error_set(&step.err, 0,
              "the generator %s gave two different inputs for the same arguments; seed its random "
              "numbers from its arguments, and not from the clock",
              source->name);
    return fault(&step, "unsteady-generator", false);
}

void renewal_free(struct renewal *renewal)
{
    generated_free(&renewal->made);
    free(take_text(&renewal->message));
}
