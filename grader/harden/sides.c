/*
 * Finding how far the validator lets one value go. An amount is the value, or on the low side its
 * negative, so that the search always goes up. Bounds are mostly round, so those are tried first.
 */
#include "harden/prober.h"

#include "base/clean_text.h"
#include "base/text.h"

#define BILLION ((int64_t)1000000000)
#define FARTHEST (9 * BILLION * BILLION)

/* A count that can be this large has no bound that a contest could use. */
enum { ENDLESS_COUNT = 2000003, MOST_TRIES = 48, ROUND_TRIES = 8, LARGE_STEP = 10000 };

struct search {
    struct prober *prober;
    int field;
    enum side side;
    int64_t low, high; /* accepted, and refused */
    bool gave_up;
    struct buffer last_accepted;
};

static void drop_search(struct search *search)
{
    buffer_free(&search->last_accepted);
}

static int64_t signed_for(enum side side, int64_t value)
{
    return side == SIDE_LEAST ? -GREATER(value, -INT64_MAX) : value;
}

/* Where the validator refuses what is written from the shape, one token of a test is changed. */
static bool edit_test(struct search *search, int64_t value)
{
    struct prober *prober = search->prober;
    SCOPED(buffer_free) struct buffer test = {0};
    struct error ignored; /* it was read before */
    const struct field_profile *own = &prober->measured.fields[search->field];
    if (!clean_text_read(prober->subtask->shortest->input, SHAPED_MOST_BYTES, &test, &ignored) ||
        !profile_measure(prober->shape, &test, &prober->measured) || !own->count)
        return false;
    const char *token = test.bytes + (search->side == SIDE_LEAST ? own->least_at : own->most_at);
    buffer_resize(&prober->text, 0);
    buffer_add(&prober->text, test.bytes, (size_t)(token - test.bytes));
    shape_add_number(&prober->shape->fields[search->field], value, &prober->text);
    buffer_add_text(&prober->text, token + strcspn(token, BLANKS));
    prober->fits = profile_measure(prober->shape, &prober->text, &prober->measured);
    return true;
}

static bool write_with(struct search *search, int64_t value)
{
    struct prober *prober = search->prober;
    const struct profile *allowed = &prober->subtask->allowed;
    if (prober->subtask->variant < 0)
        return edit_test(search, value);
    struct plan plan = prober_plan(prober);
    if (shape_is_size(prober->shape, search->field))
        plan_least_sizes(prober->shape, allowed, &plan);
    plan_except(prober->shape, allowed,
                (struct exception){search->side == SIDE_TOTAL ? EXCEPT_TOTAL : EXCEPT_VALUE,
                                   search->field, .value = value},
                &plan);
    return prober_write(prober, &plan);
}

static bool accepts(struct search *search, int64_t amount)
{
    struct prober *prober = search->prober;
    const struct shape_field *kind = &prober->shape->fields[search->field];
    int64_t value = signed_for(search->side, amount);
    bool is_negative_count = kind->counts && !kind->unwritten && value < 0;
    prober->too_large = false;
    bool has_it =
        write_with(search, value) &&
        (prober->fits ? signed_for(search->side, side_of(&prober->measured.fields[search->field],
                                                         search->side)) >= amount
                      : is_negative_count);
    bool accepted = has_it && prober_ask(prober);
    search->gave_up |= !accepted && (prober->too_large || harden_must_stop(prober->harden));
    if (accepted && prober->fits)
        prober_allow(prober);
    if (accepted) {
        buffer_resize(&search->last_accepted, 0);
        buffer_add(&search->last_accepted, prober->text.bytes, prober->text.length);
    }
    return accepted;
}

static bool is_settled(const struct search *search)
{
    return search->gave_up || search->high <= search->low + 1;
}

/* Where the values are all even, or all odd, so may the bound be. */
static bool has_wrong_parity(const struct search *search, int64_t amount)
{
    unsigned traits = search->prober->subtask->allowed.fields[search->field].traits;
    return search->side != SIDE_TOTAL && !(traits & (amount % 2 ? TRAIT_ODD : TRAIT_EVEN));
}

static bool try_amount(struct search *search, int64_t amount)
{
    if (is_settled(search) || amount <= search->low || amount >= search->high)
        return false;
    if (accepts(search, amount)) {
        search->low = amount;
        return true;
    }
    int64_t neighbour = amount - 1 > search->low ? amount - 1 : amount + 1;
    if (has_wrong_parity(search, amount) && neighbour < search->high &&
        accepts(search, neighbour)) {
        search->low = neighbour;
        return true;
    }
    search->high = amount;
    return false;
}

/* It may well be the bound, so the next one is tried too. */
static void try_likely(struct search *search, int64_t amount)
{
    if (try_amount(search, amount))
        try_amount(search, search->low + 1);
}

/* Of those with the most final zeros between the two, the middle one. */
static int64_t roundest_between(int64_t low, int64_t high)
{
    for (int64_t unit = BILLION * BILLION;; unit /= 10) {
        int64_t first = low / unit + (low % unit >= 0);
        int64_t last = high / unit - (high % unit <= 0);
        if (first <= last)
            return (first + (last - first) / 2) * unit;
    }
}

