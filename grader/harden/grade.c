/*
 * Grading mutants on the problem's own tests. Most fail a quick test, while a survivor costs all of
 * them. So the work goes in sweeps. Each has a price, twice that of the last, and does whatever is
 * expected to settle a mutant's fate in less time than that. A mutant meets its first tests alone,
 * and the others in a joint.
 */
#include "harden/grade.h"

#include "base/text.h"
#include "harden/baselines.h"
#include "harden/combine.h"
#include "harden/meet.h"
#include "harden/mutants.h"
#include "harden/order.h"
#include "model/test_key.h"

#include <math.h>

enum { FIRST_PRICE_US = 8000, MOST_MEMBERS = 32 };
/* Of the duration, for each original to meet tests before its mutants do. */
enum { BASELINES_PERCENT = 1 };
/* Optimizing does not pay if all the tests take under this part of a build, their starts aside. */
enum { LIGHT_PART = 4, START_US = 1000 };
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

/* Whether it is its original's program, or that of a graded mutant before `end`. */
static bool is_repeat(const struct mutant *mutant, const struct mutant *end)
{
    const char *products = mutant->record.products.hex;
    bool same = text_is(products, mutant->original->products.hex);
    for (const struct mutant *other = mutant->original->mutants; other < end && !same; other++)
        same = other->record.fate != FATE_UNGRADED && text_is(products, other->record.products.hex);
    return same && *products;
}

/* Mutants in their order, those of each original together. */
struct sweep {
    double price_us;
    struct mutant **mutants;
    size_t count;
    struct joints joints;
};

static void drop_sweep(struct sweep *sweep)
{
    free(sweep->mutants);
    joints_free(&sweep->joints);
}

static void grade_one(struct harden *harden, struct sandbox_pool *pool, size_t index, void *context)
{
    const struct sweep *sweep = context;
    struct mutant *mutant = sweep->mutants[index];
    if (!is_pending(harden, mutant) || !mutant_build(harden, mutant))
        return;
    size_t first = 0;
    while (sweep->mutants[first]->original != mutant->original)
        first++;
    if (mutant->program.compiled && !is_repeat(mutant, sweep->mutants[first])) {
        meet_first_tests(harden, pool, mutant, sweep->price_us);
        return;
    }
    mutant->record.fate = mutant->program.compiled ? FATE_SAME_PROGRAM : FATE_NOT_COMPILED;
    program_free(&mutant->program);
}

static void grade_joint(struct harden *harden, struct sandbox_pool *pool, size_t index,
                        void *context)
{
    const struct sweep *sweep = context;
    meet_tests(harden, pool, &sweep->joints.items[index], sweep->price_us);
    joint_drop_program(&sweep->joints.items[index]);
}

static bool has_work(const struct harden *harden, const struct original *original)
{
    bool any = false;
    EACH_IN (mutant, original->mutants, original->mutant_count)
        any |= is_pending(harden, mutant);
    return any;
}

bool grade_has_work(const struct harden *harden)
{
    bool any = false;
    EACH_IN (original, harden->originals, harden->original_count)
        any |= has_work(harden, original);
    return any;
}

/* One that may yet share a compilation is taken to cost none. */
static bool is_due_alone(const struct harden *harden, struct mutant *mutant, double price_us)
{
    const struct original *original = mutant->original;
    if (!is_pending(harden, mutant) || mutant->record.tests_passed)
        return false;
    SCOPED(drop_order) struct test_order order = order_tests(harden, &mutant, 1);
    bool needs_own_build =
        !mutant->program.compiled && mutant < original->mutants + original->combined_up_to;
    return order.tests->price_us + (needs_own_build ? (double)original->build_us : 0) <= price_us;
}

/* The first of its original's, from this one on; or NULL. */
static struct mutant *next_due(const struct harden *harden, struct mutant *mutant, double price_us)
{
    const struct original *original = mutant->original;
    for (; mutant < original->mutants + original->mutant_count; mutant++) {
        if (is_due_alone(harden, mutant, price_us))
            return mutant;
    }
    return NULL;
}

