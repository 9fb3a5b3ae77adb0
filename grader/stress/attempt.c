/* Stress testing, one input at a time. */
#include "stress/attempt.h"

#include "base/clock.h"
#include "base/file.h"
#include "base/text.h"
#include "check/compare.h"
#include "compile/warm.h"
#include "judge/limits.h"
#include "judge/test_run.h"
#include "jury/validate.h"

#include <stdio.h>

enum { KEPT_OUTPUT_MIB = 1 };

bool stress_programs_build(struct stress_programs *programs, const struct judge_options *options,
                           struct error *err)
{
    const struct solution *reference = programs->prepared->problem.jury.main_solution;
    programs->jury.prepared = programs->prepared;
    jury_want_validators(&programs->jury, false);
    random_inputs_plan(&programs->random_inputs, &programs->jury);
    if (reference)
        programs->reference =
            &jury_want(&programs->jury, &reference->source, "reference solution")->program;
    return jury_build(&programs->jury, options, err);
}

void stress_programs_free(struct stress_programs *programs)
{
    random_inputs_free(&programs->random_inputs);
    jury_programs_free(&programs->jury);
    program_free(&programs->submission);
}

/* False, to end the step that met the trouble. */
PRINTF_LIKE(3, 4)
static bool give_up(struct attempt *attempt, enum attempt_outcome outcome, const char *format, ...)
{
    SCOPED(drop_text) char *trouble = FORMAT_ARGUMENTS(format);
    attempt->outcome = outcome;
    attempt->trouble = arena_text(&attempt->arena, trouble);
    return false;
}

static bool break_down(struct attempt *attempt, const struct error *err)
{
    return give_up(attempt, ATTEMPT_JUDGE_ERROR, "%s", err->text);
}

/* True only for MAKING_DONE; `failed` is the outcome if the program itself is at fault. */
static bool go_on(struct attempt *attempt, enum making making, enum attempt_outcome failed,
                  const struct error *err)
{
    enum attempt_outcome outcome = making == MAKING_BROKE       ? ATTEMPT_JUDGE_ERROR
                                   : making == MAKING_TOO_LARGE ? ATTEMPT_TOO_LARGE
                                                                : failed;
    return making == MAKING_DONE || give_up(attempt, outcome, "%s", err->text);
}

bool attempt_generate(struct sandbox_pool *pool, const struct stress_programs *programs,
                      struct attempt *attempt)
{
    struct error err;
    enum making making = random_input_make(pool, &programs->random_inputs, attempt->seed,
                                           attempt->size, &attempt->input, &attempt->like, &err);
    return go_on(attempt, making, attempt->like ? ATTEMPT_UNFIT : ATTEMPT_INVALID, &err);
}

static bool hold_in_memory(const struct buffer *bytes, int *fd, struct error *err)
{
    return sandbox_input_new(fd, err) && (fd_write(*fd, buffer_text(bytes), bytes->length) ||
                                          fail(err, errno, "cannot store the test"));
}

bool attempt_stage(const struct stress_programs *programs, const struct attempt *attempt,
                   struct staged_test *staged, struct error *err)
{
    if (!hold_in_memory(&attempt->input, &staged->input, err) ||
        !hold_in_memory(&attempt->expected, &staged->answer, err))
        return false;
    snprintf(staged->input_path, sizeof staged->input_path, "/proc/self/fd/%d", staged->input);
    snprintf(staged->answer_path, sizeof staged->answer_path, "/proc/self/fd/%d", staged->answer);
    staged->test = attempt->like ? *attempt->like : *programs->pattern;
    staged->test.name = "stress";
    /* The reference's output is the answer, and what the test wanted was for another input. */
    staged->test.any_output = false;
    staged->test.write_count = 0;
    if (comparison_takes_pattern(&staged->test.comparison))
        staged->test.comparison.mode = COMPARE_TOKENS;
    staged->test.input = staged->input_path;
    staged->test.answer = staged->answer_path;
    return true;
}

void staged_test_drop(struct staged_test *staged)
{
    drop_fd(&staged->input);
    drop_fd(&staged->answer);
}

/* One attempt while it is judged. */
struct attempt_state {
    struct sandbox_pool *pool;
    const struct stress_programs *programs;
    const struct problem *problem;
    struct attempt *attempt;
    struct staged_test staged;
    int output;
    bool warm; /* the solutions may start warm */
};

static void drop_state(struct attempt_state *state)
{
    staged_test_drop(&state->staged);
    drop_fd(&state->output);
}

