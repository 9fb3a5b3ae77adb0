/* Asking the validator of one subtask about inputs that are written for the purpose. */
#include "harden/prober.h"

int64_t side_of(const struct field_profile *field, enum side side)
{
    return side == SIDE_LEAST  ? field->values.least
           : side == SIDE_MOST ? field->values.most
                               : field->total;
}

struct plan prober_plan(const struct prober *prober)
{
    return plan_ordinary(prober->shape, &prober->subtask->allowed,
                         GREATER(prober->subtask->variant, 0));
}

bool prober_write(struct prober *prober, const struct plan *plan)
{
    prober->too_large = !plan_write(prober->shape, &prober->subtask->allowed, plan,
                                    SHAPED_MOST_BYTES, &prober->text);
    prober->fits =
        !prober->too_large && profile_measure(prober->shape, &prober->text, &prober->measured);
    return !prober->too_large;
}

bool prober_ask(struct prober *prober)
{
    enum { LONG_ENOUGH_TO_TELL = 64 * 1024 };
    struct harden *harden = prober->harden;
    int64_t started_us = clock_now_us();
    /* A validator cannot be stopped early, so one that is slow gets nothing much longer. */
    double growth = prober->longest < LONG_ENOUGH_TO_TELL
                        ? 0
                        : (double)prober->text.length / (double)prober->longest;
    prober->too_large =
        growth > 2 && growth * (double)prober->slowest_us > (double)harden_time_left_us(harden);
    if (prober->too_large || harden_must_stop(harden) ||
        (prober->fits &&
         !subtask_keeps_meant_rules(prober->shape, prober->subtask, &prober->measured)) ||
        !subtask_accepts(harden, prober->pool, prober->subtask, &prober->text))
        return false;
    if (prober->text.length > prober->longest) {
        prober->longest = prober->text.length;
        prober->slowest_us = clock_now_us() - started_us;
    }
    return true;
}

void prober_allow(struct prober *prober)
{
    struct subtask *subtask = prober->subtask;
    for (int i = 0; i < prober->shape->field_count; i++) {
        for (enum side side = 0; side < SIDE_COUNT; side++) {
            int64_t now = side_of(&prober->measured.fields[i], side);
            int64_t before = side_of(&subtask->allowed.fields[i], side);
            struct buffer *witness = &subtask->bounds[i][side].witness;
            if (side == SIDE_LEAST ? now >= before : now <= before)
                continue;
            buffer_resize(witness, 0);
            buffer_add(witness, prober->text.bytes, prober->text.length);
        }
    }
    profile_merge(&subtask->allowed, &prober->measured);
}

void prober_note_leniency(struct prober *prober, const struct buffer *input, char *what)
{
    struct subtask *subtask = prober->subtask;
    struct leniency *leniency = PUSH(subtask->leniencies, subtask->leniency_count);
    leniency->what = what;
    buffer_add(&leniency->input, input->bytes, input->length);
}
