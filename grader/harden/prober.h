/* Asking the validator of one subtask about inputs that are written for the purpose. */
#pragma once

#include "harden/subtasks.h"

struct prober {
    struct harden *harden;
    struct sandbox_pool *pool;
    struct subtask *subtask;
    const struct shape *shape;

    struct buffer text; /* the input at hand */
    struct profile measured;
    bool fits;      /* the shape, so that it could be measured */
    bool too_large; /* to write, or to ask about in the time that is left */
    int64_t slowest_us;
    size_t longest;
};

/* The subtask's ordinary plan. */
struct plan prober_plan(const struct prober *prober);
/* Makes and measures the input at hand. False if it is too large. */
bool prober_write(struct prober *prober, const struct plan *plan);
/* False also once the time is up, and for an input that breaks a rule that looks meant. */
bool prober_ask(struct prober *prober);
/* Widens what is allowed by the input at hand, which was accepted. */
void prober_allow(struct prober *prober);
/* Notes an input that the validator should perhaps refuse. Takes over `what`. */
void prober_note_leniency(struct prober *prober, const struct buffer *input, char *what);

/* In rules.c: drops the rules that the tests keep by chance, and notes those that look meant. */
void prober_try_rules(struct prober *prober);
/* In sides.c: finds how far a field goes on one side. */
void prober_find_bound(struct prober *prober, int field, enum side side);

/* The least value, the greatest, or the greatest sum. */
int64_t side_of(const struct field_profile *field, enum side side);
