/* Holding a problem's tests folder against its recipes. */
#include "jury/stale_check.h"

#include "base/content.h"
#include "base/path.h"
#include "base/text.h"
#include "judge/run_key.h"
#include "judge/workers.h"
#include "jury/marks.h"
#include "jury/regenerate.h"
#include "model/test_key.h"

#include <pthread.h>

struct stale_checker {
    const struct problem *problem;
    const struct judge_options *options;
    struct stale_check *check;
    struct jury_programs programs;
    struct digest *digests; /* of each of those, and then of the problem's tools */
    struct regenerator regenerator;
    struct regeneration *regenerations;
    size_t count;
    pthread_mutex_t mutex; /* guards these two */
    size_t done;
    bool stopped; /* by a fault that other tests would meet too, and perhaps as slowly */
};

static void drop_state(struct stale_checker *state)
{
    for (size_t i = 0; i < state->count; i++)
        regeneration_free(&state->regenerations[i]);
    free(state->regenerations);
    free(state->digests);
    jury_programs_free(&state->programs);
}

/* A test that the problem has, as far as its files go, once generating is done. */
static void files_of(const struct test *test, const char **input, const char **answer)
{
    const struct recipe *recipe = test->recipe;
    *input = recipe && recipe->input_place ? recipe->input_place : test->input;
    *answer = recipe && recipe->answer_place ? recipe->answer_place : test->answer;
}

/* A file in scratch space, such as an empty answer, has new times in every run. */
static void hash_state(struct hash *hash, const struct problem *problem, const char *path)
{
    struct stat status;
    if (path && !path_within(path, problem->allowed_root))
        hash_number(hash, hash_file(hash, path, IGNORE_ERROR));
    else if (path && stat(path, &status) == 0)
        hash_stamp(hash, &status, true);
    hash_text(hash, path && path_within(path, problem->allowed_root) ? path : NULL);
}

/* The mark that says that a test with these settings, and its files as they are now, is sound. */
static struct digest mark_of(const struct problem *problem, const struct test *test,
                             struct digest settings)
{
    const char *input = NULL, *answer = NULL;
    files_of(test, &input, &answer);
    struct hash hash = {0};
    hash_list(&hash, LIST("settled", settings.hex));
    hash_state(&hash, problem, input);
    hash_state(&hash, problem, answer);
    return hash_finish(&hash);
}

/* Once for each program, as looking at the modules that it can import takes a while. */
static void digest_programs(struct stale_checker *state)
{
    const struct jury_programs *programs = &state->programs;
    const struct prepared_problem *prepared = programs->prepared;
    state->digests = xcalloc(programs->count + 1, sizeof *state->digests);
    for (size_t i = 0; i < programs->count; i++) {
        struct hash hash = {0};
        run_key_add_program(&hash, &programs->items[i]->program);
        state->digests[i] = hash_finish(&hash);
    }
    struct hash hash = {0};
    run_key_add_program(&hash, &prepared->checker);
    run_key_add_program(&hash, &prepared->interactor);
    run_key_add_program(&hash, &prepared->manager);
    state->digests[programs->count] = hash_finish(&hash);
}

static void hash_program(struct hash *hash, const struct stale_checker *state,
                         const struct source *source)
{
    size_t at = 0;
    while (at < state->programs.count && state->programs.items[at]->source != source)
        at++;
    hash_text(hash, at < state->programs.count ? state->digests[at].hex : NULL);
}

static bool digest_settings(const struct stale_checker *state, const struct test *test,
                            struct digest *digest, struct error *err)
{
    const struct problem *problem = state->problem;
    const struct recipe *recipe = test->recipe;
    struct hash hash = {0};
    hash_number(&hash, state->regenerator.depth);
    if (recipe && recipe->command) {
        hash_program(&hash, state, jury_generator(problem, recipe->command[0]));
        make_hash_recipe(&hash, recipe);
    }
    hash_state(&hash, problem, recipe ? recipe->given_input : NULL);
    hash_state(&hash, problem, recipe ? recipe->given_answer : NULL);
    for (size_t i = 0; i < problem->jury.validator_count; i++)
        hash_program(&hash, state, &problem->jury.validators[i].source);
    test_key_add_validation(&hash, &problem->jury, test);
    hash_program(&hash, state, jury_solver(problem, test));
    hash_text(&hash, state->digests[state->programs.count].hex);
    test_key_add_task(&hash, problem, test);
    test_key_add_checking(&hash, problem, test);
    if (!content_add(&hash, NULL, test->files, err))
        return false;
    *digest = hash_finish(&hash);
    return true;
}

/* A test can be stale only if it has files, and generating has a say in one of them. */
static bool could_be_stale(const struct generated_list *list, const struct test *test)
{
    const struct recipe *recipe = test->recipe;
    if (!recipe || !test->input || !test->answer)
        return false;
    return ((recipe->command || recipe->given_input) && !recipe->yields) ||
           (recipe->input_place && generated_list_find(list, recipe->input_place)) ||
           (recipe->answer_place && generated_list_find(list, recipe->answer_place));
}

