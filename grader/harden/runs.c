/* Running an original or a mutant on one test or new input. */
#include "harden/runs.h"

#include "base/file.h"
#include "base/text.h"
#include "compile/warm.h"
#include "harden/swaps.h"
#include "judge/limits.h"
#include "judge/test_run.h"

enum {
    PATIENCE_FACTOR = 4,
    PATIENCE_MS = 20,
    LIGHT_SLOWDOWN = 3, /* of a program that is built with its light_flags */
    FEWEST_REPEATS = 3,
    MOST_REPEATS = 12,
    REPEATS_MS = 250,
    SHOWN_OUTPUT_KIB = 4,
};

/* One run, with its output if that is wanted. */
struct run {
    struct test_run order;
    struct arena arena;
    struct test_result result;
};

static void drop_run(struct run *run)
{
    if (run->order.copy_output)
        close(run->order.copy_output);
    arena_free(&run->arena);
}

static struct run plan_run(const struct harden *harden, const struct program *program,
                           const struct test *test)
{
    return (struct run){
        .order = {.prepared = harden->programs.prepared,
                  .program = program,
                  .test = test,
                  .limits = limits_of_test(harden_problem(harden), test, program->language)}};
}

static void keep_output(struct run *run)
{
    struct error ignored; /* the run then goes through the checker, and shows no output */
    if (!sandbox_input_new(&run->order.copy_output, &ignored))
        run->order.copy_output = 0;
}

static struct digest digest_output(const struct run *run)
{
    SCOPED(buffer_free) struct buffer bytes = {0};
    int output = run->order.copy_output;
    if (!output || !fd_read(output, 0, (size_t)fd_size(output), &bytes))
        return (struct digest){0};
    return hash_of(buffer_text(&bytes), bytes.length);
}

static void judge(struct sandbox_pool *pool, struct run *run)
{
    test_run_judge(pool, &run->order, &run->arena, &run->result);
    points_assign(&run->order.prepared->problem, run->order.test, &run->arena, &run->result);
}

/* Whether a checker's word rests on the output alone. */
static bool checks_outputs(const struct harden *harden)
{
    const struct problem *problem = harden_problem(harden);
    return problem->checker.source.path && problem->kind == KIND_BATCH && problem->most_passes <= 1;
}

char *run_original(struct harden *harden, struct sandbox_pool *pool,
                   const struct original *original, const struct test *test, bool may_start_warm,
                   int64_t most_us, struct baseline *baseline)
{
    SCOPED(drop_run) struct run run = plan_run(harden, original->program, test);
    if (checks_outputs(harden))
        keep_output(&run);
    int64_t allowed_us = run.order.limits.time_us;
    run.order.limits.time_us = harden_time_for_run(harden, LESSER(allowed_us, most_us));
    run.order.may_start_warm = may_start_warm;
    judge(pool, &run);
    const struct test_result *result = &run.result;
    bool was_cut_short =
        interrupted() || (result->verdict == VERDICT_TLE && run.order.limits.time_us < allowed_us);
    *baseline = (struct baseline){.verdict = was_cut_short ? VERDICT_SKIP : result->verdict,
                                  .was_warm = may_start_warm && warm_suits(original->program),
                                  .cpu_us = result->cpu_us,
                                  .memory_bytes = result->memory_bytes,
                                  .score = result->score,
                                  .share_lost = result->share_lost,
                                  .output = digest_output(&run)};
    return baseline->verdict == VERDICT_JE ? xstrdup(result->message ? result->message : "") : NULL;
}

int64_t run_patience_us(int64_t cpu_us)
{
    return PATIENCE_FACTOR * cpu_us + PATIENCE_MS * MS_US;
}

