/*
 * Grading mutants on the problem's own tests. Most fail a quick test, while a survivor costs all of
 * them. So the work goes in sweeps. Each has a price, twice that of the last, and does whatever is
 * expected to settle a mutant's fate in less time than that.
 */
#include "harden/grade.h"

#include "base/text.h"
#include "harden/baselines.h"
#include "harden/combine.h"
#include "harden/mutants.h"
#include "model/test_key.h"

#include <math.h>

enum { FIRST_PRICE_US = 8000 };
/* Of the duration, for each original to meet tests before its mutants do. */
enum { BASELINES_PERCENT = 2 };
/* After this many inputs a survivor is worth a compilation, which may show that it is no change. */
enum { INPUTS_BEFORE_BUILDING = 512 };

static bool is_required(const struct problem *problem, size_t group)
{
    for (size_t i = 0; i < problem->group_count; i++) {
        for (size_t at = 0; at < problem->groups[i].required_count; at++) {
            if (problem->groups[i].required[at] == group)
                return true;
        }
    }
    return false;
}

/* Samples often do not: a program that fails only those is called accepted. */
static bool counts(const struct problem *problem, const struct test *test)
{
    for (size_t at = test->group; at && !is_required(problem, at);
         at = problem->groups[at].parent) {
        if (problem->groups[at].score_ignored && problem->groups[at].verdict_ignored)
            return false;
    }
    return true;
}

bool grade_choose_tests(struct harden *harden, struct error *err)
{
    const struct problem *problem = harden_problem(harden);
    SCOPED(drop_memory) bool *chosen = xcalloc(problem->test_count, sizeof *chosen);
    harden->test_digests = arena_alloc(&harden->arena, problem->test_count * sizeof(struct digest));
    for (size_t i = 0; i < problem->test_count; i++) {
        const struct test *test = &problem->tests[i];
        if (!counts(problem, test) || chosen[test->same_as])
            continue;
        chosen[test->same_as] = true;
        *ARENA_PUSH(&harden->arena, harden->tests, harden->test_count) = i;
        struct hash hash = {0};
        test_key_add_settings(&hash, problem, test);
        if (!test_key_add_files(&hash, NULL, test, err))
            return fail_in(err, "test %s", test->name);
        harden->test_digests[i] = hash_finish(&hash);
    }
    return harden->test_count || harden->named_count ||
           fail(err, 0, "%s has no test that counts towards the score; add some", problem->id);
}

struct rated_test {
    size_t place;
    int64_t cost_us, rest_us; /* of this test; of it and those after it */
    double catches, runs;
};

struct test_order {
    struct rated_test *tests;
    size_t count;
};

static void drop_order(struct test_order *order)
{
    free(order->tests);
}

/*
 * The time that a catch takes. An untried test is taken to catch a fresh mutant, so that each gets
 * its turn; but one that has passed many tests is unlikely to fail one more.
 */
static double catch_us(const struct rated_test *test, size_t tests_passed)
{
    double guess = 1 / (double)(1 + 2 * tests_passed);
    return (double)test->cost_us * (test->runs + 1) / (test->catches + guess);
}

static int by_rating(const void *left, const void *right)
{
    return ORDER(catch_us(left, 0), catch_us(right, 0));
}

/* The tests that it has yet to pass, with those first that have caught most for their time. */
static struct test_order order_tests(const struct harden *harden, const struct mutant *mutant)
{
    struct test_order order = {0};
    SCOPED(drop_memory) int64_t *costs = baselines_costs(harden, mutant->original);
    for (size_t place = 0; place < harden->test_count; place++) {
        const struct tally *tally = &mutant->original->tallies[harden->tests[place]];
        if (!mutant->passed.length || !mutant->passed.bytes[place])
            *PUSH(order.tests, order.count) =
                (struct rated_test){place, costs[place], .catches = (double)tally->catches,
                                    .runs = (double)tally->runs};
    }
    SORT(order.tests, order.count, by_rating);
    int64_t rest_us = 0;
    for (size_t i = order.count; i-- > 0;)
        order.tests[i].rest_us = rest_us += order.tests[i].cost_us;
    return order;
}

