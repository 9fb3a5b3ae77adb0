/*
 * Searching for valid inputs that make the suspects slow. Plans are tried at a fraction of the full
 * size, where a run is cheap. Each generation varies the plans that cost most, and a plan that
 * stands out is tried at the full size.
 */
#include "harden/slow.h"

#include "harden/inputs.h"
#include "harden/suspects.h"

enum {
    GENERATION = 16,
    FRACTION = 8,
    SMALL_ENOUGH_KIB = 32, /* to be tried at the full size at once */
    TRIAL_PART_OF_LIMIT = 4,
    NOISE_US = 1500,
    /* Accepted solutions get at most so many generations after the last that found anything. */
    PATIENCE = 3,
    PROMOTING_PERCENT = 8,
    RNG_STREAM = -2,
};

struct slow_search {
    const struct subtask *subtask; /* or NULL, if no full size is valid */
    struct plan sizes[FULL_SIZE_WAYS];
    size_t size_count;
    bool is_small;
    int64_t generation, last_gain;
    struct rng rng;

    struct trial {
        struct plan plan;
        struct attempt attempt;
        bool valid;
    } trials[GENERATION];
};

static void drop_trials(struct slow_search *search)
{
    for (size_t i = 0; i < GENERATION; i++) {
        attempt_free(&search->trials[i].attempt);
        search->trials[i].valid = false;
    }
}

void slow_free(struct harden *harden)
{
    if (!harden->slow)
        return;
    drop_trials(harden->slow);
    free(harden->slow);
}

static bool make_valid(struct harden *harden, struct sandbox_pool *pool,
                       const struct subtask *subtask, const struct plan *plan,
                       struct attempt *attempt)
{
    attempt->like = subtask->like;
    return plan_write(harden->shape, &subtask->allowed, plan, SHAPED_MOST_BYTES, &attempt->input) &&
           !harden_must_stop(harden) && subtask_accepts(harden, pool, subtask, &attempt->input);
}

static void try_sizes(struct harden *harden, struct sandbox_pool *pool, size_t way, void *context)
{
    struct slow_search *search = context;
    struct trial *trial = &search->trials[way];
    const struct subtask *subtask = search->subtask;
    trial->plan = plan_ordinary(harden->shape, &subtask->allowed, subtask->variant);
    trial->valid = subtask_full_sizes(harden, subtask, (int)way, &trial->plan) &&
                   make_valid(harden, pool, subtask, &trial->plan, &trial->attempt);
}

/* The last subtask that can be written for is nearly always the one with the widest bounds. */
static struct slow_search *start_search(struct harden *harden)
{
    struct slow_search *search = xcalloc(1, sizeof *search);
    search->rng = rng_seeded(harden->seed, RNG_STREAM - harden->round);
    search->is_small = true;
    for (size_t i = 0; i < harden->subtask_count; i++)
        search->subtask = harden->subtasks[i].variant < 0 ? search->subtask : &harden->subtasks[i];
    /* If every size can be at its most at once, only more cases could be larger. */
    bool has_cases = harden->shape->cases.field != NO_FIELD;
    for (size_t end = 1;
         search->subtask && (has_cases || !search->size_count) && end <= FULL_SIZE_WAYS;
         end += FULL_SIZE_WAYS - 1) {
        harden_each(harden, end > 1, end, try_sizes, search);
        for (size_t i = end > 1; i < end; i++) {
            const struct trial *trial = &search->trials[i];
            if (trial->valid)
                search->sizes[search->size_count++] = trial->plan;
            search->is_small &=
                !trial->valid || trial->attempt.input.length <= SMALL_ENOUGH_KIB * KIB;
        }
    }
    return search;
}

