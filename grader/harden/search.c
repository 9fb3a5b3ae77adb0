/* Trying new inputs on the survivors and the accepted solutions. */
#include "harden/search.h"

#include "harden/baselines.h"
#include "harden/inputs.h"
#include "harden/meet.h"
#include "harden/mutants.h"
#include "harden/order.h"
#include "harden/proofs.h"

/* Counts of inputs, for programs that start quickly. Others go at an eighth of the pace. */
enum { STEP = 96, SHORT_WAY = 32, ENOUGH_FOR_ORIGINALS = 512, SLOWER = 8 };
enum { MOST_TIMEOUTS = 16, SHORTEST_STEP = 4 };
/* Survivors are joined only where a step would take this part of the duration, and never all. */
enum { JOINING_PART = 100, FEWEST_JOINTS = 3, MOST_MEMBERS = 16 };
/* An input that takes longer counts as large too. */
enum { QUICK_MS = 20 };

/* The programs of one pace, and the inputs that they meet in this round. */
struct batch {
    bool slow, is_short;
    int64_t first, end, step;
    struct mutant **survivors;
    size_t survivor_count;
    struct joints joints; /* of those, in the step at hand */
};

static void drop_batch(struct batch *batch)
{
    free(batch->survivors);
}

static bool takes_part(const struct batch *batch, const struct original *original)
{
    return !original->failed_test && program_starts_slowly(original->program) == batch->slow;
}

static void plan_batch(struct harden *harden, struct batch *batch)
{
    batch->first = INT64_MAX;
    for (size_t i = 0; i < harden->original_count; i++) {
        if (takes_part(batch, &harden->originals[i]))
            batch->first = LESSER(batch->first, harden->originals[i].inputs_met);
    }
    EACH_MUTANT(mutant, harden)
    {
        if (mutant->record.fate == FATE_SURVIVOR && mutant->record.timeouts < MOST_TIMEOUTS &&
            takes_part(batch, mutant->original)) {
            struct mutant_record *record = &mutant->record;
            if (record->was_spared && !batch->is_short) {
                record->inputs_met = 0;
                record->inputs_tried = 0;
                record->was_spared = false;
            }
            *PUSH(batch->survivors, batch->survivor_count) = mutant;
            batch->first = LESSER(batch->first, mutant->record.inputs_met);
        }
    }
    if (batch->first == INT64_MAX || inputs_ran_out(harden, batch->first))
        return;
    int64_t pace = batch->slow || inputs_are_made_slowly(harden) ? SLOWER : 1;
    batch->step = STEP / pace;
    int64_t end =
        batch->is_short ? harden->round * SHORT_WAY / pace : batch->first + 2 * batch->step;
    if (!batch->survivor_count)
        end = batch->is_short ? 0 : LESSER(end, ENOUGH_FOR_ORIGINALS / pace);
    batch->end = LESSER(end, harden->most_inputs);
}

static bool is_large(const struct new_input *input)
{
    return input->attempt.input.length > SMALL_INPUT_KIB * KIB;
}

static void prepare_input(struct harden *harden, struct sandbox_pool *pool, size_t number,
                          void *context)
{
    const struct batch *batch = context;
    struct new_input *input = input_make(harden, pool, (int64_t)number);
    if (input && input->kind == INPUT_UNSOLVED)
        new_input_baseline(harden, pool, input, &harden->originals[0]);
    if (!input || input->kind != INPUT_USABLE || (batch->is_short && is_large(input)))
        return;
    EACH_IN (original, harden->originals, harden->original_count) {
        if (takes_part(batch, original) && original->inputs_met <= (int64_t)number &&
            !harden_must_stop(harden))
            new_input_baseline(harden, pool, input, original);
    }
}

static bool is_spared(struct harden *harden, struct sandbox_pool *pool, struct new_input *input,
                      const struct original *original)
{
    if (input->kind != INPUT_USABLE)
        return false;
    if (is_large(input))
        return true;
    struct baseline baseline = new_input_baseline(harden, pool, input, original);
    return baseline.verdict == VERDICT_SKIP ||
           baseline.cpu_us > 2 * original->start_us + QUICK_MS * MS_US;
}

static bool is_done_with(const struct new_input *input, size_t original)
{
    return input && (input->kind != INPUT_USABLE || input->baselines[original].verdict);
}

static bool is_trying(const struct mutant *mutant)
{
    return mutant->record.fate == FATE_SURVIVOR && !mutant->just_failed &&
           mutant->record.timeouts < MOST_TIMEOUTS;
}

static bool is_waiting(const struct screening *screening, const struct mutant *member)
{
    return is_trying(member) && member->record.inputs_met == *(const int64_t *)screening->context;
}

static bool meet_member(const struct screening *screening, struct mutant *member, bool has_passed)
{
    struct harden *harden = screening->harden;
    struct mutant_record *record = &member->record;
    if (!has_passed && !mutant_build(harden, member))
        return record->fate == FATE_SURVIVOR;
    if (!has_passed &&
        proof_fails(harden, screening->pool, member, input_at(harden, record->inputs_met))) {
        member->just_failed = meet_all_tests(harden, screening->pool, member);
        return false;
    }
    if (!interrupted() && harden_time_left_us(harden) > 0) {
        record->inputs_met++;
        record->inputs_tried += screening->baseline->verdict == VERDICT_AC;
    }
    return true;
}

