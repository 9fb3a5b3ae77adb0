/*
 * Running the jury's solutions once more, for what their verdicts do not show: accepted ones under
 * the sanitizers, and wrong ones for the outputs that the checker let pass.
 */
#include "commands/verify/verify.h"

#include "base/clock.h"
#include "base/text.h"
#include "judge/explain.h"
#include "judge/run_key.h"
#include "judge/workers.h"
#include "jury/swap.h"

#include <inttypes.h>

/* Each solution's reruns get a fixed amount of CPU time, and part of what all the runs took. */
enum { SANITIZED_US = 1000000, SANITIZED_PERCENT = 25, OUTPUTS_US = 200000, MOST_OUTPUTS = 16 };

struct rerun {
    const struct graded_solution *graded;
    const struct test *test; /* that shows something, or NULL */
    char *found;             /* what it shows */
    struct error trouble;    /* why it could not be run; else empty */
};

struct reruns {
    struct verification *verification;
    struct rerun *items;
    int64_t sanitized_us;
};

static void drop_reruns(struct reruns *reruns)
{
    for (size_t i = 0; i < reruns->verification->graded_count; i++)
        free(reruns->items[i].found);
    free(reruns->items);
}

/* Sets *found to NULL if there is nothing to say. */
typedef bool examination(struct sandbox_pool *pool, struct test_run run,
                         const struct source *source, char **found, int64_t *cpu_us,
                         struct error *err);

static bool examine_output(struct sandbox_pool *pool, struct test_run run,
                           const struct source *source, char **found, int64_t *cpu_us,
                           struct error *err)
{
    (void)source;
    SCOPED(drop_fd) int output = -1;
    SCOPED(arena_free) struct arena arena = {0};
    struct test_result result;
    if (!sandbox_input_new(&output, err))
        return false;
    run.copy_output = output;
    run.unchecked = true;
    test_run_judge(pool, &run, &arena, &result);
    *cpu_us = result.cpu_us;
    return result.verdict != VERDICT_AC ||
           swap_check(pool, run.prepared, run.test, output, found, err);
}

static bool recall_or_examine(struct store *store, struct sandbox_pool *pool, struct test_run run,
                              examination *examine, struct rerun *rerun, int64_t *cpu_us)
{
    struct run_key key;
    if (!run_key_make(&run, &key, &rerun->trouble))
        return false;
    struct digest digest = hash_of_list(LIST("rerun", key.digest.hex));
    SCOPED(drop_text) char *stored = store_recall(store, run.program, digest);
    if (stored) {
        char *rest = NULL;
        *cpu_us = strtoll(stored, &rest, 10);
        rerun->found = *rest && rest[1] ? xstrdup(rest + 1) : NULL;
        return true;
    }
    if (!examine(pool, run, &rerun->graded->solution->source, &rerun->found, cpu_us,
                 &rerun->trouble))
        return false;
    stored = xformat("%" PRId64 " %s", *cpu_us, rerun->found ? rerun->found : "");
    if (run_key_holds(run.test, &key))
        store_remember(store, run.program, digest, stored);
    return true;
}

/* The tests that it passed: the smallest, the largest, the second smallest, and so on. */
static const struct test **order_tests(const struct problem *problem, const struct grading *grading,
                                       size_t *count)
{
    SCOPED(drop_memory) const struct test **passed = NULL;
    for (size_t i = 0; i < grading->test_count; i++) {
        if (grading->tests[i].verdict == VERDICT_AC && problem->tests[i].same_as == i)
            *PUSH(passed, *count) = &problem->tests[i];
    }
    SCOPED(drop_memory) const struct test **by_size = verify_by_size(passed, *count);
    const struct test **order = xcalloc(*count + 1, sizeof *order);
    for (size_t i = 0; i < *count; i++)
        order[i] = by_size[i % 2 ? *count - 1 - i / 2 : i / 2];
    return order;
}

static bool has_sanitizers(const struct graded_solution *graded)
{
    const struct language *language = language_named(graded->grading->language);
    return language && list_length(language->debug.sanitizer_flags);
}

