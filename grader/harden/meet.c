/* Taking mutants through the problem's own tests. */
#include "harden/meet.h"

#include "harden/baselines.h"
#include "harden/combine.h"
#include "harden/mutants.h"
#include "harden/order.h"

#include <math.h>

/* Before it may join others a mutant meets one test, and a few more if they are quick. */
enum { FIRST_TESTS = 3, QUICK_US = 5000 };

bool is_pending(const struct harden *harden, const struct mutant *mutant)
{
    return !mutant->original->failed_test &&
           (mutant->record.fate == FATE_UNGRADED || is_partly_graded(harden, mutant));
}

/* A failure counts only if the change is its cause, and not the program that the change is in. */
static enum outcome run_test(struct harden *harden, struct sandbox_pool *pool,
                             struct mutant *mutant, size_t place)
{
    size_t index = harden->tests[place];
    const struct test *test = &harden_problem(harden)->tests[index];
    const struct baseline *baseline =
        harden_must_stop(harden) ? NULL : baseline_on(harden, pool, mutant->original, place);
    if (!baseline || !mutant_build(harden, mutant) || !mutant->program.compiled)
        return OUTCOME_UNKNOWN;
    int64_t began_us = clock_now_us();
    enum outcome outcome = run_mutant(harden, pool, mutant, test, baseline);
    if (outcome == OUTCOME_PASSED)
        tally_time(&mutant->original->tallies[index], began_us);
    if (outcome != OUTCOME_PASSED && harden_time_left_us(harden) <= 0)
        return OUTCOME_UNKNOWN;
    double slowdown = GREATER(mutant->slowdown, 1);
    if (outcome != OUTCOME_PASSED && !combined_passes_unchanged(harden, pool, mutant, index)) {
        if (!mutant_build_alone(harden, mutant) || !mutant->program.compiled)
            return OUTCOME_UNKNOWN;
        outcome = run_mutant(harden, pool, mutant, test, baseline);
    } else if (outcome == OUTCOME_SLOW && mutant->slowdown > 1.5 * slowdown) {
        outcome = run_mutant(harden, pool, mutant, test, baseline);
    }
    if (outcome == OUTCOME_UNKNOWN && harden_must_stop(harden))
        return OUTCOME_UNKNOWN;
    if (outcome == OUTCOME_PASSED)
        return OUTCOME_PASSED;
    mutant->record.catcher = harden->test_digests[index];
    return outcome == OUTCOME_SLOW ? OUTCOME_SLOW : OUTCOME_FAILED;
}

static void note_pass(const struct harden *harden, struct mutant *mutant, size_t place,
                      enum pass pass)
{
    while (mutant->passed.length < harden->test_count)
        buffer_add(&mutant->passed, "", 1);
    mutant->record.tests_passed += pass_of(mutant, place) == PASS_NONE;
    mutant->passed.bytes[place] = (char)pass;
    mutant->record.fate = FATE_SURVIVOR;
}

static enum fate fate_of_caught(enum outcome outcome)
{
    return outcome == OUTCOME_SLOW ? FATE_SLOW : FATE_CAUGHT;
}

/* False if it is caught. */
static bool meet_alone(struct harden *harden, struct sandbox_pool *pool, struct mutant *mutant,
                       size_t place)
{
    enum outcome outcome = run_test(harden, pool, mutant, place);
    if (outcome == OUTCOME_PASSED) {
        note_pass(harden, mutant, place, PASS_ALONE);
    } else if (outcome != OUTCOME_UNKNOWN) {
        mutant->record.fate = fate_of_caught(outcome);
        buffer_free(&mutant->passed);
        program_free(&mutant->program);
    }
    return mutant->record.fate == FATE_UNGRADED || mutant->record.fate == FATE_SURVIVOR;
}

static bool is_waiting(const struct screening *screening, const struct mutant *member)
{
    const struct rated_test *test = screening->context;
    return pass_of(member, test->place) == PASS_NONE;
}

static bool meet_member(const struct screening *screening, struct mutant *member, bool has_passed)
{
    const struct rated_test *test = screening->context;
    if (has_passed)
        note_pass(screening->harden, member, test->place, PASS_JOINTLY);
    return has_passed || meet_alone(screening->harden, screening->pool, member, test->place);
}

