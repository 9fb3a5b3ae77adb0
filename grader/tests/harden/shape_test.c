/* Learning the shape of inputs, and writing new ones from it. */
#include "base/text.h"
#include "harden/shape/plan.h"
#include "tests/support/fixture.h"
#include "tests/support/suite.h"

enum { MOST_SAMPLES = 4, SEEDS = 150 };

static const struct example {
    const char *description;
    const char *samples[MOST_SAMPLES];
} examples[] = {
    {"n\na[n]\n", {"1\n-7\n", "3\n4 90 4\n", "5\n1 -3 2 2 8\n"}},
    {"n m\nm lines: u v a\n",
     {"2 0\n", "3 2\n1 2 50\n3 2 7\n", "4 5\n1 2 9\n4 2 9\n1 3 1\n3 4 60\n4 1 5\n"}},
    {"n\nn-1 lines: u v\n", {"2\n0 1\n", "5\n0 1\n2 1\n1 4\n3 0\n"}},
    {"n\na[n-1]\n", {"1\n\n", "3\n1 1\n", "6\n1 2 1 4 5\n"}},
    {"n m\nn lines: s (m letters)\n", {"1 2\nST\n", "2 3\nS#.\n#.T\n", "3 4\n..T#\n#S..\n....\n"}},
    {"n m\nn lines: a[m]\n", {"1 3\n7 80 9\n", "3 2\n10 20\n30 40\n50 5\n"}},
    {"t\nt cases:\n  n k\n  a[n]\n", {"1\n2 50\n7 9\n", "3\n1 8\n5\n4 70\n1 9 3 3\n2 6\n8 8\n"}},
    {"t\nt cases:\n  n\n  s (n letters)\n", {"1\n1\nb\n", "1\n4\nabba\n", "1\n6\ncabcab\n"}},
    {"n m\na[n]\nm lines: l r\n", {"2 1\n70 8\n1 2\n", "4 3\n9 1 9 50\n2 2\n1 4\n3 4\n"}},
    {"n\nn lines: add a, or pop\n", {"2\nadd 70\npop\n", "5\nadd 1\nadd 90\npop\nadd 1\npop\n"}},
    {"n\nn lines: m a[m]\n", {"2\n1 70\n3 8 9 60\n", "3\n0\n2 50 40\n5 9 8 70 6 50\n"}},
    {"n\nn lines: a b\n", {"1\n0.5 -2\n", "3\n10.25 7\n-3 1.5\n0.75 0\n"}},
    {"n\na[n]\nm lines: s (n letters)\n",
     {"3\n1 1 1\n", "4\n2 2 1 1\n0111\n",
      "10\n1 2 3 4 5 6 7 8 9 9\n0101101110\n1000000001\n0000000000\n"}},
    {"s\n", {"abc\n", "zzzzzzzzzy\n", "hello\n"}},
    {"t cases:\n  n\n  a[n]\n0\n", {"2\n70 8\n0\n", "3\n9 1 50\n1\n4\n2\n6 6\n0\n"}},
    {"n\nn lines: s\n", {"1\n08:15\n", "3\n23:59\n00:00\n12:30\n"}},
    {"k x\n", {"-9223372036854775807 9223372036854775807\n", "9223372036854775807 -5\n"}},
};

static struct arena arena;

static struct shape learn(const struct example *example, struct profile *all)
{
    struct buffer samples[MOST_SAMPLES] = {0};
    struct shape shape;
    struct profile one;
    size_t count = 0;
    for (; count < MOST_SAMPLES && example->samples[count]; count++)
        samples[count] =
            (struct buffer){(char *)example->samples[count], strlen(example->samples[count]), 0};
    ck_assert_msg(shape_learn(samples, count, &arena, &shape), "no shape for %s",
                  buffer_text(samples));
    profile_clear(all);
    for (size_t i = 0; i < count; i++) {
        ck_assert(profile_measure(&shape, &samples[i], &one));
        profile_merge(all, &one);
    }
    return shape;
}