/* As joint_screen(). */
static bool try_input(struct harden *harden, struct sandbox_pool *pool, const struct batch *batch,
                      struct joint *joint, int64_t number)
{
    struct new_input *input = input_at(harden, number);
    if (!input && !input_is_put_off(harden, number))
        return true;
    struct original *original = joint->members[0]->original;
    struct screening screening = {.harden = harden,
                                  .pool = pool,
                                  .tally = &original->input_tally,
                                  .guess = guess_of_catch(joint->members[0]->record.tests_passed),
                                  .is_waiting = is_waiting,
                                  .meet = meet_member,
                                  .context = &number};
    bool any = false;
    EACH_IN (member, joint->members, joint->count) {
        if (!is_waiting(&screening, *member))
            continue;
        bool spared = !input || (batch->is_short && is_spared(harden, pool, input, original));
        (*member)->record.was_spared |= spared;
        (*member)->record.inputs_met += spared || input->kind != INPUT_USABLE;
        any |= is_waiting(&screening, *member);
    }
    if (!any || !input)
        return true;
    SCOPED(staged_test_drop) struct staged_test staged = STAGED_TEST_NONE;
    struct baseline baseline = new_input_baseline(harden, pool, input, original);
    screening.test = &staged.test;
    screening.baseline = &baseline;
    /* With no cost nothing is saved, so each member goes to proof_fails(). */
    if (joint->count > 1 && baseline.verdict == VERDICT_AC &&
        new_input_stage(harden, &input->attempt, &staged))
        screening.cost_us = (double)baseline_cost_us(original, &baseline);
    return joint_screen(joint, &screening);
}

/* One joint meets many inputs in a row, because each program needs a sandbox of its own. */
static void try_inputs(struct harden *harden, struct sandbox_pool *pool, const struct batch *batch,
                       struct joint *joint)
{
    bool holds = true;
    int64_t number = batch->first;
    for (; number < batch->end && holds && joint->count && !harden_must_stop(harden); number++) {
        const struct original *original = joint->members[0]->original;
        int64_t runs_saved = 0;
        EACH_IN (member, joint->members + 1, joint->count - 1)
            runs_saved += GREATER(batch->end - (*member)->record.inputs_met, 0);
        int64_t saved_us = runs_saved * baseline_cost_us(original, &(struct baseline){0});
        holds = ((double)saved_us <= joint_build_us(joint) || joint_build(harden, joint)) &&
                try_input(harden, pool, batch, joint, number);
    }
    for (size_t half = 0; half < 2 && !holds; half++) {
        SCOPED(joint_drop_program) struct joint part = joint_half(joint, half);
        try_inputs(harden, pool, batch, &part);
    }
}

static void try_joint(struct harden *harden, struct sandbox_pool *pool, size_t index, void *context)
{
    const struct batch *batch = context;
    try_inputs(harden, pool, batch, &batch->joints.items[index]);
    joint_drop_program(&batch->joints.items[index]);
}

/* Anew for each step, so that a change that hides another does not always. */
static void deal_survivors(const struct harden *harden, struct batch *batch)
{
    int64_t step_us = 0;
    EACH_IN (survivor, batch->survivors, batch->survivor_count) {
        step_us += GREATER(batch->end - (*survivor)->record.inputs_met, 0) *
                   baseline_cost_us((*survivor)->original, &(struct baseline){0});
    }
    EACH_IN (original, harden->originals, harden->original_count) {
        SCOPED(drop_memory) struct mutant **own = NULL;
        size_t count = 0;
        EACH_IN (survivor, batch->survivors, batch->survivor_count) {
            if ((*survivor)->original == original && is_trying(*survivor))
                *PUSH(own, count) = *survivor;
        }
        size_t most = step_us < harden->duration_us / JOINING_PART ? 1 : count / FEWEST_JOINTS;
        struct dealing dealing = {GREATER(LESSER(most, MOST_MEMBERS), 1),
                                  .shift = (size_t)(batch->first + harden->round)};
        joints_deal(own, count, dealing, &batch->joints);
    }
}

static void take_step(struct harden *harden, struct batch *batch)
{
    harden_each(harden, (size_t)batch->first, (size_t)batch->end, prepare_input, batch);
    for (size_t i = 0; i < harden->original_count; i++) {
        struct original *original = &harden->originals[i];
        while (takes_part(batch, original) && original->inputs_met < batch->end &&
               is_done_with(input_at(harden, original->inputs_met), i))
            original->inputs_met++;
    }
    deal_survivors(harden, batch);
    harden_each(harden, 0, batch->joints.count, try_joint, batch);
    joints_free(&batch->joints);
}

static bool any_just_failed(const struct batch *batch)
{
    for (size_t i = 0; i < batch->survivor_count; i++) {
        if (batch->survivors[i]->just_failed)
            return true;
    }
    return false;
}

/*
 * A step at a time, and short ones at first, so that few inputs are left untried when the time is
 * up. A failure is proven before the next.
 */
static bool run_batch(struct harden *harden, const struct batch *batch)
{
    for (struct batch part = *batch; part.first < batch->end && !any_just_failed(batch);
         part.first = part.end) {
        int64_t step = LESSER(GREATER(part.first / 2, SHORTEST_STEP), batch->step);
        part.end = LESSER(part.first + step, batch->end);
        take_step(harden, &part);
    }
    return batch->first < batch->end;
}

bool search_further(struct harden *harden, bool is_short)
{
    SCOPED(drop_batch) struct batch quick = {.slow = false, .is_short = is_short};
    SCOPED(drop_batch) struct batch slow = {.slow = true, .is_short = is_short};
    plan_batch(harden, &quick);
    plan_batch(harden, &slow);
    inputs_reserve(harden, GREATER(quick.end, slow.end));
    bool moved = run_batch(harden, &quick);
    return run_batch(harden, &slow) || moved;
}
