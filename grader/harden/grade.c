/* Grading mutants on the problem's own tests. */
#include "harden/grade.h"

#include "base/text.h"
#include "harden/combine.h"
#include "harden/mutants.h"
#include "model/test_key.h"

#include <math.h>

/* A round's work is in the units of a language's `mutation_cost`, and grows with the rounds. */
enum { ROUND_COST = 96, ROUNDS_PER_GROWTH = 4, MOST_GROWTH = 4, START_US = 500 };
/* Running all tests for this long counts as one unit more. */
enum { UNIT_MS = 100 };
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
    return true;
}

static void run_baseline(struct harden *harden, struct sandbox_pool *pool, size_t index,
                         void *context)
{
    struct original *original = context;
    const struct test *test = &harden_problem(harden)->tests[harden->tests[index]];
    struct baseline *baseline = &original->baselines[harden->tests[index]];
    if (baseline->verdict == VERDICT_AC)
        return;
    SCOPED(drop_text) char *fault = run_original(harden, pool, original, test, baseline);
    if (fault)
        harden_note(harden, &harden->fault, "%s on %s: %s", original->source.name, test->name,
                    fault);
}

bool grade_original(struct harden *harden, struct original *original)
{
    harden_each(harden, 0, harden->test_count, run_baseline, original);
    bool passed = true;
    for (size_t i = harden->test_count; i-- > 0;) {
        enum verdict verdict = original->baselines[harden->tests[i]].verdict;
        passed &= verdict == VERDICT_AC;
        if (verdict_failed(verdict) && verdict != VERDICT_JE)
            original->failed_test = &harden_problem(harden)->tests[harden->tests[i]];
    }
    return passed;
}

struct rated_test {
    size_t index;
    double catches_per_us;
};

static int by_rating(const void *left, const void *right)
{
    const struct rated_test *a = left, *b = right;
    return (a->catches_per_us < b->catches_per_us) - (a->catches_per_us > b->catches_per_us);
}

static struct rated_test *order_tests(const struct harden *harden, const struct original *original)
{
    struct rated_test *order = xcalloc(harden->test_count + 1, sizeof *order);
    for (size_t i = 0; i < harden->test_count; i++) {
        size_t index = harden->tests[i];
        const struct tally *tally = &original->tallies[index];
        double chance = ((double)tally->catches + 0.5) / ((double)tally->runs + 1);
        order[i] = (struct rated_test){
            index, chance / (double)(original->baselines[index].cpu_us + START_US)};
    }
    SORT(order, harden->test_count, by_rating);
    return order;
}

enum outcome grade_run_tests(struct harden *harden, struct sandbox_pool *pool,
                             struct mutant *mutant)
{
    struct original *original = mutant->original;
    SCOPED(drop_memory) struct rated_test *order = order_tests(harden, original);
    for (size_t i = 0; i < harden->test_count; i++) {
        size_t index = order[i].index;
        if (harden_must_stop(harden))
            return OUTCOME_UNKNOWN;
        enum outcome outcome =
            run_mutant(harden, pool, mutant, &harden_problem(harden)->tests[index],
                       &original->baselines[index]);
        if (outcome == OUTCOME_UNKNOWN && harden_must_stop(harden))
            return OUTCOME_UNKNOWN;
        original->tallies[index].runs++;
        if (outcome != OUTCOME_PASSED) {
            original->tallies[index].catches++;
            mutant->record.catcher = harden->test_digests[index];
            return outcome == OUTCOME_SLOW ? OUTCOME_SLOW : OUTCOME_FAILED;
        }
    }
    return OUTCOME_PASSED;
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

static enum fate find_fate(struct harden *harden, struct sandbox_pool *pool, struct mutant *mutant,
                           const struct mutant *first_of_round)
{
    static const enum fate fates[] = {[OUTCOME_PASSED] = FATE_SURVIVOR,
                                      [OUTCOME_FAILED] = FATE_CAUGHT,
                                      [OUTCOME_SLOW] = FATE_SLOW,
                                      [OUTCOME_UNKNOWN] = FATE_UNGRADED};
    if (mutant->record.fate != FATE_UNGRADED || !mutant_build(harden, mutant))
        return mutant->record.fate;
    if (!mutant->program.compiled)
        return FATE_NOT_COMPILED;
    return is_repeat(mutant, first_of_round) ? FATE_SAME_PROGRAM
                                             : fates[grade_run_tests(harden, pool, mutant)];
}

static void grade_one(struct harden *harden, struct sandbox_pool *pool, size_t index, void *context)
{
    struct mutant **round = context;
    struct mutant *mutant = round[index];
    mutant->record.fate = find_fate(harden, pool, mutant, round[0]);
    if (mutant->record.fate != FATE_SURVIVOR)
        program_free(&mutant->program);
}

static double cost_of(const struct harden *harden, const struct original *original)
{
    int64_t tests_us = 0;
    for (size_t i = 0; i < harden->test_count; i++)
        tests_us += original->baselines[harden->tests[i]].cpu_us;
    int64_t units = tests_us / (UNIT_MS * MS_US);
    return fmax(original->bundle.language->harden.mutation_cost, 1) + (double)units;
}

static size_t graded_count(const struct original *original)
{
    size_t graded = 0;
    for (size_t at = 0; at < original->mutant_count; at++)
        graded += original->mutants[at].record.fate != FATE_UNGRADED;
    return graded;
}

/* Of those with mutants left, the one with the least work so far, the cheapest first; or NULL. */
static struct original *next_original(const struct harden *harden)
{
    struct original *chosen = NULL;
    double least = INFINITY;
    for (size_t i = 0; i < harden->original_count; i++) {
        struct original *original = &harden->originals[i];
        size_t graded = graded_count(original);
        double work = (double)(graded + 1) * cost_of(harden, original);
        if (graded < original->mutant_count && !original->failed_test && work < least) {
            chosen = original;
            least = work;
        }
    }
    return chosen;
}

bool grade_has_work(const struct harden *harden)
{
    return next_original(harden);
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
        if (mutant->record.fate == FATE_SURVIVOR && mutant->slowdown > 0 &&
            !*mutant->record.products.hex && mutant->record.inputs_met >= INPUTS_BEFORE_BUILDING)
            *PUSH(lasting, count) = mutant;
    }
    harden_each(harden, 0, count, build_alone, lasting);
    drop_repeats(lasting, count);
}

void grade_some(struct harden *harden)
{
    EACH_IN (done, harden->originals, harden->original_count) {
        if (!harden->round && graded_count(done) == done->mutant_count && done->mutant_count &&
            grade_original(harden, done))
            combine_mutants(harden, done, done->mutant_count);
    }
    build_lasting_survivors(harden);
    struct original *original = next_original(harden);
    if (!original || !grade_original(harden, original))
        return;
    int64_t growth = LESSER(1 + harden->round / ROUNDS_PER_GROWTH, MOST_GROWTH);
    size_t most = (size_t)ceil((double)(growth * ROUND_COST) / cost_of(harden, original));
    SCOPED(drop_memory) struct mutant **round = xcalloc(most, sizeof(struct mutant *));
    size_t count = 0;
    for (size_t i = 0; i < original->mutant_count && count < most; i++) {
        if (original->mutants[i].record.fate != FATE_UNGRADED)
            continue;
        combine_mutants(harden, original, i);
        round[count++] = &original->mutants[i];
    }
    harden_each(harden, 0, count, grade_one, round);
    drop_repeats(round, count);
}