/* A generated input whose line is gone still lies among the tests. */
static bool is_left_over(const struct generated_list *list, const struct test *test)
{
    const struct recipe *recipe = test->recipe;
    struct holding holding;
    return test->input && !(recipe && (recipe->command || recipe->given_input)) &&
           generated_list_find(list, test->input) &&
           generated_list_inspect(list, test->input, &holding, IGNORE_ERROR) &&
           holding.kind == HOLDS_OURS;
}

static bool choose_tests(struct stale_checker *state, const bool *left_over, struct error *err)
{
    const struct problem *problem = state->problem;
    struct stale_check *check = state->check;
    bool thorough = state->regenerator.depth == CHECK_ALL_TESTS;
    for (size_t i = 0; i < problem->test_count; i++) {
        const struct test *test = &problem->tests[i];
        const bool *chosen = state->programs.prepared->chosen;
        if (left_over[i] || (chosen && !chosen[i]) ||
            (!thorough && !could_be_stale(&check->generated_list, test)))
            continue;
        PUSH(state->regenerations, state->count)->test = test;
        regeneration_want(&state->regenerator, test, &state->programs);
    }
    if (thorough)
        jury_want_validators(&state->programs, false);
    if (!jury_build(&state->programs, state->options, err))
        return false;
    digest_programs(state);
    size_t kept = 0;
    for (size_t i = 0; i < state->count; i++) {
        const struct test *test = state->regenerations[i].test;
        struct digest settings;
        if (!digest_settings(state, test, &settings, err))
            return false;
        if (!state->options->no_cache && mark_is_set(mark_of(problem, test, settings)))
            continue;
        check->settings[test - problem->tests] = settings;
        state->regenerations[kept++].test = test;
    }
    state->count = kept;
    return true;
}

/* A fault that the other tests would only repeat. */
static bool stops_the_rest(enum finding_kind kind)
{
    return kind == FINDING_GENERATOR_FAILED || kind == FINDING_UNSTEADY_GENERATOR ||
           kind == FINDING_REFERENCE_FAILED || kind == FINDING_BROKEN_VALIDATOR ||
           kind == FINDING_NO_ACCEPTED_SOLUTION || kind == FINDING_JUDGE_ERROR;
}

static bool go_on(struct stale_checker *state, const struct regeneration *done,
                  const char *activity)
{
    pthread_mutex_lock(&state->mutex);
    state->stopped |= done && stops_the_rest(done->fault.kind);
    if (done && state->options->progress)
        state->options->progress(activity, ++state->done, state->count);
    bool stopped = state->stopped;
    pthread_mutex_unlock(&state->mutex);
    return !stopped;
}

static bool make_one(void *context, struct sandbox_pool *pool, size_t index, struct error *err)
{
    (void)err;
    struct stale_checker *state = context;
    if (go_on(state, NULL, NULL)) {
        regeneration_make(pool, &state->regenerator, &state->regenerations[index]);
        go_on(state, &state->regenerations[index], "generating tests");
    }
    return true;
}

/* Where the package is only compared, a second run is needed only to explain a difference. */
static bool repeat_one(void *context, struct sandbox_pool *pool, size_t index, struct error *err)
{
    (void)err;
    struct stale_checker *state = context;
    struct regeneration *regeneration = &state->regenerations[index];
    bool differs = regeneration->changes[0].place || regeneration->fault.kind;
    if ((differs || state->regenerator.depth == CHECK_ALL_TESTS) && go_on(state, NULL, NULL)) {
        regeneration_repeat(pool, &state->regenerator, regeneration);
        go_on(state, regeneration, "repeating generators");
    }
    return true;
}

static void add_change(struct stale_check *check, struct change change)
{
    change.from = arena_text(&check->arena, change.from);
    *ARENA_PUSH(&check->arena, check->changes, check->change_count) = change;
}

static void gather(const struct stale_checker *state)
{
    struct stale_check *check = state->check;
    for (size_t i = 0; i < state->count; i++) {
        const struct regeneration *regeneration = &state->regenerations[i];
        struct stale_check_fault fault = regeneration->fault;
        fault.message = arena_text(&check->arena, fault.message);
        if (fault.kind)
            *ARENA_PUSH(&check->arena, check->faults, check->fault_count) = fault;
        for (size_t part = 0; part < COUNT_OF(regeneration->changes) && !fault.kind; part++) {
            if (regeneration->changes[part].place)
                add_change(check, regeneration->changes[part]);
        }
    }
    for (size_t i = 0; i < state->programs.count; i++) {
        const struct jury_program *item = state->programs.items[i];
        if (item->state == BUILD_SKIPPED)
            *ARENA_PUSH(&check->arena, check->skipped, check->skipped_count) = (struct warning){
                item->source->path, arena_text(&check->arena, item->reason.text), DOUBT_NONE};
    }
}

