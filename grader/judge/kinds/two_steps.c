/* A solution that is run twice: the first run leaves a file, which is all that the second has. */
#include "judge/kinds/kinds.h"

#define PASSED_NAME "message.txt"

static bool run_step(struct run_state *state, const char *step, struct error *err)
{
    invoke_add_args(&state->solution, LIST(step, PASSED_NAME));
    if (!invoke_run(&state->solution, err))
        return false;
    state->solution_failed = !run_state_note_run(state, &state->solution.result.facts);
    return true;
}

bool run_two_steps(struct run_state *state, struct error *err)
{
    struct invocation *run = &state->solution;
    if (!run_state_prepare_solution(state, run, err))
        return false;
    unlinkat(sandbox_work_folder(run->sandbox), PASSED_NAME, 0); /* one that was submitted */
    if (!invoke_input_file(run, state->input, true, err) || !run_step(state, "0", err))
        return false;
    if (state->solution_failed)
        return true;
    SCOPED(drop_fd) int passed = sandbox_fetch(run->sandbox, PASSED_NAME);
    if (passed < 0) {
        run_state_reject(state, "the first step did not write its file for the second");
        return true;
    }
    if (!run_state_prepare_solution(state, run, err) ||
        !invoke_add_file(run, PASSED_NAME, passed, false, err))
        return false;
    run_state_capture(state, run);
    return run_step(state, "1", err) &&
           (state->solution_failed || run_state_check_solution(state, err));
}
