/* Heartbeat's three algorithms against brute force: f, the solver and the feasibility decision. */
#include "problems/heartbeat/families.h"
#include "problems/heartbeat/feasible.h"
#include "tests/problems/bundled.h"

int reference_main(void);
#define main reference_main
#include "solutions/heartbeat/accepted/reference.c" // NOLINT(bugprone-suspicious-include)
#undef main

/* What the permutations of one size with the same distances have between them. */
struct outcome {
    bool has_tips_at[2];
    bool has_path[1 << SMALL_N]; /* by the set of its positions */
    int distances[SMALL_N];
};

struct census {
    uint16_t *numbers; /* by code: the outcome's number from 1, or 0 */
    struct outcome *outcomes;
    size_t count;
};

static size_t distances_code(const int *distances, int size)
{
    size_t code = 0;
    for (int i = 0; i < size; i++)
        code = code * (size_t)(size - 2) + (size_t)(distances[i] - 1);
    return code;
}

static void census_free(struct census *census)
{
    free(census->numbers);
    free(census->outcomes);
}

static struct census take_census(int size)
{
    int beats[SMALL_N] = {0};
    int distances[SMALL_N] = {0};
    int keys[SMALL_N] = {0};
    first_tuple(distances, size, size - 2);
    struct census census = {xcalloc(distances_code(distances, size) + 1, sizeof(uint16_t)), NULL,
                            0};
    first_permutation(beats, size, 1);
    do {
        family_distances(beats, size, distances);
        uint16_t *number = &census.numbers[distances_code(distances, size)];
        if (*number == 0) {
            memcpy(PUSH(census.outcomes, census.count)->distances, distances, sizeof distances);
            *number = (uint16_t)census.count;
        }
        struct outcome *outcome = &census.outcomes[*number - 1];
        for (int inset = 0; inset <= 1; inset++)
            outcome->has_tips_at[inset] |= beats[inset] == 1 && beats[size - 1 - inset] == size;
        unsigned path = 0;
        for (int key = heartbeat_path(beats, size, keys); key >= 0; key--)
            path |= 1U << keys[key];
        outcome->has_path[path] = true;
    } while (next_permutation(beats, size));
    return census;
}

START_TEST(fast_f_equals_the_definition_up_to_eight)
{
    for (int size = 2; size <= 8; size++) {
        int beats[SMALL_N] = {0};
        int fast[SMALL_N] = {0};
        int slow[SMALL_N] = {0};
        first_permutation(beats, size, 1);
        do {
            family_distances(beats, size, fast);
            distances_by_definition(beats, size, slow);
            EXPECT(same_numbers(fast, slow, size), "a = %s", numbers_line(beats, size));
        } while (next_permutation(beats, size));
    }
}

START_TEST(every_feasible_input_up_to_nine_is_solved)
{
    static const size_t feasible_counts[] = {[3] = 1, 9, 32, 88, 220, 529, 1252};
    for (int size = 3; size <= 9; size++) {
        SCOPED(census_free) struct census census = take_census(size);
        ck_assert_uint_eq(census.count, feasible_counts[size]);
        for (size_t i = 0; i < census.count; i++) {
            const int *wanted = census.outcomes[i].distances;
            int beats[SMALL_N] = {0};
            int found[SMALL_N] = {0};
            EXPECT(feasible_distances(size, wanted), "refused %s", numbers_line(wanted, size));
            EXPECT(solve(size, wanted, beats) && is_permutation(beats, size, 1), "unsolved %s",
                   numbers_line(wanted, size));
            distances_by_definition(beats, size, found);
            EXPECT(same_numbers(found, wanted, size), "wrong for %s", numbers_line(wanted, size));
        }
    }
}

START_TEST(every_infeasible_input_up_to_seven_is_refused)
{
    for (int size = 3; size <= 7; size++) {
        SCOPED(census_free) struct census census = take_census(size);
        int wanted[SMALL_N] = {0};
        int beats[SMALL_N] = {0};
        first_tuple(wanted, size, 1);
        do {
            bool exists = census.numbers[distances_code(wanted, size)] != 0;
            EXPECT(feasible_distances(size, wanted) == exists &&
                       solve(size, wanted, beats) == exists,
                   "b = %s", numbers_line(wanted, size));
        } while (next_tuple(wanted, size, 1, size - 2));
    }
}

START_TEST(subtask_constraints_and_the_path_hint_are_decided_exactly)
{
    for (int size = 4; size <= 8; size++) {
        SCOPED(census_free) struct census census = take_census(size);
        for (size_t i = 0; i < census.count; i++) {
            const struct outcome *outcome = &census.outcomes[i];
            const char *shown = numbers_line(outcome->distances, size);
            for (int inset = 0; inset <= 1; inset++)
                EXPECT(feasible_with_tips_at(size, outcome->distances, inset) ==
                           outcome->has_tips_at[inset],
                       "inset %d, b = %s", inset, shown);
            for (unsigned path = 0; path < 1U << size; path++) {
                char marks[SMALL_N + 1] = "";
                for (int cell = 0; cell < size; cell++)
                    marks[cell] = path >> cell & 1 ? '1' : '0';
                struct path_claim claim = {size, outcome->distances, __builtin_popcount(path) - 1,
                                           marks};
                EXPECT(feasible_claim(&claim) == outcome->has_path[path], "path %s, b = %s", marks,
                       shown);
            }
        }
    }
}

static void solve_drawn(const struct family *family, uint64_t seed, int size)
{
    static int beats[MAX_N];
    static int wanted[MAX_N];
    static int found[MAX_N];
    struct dice dice = {seed};
    int margin = dice_one_in(&dice, 8) ? dice_between(&dice, 1, 2) : 0;
    family_draw(family, &dice, size, size < MAX_N ? margin : 0, beats);
    EXPECT(is_permutation(beats, size, 1), "%s, seed %d", family->name, (int)seed);
    family_distances(beats, size, wanted);

    bool solved = feasible_distances(size, wanted) && solve(size, wanted, beats) &&
                  is_permutation(beats, size, 1);
    if (solved)
        family_distances(beats, size, found);
    EXPECT(solved && same_numbers(found, wanted, size), "%s, seed %d, n = %d", family->name,
           (int)seed, size);

    /* Beyond brute force, the two independent decisions check each other on near misses. */
    int cell = dice_between(&dice, 0, size - 1);
    int changed = wanted[cell] + dice_between(&dice, -2, 2);
    wanted[cell] = GREATER(changed, 1);
    EXPECT(feasible_distances(size, wanted) == solve(size, wanted, beats),
           "%s changed, seed %d, n = %d", family->name, (int)seed, size);
}

START_TEST(seeded_cases_of_every_family_are_solved)
{
    const struct family *family = &heartbeat_families[_i];
    for (int seed = 0; seed < 300; seed++)
        solve_drawn(family, (uint64_t)seed, 10 + seed % 91);
    for (int seed = 300; seed < 310; seed++)
        solve_drawn(family, (uint64_t)seed, 3000 + seed);
    solve_drawn(family, 310, MAX_N);
    solve_drawn(family, 311, MAX_N);
}

SUITE(heartbeat)
{
    ADD(fast_f_equals_the_definition_up_to_eight);
    ADD(every_feasible_input_up_to_nine_is_solved);
    ADD(every_infeasible_input_up_to_seven_is_refused);
    ADD(subtask_constraints_and_the_path_hint_are_decided_exactly);
    ADD_LOOP(seeded_cases_of_every_family_are_solved, COUNT_OF(heartbeat_families));
}
