/* Whether a language works here at all. */
#include "compile/self_test.h"

#include "base/clock.h"
#include "base/text.h"
#include "compile/ending.h"
#include "compile/invoke.h"
#include "sandbox/host_limits.h"

#include <inttypes.h>
#include <pthread.h>

enum { AS_TOOL = -1 }; /* in place of a memory limit */

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static struct self_test {
    const struct language *language;
    int64_t memory_bytes;
    bool passed;
    struct error why_not;
} * self_tests;
static size_t self_test_count;

static bool adds_two_numbers(const struct program *program, int64_t memory_bytes, struct error *err)
{
    SCOPED(sandbox_pool_close) struct sandbox_pool pool = {0};
    SCOPED(invoke_free) struct invocation run = {0};
    SCOPED(buffer_free) struct buffer output = {0};
    const char *input = "20 22\n";
    bool as_tool = memory_bytes == AS_TOOL;
    struct run_limits limits =
        as_tool ? invoke_tool_limits(0)
                : invoke_solution_limits((struct limits){10 * SECOND_US, memory_bytes, MIB});
    if (!invoke_prepare(&pool, program, as_tool ? SANDBOX_TOOL : SANDBOX_SOLUTION, limits, &run,
                        err) ||
        !invoke_input_bytes(&run, input, strlen(input), err))
        return false;
    invoke_output_buffer(&run, &output);
    if (!invoke_run(&run, err))
        return false;
    SCOPED(drop_text) char *ending = ending_with_errors(&run.result, &limits);
    SCOPED(drop_text) char *printed = text_excerpt(output.bytes, output.length, 200);
    if (!run_succeeded(&run.result.facts))
        return host_limits_are_innocent(&limits, &run.result.facts, err) &&
               fail(err, 0, "its self-test %s %s", ending, printed);
    return text_is(text_trim(printed), "42") ||
           fail(err, 0, "its self-test printed \"%s\" for 20 + 22", printed);
}

static bool try(const struct language *language, int64_t memory_bytes, struct error *err)
{
    SCOPED(program_free) struct program program = {0};
    if (!program_build_text(language, "sum", language->tools.self_test, &program, err))
        return false;
    if (!program.compiled)
        return fail(err, 0, "its self-test does not compile: %s", program.message);
    return adds_two_numbers(&program, memory_bytes, err);
}

bool self_test_passes_within(const struct language *language, int64_t memory_bytes,
                             struct error *err)
{
    if (!language->tools.self_test)
        return true;
    pthread_mutex_lock(&mutex);
    size_t at = 0;
    while (at < self_test_count &&
           !(self_tests[at].language == language && self_tests[at].memory_bytes == memory_bytes))
        at++;
    if (at == self_test_count) {
        struct self_test *self_test = PUSH(self_tests, self_test_count);
        *self_test = (struct self_test){.language = language, .memory_bytes = memory_bytes};
        self_test->passed = try(language, memory_bytes, &self_test->why_not);
    }
    SCOPED(drop_text)
    char *how = memory_bytes == AS_TOOL ? xstrdup("for the jury's programs")
                                        : xformat("with %" PRId64 " MiB", memory_bytes / MIB);
    bool passed =
        self_tests[at].passed || fail(err, 0, "%s does not work here %s (see `grader doctor`): %s",
                                      language->name, how, self_tests[at].why_not.text);
    pthread_mutex_unlock(&mutex);
    return passed;
}

bool self_test_passes(const struct language *language, struct error *err)
{
    return self_test_passes_within(language, 256 * MIB, err);
}

bool self_test_passes_as_tool(const struct language *language, struct error *err)
{
    return self_test_passes_within(language, AS_TOOL, err);
}
