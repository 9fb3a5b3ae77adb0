/*
 * Following a runner. The sandbox holds the whole process to its limits; the time of each test is
 * taken here, between the runner's reports.
 */
#include "judge/unit/process.h"

#include "base/clock.h"
#include "base/text.h"
#include "check/excerpt.h"
#include "compile/ending.h"
#include "judge/run_verdict.h"

#include <limits.h>

enum {
    LOOK_US = 10000,
    LONGEST_GAP_US = 200000, /* between two looks, unless the grader did not get to run */
    LEAST_CPU_SHARE = 20,
    BOOT_SECONDS = 20,
    LOAD_SECONDS = 3, /* beyond the time limit, for imports and for set-up that tests share */
};

/* The time between two reports of "load" or "start". */
struct phase {
    enum { PHASE_BOOT, PHASE_LOAD, PHASE_TEST } kind;
    int64_t limit_us, first_cpu_us, started_us, idle_us;
    struct buffer first_printed, last_printed;
    int64_t printed_bytes;
};

struct process {
    const struct test_run *test_run;
    const struct unit_tests *tests;
    struct unit_outcome *outcomes;
    struct arena *arena;
    struct invocation run;
    struct unit_channel channel;
    struct phase phase;
    int64_t cpu_us, looked_us;
    enum run_stop stop; /* why we ended it */
    size_t settled;
    bool done;
};

#define EACH_OUTCOME(outcome, process)                                                             \
    EACH_IN (outcome, (process)->outcomes, (process)->tests->function_count)

static void drop_phase(struct phase *phase)
{
    buffer_free(&phase->first_printed);
    buffer_free(&phase->last_printed);
}

static void drop_process(struct process *process)
{
    struct sandbox *sandbox = process->run.sandbox;
    if (sandbox && sandbox_is_running(sandbox)) {
        sandbox_stop(sandbox);
        sandbox_wait(&sandbox, 1, -1, IGNORE_ERROR);
    }
    invoke_free(&process->run);
    unit_channel_close(&process->channel);
    drop_phase(&process->phase);
}

static void keep_printed(void *context, const char *bytes, size_t length)
{
    struct phase *phase = context;
    struct buffer *last = &phase->last_printed;
    size_t fresh = LESSER(length, RUN_ERRORS_KEPT);
    phase->printed_bytes += (int64_t)length;
    buffer_add(&phase->first_printed, bytes,
               LESSER(length, RUN_ERRORS_KEPT - phase->first_printed.length));
    buffer_add(last, bytes + length - fresh, fresh);
    size_t kept = LESSER(last->length, RUN_ERRORS_KEPT);
    memmove(last->bytes, last->bytes + last->length - kept, kept);
    buffer_resize(last, kept);
}

static bool keep_output(void *context, const char *bytes, size_t length, struct error *err)
{
    (void)err;
    keep_printed(context, bytes, length);
    return true;
}

static int64_t phase_cpu_us(const struct process *process)
{
    return GREATER(process->cpu_us - process->phase.first_cpu_us, 0);
}

/* Adds the phase's time to a test's, and after its first failure what was printed. */
static void note_phase(const struct process *process, struct unit_outcome *outcome)
{
    const struct phase *phase = &process->phase;
    struct test_result *result = &outcome->result;
    result->ran = true;
    result->cpu_us = GREATER(result->cpu_us, phase_cpu_us(process));
    result->wall_us = GREATER(result->wall_us, clock_now_us() - phase->started_us);
    if (!outcome->failed || result->evidence)
        return;
    struct evidence *evidence = arena_alloc(process->arena, sizeof *evidence);
    evidence->errors = excerpt_of_ends(
        process->arena,
        (struct stream_ends){buffer_text(&phase->first_printed), buffer_text(&phase->last_printed),
                             phase->first_printed.length, phase->printed_bytes});
    result->evidence = evidence;
}

static void begin_phase(struct process *process, enum unit_event event)
{
    int64_t limit_us = process->test_run->limits.time_us;
    drop_phase(&process->phase);
    process->phase =
        (struct phase){.kind = event == EVENT_LOAD ? PHASE_LOAD : PHASE_TEST,
                       .limit_us = limit_us + (event == EVENT_LOAD ? LOAD_SECONDS * SECOND_US : 0),
                       .first_cpu_us = process->cpu_us,
                       .started_us = clock_now_us()};
    EACH_OUTCOME(outcome, process)
    outcome->current = false;
    unit_channel_answer(&process->channel);
}

/* The facts of the run as the current phase had them. Another test's output is no part of it. */
static struct run_result run_of_phase(const struct process *process)
{
    const struct phase *phase = &process->phase;
    struct run_result run = {.facts = process->run.result.facts,
                             .error_bytes = phase->printed_bytes};
    run.facts.cpu_us = phase_cpu_us(process);
    run.facts.wall_us = clock_now_us() - phase->started_us;
    if (run.facts.stop == STOP_REQUESTED)
        run.facts.stop = process->stop;
    memcpy(run.errors_start, buffer_text(&phase->first_printed), phase->first_printed.length);
    memcpy(run.errors_end, buffer_text(&phase->last_printed), phase->last_printed.length);
    return run;
}