static bool rerun_one(void *context, struct sandbox_pool *pool, size_t index, struct error *err)
{
    (void)err;
    const struct reruns *reruns = context;
    const struct verification *verification = reruns->verification;
    const struct prepared_problem *prepared = &verification->prepared;
    struct rerun *rerun = &reruns->items[index];
    const struct graded_solution *graded = rerun->graded = &verification->graded[index];
    bool sanitized = graded->accepted;
    if (graded->solution->source.is_outputs ||
        !(sanitized ? has_sanitizers(graded)
                    : prepared->checker.compiled && problem_has_outputs(&prepared->problem)))
        return true;
    size_t count = 0;
    SCOPED(drop_memory)
    const struct test **tests = order_tests(&prepared->problem, graded->grading, &count);
    SCOPED(program_free) struct program program = {0};
    struct build_options options = {.no_cache = sanitized && verification->options->no_cache,
                                    .sanitized = sanitized};
    struct source source = graded->solution->source;
    source.language = graded->grading->language;
    if (!count || !program_build_or_fail(&source, options, &program, &rerun->trouble))
        return true;
    int64_t left_us = sanitized ? reruns->sanitized_us : OUTPUTS_US;
    for (size_t i = 0; i < (sanitized ? count : LESSER(count, MOST_OUTPUTS)) && !rerun->found;
         i++) {
        size_t at = (size_t)(tests[i] - prepared->problem.tests);
        /* Sums overflow and arrays end on the largest test, so the sanitizers always get it. */
        if (graded->grading->tests[at].cpu_us > left_us && !(sanitized && i < 2))
            continue;
        struct test_run run = {.prepared = prepared,
                               .program = &program,
                               .test = rerun->test = tests[i],
                               .limits = graded->grading->limits};
        int64_t cpu_us = 0;
        if (!recall_or_examine(verification->store, pool, run,
                               sanitized ? explain_passed_test : examine_output, rerun, &cpu_us))
            break;
        left_us -= cpu_us;
    }
    return true;
}

/* Whether an accepted solution without a known fault gives the same answers. */
static bool answers_are_confirmed(const struct reruns *reruns)
{
    for (size_t i = 0; i < reruns->verification->graded_count; i++) {
        const struct rerun *rerun = &reruns->items[i];
        if (rerun->graded->accepted && rerun->graded->grading->verdict == VERDICT_AC &&
            !rerun->found)
            return true;
    }
    return false;
}

static void report(const struct reruns *reruns, const struct rerun *rerun)
{
    struct verification *verification = reruns->verification;
    const struct source *source = &rerun->graded->solution->source;
    if (*rerun->trouble.text) {
        verify_report_case(
            verification,
            (struct case_of){SEVERITY_NOTE, FINDING_NOT_EXPLAINED, source->path, "", NULL},
            "it could not be run %s: %s",
            rerun->graded->accepted ? "under the sanitizers" : "again", rerun->trouble.text);
    } else if (rerun->found && rerun->graded->accepted) {
        bool confirmed = answers_are_confirmed(reruns);
        verify_report(verification, confirmed ? SEVERITY_WARNING : SEVERITY_ERROR,
                      FINDING_UNDEFINED_BEHAVIOUR, source->path, "on %s: %s\n%s", rerun->test->name,
                      rerun->found,
                      confirmed ? "it passes here by luck, and may fail on another judge"
                                : "no sound solution confirms the answers, so they may be wrong; "
                                  "mend this line, and make them again");
    } else if (rerun->found) {
        SCOPED(drop_text)
        char *what = xformat("the output of %s on %s", source->name, rerun->test->name);
        verify_report_lenient(verification, what, rerun->test, rerun->found);
    }
}

bool verify_reruns(struct verification *verification)
{
    size_t count = verification->graded_count, accepted = 0;
    SCOPED(drop_reruns)
    struct reruns reruns = {verification, xcalloc(count + 1, sizeof *reruns.items), 0};
    int64_t all_us = 0;
    for (size_t i = 0; i < count; i++) {
        const struct graded_solution *graded = &verification->graded[i];
        accepted += graded->accepted && has_sanitizers(graded);
        for (size_t k = 0; k < graded->grading->test_count; k++)
            all_us += graded->grading->tests[k].cpu_us;
    }
    reruns.sanitized_us =
        SANITIZED_US + all_us * SANITIZED_PERCENT / 100 / (int64_t)GREATER(accepted, 1);
    if (verification->options->progress)
        verification->options->progress("running the sanitizers", 0, 0);
    if (!workers_each(verification->options->jobs, count, rerun_one, &reruns, verification->err))
        return false;
    for (size_t i = 0; i < count; i++)
        report(&reruns, &reruns.items[i]);
    return true;
}
