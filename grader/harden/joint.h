/*
 * Running several mutants as one program that has all their changes. If that passes, each of them
 * is taken to pass. One change may hide another, so a hole never rests on this.
 */
#pragma once

#include "harden/state.h"

/* Mutants of one file whose changes do not overlap, in the order of the text. */
struct joint {
    struct mutant **members;
    size_t count;
    bool is_switched;    /* their combined program can make all the changes, with no compilation */
    struct mutant whole; /* stands for them all; its program is built when it is needed */
};

struct joints {
    struct joint *items;
    size_t count;
};

struct dealing {
    size_t most_members;
    size_t shift;        /* another one puts other mutants together */
    bool compiling_pays; /* so it makes fewer joints, of which more need a compilation */
};

/* Adds joints that hold each of these mutants of one original, by itself if need be. */
void joints_deal(struct mutant *const *mutants, size_t count, struct dealing dealing,
                 struct joints *joints);
void joints_free(struct joints *joints);

/* The front (0) or the back (1) of a joint, whose list it borrows. */
struct joint joint_half(const struct joint *joint, size_t half);
/* Frees its program, as is needed once it has lost a member. Suits SCOPED. */
void joint_drop_program(struct joint *joint);
/* The time that it would take to get its program. */
double joint_build_us(const struct joint *joint);
/* False if the changes do not compile together, or as for change_build(). */
bool joint_build(struct harden *harden, struct joint *joint);

/* A test or a new input that the members are to meet. */
struct screening {
    struct harden *harden;
    struct sandbox_pool *pool;
    const struct test *test;
    const struct baseline *baseline;
    double cost_us;            /* of one run */
    struct tally *tally;       /* that tells how likely a member is to fail; it is kept up */
    struct test_tally *timing; /* gets the times of passing runs; or NULL */
    double guess;              /* for chance_of_catch() */

    bool (*is_waiting)(const struct screening *screening, const struct mutant *member);
    /* Unless the member has passed jointly, this runs it by itself. False if it fails. */
    bool (*meet)(const struct screening *screening, struct mutant *member, bool has_passed);
    const void *context;
};

/*
 * Has each waiting member meet it: in the whole joint, in halves of one that fails, or alone, as is
 * likely to be quickest. The joint loses those that fail. False if it failed though no member does,
 * as when two drop checks that stand in for each other; it is then best split.
 */
bool joint_screen(struct joint *joint, const struct screening *screening);