static bool validate(const struct attempt_state *state)
{
    struct attempt *attempt = state->attempt;
    SCOPED(validity_free) struct validity validity = {0};
    struct error err;
    if (!validate_input(state->pool, &state->programs->jury, &state->staged.test, &validity, &err))
        return break_down(attempt, &err);
    if (validity.kind == INPUT_VALID)
        return true;
    const char *validator = validity.objector->source.name;
    if (validity.kind == VALIDATOR_BROKE)
        return give_up(attempt, ATTEMPT_JUDGE_ERROR, "the validator %s %s", validator,
                       validity.message);
    const struct recipe *recipe = attempt->like ? attempt->like->recipe : NULL;
    const char *generator =
        recipe && recipe->command ? recipe->command[0] : state->problem->jury.generator.name;
    if (!generator) /* it is an edit of a written test */
        return give_up(attempt, ATTEMPT_UNFIT, "%s: %s", validator, validity.message);
    return give_up(attempt, attempt->like ? ATTEMPT_UNFIT : ATTEMPT_INVALID,
                   "the generator %s made an input that the validator %s rejects: %s", generator,
                   validator, validity.message);
}

/* The reference is often a brute force, which the submission's limits are not meant for. */
static struct test_run reference_run(const struct attempt_state *state)
{
    struct limits usual = state->problem->limits;
    return (struct test_run){.prepared = state->programs->prepared,
                             .program = state->programs->reference,
                             .test = &state->staged.test,
                             .may_start_warm = state->warm,
                             .limits = {.time_us = GREATER(2 * usual.time_us, 2 * SECOND_US),
                                        .memory_bytes = GREATER(usual.memory_bytes, GIB),
                                        .output_bytes = GREATER(usual.output_bytes, 64 * MIB)}};
}

static bool reference_failed(const struct attempt_state *state, const struct test_result *result)
{
    struct error err;
    const char *name = state->problem->jury.main_solution->source.name;
    return go_on(state->attempt, make_solver_failed(name, result, &err), ATTEMPT_UNSOLVED, &err);
}

static bool solve(const struct attempt_state *state)
{
    state->attempt->judged = true;
    if (!state->programs->reference)
        return true;
    struct answer_order order = {.solver = state->programs->reference,
                                 .name = state->problem->jury.main_solution->source.name,
                                 .test = &state->staged.test,
                                 .limits = reference_run(state).limits,
                                 .answer = state->staged.answer,
                                 .may_start_warm = state->warm};
    struct error err;
    enum making making = make_answer(state->pool, state->programs->prepared, order, &err);
    return go_on(state->attempt, making, ATTEMPT_UNSOLVED, &err);
}

static struct test_result run_scored(const struct attempt_state *state, struct test_run test_run)
{
    struct test_result result;
    test_run_judge(state->pool, &test_run, &state->attempt->arena, &result);
    points_assign(state->problem, test_run.test, &state->attempt->arena, &result);
    return result;
}

/* Where scores have no upper bound, there is no telling that one is too low. */
static bool falls_short(const struct test *test, double score, double wanted)
{
    return test->checker_score == CHECKER_SCORE_OPTIONAL && score < wanted - 1e-6;
}

static struct test_run submission_run(const struct attempt_state *state, int output)
{
    const struct stress_programs *programs = state->programs;
    return (struct test_run){.prepared = programs->prepared,
                             .program = &programs->submission,
                             .test = &state->staged.test,
                             .limits = limits_widest(state->problem, programs->submission.language),
                             .unchecked = programs->unchecked,
                             .may_start_warm = state->warm,
                             .wants_evidence = true,
                             .copy_output = output};
}

static bool hold_the_same(int a, int b)
{
    SCOPED(buffer_free) struct buffer first = {0};
    SCOPED(buffer_free) struct buffer second = {0};
    return fd_read(a, 0, (size_t)fd_size(a), &first) &&
           fd_read(b, 0, (size_t)fd_size(b), &second) && first.length == second.length &&
           memcmp(first.bytes, second.bytes, first.length) == 0;
}

/* With no reference, a checker must not have rejected the output merely for want of an answer. */
static bool confirm_alone(const struct attempt_state *state, const struct test_result *result)
{
    SCOPED(drop_fd) int again = -1;
    struct error err;
    if (result->verdict != VERDICT_WA || !state->programs->prepared->checker.compiled)
        return result->verdict != VERDICT_AC;
    if (!sandbox_input_new(&again, &err) ||
        (!fd_copy(state->output, state->staged.answer, fd_size(state->output)) &&
         !fail(&err, errno, "cannot store the output")))
        return break_down(state->attempt, &err);
    return run_scored(state, submission_run(state, again)).verdict != VERDICT_AC ||
           !hold_the_same(state->output, again) ||
           give_up(state->attempt, ATTEMPT_JUDGE_ERROR,
                   "the checker's verdict depends on the answer, and there is none; pass "
                   "--reference FILE");
}

