/* Making a failing input smaller by editing it. */
#include "stress/shrink.h"

#include "base/text.h"
#include "stress/edits.h"

/* The budget is in the units of attempt_cost(); an edit that is not valid costs one of them. */
enum {
    BONUS_FACTOR = 3,
    BYTES_PER_UNIT = 8 * 1024,
    LONGEST_ROUND = 64,
    LARGEST_INPUT = 1024 * 1024
};

/* An edited input in the round at hand. */
struct candidate {
    size_t edit;
    struct buffer input;
    bool judged; /* written by the one thread that tries it */
};

struct shrinking {
    struct searchers *searchers;
    const struct stress_programs *programs;
    int64_t deadline_us, budget, bonus_left;
    struct attempt *best;

    struct outline outline; /* of the best input */
    struct edit_list edits;
    size_t next_edit;
    struct candidate candidates[LONGEST_ROUND];
    struct digest *seen; /* of the inputs tried, since many edits come to the same */
    size_t seen_count;
};

static void drop_edits(struct shrinking *shrinking)
{
    outline_free(&shrinking->outline);
    edit_list_free(&shrinking->edits);
}

static void drop_shrinking(struct shrinking *shrinking)
{
    drop_edits(shrinking);
    for (size_t i = 0; i < LONGEST_ROUND; i++)
        buffer_free(&shrinking->candidates[i].input);
    free(shrinking->seen);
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

static bool probe_edit(void *context, struct sandbox_pool *pool, int64_t index,
                       struct attempt *attempt)
{
    struct shrinking *shrinking = context;
    struct candidate *candidate = &shrinking->candidates[index];
    attempt->seed = shrinking->best->seed;
    attempt->size = shrinking->best->size;
    attempt->like = shrinking->best->like;
    buffer_add(&attempt->input, buffer_text(&candidate->input), candidate->input.length);
    attempt_judge(pool, shrinking->programs, attempt);
    candidate->judged = attempt->judged;
    return attempt->outcome == ATTEMPT_FAILED &&
           fails_alike(&attempt->result, &shrinking->best->result);
}

static bool note_if_new(struct shrinking *shrinking, const struct buffer *input)
{
    struct digest digest = hash_of(buffer_text(input), input->length);
    for (size_t i = 0; i < shrinking->seen_count; i++) {
        if (text_is(shrinking->seen[i].hex, digest.hex))
            return false;
    }
    *PUSH(shrinking->seen, shrinking->seen_count) = digest;
    return true;
}

static int64_t gather_candidates(struct shrinking *shrinking, int64_t most)
{
    int64_t count = 0;
    while (count < most && shrinking->next_edit < shrinking->edits.count && shrinking->budget > 0) {
        struct candidate *candidate = &shrinking->candidates[count];
        candidate->edit = shrinking->next_edit++;
        buffer_free(&candidate->input);
        if (edit_apply(&shrinking->outline, &shrinking->edits.items[candidate->edit],
                       &candidate->input) &&
            note_if_new(shrinking, &candidate->input))
            count++;
        shrinking->budget -= (int64_t)candidate->input.length / BYTES_PER_UNIT;
    }
    return count;
}

/* Tries the next edits, and moves `next_edit` to the one that was kept or else past them. */
static bool try_round(struct shrinking *shrinking)
{
    int64_t cost = attempt_cost(shrinking->programs, shrinking->best);
    int64_t most = LESSER(GREATER(shrinking->budget / cost, 1), LONGEST_ROUND);
    struct round round = {.probe = probe_edit,
                          .context = shrinking,
                          .end = gather_candidates(shrinking, most),
                          .deadline_us = shrinking->deadline_us};
    SCOPED(attempt_free) struct attempt hit = {0};
    int64_t reached = 0;
    bool kept = searchers_search(shrinking->searchers, round, &hit, &reached);
    /* Other cores may have tried edits past the one that was kept; one core would not have. */
    int64_t tried = reached + kept;
    shrinking->seen_count -= (size_t)(round.end - tried);
    for (int64_t i = 0; i < tried; i++)
        shrinking->budget -= shrinking->candidates[i].judged ? cost : 1;
    if (kept) {
        shrinking->next_edit = shrinking->candidates[reached].edit;
        attempt_move(shrinking->best, &hit);
    } else if (tried < round.end) {
        shrinking->budget = 0; /* out of time */
    }
    return kept;
}

/* Shrinking that gets somewhere earns more tries, unless every hit waits out a time limit. */
static void reward(struct shrinking *shrinking, enum edit_kind kind)
{
    if (shrinking->best->result.verdict == VERDICT_TLE)
        return;
    int64_t tries = kind < EDIT_FLATTEN_NUMBERS ? 8 : 1;
    int64_t bonus =
        LESSER(tries * attempt_cost(shrinking->programs, shrinking->best), shrinking->bonus_left);
    shrinking->bonus_left -= bonus;
    shrinking->budget += bonus;
}

/* After an edit is kept, the one that takes its place in the list is the likeliest to work. */
static bool try_kind(struct shrinking *shrinking, enum edit_kind kind)
{
    bool changed = false;
    plan_edits(shrinking, kind);
    shrinking->next_edit = 0;
    while (shrinking->budget > 0 && shrinking->next_edit < shrinking->edits.count) {
        if (try_round(shrinking)) {
            changed = true;
            reward(shrinking, kind);
            plan_edits(shrinking, kind);
        }
    }
    return changed;
}

bool shrink_failure(struct searchers *searchers, const struct stress_programs *programs,
                    struct shrink_bounds bounds, struct attempt *failure)
{
    if (failure->input.length > LARGEST_INPUT)
        return false;
    SCOPED(drop_shrinking)
    struct shrinking shrinking = {.searchers = searchers,
                                  .programs = programs,
                                  .deadline_us = bounds.deadline_us,
                                  .budget = bounds.budget,
                                  .bonus_left = BONUS_FACTOR * bounds.budget,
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
