/* The bundled validators and generators, as the programs that the grader runs. */
#include "tests/problems/bundled.h"

struct rule {
    const char *input;
    const char *reason; /* NULL if the input is valid */
    const char *group;
};

static struct ran validate(const char *validator, const char *input, const char *group)
{
    return command_run((struct launch){.argv = LIST(validator, group ? "--group" : NULL, group),
                                       .input = put("input", input)});
}

static void expect_rules(const char *validator, const struct rule *rules, size_t count)
{
    for (const struct rule *rule = rules; rule < rules + count; rule++) {
        struct ran ran = validate(validator, rule->input, rule->group);
        ck_assert_msg(ran.status == (rule->reason ? 3 : 0), "status %d (%s) for: %.200s",
                      ran.status, ran.err, rule->input);
        if (rule->reason)
            ASSERT_HAS(ran.err, rule->reason);
    }
    struct ran ran = validate(validator, rules[0].input, "10");
    ck_assert_int_eq(ran.status, 2);
    ASSERT_HAS(ran.err, "usage: validator");
}

START_TEST(time_zones_rules_each_reject_something)
{
    static const struct rule rules[] = {
        {"2\n1 59\n0 0\n", NULL, NULL},
        {"", "line 1: wanted n, found the end of the file", NULL},
        {"0\n", "line 1: n is 0, wanted 1..100000", NULL},
        {"100001\n", "n is 100001", NULL},
        {"4294967297\n0 0\n", "n is 4294967297", NULL},
        {"1111111111111111111111111111111111111111\n", "111..., wanted 1..100000", NULL},
        {"+1\n0 0\n", "n is \"+1\", wanted a plain integer", NULL},
        {UTF8_BOM "1\n0 0\n", "n is \"\\xEF\\xBB\\xBF1\"", NULL},
        {"1\r\n0 0\r\n", "line 1: wanted a line end after n, found a carriage return", NULL},
        {"1\n0 05\n", "line 2: the minute is \"05\"", NULL},
        {"1\n-0 5\n", "line 2: the hour is \"-0\"", NULL},
        {"1\n0  5\n", "line 2: wanted the minute, found a space", NULL},
        {"1\n0\t5\n", "wanted a space after the hour, found a tab", NULL},
        {"1\n0 5 \n", "wanted a line end after the minute, found a space", NULL},
        {"1\n0 5", "line 2: wanted a line end after the minute, found the end", NULL},
        {"1\n\n0 5\n", "line 2: wanted the hour, found a line end", NULL},
        {"1\n0 5\n\n", "line 3: wanted the end of the file, found a line end", NULL},
        {"2\n0 5\n", "line 3: wanted the hour, found the end of the file", NULL},
        {"2\n0 0\n2 0\n", "line 3: the hour is 2, wanted 0..1", NULL},
        {"1\n0 60\n", "the minute is 60, wanted 0..59", NULL},
        {"2\n0 1\n0 2\n", "line 3: hour 0 is also on line 2", NULL},
    };
    expect_rules(compile_tool("time-zones", "validator"), rules, COUNT_OF(rules));
}

START_TEST(clock_gallery_rules_each_reject_something)
{
    static const struct rule rules[] = {
        {"2\n00:00:00\n23:59:59\n-43199 43200\n", NULL, NULL},
        {"0\n\n", "n is 0, wanted 1..1000", NULL},
        {"1001\n", "n is 1001", NULL},
        {"1\n24:00:00\n0\n", "line 2: the clock is \"24:00:00\"", NULL},
        {"1\n00:60:00\n0\n", "the clock is", NULL},
        {"1\n00:00:60\n0\n", "the clock is", NULL},
        {"1\n1:00:00\n0\n", "the clock is", NULL},
        {"1\n01.00.00\n0\n", "the clock is", NULL},
        {"1\n01:0a:00\n0\n", "the clock is", NULL},
        {"1\n01:00:00 0\n", "wanted a line end after the clock", NULL},
        {"2\n01:00:00\n01:00:00\n0 1\n", "line 3: 01:00:00 is also on line 2", NULL},
        {"1\n01:00:00\n-43200\n", "line 3: an offset is -43200, wanted -43199..43200", NULL},
        {"1\n01:00:00\n43201\n", "an offset is 43201", NULL},
        {"2\n01:00:00\n02:00:00\n-5 -5\n", "line 4: cities 1 and 2 both have offset -5", NULL},
        {"2\n01:00:00\n02:00:00\n0\n1\n", "wanted a space after an offset", NULL},
        {"1\n01:00:00\n0\n0\n", "line 4: wanted the end of the file", NULL},
    };
    expect_rules(compile_tool("clock-gallery", "validator"), rules, COUNT_OF(rules));
}

#define FOUR "4\n2 2 1 1\n"