/* A file that someone else has put in a copy's place stays. */
static bool compare_copies(const struct jury *jury, struct stale_check *check, struct error *err)
{
    EACH_IN (copy, jury->copies, jury->copy_count) {
        struct holding holding;
        struct change change = {.place = copy->place, .from = copy->from};
        if (!generated_list_inspect(&check->generated_list, copy->place, &holding, err) ||
            !hash_of_file(copy->from, &change.digest, err))
            return false;
        change.kind = holding.kind == HOLDS_OURS ? CHANGE_REPLACE : CHANGE_ADD;
        if (holding.kind != HOLDS_THEIRS && !text_is(holding.digest.hex, change.digest.hex))
            add_change(check, change);
    }
    return true;
}

static void claim(const struct generated_list *list, const char *path, bool *claimed)
{
    const struct generated_file *entry = path ? generated_list_find(list, path) : NULL;
    if (entry)
        claimed[entry - list->entries] = true;
}

static bool find_unclaimed(const struct problem *problem, const bool *left_over,
                           struct stale_check *check, struct error *err)
{
    const struct generated_list *list = &check->generated_list;
    SCOPED(drop_memory) bool *claimed = xcalloc(list->count + 1, sizeof *claimed);
    for (size_t i = 0; i < problem->test_count; i++) {
        const char *input = NULL, *answer = NULL;
        files_of(&problem->tests[i], &input, &answer);
        claim(list, left_over[i] ? NULL : input, claimed);
        claim(list, left_over[i] ? NULL : answer, claimed);
    }
    for (size_t i = 0; i < problem->jury.copy_count; i++)
        claim(list, problem->jury.copies[i].place, claimed);
    for (size_t i = 0; i < list->count; i++) {
        const char *path = list->entries[i].path;
        struct holding holding;
        if (claimed[i] || generated_list_find(list, path) != &list->entries[i])
            continue;
        if (!generated_list_inspect(list, path, &holding, err))
            return false;
        if (holding.kind == HOLDS_OURS)
            add_change(check, (struct change){.kind = CHANGE_REMOVE, .place = path});
    }
    return true;
}

bool stale_check_take(const struct prepared_problem *prepared, const struct judge_options *options,
                      enum stale_check_depth depth, struct stale_check *check, struct error *err)
{
    const struct problem *problem = &prepared->problem;
    const char *folder = problem->jury.tests_folder;
    SCOPED(drop_state)
    struct stale_checker state = {.problem = problem,
                                  .options = options,
                                  .check = check,
                                  .programs.prepared = prepared,
                                  .mutex = PTHREAD_MUTEX_INITIALIZER};
    state.regenerator =
        (struct regenerator){&state.programs, &check->generated_list, depth, options->no_cache};
    if (folder && !generated_list_read(folder, &check->generated_list, err))
        return false;
    check->settings = arena_alloc(&check->arena, problem->test_count * sizeof *check->settings);
    bool *left_over = arena_alloc(&check->arena, problem->test_count * sizeof *left_over);
    for (size_t i = 0; i < problem->test_count; i++)
        left_over[i] = is_left_over(&check->generated_list, &problem->tests[i]);
    if (!choose_tests(&state, left_over, err) ||
        !workers_each(options->jobs, state.count, make_one, &state, err))
        return false;
    state.done = 0;
    if (!workers_each(options->jobs, state.count, repeat_one, &state, err))
        return false;
    gather(&state);
    return compare_copies(&problem->jury, check, err) &&
           find_unclaimed(problem, left_over, check, err);
}

void stale_check_settle(const struct problem *problem, const struct stale_check *check)
{
    for (size_t i = 0; i < problem->test_count; i++) {
        if (*check->settings[i].hex)
            mark_set(mark_of(problem, &problem->tests[i], check->settings[i]));
    }
}

const char *change_reason(const struct change *change)
{
    if (change->kind == CHANGE_ADD)
        return "it is missing";
    if (change->kind == CHANGE_REMOVE)
        return "it is stale: it was generated, but its test is gone";
    return change->is_answer ? "it is stale: the reference solution now gives another answer"
                             : "it is stale: the recipe now makes something else";
}

bool stale_check_require(const struct prepared_problem *prepared,
                         const struct judge_options *options, enum stale_check_depth depth,
                         struct error *err)
{
    SCOPED(stale_check_free) struct stale_check check = {0};
    if (!stale_check_take(prepared, options, depth, &check, err))
        return fail_in(err, "cannot tell whether the generated tests are up to date");
    if (check.fault_count)
        return fail(err, 0, "%s", check.faults[0].message);
    for (size_t i = 0; i < check.change_count; i++) {
        const struct change *change = &check.changes[i];
        if (change->kind != CHANGE_ADD)
            return fail(err, 0, "%s: %s; run `grader generate`",
                        problem_short_path(&prepared->problem, change->place),
                        change_reason(change));
    }
    stale_check_settle(&prepared->problem, &check);
    return true;
}

void stale_check_free(struct stale_check *check)
{
    generated_list_free(&check->generated_list);
    arena_free(&check->arena);
}