static enum outcome outcome_of(const struct run *run, const struct baseline *baseline)
{
    const double rounding = 1e-6;
    const struct test_result *result = &run->result;
    if (result->verdict == VERDICT_JE)
        return OUTCOME_UNKNOWN;
    if (result->verdict != VERDICT_AC)
        return result->verdict == VERDICT_TLE ? OUTCOME_SLOW : OUTCOME_FAILED;
    double lack = baseline->score - result->score;
    bool is_worse = (run->order.prepared->problem.lower_is_better ? -lack : lack) > rounding ||
                    result->share_lost > baseline->share_lost + rounding;
    return is_worse ? OUTCOME_FAILED : OUTCOME_PASSED;
}

static enum outcome judge_outcome(struct sandbox_pool *pool, struct run *run,
                                  const struct baseline *baseline)
{
    judge(pool, run);
    return outcome_of(run, baseline);
}

static void check_output(struct sandbox_pool *pool, struct run *run)
{
    struct test_result *result = &run->result;
    const struct test_run *order = &run->order;
    SCOPED(check_result_free) struct check_result check_result = {0};
    struct error err;
    bool checked = test_check_output(pool, order->prepared, order->test, order->copy_output,
                                     &check_result, &err);
    result->verdict = checked ? check_result.verdict : VERDICT_JE;
    result->given = check_result.given;
    result->message = arena_text(&run->arena, checked ? check_result.message : err.text);
    points_assign(&order->prepared->problem, order->test, &run->arena, result);
}

/* 60 bits of its digest, with room below for whether it passed. */
static uint64_t mark_of(struct digest output)
{
    output.hex[15] = '\0';
    return strtoull(output.hex, NULL, 16) << 1;
}

/* Where the original's tally keeps that; NULL for a new input. */
static _Atomic uint64_t *place_of(const struct harden *harden, const struct original *original,
                                  const struct test *test, uint64_t mark)
{
    if (test != &harden_problem(harden)->tests[test->same_as] || !mark)
        return NULL;
    struct test_tally *tally = &original->tallies[test->same_as];
    return &tally->checked[mark / 2 % COUNT_OF(tally->checked)];
}

/* Most mutants print what the checker has seen already, from their original or another mutant. */
static enum outcome judge_by_output(struct harden *harden, struct sandbox_pool *pool,
                                    const struct original *original, struct run *run,
                                    const struct baseline *baseline)
{
    run->order.unchecked = true;
    test_run_judge(pool, &run->order, &run->arena, &run->result);
    if (run->result.verdict != VERDICT_AC)
        return outcome_of(run, baseline);
    struct digest output = digest_output(run);
    if (text_is(output.hex, baseline->output.hex))
        return OUTCOME_PASSED;
    uint64_t mark = mark_of(output);
    _Atomic uint64_t *place = place_of(harden, original, run->order.test, mark);
    uint64_t known = place ? *place : 0;
    if (known && known / 2 == mark / 2)
        return known % 2 ? OUTCOME_PASSED : OUTCOME_FAILED;
    check_output(pool, run);
    enum outcome outcome = outcome_of(run, baseline);
    if (outcome == OUTCOME_PASSED)
        swaps_try(harden, pool, run->order.test, run->order.copy_output, "a changed solution");
    if (place && outcome != OUTCOME_UNKNOWN)
        *place = mark + (outcome == OUTCOME_PASSED);
    return outcome;
}

/* If the original cannot be judged any more either, the fault is not in the mutant's output. */
static void note_judge_error(struct harden *harden, struct sandbox_pool *pool,
                             const struct mutant *mutant, const struct run *run)
{
    const struct original *original = mutant->original;
    struct baseline again;
    SCOPED(drop_text)
    char *fault = run_original(harden, pool, original, run->order.test, false, INT64_MAX, &again);
    if (fault)
        harden_note(harden, &harden->fault, "%s: %s", original->source.name, fault);
    else if (!mutant->is_joint) /* its members go on to run by themselves */
        harden_note(harden, &harden->checker_fault,
                    "a change to line %lld of %s got a judge error, as a contestant could: %s",
                    (long long)mutation_line(&mutant->mutation, mutant->file->bytes),
                    original->source.name, run->result.message ? run->result.message : "");
}

