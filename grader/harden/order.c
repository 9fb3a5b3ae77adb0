/* The order in which mutants meet the tests, and what that is expected to cost. */
#include "harden/order.h"

#include "harden/baselines.h"

#include <math.h>

/* To find the member that makes a joint fail; and the runs that a guess is worth. */
enum { RUNS_FOR_A_CATCH = 3, RUNS_IN_A_GUESS = 3 };
/* Of all mutants, those that usually pass every test. */
#define USUAL_SURVIVAL 0.2

double chance_of_catch(const struct tally *tally, double guess)
{
    return ((double)tally->catches + RUNS_IN_A_GUESS * guess) /
           ((double)tally->runs + RUNS_IN_A_GUESS);
}

double guess_of_catch(size_t tests_passed)
{
    return 1 / (double)(1 + 4 * tests_passed);
}

/* Of its mutants that are not yet caught, the part that some test is still likely to catch. */
static double share_to_catch(const struct harden *harden, const struct original *original)
{
    double met = (double)original->combined_up_to, left = met;
    EACH_IN (index, harden->tests, harden->test_count) {
        const struct test_tally *tally = &original->tallies[*index];
        left -= (double)(tally->first.catches + tally->later.catches);
    }
    return left > USUAL_SURVIVAL * met ? 1 - USUAL_SURVIVAL * met / left : 0;
}

/* How often it has caught the mutants of all originals. */
static double power_of(const struct harden *harden, size_t index)
{
    struct tally all = {0};
    EACH_IN (original, harden->originals, harden->original_count) {
        const struct test_tally *tally = &original->tallies[index];
        all.runs += tally->first.runs + tally->later.runs;
        all.catches += tally->first.catches + tally->later.catches;
    }
    return chance_of_catch(&all, guess_of_catch(1));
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
    tests_passed /= GREATER(count, 1);
    double to_catch = share_to_catch(harden, original);
    for (size_t place = 0; place < harden->test_count; place++) {
        struct test_tally *tallies = &original->tallies[harden->tests[place]];
        struct tally *tally = tests_passed ? &tallies->later : &tallies->first;
        double waiting = 0, cost_us = (double)costs[place];
        for (size_t i = 0; i < count; i++)
            waiting += pass_of(mutants[i], place) == PASS_NONE;
        double guess =
            fmax(guess_of_catch(tests_passed), to_catch * power_of(harden, harden->tests[place]));
        double chance = chance_of_catch(tally, guess);
        double runs = fmin(waiting, 1 + RUNS_FOR_A_CATCH * chance * waiting);
        if (waiting > 0)
            *PUSH(order.tests, order.count) =
                (struct rated_test){.place = place,
                                    .tally = tally,
                                    .rating = cost_us / chance,
                                    .cost_us = cost_us,
                                    .guess = guess,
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
