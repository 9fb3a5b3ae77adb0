/* Ruling on an output, with the problem's checker or the built-in comparison. */
#include "judge/run_state.h"

#include "base/file.h"
#include "base/text.h"

bool run_state_prepare_tool(struct run_state *state, struct tool_run *tool, struct error *err)
{
    tool_run_reset(tool);
    if (!tool->call.sandbox) {
        if (!tool_run_prepare(state->pool, state->limits.time_us, tool, err) ||
            !invoke_add_file(&tool->call, ANSWER_NAME, state->answer, true, err))
            return false;
        sandbox_keep_folder(tool->call.sandbox);
        protocol_add_args(tool);
        invoke_add_args(&tool->call, state->test_run->test->checker_args);
    }
    return invoke_add_file(&tool->call, INPUT_NAME, state->input, true, err);
}

static bool run_checker(struct run_state *state, struct error *err)
{
    const struct tool *tool = state->checker.tool;
    struct invocation *call = &state->checker.call;
    if (!run_state_prepare_tool(state, &state->checker, err) ||
        !(protocol_row(tool->protocol)->output_on_stdin
              ? invoke_input_file(call, state->output, false, err)
              : invoke_add_file(call, protocol_output_name(tool), state->output, false, err)) ||
        !invoke_run(call, err))
        return false;
    protocol_rule(&state->checker, state->output, &state->check_result);
    return true;
}

bool run_state_check(struct run_state *state, struct error *err)
{
    if (state->checker.program->compiled)
        return run_checker(state, err);
    if (!compare_files(state->output, state->answer, &state->test_run->test->comparison,
                       &state->difference, err))
        return false;
    check_result_free(&state->check_result);
    state->check_result.message = take_text(&state->difference.message);
    state->check_result.verdict = state->check_result.message ? VERDICT_WA : VERDICT_AC;
    if (state->difference.share > 0)
        state->check_result.given = (struct given_score){GIVEN_SHARE, state->difference.share};
    if (state->difference.share > 0 && state->test_run->test->comparison.line_weights)
        state->check_result.verdict = VERDICT_AC;
    return true;
}

/* Always asked on the first test, so that the order in which tests are run decides nothing. */
static bool verdict_on_garbage(const struct run_state *state, enum verdict *verdict,
                               struct error *err)
{
    static const char garbage[] = "?# no answer to any problem\n";
    const struct prepared_problem *prepared = state->test_run->prepared;
    const struct problem *problem = state->problem;
    *verdict = prepared->garbage_verdict;
    if (*verdict)
        return true;
    bool has_test = problem->test_count && problem->tests[0].input && problem->tests[0].answer;
    SCOPED(drop_fd) int output = -1;
    SCOPED(check_result_free) struct check_result check_result = {0};
    if (!sandbox_input_new(&output, err) ||
        !(fd_write(output, garbage, strlen(garbage)) ||
          fail(err, errno, "cannot try the checker")) ||
        !test_check_output(state->pool, prepared, has_test ? problem->tests : state->test_run->test,
                           output, &check_result, err))
        return false;
    *verdict = check_result.given.kind ? VERDICT_WA : check_result.verdict;
    ((struct prepared_problem *)prepared)->garbage_verdict = *verdict;
    return true;
}

/*
 * A checker that exits with 0 and prints something may be giving its verdict there, as those of CMS
 * and Sinol do. It is believed if it also knows how to reject an output by its exit status.
 */
static bool doubt_protocol(struct run_state *state, struct error *err)
{
    const struct tool_run *checker = &state->checker;
    SCOPED(drop_text) char *printed = xstrdup(buffer_text(&checker->printed));
    char *word = text_trim(printed);
    word[strcspn(word, BLANKS)] = '\0';
    if (state->check_result.verdict != VERDICT_AC || state->check_result.given.kind || !*word ||
        protocol_row(checker->tool->protocol)->reader != READ_TESTLIB)
        return true;
    double number = 0;
    bool is_number = text_to_number(word, &number);
    bool rejects =
        text_is(word, "WRONG") || text_starts(buffer_text(&checker->errors), "translate:");
    if (!rejects && !checker->tool->protocol_assumed && !(is_number && number < 1))
        return true;
    enum verdict garbage = VERDICT_AC;
    if (!rejects && !verdict_on_garbage(state, &garbage, err))
        return false;
    if (garbage == VERDICT_WA || (garbage == VERDICT_JE && !is_number && !text_is(word, "OK")))
        return true;
    check_result_fail(
        &state->check_result,
        "the checker seems to print its verdict, where testlib's protocol takes it from the "
        "exit status. Name its protocol with --protocol, or \"protocol\" in problem.json: "
        "cms if it prints a score, sinol if it prints OK or WRONG, testlib if the exit "
        "status does decide. It printed");
    state->check_result.hopeless = true;
    return true;
}

bool run_state_rule_on_output(struct run_state *state, struct error *err)
{
    bool has_checker = state->checker.program->compiled;
    if (state->test_run->unchecked ||
        (!has_checker && state->captured && capture_is_answer(&state->capture))) {
        check_result_free(&state->check_result);
        state->check_result.verdict = VERDICT_AC;
        return true;
    }
    return run_state_store_output(state, err) && run_state_check(state, err) &&
           (!has_checker || state->problem->most_passes > 1 || doubt_protocol(state, err));
}