/* A failure is the submission's only if the checker takes the reference's own output. */
static bool confirm(const struct attempt_state *state, struct test_result *result)
{
    if (!state->programs->reference)
        return confirm_alone(state, result);
    if (!state->programs->prepared->checker.compiled && result->verdict != VERDICT_AC)
        return true;
    struct test_result own = run_scored(state, reference_run(state));
    if (own.verdict != VERDICT_AC)
        return reference_failed(state, &own);
    if (result->verdict != VERDICT_AC)
        return true;
    if (!falls_short(&state->staged.test, result->score, own.score))
        return false;
    result->verdict = VERDICT_WA;
    result->message =
        arena_format(&state->attempt->arena, "earns %g points, where the reference earns %g",
                     result->score, own.score);
    return true;
}

static bool keep_outputs(const struct attempt_state *state)
{
    struct attempt *attempt = state->attempt;
    SCOPED(buffer_free) struct buffer found = {0};
    int answer = state->staged.answer;
    if (!fd_read(answer, 0, (size_t)fd_size(answer), &attempt->expected) ||
        !fd_read(state->output, 0, KEPT_OUTPUT_MIB * MIB + 1, &found))
        return give_up(attempt, ATTEMPT_JUDGE_ERROR, "cannot read the outputs back");
    SCOPED(drop_text)
    char *shown = text_excerpt(buffer_text(&found), found.length, KEPT_OUTPUT_MIB * MIB);
    attempt->found = arena_text(&attempt->arena, shown);
    return true;
}

static void judge_submission(const struct attempt_state *state)
{
    struct attempt *attempt = state->attempt;
    const struct test *test = &state->staged.test;
    struct test_result *result = &attempt->result;
    *result = run_scored(state, submission_run(state, state->output));
    attempt->outcome = ATTEMPT_PASSED;
    if ((result->verdict == VERDICT_AC && !falls_short(test, result->score, test->points)) ||
        !confirm(state, result))
        return;
    if (result->verdict == VERDICT_JE)
        give_up(attempt, ATTEMPT_JUDGE_ERROR, "%s", result->message);
    else if (keep_outputs(state))
        attempt->outcome = ATTEMPT_FAILED;
}

static void judge_staged(struct sandbox_pool *pool, const struct stress_programs *programs,
                         struct attempt *attempt, bool warm)
{
    SCOPED(drop_state)
    struct attempt_state state = {
        pool, programs, &programs->prepared->problem, attempt, STAGED_TEST_NONE, -1, warm};
    struct error err;
    if (!attempt_stage(programs, attempt, &state.staged, &err) ||
        !sandbox_input_new(&state.output, &err)) {
        break_down(attempt, &err);
        return;
    }
    if (validate(&state) && solve(&state))
        judge_submission(&state);
}

void attempt_judge(struct sandbox_pool *pool, const struct stress_programs *programs,
                   struct attempt *attempt)
{
    bool warm = warm_suits(&programs->submission) || warm_suits(programs->reference);
    judge_staged(pool, programs, attempt, warm);
    /* Whatever is reported of a solution comes from a cold start. */
    if (warm && attempt->judged && attempt->outcome != ATTEMPT_PASSED) {
        buffer_free(&attempt->expected);
        attempt->trouble = attempt->found = NULL;
        judge_staged(pool, programs, attempt, false);
    }
}

void attempt_move(struct attempt *to, struct attempt *from)
{
    attempt_free(to);
    *to = *from;
    *from = (struct attempt){0};
}

void attempt_free(struct attempt *attempt)
{
    arena_free(&attempt->arena);
    buffer_free(&attempt->input);
    buffer_free(&attempt->expected);
    *attempt = (struct attempt){0};
}

int64_t attempt_cost(const struct stress_programs *programs, const struct attempt *failure)
{
    enum { NATIVE = 4, WITH_RUNTIME = 64, TOO_SLOW = 300, BYTES_PER_START = 16 * 1024 };
    bool has_runtime = programs->submission.toolchain->runtime ||
                       (programs->reference && programs->reference->toolchain->runtime);
    enum verdict verdict = failure->result.verdict;
    int64_t cost = verdict == VERDICT_TLE ? TOO_SLOW : has_runtime ? WITH_RUNTIME : NATIVE;
    if (verdict == VERDICT_MLE || verdict == VERDICT_OLE)
        cost = TOO_SLOW / 4;
    return cost * (1 + (int64_t)failure->input.length / BYTES_PER_START);
}
