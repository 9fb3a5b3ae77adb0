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

struct surveying {
    const struct problem *problem;
    const struct judge_options *options;
    struct survey *survey;
    struct jury_programs programs;
    struct digest *digests; /* of each of those, and then of the problem's tools */
    struct renewing renewing;
    struct renewal *renewals;
    size_t count;
    pthread_mutex_t mutex; /* guards these two */
    size_t done;
    bool stopped; /* by a fault that other tests would meet too, and perhaps as slowly */
};

static void drop_surveying(struct surveying *surveying)
{
    for (size_t i = 0; i < surveying->count; i++)
        renewal_free(&surveying->renewals[i]);
    free(surveying->renewals);
    free(surveying->digests);
    jury_programs_free(&surveying->programs);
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
    struct error unread;
    if (path && !path_within(path, problem->reach))
        hash_number(hash, hash_file(hash, path, &unread));
    else if (path && stat(path, &status) == 0)
        hash_stamp(hash, &status, true);
    hash_text(hash, path && path_within(path, problem->reach) ? path : NULL);
}

/* The mark that says that a test with these settings, and its files as they are now, is sound. */
static struct digest mark_of(const struct problem *problem, const struct test *test,
                             struct digest settings)
{
    const char *input = NULL, *answer = NULL;
    files_of(test, &input, &answer);
    struct hash hash;
    hash_start(&hash);
    hash_list(&hash, LIST("settled", settings.hex));
    hash_state(&hash, problem, input);
    hash_state(&hash, problem, answer);
    return hash_finish(&hash);
}

/* Once for each program, as looking at the modules that it can import takes a while. */
static void digest_programs(struct surveying *surveying)
{
    const struct jury_programs *programs = &surveying->programs;
    const struct prepared_problem *prepared = programs->prepared;
    struct hash hash;
    surveying->digests = xcalloc(programs->count + 1, sizeof *surveying->digests);
    for (size_t i = 0; i < programs->count; i++) {
        hash_start(&hash);
        run_key_add_program(&hash, &programs->items[i]->program);
        surveying->digests[i] = hash_finish(&hash);
    }
    hash_start(&hash);
    run_key_add_program(&hash, &prepared->checker);
    run_key_add_program(&hash, &prepared->interactor);
    run_key_add_program(&hash, &prepared->manager);
    surveying->digests[programs->count] = hash_finish(&hash);
}

static void hash_program(struct hash *hash, const struct surveying *surveying,
                         const struct source *source)
{
    size_t at = 0;
    while (at < surveying->programs.count && surveying->programs.items[at]->source != source)
        at++;
    hash_text(hash, at < surveying->programs.count ? surveying->digests[at].hex : NULL);
}

static bool digest_settings(const struct surveying *surveying, const struct test *test,
                            struct digest *digest, struct error *err)
{
    const struct problem *problem = surveying->problem;
    const struct recipe *recipe = test->recipe;
    struct hash hash;
    hash_start(&hash);
    if (recipe && recipe->command) {
        hash_program(&hash, surveying, jury_generator(problem, recipe->command[0]));
        make_hash_recipe(&hash, recipe);
    }
    hash_state(&hash, problem, recipe ? recipe->given_input : NULL);
    hash_state(&hash, problem, recipe ? recipe->given_answer : NULL);
    for (size_t i = 0; i < problem->jury.validator_count; i++)
        hash_program(&hash, surveying, &problem->jury.validators[i].source);
    test_key_add_validation(&hash, &problem->jury, test);
    hash_program(&hash, surveying, jury_solver(problem, test));
    hash_text(&hash, surveying->digests[surveying->programs.count].hex);
    test_key_add_task(&hash, problem, test);
    test_key_add_ruling(&hash, problem, test);
    if (!content_add(&hash, NULL, test->files, err))
        return false;
    *digest = hash_finish(&hash);
    return true;
}

/* A test can be stale only if it has files, and generating has a say in one of them. */
static bool could_be_stale(const struct ledger *ledger, const struct test *test)
{
    const struct recipe *recipe = test->recipe;
    if (!recipe || !test->input || !test->answer)
        return false;
    return ((recipe->command || recipe->given_input) && !recipe->yields) ||
           (recipe->input_place && ledger_find(ledger, recipe->input_place)) ||
           (recipe->answer_place && ledger_find(ledger, recipe->answer_place));
}

