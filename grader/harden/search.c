/* Trying new inputs on the survivors and the accepted solutions. */
#include "harden/search.h"

#include "harden/grade.h"
#include "harden/inputs.h"
#include "harden/mutants.h"
#include "harden/proofs.h"

/* Counts of inputs, for programs that start quickly. Others go at an eighth of the pace. */
enum { STEP = 96, SHORT_WAY = 32, ENOUGH_FOR_ORIGINALS = 512, SLOWER = 8 };
enum { MOST_TIMEOUTS = 16, SHORTEST_STEP = 4 };
/* Beyond these, an input is large. */
enum { SMALL_KIB = 16, QUICK_MS = 20 };

/* The programs of one pace, and the inputs that they meet in this round. */
struct batch {
    bool slow, small_only, is_short;
    int64_t first, end, step;
    struct mutant **survivors;
    size_t survivor_count;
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
            if (mutant->record.inputs_spared && !is_partly_graded(harden, mutant))
                mutant->record.inputs_met = (int64_t)(mutant->record.inputs_spared = 0);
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
    return input->attempt.input.length > SMALL_KIB * KIB;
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

static bool is_spared(struct harden *harden, struct sandbox_pool *pool, const struct batch *batch,
                      const struct mutant *mutant, struct new_input *input)
{
    const struct original *original = mutant->original;
    return (batch->small_only || is_partly_graded(harden, mutant)) && input->kind == INPUT_USABLE &&
           (is_large(input) || new_input_baseline(harden, pool, input, original).cpu_us >
                                   2 * original->start_us + QUICK_MS * MS_US);
}

static bool is_done_with(const struct new_input *input, size_t original)
{
    return input && (input->kind != INPUT_USABLE || input->baselines[original].verdict);
}

/* One survivor meets many inputs in a row, because each program needs a sandbox of its own. */
static void try_inputs(struct harden *harden, struct sandbox_pool *pool, size_t index,
                       void *context)
{
    const struct batch *batch = context;
    struct mutant *mutant = batch->survivors[index];
    struct mutant_record *record = &mutant->record;
    while (record->fate == FATE_SURVIVOR && !mutant->just_failed &&
           record->inputs_met < batch->end && record->timeouts < MOST_TIMEOUTS) {
        struct new_input *input = input_at(harden, record->inputs_met);
        if (!input || harden_must_stop(harden) || !mutant_build(harden, mutant))
            return;
        bool spared = is_spared(harden, pool, batch, mutant, input);
        bool fails = !spared && proof_fails(harden, pool, mutant, input);
        if (fails && !grade_to_the_end(harden, pool, mutant))
            return;
        mutant->just_failed = fails;
        if (fails || interrupted() || harden_time_left_us(harden) <= 0)
            return;
        record->inputs_met++;
        record->inputs_spared += spared;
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
    harden_each(harden, 0, batch->survivor_count, try_inputs, batch);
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

bool search_further(struct harden *harden, bool small_only, bool grading)
{
    SCOPED(drop_batch)
    struct batch quick = {.slow = false, small_only, .is_short = small_only || grading};
    SCOPED(drop_batch) struct batch slow = {.slow = true, small_only, .is_short = quick.is_short};
    plan_batch(harden, &quick);
    plan_batch(harden, &slow);
    inputs_reserve(harden, GREATER(quick.end, slow.end));
    bool moved = run_batch(harden, &quick);
    return run_batch(harden, &slow) || moved;
}
