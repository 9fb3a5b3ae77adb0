/* Trying new inputs on the survivors and the accepted solutions. */
#include "harden/search.h"

#include "harden/inputs.h"
#include "harden/mutants.h"
#include "harden/runs.h"

/* Counts of inputs, for programs that start quickly. Others go at an eighth of the pace. */
enum { STEP = 96, MOST_WHILE_GRADING = 2048, ENOUGH_FOR_ORIGINALS = 512, SLOWER = 8 };
enum { MOST_TIMEOUTS = 16 };

/* The programs of one pace, and the inputs that they meet in this round. */
struct leg {
    bool slow;
    int64_t first, end, step;
    struct mutant **survivors;
    size_t survivor_count;
};

static void drop_leg(struct leg *leg)
{
    free(leg->survivors);
}

static bool takes_part(const struct leg *leg, const struct original *original)
{
    return !original->failed_test && program_starts_slowly(original->program) == leg->slow;
}

static void plan_leg(struct harden *harden, bool grading, struct leg *leg)
{
    leg->first = INT64_MAX;
    for (size_t i = 0; i < harden->original_count; i++) {
        if (takes_part(leg, &harden->originals[i]))
            leg->first = LESSER(leg->first, harden->originals[i].inputs_met);
    }
    EACH_MUTANT(mutant, harden)
    {
        if (mutant->record.fate == FATE_SURVIVOR && mutant->record.timeouts < MOST_TIMEOUTS &&
            takes_part(leg, mutant->original)) {
            *PUSH(leg->survivors, leg->survivor_count) = mutant;
            leg->first = LESSER(leg->first, mutant->record.inputs_met);
        }
    }
    if (leg->first == INT64_MAX || inputs_ran_out(harden, leg->first))
        return;
    int64_t pace = leg->slow || inputs_are_made_slowly(harden) ? SLOWER : 1;
    leg->step = STEP / pace;
    int64_t end = grading ? LESSER((harden->round + 2) * STEP, MOST_WHILE_GRADING) / pace
                          : leg->first + 2 * leg->step;
    if (!leg->survivor_count)
        end = grading ? 0 : LESSER(end, ENOUGH_FOR_ORIGINALS / pace);
    leg->end = LESSER(end, harden->most_inputs);
}

static void prepare_input(struct harden *harden, struct sandbox_pool *pool, size_t number,
                          void *context)
{
    struct new_input *input = input_make(harden, pool, (int64_t)number);
    if (input && input->kind == INPUT_UNSOLVED)
        new_input_baseline(harden, pool, input, &harden->originals[0]);
    for (size_t i = 0; input && input->kind == INPUT_USABLE && i < harden->original_count; i++) {
        const struct original *original = &harden->originals[i];
        if (takes_part(context, original) && original->inputs_met <= (int64_t)number)
            new_input_baseline(harden, pool, input, original);
    }
}

static bool is_done_with(const struct new_input *input, size_t original)
{
    return input && (input->kind != INPUT_USABLE || input->baselines[original].verdict);
}

static bool fails(struct harden *harden, struct sandbox_pool *pool, struct mutant *mutant,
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

/* One survivor meets many inputs in a row, because each program needs a sandbox of its own. */
static void try_inputs(struct harden *harden, struct sandbox_pool *pool, size_t index,
                       void *context)
{
    const struct leg *leg = context;
    struct mutant *mutant = leg->survivors[index];
    struct mutant_record *record = &mutant->record;
    while (!mutant->suspect && record->inputs_met < leg->end && record->timeouts < MOST_TIMEOUTS) {
        struct new_input *input = input_at(harden, record->inputs_met);
        if (!input || harden_must_stop(harden) || !mutant_build(harden, mutant))
            return;
        mutant->suspect = fails(harden, pool, mutant, input);
        record->inputs_met += !mutant->suspect && !interrupted();
    }
}

static void take_step(struct harden *harden, struct leg *leg)
{
    harden_each(harden, (size_t)leg->first, (size_t)leg->end, prepare_input, leg);
    for (size_t i = 0; i < harden->original_count; i++) {
        struct original *original = &harden->originals[i];
        while (takes_part(leg, original) && original->inputs_met < leg->end &&
               is_done_with(input_at(harden, original->inputs_met), i))
            original->inputs_met++;
    }
    harden_each(harden, 0, leg->survivor_count, try_inputs, leg);
}

/* A step at a time, so that few inputs are left untried when the time is up. */
static bool run_leg(struct harden *harden, const struct leg *leg)
{
    for (struct leg part = *leg; part.first < leg->end; part.first = part.end) {
        part.end = LESSER(part.first + leg->step, leg->end);
        take_step(harden, &part);
    }
    return leg->first < leg->end;
}

bool search_further(struct harden *harden, bool grading)
{
    SCOPED(drop_leg) struct leg quick = {.slow = false};
    SCOPED(drop_leg) struct leg slow = {.slow = true};
    plan_leg(harden, grading, &quick);
    plan_leg(harden, grading, &slow);
    inputs_reserve(harden, GREATER(quick.end, slow.end));
    bool moved = run_leg(harden, &quick);
    return run_leg(harden, &slow) || moved;
}
