/* The problem's subtasks: what their tests hold, and what the validator allows in each. */
#pragma once

#include "harden/shape/plan.h"
#include "harden/state.h"

/* Sets of subtasks are bits. Any further ones count with the last of these. */
enum { MOST_SUBTASKS = 64, SHAPED_MOST_BYTES = 16 * 1024 * 1024 };

enum side { SIDE_LEAST, SIDE_MOST, SIDE_TOTAL, SIDE_COUNT };

struct bound {
    enum {
        BOUND_UNKNOWN,
        BOUND_FOUND,    /* the validator refused the next value */
        BOUND_AT_LEAST, /* there was no time or room to go on */
        BOUND_NONE,
    } state;
    int64_t value; /* at the top of an index, what it adds to the field that it runs up to */
    struct buffer witness; /* a valid input with that value, unless a test has it */
};

/* A problem without subtasks, or without a validator to tell them apart, has one. */
struct subtask {
    const char *name;        /* or NULL */
    const struct test *like; /* whose settings its inputs have */
    bool *holds;             /* for each test, whether its points need it */

    bool measured; /* every one of those fits the shape */
    struct profile reached, allowed;
    int64_t largest_sizes[SHAPE_MOST_FIELDS]; /* of its longest test */
    const struct test *shortest, *longest;    /* of those that have its settings */
    bool refuses_last; /* the longest test of the last subtask, so the validator tells them apart */

    int variant; /* of the ordinary plan that the validator accepts; -1 if there is none */
    bool probed; /* to the end */
    struct bound bounds[SHAPE_MOST_FIELDS][SIDE_COUNT];
    struct leniency {
        char *what; /* a sentence that the input follows */
        struct buffer input;
    } * leniencies;
    size_t leniency_count;
    /* The rules that those break. No new input breaks them, whatever the validator says. */
    struct meant_rules {
        uint32_t caps, floors; /* a bit for each other field */
        unsigned traits;
    } meant[SHAPE_MOST_FIELDS];

    /* From testlib's log, by side. A bound is "?" or NULL if it is no constant. */
    struct variable {
        const char *name, *bounds[2];
        bool hit[2];
    } * variables;
    size_t variable_count;

    /*
     * The last subtask with the same bounds, often itself. The validator may know nothing of what
     * sets these apart, so that one stands for them all, and its `reached` includes theirs.
     */
    struct subtask *last_alike;
};

/* A valid input with something that the tests of a subtask lack. */
struct witness {
    struct subtask *subtask;
    struct new_input *input;
    int outcome; /* its number in outcomes.c; -1 if it reaches a bound */
};

/* Lists them, and with a validator learns the shape and measures the tests. */
void subtasks_study(struct harden *harden);
void subtasks_close(struct harden *harden);

/* Of an input with the settings of this test, which may be NULL. */
struct subtask *subtask_of_test(const struct harden *harden, const struct test *like);
static inline uint64_t subtask_bit(const struct harden *harden, const struct subtask *subtask)
{
    return (uint64_t)1 << (subtask - harden->subtasks);
}

/* Asks the validators, once for each text and settings. False also after a fault. Thread-safe. */
bool subtask_accepts(struct harden *harden, struct sandbox_pool *pool,
                     const struct subtask *subtask, const struct buffer *text);
/* Sets the subtasks in which the input could be a test. */
void subtasks_place(struct harden *harden, struct sandbox_pool *pool, struct new_input *input);
bool subtask_keeps_meant_rules(const struct shape *shape, const struct subtask *subtask,
                               const struct profile *profile);
/* Whether it breaks one of those, or goes further than the tests where there is no bound. */
bool subtask_is_exceeded(const struct harden *harden, const struct subtask *subtask,
                         const struct buffer *text);

/* Ways to be as large as can be, of which a validator may refuse any. False if this is none. */
enum { FULL_SIZE_WAYS = 5 };
bool subtask_full_sizes(const struct harden *harden, const struct subtask *subtask, int way,
                        struct plan *plan);
