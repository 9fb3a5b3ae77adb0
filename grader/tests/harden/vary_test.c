/* Editing inputs without knowing their format. */
#include "base/text.h"
#include "harden/vary.h"
#include "tests/support/fixture.h"
#include "tests/support/suite.h"

enum { MOST_N = 100, MOST_VALUE = 1000000, SEEDS = 90 };

enum shape { LIST_OF_NUMBERS, PERMUTATION, TREE_OF_EDGES };

/* What a validator for one shape of input has met. */
struct seen {
    enum shape shape;
    int64_t n, greatest;
};

static int64_t root_of(const int64_t *parents, int64_t node)
{
    while (parents[node])
        node = parents[node];
    return node;
}

static bool is_valid(void *context, const struct buffer *input)
{
    struct seen *seen = context;
    char *at = (char *)buffer_text(input);
    int64_t marks[MOST_N + 1] = {0};
    int64_t n = seen->n = strtoll(at, &at, 10);
    seen->greatest = 0;
    if (n < 1 || n > MOST_N)
        return false;
    for (int64_t i = seen->shape == TREE_OF_EDGES; i < n; i++) {
        int64_t value = strtoll(at, &at, 10);
        seen->greatest = GREATER(seen->greatest, value);
        if (value < 1 || value > (seen->shape == LIST_OF_NUMBERS ? MOST_VALUE : n) ||
            (seen->shape == PERMUTATION && marks[value]++))
            return false;
        if (seen->shape != TREE_OF_EDGES)
            continue;
        int64_t other = strtoll(at, &at, 10);
        if (other < 1 || other > n || root_of(marks, value) == root_of(marks, other))
            return false;
        marks[root_of(marks, value)] = root_of(marks, other);
    }
    return !at[strspn(at, BLANKS)];
}

START_TEST(edits_stay_valid_and_reach_the_bounds)
{
    static const char *const models[] = {"5\n4 9 2 7 3\n", "5\n4 1 2 5 3\n",
                                         "5\n1 2\n2 3\n2 4\n5 1\n"};
    struct seen seen = {.shape = _i};
    int64_t least_n = MOST_N, most_n = 0, greatest = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
        SCOPED(buffer_free) struct buffer input = {0};
        struct variation variation = {rng_seeded(seed, 0), is_valid, &seen, .large = seed % 3 == 0};
        buffer_add_text(&input, models[_i]);
        vary_input(&variation, &input);
        ck_assert_msg(is_valid(&seen, &input), "seed %d gave %.200s", seed, input.bytes);
        least_n = LESSER(least_n, seen.n);
        most_n = GREATER(most_n, seen.n);
        greatest = GREATER(greatest, seen.greatest);
    }
    ck_assert_int_eq(least_n, 1);
    ck_assert_int_eq(most_n, MOST_N);
    ck_assert_int_eq(greatest, _i == LIST_OF_NUMBERS ? MOST_VALUE : MOST_N);
}

SUITE(vary)
{
    ADD_LOOP(edits_stay_valid_and_reach_the_bounds, TREE_OF_EDGES + 1);
}