START_TEST(the_usual_shapes_are_learned_and_written)
{
    struct profile all, one;
    struct shape shape = learn(&examples[_i], &all);
    SCOPED(drop_text) char *description = shape_describe(&shape);
    ck_assert_str_eq(description, examples[_i].description);
    for (int seed = 0; seed < SEEDS; seed++) {
        SCOPED(buffer_free) struct buffer input = {0};
        struct rng rng = rng_seeded(seed, 0);
        struct plan plan = plan_ordinary(&shape, &all, seed % PLAN_VARIANTS);
        plan_random_sizes(&shape, &all, 8, &rng, &plan);
        plan_random_values(&shape, &rng, &plan);
        ck_assert(plan_write(&shape, &all, &plan, MIB, &input));
        ck_assert_msg(profile_measure(&shape, &input, &one), "seed %d gave %s", seed, input.bytes);
    }
    arena_free(&arena);
}

/* A tree with 400 vertices, a permutation, and a sorted list. */
START_TEST(what_all_samples_keep_to_is_kept_at_any_size)
{
    enum { N, PERMUTATION, SORTED, FROM, SIZE = 400 };
    static const struct example example = {
        .samples = {"2\n2 1\n7 7\n1 2\n", "5\n3 1 5 2 4\n-9 0 0 8 900\n1 2\n3 2\n2 5\n4 1\n"}};
    struct profile all, one;
    struct shape shape = learn(&example, &all);
    all.fields[N].values.most = SIZE;
    for (int seed = 0; seed < SEEDS; seed++) {
        SCOPED(buffer_free) struct buffer input = {0};
        struct rng rng = rng_seeded(seed, 0);
        struct plan plan = plan_ordinary(&shape, &all, 0);
        plan_most_sizes(&shape, &all, &plan);
        plan_random_values(&shape, &rng, &plan);
        ck_assert(plan_write(&shape, &all, &plan, MIB, &input));
        ck_assert(profile_measure(&shape, &input, &one));
        ck_assert_int_eq(one.fields[PERMUTATION].values.least, 1);
        ck_assert_int_eq(one.fields[PERMUTATION].values.most, SIZE);
        ck_assert(!(one.fields[PERMUTATION].traits & TRAIT_REPEAT));
        ck_assert(!(one.fields[SORTED].traits & TRAIT_FALL));
        ck_assert(!(one.fields[FROM].traits & (TRAIT_CYCLE | TRAIT_DISCONNECTED)));
        ck_assert(!plan_write(&shape, &all, &plan, SIZE, &input));
    }
    arena_free(&arena);
}

START_TEST(the_traits_of_edges_are_told_apart)
{
    static const struct {
        int64_t from[3], to[3], vertices;
        unsigned traits;
    } graphs[] = {
        {{1, 2, 2}, {2, 3, 4}, 4, 0},
        {{1, 2, 2}, {2, 3, 4}, 5, TRAIT_DISCONNECTED},
        {{1, 2, 3}, {2, 3, 1}, 3, TRAIT_CYCLE},
        {{1, 2, 3}, {2, 3, 3}, 3, TRAIT_CYCLE | TRAIT_LOOP},
        {{1, 2, 1}, {2, 3, 2}, 3, TRAIT_CYCLE | TRAIT_REPEATED_EDGE},
        {{1, 2, 2}, {2, 3, 1}, 3, TRAIT_CYCLE | TRAIT_REVERSED_EDGE},
    };
    for (size_t i = 0; i < COUNT_OF(graphs); i++) {
        struct edges edges = {(int64_t *)graphs[i].from, (int64_t *)graphs[i].to, 3};
        ck_assert_uint_eq(edges_traits(edges, graphs[i].vertices), graphs[i].traits);
    }
}

SUITE(shape)
{
    ADD_LOOP(the_usual_shapes_are_learned_and_written, COUNT_OF(examples));
    ADD(what_all_samples_keep_to_is_kept_at_any_size);
    ADD(the_traits_of_edges_are_told_apart);
}
