/* Raw scores, their exact sums, and their shares of the best. */
#include "model/objective.h"

#include "base/list.h"
#include "base/text.h"
#include "model/results.h"

#include <math.h>

#define DIGITS "0123456789"

enum { MOST_DIGITS = 30, FULL_SCORE = 100 }; /* a million such numbers add up within 128 bits */

__extension__ typedef __int128 wide_integer;

static const char *const names[] = {"max", "min", NULL};

const char *objective_name(enum objective objective)
{
    return objective ? names[objective - OBJECTIVE_MAX] : NULL;
}

bool objective_find(const char *name, enum objective *objective, struct error *err)
{
    size_t index = 0;
    if (!list_choose(names, name, &index, err))
        return false;
    *objective = (enum objective)(OBJECTIVE_MAX + index);
    return true;
}

/* It may end in a point and zeros. */
static bool read_whole(const char *number, wide_integer *value)
{
    const char *digits = number + (*number == '-' || *number == '+');
    size_t length = strspn(digits, DIGITS);
    const char *rest = digits + length + (digits[length] == '.');
    if (!length || length > MOST_DIGITS || rest[strspn(rest, "0")])
        return false;
    *value = 0;
    for (size_t i = 0; i < length; i++)
        *value = 10 * *value + (digits[i] - '0');
    *value = *number == '-' ? -*value : *value;
    return true;
}

static const char *write_whole(struct arena *arena, wide_integer value)
{
    char text[2 * MOST_DIGITS], *start = text + sizeof text;
    *--start = '\0';
    for (wide_integer rest = value < 0 ? -value : value; rest || !*start; rest /= 10)
        *--start = DIGITS[rest % 10];
    return arena_format(arena, "%s%s", value < 0 ? "-" : "", start);
}

/* With as few digits as give the same double. */
static const char *write_fraction(struct arena *arena, double value)
{
    const char *text = arena_format(arena, "%.15g", isfinite(value) ? value : 0);
    return !isfinite(value) || strtod(text, NULL) == value ? text
                                                           : arena_format(arena, "%.17g", value);
}

const char *raw_score_from(struct arena *arena, const char *number)
{
    wide_integer whole = 0;
    return read_whole(number, &whole) ? write_whole(arena, whole)
                                      : write_fraction(arena, strtod(number, NULL));
}

static const char *total_of(struct grading *grading)
{
    wide_integer whole_sum = 0;
    long double sum = 0;
    bool all_whole = true;
    for (size_t i = 0; i < grading->test_count; i++) {
        const char *score = grading->tests[i].raw_score ? grading->tests[i].raw_score : "0";
        wide_integer whole = 0;
        all_whole &= read_whole(score, &whole);
        whole_sum += whole;
        sum += strtold(score, NULL);
    }
    return all_whole
               ? write_whole(&grading->arena, whole_sum)
               : raw_score_from(&grading->arena, arena_format(&grading->arena, "%.15Lg", sum));
}

/* `score` and `best` are turned so that more is better. Below 0, the nearer to 0 the better. */
static double share_of(long double score, long double best)
{
    if (score >= best)
        return 1;
    return (double)fmaxl(best > 0 ? score / best : best / score, 0) + 0.0;
}

static long double merit_of(const struct grading *grading, const struct test_result *test)
{
    if (!test || !test->raw_score)
        return -INFINITY;
    return (grading->objective == OBJECTIVE_MIN ? -1 : 1) * strtold(test->raw_score, NULL);
}

static void rate(const struct results *results, struct scored_test *test)
{
    long double best = -INFINITY;
    double least = 1, most = 0;
    for (size_t i = 0; i < results->grading_count; i++)
        best = fmaxl(best, merit_of(results->gradings[i], test->results[i]));
    for (size_t i = 0; i < results->grading_count; i++) {
        const struct test_result *result = test->results[i];
        if (!result)
            continue;
        test->shares[i] =
            result->raw_score ? share_of(merit_of(results->gradings[i], result), best) : 0;
        least = fmin(least, test->shares[i]);
        most = fmax(most, test->shares[i]);
    }
    test->spread = most - least;
}

struct entry {
    const struct test_result *result;
    size_t grading;
};

static int by_name(const void *left, const void *right)
{
    return strcmp(((const struct entry *)left)->result->name,
                  ((const struct entry *)right)->result->name);
}

static int by_spread(const void *left, const void *right)
{
    const struct scored_test *a = left, *b = right;
    if (a->spread != b->spread)
        return a->spread > b->spread ? -1 : 1;
    return text_natural_order(a->name, b->name);
}

size_t objective_rate_tests(const struct results *results, const char *problem, struct arena *arena,
                            struct scored_test **tests)
{
    SCOPED(drop_memory) struct entry *entries = NULL;
    size_t entry_count = 0, count = 0, width = results->grading_count;
    for (size_t i = 0; i < width; i++) {
        const struct grading *grading = results->gradings[i];
        bool takes_part = grading->objective && text_is(grading->problem, problem);
        for (size_t at = 0; takes_part && at < grading->test_count; at++) {
            if (!grading->partial || grading->tests[at].verdict != VERDICT_SKIP)
                *PUSH(entries, entry_count) = (struct entry){&grading->tests[at], i};
        }
    }
    SORT(entries, entry_count, by_name);
    *tests = NULL;
    for (size_t i = 0; i < entry_count; i++) {
        if (!i || by_name(&entries[i - 1], &entries[i]) != 0)
            *ARENA_PUSH(arena, *tests, count) =
                (struct scored_test){.name = entries[i].result->name,
                                     .results = arena_alloc(arena, width * sizeof(void *)),
                                     .shares = arena_alloc(arena, width * sizeof(double))};
        (*tests)[count - 1].results[entries[i].grading] = entries[i].result;
    }
    for (size_t i = 0; i < count; i++)
        rate(results, &(*tests)[i]);
    SORT(*tests, count, by_spread);
    return count;
}

static void count_as_points(const struct results *results, struct grading *grading)
{
    struct set_problem *problem = results_find_problem(results, grading->problem);
    grading->score = grading->relative_score;
    grading->max_score = FULL_SCORE;
    if (problem && isinf(problem->weight))
        problem->weight = FULL_SCORE;
    if (problem)
        problem->max_score = FULL_SCORE;
}

static void relate(struct results *results, const char *problem)
{
    SCOPED(arena_free) struct arena arena = {0};
    struct scored_test *tests = NULL;
    size_t count = objective_rate_tests(results, problem, &arena, &tests);
    for (size_t i = 0; i < results->grading_count; i++) {
        struct grading *grading = results->gradings[i];
        double shares = 0, rated = 0;
        if (!grading->objective || !text_is(grading->problem, problem))
            continue;
        for (size_t at = 0; at < count; at++) {
            shares += tests[at].shares[i];
            rated += tests[at].results[i] != NULL;
        }
        grading->raw_total = total_of(grading);
        grading->relative_score = FULL_SCORE * shares / fmax(rated, 1);
        if (grading->contestant)
            count_as_points(results, grading);
    }
}

void objective_relate(struct results *results)
{
    SCOPED(list_free) struct list done = {0};
    for (size_t i = 0; i < results->grading_count; i++) {
        const struct grading *grading = results->gradings[i];
        if (!grading->objective || list_has(done.items, grading->problem))
            continue;
        list_add(&done, grading->problem);
        relate(results, grading->problem);
    }
}