static struct limits limits_of_phase(const struct process *process)
{
    struct limits limits = process->test_run->limits;
    limits.time_us = process->phase.limit_us;
    return limits;
}

static void fail_for_time(const struct process *process, struct unit_outcome *outcome)
{
    struct run_result run = {.facts.cpu_us = phase_cpu_us(process)};
    struct limits limits = limits_of_phase(process);
    SCOPED(drop_text) char *reason = run_reason(VERDICT_TLE, &run, &limits);
    unit_outcome_fail(outcome, VERDICT_TLE, arena_text(process->arena, reason),
                      run_public_reason(VERDICT_TLE, &run));
}

static void apply(struct process *process, const struct unit_report *report,
                  struct unit_outcome *outcome)
{
    if (report->event == EVENT_LOAD || report->event == EVENT_START) {
        outcome->current = true;
    } else if (report->event == EVENT_END) {
        unit_outcome_settle(outcome, process->arena);
        process->settled++;
    } else {
        if (report->event != EVENT_SHARE && phase_cpu_us(process) > process->phase.limit_us)
            fail_for_time(process, outcome);
        else
            unit_outcome_note(outcome, report->event, report->text, process->arena);
        note_phase(process, outcome);
    }
}

static bool take_report(struct process *process, const struct unit_report *report,
                        struct error *err)
{
    if (report->event == EVENT_UNLISTED || report->event == EVENT_FAULT) {
        SCOPED(drop_text) char *text = text_excerpt(report->text, strlen(report->text), 300);
        return report->event == EVENT_FAULT
                   ? fail(err, 0, "the tests cannot run: %s", text)
                   : fail(err, 0,
                          "the test %s is made while its file runs, so it cannot be listed; write "
                          "it as a function of its own, or as a case of a parametrized one",
                          text);
    }
    process->done |= report->event == EVENT_DONE;
    if (report->event == EVENT_LOAD || report->event == EVENT_START)
        begin_phase(process, report->event);
    SCOPED(list_free) struct list numbers = {0};
    list_split(&numbers, report->event == EVENT_DONE ? "" : report->numbers, " ");
    EACH (text, numbers.items) {
        int64_t number = 0;
        if (text_to_integer(*text, &number) && (uint64_t)number < process->tests->function_count &&
            process->outcomes[number].wanted && !process->outcomes[number].settled)
            apply(process, report, &process->outcomes[number]);
    }
    return true;
}

static bool take_reports(struct process *process, struct error *err)
{
    struct unit_report report;
    while (!process->stop && unit_channel_next(&process->channel, &report)) {
        if (!take_report(process, &report, err))
            return false;
    }
    return true;
}

/* As in the sandbox, wall time passes only while the program neither computes nor awaits a core. */
static bool look(struct process *process, struct error *err)
{
    struct run_glance glance;
    int64_t printed_before = process->phase.printed_bytes;
    if (!sandbox_glance(process->run.sandbox, &glance, err))
        return false;
    int64_t now_us = clock_now_us(), gap_us = now_us - process->looked_us;
    bool may_be_held_up = process->phase.printed_bytes - printed_before >= PIPE_BUF;
    if (!glance.busy && !may_be_held_up &&
        (glance.cpu_us - process->cpu_us) * LEAST_CPU_SHARE < gap_us)
        process->phase.idle_us += LESSER(gap_us, LONGEST_GAP_US);
    process->looked_us = now_us;
    process->cpu_us = GREATER(process->cpu_us, glance.cpu_us);
    return true;
}

static void hold_to_limits(struct process *process)
{
    const struct phase *phase = &process->phase;
    if (process->stop)
        return;
    if (phase_cpu_us(process) > phase->limit_us + process->test_run->overtime_us)
        process->stop = STOP_CPU;
    else if (phase->idle_us >
             invoke_solution_limits((struct limits){phase->limit_us, 0, 0}).wall_us)
        process->stop = STOP_WALL;
    if (process->stop)
        sandbox_stop(process->run.sandbox);
}

static bool follow(struct process *process, struct error *err)
{
    struct sandbox *sandbox = process->run.sandbox;
    while (sandbox_is_running(sandbox)) {
        bool listening = !process->stop && unit_channel_receive(&process->channel, LOOK_US);
        if ((!listening && !sandbox_wait(&sandbox, 1, LOOK_US, err)) || !look(process, err) ||
            !take_reports(process, err))
            return false;
        hold_to_limits(process);
    }
    unit_channel_receive(&process->channel, 0);
    return take_reports(process, err);
}