static void narrow_down(struct search *search)
{
    try_amount(search, search->low + 1);
    try_amount(search, search->high - 1);
    /* Between 1 and 10^9, a bound is as likely to be 10^5 as 5 * 10^8. */
    for (int64_t power = 10; search->low > 0 && power < search->high / 10; power *= 10)
        try_likely(search, power);
    for (int tries = 0; tries < MOST_TRIES && !is_settled(search); tries++) {
        for (int bits = 62; tries == ROUND_TRIES / 2 && bits > 3; bits--) {
            int64_t power = (int64_t)1 << bits;
            if (power <= search->high && try_amount(search, power - 1))
                try_likely(search, power);
        }
        if (is_settled(search))
            return;
        int64_t amount = roundest_between(search->low, search->high);
        if (tries < ROUND_TRIES)
            try_likely(search, amount);
        else
            try_amount(search, amount);
    }
    search->gave_up |= !is_settled(search);
}

static bool takes_room(const struct search *search)
{
    const struct shape_field *kind = &search->prober->shape->fields[search->field];
    return kind->counts || kind->type == FIELD_WORD;
}

/* What the other subtasks reach, and what the other bounds suggest. */
static void try_hints(struct search *search)
{
    const struct prober *prober = search->prober;
    const struct field_profile *fields = prober->subtask->allowed.fields;
    const struct field_profile *own = &fields[search->field];
    if (search->side == SIDE_TOTAL) {
        double all =
            (double)own->values.most * (double)fields[prober->shape->cases.field].values.most;
        try_likely(search, all < ENDLESS_COUNT ? (int64_t)all : search->low);
    }
    try_likely(search,
               signed_for(search->side,
                          side_of(&prober->harden->tested->fields[search->field], search->side)));
}

static void climb(struct search *search)
{
    static const int64_t steps[] = {-1,
                                    0,
                                    1,
                                    100,
                                    1000,
                                    10000,
                                    100000,
                                    1000000,
                                    BILLION,
                                    1000 * BILLION,
                                    BILLION * BILLION,
                                    FARTHEST};
    int64_t farthest = !takes_room(search)          ? FARTHEST
                       : search->side == SIDE_LEAST ? 1
                                                    : ENDLESS_COUNT;
    for (size_t i = 0; i < COUNT_OF(steps) && search->high == INT64_MAX; i++) {
        int64_t amount = LESSER(steps[i], farthest);
        if (amount >= LARGE_STEP && amount < farthest)
            try_likely(search, amount);
        else
            try_amount(search, amount);
    }
    if (search->high < INT64_MAX)
        narrow_down(search);
}

/* Whether only the type that it is read into, or the digits that it may have, end it. */
static bool is_endless(const struct search *search, int64_t tested)
{
    enum { FAR_BEYOND_COUNT = 4, FAR_BEYOND_VALUE = 100 };
    int64_t low = search->low;
    if (takes_room(search))
        return search->side == SIDE_LEAST
                   ? low > 0
                   : low >= ENDLESS_COUNT && tested <= low / FAR_BEYOND_COUNT;
    bool ends_type = low == INT32_MAX || low == -(int64_t)INT32_MIN || low == UINT32_MAX ||
                     low == BILLION * BILLION - 1 || low >= FARTHEST;
    if (low == INT32_MAX ||
        low == UINT32_MAX) /* "below 2^31" is a bound, if the tests know of it */
        return tested <= low / FAR_BEYOND_VALUE;
    return ends_type && tested <= low / FAR_BEYOND_COUNT;
}

static void note_endless(struct search *search)
{
    static const char *const words[] = {"lower bound for", "upper bound for",
                                        "bound on the sum of"};
    struct prober *prober = search->prober;
    const struct shape_field *kind = &prober->shape->fields[search->field];
    SCOPED(buffer_free) struct buffer value = {0};
    shape_add_number(kind, signed_for(search->side, search->low), &value);
    prober_note_leniency(
        prober, &search->last_accepted,
        xformat("it has no %s %s%s, and accepts %s; make it refuse this input", words[search->side],
                kind->type == FIELD_WORD ? "the length of " : "", kind->name, value.bytes));
}

/* Puts back the bounds that were known before an endless search, with their witnesses. */
static void forget(struct subtask *subtask, const struct profile *before)
{
    for (int i = 0; i < SHAPE_MOST_FIELDS; i++) {
        for (enum side side = 0; side < SIDE_COUNT; side++) {
            if (side_of(&subtask->allowed.fields[i], side) != side_of(&before->fields[i], side))
                buffer_free(&subtask->bounds[i][side].witness);
        }
    }
    subtask->allowed = *before;
}

void prober_find_bound(struct prober *prober, int field, enum side side)
{
    struct subtask *subtask = prober->subtask;
    struct bound *bound = &subtask->bounds[field][side];
    int64_t start = signed_for(side, side_of(&subtask->allowed.fields[field], side));
    if (!subtask->allowed.fields[field].count || start >= FARTHEST || bound->state == BOUND_NONE)
        return;
    SCOPED(drop_memory) struct profile *before = xcalloc(1, sizeof *before);
    SCOPED(drop_search) struct search search = {prober, field, side, start, .high = INT64_MAX};
    *before = subtask->allowed;
    if (try_amount(&search, start + 1)) {
        try_hints(&search);
        climb(&search);
    } else if (subtask->variant >= 0 && !bound->witness.length && !accepts(&search, start)) {
        return; /* it refuses such inputs for another reason */
    }
    if (search.low > start &&
        is_endless(&search,
                   signed_for(side, side_of(&prober->harden->tested->fields[field], side)))) {
        note_endless(&search);
        forget(subtask, before);
        bound->state = BOUND_NONE;
    } else if (search.high < INT64_MAX && !search.gave_up) {
        bound->state = BOUND_FOUND;
    } else if (search.low > start) {
        bound->state = BOUND_AT_LEAST;
    }
}