static void build_alone(struct harden *harden, struct sandbox_pool *pool, size_t index,
                        void *context)
{
    struct mutant *mutant = ((struct mutant **)context)[index];
    if (!mutant_build_alone(harden, mutant))
        return;
    enum fate fate = meet_tests_again(harden, pool, mutant, PASS_JOINTLY);
    if (fate != FATE_UNGRADED)
        mutant->record.fate = fate;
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

/* Originals that are swept together, so that no core waits for the builds of one. */
struct team {
    struct original **originals;
    size_t count;
};

static void sweep_alone(struct harden *harden, struct team team, double price_us)
{
    SCOPED(drop_memory) struct mutant **next = xcalloc(team.count + 1, sizeof *next);
    size_t count = team.count;
    for (size_t i = 0; i < count; i++)
        next[i] = team.originals[i]->mutants;
    while (count && !harden_must_stop(harden)) {
        size_t kept = 0;
        for (size_t i = 0; i < count; i++) {
            next[kept] = next_due(harden, next[i], price_us);
            kept += next[kept] != NULL;
        }
        combine_mutants(harden, next, kept);
        SCOPED(drop_sweep) struct sweep sweep = {.price_us = price_us};
        count = 0;
        for (size_t i = 0; i < kept; i++) {
            const struct original *original = next[i]->original;
            struct mutant *mutant = next[i];
            for (; mutant < original->mutants + original->combined_up_to; mutant++) {
                if (is_due_alone(harden, mutant, price_us))
                    *PUSH(sweep.mutants, sweep.count) = mutant;
            }
            if (mutant < original->mutants + original->mutant_count)
                next[count++] = mutant;
        }
        harden_each(harden, 0, sweep.count, grade_one, &sweep);
        drop_repeats(sweep.mutants, sweep.count);
    }
}

static void deal_jointly(const struct harden *harden, struct original *original,
                         struct sweep *sweep)
{
    size_t first = sweep->count;
    EACH_IN (mutant, original->mutants, original->mutant_count) {
        if (is_pending(harden, mutant) && mutant->record.tests_passed)
            *PUSH(sweep->mutants, sweep->count) = mutant;
    }
    SCOPED(drop_memory) int64_t *costs = baselines_costs(harden, original);
    int64_t all_tests_us = 0;
    EACH_IN (cost, costs, harden->test_count)
        all_tests_us += *cost;
    struct dealing dealing = {MOST_MEMBERS, .compiling_pays = all_tests_us > original->build_us};
    if (first < sweep->count)
        joints_deal(sweep->mutants + first, sweep->count - first, dealing, &sweep->joints);
}

static void sweep_jointly(struct harden *harden, struct team team, double price_us)
{
    SCOPED(drop_sweep) struct sweep sweep = {.price_us = price_us};
    EACH_IN (original, team.originals, team.count)
        deal_jointly(harden, *original, &sweep);
    harden_each(harden, 0, sweep.joints.count, grade_joint, &sweep);
    drop_repeats(sweep.mutants, sweep.count);
}

/* With one job, each original is graded before the next is compiled. */
static void sweep_all(struct harden *harden, double price_us)
{
    size_t most = 2 * (size_t)harden->options->jobs - 1;
    for (size_t next = 0; next < harden->original_count;) {
        SCOPED(drop_memory) struct original **originals = NULL;
        size_t count = 0;
        for (; next < harden->original_count && count < most; next++) {
            if (has_work(harden, &harden->originals[next]))
                *PUSH(originals, count) = &harden->originals[next];
        }
        sweep_alone(harden, (struct team){originals, count}, price_us);
        sweep_jointly(harden, (struct team){originals, count}, price_us);
    }
}

static bool has_light_tests(const struct harden *harden, const struct original *original)
{
    int64_t work_us = 0;
    EACH_IN (index, harden->tests, harden->test_count)
        work_us += GREATER(original->baselines[*index].cpu_us - START_US, 0);
    return original->program->language->harden.light_flags &&
           work_us < original->build_us / LIGHT_PART;
}

void grade_begin(struct harden *harden)
{
    EACH_IN (original, harden->originals, harden->original_count) {
        harden_allow_percent(harden, BASELINES_PERCENT);
        original->combines_lightly = original->mutant_count && baselines_run(harden, original) &&
                                     has_light_tests(harden, original);
    }
    harden_allow_percent(harden, 100);
    EACH_MUTANT(mutant, harden)
    {
        if (mutant->record.fate == FATE_SURVIVOR) /* of an earlier run */
            combine_mutants(harden, &mutant, 1);
    }
}

void grade_some(struct harden *harden)
{
    build_lasting_survivors(harden);
    for (int doublings = 0; grade_has_work(harden) && !harden_must_stop(harden); doublings++)
        sweep_all(harden, ldexp(FIRST_PRICE_US, doublings));
}
