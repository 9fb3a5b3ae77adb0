/* Turning failures into proofs. */
#include "harden/proofs.h"

#include "harden/inputs.h"
#include "harden/luck.h"
#include "harden/meet.h"
#include "harden/mutants.h"
#include "harden/subtasks.h"
#include "stress/shrink.h"

/* Shrinking one input takes at most this part of the whole duration. */
enum { SHRINKING_PART = 8, SLOW_VALIDATOR_PART = 10 };
enum { INPUTS_PER_SUBTASK = 48, TOLERANCE_MARGIN = 10 };

/* `judge` is the original whose score the program must reach. */
static bool fails_steadily(struct harden *harden, struct sandbox_pool *pool,
                           const struct program *program, const struct original *judge,
                           struct new_input *input, bool thorough, struct failure *failure)
{
    SCOPED(staged_test_drop) struct staged_test staged = STAGED_TEST_NONE;
    struct baseline baseline = new_input_baseline(harden, pool, input, judge);
    return new_input_stage(harden, &input->attempt, &staged) &&
           run_fails_steadily(harden, pool, program, &staged.test, &baseline, thorough, failure);
}

bool proof_fails(struct harden *harden, struct sandbox_pool *pool, struct mutant *mutant,
                 struct new_input *input)
{
    SCOPED(staged_test_drop) struct staged_test staged = STAGED_TEST_NONE;
    if (input->kind != INPUT_USABLE)
        return false;
    struct baseline baseline = new_input_baseline(harden, pool, input, mutant->original);
    if (baseline.verdict != VERDICT_AC || !new_input_stage(harden, &input->attempt, &staged))
        return false;
    enum outcome outcome = run_mutant(harden, pool, mutant, &staged.test, &baseline);
    mutant->record.timeouts += outcome == OUTCOME_SLOW;
    return outcome == OUTCOME_FAILED && new_input_is_agreed(harden, pool, input);
}

/* A hole passes the tests a second time, and not by luck. It stays a survivor if time runs out. */
static enum fate fate_of_failing(struct harden *harden, struct sandbox_pool *pool,
                                 struct mutant *mutant)
{
    enum fate again = meet_tests_again(harden, pool, mutant, PASS_ALONE);
    if (again != FATE_SURVIVOR)
        return again == FATE_UNGRADED ? FATE_SURVIVOR : again;
    enum outcome sanitized = luck_test(harden, pool, mutant);
    if (sanitized != OUTCOME_PASSED)
        return sanitized == OUTCOME_UNKNOWN ? FATE_SURVIVOR : FATE_LUCKY;
    return FATE_HOLE;
}

/* False if it had to stop. */
static bool meet_proof(struct harden *harden, struct sandbox_pool *pool, struct mutant *mutant,
                       size_t index)
{
    struct new_input *proof = harden->proofs[index];
    SCOPED(staged_test_drop) struct staged_test staged = STAGED_TEST_NONE;
    SCOPED(failure_free) struct failure failure = {0};
    struct baseline baseline = new_input_baseline(harden, pool, proof, mutant->original);
    if (!mutant_build(harden, mutant) || !new_input_stage(harden, &proof->attempt, &staged))
        return false;
    bool is_new = mutant->record.fate == FATE_SURVIVOR;
    if (baseline.verdict != VERDICT_AC ||
        run_mutant(harden, pool, mutant, &staged.test, &baseline) != OUTCOME_FAILED)
        return !interrupted() && baseline.verdict != VERDICT_SKIP;
    if (!meet_all_tests(harden, pool, mutant) || !mutant_build_alone(harden, mutant))
        return false;
    if (!run_fails_steadily(harden, pool, &mutant->program, &staged.test, &baseline, is_new,
                            &failure))
        return !interrupted();
    if (is_new)
        mutant->record.fate = fate_of_failing(harden, pool, mutant);
    if (mutant->record.fate == FATE_SURVIVOR)
        return false;
    failure.proof = index;
    *PUSH(mutant->failures, mutant->failure_count) = failure;
    failure = (struct failure){0};
    return true;
}

static void meet_proofs(struct harden *harden, struct sandbox_pool *pool, size_t index,
                        void *context)
{
    struct mutant *mutant = ((struct mutant **)context)[index];
    struct mutant_record *record = &mutant->record;
    while (record->fate >= FATE_SURVIVOR && record->proofs_met < harden->proof_count &&
           !harden_must_stop(harden) && meet_proof(harden, pool, mutant, record->proofs_met))
        record->proofs_met++;
}