/* Its fate is settled either by a catch, or by passing all the rest. */
static double price_us(const struct rated_test *next, const struct mutant *mutant)
{
    return fmin((double)next->rest_us, catch_us(next, mutant->record.tests_passed));
}

/* A failure counts only if the change is its cause, and not the program that the change is in. */
static enum outcome run_test(struct harden *harden, struct sandbox_pool *pool,
                             struct mutant *mutant, size_t place)
{
    size_t index = harden->tests[place];
    const struct test *test = &harden_problem(harden)->tests[index];
    const struct baseline *baseline =
        harden_must_stop(harden) ? NULL : baseline_on(harden, pool, mutant->original, place);
    if (!baseline)
        return OUTCOME_UNKNOWN;
    enum outcome outcome = run_mutant(harden, pool, mutant, test, baseline);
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
    mutant->original->tallies[index].runs++;
    if (outcome == OUTCOME_PASSED)
        return OUTCOME_PASSED;
    mutant->original->tallies[index].catches++;
    mutant->record.catcher = harden->test_digests[index];
    return outcome == OUTCOME_SLOW ? OUTCOME_SLOW : OUTCOME_FAILED;
}

enum outcome grade_again(struct harden *harden, struct sandbox_pool *pool, struct mutant *mutant)
{
    SCOPED(drop_order) struct test_order order = order_tests(harden, mutant);
    enum outcome outcome = OUTCOME_PASSED;
    for (size_t i = 0; i < order.count && outcome == OUTCOME_PASSED; i++)
        outcome = run_test(harden, pool, mutant, order.tests[i].place);
    return outcome;
}

static bool is_pending(const struct harden *harden, const struct mutant *mutant)
{
    return !mutant->original->failed_test &&
           (mutant->record.fate == FATE_UNGRADED || is_partly_graded(harden, mutant));
}

static void note_pass(const struct harden *harden, struct mutant *mutant, size_t place)
{
    while (mutant->passed.length < harden->test_count)
        buffer_add(&mutant->passed, "", 1);
    mutant->passed.bytes[place] = 1;
    mutant->record.tests_passed++;
    mutant->record.fate = FATE_SURVIVOR;
}

static void run_tests(struct harden *harden, struct sandbox_pool *pool, struct mutant *mutant,
                      double most_us)
{
    SCOPED(drop_order) struct test_order order = order_tests(harden, mutant);
    enum outcome outcome = OUTCOME_PASSED;
    for (size_t i = 0; i < order.count && outcome == OUTCOME_PASSED &&
                       price_us(&order.tests[i], mutant) <= most_us;
         i++) {
        outcome = run_test(harden, pool, mutant, order.tests[i].place);
        if (outcome == OUTCOME_PASSED)
            note_pass(harden, mutant, order.tests[i].place);
        else if (outcome != OUTCOME_UNKNOWN)
            mutant->record.fate = outcome == OUTCOME_SLOW ? FATE_SLOW : FATE_CAUGHT;
    }
}

static void drop_if_settled(const struct harden *harden, struct mutant *mutant)
{
    if (mutant->record.fate == FATE_UNGRADED || is_partly_graded(harden, mutant))
        return;
    buffer_free(&mutant->passed);
    if (mutant->record.fate != FATE_SURVIVOR)
        program_free(&mutant->program);
}

bool grade_to_the_end(struct harden *harden, struct sandbox_pool *pool, struct mutant *mutant)
{
    if (is_partly_graded(harden, mutant)) {
        run_tests(harden, pool, mutant, INFINITY);
        drop_if_settled(harden, mutant);
    }
    return mutant->record.fate >= FATE_SURVIVOR && !is_partly_graded(harden, mutant);
}

/* Whether it is its original's program, or that of a graded mutant before `end`. */
static bool is_repeat(const struct mutant *mutant, const struct mutant *end)
{
    const char *products = mutant->record.products.hex;
    bool same = text_is(products, mutant->original->products.hex);
    for (const struct mutant *other = mutant->original->mutants; other < end && !same; other++)
        same = other->record.fate != FATE_UNGRADED && text_is(products, other->record.products.hex);
    return same && *products;
}

/* Mutants of one original, in their order. */
struct sweep {
    double price_us;
    struct mutant **mutants;
    size_t count;
};

