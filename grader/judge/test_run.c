/* One program on one test. */
#include "judge/test_run.h"

#include "base/file.h"
#include "base/text.h"
#include "check/excerpt.h"
#include "compile/ending.h"
#include "compile/self_test.h"
#include "judge/dialogue.h"
#include "judge/kinds/kinds.h"
#include "judge/retry.h"
#include "judge/run_verdict.h"
#include "judge/stray_output.h"
#include "judge/unit/session.h"
#include "sandbox/host_limits.h"

#include <ctype.h>

static bool (*const runners[])(struct run_state *, struct error *) = {
    [KIND_BATCH] = run_batch,
    [KIND_INTERACTIVE] = run_interactive,
    [KIND_COMMUNICATION] = run_communication,
    [KIND_OUTPUT_ONLY] = run_output_only,
    [KIND_TWO_STEPS] = run_two_steps,
};

#define FLUSH_ADVICE "; if it was waiting for a reply, flush its output after each line"

static bool left_partner_waiting(const struct run_state *state)
{
    return state->solution.result.facts.stop == STOP_WALL && state->partner.call.sandbox &&
           state->partner.call.result.facts.stop == STOP_REQUESTED;
}

/* False if the host may be why, or the language's own small program fails the same way. */
static bool take_run_verdict(const struct run_state *state, struct arena *arena,
                             struct test_result *result, struct error *err)
{
    const struct program *program = state->test_run->program;
    const struct run_result *run = &state->solution.result;
    struct limits limits = state->limits;
    result->verdict = run_verdict(run, program->language, &limits);
    SCOPED(drop_text) char *ending = run_reason(result->verdict, run, &limits);
    SCOPED(drop_text)
    char *reason = xformat("%s%s%s%s", state->failed_part, *state->failed_part ? " " : "", ending,
                           left_partner_waiting(state) ? FLUSH_ADVICE : "");
    bool crashed = run->facts.stop == STOP_NONE && result->verdict != VERDICT_TLE;
    SCOPED(drop_text) char *errors = crashed ? ending_errors(run) : xstrdup("");
    result->message = arena_format(arena, "%s%s%s", reason, *errors ? "\n" : "", errors);
    result->public_message =
        state->test_run->test->sample ? result->message : run_public_reason(result->verdict, run);
    if (!run_clears_host(run, &limits, err))
        return false;
    bool has_runtime = program->toolchain->runtime != NULL;
    return result->verdict == VERDICT_TLE || result->verdict == VERDICT_OLE || !has_runtime ||
           self_test_passes_within(program->language, limits.memory_bytes, err);
}

/* A tool may repeat a number from the output, and a program may have taken that from the input. */
static const char *without_numbers(struct arena *arena, const char *message)
{
    char *copy = arena_text(arena, message), *to = copy;
    for (const char *at = message; at && *at; at++) {
        if (!isdigit((unsigned char)*at))
            *to++ = *at;
        else if (!isdigit((unsigned char)at[1]))
            *to++ = '#';
    }
    if (to)
        *to = '\0';
    return copy;
}

static void note_raw_score(const struct run_state *state, struct arena *arena,
                           struct test_result *result)
{
    const char *number = state->check_result.number;
    struct hash hash = {0};
    struct error ignored; /* the run has just read it */
    result->raw_score =
        raw_score_from(arena, number ? number : arena_format(arena, "%.17g", result->given.value));
    if (hash_file(&hash, state->test_run->test->input, &ignored))
        result->input_digest = arena_format(arena, "%.16s", hash_finish(&hash).hex);
}

static void accept_check_result(const struct run_state *state, struct arena *arena,
                                struct test_result *result)
{
    const struct check_result *checked = &state->check_result;
    result->verdict = checked->verdict;
    result->given = checked->given;
    if (state->problem->objective && result->given.kind && result->verdict == VERDICT_AC)
        note_raw_score(state, arena, result);
    bool silent = !checked->message || !*checked->message;
    const struct tool_run *last = state->checker.call.sandbox ? &state->checker : &state->partner;
    result->message = silent && checked->verdict == VERDICT_WA
                          ? arena_format(arena, "the %s rejected the output", last->role)
                          : arena_text(arena, checked->message);
    bool jury_only = last->call.sandbox && protocol_row(last->tool->protocol)->jury_only;
    bool shown = state->test_run->test->sample && !jury_only && checked->verdict != VERDICT_JE;
    if (shown)
        result->public_message = result->message;
    else if (last->call.sandbox && !state->test_run->test->sample)
        result->public_message = without_numbers(arena, checked->public_message);
    else
        result->public_message = arena_text(arena, checked->public_message);
    const struct invocation *call = &last->call;
    struct error host;
    if (checked->verdict == VERDICT_JE && call->sandbox && !checked->jury_at_fault &&
        !host_limits_are_innocent(&call->spec.limits, &call->result.facts, &host))
        result->message = arena_format(arena, "%s\n%s", result->message, host.text);
}

