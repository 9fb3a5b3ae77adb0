/* Calling a tool by its protocol, and handing its answer to that protocol's reader. */
#include "check/readers.h"

#include "base/text.h"
#include "compile/ending.h"

#include <math.h>

static bool (*const readers[])(const struct tool_answer *, struct check_result *) = {
    [READ_TESTLIB] = read_testlib,
    [READ_KATTIS] = read_kattis,
    [READ_NUMBER] = read_number,
    [READ_THREE_LINES] = read_three_lines,
    [READ_SCORE_FILE] = read_score_file,
    [READ_STATUS] = read_status,
    [READ_ZERO_OR_ONE] = read_zero_or_one,
    [READ_FRACTION] = read_fraction,
    [READ_RATIO] = read_ratio,
    [READ_SCORE_LINE] = read_score_line,
    [READ_SCORER] = read_scorer,
};

void check_result_free(struct check_result *result)
{
    free(result->number);
    free(result->message);
    free(result->public_message);
    *result = (struct check_result){0};
}

void check_result_fail(struct check_result *result, const char *format, ...)
{
    SCOPED(drop_text) char *reason = FORMAT_ARGUMENTS(format);
    bool more = result->message && *result->message;
    char *message = xformat("%s%s%s", reason, more ? ": " : "", more ? result->message : "");
    check_result_free(result);
    *result = (struct check_result){.verdict = VERDICT_JE, .message = message};
}

static bool keep_start(void *context, const char *bytes, size_t length, struct error *err)
{
    enum { KEPT = 64 * 1024 };
    struct buffer *printed = context;
    (void)err;
    buffer_add(printed, bytes, LESSER(length, KEPT - printed->length));
    return true;
}

static const char *const written_names[] = {
    OUTPUT_NAME,       SCORE_NAME,         MESSAGE_NAME,
    NEXT_PASS_NAME,    "score.txt",        "score_multiplier.txt",
    "teammessage.txt", "judgemessage.txt",
};

bool tool_run_prepare(struct sandbox_pool *pool, int64_t time_limit_us, struct tool_run *run,
                      struct error *err)
{
    struct run_limits limits = invoke_tool_limits(time_limit_us);
    limits.cpu_us = GREATER(limits.cpu_us, protocol_row(run->tool->protocol)->promised_cpu_us);
    /* Tools that are told the points count in whole ones. */
    if (run->points < 1 || run->points != floor(run->points))
        run->points = 100;
    if (!invoke_prepare(pool, run->program, SANDBOX_TOOL, limits, &run->call, err))
        return false;
    /* A tool's folder may hold what it wrote when its author last ran it. */
    for (size_t i = 0; run->program->data_files && i < COUNT_OF(written_names); i++)
        unlinkat(sandbox_work_folder(run->call.sandbox), written_names[i], 0);
    run->call.spec.sink = keep_start;
    run->call.spec.sink_context = &run->printed;
    run->call.spec.errors_tail = &run->errors;
    return true;
}

void tool_run_reset(struct tool_run *run)
{
    buffer_free(&run->printed);
    buffer_free(&run->errors);
}

void tool_run_free(struct tool_run *run)
{
    invoke_free(&run->call);
    tool_run_reset(run);
}

const char *protocol_output_name(const struct tool *tool)
{
    const char *name = protocol_row(tool->protocol)->output_name;
    return name ? name : OUTPUT_NAME;
}

/*
 * A tester starts the solution itself, which must stay in its own sandbox. So the shell that starts
 * the tester keeps the pipes of the dialogue, and the tester gets a command that only passes on
 * what is said, until either side has finished. It finds the pipes through /proc if the tester
 * closed them.
 */
#define BASH "/bin/bash"
#define START_TESTER                                                                               \
    "export RELAY=/proc/$$/fd; exec 8<&0 9>&1; \"$@\" <" INPUT_NAME " >" OUTPUT_NAME "; exit"
#define RELAY                                                                                      \
    "true 2>/dev/null <&8 || exec 8<$RELAY/8 9>$RELAY/9; exec 7<&0; cat <&8 & cat <&7 >&9 & exec " \
    ">&-; wait -n; exit 0"

static bool starts_solution(const struct tool_run *run)
{
    return protocol_row(run->tool->protocol)->starts_solution && text_is(run->role, "interactor");
}

void protocol_add_args(struct tool_run *run)
{
    const struct tool *tool = run->tool;
    SCOPED(drop_text) char *feedback = xformat("%s/", sandbox_work_path(run->call.sandbox));
    SCOPED(drop_text) char *points = xformat("%.0f", run->points);
    const char *const values[][2] = {
        {"{input}", INPUT_NAME},      {"{output}", protocol_output_name(tool)},
        {"{answer}", ANSWER_NAME},    {"{points}", points},
        {"{score_file}", SCORE_NAME}, {"{message_file}", MESSAGE_NAME},
        {"{feedback}", feedback},
    };
    const char *const *only_solution = LIST("{solution}");
    const char *const *usual =
        starts_solution(run) ? only_solution : protocol_row(tool->protocol)->args;
    if (starts_solution(run))
        invoke_wrap(&run->call, LIST(BASH, "-c", START_TESTER, "tester"));
    EACH (word, tool->args ? tool->args : usual) {
        if (text_is(*word, "{solution}")) {
            invoke_add_args(&run->call, LIST(BASH, "-c", RELAY));
            continue;
        }
        const char *value = *word;
        for (size_t i = 0; i < COUNT_OF(values); i++)
            value = text_is(*word, values[i][0]) ? values[i][1] : value;
        invoke_add_args(&run->call, LIST(value));
    }
}

void protocol_read_verdict(const struct tool_run *run, int output, struct check_result *result)
{
    const struct run_facts *facts = &run->call.result.facts;
    enum verdict_reader reader = protocol_row(run->tool->protocol)->reader;
    struct tool_answer answer = {run, facts->exit_code, output};
    check_result_free(result);
    bool exited = facts->stop == STOP_NONE && facts->exit_code >= 0;
    /* No runtime exits with Kattis's statuses by accident. */
    bool crashed = exited && answer.status && reader != READ_KATTIS && tool_crashed(&answer);
    if (exited && !crashed && readers[reader](&answer, result))
        return;
    check_result_free(result);
    SCOPED(drop_text) char *ending = ending_with_errors(&run->call.result, &run->call.spec.limits);
    check_result_fail(result, "the %s %s%s", run->role,
                      crashed ? "crashed and needs mending; it " : "", ending);
    result->hung = facts->stop == STOP_CPU || facts->stop == STOP_WALL;
}
