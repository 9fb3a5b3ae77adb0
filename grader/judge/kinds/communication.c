/*
 * A manager talking to copies of a solution, each in a sandbox of its own.
 *
 * Who exits first is a race, so blame cannot rest on it. A copy's failure is hidden from the others
 * until nobody can go on. If the manager rejects before that, wrong output came first; if it is
 * left waiting, the failure did. If it accepts, every copy must still end well.
 */
#include "judge/kinds/kinds.h"

#include "base/clock.h"
#include "judge/kinds/channels.h"

#include <stdio.h>

enum {
    FIRST_TICK_US = 1000,
    LONGEST_TICK_US = 32000,
    QUIET_GLANCES = 3,
    BACKLOG_US = 3000000,  /* for the manager to read what a failed copy left */
    REACTION_US = 1000000, /* for it to notice that the copies are gone */
};

struct copy {
    struct invocation run;
    struct channel *to, *from;
    struct channel_fds fds;
    int64_t cpu_us; /* at the last glance */
};

struct talk {
    struct run_state *state;
    struct copy *copies;
    size_t count;
    struct sandbox *sandboxes[SANDBOX_MOST_AT_ONCE]; /* the copies', then the manager's */
    struct sandbox *manager;
    struct channel_fds manager_fds;
    int64_t manager_cpu_us;
    struct channels channels;
    int64_t tick_us;
    int quiet; /* glances in a row at which nobody had done anything */
};

static void end_talk(struct talk *talk)
{
    for (size_t i = 0; i < talk->count; i++) {
        talk->copies[i].run.spec.input = 0; /* it is the channel's to close */
        invoke_free(&talk->copies[i].run);
    }
    talk->state->partner.call.spec.extra_fds = NULL;
    free(talk->copies);
    channels_close(&talk->channels);
}

static void add_number(struct invocation *run, size_t number)
{
    SCOPED(drop_text) char *text = xformat("%zu", number);
    invoke_add_args(run, LIST(text));
}

static bool prepare_copy(struct talk *talk, size_t index, struct error *err)
{
    const struct communication *rules = &talk->state->problem->communication;
    struct copy *copy = &talk->copies[index];
    struct invocation *run = &copy->run;
    struct channel_fds *fds = &copy->fds;
    copy->to = &talk->channels.items[2 * index];
    copy->from = copy->to + 1;
    run->copy = index;
    run->has_siblings = talk->count > 1;
    if (!run_state_prepare_solution(talk->state, run, err))
        return false;
    talk->sandboxes[index] = run->sandbox;
    if (rules->over_fifos) {
        if (!channel_give_path(&talk->channels, copy->to, READ_END, run, fds, err) ||
            !channel_give_path(&talk->channels, copy->from, WRITE_END, run, fds, err))
            return false;
    } else {
        run->spec.input = copy->to->ends[READ_END];
        run->spec.output = copy->from->ends[WRITE_END];
    }
    if (talk->count > 1 || rules->always_index)
        add_number(run, index);
    return true;
}

static bool prepare_manager(struct talk *talk, struct error *err)
{
    struct run_state *state = talk->state;
    struct invocation *run = &state->partner.call;
    bool numbers = state->problem->communication.descriptor_numbers;
    struct channel_fds *fds = &talk->manager_fds;
    if (!tool_run_prepare(state->pool, state->limits.time_us, &state->partner, err) ||
        !invoke_add_file(run, "input.txt", state->input, true, err) ||
        !invoke_input_file(run, state->input, true, err))
        return false;
    talk->manager = talk->sandboxes[talk->count] = run->sandbox;
    if (numbers)
        add_number(run, talk->count);
    for (size_t i = 0; i < talk->count; i++) {
        struct copy *copy = &talk->copies[i];
        if (numbers) {
            channel_give_number(copy->from, READ_END, run, fds);
            channel_give_number(copy->to, WRITE_END, run, fds);
        } else if (!channel_give_path(&talk->channels, copy->from, READ_END, run, fds, err) ||
                   !channel_give_path(&talk->channels, copy->to, WRITE_END, run, fds, err)) {
            return false;
        }
    }
    invoke_add_args(run, state->partner.tool->args);
    invoke_add_args(run,
                    state->checker.program->compiled ? NULL : state->test_run->test->checker_args);
    if (state->checker.program->compiled)
        run_state_capture(state, run);
    return true;
}

