/* Making a failing input smaller by editing it. */
#include "judge/shrink.h"

#include "judge/edits.h"

/* The budget is in the units of attempt_cost(); an edit that is not valid costs one of them. */
enum { BUDGET = 5000, LONGEST_ROUND = 64, LARGEST_INPUT = 1024 * 1024 };

struct shrinking {
    struct scouts *scouts;
    const struct rig *rig;
    int64_t deadline_us, budget;
    struct attempt *best;

    struct outline outline; /* of the best input */
    struct edit_list edits;
    int64_t first;              /* the edit that the round starts with */
    bool judged[LONGEST_ROUND]; /* each is written by the one thread that tries that edit */
};

static void drop_edits(struct shrinking *shrinking)
{
    outline_free(&shrinking->outline);
    edit_list_free(&shrinking->edits);
}

static void plan_edits(struct shrinking *shrinking, enum edit_kind kind)
{
    drop_edits(shrinking);
    const struct buffer *input = &shrinking->best->input;
    outline_read(buffer_text(input), input->length, &shrinking->outline);
    edits_plan(&shrinking->outline, kind, &shrinking->edits);
}

static bool fails_alike(const struct test_result *result, const struct test_result *other)
{
    return result->verdict == other->verdict &&
           (result->verdict != VERDICT_RTE ||
            (result->signal == other->signal && result->exit_code == other->exit_code));
}

static bool probe_edit(void *context, struct box_pool *pool, int64_t index, struct attempt *attempt)
{
    struct shrinking *shrinking = context;
    attempt->seed = shrinking->best->seed;
    attempt->size = shrinking->best->size;
    if (edit_apply(&shrinking->outline, &shrinking->edits.items[index], &attempt->input))
        attempt_judge(pool, shrinking->rig, attempt);
    shrinking->judged[index - shrinking->first] = attempt->judged;
    return attempt->outcome == ATTEMPT_FAILED &&
           fails_alike(&attempt->result, &shrinking->best->result);
}

/* Tries the next edits, and moves `first` to the one that was kept or else past them. */
static bool try_round(struct shrinking *shrinking)
{
    int64_t cost = attempt_cost(shrinking->rig, shrinking->best);
    int64_t length = LESSER(GREATER(shrinking->budget / cost, 1), LONGEST_ROUND);
    struct round round = {.probe = probe_edit,
                          .context = shrinking,
                          .first = shrinking->first,
                          .end = LESSER(shrinking->first + length, (int64_t)shrinking->edits.count),
                          .deadline_us = shrinking->deadline_us};
    SCOPED(attempt_free) struct attempt hit = {0};
    bool kept = scouts_search(shrinking->scouts, round, &hit, &round.end);
    if (!kept && round.end == round.first)
        shrinking->budget = 0; /* out of time */
    /* Other cores may have tried edits past the one that was kept; one core would not have. */
    int64_t validating_cost = 1 + (int64_t)shrinking->best->input.length / (8 * KIB);
    for (int64_t i = 0; i < round.end - round.first + kept; i++)
        shrinking->budget -= shrinking->judged[i] ? cost : validating_cost;
    shrinking->first = round.end;
    if (kept)
        attempt_move(shrinking->best, &hit);
    return kept;
}

/* After an edit is kept, the one that takes its place in the list is the likeliest to work. */
static bool try_kind(struct shrinking *shrinking, enum edit_kind kind)
{
    bool changed = false;
    plan_edits(shrinking, kind);
    shrinking->first = 0;
    while (shrinking->budget > 0 && shrinking->first < (int64_t)shrinking->edits.count) {
        if (try_round(shrinking)) {
            changed = true;
            plan_edits(shrinking, kind);
        }
    }
    return changed;
}

bool shrink_failure(struct scouts *scouts, const struct rig *rig, int64_t deadline_us,
                    struct attempt *failure)
{
    if (failure->input.length > LARGEST_INPUT)
        return false;
    SCOPED(drop_edits)
    struct shrinking shrinking = {.scouts = scouts,
                                  .rig = rig,
                                  .deadline_us = deadline_us,
                                  .budget = BUDGET,
                                  .best = failure};
    bool shrunk = false;
    /* Fewer items matter more than lower numbers, so any gain sends it back to cutting. */
    for (int kind = 0; kind < EDIT_KIND_COUNT && shrinking.budget > 0;) {
        bool changed = try_kind(&shrinking, (enum edit_kind)kind);
        shrunk = shrunk || changed;
        kind = changed ? 0 : kind + 1;
    }
    return shrunk;
}
