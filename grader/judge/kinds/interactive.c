/*
 * A solution talking to an interactor.
 *
 * Which of the two exits first is a race, so blame cannot rest on it. The grader keeps every end
 * of both pipes, so neither side learns of the other's end by itself. If the solution fails, the
 * interactor first works through what it was sent. If it then rejects, it was wrong output that
 * came first; if it is left waiting for more, the failure did.
 */
#include "judge/kinds/kinds.h"

#include "base/clock.h"
#include "base/file.h"
#include "judge/dialogue.h"
#include "judge/kinds/pipes.h"

enum {
    TICK_US = 100000,
    SILENCE_US = 250000,
    SETTLE_US = 2000,
    QUIET_GLANCES = 3,
    BACKLOG_US = 3000000, /* for the interactor to read what a failed solution left */
};

struct talk {
    struct sandbox *solution, *jury;
    int to_solution[2], to_jury[2];
    struct dialogue *dialogue; /* or NULL */
};

static void end_talk(struct talk *talk)
{
    if (talk->dialogue)
        dialogue_stop(talk->dialogue);
    pipe_close(talk->to_solution);
    pipe_close(talk->to_jury);
}

/* The run that was judged has waited out the limit already. */
static bool cut_silence_short(struct talk *talk, bool jury_is_busy, struct error *err)
{
    struct run_glance glance;
    if (!talk->dialogue || !talk->dialogue->ends_in_silence || jury_is_busy ||
        dialogue_silence_us(talk->dialogue) < SILENCE_US)
        return true;
    if (!sandbox_glance(talk->solution, &glance, err))
        return false;
    if (!glance.busy)
        sandbox_stop(talk->solution);
    return true;
}

/* Waiting for the other side is not idling, so each one's wall limit moves by the other's work. */
static bool follow_both(struct talk *talk, int64_t patience_us, struct error *err)
{
    int64_t jury_cpu_us = 0;
    while (sandbox_is_running(talk->solution) && sandbox_is_running(talk->jury)) {
        int64_t before_us = clock_now_us();
        struct run_glance glance;
        if (!sandbox_wait((struct sandbox *[]){talk->solution, talk->jury}, 2, TICK_US, err) ||
            !sandbox_glance(talk->jury, &glance, err) || !cut_silence_short(talk, glance.busy, err))
            return false;
        int64_t passed_us = clock_now_us() - before_us;
        bool relayed = talk->dialogue && dialogue_silence_us(talk->dialogue) < passed_us;
        int64_t worked_us =
            glance.busy || relayed ? passed_us : GREATER(glance.cpu_us - jury_cpu_us, 0);
        worked_us = LESSER(worked_us, patience_us);
        patience_us -= worked_us;
        jury_cpu_us = glance.cpu_us;
        sandbox_extend(talk->solution, worked_us);
        sandbox_extend(talk->jury, passed_us);
    }
    return true;
}

static bool let_jury_go_on(struct talk *talk, struct error *err)
{
    return pipe_discard(talk->to_solution, err) && sandbox_wait(&talk->jury, 1, SETTLE_US, err);
}

/* Returns when the interactor has ended, or can only be waiting for more. */
static bool let_jury_catch_up(struct talk *talk, struct error *err)
{
    int64_t deadline_us = clock_now_us() + BACKLOG_US;
    int first_backlog = pipe_unread_bytes(talk->to_jury);
    for (int quiet = 0; quiet < QUIET_GLANCES && sandbox_is_running(talk->jury);) {
        struct run_glance glance;
        if (!let_jury_go_on(talk, err) || !sandbox_glance(talk->jury, &glance, err))
            return false;
        bool on_its_way = talk->dialogue && !dialogue_silence_us(talk->dialogue);
        int backlog = pipe_unread_bytes(talk->to_jury);
        /* One that computes on and on without reading is left to its own time limit. */
        bool stuck = glance.busy && backlog == first_backlog;
        if (backlog && !stuck && clock_now_us() > deadline_us)
            break;
        quiet = glance.busy || on_its_way || backlog || pipe_unread_bytes(talk->to_solution)
                    ? 0
                    : quiet + 1;
    }
    return true;
}

static bool finish(struct sandbox *sandbox, bool by_force, struct error *err)
{
    if (by_force)
        sandbox_stop(sandbox);
    return !sandbox_is_running(sandbox) || sandbox_wait(&sandbox, 1, -1, err);
}

