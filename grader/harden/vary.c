/* New inputs from old ones. */
#include "harden/vary.h"

#include "harden/resize.h"
#include "harden/revalue.h"
#include "stress/edits.h"

#include <math.h>

#define HUGE_NUMBER ((int64_t)4000000000000000000)

enum {
    USUAL_BOUND = 1000000000,
    MOST_ITEMS = 2000000,
    MOST_ROUND_NUMBERS = 128,
    SLOW_VALIDATOR_TRIES = 6
};

/* Whether it is valid and new; it then takes the place of the input. */
static bool adopt(struct variation *variation, struct buffer *edited, struct buffer *input)
{
    bool same = edited->length == input->length &&
                memcmp(buffer_text(edited), buffer_text(input), input->length) == 0;
    if (same || edited->length > VARY_MOST_BYTES ||
        !variation->is_valid(variation->context, edited))
        return false;
    struct buffer old = *input;
    *input = *edited;
    *edited = old;
    return true;
}

static bool adopt_draft(struct variation *variation, const struct draft *draft,
                        struct buffer *input)
{
    SCOPED(buffer_free) struct buffer edited = {0};
    draft_write(draft, &edited);
    return adopt(variation, &edited, input);
}

/* An edit with an amount, which the validator allows up to some bound. */
struct scalable_edit {
    struct variation *variation;
    const struct buffer *input;
    void (*apply)(const struct scalable_edit *edit, int64_t amount, struct draft *draft);
    struct resizing resizing;
    struct rng selector; /* chooses the same tokens each time */
    int64_t sign, step;
};

static void write_scaled(const struct scalable_edit *edit, int64_t amount, struct buffer *text)
{
    SCOPED(draft_free) struct draft draft = {0};
    draft_read(edit->input, &draft);
    edit->apply(edit, amount, &draft);
    draft_write(&draft, text);
}

static bool allows(const struct scalable_edit *edit, int64_t amount)
{
    SCOPED(buffer_free) struct buffer text = {0};
    write_scaled(edit, amount, &text);
    return text.length <= VARY_MOST_BYTES &&
           edit->variation->is_valid(edit->variation->context, &text);
}

/* The most that is allowed, if `low` is. Bounds are mostly round, so those are tried first. */
static int64_t find_bound(const struct scalable_edit *edit, int64_t low, int64_t most)
{
    int64_t round_numbers[MOST_ROUND_NUMBERS];
    size_t count = 0;
    for (int64_t power = 1; power <= most; power *= 10) {
        for (int64_t digit = 1; digit <= 5 && digit <= most / power; digit++) {
            if (digit * power > low)
                round_numbers[count++] = digit * power;
        }
        if (power > most / 10)
            break;
    }
    int64_t high = most + 1;
    for (size_t first = 0, end = count; first < end;) {
        size_t middle = first + (end - first) / 2;
        if (allows(edit, round_numbers[middle])) {
            low = round_numbers[middle];
            first = middle + 1;
        } else {
            high = round_numbers[middle];
            end = middle;
        }
    }
    for (int tries = 0;
         high - low > 1 && (tries < SLOW_VALIDATOR_TRIES || !edit->variation->slow_validator);
         tries++) {
        int64_t middle = tries == 0 ? low + 1 : tries == 1 ? high - 1 : low + (high - low) / 2;
        *(allows(edit, middle) ? &low : &high) = middle;
    }
    return low;
}

static bool adopt_scaled(const struct scalable_edit *edit, int64_t amount, struct buffer *input)
{
    SCOPED(buffer_free) struct buffer edited = {0};
    write_scaled(edit, amount, &edited);
    return adopt(edit->variation, &edited, input);
}

static void apply_magnitude(const struct scalable_edit *edit, int64_t amount, struct draft *draft)
{
    SCOPED(selection_free) struct selection selection = {0};
    struct rng selector = edit->selector;
    revalue_select(draft, &selector, &selection);
    for (size_t i = 0; i < selection.count; i++) {
        if (selection.tokens[i]->is_number)
            *selection.tokens[i] =
                draft_number(draft, edit->sign * (amount - edit->step * (int64_t)i));
    }
}

/* Takes numbers as far up or down as they go: all alike, or a step apart where they must differ. */
static bool push_numbers(struct variation *variation, struct buffer *input)
{
    struct rng *rng = &variation->rng;
    SCOPED(draft_free) struct draft draft = {0};
    SCOPED(selection_free) struct selection selection = {0};
    struct scalable_edit edit = {variation, input, apply_magnitude, .selector = *rng};
    draft_read(input, &draft);
    revalue_select(&draft, rng, &selection);
    int64_t least = 0;
    int64_t most = 0;
    if (!selection_bounds(&selection, &least, &most) || least < -HUGE_NUMBER || most > HUGE_NUMBER)
        return false;
    edit.sign = rng_one_in(rng, 4) ? -1 : 1;
    edit.step = rng_one_in(rng, 4);
    int64_t start = edit.sign < 0 ? -least : most;
    if (!allows(&edit, start))
        return false;
    /* Going down from positive numbers, the bound is nearly always 1 or 0, or below 0. */
    for (int64_t next = GREATER(start + 1, -1); next <= 0; next++) {
        if (!allows(&edit, next))
            return adopt_scaled(&edit, start, input);
        start = next;
    }
    int64_t bound = find_bound(&edit, start, HUGE_NUMBER);
    /* A validator that takes any number says nothing of the problem's bound. */
    return adopt_scaled(&edit, bound < HUGE_NUMBER ? bound : GREATER(start, USUAL_BOUND), input);
}

