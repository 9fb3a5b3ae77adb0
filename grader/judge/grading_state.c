/* The state of one submission while it is graded. */
#include "judge/grading_state.h"

#include "compile/ending.h"
#include "judge/limits.h"
#include "judge/scoring.h"
#include "judge/unit/session.h"
#include "source/bundle.h"
#include "source/driver.h"

#include <string.h>

enum { FAILURES_WITH_EVIDENCE = 5 };

/* One run that serves every test with the same input, answer and arguments. */
struct shared_run {
    enum { NOT_STARTED, STARTED, FINISHED } state;
    size_t last_waiting; /* the head of a chain through next_waiting, as index plus 1 */
    struct test_result *result;
};

static const struct problem *problem_of(const struct grading_state *state)
{
    return &state->submission->prepared->problem;
}

static bool is_permitted(const struct submission *submission, const struct language *language)
{
    const char *const *permitted = submission->prepared->problem.languages;
    if (!permitted || !language || !submission->source.choices)
        return true;
    SCOPED(list_free) struct list names = {0};
    language_names(language, &names);
    EACH (name, permitted) {
        if (list_has_in_any_case(names.items, *name))
            return true;
    }
    return false;
}

static bool is_too_long(const struct submission *submission)
{
    int64_t left = submission->prepared->problem.most_source_bytes;
    SCOPED(bundle_free) struct bundle bundle = {0};
    struct error ignored; /* the build reports it */
    if (!left || !submission->source.choices ||
        !bundle_gather(&submission->source, &bundle, &ignored))
        return false;
    for (size_t i = 0; i < bundle.file_count; i++) {
        if (!bundle.files[i].is_drivers && language_is_code(bundle.files[i].name))
            left -= (int64_t)bundle.files[i].length;
    }
    return left < 0;
}

bool submission_build(struct submission *submission, bool no_cache, struct program *program)
{
    const struct problem *problem = &submission->prepared->problem;
    struct grading *grading = submission->grading = xcalloc(1, sizeof *grading);
    struct arena *arena = &grading->arena;
    struct error err;
    bool tried = program_build(&submission->source, (struct build_options){.no_cache = no_cache},
                               program, &err);
    const struct language *language = program->language;
    grading->problem = arena_text(arena, problem->id);
    grading->submission = arena_text(arena, submission->source.name);
    grading->contestant = arena_text(arena, submission->contestant);
    grading->language = language ? arena_text(arena, language->id) : NULL;
    grading->limits = limits_or(submission->limits, limits_widest(problem, language));
    grading->objective = problem->objective;
    grading->processes_allowed = problem->unit_tests.starts_processes ||
                                 (language && driver_starts_processes(&problem->drivers, language));
    grading->files = arena_list(&grading->arena, program->files);
    grading->compile_message = arena_text(arena, program->message);
    submission->fell_back = arena_text(arena, program->fell_back);
    if (!is_permitted(submission, language)) {
        SCOPED(drop_text) char *names = list_join(problem->languages, ", ");
        grading->compile_message = arena_format(
            arena, "this problem does not take %s; its languages are: %s", language->name, names);
        grading->verdict = VERDICT_CE;
    } else if (is_too_long(submission)) {
        grading->compile_message = arena_format(arena, "this problem takes at most %g KiB of code",
                                                (double)problem->most_source_bytes / KIB);
        grading->verdict = VERDICT_CE;
    } else if (!tried) {
        grading->message = arena_text(arena, err.text);
        grading->verdict = VERDICT_JE;
    } else if (!program->compiled) {
        grading->verdict = VERDICT_CE;
    }
    return !verdict_failed(grading->verdict);
}

void grading_state_open(struct grading_state *state, struct submission *submission,
                        const struct judge_options *options)
{
    const struct problem *problem = &submission->prepared->problem;
    *state = (struct grading_state){
        .submission = submission,
        .options = options,
        .session = unit_session_new(problem, &submission->source, options->no_cache),
        .fail_fast = options->fail_fast || submission->fail_fast,
        .shared = xcalloc(problem->test_count, sizeof *state->shared),
        .next_waiting = xcalloc(problem->test_count, sizeof(size_t))};
}

void grading_state_give_up(struct grading_state *state)
{
    state->settled += problem_of(state)->test_count - state->next;
    state->next = problem_of(state)->test_count;
}

void grading_state_build(struct grading_state *state)
{
    if (!submission_build(state->submission, state->options->no_cache, &state->program))
        grading_state_give_up(state);
    struct grading *grading = state->submission->grading;
    grading->test_count = problem_of(state)->test_count;
    grading->tests = arena_alloc(&grading->arena, grading->test_count * sizeof *grading->tests);
}

static bool keeps_evidence(const struct grading_state *state, size_t earlier_failures)
{
    return state->options->all_evidence || earlier_failures < FAILURES_WITH_EVIDENCE;
}

static size_t failures_before(const struct grading_state *state, size_t index)
{
    size_t count = state->failure_count;
    while (count && state->failures[count - 1] > index)
        count--;
    return count;
}

static struct limits limits_in_force(const struct grading_state *state, const struct test *test)
{
    return limits_or(state->submission->limits,
                     limits_of_test(problem_of(state), test, state->program.language));
}

