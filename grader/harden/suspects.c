/* Breaking whole programs. */
#include "harden/suspects.h"

#include "base/file.h"
#include "base/text.h"
#include "harden/baselines.h"
#include "harden/inputs.h"
#include "harden/proofs.h"
#include "harden/runs.h"
#include "harden/swaps.h"
#include "judge/limits.h"
#include "judge/test_run.h"
#include "judge/workers.h"

enum { SLOW_REPEATS = 3, STEP = 48, SLOW_STEP = 16, INPUTS_FOR_OTHER_SUBTASKS = 64 };
enum { ANSWER_TIME_FACTOR = 6, SHRINKING_PART_OF_LIMIT = 10 };

static bool build(void *context, struct sandbox_pool *pool, size_t index, struct error *err)
{
    (void)pool;
    struct harden *harden = context;
    struct suspect *suspect = &harden->suspects[index];
    struct build_options options = {.no_cache = harden->options->no_cache};
    struct error reason;
    suspect->program = &suspect->built;
    if (!program_build(&suspect->source, options, &suspect->built, &reason))
        suspect->left_out = xformat("it cannot be built: %s", reason.text);
    else if (!suspect->built.compiled)
        suspect->left_out = xstrdup("it does not compile");
    return !interrupted() || fail(err, 0, "interrupted");
}

bool suspects_build(struct harden *harden, struct error *err)
{
    size_t named = harden->named_count;
    harden->suspect_count = named ? named : harden->original_count;
    harden->suspects = xcalloc(harden->suspect_count, sizeof *harden->suspects);
    for (size_t i = 0; i < harden->suspect_count; i++) {
        struct suspect *suspect = &harden->suspects[i];
        suspect->original = named ? NULL : &harden->originals[i];
        suspect->source = named ? harden->named[i] : suspect->original->source;
        suspect->program = named ? NULL : suspect->original->program;
        suspect->passes = !named;
        suspect->inputs_wanted = harden->most_inputs;
    }
    if (named && harden->options->progress)
        harden->options->progress("compiling the suspects", 0, 0);
    return !named || workers_each(harden->options->jobs, named, build, harden, err);
}

void suspects_free(struct harden *harden)
{
    for (size_t i = 0; i < harden->suspect_count; i++) {
        struct suspect *suspect = &harden->suspects[i];
        program_free(&suspect->built);
        for (size_t at = 0; at < suspect->failure_count; at++)
            failure_free(&suspect->failures[at]);
        free(suspect->failures);
        free(suspect->left_out);
    }
    free(harden->suspects);
    for (size_t i = 0; i < harden->suspect_proof_count; i++)
        new_input_free(harden->suspect_proofs[i]);
    free(harden->suspect_proofs);
}

static struct test_run plan_run(const struct harden *harden, const struct suspect *suspect,
                                const struct test *test)
{
    return (struct test_run){
        .prepared = harden->programs.prepared,
        .program = suspect->program,
        .test = test,
        .limits = limits_of_test(harden_problem(harden), test, suspect->program->language)};
}

/* A program that only waited may have been kept waiting by the machine. */
static struct timed_run time_run(struct sandbox_pool *pool, const struct test_run *order)
{
    SCOPED(arena_free) struct arena arena = {0};
    struct test_result result;
    test_run_judge(pool, order, &arena, &result);
    return (struct timed_run){result.cpu_us, result.verdict == VERDICT_AC,
                              result.verdict == VERDICT_TLE &&
                                  result.cpu_us >= order->limits.time_us};
}

struct timed_run suspect_time(struct harden *harden, struct sandbox_pool *pool,
                              const struct suspect *suspect, const struct test *test,
                              int64_t time_us)
{
    struct test_run order = plan_run(harden, suspect, test);
    order.unchecked = true;
    order.may_start_warm = time_us;
    if (time_us)
        order.limits.time_us = LESSER(order.limits.time_us, time_us);
    return time_run(pool, &order);
}

bool suspect_can_be_timed(const struct harden *harden, const struct suspect *suspect,
                          const struct test *test)
{
    return plan_run(harden, suspect, test).limits.time_us < harden_time_left_us(harden);
}