/*
 * In Java and Python an exception ends only its own thread, such as one that was started for a
 * larger stack. The program exits with 0, and its output is merely short. False as above.
 */
static bool show_exception(const struct run_state *state, struct arena *arena,
                           struct test_result *result, struct error *err)
{
    const struct run_result *run = &state->solution.result;
    const struct language *language = state->test_run->program->language;
    SCOPED(drop_text)
    char *errors = result->verdict == VERDICT_WA && language ? run_exception(run, language) : NULL;
    if (!errors)
        return true;
    const char *sign = "the program reported an exception, probably in a thread that it started";
    bool all_public = result->public_message == result->message;
    result->message = arena_format(arena, "%s; %s:\n%s", result->message, sign, errors);
    if (all_public)
        result->public_message = result->message;
    else if (!result->public_message)
        result->public_message = sign;
    return run_clears_host(run, &state->limits, err);
}

/* For a shell, so that a contestant can repeat the test; NULL if there is nothing to it. */
static const char *command_line(const struct test *test, struct arena *arena)
{
    SCOPED(buffer_free) struct buffer line = {0};
    if (!test->command && !list_length(test->args))
        return NULL;
    buffer_add_text(&line, test->command ? test->command : "./program");
    EACH (arg, test->args) {
        SCOPED(drop_text) char *word = text_shell_word(*arg);
        buffer_format(&line, " %s", word);
    }
    return arena_text(arena, line.bytes);
}

static struct excerpt errors_of(const struct run_state *state, struct arena *arena)
{
    const struct run_result *run = &state->solution.result;
    return excerpt_of_ends(arena,
                           (struct stream_ends){run->errors_start, run->errors_end,
                                                (size_t)LESSER(run->error_bytes, RUN_ERRORS_KEPT),
                                                run->error_bytes});
}

static void gather_evidence(struct run_state *state, struct arena *arena,
                            struct test_result *result)
{
    run_state_store_output(state, IGNORE_ERROR); /* the verdict stands without it */
    struct evidence *evidence = arena_alloc(arena, sizeof *evidence);
    const struct test *test = state->test_run->test;
    evidence->command = command_line(test, arena);
    evidence->input = excerpt_of_file(arena, state->input, (struct span){0});
    if (state->output >= 0 || problem_has_outputs(state->problem) || !state->partner.call.sandbox) {
        if (!(test->any_output || test->unjudged) || state->on_written_file)
            evidence->expected = excerpt_of_file(arena, state->answer, state->difference.expected);
        evidence->found = excerpt_of_file(arena, state->output, state->difference.found);
    }
    evidence->errors = errors_of(state, arena);
    result->evidence = evidence;
}

static bool copy_output(struct run_state *state, struct error *err)
{
    int to = state->test_run->copy_output;
    return !to || (run_state_store_output(state, err) &&
                   (fd_copy(state->output, to, fd_size(state->output)) ||
                    fail(err, errno, "cannot store the output")));
}

/* A plain count of right lines also scores those that a run printed before it failed. */
static bool credit_printed_lines(struct run_state *state, struct test_result *result,
                                 struct error *err)
{
    const struct comparison *rule = &state->test_run->test->comparison;
    if (!state->solution_failed || !state->captured || state->test_run->unchecked ||
        rule->mode != COMPARE_SHARE_OF_LINES || rule->line_weights)
        return true;
    if (!run_state_check_solution(state, err))
        return false;
    bool is_whole = state->check_result.verdict == VERDICT_AC;
    result->given = is_whole ? (struct given_score){GIVEN_SHARE, 1} : state->check_result.given;
    return true;
}