static void share_among(struct harden *harden, enum fate fate, bool just_failed_only)
{
    SCOPED(drop_memory) struct mutant **behind = NULL;
    size_t count = 0;
    EACH_MUTANT(mutant, harden)
    {
        if (mutant->record.fate == fate && mutant->record.proofs_met < harden->proof_count &&
            (mutant->just_failed || !just_failed_only))
            *PUSH(behind, count) = mutant;
    }
    harden_each(harden, 0, count, meet_proofs, behind);
}

void proofs_share(struct harden *harden)
{
    share_among(harden, FATE_SURVIVOR, false);
    share_among(harden, FATE_HOLE, false);
}

struct new_input *proof_shrink(struct harden *harden, struct sandbox_pool *pool,
                               const struct program *program, const struct new_input *input,
                               int64_t cpu_us)
{
    if (!harden->has_validator)
        return NULL;
    /* Shallow copies: an edit on which the program spins must not cost the whole time limit. */
    struct prepared_problem prepared = *harden->programs.prepared;
    prepared.problem.limits.time_us =
        LESSER(prepared.problem.limits.time_us, run_patience_us(cpu_us));
    struct stress_programs programs = harden->programs;
    programs.prepared = &prepared;
    programs.submission = *program;

    /* An error would shrink to the very edge of the tolerance, where right programs fail too. */
    struct test lenient = input->attempt.like ? *input->attempt.like : *programs.pattern;
    lenient.comparison.absolute_tolerance *= TOLERANCE_MARGIN;
    lenient.comparison.relative_tolerance *= TOLERANCE_MARGIN;
    SCOPED(attempt_free) struct attempt attempt = {.like = &lenient};
    buffer_add(&attempt.input, buffer_text(&input->attempt.input), input->attempt.input.length);
    attempt_judge(pool, &programs, &attempt);
    struct shrink_bounds bounds = {
        .deadline_us = clock_now_us() + harden->duration_us / SHRINKING_PART,
        .budget = SHRINK_BUDGET / (inputs_are_checked_slowly(harden) ? SLOW_VALIDATOR_PART : 1)};
    /* Half of what is left is kept for making sure of the result. */
    bounds.deadline_us = LESSER(bounds.deadline_us, (clock_now_us() + harden->deadline_us) / 2);
    if (attempt.outcome != ATTEMPT_FAILED || attempt.result.verdict == VERDICT_TLE ||
        !shrink_failure(harden->searchers, &programs, bounds, &attempt))
        return NULL;
    attempt.like = input->attempt.like;
    return new_input_of(harden, &attempt);
}

static void add_proof(struct harden *harden, struct sandbox_pool *pool, struct mutant *mutant,
                      struct new_input *input)
{
    const struct original *original = mutant->original;
    SCOPED(failure_free) struct failure failure = {0};
    if (!mutant_build_alone(harden, mutant) ||
        !fails_steadily(harden, pool, &mutant->program, original, input, true, &failure))
        return;
    failure_free(&failure);
    int64_t cpu_us = new_input_baseline(harden, pool, input, original).cpu_us;
    struct new_input *proof = proof_shrink(harden, pool, &mutant->program, input, cpu_us);
    if (!proof || !new_input_is_agreed(harden, pool, proof) ||
        !fails_steadily(harden, pool, &mutant->program, original, proof, true, &failure)) {
        new_input_free(proof);
        proof = new_input_copy(harden, input);
    }
    subtasks_place(harden, pool, proof);
    *PUSH(harden->proofs, harden->proof_count) = proof;
}

void proofs_settle(struct harden *harden)
{
    SCOPED(sandbox_pool_close) struct sandbox_pool pool = {0};
    EACH_MUTANT(mutant, harden)
    {
        if (mutant->just_failed && mutant->record.fate == FATE_SURVIVOR &&
            !harden_must_stop(harden)) {
            /* The fault may be the combined program's. By itself, it will meet the input again. */
            bool was_combined = mutant->combined;
            add_proof(harden, &pool, mutant, input_at(harden, mutant->record.inputs_met));
            share_among(harden, FATE_SURVIVOR, true);
            if (mutant->record.fate == FATE_SURVIVOR && !was_combined && !harden_must_stop(harden))
                mutant->record.fate = FATE_FLAKY;
        }
        mutant->just_failed = false;
    }
}

