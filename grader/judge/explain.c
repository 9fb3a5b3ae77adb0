/* --explain: running a failed test again to name the fault and its source line. */
#include "judge/explain.h"

#include "base/clock.h"
#include "base/text.h"
#include "compile/trace.h"
#include "judge/test_run.h"
#include "judge/workers.h"

#include <signal.h>

/*
 * Without optimisation and with sanitizers, a program is many times slower and larger. Its stack
 * must end before its memory does, or endless recursion would be stopped without a report.
 */
static void make_room(struct test_run *test_run, enum verdict verdict)
{
    struct limits *limits = &test_run->limits;
    limits->time_us = (verdict == VERDICT_TLE ? 2 : 20) * limits->time_us + 3 * SECOND_US;
    test_run->stack_bytes = LESSER(2 * limits->memory_bytes + 16 * MIB, GIB);
    limits->memory_bytes = 2 * limits->memory_bytes + test_run->stack_bytes + 256 * MIB;
}

/*
 * A stack with which to try once more after finding nothing, or 0. A local array that was too large
 * may fit in the sanitizers' stack. A runtime whose stack may fill the memory is ended before it
 * can report endless recursion, and needs many times the stack's size to unwind it.
 */
static int64_t narrower_stack(bool sanitized, const struct test_result *judged,
                              int64_t memory_bytes)
{
    if (sanitized)
        return judged->verdict == VERDICT_RTE && judged->signal == SIGSEGV ? memory_bytes : 0;
    return judged->verdict == VERDICT_MLE ? memory_bytes / 16 : 0;
}

/* What running the test again showed. */
struct rerun {
    struct arena arena;
    struct test_result result;
    bool overflowed; /* larger frames exhausted a stack that was enough for the judged run */
    char *fault;     /* or NULL */
};

static void drop_rerun(struct rerun *rerun)
{
    arena_free(&rerun->arena);
    free(rerun->fault);
}

static bool run_again(struct sandbox_pool *pool, struct test_run test_run,
                      const struct bundle *bundle, enum verdict verdict, struct rerun *rerun,
                      struct error *err)
{
    SCOPED(buffer_free) struct buffer errors = {0};
    test_run.errors_tail = &errors;
    test_run.unchecked = true;
    test_run_judge(pool, &test_run, &rerun->arena, &rerun->result);
    if (rerun->result.verdict == VERDICT_JE)
        return fail(err, 0, "%s", rerun->result.message);
    SCOPED(drop_text) char *text = text_printable(buffer_text(&errors), errors.length);
    const char *sign = bundle->language->debug.trace_overflow;
    rerun->overflowed = test_run.program->sanitized &&
                        (verdict == VERDICT_WA || verdict == VERDICT_AC) && sign &&
                        strstr(text, sign);
    return rerun->overflowed || trace_read(bundle, text, &rerun->fault, err);
}

static char *say_nothing_found(const struct rerun *rerun, enum verdict judged)
{
    enum verdict verdict = rerun->result.verdict;
    if (rerun->overflowed)
        return xstrdup("the sanitizers found no fault before their larger frames filled the stack");
    if (verdict == VERDICT_TLE || verdict == VERDICT_MLE)
        return xformat("the sanitizers found no fault before the program ran out of %s",
                       verdict == VERDICT_TLE ? "time" : "memory");
    if (verdict != judged && (verdict == VERDICT_RTE || verdict == VERDICT_SV))
        return xformat("none: with sanitizers the program %s", rerun->result.message);
    return xstrdup("the sanitizers found no fault");
}

/* Leaves *words NULL where there is nothing to add. */
static bool examine(struct sandbox_pool *pool, struct test_run test_run,
                    const struct bundle *bundle, const struct test_result *judged, char **words,
                    struct error *err)
{
    bool sanitized = test_run.program->sanitized;
    int64_t narrower = narrower_stack(sanitized, judged, test_run.limits.memory_bytes);
    if (sanitized)
        make_room(&test_run, judged->verdict);
    SCOPED(drop_rerun) struct rerun rerun = {0};
    if (!run_again(pool, test_run, bundle, judged->verdict, &rerun, err))
        return false;
    test_run.stack_bytes = narrower;
    if (!rerun.fault && narrower &&
        !run_again(pool, test_run, bundle, judged->verdict, &rerun, err))
        return false;
    *words = rerun.fault || !sanitized ? take_text(&rerun.fault)
                                       : say_nothing_found(&rerun, judged->verdict);
    return true;
}