static bool see_out(struct run_state *state, struct talk *talk, struct error *err)
{
    const struct run_facts *solution = &state->solution.result.facts;
    bool ended = !sandbox_is_running(talk->solution);
    if (ended && !run_succeeded(solution)) {
        if (!let_jury_catch_up(talk, err))
            return false;
        state->solution_failed = sandbox_is_running(talk->jury);
        if (state->solution_failed)
            return finish(talk->jury, true, err);
    } else if (ended) {
        drop_fd(&talk->to_jury[WRITE_END]);
        while (sandbox_is_running(talk->jury)) {
            if (!let_jury_go_on(talk, err))
                return false;
        }
    }
    protocol_read_verdict(&state->partner, -1, &state->check_result);
    drop_fd(&talk->to_solution[WRITE_END]);
    return finish(talk->solution, state->check_result.verdict != VERDICT_AC, err);
}

static bool interact(struct run_state *state, struct error *err)
{
    struct invocation *solution = &state->solution;
    struct invocation *jury = &state->partner.call;
    SCOPED(end_talk)
    struct talk talk = {
        .to_solution = {-1, -1}, .to_jury = {-1, -1}, .dialogue = state->test_run->dialogue};
    if (!run_state_prepare_solution(state, solution, err) ||
        !run_state_prepare_tool(state, &state->partner, err) ||
        !sandbox_pipe(talk.to_solution, err) || !sandbox_pipe(talk.to_jury, err) ||
        (talk.dialogue && !dialogue_listen(talk.dialogue, talk.to_solution, talk.to_jury, err)))
        return false;
    talk.solution = solution->sandbox;
    talk.jury = jury->sandbox;
    struct run_spec solution_spec = solution->spec;
    struct run_spec jury_spec = jury->spec;
    solution_spec.input = talk.to_solution[READ_END];
    solution_spec.output = talk.to_jury[WRITE_END];
    jury_spec.input = talk.to_jury[READ_END];
    jury_spec.output = talk.to_solution[WRITE_END];
    if (!sandbox_start(talk.jury, &jury_spec, &jury->result, err) ||
        !sandbox_start(talk.solution, &solution_spec, &solution->result, err) ||
        !follow_both(&talk, invoke_tool_limits(state->limits.time_us).cpu_us / 2, err) ||
        !see_out(state, &talk, err))
        return false;
    /* Acceptance does not excuse a later crash or hang. */
    if (!run_state_note_run(state, &solution->result.facts) &&
        state->check_result.verdict == VERDICT_AC)
        state->solution_failed = true;
    return true;
}

static bool is_accepted(const struct run_state *state)
{
    return !state->solution_failed && state->check_result.verdict == VERDICT_AC;
}

/* An interactor like Kattis's gives the verdict, and may ask for another pass. */
static bool run_until_verdict(struct run_state *state, struct error *err)
{
    do {
        if (!interact(state, err))
            return false;
    } while (run_state_next_pass(state, &state->partner));
    return true;
}

static bool check_last_output(struct run_state *state, struct error *err)
{
    struct given_score from_interactor = state->check_result.given;
    if (state->pass > 1) { /* the checker is owed the test's own input */
        drop_fd(&state->input);
        if (!file_open(state->test_run->test->input, &state->input, err))
            return false;
    }
    if (!run_state_check_solution(state, err))
        return false;
    if (state->check_result.given.kind == GIVEN_NONE)
        state->check_result.given = from_interactor;
    return true;
}

/* One like testlib's writes a file: the next pass's input, and in the end the checker's output. */
static bool run_every_pass(struct run_state *state, struct error *err)
{
    const struct invocation *jury = &state->partner.call;
    for (;; state->pass++) {
        state->output = -1;
        if (!interact(state, err))
            return false;
        if (!is_accepted(state))
            return true;
        run_state_fetch_output(state, jury, OUTPUT_NAME);
        if (state->output < 0 && !sandbox_input_new(&state->fetched_output, err))
            return false;
        state->output = state->fetched_output;
        if (state->pass >= state->problem->most_passes)
            return state->test_run->unchecked || !state->checker.program->compiled ||
                   check_last_output(state, err);
        unlinkat(sandbox_work_folder(jury->sandbox), OUTPUT_NAME, 0);
        drop_fd(&state->input);
        state->input = take_fd(&state->fetched_output);
    }
}

bool run_interactive(struct run_state *state, struct error *err)
{
    return protocol_row(state->problem->interactor.protocol)->output_on_stdin
               ? run_until_verdict(state, err)
               : run_every_pass(state, err);
}
