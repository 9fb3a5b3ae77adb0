/*
 * The course of `grader harden`. It grades the mutants, and then works in rounds: try the survivors
 * on some more inputs, prove the failures, and grade what is left. If all were graded at first,
 * what a round does follows from the seed, and the clock only says where to stop.
 */
#include "harden/harden.h"

#include "harden/baselines.h"
#include "harden/bounds.h"
#include "harden/grade.h"
#include "harden/inputs.h"
#include "harden/mutants.h"
#include "harden/outcomes.h"
#include "harden/proofs.h"
#include "harden/resume.h"
#include "harden/search.h"
#include "harden/slow.h"
#include "harden/suspects.h"
#include "harden/unrun.h"

#define SOURCES_OF_INPUTS                                                                          \
    "add an input validator, so that its tests can be edited, or a generator that takes SEED SIZE"

/* For grading, of the time that is left: before the first round, after each, and at the end. */
enum { FIRST_GRADING_PERCENT = 50, LATER_GRADING_PERCENT = 70, LAST_GRADING_PERCENT = 90 };
/* Of the duration, for a short round's inputs, and as much for its proofs. */
enum { SHORT_ROUND_PERCENT = 10 };
/* The last of the duration is for proofs, and for what is left to grade. */
enum { SEARCHING_PERCENT = 92, MOST_PROVING_SECONDS = 10 };

/* The most that the first steps may take. They are cheap, and the likeliest to find something. */
enum { BOUNDS_PERCENT = 25, FIRST_INPUTS_PERCENT = 5, SLOW_PERCENT = 8, FIRST_INPUTS = 32 };

/* Of the duration, for the reference's first tests. It meets the others when they are needed. */
enum { REFERENCE_PERCENT = 2 };

/* Of the duration, for a validator on a small input: some never end on an unexpected one. */
enum { VALIDATOR_PART = 60 };
/* What an original gets on a new input before the long rounds: a part of the duration, or more. */
enum { QUICK_RUN_PART = 240, QUICK_RUN_MS = 250 };

/* A large class is graded in parts, so that the first of it meets new inputs. */
enum { SUSPECTS_PERCENT = 25 };

/* False for a variant that only inherits them. */
static bool has_own_rules(const struct language *language)
{
    const struct language *parent = NULL;
    struct error ignored; /* the table is checked already */
    return list_length(language->harden.mutations) &&
           !(language->inherits && language_find(language->inherits, &parent, &ignored) &&
             parent->harden.mutations == language->harden.mutations);
}

static bool lacks_rules(const struct problem *problem, struct error *err)
{
    SCOPED(list_free) struct list names = {0};
    for (size_t i = 0; i < language_count(); i++) {
        if (has_own_rules(language_at(i)))
            list_add(&names, language_at(i)->name);
    }
    SCOPED(drop_text) char *supported = list_join(names.items, ", ");
    return fail(err, 0, "%s has no accepted solution to change; add one in any of %s", problem->id,
                supported);
}

bool harden_check_problem(const struct problem *problem, bool has_suspects, struct error *err)
{
    const struct jury *jury = &problem->jury;
    if (problem->kind == KIND_OUTPUT_ONLY)
        return fail(err, 0, "%s is output-only, so no program is graded on its tests", problem->id);
    if (problem->unit_tests.framework)
        return fail(err, 0,
                    "%s has unit tests, for which no inputs can be made; use `grader verify`",
                    problem->id);
    if (!problem->test_count)
        return fail(err, 0, "%s has no tests; add some", problem->id);
    if (has_suspects && !jury->main_solution)
        return fail(err, 0, "%s has no accepted solution to give the answers; add one",
                    problem->id);
    bool changeable = has_suspects;
    for (size_t i = 0; i < jury->solution_count && !changeable; i++) {
        const struct language *language = NULL;
        changeable = solution_is_accepted(problem, &jury->solutions[i]) &&
                     program_language(&jury->solutions[i].source, &language, IGNORE_ERROR) &&
                     list_length(language->harden.mutations);
    }
    if (!changeable || !jury->main_solution)
        return lacks_rules(problem, err);
    return jury->validator_count || random_inputs_possible(problem) ||
           fail(err, 0, "%s has nothing to make inputs from; " SOURCES_OF_INPUTS, problem->id);
}

static bool explain_lack_of_inputs(const struct harden *harden, struct error *err)
{
    const struct problem *problem = harden_problem(harden);
    const struct jury_programs *jury = &harden->programs.jury;
    const char *reason = harden->has_validator ? "its tests are too large to edit"
                                               : "its validator accepts anything";
    if (!jury_built_validators(jury))
        reason = jury_find(jury, &problem->jury.validators[0].source)->reason.text;
    return fail(err, 0, "%s has nothing to make inputs from, as %s; " SOURCES_OF_INPUTS,
                problem->id, reason);
}

bool harden_prepare(struct harden *harden, struct error *err)
{
    const struct problem *problem = harden_problem(harden);
    struct stress_programs *programs = &harden->programs;
    pthread_mutex_init(&harden->mutex, NULL);
    harden->deadline_us = INT64_MAX;
    programs->jury.validator_time_us = GREATER(harden->duration_us / VALIDATOR_PART, SECOND_US);
    programs->pattern = &problem->tests[problem->test_count - 1];
    for (size_t i = 0; i < problem->jury.solution_count; i++) {
        const struct solution *solution = &problem->jury.solutions[i];
        if (solution != problem->jury.main_solution && solution_is_accepted(problem, solution))
            jury_want(&programs->jury, &solution->source, "accepted solution")->optional = true;
    }
    if (!stress_programs_build(programs, harden->options, err) || !mutants_list(harden, err))
        return false;
    for (size_t i = 0; harden->named_count && i < harden->original_count; i++)
        harden->originals[i].mutant_count = 0;
    if (!harden->named_count && !harden_mutant_count(harden))
        return lacks_rules(problem, err);
    return grade_choose_tests(harden, err) && suspects_build(harden, err) &&
           (inputs_open(harden) || explain_lack_of_inputs(harden, err));
}

