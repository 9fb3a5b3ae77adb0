/* The order in which mutants meet the tests, and what that is expected to cost. */
#pragma once

#include "harden/state.h"

/* That a mutant fails a test, from how others did on it and from a guess. */
double chance_of_catch(const struct tally *tally, double guess);
/* An untried test is taken to catch a fresh mutant, so that each gets its turn. */
double guess_of_catch(size_t tests_passed);

struct rated_test {
    size_t place;
    struct tally *tally;
    double rating;        /* the time that a catch with it takes */
    double cost_us;       /* of one run */
    double guess, chance; /* that one of these mutants fails it: before the tally, and with it */
    double saved_us;      /* by running them as a joint, and not one by one */
    double price_us; /* for each, of settling its fate: by a catch, or by passing all the rest */
};

struct test_order {
    struct rated_test *tests;
    size_t count;
};

/*
 * The tests that any of these mutants of one original has yet to pass, with those first that have
 * caught most for their time. Several mutants are taken to run as a joint.
 */
struct test_order order_tests(const struct harden *harden, struct mutant *const *mutants,
                              size_t count);
void drop_order(struct test_order *order);