/* `shared` is in the grading's arena already. */
static void write_down(struct grading_state *state, size_t index, const struct test_result *shared)
{
    struct grading *grading = state->submission->grading;
    struct test_result *result = &grading->tests[index];
    *result = *shared;
    const struct test *test = &problem_of(state)->tests[index];
    points_assign(problem_of(state), test, &grading->arena, result);
    if (problem_of(state)->slow_runs_earn_less)
        points_lower_for_time(limits_in_force(state, test).time_us, &grading->arena, result);
    state->settled++;
    if (!verdict_failed(result->verdict))
        return;
    size_t place = failures_before(state, index);
    (void)PUSH(state->failures, state->failure_count);
    memmove(state->failures + place + 1, state->failures + place,
            (state->failure_count - 1 - place) * sizeof *state->failures);
    state->failures[place] = index;
}

static bool matters(const struct grading_state *state, size_t failure_count, size_t index)
{
    const struct submission *submission = state->submission;
    struct outlook outlook = {submission->grading->tests, state->failures, failure_count, index};
    if (submission->wants_test)
        return submission->wants_test(submission->context, &outlook);
    return !state->fail_fast || scoring_test_matters(problem_of(state), &outlook);
}

bool grading_state_next(struct grading_state *state, struct test_run *test_run)
{
    const struct problem *problem = problem_of(state);
    while (state->next < problem->test_count) {
        size_t index = state->next++;
        struct shared_run *run = &state->shared[problem->tests[index].same_as];
        if (!matters(state, state->failure_count, index)) {
            state->settled++;
        } else if (run->state == FINISHED) {
            write_down(state, index, run->result);
        } else {
            state->next_waiting[index] = run->last_waiting;
            run->last_waiting = index + 1;
            if (run->state == STARTED)
                continue;
            run->state = STARTED;
            state->running++;
            *test_run = (struct test_run){
                .prepared = state->submission->prepared,
                .program = &state->program,
                .session = state->session,
                .test = &problem->tests[index],
                .limits = limits_in_force(state, &problem->tests[index]),
                .overtime_us = state->was_cut_off ? 0 : state->submission->overtime_us,
                .wants_evidence = keeps_evidence(state, state->failure_count),
                .wants_errors = state->options->passing_errors,
                .unchecked = problem->tests[index].unjudged,
                .wants_dialogue = state->options->dialogues};
            return true;
        }
    }
    return false;
}

void grading_state_enter(struct grading_state *state, const struct test_run *test_run,
                         const struct test_result *result)
{
    struct arena *arena = &state->submission->grading->arena;
    struct shared_run *run = &state->shared[test_run->test->same_as];
    run->state = FINISHED;
    run->result = xcalloc(1, sizeof *run->result);
    *run->result = test_result_copy(arena, result);
    state->running--;
    state->was_cut_off |= test_was_stopped(result);
    for (size_t waiting = run->last_waiting; waiting; waiting = state->next_waiting[waiting - 1])
        write_down(state, waiting - 1, run->result);
}

bool grading_state_is_full(const struct grading_state *state)
{
    return state->next == problem_of(state)->test_count && !state->running;
}

/* Several jobs run tests that one job would have skipped, and keep more evidence. Undo that. */
static void replay_in_order(struct grading_state *state)
{
    struct grading *grading = state->submission->grading;
    size_t failure_count = 0;
    for (size_t i = 0; i < grading->test_count; i++) {
        struct test_result *result = &grading->tests[i];
        if ((result->verdict == VERDICT_SKIP && !result->unjudged) ||
            !matters(state, failure_count, i)) {
            *result = (struct test_result){0};
            points_assign(problem_of(state), &problem_of(state)->tests[i], &grading->arena, result);
        }
        if (verdict_failed(result->verdict) && !keeps_evidence(state, failure_count))
            result->evidence = NULL;
        if (verdict_failed(result->verdict))
            state->failures[failure_count++] = i;
    }
}

struct grader_call {
    struct sandbox_pool *pool;
    const struct program *program;
};

static bool run_grader(void *context, const char *const *args, const char *input,
                       struct buffer *output, struct error *err)
{
    const struct grader_call *call = context;
    SCOPED(invoke_free) struct invocation run = {0};
    struct run_limits limits = invoke_tool_limits(0);
    limits.output_bytes = MIB;
    if (!invoke_prepare(call->pool, call->program, SANDBOX_TOOL, limits, &run, err) ||
        !invoke_input_bytes(&run, input, strlen(input), err))
        return false;
    invoke_add_args(&run, args);
    invoke_output_buffer(&run, output);
    if (!invoke_run(&run, err))
        return false;
    SCOPED(drop_text) char *ending = ending_with_errors(&run.result, &limits);
    return run_succeeded(&run.result.facts) || fail(err, 0, "it %s", ending);
}

void grading_state_close(struct grading_state *state, struct sandbox_pool *pool)
{
    struct grading *grading = state->submission->grading;
    struct grader_call call = {pool, &state->submission->prepared->grader};
    replay_in_order(state);
    grading->reused = !state->fresh && grading->verdict != VERDICT_JE &&
                      (state->program.compiled || state->program.reused);
    scoring_fold(problem_of(state), &(struct custom_grader){run_grader, &call}, grading);
    grading_state_free(state);
}

void grading_state_free(struct grading_state *state)
{
    for (size_t i = 0; state->shared && i < problem_of(state)->test_count; i++)
        free(state->shared[i].result);
    free(state->shared);
    free(state->next_waiting);
    free(state->failures);
    unit_session_free(&state->session);
    program_free(&state->program);
    *state = (struct grading_state){0};
}
