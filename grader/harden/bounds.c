/* Holding the bounds that the validator allows against those that the tests reach. */
#include "harden/bounds.h"

#include "base/clean_text.h"
#include "harden/new_input.h"
#include "harden/overview.h"
#include "harden/prober.h"

enum { WITNESS_PERCENT = 6 };

#define EACH_BOUND(field, side, shape)                                                             \
    for (int(field) = 0; (field) < (shape)->field_count; (field)++)                                \
        for (enum side(side) = 0; (side) < SIDE_COUNT; (side)++)

bool bound_exists(const struct shape *shape, int field, enum side side)
{
    const struct shape_field *kind = &shape->fields[field];
    if (kind->type == FIELD_CHOICE || kind->letters != NO_FIELD || shape_ends_edge(shape, field))
        return false;
    return side != SIDE_TOTAL ||
           (kind->in_cases && !kind->in_rows && !kind->in_list && shape_is_size(shape, field));
}

int bound_base(const struct harden *harden, const struct subtask *subtask, int field,
               enum side side)
{
    return side == SIDE_MOST ? profile_index_of(harden->shape, &subtask->allowed, field) : NO_FIELD;
}

int64_t bound_reached(const struct harden *harden, const struct subtask *subtask,
                      const struct profile *profile, int field, enum side side)
{
    const struct field_profile *own = &profile->fields[field];
    const struct field_profile *mate = own + (harden->shape->fields[field].vertices != NO_FIELD);
    int base = bound_base(harden, subtask, field, side);
    if (base != NO_FIELD)
        return GREATER(own->gaps[base].most, mate->gaps[base].most);
    return side == SIDE_LEAST ? LESSER(side_of(own, side), side_of(mate, side))
                              : GREATER(side_of(own, side), side_of(mate, side));
}

static bool is_before(enum side side, int64_t value, int64_t bound)
{
    return side == SIDE_LEAST ? value > bound : value < bound;
}

bool subtask_stands_alone(const struct harden *harden, const struct subtask *subtask)
{
    const struct subtask *last = &harden->subtasks[harden->subtask_count - 1];
    return subtask == last || (subtask->last_alike == subtask && subtask->probed && last->probed);
}

/* Values that may not be random follow from something else, so only a round bound is meant. */
static bool is_incidental(const struct harden *harden, const struct subtask *subtask, int field,
                          int64_t bound)
{
    int64_t last_digits = llabs(bound % 100);
    return subtask->variant >= PLAN_RANDOM_VARIANTS && !shape_is_size(harden->shape, field) &&
           subtask->allowed.fields[field].traits & (TRAIT_RISE | TRAIT_FALL) && last_digits > 1 &&
           last_digits < 99;
}

enum shortfall bound_shortfall(const struct harden *harden, const struct subtask *subtask,
                               int field, enum side side)
{
    const double near = 0.01, near_total = 0.9;
    const struct shape_field *kind = &harden->shape->fields[field];
    const struct bound *bound = &subtask->bounds[field][side];
    int64_t reached = bound_reached(harden, subtask, &subtask->reached, field, side);
    bool has_witness = bound->witness.length && bound->state != BOUND_NONE;
    if (!bound_exists(harden->shape, field, side) || !has_witness || !subtask->measured ||
        !subtask->reached.fields[field].count || !subtask_stands_alone(harden, subtask) ||
        !is_before(side, reached, bound->value))
        return SHORT_OF_NOTHING;
    if (side == SIDE_TOTAL) {
        bool is_one_case = bound->value <= subtask->bounds[field][SIDE_MOST].value;
        return (double)reached < near_total * (double)bound->value &&
                       !(is_one_case && bound_shortfall(harden, subtask, field, SIDE_MOST))
                   ? SHORT_BY_MUCH
                   : SHORT_OF_NOTHING;
    }
    if (is_incidental(harden, subtask, field, bound->value))
        return SHORT_OF_NOTHING;
    struct extent range = subtask->allowed.fields[field].values;
    double miss = ((double)reached - (double)bound->value) * (side == SIDE_LEAST ? 1 : -1);
    bool is_special = shape_is_size(harden->shape, field) ||
                      (kind->type == FIELD_INTEGER && llabs(bound->value) <= 1);
    return is_special || miss > near * ((double)range.most - (double)range.least) ? SHORT_BY_MUCH
                                                                                  : SHORT_BY_LITTLE;
}