/* The usual worst cases: sorted, equal or colliding values, on long or flat graphs. */
static void plan_usual(struct slow_search *search, size_t index)
{
    static const struct {
        enum window window;
        enum pattern pattern;
        struct graph_plan graph;
    } usual[GENERATION] = {
        {WINDOW_WHOLE, PATTERN_RANDOM, {GRAPH_PATH, true, true, EDGES_SHUFFLED}},
        {WINDOW_WHOLE, PATTERN_ASCENDING, {GRAPH_PATH, false, false, EDGES_IN_ORDER}},
        {WINDOW_WHOLE, PATTERN_DESCENDING, {GRAPH_PATH, false, false, EDGES_REVERSED}},
        {WINDOW_MOST, PATTERN_EQUAL, {GRAPH_STAR, false, false, EDGES_IN_ORDER}},
        {WINDOW_LEAST, PATTERN_EQUAL, {GRAPH_BROOM, false, false, EDGES_REVERSED}},
        {WINDOW_WHOLE, PATTERN_COLLIDING, {GRAPH_STAR, true, true, EDGES_SHUFFLED}},
        {WINDOW_WHOLE, PATTERN_ODD_LAST, {GRAPH_CATERPILLAR, false, false, EDGES_IN_ORDER}},
        {WINDOW_WHOLE, PATTERN_HILL, {GRAPH_LADDER, true, true, EDGES_SHUFFLED}},
        {WINDOW_WHOLE, PATTERN_ALTERNATING, {GRAPH_BINARY, false, false, EDGES_IN_ORDER}},
        {WINDOW_WHOLE, PATTERN_TWO_HALVES, {GRAPH_DEEP, true, false, EDGES_SHUFFLED}},
        {WINDOW_WHOLE, PATTERN_PRIME, {GRAPH_RANDOM, true, true, EDGES_SHUFFLED}},
        {WINDOW_SMALL, PATTERN_RANDOM, {GRAPH_NONE, false, false, EDGES_IN_ORDER}},
        {WINDOW_WHOLE, PATTERN_ENDS, {GRAPH_NONE, false, false, EDGES_IN_ORDER}},
        {WINDOW_WHOLE, PATTERN_POWERS, {GRAPH_LADDER, false, false, EDGES_REVERSED}},
        {WINDOW_WHOLE, PATTERN_RANDOM, {GRAPH_SPLIT, true, true, EDGES_SHUFFLED}},
        {WINDOW_MIDDLE, PATTERN_RANDOM, {GRAPH_DEEP, false, true, EDGES_REVERSED}},
    };
    struct plan *plan = &search->trials[index].plan;
    *plan = search->sizes[index < GENERATION / 2 ? 0 : index % search->size_count];
    plan_all_values(usual[index].window, usual[index].pattern, plan);
    plan->graph = usual[index].graph;
    plan->seed = (int64_t)rng_below(&search->rng, INT32_MAX);
}

/* The lone values, such as k, are set apart from the lists, which they often work against. */
static void plan_next(const struct harden *harden, struct slow_search *search,
                      const struct suspect *parent, struct plan *plan)
{
    const struct shape *shape = harden->shape;
    struct rng *rng = &search->rng;
    if (!parent->slowest_us || rng_one_in(rng, 3)) {
        *plan = search->sizes[rng_below(rng, search->size_count)];
        plan_random_values(shape, rng, plan);
        return;
    }
    *plan = parent->slowest;
    for (size_t changes = 1 + rng_below(rng, 2); changes; changes--)
        plan_change_one(shape, rng, plan);
    int field = (int)rng_below(rng, (size_t)shape->field_count);
    if (rng_one_in(rng, 4))
        plan->fields[field].size = search->sizes[0].fields[field].size >> rng_below(rng, 3);
}

static bool is_wanted(const struct harden *harden, const struct suspect *suspect)
{
    return suspect->passes && !suspect->failure_count &&
           !(suspect->original && suspect->original->failed_test) &&
           suspect_can_be_timed(harden, suspect, harden->slow->subtask->like);
}

static bool plan_generation(struct harden *harden, struct slow_search *search)
{
    SCOPED(drop_memory) const struct suspect **parents = NULL;
    size_t count = 0;
    bool any_new = false;
    for (size_t i = 0; i < harden->suspect_count; i++) {
        struct suspect *suspect = &harden->suspects[i];
        if (!is_wanted(harden, suspect))
            continue;
        *PUSH(parents, count) = suspect;
        any_new |= !suspect->met_usual_plans;
    }
    drop_trials(search);
    for (size_t i = 0; i < GENERATION && count; i++) {
        if (any_new)
            plan_usual(search, i);
        else
            plan_next(harden, search, parents[rng_below(&search->rng, count)],
                      &search->trials[i].plan);
    }
    return count;
}

static void make_trial(struct harden *harden, struct sandbox_pool *pool, size_t index,
                       void *context)
{
    (void)pool;
    struct slow_search *search = context;
    struct trial *trial = &search->trials[index];
    struct plan plan = trial->plan;
    for (int i = 0; i < harden->shape->field_count && !search->is_small; i++) {
        int64_t *size = &plan.fields[i].size;
        int64_t least =
            GREATER(search->subtask->allowed.fields[i].values.least, FRACTION * FRACTION);
        *size = LESSER(*size, GREATER(*size / FRACTION, least));
    }
    trial->attempt.like = search->subtask->like;
    trial->valid = plan_write(harden->shape, &search->subtask->allowed, &plan, SHAPED_MOST_BYTES,
                              &trial->attempt.input);
}