static bool stays_slow(struct harden *harden, struct sandbox_pool *pool, struct suspect *suspect,
                       const struct test *test, struct failure *failure)
{
    struct timed_run run = {0};
    int runs = 1;
    for (; runs < SLOW_REPEATS && suspect_can_be_timed(harden, suspect, test); runs++) {
        run = suspect_time(harden, pool, suspect, test, 0);
        if (!run.out_of_time)
            return false;
    }
    if (runs == 1)
        return false;
    suspect->stopped_us = run.cpu_us;
    suspect->limit_us = plan_run(harden, suspect, test).limits.time_us;
    double seconds = (double)suspect->limit_us / SECOND_US;
    *failure = (struct failure){
        .verdict = VERDICT_TLE,
        .message = xformat("ran past the limit of %g s in each of %d runs", seconds, runs)};
    return true;
}

/* Leaves its output in *output, unless that is no file that a checker alone decides on. */
static struct timed_run try_once(struct harden *harden, struct sandbox_pool *pool,
                                 const struct suspect *suspect, const struct test *test,
                                 int *output)
{
    const struct problem *problem = harden_problem(harden);
    struct test_run order = plan_run(harden, suspect, test);
    struct error ignored; /* it is then checked in full */
    order.unchecked = problem->kind == KIND_BATCH && problem->most_passes <= 1 &&
                      sandbox_input_new(output, &ignored);
    order.copy_output = order.unchecked ? *output : 0;
    order.may_start_warm = true;
    return time_run(pool, &order);
}

static bool holds_text(int fd, const struct buffer *text)
{
    SCOPED(buffer_free) struct buffer found = {0};
    return fd >= 0 && fd_size(fd) == (int64_t)text->length &&
           fd_read(fd, 0, text->length, &found) &&
           !memcmp(buffer_text(&found), buffer_text(text), text->length);
}

static bool checker_accepts(struct harden *harden, struct sandbox_pool *pool,
                            const struct test *test, int output)
{
    SCOPED(check_result_free) struct check_result result = {0};
    struct error ignored; /* the full run meets it again */
    return output >= 0 &&
           test_check_output(pool, harden->programs.prepared, test, output, &result, &ignored) &&
           result.verdict == VERDICT_AC && !result.given.kind;
}

/* An accepted solution fails here only by time; the search for disputes sees to the rest. */
static bool fails(struct harden *harden, struct sandbox_pool *pool, struct suspect *suspect,
                  struct new_input *input, struct failure *failure)
{
    SCOPED(staged_test_drop) struct staged_test staged = STAGED_TEST_NONE;
    SCOPED(drop_fd) int output = -1;
    if (!new_input_stage(harden, &input->attempt, &staged))
        return false;
    struct timed_run run = try_once(harden, pool, suspect, &staged.test, &output);
    if (suspect->original)
        return run.out_of_time && stays_slow(harden, pool, suspect, &staged.test, failure);
    if (run.ended_well && holds_text(output, &input->attempt.expected))
        return false;
    if (run.ended_well && checker_accepts(harden, pool, &staged.test, output)) {
        swaps_try(harden, pool, &staged.test, output, suspect->source.name);
        return false;
    }
    if (input->kind != INPUT_USABLE || !new_input_is_agreed(harden, pool, input))
        return false;
    struct baseline baseline = new_input_baseline(harden, pool, input, harden->originals);
    return run.out_of_time ? stays_slow(harden, pool, suspect, &staged.test, failure)
                           : run_fails_steadily(harden, pool, suspect->program, &staged.test,
                                                &baseline, true, failure);
}

