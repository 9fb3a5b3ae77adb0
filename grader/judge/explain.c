/* --explain: running a failed test again to name the fault and its source line. */
#include "judge/explain.h"

#include "base/clock.h"
#include "base/text.h"
#include "judge/crew.h"
#include "judge/trial.h"
#include "lang/trace.h"

/*
 * Without optimisation and with sanitizers, a program is many times slower and larger. Its stack
 * must end before its memory does, or endless recursion would be stopped without a report.
 */
static void make_room(struct trial *trial, enum verdict verdict)
{
    struct limits *limits = &trial->limits;
    limits->time_us = (verdict == VERDICT_TLE ? 2 : 20) * limits->time_us + 3 * SECOND_US;
    trial->stack_bytes = LESSER(2 * limits->memory_bytes + 16 * MIB, GIB);
    limits->memory_bytes = 2 * limits->memory_bytes + trial->stack_bytes + 256 * MIB;
}

/* Larger frames can exhaust a stack that was enough for the run that was judged. */
static bool is_our_overflow(const struct language *language, const char *errors,
                            enum verdict verdict)
{
    return verdict == VERDICT_WA && language->trace_overflow &&
           strstr(errors, language->trace_overflow);
}

static char *say_nothing_found(const struct test_result *again, bool overflowed)
{
    if (overflowed)
        return xstrdup("the sanitizers found no fault before their larger frames filled the stack");
    if (again->verdict == VERDICT_TLE || again->verdict == VERDICT_MLE)
        return xformat("the sanitizers found no fault before the program ran out of %s",
                       again->verdict == VERDICT_TLE ? "time" : "memory");
    return xstrdup("the sanitizers found no fault");
}

/* Leaves *words NULL where there is nothing to add. */
static bool run_again(struct box_pool *pool, struct trial trial, const struct bundle *bundle,
                      enum verdict verdict, char **words, struct error *err)
{
    SCOPED(buffer_free) struct buffer errors = {0};
    SCOPED(arena_free) struct arena arena = {0};
    bool sanitized = trial.program->sanitized;
    trial.errors_tail = &errors;
    trial.unchecked = true;
    if (sanitized)
        make_room(&trial, verdict);
    struct test_result again;
    trial_run(pool, &trial, &arena, &again);
    if (again.verdict == VERDICT_JE)
        return fail(err, 0, "%s", again.message);
    SCOPED(drop_text) char *text = text_printable(buffer_text(&errors), errors.length);
    bool overflowed = sanitized && is_our_overflow(bundle->language, text, verdict);
    if (!overflowed && !trace_read(bundle, text, words, err))
        return false;
    if (*words || !sanitized)
        return true;
    if (again.verdict == VERDICT_RTE && verdict != VERDICT_RTE && !overflowed)
        return fail(err, 0, "with sanitizers the program %s", again.message);
    *words = say_nothing_found(&again, overflowed);
    return true;
}

static bool find_fault(struct box_pool *pool, const struct submission *submission,
                       const struct test *test, bool no_cache, enum verdict verdict, char **words,
                       struct error *err)
{
    SCOPED(bundle_free) struct bundle bundle = {0};
    if (!bundle_gather(&submission->source, &bundle, err))
        return false;
    if (!list_length(bundle.language->trace_faults))
        return fail(err, 0, "--explain does not cover %s", bundle.language->name);
    /* An exception ends a program or leaves it waiting; only a sanitizer sees more than that. */
    if (!bundle.language->sanitizer_flags && (verdict == VERDICT_OLE || verdict == VERDICT_SV))
        return true;
    SCOPED(program_free) struct program program = {0};
    struct build_options options = {.no_cache = no_cache, .sanitized = true};
    if (!program_build_or_fail(&submission->source, options, &program, err))
        return fail_in(err, "cannot build it again");
    struct trial trial = {.task = submission->task,
                          .program = &program,
                          .test = test,
                          .limits = submission->grading->limits};
    return run_again(pool, trial, &bundle, verdict, words, err);
}

void explain_failure(struct box_pool *pool, const struct submission *submission,
                     const struct test *test, bool no_cache, struct test_result *result)
{
    if (result->verdict == VERDICT_JE)
        return;
    struct error err;
    SCOPED(drop_text) char *words = NULL;
    if (!find_fault(pool, submission, test, no_cache, result->verdict, &words, &err))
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
    bool no_cache;
};

static bool explain_one(void *context, struct box_pool *pool, size_t index, struct error *err)
{
    (void)err;
    const struct explaining *explaining = context;
    const struct submission *submission = &explaining->submissions[index];
    const struct grading *grading = submission->grading;
    size_t first = 0;
    while (first < grading->test_count && !verdict_failed(grading->tests[first].verdict))
        first++;
    if (first < grading->test_count)
        explain_failure(pool, submission, &submission->task->problem.tests[first],
                        explaining->no_cache, &grading->tests[first]);
    return true;
}

void explain_submissions(const struct submission *submissions, size_t count,
                         const struct judge_options *options)
{
    if (options->progress)
        options->progress("looking for the fault", 0, 0);
    struct explaining explaining = {submissions, options->no_cache};
    struct error ignored; /* only an interrupt, which the caller sees for itself */
    crew_each(options->jobs, count, explain_one, &explaining, &ignored);
}