bool explain_passed_test(struct sandbox_pool *pool, struct test_run test_run,
                         const struct source *source, char **fault, int64_t *cpu_us,
                         struct error *err)
{
    SCOPED(bundle_free) struct bundle bundle = {0};
    SCOPED(drop_rerun) struct rerun rerun = {0};
    int64_t usual_us = test_run.limits.time_us;
    make_room(&test_run, VERDICT_AC);
    test_run.limits.time_us = usual_us + SECOND_US; /* it is a check, and no reason to wait */
    if (!bundle_gather(source, &bundle, err) ||
        !run_again(pool, test_run, &bundle, VERDICT_AC, &rerun, err))
        return false;
    *cpu_us = rerun.result.cpu_us;
    /* What a program that ends well has printed is no report of the sanitizers. */
    *fault = rerun.result.verdict == VERDICT_AC ? NULL : take_text(&rerun.fault);
    return true;
}

static bool find_fault(struct sandbox_pool *pool, const struct submission *submission,
                       const struct test *test, bool no_cache, const struct test_result *judged,
                       char **words, struct error *err)
{
    SCOPED(bundle_free) struct bundle bundle = {0};
    if (!bundle_gather(&submission->source, &bundle, err))
        return false;
    if (!list_length(bundle.language->debug.trace_faults))
        return fail(err, 0, "--explain does not cover %s", bundle.language->name);
    SCOPED(program_free) struct program program = {0};
    struct build_options options = {.no_cache = no_cache, .sanitized = true};
    if (!program_build_or_fail(&submission->source, options, &program, err))
        return fail_in(err, "cannot build it again");
    struct test_run test_run = {.prepared = submission->prepared,
                                .program = &program,
                                .test = test,
                                .limits = submission->grading->limits};
    return examine(pool, test_run, &bundle, judged, words, err);
}

void explain_failure(struct sandbox_pool *pool, const struct submission *submission,
                     const struct test *test, bool no_cache, struct test_result *result)
{
    if (result->verdict == VERDICT_JE)
        return;
    struct error err;
    SCOPED(drop_text) char *words = NULL;
    if (!find_fault(pool, submission, test, no_cache, result, &words, &err))
        words = xformat("none: %s", err.text);
    if (!words)
        return;
    /* The public message stays as it is: a fault's words can quote a secret test. */
    bool more = result->message && *result->message;
    result->message = arena_format(&submission->grading->arena, "%s%sexplanation: %s",
                                   more ? result->message : "", more ? "\n" : "", words);
}

struct explaining {
    const struct submission *submissions;
    bool no_cache, crashes_only;
};

static bool is_wanted(const struct explaining *explaining, const struct grading *grading,
                      enum verdict verdict)
{
    const struct language *language = language_named(grading->language);
    if (!explaining->crashes_only)
        return verdict_failed(verdict);
    return verdict == VERDICT_RTE && language && language->debug.sanitizer_flags;
}

static bool explain_one(void *context, struct sandbox_pool *pool, size_t index, struct error *err)
{
    (void)err;
    const struct explaining *explaining = context;
    const struct submission *submission = &explaining->submissions[index];
    const struct grading *grading = submission->grading;
    size_t first = 0;
    while (first < grading->test_count &&
           !is_wanted(explaining, grading, grading->tests[first].verdict))
        first++;
    if (first < grading->test_count)
        explain_failure(pool, submission, &submission->prepared->problem.tests[first],
                        explaining->no_cache, &grading->tests[first]);
    return true;
}

void explain_submissions(const struct submission *submissions, size_t count,
                         const struct judge_options *options, bool crashes_only)
{
    if (options->progress)
        options->progress("looking for the fault", 0, 0);
    struct explaining explaining = {submissions, options->no_cache, crashes_only};
    struct error ignored; /* only an interrupt, which the caller sees for itself */
    workers_each(options->jobs, count, explain_one, &explaining, &ignored);
}