/* A copy's clock must not run while the others' sandboxes are made, so all are made first. */
static bool start_all(struct talk *talk, struct error *err)
{
    for (size_t i = 0; i < talk->count; i++) {
        if (!prepare_copy(talk, i, err))
            return false;
    }
    if (!prepare_manager(talk, err))
        return false;
    int64_t before_us = clock_now_us();
    for (size_t i = 0; i <= talk->count; i++) {
        struct invocation *run =
            i < talk->count ? &talk->copies[i].run : &talk->state->partner.call;
        if (!sandbox_start(run->sandbox, &run->spec, &run->result, err))
            return false;
    }
    int64_t passed_us = clock_now_us() - before_us;
    for (size_t i = 0; i < talk->count; i++)
        sandbox_extend(talk->sandboxes[i], passed_us);
    return true;
}

static bool has_failed(const struct copy *copy)
{
    return !sandbox_is_running(copy->run.sandbox) && !run_succeeded(&copy->run.result.facts);
}

/*
 * Empties a pipe whose reader has ended. Managers and stubs agree between themselves which FIFO
 * goes which way, so there it is whichever pipe the side that has ended did not write and close.
 */
static bool discard_unread(const struct talk *talk, const struct copy *copy, bool *stirred,
                           struct error *err)
{
    bool runs = sandbox_is_running(copy->run.sandbox);
    bool either_way = talk->state->problem->communication.over_fifos;
    const struct channel *usual = runs ? copy->from : copy->to;
    const struct channel *both[] = {copy->to, copy->from};
    for (size_t i = 0; i < COUNT_OF(both) && !(runs && sandbox_is_running(talk->manager)); i++) {
        if (either_way ? both[i]->writer_closed : both[i] != usual)
            continue;
        *stirred |= pipe_unread_bytes(both[i]->ends) > 0;
        if (!pipe_discard(both[i]->ends, err))
            return false;
    }
    return true;
}

/* Passes on the ends of input that tell nothing of a failure, and empties pipes nobody reads. */
static bool tend_channels(struct talk *talk, struct error *err)
{
    bool manager_runs = sandbox_is_running(talk->manager);
    channels_notice_closings(&talk->channels);
    for (size_t i = 0; i < talk->count; i++) {
        struct copy *copy = &talk->copies[i];
        bool runs = sandbox_is_running(copy->run.sandbox);
        bool over = !manager_runs || (!runs && !has_failed(copy));
        bool stirred = (over || copy->to->writer_closed) && channel_release(copy->to);
        stirred |= over && channel_release(copy->from);
        if (!discard_unread(talk, copy, &stirred, err))
            return false;
        if (stirred) {
            talk->quiet = 0;
            talk->tick_us = FIRST_TICK_US;
        }
    }
    return true;
}

/* Adds how long a program has worked since the last glance, which was `passed_us` ago. */
static bool glance_at(struct sandbox *sandbox, int64_t *cpu_us, int64_t passed_us,
                      int64_t *worked_us, struct error *err)
{
    struct run_glance glance;
    if (!sandbox_glance(sandbox, &glance, err))
        return false;
    *worked_us += glance.busy ? passed_us : GREATER(glance.cpu_us - *cpu_us, 0);
    *cpu_us = GREATER(*cpu_us, glance.cpu_us);
    return true;
}