static void grade_one(struct harden *harden, struct sandbox_pool *pool, size_t index, void *context)
{
    const struct sweep *sweep = context;
    struct mutant *mutant = sweep->mutants[index];
    if (!is_pending(harden, mutant) || !mutant_build(harden, mutant))
        return;
    if (!mutant->program.compiled)
        mutant->record.fate = FATE_NOT_COMPILED;
    else if (is_repeat(mutant, sweep->mutants[0]))
        mutant->record.fate = FATE_SAME_PROGRAM;
    else
        run_tests(harden, pool, mutant, sweep->price_us);
    drop_if_settled(harden, mutant);
}

bool grade_has_work(const struct harden *harden)
{
    bool any = false;
    EACH_MUTANT(mutant, harden)
    any |= is_pending(harden, mutant);
    return any;
}

/* One that may yet share a compilation is taken to cost none. */
static bool is_affordable(const struct harden *harden, const struct mutant *mutant, double most_us)
{
    const struct original *original = mutant->original;
    if (!is_pending(harden, mutant))
        return false;
    SCOPED(drop_order) struct test_order order = order_tests(harden, mutant);
    bool needs_own_build =
        !mutant->program.compiled && mutant < original->mutants + original->combined_up_to;
    return !order.count ||
           price_us(order.tests, mutant) + (needs_own_build ? (double)original->build_us : 0) <=
               most_us;
}

static void build_alone(struct harden *harden, struct sandbox_pool *pool, size_t index,
                        void *context)
{
    (void)pool;
    mutant_build_alone(harden, ((struct mutant **)context)[index]);
}

/* Twins are told only after a round, so that the first stays whichever core was quicker. */
static void drop_repeats(struct mutant **round, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (round[i]->record.fate >= FATE_CAUGHT && is_repeat(round[i], round[i])) {
            round[i]->record.fate = FATE_SAME_PROGRAM;
            program_free(&round[i]->program);
        }
    }
}

static void build_lasting_survivors(struct harden *harden)
{
    SCOPED(drop_memory) struct mutant **lasting = NULL;
    size_t count = 0;
    EACH_MUTANT(mutant, harden)
    {
        if (mutant->record.fate == FATE_SURVIVOR && mutant->combined &&
            !is_partly_graded(harden, mutant) && !*mutant->record.products.hex &&
            mutant->record.inputs_met >= INPUTS_BEFORE_BUILDING)
            *PUSH(lasting, count) = mutant;
    }
    harden_each(harden, 0, count, build_alone, lasting);
    drop_repeats(lasting, count);
}

static void sweep_over(struct harden *harden, struct original *original, double price_us)
{
    for (size_t at = 0; at < original->mutant_count && !harden_must_stop(harden);) {
        if (!is_affordable(harden, &original->mutants[at], price_us)) {
            at++;
            continue;
        }
        combine_mutants(harden, original, at);
        struct sweep sweep = {.price_us = price_us};
        for (; at < original->combined_up_to; at++) {
            if (is_affordable(harden, &original->mutants[at], price_us))
                *PUSH(sweep.mutants, sweep.count) = &original->mutants[at];
        }
        harden_each(harden, 0, sweep.count, grade_one, &sweep);
        drop_repeats(sweep.mutants, sweep.count);
        free(sweep.mutants);
    }
}

void grade_begin(struct harden *harden)
{
    EACH_IN (original, harden->originals, harden->original_count) {
        harden_allow_percent(harden, BASELINES_PERCENT);
        if (original->mutant_count)
            baselines_run(harden, original);
    }
    harden_allow_percent(harden, 100);
    EACH_MUTANT(mutant, harden)
    {
        if (mutant->record.fate == FATE_SURVIVOR) /* of an earlier run */
            combine_mutants(harden, mutant->original, (size_t)(mutant - mutant->original->mutants));
    }
}

void grade_some(struct harden *harden)
{
    build_lasting_survivors(harden);
    for (int doublings = 0; grade_has_work(harden) && !harden_must_stop(harden); doublings++) {
        EACH_IN (original, harden->originals, harden->original_count)
            sweep_over(harden, original, ldexp(FIRST_PRICE_US, doublings));
    }
}
