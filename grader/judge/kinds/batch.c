/* A solution that reads the input and writes an output, on its streams or in named files. */
#include "judge/kinds/kinds.h"

#include "compile/ending.h"
#include "compile/shell.h"
#include "judge/run_verdict.h"

/* Whether the run goes on to be judged by what it wrote. A limit or a signal is never excused. */
static bool check_ending(struct run_state *state, const struct run_result *run)
{
    const struct test *test = state->test_run->test;
    struct wanted_status wanted = test->status;
    bool succeeded = run_state_note_run(state, &run->facts);
    state->solution_failed = !succeeded;
    if (wanted.rule == EXIT_ZERO || run->facts.exit_code < 0)
        return succeeded;
    enum verdict verdict = run_verdict(run, state->test_run->program->language, &state->limits);
    if (run->facts.stop != STOP_NONE || (verdict != VERDICT_AC && verdict != VERDICT_RTE))
        return false;
    state->solution_failed = false;
    if (wanted.rule != EXIT_STATED || run->facts.exit_code == wanted.value)
        return true;
    run_state_reject(state, "exited with another status than the one that is wanted");
    free(state->check_result.message);
    state->check_result.message =
        xformat("exited with status %d, where %d is wanted", run->facts.exit_code, wanted.value);
    return false;
}

/* The first file that is missing or wrong takes the place of the output, as evidence too. */
static bool check_written_files(struct run_state *state, struct error *err)
{
    const struct test *test = state->test_run->test;
    struct check_result *result = &state->check_result;
    struct given_score given = result->given;
    for (size_t i = 0; i < test->write_count && result->verdict == VERDICT_AC; i++) {
        const char *name = test->writes[i].name;
        state->captured = false;
        state->on_written_file = true;
        run_state_fetch_output(state, &state->solution, name);
        if (!run_state_open_answer(state, test->writes[i].answer, err))
            return false;
        if (state->output < 0) {
            run_state_reject(state, "the file %s was not written", name);
            return true;
        }
        if (!run_state_compare(state, err))
            return false;
        SCOPED(drop_text) char *reason = take_text(&result->message);
        if (result->verdict == VERDICT_AC) {
            result->given = given;
            continue;
        }
        run_state_reject(state, "the file %s is wrong", name);
        free(result->message);
        result->message = xformat("%s: %s", name, reason);
    }
    return true;
}

static bool run_pass(struct run_state *state, struct error *err)
{
    const char *input_file = state->problem->input_file, *output_file = state->problem->output_file;
    struct invocation *run = &state->solution;
    state->output = -1;
    if (!run_state_prepare_solution(state, run, err))
        return false;
    if (!output_file)
        run_state_capture(state, run);
    run->spec.errors_to_output = state->test_run->test->errors_are_output;
    bool clean = !state->test_run->test->binary;
    if ((input_file && !invoke_add_file(run, input_file, state->input, clean, err)) ||
        !invoke_input_file(run, state->input, clean, err) || !invoke_run(run, err))
        return false;
    const char *command = state->test_run->test->command;
    SCOPED(drop_text) char *errors = command ? ending_errors(&run->result) : NULL;
    if (command && !shell_had_its_programs(command, errors, err))
        return false;
    if (!check_ending(state, &run->result))
        return true;
    struct wanted_status wanted = state->test_run->test->status;
    if (wanted.rule == EXIT_SUFFICES && run->result.facts.exit_code == wanted.value) {
        state->check_result.verdict = VERDICT_AC;
        return true;
    }
    if (output_file)
        run_state_fetch_output(state, run, output_file);
    if (!output_file || state->output >= 0)
        return run_state_check_solution(state, err) &&
               (state->test_run->unchecked || check_written_files(state, err));
    run_state_reject(state, "the output file %s was not written", output_file);
    return true;
}

bool run_batch(struct run_state *state, struct error *err)
{
    do {
        if (!run_pass(state, err))
            return false;
    } while (run_state_next_pass(state, &state->checker));
    return true;
}