START_TEST(heartbeat_rules_each_reject_something)
{
    static const struct rule rules[] = {
        {FOUR, NULL, NULL},
        {FOUR "1011\n", NULL, "6"},
        {FOUR "1011\n0111\n1011\n1001\n1010\n", NULL, "5"},
        {"2\n0 0\n", "n is 2, wanted 3..100000", NULL},
        {"100001\n", "n is 100001", "9"},
        {"3\n1 0 1\n", "line 2: a distance is 0, wanted 1..1", NULL},
        {"4\n1 3 1 1\n", "a distance is 3, wanted 1..2", NULL},
        {"3\n1 1 1 1\n", "wanted a line end after a distance", NULL},
        {"4\n1 2 2 1\n", "line 2: no permutation has these distances", NULL},
        {FOUR "\n", "line 3: wanted 0 or 1 as character 1 of a hint, found a line end", NULL},
        {FOUR "1021\n", "character 3 of a hint", NULL},
        {FOUR "10110\n", "wanted a line end after the n characters", NULL},
        {FOUR "1001\n", "line 3: no solution has this shortest path", NULL},
        {FOUR "0111\n", "no solution has this shortest path", NULL},
        {FOUR "1011\n0111\n", "line 5: wanted 0 or 1 as character 1", NULL},
        {FOUR "1011\n1011\n", "line 4: the path visits the removed position 1", NULL},
        {FOUR "1011\n0011\n", "line 4: the path does not join the first and last", NULL},
        {FOUR "1011\n0101\n", "line 4: the path has length 1, but b_1 is 2", NULL},
        {"5\n2 2 2 1 1\n10011\n01011\n10101\n", "removing position 2 cannot change the path at 3",
         NULL},
        {FOUR "1011\n0111\n1011\n1001\n1010\n1010\n", "line 8: wanted the end of the file", NULL},
        {"8\n1 1 1 1 1 1 1 1\n", "n is 8, wanted 3..7", "1"},
        {FOUR, "b_1 is 2, but this subtask has only ones", "2"},
        {"89999\n", "wanted 90000..100000", "3"},
        {"89999\n", "wanted 90000..100000", "4"},
        {FOUR "1011\n", "this subtask has all n + 1 hint lines", "5"},
        {FOUR, "this subtask has exactly one hint line", "6"},
        {"101\n", "wanted 3..100", "5"},
        {"101\n", "wanted 3..100", "6"},
        {"99\n", "wanted 100..100", "7"},
        {"101\n", "wanted 100..100", "7"},
        {"101\n", "wanted 3..100", "8"},
    };
    const char *validator = compile_tool("heartbeat", "validator");
    expect_rules(validator, rules, COUNT_OF(rules));

    const char *generator = compile_tool("heartbeat", "generator");
    const char *ends = RUN(generator, "1", "90000", "uniform", "ends").out;
    const char *near_ends = RUN(generator, "1", "90000", "uniform", "near-ends").out;
    const struct rule large[] = {
        {ends, NULL, "3"},
        {near_ends, NULL, "4"},
        {near_ends, "no solution has a_1 = 1 and a_n = n", "3"},
        {ends, "no solution has a_2 = 1 and a_(n-1) = n", "4"},
    };
    expect_rules(validator, large, COUNT_OF(large));

    ASSERT_HAS(RUN(generator, "1", "90000", "all-hints").err, "use a size up to 5000");
    for (int seed = 0; seed < 60; seed++) {
        const char *input = RUN(generator, text("%d", seed), text("%d", seed / 2), "all-hints").out;
        struct ran ran = validate(validator, input, "5");
        ck_assert_msg(ran.status == 0, "seed %d: %s", seed, ran.err);
    }
}

static const struct {
    const char *problem;
    int min_n, max_n;
} bounds[] = {{"clock-gallery", 1, 1000}, {"heartbeat", 3, 100000}, {"time-zones", 1, 100000}};

START_TEST(generators_print_valid_inputs_of_the_size_asked_for)
{
    const char *generator = compile_tool(bounds[_i].problem, "generator");
    const char *validator = compile_tool(bounds[_i].problem, "validator");
    for (int seed = 0; seed <= 150; seed++) {
        int size = seed < 150 ? seed % 15 - 1 : 2000000;
        int n = LESSER(GREATER(size, bounds[_i].min_n), bounds[_i].max_n);
        const char *input = RUN(generator, text("%d", seed), text("%d", size)).out;
        ck_assert_msg(text_starts(input, text("%d\n", n)), "seed %d: %.20s", seed, input);
        struct ran ran = validate(validator, input, NULL);
        ck_assert_msg(ran.status == 0, "seed %d: %s", seed, ran.err);
    }

    const char *first = RUN(generator, "18446744073709551615", "50").out;
    ck_assert(text_is(first, RUN(generator, "18446744073709551615", "50").out));
    ck_assert(!text_is(first, RUN(generator, "1", "50").out));
    ck_assert_int_eq(RUN(generator, "1").status, 2);
    ck_assert_int_eq(RUN(generator, "one", "5").status, 2);
    struct ran ran = RUN(generator, "1", "5", "spiral");
    ck_assert_int_eq(ran.status, 2);
    ASSERT_HAS(ran.err, "unexpected \"spiral\"; the words are: ");
}

SUITE(bundled_validators)
{
    ADD(time_zones_rules_each_reject_something);
    ADD(clock_gallery_rules_each_reject_something);
    ADD(heartbeat_rules_each_reject_something);
    ADD_LOOP(generators_print_valid_inputs_of_the_size_asked_for, COUNT_OF(bounds));
}
