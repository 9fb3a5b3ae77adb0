/* New inputs that are written from the shape. */
#include "harden/shaped.h"

#include "harden/new_input.h"
#include "harden/subtasks.h"
#include "harden/vary.h"

enum { TRIES = 3, LARGEST_SMALL_SIZE = 1000 };

static bool can_write(const struct harden *harden, const struct subtask *subtask, bool large)
{
    bool can = subtask->variant >= 0 && subtask->last_alike == subtask;
    for (int i = 0; i < harden->shape->field_count && can && !large; i++)
        can = !harden->shape->fields[i].counts ||
              subtask->allowed.fields[i].values.least <= LARGEST_SMALL_SIZE;
    return can;
}

/* The last one gets half of them, as it allows most. */
static const struct subtask *choose_subtask(const struct harden *harden, int64_t number, bool large,
                                            struct rng *rng)
{
    size_t count = harden->subtask_count;
    size_t first = large || rng_one_in(rng, 2) ? 0 : (size_t)number % count;
    for (size_t i = 0; i < count; i++) {
        const struct subtask *subtask = &harden->subtasks[count - 1 - (first + i) % count];
        if (can_write(harden, subtask, large))
            return subtask;
    }
    return NULL;
}

static void choose_sizes(const struct harden *harden, const struct subtask *subtask, bool large,
                         struct rng *rng, struct plan *plan)
{
    static const int64_t sizes[] = {1, 2, 3, 4, 5, 6, 8, 8, 12, 20, 50, 200};
    if (!large)
        plan_random_sizes(harden->shape, &subtask->allowed, sizes[rng_below(rng, COUNT_OF(sizes))],
                          rng, plan);
    else if (rng_one_in(rng, 2) ||
             !subtask_full_sizes(harden, subtask, (int)rng_below(rng, FULL_SIZE_WAYS), plan))
        subtask_full_sizes(harden, subtask, 0, plan);
}

bool shaped_input_make(struct harden *harden, struct sandbox_pool *pool, int64_t number, bool large,
                       struct rng *rng, struct attempt *attempt)
{
    const struct subtask *subtask =
        harden->shape ? choose_subtask(harden, number, large, rng) : NULL;
    for (int tries = 1; subtask && tries <= TRIES && !harden_must_stop(harden); tries++) {
        SCOPED(validity_free) struct validity validity = {0};
        struct plan plan = plan_ordinary(harden->shape, &subtask->allowed, subtask->variant);
        choose_sizes(harden, subtask, large, rng, &plan);
        if (tries < TRIES)
            plan_random_values(harden->shape, rng, &plan);
        plan.seed = (int64_t)rng_below(rng, INT32_MAX);
        if (plan_write(harden->shape, &subtask->allowed, &plan, VARY_MOST_BYTES, &attempt->input) &&
            new_input_validate(harden, pool, subtask->like, &attempt->input, &validity) &&
            validity.kind == INPUT_VALID) {
            attempt->like = subtask->like;
            return true;
        }
    }
    return false;
}