/* Waiting for the others is not idling, so a copy's wall limit moves by their work. */
static bool tick(struct talk *talk, struct error *err)
{
    int64_t before_us = clock_now_us(), worked_us = 0;
    if (!tend_channels(talk, err) ||
        !sandbox_wait(talk->sandboxes, talk->count + 1, talk->tick_us, err))
        return false;
    int64_t passed_us = clock_now_us() - before_us;
    talk->tick_us = LESSER(2 * talk->tick_us, LONGEST_TICK_US);
    if (!glance_at(talk->manager, &talk->manager_cpu_us, passed_us, &worked_us, err))
        return false;
    bool copy_runs = false;
    for (size_t i = 0; i < talk->count; i++) {
        if (!glance_at(talk->sandboxes[i], &talk->copies[i].cpu_us, passed_us, &worked_us, err))
            return false;
        copy_runs |= sandbox_is_running(talk->sandboxes[i]);
    }
    passed_us = clock_now_us() - before_us;
    for (size_t i = 0; worked_us && i < talk->count; i++)
        sandbox_extend(talk->sandboxes[i], LESSER(worked_us, passed_us));
    if (copy_runs)
        sandbox_extend(talk->manager, passed_us);
    talk->quiet = worked_us ? 0 : talk->quiet + 1;
    return true;
}

/* What the time limit is held against. */
static int64_t time_used(const struct talk *talk)
{
    int64_t sum_us = 0, most_us = 0;
    for (size_t i = 0; i < talk->count; i++) {
        sum_us += talk->copies[i].cpu_us;
        most_us = GREATER(most_us, talk->copies[i].cpu_us);
    }
    return talk->state->problem->communication.time_of_each ? most_us : sum_us;
}

static bool is_out_of_time(const struct talk *talk)
{
    return time_used(talk) > talk->copies[0].run.spec.limits.cpu_us;
}

/* Whether a failure has held all up. If a copy has only closed its pipe, that is passed on. */
static bool is_stranded(struct talk *talk, int64_t *first_quiet_us)
{
    bool failure = false, drained = false;
    for (size_t i = 0; i < talk->count; i++) {
        struct copy *copy = &talk->copies[i];
        failure |= has_failed(copy);
        drained |= has_failed(copy) && !pipe_unread_bytes(copy->from->ends);
    }
    for (size_t i = 0; !failure && i < talk->count; i++) {
        if (channel_release_if_closed(talk->copies[i].from))
            talk->quiet = 0;
    }
    if (failure && !*first_quiet_us)
        *first_quiet_us = clock_now_us();
    return drained || (failure && clock_now_us() > *first_quiet_us + BACKLOG_US);
}

static bool stop_copies(struct talk *talk, struct error *err)
{
    for (size_t i = 0; i < talk->count; i++)
        sandbox_stop(talk->sandboxes[i]);
    for (size_t i = 0; i < talk->count; i++) {
        if (sandbox_is_running(talk->sandboxes[i]) &&
            !sandbox_wait(&talk->sandboxes[i], 1, -1, err))
            return false;
        talk->copies[i].cpu_us = talk->copies[i].run.result.facts.cpu_us;
    }
    return true;
}

/* The first copy that failed by itself, or NULL. One that was only left waiting comes last. */
static const struct copy *first_failure(const struct talk *talk)
{
    const struct copy *waiting = NULL;
    EACH_IN (copy, talk->copies, talk->count) {
        enum run_stop stop = copy->run.result.facts.stop;
        if (stop == STOP_WALL && !waiting)
            waiting = copy;
        else if (has_failed(copy) && stop != STOP_WALL && stop != STOP_REQUESTED)
            return copy;
    }
    return waiting;
}

/* Everybody was waiting. A manager that waited for the copies stirs when their pipes close. */
static bool manager_hangs(struct talk *talk, bool *hangs, struct error *err)
{
    int64_t deadline_us = clock_now_us() + REACTION_US, cpu_us = talk->manager_cpu_us;
    for (size_t i = 0; i < talk->count; i++)
        channel_release(talk->copies[i].from);
    do {
        if (!tick(talk, err))
            return false;
        *hangs =
            sandbox_is_running(talk->manager) && talk->manager_cpu_us - cpu_us < SECOND_US / 20;
    } while (*hangs && (clock_now_us() < deadline_us || talk->quiet < QUIET_GLANCES));
    return true;
}