static bool judge_once(struct sandbox_pool *pool, const struct test_run *test_run,
                       struct arena *arena, struct test_result *result)
{
    *result = (struct test_result){0};
    SCOPED(run_state_end) struct run_state state = {0};
    struct error err;
    bool judged = run_state_begin(&state, pool, test_run, result, &err) &&
                  runners[state.problem->kind](&state, &err) && copy_output(&state, &err);
    bool worth_going_on = !state.check_result.hung && !state.check_result.hopeless;
    if (judged && state.solution_failed)
        judged = worth_going_on = take_run_verdict(&state, arena, result, &err);
    else if (judged)
        accept_check_result(&state, arena, result);
    judged = judged && credit_printed_lines(&state, result, &err);
    judged = judged && show_exception(&state, arena, result, &err);
    if (judged && verdict_failed(result->verdict) && result->verdict != VERDICT_JE)
        stray_output_explain(&state, arena, result);
    if (!judged) {
        result->verdict = VERDICT_JE;
        result->message = arena_text(arena, err.text);
        result->public_message = NULL;
    } else if (test_run->test->unjudged ||
               (test_run->wants_evidence && result->verdict != VERDICT_AC)) {
        gather_evidence(&state, arena, result);
    } else if (test_run->wants_errors && state.solution.result.error_bytes &&
               result->verdict == VERDICT_AC) {
        struct evidence *evidence = arena_alloc(arena, sizeof *evidence);
        evidence->errors = errors_of(&state, arena);
        result->evidence = evidence;
    }
    return worth_going_on;
}

/*
 * Runs a failed interaction again, with a recorder. A randomised program may fail differently then;
 * the reason and the evidence must agree, so both are the second run's.
 */
static void add_dialogue(struct sandbox_pool *pool, struct test_run test_run, struct arena *arena,
                         struct test_result *result)
{
    bool fell_silent = result->verdict == VERDICT_TLE && result->cpu_us <= test_run.limits.time_us;
    SCOPED(dialogue_free) struct dialogue dialogue = {.ends_in_silence = fell_silent};
    struct test_result again;
    test_run.dialogue = &dialogue;
    test_run.copy_output = 0;
    test_run.errors_tail = NULL;
    test_run.overtime_us = 0;
    judge_once(pool, &test_run, arena, &again);
    bool cut_short = fell_silent && again.ran && again.verdict == VERDICT_JE;
    if (again.verdict != result->verdict && !cut_short) {
        result->message =
            arena_format(arena, "%s\nno dialogue: a second run, to record it, gave %s",
                         result->message ? result->message : "", verdict_id(again.verdict));
        return;
    }
    if (result->verdict == VERDICT_WA || result->verdict == VERDICT_RTE) {
        result->message = again.message;
        result->public_message = again.public_message;
        result->evidence = again.evidence;
        result->exit_code = again.exit_code;
        result->signal = again.signal;
    }
    struct evidence *evidence = arena_alloc(arena, sizeof *evidence);
    *evidence = *result->evidence;
    evidence->dialogue = dialogue_excerpt(&dialogue, arena);
    result->evidence = evidence;
}

bool test_run_judge(struct sandbox_pool *pool, const struct test_run *test_run, struct arena *arena,
                    struct test_result *result)
{
    if (test_run->test->unit)
        return retry_if_disturbed(unit_session_judge, pool, test_run, arena, result);
    bool worth_going_on = retry_if_disturbed(judge_once, pool, test_run, arena, result);
    if (test_run->wants_dialogue && result->evidence && verdict_failed(result->verdict) &&
        result->verdict != VERDICT_JE && test_run->prepared->problem.kind == KIND_INTERACTIVE)
        add_dialogue(pool, *test_run, arena, result);
    return worth_going_on;
}

bool test_check_output(struct sandbox_pool *pool, const struct prepared_problem *prepared,
                       const struct test *test, int output, struct check_result *checked,
                       struct error *err)
{
    struct test_run test_run = {
        .prepared = prepared, .test = test, .limits = prepared->problem.limits};
    SCOPED(run_state_end) struct run_state state = {0};
    if (!run_state_begin(&state, pool, &test_run, NULL, err))
        return false;
    state.output = output;
    if (!run_state_check(&state, err))
        return false;
    *checked = state.check_result;
    state.check_result = (struct check_result){0};
    return true;
}