/* The rules of all the tests are likelier to be the validator's than those of a few. */
static void find_ordinary_plan(struct prober *prober)
{
    struct subtask *subtask = prober->subtask;
    for (int tries = 0; tries < 2 * PLAN_VARIANTS; tries++) {
        subtask->allowed = subtask->reached;
        if (tries % 2 == 0)
            profile_merge_rules(&subtask->allowed, prober->harden->tested);
        subtask->variant = tries / 2;
        struct plan plan = prober_plan(prober);
        if (prober_write(prober, &plan) && prober->fits && prober_ask(prober))
            return;
    }
    subtask->variant = -1;
}

/* An index goes up to n - 1 or n, or so: as far as the rule for it does. */
static void find_top_of_index(struct prober *prober, int field, int base)
{
    struct subtask *subtask = prober->subtask;
    struct bound *bound = &subtask->bounds[field][SIDE_MOST];
    int64_t gap = bound_reached(prober->harden, subtask, &subtask->allowed, field, SIDE_MOST);
    buffer_free(&bound->witness);
    if (subtask->variant < 0)
        return;
    bound->state = BOUND_FOUND;
    if (gap <= bound_reached(prober->harden, subtask, &subtask->reached, field, SIDE_MOST))
        return;
    struct plan plan = prober_plan(prober);
    plan.exception = (struct exception){EXCEPT_GAP, field, base, gap};
    if (prober_write(prober, &plan) && prober->fits &&
        prober->measured.fields[field].gaps[base].most == gap && prober_ask(prober))
        buffer_add(&bound->witness, prober->text.bytes, prober->text.length);
    else
        bound->state = BOUND_UNKNOWN;
}

static void find_side(struct prober *prober, bool of_sizes, enum side side)
{
    const struct shape *shape = prober->shape;
    for (int field = 0; field < shape->field_count; field++) {
        if (!bound_exists(shape, field, side) || shape_is_size(shape, field) != of_sizes ||
            bound_base(prober->harden, prober->subtask, field, side) != NO_FIELD)
            continue;
        if (shape->fields[field].vertices == NO_FIELD)
            prober_find_bound(prober, field, side);
        else if (prober->subtask->variant >= 0) /* as prober_try_rules() has seen */
            prober->subtask->bounds[field][side].state = BOUND_FOUND;
    }
}

static void drop_prober(struct prober **prober)
{
    buffer_free(&(*prober)->text);
    free(*prober);
}

static struct prober *new_prober(struct harden *harden, struct sandbox_pool *pool, size_t from_last)
{
    struct prober *prober = xcalloc(1, sizeof *prober);
    prober->harden = harden;
    prober->pool = pool;
    prober->shape = harden->shape;
    prober->subtask = &harden->subtasks[harden->subtask_count - 1 - from_last];
    return prober;
}

static bool refuses_last(struct prober *prober)
{
    const struct subtask *last = &prober->harden->subtasks[prober->harden->subtask_count - 1];
    struct error ignored; /* it was read before */
    buffer_free(&prober->text);
    prober->fits = false;
    return prober->subtask != last && last->longest &&
           clean_text_read(last->longest->input, SHAPED_MOST_BYTES, &prober->text, &ignored) &&
           !prober_ask(prober) && !prober->too_large;
}

/* Small inputs are quick to ask about, so they come first. */
static void probe(struct harden *harden, struct sandbox_pool *pool, size_t index, void *context)
{
    (void)context;
    SCOPED(drop_prober) struct prober *prober = new_prober(harden, pool, index);
    struct subtask *subtask = prober->subtask;
    if (!subtask->shortest)
        return;
    find_ordinary_plan(prober);
    if (subtask->variant >= 0) {
        find_side(prober, true, SIDE_LEAST);
        prober_try_rules(prober);
        find_side(prober, true, SIDE_LEAST);
    }
    find_side(prober, false, SIDE_LEAST);
    find_side(prober, false, SIDE_MOST);
    if (subtask->variant >= 0) {
        find_side(prober, true, SIDE_MOST);
        find_side(prober, false, SIDE_MOST); /* those that a size holds down */
        find_side(prober, true, SIDE_TOTAL);
    }
    EACH_BOUND (field, side, harden->shape) {
        int base = bound_base(harden, subtask, field, side);
        if (base != NO_FIELD && bound_exists(harden->shape, field, side))
            find_top_of_index(prober, field, base);
        subtask->bounds[field][side].value =
            bound_reached(harden, subtask, &subtask->allowed, field, side);
    }
    subtask->refuses_last = refuses_last(prober);
    subtask->probed = !harden_must_stop(harden);
}

static bool are_alike(const struct shape *shape, const struct subtask *a, const struct subtask *b)
{
    EACH_BOUND (field, side, shape) {
        const struct bound *one = &a->bounds[field][side], *other = &b->bounds[field][side];
        if (one->state == BOUND_FOUND && other->state == BOUND_FOUND && one->value != other->value)
            return false;
    }
    return a->probed && b->probed && a->refuses_last == b->refuses_last;
}