static bool take_check_result(struct run_state *state, struct error *err)
{
    if (state->checker.program->compiled && run_succeeded(&state->partner.call.result.facts))
        return run_state_check_solution(state, err);
    protocol_read_verdict(&state->partner, -1, &state->check_result);
    return true;
}

static bool any_copy_runs(const struct talk *talk)
{
    for (size_t i = 0; i < talk->count; i++) {
        if (sandbox_is_running(talk->sandboxes[i]))
            return true;
    }
    return false;
}

/* Ends with every copy stopped, and with a check result unless the manager was left waiting. */
static bool follow(struct talk *talk, struct error *err)
{
    struct run_state *state = talk->state;
    int64_t first_quiet_us = 0;
    while (sandbox_is_running(talk->manager)) {
        if (!tick(talk, err))
            return false;
        if (is_out_of_time(talk) ||
            (talk->quiet >= QUIET_GLANCES && is_stranded(talk, &first_quiet_us)))
            break;
    }
    bool stranded = sandbox_is_running(talk->manager);
    if (!stranded && !take_check_result(state, err))
        return false;
    while (state->check_result.verdict == VERDICT_AC && any_copy_runs(talk) &&
           !is_out_of_time(talk)) {
        if (!tick(talk, err))
            return false;
    }
    if (!stop_copies(talk, err))
        return false;
    const struct copy *failed = first_failure(talk);
    bool hangs = false;
    if (stranded && failed && failed->run.result.facts.stop == STOP_WALL &&
        !manager_hangs(talk, &hangs, err))
        return false;
    if (hangs) {
        check_result_fail(&state->check_result,
                          "the manager hangs: it neither talks to the solution nor ends");
        state->check_result.hung = true;
    }
    sandbox_stop(talk->manager);
    return !sandbox_is_running(talk->manager) || sandbox_wait(&talk->manager, 1, -1, err);
}

static void settle_who_failed(struct talk *talk)
{
    struct run_state *state = talk->state;
    enum verdict checked = state->check_result.verdict;
    const struct copy *failed = first_failure(talk);
    /* A copy runs out of wall time only while the manager is waiting, and so before it rejects. */
    bool idled = failed && failed->run.result.facts.stop == STOP_WALL;
    if (checked == VERDICT_JE || (checked == VERDICT_WA && !idled))
        failed = NULL;
    const struct copy *shown = failed ? failed : talk->copies;
    bool slow = time_used(talk) > state->limits.time_us;
    for (size_t i = 0; i < talk->count; i++)
        run_state_note_run(state, &talk->copies[i].run.result.facts);
    state->solution.result = shown->run.result;
    state->solution.result.facts.cpu_us = time_used(talk);
    run_state_note_run(state, &state->solution.result.facts);
    state->solution_failed = failed || (slow && checked != VERDICT_JE);
    bool in_sum = slow && !state->problem->communication.time_of_each &&
                  shown->run.result.facts.stop != STOP_SYSCALL;
    if (talk->count > 1 && in_sum)
        snprintf(state->failed_part, sizeof state->failed_part, "the copies together");
    else if (talk->count > 1 && failed)
        snprintf(state->failed_part, sizeof state->failed_part, "copy %td", failed - talk->copies);
}

bool run_communication(struct run_state *state, struct error *err)
{
    size_t count = (size_t)GREATER(state->problem->communication.processes, 1);
    SCOPED(end_talk)
    struct talk talk = {.state = state,
                        .copies = xcalloc(count, sizeof *talk.copies),
                        .count = count,
                        .channels = CHANNELS_NONE,
                        .tick_us = FIRST_TICK_US};
    if (!channels_open(&talk.channels, 2 * count, err) || !start_all(&talk, err) ||
        !follow(&talk, err))
        return false;
    settle_who_failed(&talk);
    return true;
}