/* A generated input whose line is gone still lies among the tests. */
static bool is_left_over(const struct ledger *ledger, const struct test *test)
{
    const struct recipe *recipe = test->recipe;
    struct holding holding;
    struct error unread;
    return test->input && !(recipe && (recipe->command || recipe->given_input)) &&
           ledger_find(ledger, test->input) &&
           ledger_inspect(ledger, test->input, &holding, &unread) && holding.kind == HOLDS_OURS;
}

static bool choose_tests(struct surveying *surveying, const bool *left_over, struct error *err)
{
    const struct problem *problem = surveying->problem;
    struct survey *survey = surveying->survey;
    bool thorough = surveying->renewing.depth == SURVEY_ALL;
    for (size_t i = 0; i < problem->test_count; i++) {
        const struct test *test = &problem->tests[i];
        if (left_over[i] || (!thorough && !could_be_stale(&survey->ledger, test)))
            continue;
        PUSH(surveying->renewals, surveying->count)->test = test;
        renewal_want(&surveying->renewing, test, &surveying->programs);
    }
    if (thorough)
        jury_want_validators(&surveying->programs, false);
    if (!jury_build(&surveying->programs, surveying->options, err))
        return false;
    digest_programs(surveying);
    size_t kept = 0;
    for (size_t i = 0; thorough && i < surveying->count; i++) {
        const struct test *test = surveying->renewals[i].test;
        struct digest settings;
        if (!digest_settings(surveying, test, &settings, err))
            return false;
        if (!surveying->options->no_cache && mark_is_set(mark_of(problem, test, settings)))
            continue;
        survey->settings[test - problem->tests] = settings;
        surveying->renewals[kept++].test = test;
    }
    surveying->count = thorough ? kept : surveying->count;
    return true;
}

static bool go_on(struct surveying *surveying, const struct renewal *done, const char *activity)
{
    const char *kind = done && done->fault.kind ? done->fault.kind : "";
    pthread_mutex_lock(&surveying->mutex);
    surveying->stopped |=
        list_has(LIST("generator-failed", "unsteady-generator", "reference-failed",
                      "broken-validator", "no-accepted-solution", "judge-error"),
                 kind);
    if (done && surveying->options->progress)
        surveying->options->progress(activity, ++surveying->done, surveying->count);
    bool stopped = surveying->stopped;
    pthread_mutex_unlock(&surveying->mutex);
    return !stopped;
}

static bool make_one(void *context, struct box_pool *pool, size_t index, struct error *err)
{
    (void)err;
    struct surveying *surveying = context;
    if (go_on(surveying, NULL, NULL)) {
        renewal_make(pool, &surveying->renewing, &surveying->renewals[index]);
        go_on(surveying, &surveying->renewals[index], "generating tests");
    }
    return true;
}

/* Where the package is only compared, a second run is needed only to explain a difference. */
static bool repeat_one(void *context, struct box_pool *pool, size_t index, struct error *err)
{
    (void)err;
    struct surveying *surveying = context;
    struct renewal *renewal = &surveying->renewals[index];
    bool differs = renewal->changes[0].place || renewal->fault.kind;
    if ((differs || surveying->renewing.depth == SURVEY_ALL) && go_on(surveying, NULL, NULL)) {
        renewal_repeat(pool, &surveying->renewing, renewal);
        go_on(surveying, renewal, "repeating generators");
    }
    return true;
}

static void add_change(struct survey *survey, struct change change)
{
    change.from = arena_text(&survey->arena, change.from);
    *ARENA_PUSH(&survey->arena, survey->changes, survey->change_count) = change;
}

static void gather(const struct surveying *surveying)
{
    struct survey *survey = surveying->survey;
    for (size_t i = 0; i < surveying->count; i++) {
        const struct renewal *renewal = &surveying->renewals[i];
        struct survey_fault fault = renewal->fault;
        fault.message = arena_text(&survey->arena, fault.message);
        if (fault.kind)
            *ARENA_PUSH(&survey->arena, survey->faults, survey->fault_count) = fault;
        for (size_t part = 0; part < COUNT_OF(renewal->changes) && !fault.kind; part++) {
            if (renewal->changes[part].place)
                add_change(survey, renewal->changes[part]);
        }
    }
    for (size_t i = 0; i < surveying->programs.count; i++) {
        const struct jury_program *item = surveying->programs.items[i];
        if (item->state == BUILD_SKIPPED)
            *ARENA_PUSH(&survey->arena, survey->skipped, survey->skipped_count) =
                (struct remark){item->source->path, arena_text(&survey->arena, item->reason.text)};
    }
}