static void apply_count(const struct scalable_edit *edit, int64_t amount, struct draft *draft)
{
    resizing_apply(&edit->resizing, (size_t)amount, draft);
}

static bool guess_count(struct variation *variation, const struct buffer *input,
                        struct scalable_edit *edit)
{
    SCOPED(draft_free) struct draft draft = {0};
    draft_read(input, &draft);
    *edit = (struct scalable_edit){variation, input, .apply = apply_count};
    return resizing_guess(&draft, &variation->rng, &edit->resizing);
}

static bool resize_small(struct variation *variation, struct buffer *input)
{
    static const int64_t counts[] = {1, 1, 1, 2, 2, 2, 3, 3, 4, 4, 5, 6, 7, 8, 10, 13, 20, 33};
    struct scalable_edit edit;
    if (!guess_count(variation, input, &edit))
        return false;
    int64_t count = counts[rng_below(&variation->rng, COUNT_OF(counts))];
    return adopt_scaled(&edit, count, input);
}

/* How large a count keeps the text within bounds, where a square grows in both directions. */
static int64_t most_count(const struct resizing *resizing, size_t bytes, size_t most_bytes)
{
    double growth = (double)most_bytes / (double)(bytes + 1);
    bool square = false;
    for (size_t i = 1; i < resizing->part_count; i++)
        square = square || resizing->parts[i].lines.first == resizing->parts[i - 1].lines.first;
    return (int64_t)fmin((square ? sqrt(growth) : growth) * (double)resizing->count, MOST_ITEMS);
}

static bool grow(struct variation *variation, struct buffer *input)
{
    struct scalable_edit edit;
    if (!guess_count(variation, input, &edit))
        return false;
    int64_t count = (int64_t)edit.resizing.count;
    int64_t most = most_count(&edit.resizing, input->length, VARY_MOST_BYTES);
    /* Twice as many tests the guess at little cost; one more, where that is past the bound. */
    int64_t low = 2 * count <= most && allows(&edit, 2 * count) ? 2 * count : count + 1;
    if (low > most || (low == count + 1 && !allows(&edit, low)))
        return false;
    int64_t bound = find_bound(&edit, low, most);
    if (bound == most)
        bound = GREATER(low, most_count(&edit.resizing, input->length, variation->usual_bytes));
    return adopt_scaled(&edit, bound, input);
}

/* One of the cuts that shrink a failing input, the large ones more often. */
static bool cut(struct variation *variation, struct buffer *input)
{
    struct rng *rng = &variation->rng;
    SCOPED(outline_free) struct outline outline = {0};
    SCOPED(edit_list_free) struct edit_list edits = {0};
    SCOPED(buffer_free) struct buffer edited = {0};
    outline_read(buffer_text(input), input->length, &outline);
    edits_plan(&outline, (enum edit_kind)rng_below(rng, EDIT_FLATTEN_NUMBERS), &edits);
    size_t among = 1 + rng_below(rng, edits.count);
    return edits.count && edit_apply(&outline, &edits.items[rng_below(rng, among)], &edited) &&
           adopt(variation, &edited, input);
}

static bool change_values(struct variation *variation, struct buffer *input)
{
    SCOPED(draft_free) struct draft draft = {0};
    draft_read(input, &draft);
    revalue(&draft, &variation->rng);
    return adopt_draft(variation, &draft, input);
}

static bool try_often(bool (*edit)(struct variation *, struct buffer *), int tries,
                      struct variation *variation, struct buffer *input)
{
    while (tries-- > 0) {
        if (edit(variation, input))
            return true;
    }
    return false;
}

bool vary_input(struct variation *variation, struct buffer *input)
{
    struct rng *rng = &variation->rng;
    bool changed = false;
    /* A grid, or a graph, has more than one count. */
    for (int i = 0; i < 2 && !variation->large && input->length > VARY_SMALL_BYTES; i++)
        changed |= try_often(resize_small, 4, variation, input);
    if (!variation->large && input->length > VARY_SMALL_BYTES)
        return changed;
    if (!changed && !variation->large && rng_one_in(rng, 2))
        changed = try_often(rng_one_in(rng, 4) ? cut : resize_small, 4, variation, input);

    bool is_small = input->length <= VARY_SMALL_BYTES;
    size_t more = variation->slow_validator ? rng_one_in(rng, 3) : rng_below(rng, 3);
    for (size_t edits = !changed + more; edits; edits--) {
        bool pushes = rng_one_in(rng, variation->large ? 2 : variation->slow_validator ? 10 : 6);
        changed |=
            try_often(pushes ? push_numbers : change_values, is_small ? 4 : 2, variation, input);
    }
    for (int i = 0; i < 2 && variation->large && is_small; i++)
        changed |= try_often(grow, 4, variation, input);
    return changed;
}