static void grade(struct harden *harden, struct sandbox_pool *pool, size_t index, void *context)
{
    (void)context;
    struct suspect *suspect = &harden->suspects[index];
    const struct problem *problem = harden_problem(harden);
    for (; suspect->tests_met < harden->test_count && !suspect->left_out; suspect->tests_met++) {
        size_t i = suspect->tests_met;
        const struct test *test = &problem->tests[harden->tests[i]];
        const struct baseline *baseline = &harden->originals[0].baselines[harden->tests[i]];
        struct test_run order = plan_run(harden, suspect, test);
        SCOPED(arena_free) struct arena arena = {0};
        SCOPED(failure_free) struct failure failure = {0};
        struct test_result result;
        if (harden_must_stop(harden))
            return;
        test_run_judge(pool, &order, &arena, &result);
        points_assign(problem, test, &arena, &result);
        if (result.verdict != VERDICT_AC)
            suspect->left_out =
                xformat("it gets %s on the test %s", verdict_id(result.verdict), test->name);
        else if ((result.score != baseline->score || result.share_lost > baseline->share_lost) &&
                 run_fails_steadily(harden, pool, suspect->program, test, baseline, false,
                                    &failure))
            suspect->left_out = xformat("it loses points on the test %s", test->name);
    }
    suspect->passes = !suspect->left_out;
}

bool suspects_grade(struct harden *harden)
{
    bool any_left = false;
    harden_each(harden, 0, harden->named_count, grade, NULL);
    for (size_t i = 0; i < harden->named_count; i++)
        any_left |= !harden->suspects[i].passes && !harden->suspects[i].left_out;
    return any_left;
}

/* Only now is it worth running an accepted solution on all the tests. */
static bool is_sure_to_pass(struct harden *harden, struct suspect *suspect)
{
    if (suspect->original && suspect->passes)
        suspect->passes = baselines_run(harden, &harden->originals[suspect - harden->suspects]);
    return suspect->passes;
}

static void add_failure(const struct harden *harden, struct suspect *suspect, size_t proof,
                        struct failure *failure)
{
    failure->proof = proof;
    *PUSH(suspect->failures, suspect->failure_count) = *failure;
    *failure = (struct failure){0};
    suspect->shut |= harden->suspect_proofs[proof]->subtasks;
    bool all_shut = (size_t)__builtin_popcountll(suspect->shut) == harden->subtask_count;
    suspect->inputs_wanted = LESSER(suspect->inputs_wanted,
                                    all_shut ? 0 : suspect->inputs_met + INPUTS_FOR_OTHER_SUBTASKS);
}

static void meet_proofs(struct harden *harden, struct sandbox_pool *pool, size_t index,
                        void *context)
{
    (void)context;
    struct suspect *suspect = &harden->suspects[index];
    for (; suspect->passes && suspect->proofs_met < harden->suspect_proof_count &&
           !harden_must_stop(harden);
         suspect->proofs_met++) {
        struct new_input *proof = harden->suspect_proofs[suspect->proofs_met];
        SCOPED(failure_free) struct failure failure = {0};
        if (proof->subtasks & ~suspect->shut && fails(harden, pool, suspect, proof, &failure))
            add_failure(harden, suspect, suspect->proofs_met, &failure);
    }
}

/* Takes over the proof, which one suspect is known to fail. */
static void add_proof(struct harden *harden, struct sandbox_pool *pool, struct suspect *suspect,
                      struct new_input *proof, struct failure *failure)
{
    subtasks_place(harden, pool, proof);
    *PUSH(harden->suspect_proofs, harden->suspect_proof_count) = proof;
    add_failure(harden, suspect, harden->suspect_proof_count - 1, failure);
    for (size_t i = 0; i < harden->suspect_count; i++)
        is_sure_to_pass(harden, &harden->suspects[i]);
    harden_each(harden, 0, harden->suspect_count, meet_proofs, NULL);
}

/* An accepted solution may be slow where the reference is too, which then gets more time. */
static struct new_input *solve_patiently(struct harden *harden, struct sandbox_pool *pool,
                                         const struct attempt *attempt)
{
    struct attempt copy = {.like = attempt->like};
    buffer_add(&copy.input, attempt->input.bytes, attempt->input.length);
    struct new_input *input = new_input_of(harden, &copy);
    input->kind = INPUT_UNSOLVED;
    int64_t limit_us = harden_problem(harden)->limits.time_us;
    for (size_t i = 0; i < harden->suspect_count && input->kind != INPUT_USABLE; i++) {
        int64_t time_us = LESSER(ANSWER_TIME_FACTOR * limit_us, harden_time_left_us(harden) / 3);
        if (time_us > 0 && is_sure_to_pass(harden, &harden->suspects[i]) &&
            new_input_solve(harden, pool, harden->suspects[i].original, time_us, &input->attempt))
            input->kind = INPUT_USABLE;
    }
    return input;
}