/* A file that someone else has put in a copy's place stays. */
static bool compare_copies(const struct jury *jury, struct survey *survey, struct error *err)
{
    for (const struct copied_file *copy = jury->copies; copy != jury->copies + jury->copy_count;
         copy++) {
        struct holding holding;
        struct change change = {.place = copy->place, .from = copy->from};
        if (!ledger_inspect(&survey->ledger, copy->place, &holding, err) ||
            !ledger_digest(copy->from, &change.digest, err))
            return false;
        change.kind = holding.kind == HOLDS_OURS ? CHANGE_REPLACE : CHANGE_ADD;
        if (holding.kind != HOLDS_THEIRS && !text_is(holding.digest.hex, change.digest.hex))
            add_change(survey, change);
    }
    return true;
}

static void claim(const struct ledger *ledger, const char *path, bool *claimed)
{
    const struct ledger_entry *entry = path ? ledger_find(ledger, path) : NULL;
    if (entry)
        claimed[entry - ledger->entries] = true;
}

static bool find_unclaimed(const struct problem *problem, const bool *left_over,
                           struct survey *survey, struct error *err)
{
    const struct ledger *ledger = &survey->ledger;
    SCOPED(drop_memory) bool *claimed = xcalloc(ledger->count + 1, sizeof *claimed);
    for (size_t i = 0; i < problem->test_count; i++) {
        const char *input = NULL, *answer = NULL;
        files_of(&problem->tests[i], &input, &answer);
        claim(ledger, left_over[i] ? NULL : input, claimed);
        claim(ledger, left_over[i] ? NULL : answer, claimed);
    }
    for (size_t i = 0; i < problem->jury.copy_count; i++)
        claim(ledger, problem->jury.copies[i].place, claimed);
    for (size_t i = 0; i < ledger->count; i++) {
        const char *path = ledger->entries[i].path;
        struct holding holding;
        if (claimed[i] || ledger_find(ledger, path) != &ledger->entries[i])
            continue;
        if (!ledger_inspect(ledger, path, &holding, err))
            return false;
        if (holding.kind == HOLDS_OURS)
            add_change(survey, (struct change){.kind = CHANGE_REMOVE, .place = path});
    }
    return true;
}

bool survey_take(const struct prepared_problem *prepared, const struct judge_options *options,
                 enum survey_depth depth, struct survey *survey, struct error *err)
{
    const struct problem *problem = &prepared->problem;
    const char *folder = problem->jury.tests_folder;
    SCOPED(drop_surveying)
    struct surveying surveying = {.problem = problem,
                                  .options = options,
                                  .survey = survey,
                                  .programs.prepared = prepared,
                                  .mutex = PTHREAD_MUTEX_INITIALIZER};
    surveying.renewing =
        (struct renewing){&surveying.programs, &survey->ledger, depth, options->no_cache};
    if (folder && !ledger_read(folder, &survey->ledger, err))
        return false;
    survey->settings = arena_alloc(&survey->arena, problem->test_count * sizeof *survey->settings);
    bool *left_over = arena_alloc(&survey->arena, problem->test_count * sizeof *left_over);
    for (size_t i = 0; i < problem->test_count; i++)
        left_over[i] = is_left_over(&survey->ledger, &problem->tests[i]);
    if (!choose_tests(&surveying, left_over, err) ||
        !workers_each(options->jobs, surveying.count, make_one, &surveying, err))
        return false;
    surveying.done = 0;
    if (!workers_each(options->jobs, surveying.count, repeat_one, &surveying, err))
        return false;
    gather(&surveying);
    return compare_copies(&problem->jury, survey, err) &&
           find_unclaimed(problem, left_over, survey, err);
}

void survey_settle(const struct problem *problem, const struct survey *survey)
{
    for (size_t i = 0; i < problem->test_count; i++) {
        if (*survey->settings[i].hex)
            mark_set(mark_of(problem, &problem->tests[i], survey->settings[i]));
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

void survey_free(struct survey *survey)
{
    ledger_free(&survey->ledger);
    arena_free(&survey->arena);
}