static void join_alike(struct harden *harden)
{
    for (size_t i = harden->subtask_count; i-- > 0;) {
        struct subtask *subtask = &harden->subtasks[i];
        for (struct subtask *later = subtask + 1; later < harden->subtasks + harden->subtask_count;
             later++) {
            if (later->last_alike == later && are_alike(harden->shape, subtask, later))
                subtask->last_alike = later;
        }
        if (subtask->last_alike != subtask)
            profile_merge(&subtask->last_alike->reached, &subtask->reached);
        subtask->last_alike->measured &= subtask->measured;
    }
}

/* The inputs that one subtask needs, and all that they and its tests reach. */
struct needs {
    struct profile reached;
    struct new_input **inputs;
    size_t count;
};

static bool is_needed(const struct prober *prober, const struct needs *needs,
                      enum shortfall at_least)
{
    const struct harden *harden = prober->harden;
    const struct subtask *subtask = prober->subtask;
    EACH_BOUND (field, side, harden->shape) {
        int64_t bound = subtask->bounds[field][side].value;
        if (bound_shortfall(harden, subtask, field, side) >= at_least &&
            is_before(side, bound_reached(harden, subtask, &needs->reached, field, side), bound) &&
            !is_before(side, bound_reached(harden, subtask, &prober->measured, field, side), bound))
            return true;
    }
    return false;
}

static void take(struct prober *prober, struct needs *needs)
{
    profile_merge(&needs->reached, &prober->measured);
    *PUSH(needs->inputs, needs->count) =
        new_input_solved(prober->harden, prober->pool, prober->subtask->like, &prober->text);
}

/* An input that is large in every way makes a better test than one that just touches a bound. */
static void find_needs(struct harden *harden, struct sandbox_pool *pool, size_t index,
                       void *context)
{
    static const enum window windows[] = {WINDOW_WHOLE, WINDOW_MOST, WINDOW_LEAST};
    SCOPED(drop_prober) struct prober *prober = new_prober(harden, pool, index);
    struct subtask *subtask = prober->subtask;
    struct needs *needs = (struct needs *)context + (subtask - harden->subtasks);
    bool lacks_much = false;
    needs->reached = subtask->reached;
    EACH_BOUND (field, side, harden->shape)
        lacks_much |= bound_shortfall(harden, subtask, field, side) == SHORT_BY_MUCH &&
                      subtask->bounds[field][side].value * (side == SIDE_LEAST ? -1 : 1) > 1;
    for (size_t i = 0; i < COUNT_OF(windows) && lacks_much && subtask->variant >= 0; i++) {
        struct plan plan = prober_plan(prober);
        subtask_full_sizes(harden, subtask, 0, &plan);
        plan_all_values(windows[i], PATTERN_RANDOM, &plan);
        if (prober_write(prober, &plan) && prober->fits &&
            is_needed(prober, needs, SHORT_BY_MUCH) && prober_ask(prober))
            take(prober, needs);
    }
    EACH_BOUND (field, side, harden->shape) {
        const struct buffer *witness = &subtask->bounds[field][side].witness;
        if (!bound_shortfall(harden, subtask, field, side) || harden_must_stop(harden))
            continue;
        buffer_resize(&prober->text, 0);
        buffer_add(&prober->text, witness->bytes, witness->length);
        if (profile_measure(harden->shape, witness, &prober->measured) &&
            is_needed(prober, needs, SHORT_BY_LITTLE))
            take(prober, needs);
    }
}

static void find_witnesses(struct harden *harden)
{
    SCOPED(drop_memory) struct needs *needs = xcalloc(harden->subtask_count, sizeof *needs);
    harden_each(harden, 0, harden->subtask_count, find_needs, needs);
    for (size_t i = 0; i < harden->subtask_count; i++) {
        for (size_t at = 0; at < needs[i].count; at++)
            *PUSH(harden->witnesses, harden->witness_count) =
                (struct witness){&harden->subtasks[i], needs[i].inputs[at], -1};
        free(needs[i].inputs);
    }
    harden->bound_witness_count = harden->witness_count;
}

void bounds_find(struct harden *harden)
{
    if (harden->shape)
        harden_each(harden, 0, harden->subtask_count, probe, NULL);
    harden->bounds_cut_short = harden_must_stop(harden);
    harden_allow_percent(harden, WITNESS_PERCENT);
    if (harden->shape) {
        join_alike(harden);
        find_witnesses(harden);
    }
    overview_read(harden);
}
