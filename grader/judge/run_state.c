/* The steps that the runners in kinds/ are made of. */
#include "judge/run_state.h"

#include "base/clean_text.h"
#include "base/file.h"
#include "compile/shell.h"
#include "source/driver.h"

static struct tool_run tool_for(const struct test *test, const struct tool *tool,
                                const struct program *program, const char *role)
{
    return (struct tool_run){
        .tool = tool, .program = program, .role = role, .points = test->points};
}

bool run_state_open_answer(struct run_state *state, const char *path, struct error *err)
{
    drop_fd(&state->answer);
    if (!(path ? file_open(path, &state->answer, err) : sandbox_input_new(&state->answer, err)))
        return false;
    /* Tokens do not mind CRLF, so the answer is seldom worth a cleaned copy. */
    enum exactness exactness = comparison_exactness(&state->test_run->test->comparison);
    if (!path || (state->checker.program->compiled && !state->on_written_file) ||
        exactness == MINDS_EVERY_BYTE ||
        (exactness == MINDS_TEXT && !clean_text_changes_tokens(state->answer)))
        return true;
    drop_fd(&state->answer);
    return clean_text_open(path, &state->answer, err);
}

bool run_state_begin(struct run_state *state, struct sandbox_pool *pool,
                     const struct test_run *test_run, struct test_result *result, struct error *err)
{
    const struct prepared_problem *prepared = test_run->prepared;
    const struct problem *problem = &prepared->problem;
    const struct test *test = test_run->test;
    *state = (struct run_state){
        .pool = pool,
        .test_run = test_run,
        .problem = problem,
        .limits = test_run->limits,
        .result = result,
        .pass = 1,
        .checker = tool_for(test, &problem->checker, &prepared->checker, "checker"),
        .partner = prepared->manager.compiled
                       ? tool_for(test, &problem->manager, &prepared->manager, "manager")
                       : tool_for(test, &problem->interactor, &prepared->interactor, "interactor")};
    state->input = state->answer = state->output = -1;
    state->fetched_output = state->capture.spool = -1;
    if (!file_open(test->input, &state->input, err) ||
        !run_state_open_answer(state, test->answer, err))
        return false;
    /* A right output may be spaced more widely than the answer, and must not run into the limit. */
    int64_t answer_bytes = fd_size(state->answer);
    if (!prepared->output_limit_fixed && answer_bytes > state->limits.output_bytes / 2)
        state->limits.output_bytes = (2 * answer_bytes / MIB + 1) * MIB;
    return true;
}

void run_state_end(struct run_state *state)
{
    invoke_free(&state->solution);
    tool_run_free(&state->checker);
    tool_run_free(&state->partner);
    capture_drop(&state->capture);
    check_result_free(&state->check_result);
    drop_fd(&state->input);
    drop_fd(&state->answer);
    drop_fd(&state->fetched_output);
}

bool run_state_prepare_solution(struct run_state *state, struct invocation *run, struct error *err)
{
    const struct test_run *test_run = state->test_run;
    struct limits limits = state->limits;
    struct run_limits allowed = invoke_solution_limits(limits);
    allowed.cpu_us += test_run->overtime_us;
    if (test_run->stack_bytes)
        allowed.stack_bytes = test_run->stack_bytes;
    const struct test *test = test_run->test;
    if (state->problem->output_file || state->problem->kind == KIND_TWO_STEPS ||
        test->write_count || test->command)
        allowed.free_file_bytes = allowed.file_bytes;
    invoke_free(run);
    run->may_start_warm = test_run->may_start_warm && state->problem->kind == KIND_BATCH;
    bool forks = driver_starts_processes(&state->problem->drivers, test_run->program->language);
    if (!(test->command
              ? shell_prepare(state->pool, test_run->program, test->command, allowed, run, err)
              : invoke_prepare(state->pool, test_run->program,
                               forks ? SANDBOX_TOOL : SANDBOX_SOLUTION, allowed, run, err)))
        return false;
    invoke_add_args(run, test->args);
    /* These may lie in the submission's folder, from a run on its author's machine. */
    if (state->problem->output_file)
        unlinkat(sandbox_work_folder(run->sandbox), state->problem->output_file, 0);
    for (size_t i = 0; i < test->write_count; i++)
        unlinkat(sandbox_work_folder(run->sandbox), test->writes[i].name, 0);
    run->spec.errors_tail = test_run->errors_tail;
    return !test->files || invoke_add_folder(run, test->files, err);
}

void run_state_capture(struct run_state *state, struct invocation *run)
{
    capture_drop(&state->capture);
    state->capture = (struct capture){
        .answer = state->answer, .most_bytes = run->spec.limits.output_bytes, .spool = -1};
    state->captured = true;
    state->output = -1;
    run->spec.sink = capture_sink;
    run->spec.sink_context = &state->capture;
}

void run_state_fetch_output(struct run_state *state, const struct invocation *writer,
                            const char *name)
{
    drop_fd(&state->fetched_output);
    state->output = state->fetched_output = sandbox_fetch(writer->sandbox, name);
}

bool run_state_store_output(struct run_state *state, struct error *err)
{
    return !state->captured || capture_file(&state->capture, &state->output, err);
}

bool run_state_note_run(struct run_state *state, const struct run_facts *facts)
{
    struct test_result *result = state->result;
    result->ran = true;
    result->cpu_us = GREATER(result->cpu_us, facts->cpu_us);
    result->wall_us = GREATER(result->wall_us, facts->wall_us);
    result->memory_bytes = GREATER(result->memory_bytes, facts->memory_bytes);
    result->exit_code = facts->exit_code;
    result->signal = facts->signal;
    return run_succeeded(facts) && facts->cpu_us <= state->limits.time_us;
}

void run_state_reject(struct run_state *state, const char *format, ...)
{
    char *reason = FORMAT_ARGUMENTS(format);
    check_result_free(&state->check_result);
    state->check_result = (struct check_result){
        .verdict = VERDICT_WA, .message = reason, .public_message = xstrdup(reason)};
}

bool run_state_next_pass(struct run_state *state, const struct tool_run *tool)
{
    int most = state->problem->most_passes;
    const struct sandbox *sandbox = tool->call.sandbox;
    if (most <= 1 || !sandbox || state->solution_failed ||
        state->check_result.verdict == VERDICT_JE)
        return false;
    SCOPED(drop_fd) int next = sandbox_fetch(sandbox, NEXT_PASS_NAME);
    if (next < 0)
        return false;
    unlinkat(sandbox_work_folder(sandbox), NEXT_PASS_NAME, 0);
    if (state->check_result.verdict != VERDICT_AC)
        check_result_fail(&state->check_result,
                          "the validator asked for another pass of a rejected output");
    else if (state->pass == most)
        check_result_fail(&state->check_result, "the validator asked for more than %d passes",
                          most);
    if (state->check_result.verdict != VERDICT_AC)
        return false;
    drop_fd(&state->input);
    state->input = take_fd(&next);
    state->pass++;
    return true;
}
