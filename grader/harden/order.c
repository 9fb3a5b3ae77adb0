/* The order in which mutants meet the tests, and what that is expected to cost. */
#include "harden/order.h"

#include "harden/baselines.h"

#include <math.h>

/* To find the member that makes a joint fail. */
enum { RUNS_FOR_A_CATCH = 3 };
/* So that one early catch does not keep all others from joining. */
enum { RUNS_IN_A_GUESS = 3 };

double chance_of_catch(const struct tally *tally, size_t passed)
{
    double guess = 1 / (double)(1 + 4 * passed), weight = passed ? RUNS_IN_A_GUESS : 1;
    return ((double)tally->catches + weight * guess) / ((double)tally->runs + weight);
}

static int by_rating(const void *left, const void *right)
{
    const struct rated_test *a = left, *b = right;
    return ORDER(a->rating, b->rating);
}

struct test_order order_tests(const struct harden *harden, struct mutant *const *mutants,
                              size_t count)
{
    struct test_order order = {0};
    struct original *original = mutants[0]->original;
    SCOPED(drop_memory) int64_t *costs = baselines_costs(harden, original);
    size_t tests_passed = 0;
    for (size_t i = 0; i < count; i++)
        tests_passed += mutants[i]->record.tests_passed;
    tests_passed /= count;
    for (size_t place = 0; place < harden->test_count; place++) {
        struct test_tally *tallies = &original->tallies[harden->tests[place]];
        struct tally *tally = tests_passed ? &tallies->later : &tallies->first;
        double waiting = 0, cost_us = (double)costs[place];
        for (size_t i = 0; i < count; i++)
            waiting += pass_of(mutants[i], place) == PASS_NONE;
        double chance = chance_of_catch(tally, tests_passed);
        double runs = fmin(waiting, 1 + RUNS_FOR_A_CATCH * chance * waiting);
        if (waiting > 0)
            *PUSH(order.tests, order.count) =
                (struct rated_test){.place = place,
                                    .tally = tally,
                                    .rating = cost_us / chance,
                                    .cost_us = cost_us,
                                    .chance = chance,
                                    .saved_us = (waiting - runs) * cost_us,
                                    .price_us = runs * cost_us / waiting};
    }
    SORT(order.tests, order.count, by_rating);
    double rest_us = 0;
    for (size_t i = order.count; i-- > 0;) {
        struct rated_test *test = &order.tests[i];
        rest_us += test->price_us;
        test->price_us = fmin(rest_us, test->price_us / test->chance);
    }
    return order;
}

void drop_order(struct test_order *order)
{
    free(order->tests);
}