/* The validator is asked only about a trial that costs more than any before it. */
static void time_trials(struct harden *harden, struct sandbox_pool *pool, size_t index,
                        void *context)
{
    struct slow_search *search = context;
    struct suspect *suspect = &harden->suspects[index];
    int64_t time_us = harden_problem(harden)->limits.time_us / TRIAL_PART_OF_LIMIT;
    for (size_t i = 0; i < GENERATION && is_wanted(harden, suspect) && !harden_must_stop(harden);
         i++) {
        SCOPED(staged_test_drop) struct staged_test staged = STAGED_TEST_NONE;
        if (!search->trials[i].valid ||
            !new_input_stage(harden, &search->trials[i].attempt, &staged))
            continue;
        struct timed_run run =
            suspect_time(harden, pool, suspect, &staged.test, search->is_small ? 0 : time_us);
        if (!(run.ended_well || run.out_of_time) ||
            run.cpu_us <= suspect->slowest_us + suspect->slowest_us / 16 ||
            !subtask_accepts(harden, pool, search->subtask, &search->trials[i].attempt.input))
            continue;
        suspect->slowest_us = run.cpu_us;
        suspect->slowest = search->trials[i].plan;
        suspect->trial_stopped = run.out_of_time;
        if (run.out_of_time)
            break;
    }
    suspect->met_usual_plans |= is_wanted(harden, suspect) && !harden_must_stop(harden);
}

static bool breaks(struct harden *harden, struct sandbox_pool *pool, struct suspect *suspect,
                   const struct subtask *subtask, const struct plan *plan)
{
    SCOPED(attempt_free) struct attempt attempt = {0};
    SCOPED(staged_test_drop) struct staged_test staged = STAGED_TEST_NONE;
    if (!make_valid(harden, pool, subtask, plan, &attempt) ||
        !new_input_stage(harden, &attempt, &staged) ||
        !suspect_can_be_timed(harden, suspect, &staged.test) ||
        !suspect_time(harden, pool, suspect, &staged.test, 0).out_of_time)
        return false;
    harden_allow_percent(harden, 100);
    return suspect_prove_slow(harden, pool, suspect, &attempt);
}

static void promote(struct harden *harden, struct sandbox_pool *pool, struct suspect *suspect)
{
    suspect->promoted_us = suspect->slowest_us;
    bool was_in_time = harden->slow->is_small && !suspect->trial_stopped;
    if (was_in_time || !breaks(harden, pool, suspect, harden->slow->subtask, &suspect->slowest))
        return;
    for (size_t i = 0; i < harden->subtask_count; i++) {
        const struct subtask *subtask = &harden->subtasks[i];
        struct plan plan = suspect->slowest;
        if (subtask->variant >= 0 && subtask->last_alike == subtask &&
            !(suspect->shut & subtask_bit(harden, subtask)) &&
            subtask_full_sizes(harden, subtask, 0, &plan))
            breaks(harden, pool, suspect, subtask, &plan);
    }
}

/* Whether its slowest plan is now worth a run at the full size. */
static bool stands_out(const struct suspect *suspect)
{
    return suspect->slowest_us >
               suspect->promoted_us +
                   (suspect->trial_stopped ? 0 : suspect->promoted_us / 4 + NOISE_US) ||
           (suspect->slowest_us && !suspect->promoted_us);
}

bool slow_search(struct harden *harden)
{
    if (!harden->shape || harden_must_stop(harden))
        return false;
    if (!harden->slow)
        harden->slow = start_search(harden);
    struct slow_search *search = harden->slow;
    if (!search->size_count || search->generation >= harden->most_inputs / GENERATION ||
        (!harden->named_count && search->generation > search->last_gain + PATIENCE) ||
        !plan_generation(harden, search))
        return false;
    harden_each(harden, 0, GENERATION, make_trial, search);
    harden_each(harden, 0, harden->suspect_count, time_trials, search);
    /* What stands out is worth proving, even if the time for searching is up. */
    SCOPED(sandbox_pool_close) struct sandbox_pool pool = {0};
    int64_t deadline_us = harden->deadline_us;
    harden_allow_percent(harden, harden->named_count ? 100 : PROMOTING_PERCENT);
    for (size_t i = 0; i < harden->suspect_count && !harden_must_stop(harden); i++) {
        struct suspect *suspect = &harden->suspects[i];
        if (stands_out(suspect) && is_wanted(harden, suspect)) {
            search->last_gain = search->generation;
            promote(harden, &pool, suspect);
        }
    }
    harden->deadline_us = deadline_us;
    search->generation++;
    return true;
}

void slow_find_among_inputs(struct harden *harden)
{
    SCOPED(sandbox_pool_close) struct sandbox_pool pool = {0};
    /* A generator alone does not say that its largest inputs are allowed. */
    for (size_t number = 0; harden->has_validator && number < inputs_log(harden)->length;
         number++) {
        struct new_input *input = input_at(harden, (int64_t)number);
        for (size_t i = 0; input && i < harden->original_count && !harden_must_stop(harden); i++) {
            struct suspect *suspect = &harden->suspects[i];
            if (input->baselines[i].verdict == VERDICT_TLE && !suspect->failure_count &&
                !suspect_prove_slow(harden, &pool, suspect, &input->attempt))
                input->baselines[i].verdict = VERDICT_JE; /* it proves nothing either way */
        }
    }
}
