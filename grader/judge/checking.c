/* Checking an output, with the problem's checker or the built-in comparison. */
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
    call->may_start_warm = true;
    if (!run_state_prepare_tool(state, &state->checker, err) ||
        !(protocol_row(tool->protocol)->output_on_stdin
              ? invoke_input_file(call, state->output, false, err)
              : invoke_add_file(call, protocol_output_name(tool), state->output, false, err)) ||
        !invoke_run(call, err))
        return false;
    protocol_read_verdict(&state->checker, state->output, &state->check_result);
    return true;
}

bool run_state_compare(struct run_state *state, struct error *err)
{
    const struct comparison *rules = &state->test_run->test->comparison;
    struct difference *difference = &state->difference;
    if (!compare_files(state->output, state->answer, rules, difference, err))
        return false;
    if (difference->message)
        compare_add_hint(state->output, state->answer, rules, difference);
    check_result_free(&state->check_result);
    state->check_result.message = take_text(&difference->message);
    state->check_result.verdict = state->check_result.message ? VERDICT_WA : VERDICT_AC;
    if (difference->share > 0)
        state->check_result.given =
            (struct given_score){.kind = GIVEN_SHARE, .value = difference->share};
    if (difference->share > 0 && rules->line_weights)
        state->check_result.verdict = VERDICT_AC;
    return true;
}

bool run_state_check(struct run_state *state, struct error *err)
{
    return state->checker.program->compiled ? run_checker(state, err)
                                            : run_state_compare(state, err);
}

/* The answer with other digits: wrong, in a form that a checker can read. */
static bool write_near_miss(const struct test *test, int output, struct error *err)
{
    SCOPED(drop_fd) int answer = -1;
    SCOPED(buffer_free) struct buffer text = {0};
    if (test->answer && !file_open(test->answer, &answer, err))
        return false;
    fd_read(answer, 0, 16 * MIB, &text);
    for (size_t i = 0; i < text.length; i++) {
        if (is_digit(text.bytes[i]))
            text.bytes[i] = text.bytes[i] == '1' ? '2' : '1';
    }
    return fd_write(output, buffer_text(&text), text.length) ||
           fail(err, errno, "cannot try the checker");
}

/*
 * What the checker makes of wrong outputs: WA if it rejects one, else JE if it fails on one, else
 * AC. It is always tried on the first test, so that the order of the runs decides nothing.
 */
static bool verdict_on_wrong_outputs(const struct run_state *state, enum verdict *verdict,
                                     struct error *err)
{
    static const char *const outputs[] = {"?# no answer to any problem\n", "", NULL};
    const struct prepared_problem *prepared = state->test_run->prepared;
    const struct problem *problem = state->problem;
    *verdict = prepared->verdict_on_wrong_outputs;
    if (*verdict)
        return true;
    bool has_test = problem->test_count && problem->tests[0].input && problem->tests[0].answer;
    const struct test *test = has_test ? problem->tests : state->test_run->test;
    *verdict = VERDICT_AC;
    for (size_t i = 0; i < COUNT_OF(outputs) && *verdict != VERDICT_WA; i++) {
        SCOPED(drop_fd) int output = -1;
        SCOPED(check_result_free) struct check_result result = {0};
        if (!sandbox_input_new(&output, err) ||
            (!outputs[i] && !write_near_miss(test, output, err)))
            return false;
        if (outputs[i] && !fd_write(output, outputs[i], strlen(outputs[i])))
            return fail(err, errno, "cannot try the checker");
        if (!test_check_output(state->pool, prepared, test, output, &result, err))
            return false;
        if (result.given.kind || result.verdict != VERDICT_AC)
            *verdict = result.given.kind ? VERDICT_WA : result.verdict;
    }
    ((struct prepared_problem *)prepared)->verdict_on_wrong_outputs = *verdict;
    return true;
}

static bool complains(const char *errors)
{
    return text_mentions(errors, LIST("usage", "argument", "wrong", "incorrect", "mismatch",
                                      "expected", "invalid", "error", "fail", "translate:")) &&
           !text_starts(errors, "ok ");
}

/*
 * Where nobody stated the protocol, the status 0 may mean nothing: the checker may print its
 * verdict, as those of CMS and Sinol do, or only its usage. So one that prints, or complains on
 * standard error, is refused unless it shows that it rejects by its exit status.
 */
static bool require_stated_protocol(struct run_state *state, struct error *err)
{
    const struct tool_run *checker = &state->checker;
    const char *printed = buffer_text(&checker->printed), *errors = buffer_text(&checker->errors);
    bool prints = printed[strspn(printed, BLANKS)];
    if (!checker->tool->protocol_assumed || state->check_result.verdict != VERDICT_AC ||
        state->check_result.given.kind || !(prints || complains(errors)))
        return true;
    enum verdict verdict = VERDICT_AC;
    bool rejects_in_words = text_starts(printed, "WRONG") || text_starts(errors, "translate:");
    if (!rejects_in_words && !verdict_on_wrong_outputs(state, &verdict, err))
        return false;
    if (verdict == VERDICT_WA || (verdict == VERDICT_JE && !prints))
        return true;
    check_result_fail(
        &state->check_result,
        "the checker exits with 0 on wrong outputs too, which means AC under the default protocol: "
        "CHECKER INPUT OUTPUT ANSWER. Name its protocol with --protocol, or \"protocol\" in "
        "problem.json: cms if it prints a score, sinol if it prints OK or WRONG, testlib if the "
        "exit status does decide. It printed");
    state->check_result.hopeless = true;
    return true;
}

bool run_state_check_solution(struct run_state *state, struct error *err)
{
    bool has_checker = state->checker.program->compiled;
    const struct test *test = state->test_run->test;
    bool is_answer = state->captured && !comparison_takes_pattern(&test->comparison) &&
                     capture_is_answer(&state->capture);
    if (state->test_run->unchecked || (!has_checker && (is_answer || test->any_output))) {
        check_result_free(&state->check_result);
        state->check_result.verdict = VERDICT_AC;
        return true;
    }
    return run_state_store_output(state, err) && run_state_check(state, err) &&
           (!has_checker || state->problem->most_passes > 1 || require_stated_protocol(state, err));
}