/*
 * A run that should be warm may yet start cold. A joint gets half as long for its work, since one
 * slow member would hold up all the others.
 */
static int64_t patience_with(const struct mutant *mutant, const struct baseline *baseline)
{
    const struct original *original = mutant->original;
    bool is_warm =
        original->shares_jvm ? mutant->program.warm_classes != NULL : original->runs_warm;
    int64_t work_us = baseline_work_us(original, baseline);
    work_us *= mutant->combined && original->combines_lightly ? LIGHT_SLOWDOWN : 1;
    work_us /= mutant->is_joint ? 2 : 1;
    return (is_warm ? 3 : 4) * original->start_us / 2 + run_patience_us(work_us);
}

enum outcome run_mutant(struct harden *harden, struct sandbox_pool *pool, struct mutant *mutant,
                        const struct test *test, const struct baseline *baseline)
{
    SCOPED(drop_run) struct run run = plan_run(harden, &mutant->program, test);
    run.order.limits.time_us = LESSER(run.order.limits.time_us, patience_with(mutant, baseline));
    run.order.limits.time_us =
        (int64_t)((double)run.order.limits.time_us * GREATER(mutant->slowdown, 1));
    run.order.may_start_warm = true;
    if (*baseline->output.hex)
        keep_output(&run);
    enum outcome outcome = run.order.copy_output
                               ? judge_by_output(harden, pool, mutant->original, &run, baseline)
                               : judge_outcome(pool, &run, baseline);
    mutant->cpu_us += run.result.cpu_us;
    if (run.result.verdict == VERDICT_JE && !interrupted())
        note_judge_error(harden, pool, mutant, &run);
    return outcome;
}

static struct excerpt on_heap(struct excerpt excerpt)
{
    excerpt.text = excerpt.text ? xstrdup(excerpt.text) : NULL;
    return excerpt;
}

static struct failure describe_failure(const struct run *run, const struct baseline *baseline)
{
    const struct test_result *result = &run->result;
    struct failure failure = {.verdict = result->verdict};
    if (result->verdict == VERDICT_AC) {
        failure.verdict = VERDICT_WA;
        failure.message = xformat("earns %g points, where the accepted solution earns %g",
                                  result->score, baseline->score);
    } else if (result->message) {
        failure.message = xstrdup(result->message);
    }
    SCOPED(buffer_free) struct buffer found = {0};
    if (run->order.copy_output && problem_has_outputs(&run->order.prepared->problem) &&
        fd_read(run->order.copy_output, 0, SHOWN_OUTPUT_KIB * KIB + 1, &found))
        failure.found = text_excerpt(buffer_text(&found), found.length, SHOWN_OUTPUT_KIB * KIB);
    if (failure.found && result->evidence) {
        failure.expected_part = on_heap(result->evidence->expected);
        failure.found_part = on_heap(result->evidence->found);
    }
    return failure;
}

bool run_fails_steadily(struct harden *harden, struct sandbox_pool *pool,
                        const struct program *program, const struct test *test,
                        const struct baseline *baseline, bool thorough, struct failure *failure)
{
    int64_t spent_us = 0;
    for (int repeats = 1;; repeats++) {
        SCOPED(drop_run) struct run run = plan_run(harden, program, test);
        keep_output(&run);
        run.order.wants_evidence = repeats >= FEWEST_REPEATS;
        if (judge_outcome(pool, &run, baseline) != OUTCOME_FAILED)
            return false;
        spent_us += run.result.cpu_us;
        if (repeats >= FEWEST_REPEATS &&
            (!thorough || repeats == MOST_REPEATS || spent_us > REPEATS_MS * MS_US)) {
            *failure = describe_failure(&run, baseline);
            return true;
        }
    }
}