static int64_t quick_run_us(const struct harden *harden)
{
    return GREATER(harden->duration_us / QUICK_RUN_PART, QUICK_RUN_MS * MS_US);
}

static void study_tests(struct harden *harden)
{
    harden_allow_percent(harden, BOUNDS_PERCENT);
    subtasks_study(harden);
    bounds_find(harden);
    harden_allow_percent(harden, FIRST_INPUTS_PERCENT);
    outcomes_open(harden);
    harden->quick_run_us = quick_run_us(harden);
    inputs_make(harden, 0, LESSER(FIRST_INPUTS, harden->most_inputs));
    harden->quick_run_us = 0;
    harden_allow_percent(harden, 100);
    outcomes_collect(harden);
}

/* Until the time is up, or a generation has found nothing for a while. */
static void time_originals(struct harden *harden, int percent)
{
    harden_allow_percent(harden, percent);
    while (slow_search(harden))
        continue;
    harden_allow_percent(harden, 100);
}

static void try_suspects(struct harden *harden)
{
    harden_allow_percent(harden, SLOW_PERCENT);
    for (size_t i = 1; i < harden->original_count; i++)
        baselines_run(harden, &harden->originals[i]);
    study_tests(harden);
    for (bool more = true; more && !harden_must_stop(harden); harden->round++) {
        harden_allow_percent(harden, SUSPECTS_PERCENT);
        more = suspects_grade(harden);
        harden_allow_percent(harden, 100);
        more |= suspects_search(harden);
        more |= slow_search(harden);
        outcomes_collect(harden);
        proofs_find_disputes(harden);
    }
}

static void grade_for(struct harden *harden, int percent_of_rest)
{
    harden->deadline_us = clock_now_us() + harden_time_left_us(harden) / 100 * percent_of_rest;
    grade_some(harden);
}

/*
 * The first round is short, and so is each while there is grading to do. It has only small inputs,
 * since those show most slips.
 */
static bool search_round(struct harden *harden, int64_t searching_end_us)
{
    bool is_first = !harden->round++;
    bool is_short = is_first || grade_has_work(harden);
    int percent = is_short ? SHORT_ROUND_PERCENT : 100;
    harden_allow_percent(harden, percent);
    proofs_share(harden);
    harden->deadline_us = LESSER(harden->deadline_us, searching_end_us);
    harden->quick_run_us = is_short ? quick_run_us(harden) : 0;
    bool moved = search_further(harden, is_short);
    harden->quick_run_us = 0;
    harden_allow_percent(harden, percent);
    proofs_settle(harden);
    proofs_find_disputes(harden);
    harden_allow_percent(harden, 100);
    if (!is_first)
        slow_find_among_inputs(harden);
    outcomes_collect(harden);
    return moved;
}

static void try_mutants(struct harden *harden)
{
    int64_t end_us = harden->started_us + harden->duration_us;
    int64_t searching_end_us =
        GREATER(harden->started_us + harden->duration_us * SEARCHING_PERCENT / 100,
                end_us - MOST_PROVING_SECONDS * SECOND_US);
    study_tests(harden);
    grade_begin(harden);
    grade_for(harden, FIRST_GRADING_PERCENT);
    if (!harden->round)
        search_round(harden, searching_end_us);
    grade_for(harden, LATER_GRADING_PERCENT);
    time_originals(harden, grade_has_work(harden) ? SLOW_PERCENT / 2 : SLOW_PERCENT);
    if (!grade_has_work(harden))
        baselines_run(harden, harden->originals);
    unrun_find(harden);
    for (bool more = true; more;) {
        more = search_round(harden, searching_end_us) || grade_has_work(harden);
        grade_for(harden, LATER_GRADING_PERCENT);
        harden->deadline_us = searching_end_us;
        more = more && !harden_must_stop(harden);
    }
    harden->deadline_us = end_us;
    proofs_share(harden);
    proofs_fill_subtasks(harden);
    grade_for(harden, LAST_GRADING_PERCENT);
    harden->deadline_us = end_us;
    proofs_share(harden);
    time_originals(harden, SLOW_PERCENT);
}

static void lead(void *context, struct searchers *searchers)
{
    struct harden *harden = context;
    harden->searchers = searchers;
    harden_allow_percent(harden, harden->named_count ? 100 : REFERENCE_PERCENT);
    bool has_passed = baselines_run(harden, harden->originals);
    harden_allow_percent(harden, 100);
    if (harden->named_count && has_passed)
        try_suspects(harden);
    else if (!harden->named_count && !harden->originals->failed_test)
        try_mutants(harden);
}

void harden_run(struct harden *harden)
{
    if (!harden->options->no_cache && !harden->named_count)
        resume_load(harden);
    harden->started_us = clock_now_us();
    searchers_lead(harden->options->jobs, lead, harden);
    if (!harden->fault && !harden->named_count)
        resume_save(harden);
}

void harden_free(struct harden *harden)
{
    slow_free(harden);
    suspects_free(harden);
    outcomes_close(harden);
    subtasks_close(harden);
    proofs_free(harden);
    inputs_close(harden);
    mutants_free(harden);
    stress_programs_free(&harden->programs);
    arena_free(&harden->arena);
    free(harden->fault);
    free(harden->checker_fault);
    free(harden->leniency);
    free(harden->doubt);
    free(harden->input_fault);
}