/* As joint_screen(). */
static bool meet_test(struct harden *harden, struct sandbox_pool *pool, struct joint *joint,
                      const struct rated_test *test)
{
    const struct mutant *first = joint->members[0];
    size_t index = harden->tests[test->place];
    struct screening screening = {.harden = harden,
                                  .pool = pool,
                                  .test = &harden_problem(harden)->tests[index],
                                  .baseline =
                                      baseline_on(harden, pool, first->original, test->place),
                                  .cost_us = test->cost_us,
                                  .tally = test->tally,
                                  .timing = &first->original->tallies[index],
                                  .guess = test->guess,
                                  .is_waiting = is_waiting,
                                  .meet = meet_member,
                                  .context = test};
    return !screening.baseline || joint_screen(joint, &screening);
}

void meet_first_tests(struct harden *harden, struct sandbox_pool *pool, struct mutant *mutant,
                      double price_us)
{
    struct joint alone = {&mutant, .count = 1};
    SCOPED(drop_order) struct test_order order = order_tests(harden, &mutant, 1);
    for (size_t i = 0; i < LESSER(order.count, FIRST_TESTS) && alone.count; i++) {
        if (order.tests[i].price_us > price_us || (i && order.tests[i].cost_us > QUICK_US))
            return;
        meet_test(harden, pool, &alone, &order.tests[i]);
    }
}

static bool pays_to_build(const struct joint *joint, const struct rated_test *next,
                          const struct rated_test *end, double price_us)
{
    double saved_us = 0;
    for (; next < end && next->price_us <= price_us; next++)
        saved_us += next->saved_us;
    return saved_us >= joint_build_us(joint);
}

/*
 * A catch makes the program useless, and catches come early. So it is built only once the lack of
 * it has cost half a build.
 */
void meet_tests(struct harden *harden, struct sandbox_pool *pool, struct joint *joint,
                double price_us)
{
    bool holds = true;
    while (joint->count && holds) {
        SCOPED(drop_order)
        struct test_order order = order_tests(harden, joint->members, joint->count);
        const struct rated_test *test = order.tests, *end = test + order.count;
        double missed_us = 0;
        for (size_t count = joint->count; holds && joint->count == count; test++) {
            if (test == end || test->price_us > price_us || harden_must_stop(harden))
                return;
            missed_us += test->saved_us;
            if (test->saved_us > 0)
                holds = pays_to_build(joint, test, end, price_us) &&
                        (2 * missed_us < joint_build_us(joint) || joint_build(harden, joint));
            holds = holds && meet_test(harden, pool, joint, test);
        }
    }
    for (size_t half = 0; half < 2 && !holds; half++) {
        SCOPED(joint_drop_program) struct joint part = joint_half(joint, half);
        meet_tests(harden, pool, &part, price_us);
    }
}

bool meet_all_tests(struct harden *harden, struct sandbox_pool *pool, struct mutant *mutant)
{
    if (is_partly_graded(harden, mutant))
        meet_tests(harden, pool, &(struct joint){(struct mutant *[]){mutant}, .count = 1},
                   INFINITY);
    return mutant->record.fate >= FATE_SURVIVOR && !is_partly_graded(harden, mutant);
}

enum fate meet_tests_again(struct harden *harden, struct sandbox_pool *pool, struct mutant *mutant,
                           enum pass up_to)
{
    struct mutant *fresh = &(struct mutant){.original = mutant->original};
    SCOPED(drop_order) struct test_order order = order_tests(harden, &fresh, 1);
    EACH_IN (test, order.tests, order.count) {
        enum pass earlier = pass_of(mutant, test->place);
        enum outcome outcome =
            earlier > up_to ? OUTCOME_PASSED : run_test(harden, pool, mutant, test->place);
        if (outcome == OUTCOME_UNKNOWN)
            return FATE_UNGRADED;
        if (outcome != OUTCOME_PASSED)
            return earlier == PASS_ALONE ? FATE_FLAKY : fate_of_caught(outcome);
        note_pass(harden, mutant, test->place, PASS_ALONE);
    }
    return FATE_SURVIVOR;
}
