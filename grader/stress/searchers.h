/*
 * Searching numbered attempts on all cores, round after round, with the outcome that one core would
 * get. The threads and their sandboxes last from one round to the next.
 */
#pragma once

#include "stress/attempt.h"

struct searchers;

/* Calls `lead` on one of `size` threads; the others serve its rounds until it returns. */
void searchers_lead(int size, void (*lead)(void *context, struct searchers *searchers),
                    void *context);

struct round {
    /* Makes the attempt with this index, and tells whether it is what the round looks for. */
    bool (*probe)(void *context, struct sandbox_pool *pool, int64_t index, struct attempt *attempt);
    void *context;
    int64_t first, end;
    int64_t deadline_us; /* no attempt starts later than this, or after an interrupt */
    /* Called by one thread at a time, with the number of attempts started; or NULL. */
    void (*progress)(void *context, int64_t started);
};

/*
 * True if some attempt is what the round looks for: the lowest is then in `hit`, which must be
 * empty, and its index in *reached. Otherwise *reached is the first index that was not tried.
 */
bool searchers_search(struct searchers *searchers, struct round round, struct attempt *hit,
                      int64_t *reached);