bool suspect_prove_slow(struct harden *harden, struct sandbox_pool *pool, struct suspect *suspect,
                        const struct attempt *attempt)
{
    SCOPED(staged_test_drop) struct staged_test staged = STAGED_TEST_NONE;
    SCOPED(failure_free) struct failure failure = {0};
    if (!is_sure_to_pass(harden, suspect) || !new_input_stage(harden, attempt, &staged) ||
        !stays_slow(harden, pool, suspect, &staged.test, &failure))
        return false;
    struct new_input *proof = suspect->original
                                  ? solve_patiently(harden, pool, attempt)
                                  : new_input_solved(harden, pool, attempt->like, &attempt->input);
    if (!suspect->original && proof->kind != INPUT_USABLE) {
        new_input_free(proof);
        return false;
    }
    add_proof(harden, pool, suspect, proof, &failure);
    return true;
}

static bool is_open_for(const struct harden *harden, const struct suspect *suspect,
                        const struct new_input *input)
{
    const struct subtask *subtask = subtask_of_test(harden, input->attempt.like)->last_alike;
    return input->kind == INPUT_USABLE && !(suspect->shut & subtask_bit(harden, subtask));
}

static bool wants_inputs(const struct suspect *suspect)
{
    return suspect->passes && suspect->inputs_met < suspect->inputs_wanted;
}

/* A suspect's failure on the input at which it has stopped. */
struct step {
    int64_t end;
    struct failure *failures;
};

static void try_inputs(struct harden *harden, struct sandbox_pool *pool, size_t index,
                       void *context)
{
    const struct step *step = context;
    struct suspect *suspect = &harden->suspects[index];
    for (; wants_inputs(suspect) && suspect->inputs_met < step->end; suspect->inputs_met++) {
        struct new_input *input = input_at(harden, suspect->inputs_met);
        if (!input || harden_must_stop(harden))
            return;
        suspect->just_failed = is_open_for(harden, suspect, input) &&
                               fails(harden, pool, suspect, input, &step->failures[index]);
        if (suspect->just_failed)
            return;
    }
}

static void settle(struct harden *harden, struct sandbox_pool *pool, struct suspect *suspect,
                   struct failure *failure)
{
    struct new_input *input = input_at(harden, suspect->inputs_met++);
    SCOPED(failure_free) struct failure smaller = {0};
    suspect->just_failed = false;
    if (!is_open_for(harden, suspect, input))
        return;
    struct new_input *proof =
        failure->verdict == VERDICT_TLE || harden_must_stop(harden)
            ? NULL
            : proof_shrink(harden, pool, suspect->program, input,
                           harden_problem(harden)->limits.time_us / SHRINKING_PART_OF_LIMIT);
    if (proof && fails(harden, pool, suspect, proof, &smaller)) {
        add_proof(harden, pool, suspect, proof, &smaller);
    } else {
        new_input_free(proof);
        add_proof(harden, pool, suspect, new_input_copy(harden, input), failure);
    }
}

bool suspects_search(struct harden *harden)
{
    SCOPED(sandbox_pool_close) struct sandbox_pool pool = {0};
    int64_t first = INT64_MAX;
    for (size_t i = 0; i < harden->suspect_count; i++) {
        if (wants_inputs(&harden->suspects[i]))
            first = LESSER(first, harden->suspects[i].inputs_met);
    }
    if (first == INT64_MAX || inputs_ran_out(harden, first))
        return false;
    int64_t length = inputs_are_made_slowly(harden) ? SLOW_STEP : STEP;
    SCOPED(drop_memory) struct failure *failures = xcalloc(harden->suspect_count, sizeof *failures);
    struct step step = {LESSER(first + length, harden->most_inputs), failures};
    inputs_make(harden, first, step.end);
    harden_each(harden, 0, harden->suspect_count, try_inputs, &step);
    for (size_t i = 0; i < harden->suspect_count; i++) {
        if (harden->suspects[i].just_failed)
            settle(harden, &pool, &harden->suspects[i], &failures[i]);
        failure_free(&failures[i]);
    }
    return true;
}