static bool is_open_in(const struct harden *harden, const struct mutant *mutant,
                       const struct subtask *subtask)
{
    uint64_t shut = 0;
    for (size_t i = 0; i < mutant->failure_count; i++)
        shut |= harden->proofs[mutant->failures[i].proof]->subtasks;
    return mutant->record.fate == FATE_HOLE && !(shut & subtask_bit(harden, subtask));
}

static void shut_in(struct harden *harden, struct sandbox_pool *pool, struct mutant *mutant,
                    const struct subtask *subtask)
{
    size_t tried = 0;
    for (size_t number = 0; number < inputs_log(harden)->length && tried < INPUTS_PER_SUBTASK &&
                            is_open_in(harden, mutant, subtask) && !harden_must_stop(harden);
         number++) {
        struct new_input *input = input_at(harden, (int64_t)number);
        if (!input || subtask_of_test(harden, input->attempt.like) != subtask)
            continue;
        tried++;
        if (mutant_build(harden, mutant) && proof_fails(harden, pool, mutant, input)) {
            add_proof(harden, pool, mutant, input);
            share_among(harden, FATE_HOLE, false);
        }
    }
}

void proofs_fill_subtasks(struct harden *harden)
{
    SCOPED(sandbox_pool_close) struct sandbox_pool pool = {0};
    EACH_MUTANT(mutant, harden)
    {
        for (size_t i = 0; i < harden->subtask_count; i++) {
            if (harden->subtasks[i].last_alike == &harden->subtasks[i])
                shut_in(harden, &pool, mutant, &harden->subtasks[i]);
        }
    }
}

static void dispute(struct harden *harden, struct sandbox_pool *pool, struct original *original,
                    struct new_input *input)
{
    const struct original *reference = &harden->originals[0];
    const struct program *program = original->program;
    SCOPED(failure_free) struct failure failure = {0};
    if (!fails_steadily(harden, pool, program, reference, input, true, &original->dispute))
        return;
    int64_t cpu_us = new_input_baseline(harden, pool, input, original).cpu_us;
    original->disputed =
        original == reference ? NULL : proof_shrink(harden, pool, program, input, cpu_us);
    if (original->disputed &&
        fails_steadily(harden, pool, program, reference, original->disputed, true, &failure)) {
        failure_free(&original->dispute);
        original->dispute = failure;
        failure = (struct failure){0};
    } else {
        new_input_free(original->disputed);
        original->disputed = new_input_copy(harden, input);
    }
}

/* Where the checker refuses the reference's own output, the others' verdicts say nothing. */
static bool is_disputed_by(struct harden *harden, struct sandbox_pool *pool,
                           struct new_input *input, size_t original)
{
    enum verdict verdict = input ? input->baselines[original].verdict : VERDICT_SKIP;
    return verdict_failed(verdict) && verdict != VERDICT_TLE && verdict != VERDICT_JE &&
           (!original ||
            new_input_baseline(harden, pool, input, harden->originals).verdict == VERDICT_AC);
}

/* One that is quick to show is shown even after the deadline. */
static bool can_repeat(const struct harden *harden, const struct baseline *baseline)
{
    enum { RUNS = 4, GRACE_MS = 500 };
    return RUNS * baseline->cpu_us <
           GREATER(harden->deadline_us - clock_now_us(), GRACE_MS * MS_US);
}

void proofs_find_disputes(struct harden *harden)
{
    SCOPED(sandbox_pool_close) struct sandbox_pool pool = {0};
    for (size_t i = 0; i < harden->original_count; i++) {
        struct original *original = &harden->originals[i];
        for (size_t number = 0; number < inputs_log(harden)->length; number++) {
            struct new_input *input = input_at(harden, (int64_t)number);
            if (original->disputed || original->failed_test || interrupted())
                break;
            if (!is_disputed_by(harden, &pool, input, i) ||
                !can_repeat(harden, &input->baselines[i]))
                continue;
            dispute(harden, &pool, original, input);
            if (!original->disputed) /* it is flaky here, so the input proves nothing either way */
                input->baselines[i].verdict = VERDICT_JE;
        }
    }
}

void proofs_free(struct harden *harden)
{
    for (size_t i = 0; i < harden->proof_count; i++)
        new_input_free(harden->proofs[i]);
    free(harden->proofs);
    for (size_t i = 0; i < harden->original_count; i++)
        new_input_free(harden->originals[i].disputed);
}