static bool start(struct sandbox_pool *pool, struct process *process, struct error *err)
{
    const struct test_run *test_run = process->test_run;
    const struct unit_tests *tests = process->tests;
    SCOPED(buffer_free) struct buffer list = {0};
    int64_t most_us = BOOT_SECONDS * SECOND_US;
    for (size_t i = 0; i < tests->function_count; i++) {
        const struct unit_test *test = &tests->functions[i];
        bool wanted = process->outcomes[i].wanted;
        buffer_format(&list, "%s\t%s\t%s\t%s\n", wanted ? "run" : "leave", test->file, test->suite,
                      test->function);
        most_us += wanted ? 2 * test_run->limits.time_us + LOAD_SECONDS * SECOND_US : 0;
    }
    struct run_limits limits = invoke_solution_limits(
        (struct limits){most_us + test_run->overtime_us, test_run->limits.memory_bytes,
                        test_run->limits.output_bytes});
    struct invocation *run = &process->run;
    if (!invoke_prepare(pool, test_run->program,
                        tests->starts_processes ? SANDBOX_TOOL : SANDBOX_SOLUTION, limits, run,
                        err) ||
        !invoke_input_bytes(run, list.bytes, list.length, err))
        return false;
    run->spec.extra_fds = process->channel.runner_ends;
    run->spec.extra_fd_count = COUNT_OF(process->channel.runner_ends);
    run->spec.errors_tail = test_run->errors_tail;
    run->spec.sink = keep_output;
    run->spec.errors_sink = keep_printed;
    run->spec.sink_context = &process->phase;
    process->looked_us = clock_now_us();
    process->phase =
        (struct phase){.limit_us = BOOT_SECONDS * SECOND_US, .started_us = process->looked_us};
    bool started = sandbox_start(run->sandbox, &run->spec, &run->result, err);
    unit_channel_release(&process->channel);
    return started;
}

/* Fails the current tests by how the process ended. */
static bool settle_who_failed(struct process *process, struct error *err)
{
    struct run_result run = run_of_phase(process);
    struct limits limits = limits_of_phase(process);
    enum verdict verdict = run_verdict(&run, process->test_run->program->language, &limits);
    bool crashed = run.facts.stop == STOP_NONE && verdict != VERDICT_TLE;
    SCOPED(drop_text)
    char *reason =
        verdict == VERDICT_AC ? xstrdup("exited early") : run_reason(verdict, &run, &limits);
    SCOPED(drop_text) char *errors = crashed ? ending_errors(&run) : xstrdup("");
    const char *when = process->phase.kind == PHASE_TEST ? "" : "before the test began, it ";
    const char *message =
        arena_format(process->arena, "%s%s%s%s", when, reason, *errors ? "\n" : "", errors);
    const char *public_message = arena_format(process->arena, "%s%s", when,
                                              verdict == VERDICT_AC || verdict == VERDICT_RTE
                                                  ? "crashed, or exited early"
                                                  : run_public_reason(verdict, &run));
    if (verdict != VERDICT_AC && !run_clears_host(&run, &limits, err))
        return false;
    EACH_OUTCOME(outcome, process)
    {
        if (!outcome->current || outcome->settled)
            continue;
        unit_outcome_cut_short(outcome, verdict == VERDICT_AC ? VERDICT_RTE : verdict, message,
                               public_message);
        outcome->result.evidence = NULL;
        outcome->result.exit_code = run.facts.exit_code;
        outcome->result.signal = run.facts.signal;
        note_phase(process, outcome);
    }
    return true;
}

static bool conclude(struct process *process, bool *failed_to_load, struct error *err)
{
    const struct unit_test *first = NULL;
    bool any_current = false;
    EACH_OUTCOME(outcome, process)
    {
        if (!outcome->wanted || outcome->settled)
            continue;
        first = first ? first : &process->tests->functions[outcome - process->outcomes];
        any_current |= outcome->current;
    }
    /* What an earlier test left behind may be the cause, so this one gets a process of its own. */
    if (!first || (process->settled && (!any_current || !process->stop)))
        return true;
    if (process->done && (process->phase.kind != PHASE_TEST || !any_current))
        return fail(err, 0, "%s does not run %s in %s; make it a test, or remove it",
                    process->tests->framework, first->name, first->file);
    if (process->phase.kind == PHASE_BOOT && process->test_run->program->toolchain->runtime) {
        struct run_result run = run_of_phase(process);
        SCOPED(drop_text) char *ending = ending_with_errors(&run, &process->run.spec.limits);
        return fail(err, 0, "%s does not start here (see `grader doctor`): it %s",
                    process->tests->framework, ending);
    }
    EACH_OUTCOME(outcome, process)
    outcome->current |= !any_current && outcome->wanted;
    *failed_to_load = process->phase.kind != PHASE_TEST;
    return settle_who_failed(process, err);
}

bool unit_process_run(struct sandbox_pool *pool, const struct test_run *test_run,
                      struct unit_outcome *outcomes, struct arena *arena, bool *failed_to_load,
                      struct error *err)
{
    SCOPED(drop_process)
    struct process process = {.test_run = test_run,
                              .tests = &test_run->prepared->problem.unit_tests,
                              .outcomes = outcomes,
                              .arena = arena};
    if (!unit_channel_open(&process.channel, err) || !start(pool, &process, err) ||
        !follow(&process, err) || !conclude(&process, failed_to_load, err))
        return false;
    EACH_OUTCOME(outcome, &process)
    {
        if (outcome->wanted && outcome->settled)
            outcome->result.memory_bytes = process.run.result.facts.memory_bytes;
    }
    return true;
}
