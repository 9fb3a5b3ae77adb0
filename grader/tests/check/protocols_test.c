/* Each checker protocol, the scales of scores, and what a checker quotes from the output. */
#include "base/text.h"
#include "tests/support/judging.h"
#include "tests/support/suite.h"

#define IN_POINTS ", \"checker_score\": \"points\""
#define LONG_LOG "seq 2000 >&2; "
#define TRACE "Traceback (most recent call last):\n  File \"c.py\", line 1\nIndexError\n"

/* The test's answer is 42, and it is worth 100 points. */
static const struct {
    const char *protocol, *checker, *output, *verdict;
    double score;
    const char *message;
} check_results[] = {
    {"testlib", "cat $2 >&2; exit 1", "partially correct (100)", "WA", 0, NULL},
    {"testlib", "echo $(cat $2) >&2; exit 1", "partially\ncorrect (1)", "WA", 0, NULL},
    {"testlib", "cat $2 >&2; exit 2", "points 100", "WA", 0, NULL},
    {"testlib", "cat $2 >&2", "partially correct (5)", "AC", 100, NULL},
    {"testlib", "echo 'partially correct (50)' >&2", "partially correct (50)", "AC", 50, NULL},
    {"testlib", "echo 'partially correct (1)' >&2; exit 1", "41", "AC", 1, NULL},
    {"testlib", "echo 'partially correct (30)' >&2; exit 80", "41", "AC", 30, NULL},
    {"testlib", "cat $2 >&2; exit 9", "partially correct (100)", "JE", 0, "status 9"},
    {"testlib", "echo points 10 >&2; cat $2 >&2; exit 7", "points 100", "AC", 10, NULL},
    {"testlib", "echo points 10 >&2; cat $2 >&2; exit 7", "points 2", "AC", 10, NULL},
    {"testlib", "echo points 10 >&2; cat $2 >&2; exit 7", "points 10\npoints 90", "AC", 10, NULL},
    {"testlib", LONG_LOG "echo points 40 fair >&2; exit 7", "41", "AC", 40, "points 40 fair"},
    {"testlib", LONG_LOG "echo wrong answer too low >&2; exit 1", "41", "WA", 0, "too low"},
    {"testlib", "echo off by one; exit 1", "41", "WA", 0, "off by one"},
    {"testlib", "cat $2 >&2; exit 1", TRACE, "WA", 0, NULL},
    {"testlib", LONG_LOG "exec python3 -c '[][0]'", "42", "JE", 0, "IndexError"},
    {NULL, "echo 0.0", "41", "JE", 0, "--protocol"},
    {NULL, "echo usage: check ANSWER OUTPUT >&2", "41", "JE", 0, "usage: check"},
    {NULL, "grep -q '^[0-9]' $2 || exit 3; echo NO", "41", "JE", 0, "--protocol"},
    {NULL, "grep -q '^[0-9]' $2 || exit 3; echo right; cmp -s $2 $3", "42", "AC", 100, NULL},
    {NULL, "cmp -s $2 $3 || echo Wrong answer >&2", "41", "JE", 0, "--protocol"},
    {"testlib", "echo anything goes", "41", "AC", 100, NULL},
    {"testlib", "echo 0; cmp -s $2 $3", "42", "AC", 100, NULL},
    {NULL, "cmp -s $2 $3 && echo 1.0 || echo 0.0", "42", "JE", 0, "--protocol"},
    {NULL, "cmp -s $2 $3 && echo YES || echo NO", "41", "JE", 0, "--protocol"},
    {NULL, "echo looks fine; cmp -s $2 $3", "42", "AC", 100, NULL},
    {"cms", "echo 0.25; echo $(cat $2 $3) >&2", "41", "AC", 25, "42 41"},
    {"cms", "echo 0; echo translate:wrong >&2", "41", "WA", 0, "not correct"},
    {"cms", "echo 1.5", "41", "JE", 0, "is the most"},
    {"cms", "echo fine", "41", "JE", 0, "a score on standard output"},
    {"cms", "echo 1; exit 1", "41", "JE", 0, "status 1"},
    {"sinol", "echo OK; cat $2; echo 100/4", "41", "AC", 25, "41"},
    {"sinol", "echo OK", "41", "AC", 100, NULL},
    {"sinol", "echo WRONG; echo too low; exit 1", "41", "WA", 0, "too low"},
    {"sinol", "exit 1", "41", "JE", 0, "OK or WRONG"},
    {"lemon", "echo $(($4 / 5)) >$5; cat $2 >$6", "41", "AC", 20, "41"},
    {"lemon", "true", "41", "JE", 0, "score file"},
    {"hydro", "echo points 50 >&2; exit 7", "41", "AC", 50, NULL},
    {"uoj", "echo points 0.5 >&2; exit 7", "41", "AC", 50, NULL},
    {"hustoj", "exit $(cat $3)", "41", "WA", 0, NULL},
    {"qduoj", "[ $# = 2 ] && grep -q 41 $2", "41", "AC", 100, NULL},
    {"syzoj", "cat user_out", "41", "AC", 41, NULL},
    {"dmoj", "exit 2", "41", "JE", 0, "status 2"},
    {"coci", "echo partial 3/4 >&2; cat $2 >&2; exit 7", "partial 4/4", "AC", 75, NULL},
    {"peg", "cat $2; echo 82", "41", "AC", 50, NULL},
};

/* An output-only problem needs no program to be built. */
static const cJSON *judge_output(const char *keys, const char *checker, const char *output)
{
    put("sum/problem.json", text("{\"kind\": \"output-only\", \"scoring\": \"sum\"%s}", keys));
    put("sum/checker.sh", checker);
    struct ran ran = GRADER("judge", "--json", sum_problem(), put("1.out", text("%s\n", output)));
    ck_assert_msg(*ran.out, "%s", ran.err);
    return document(ran.out);
}

START_TEST(a_checkers_answer_gives_the_verdict_and_score)
{
    const char *protocol = check_results[_i].protocol;
    const char *scale = protocol && text_is(protocol, "testlib") ? IN_POINTS : "";
    const cJSON *result =
        at(judge_output(protocol ? text(", \"protocol\": \"%s\"%s", protocol, scale) : "",
                        check_results[_i].checker, check_results[_i].output),
           "results/0");
    ASSERT_VERDICT(result, check_results[_i].verdict);
    ck_assert_double_eq_tol(number_at(result, "score"), check_results[_i].score, 1e-9);
    if (check_results[_i].message)
        ASSERT_HAS(text_at(result, "tests/0/message"), check_results[_i].message);
}

START_TEST(one_scale_holds_for_every_number)
{
    const char *checker = "echo points $(cat $2) >&2; exit 7";
    static const struct {
        const char *scale, *number;
        double score;
    } cases[] = {
        {"percent", "1", 1}, {"percent", "50", 50}, {"points", "0.5", 0.5}, {"share", "1", 100}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const cJSON *results = judge_output(text(", \"checker_score\": \"%s\"", cases[i].scale),
                                            checker, cases[i].number);
        ck_assert_double_eq(number_at(results, "results/0/score"), cases[i].score);
        ck_assert_ptr_null(at(results, "findings/0"));
    }
    const cJSON *unstated = judge_output("", checker, "1");
    ASSERT_VERDICT(at(unstated, "results/0"), "JE");
    ASSERT_HAS(text_at(unstated, "results/0/tests/0/message"), "\"checker_score\"");
}

START_TEST(only_the_full_score_passes_a_test_without_partial_scores)
{
    static const char *const cases[][3] = {
        {"", "echo points 30 >&2; exit 7", "JE"},
        {"", "echo points 0 >&2; exit 7", "WA"},
        {IN_POINTS, "echo points 30 >&2; exit 7", "WA"},
        {IN_POINTS, "echo points 100 >&2; exit 7", "AC"},
        {", \"protocol\": \"cms\"", "echo 30", "JE"},
        {", \"protocol\": \"kattis\"", "echo 30 >$3/score.txt; exit 42", "WA"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        put("sum/problem.json", text("{\"kind\": \"output-only\"%s}", cases[i][0]));
        put("sum/checker.sh", cases[i][1]);
        ASSERT_VERDICT(JUDGE(sum_problem(), put("1.out", "41\n")), cases[i][2]);
    }
}

#define POLYGON_XML                                                                                \
    "<problem><judging input-file='' output-file='' %s><testset name='tests'>"                     \
    "<time-limit>5000</time-limit><input-path-pattern>%%d</input-path-pattern>"                    \
    "<answer-path-pattern>%%d.a</answer-path-pattern><tests><test points='40' group='a'/></tests>" \
    "<groups><group name='a' points='40' points-policy='complete-group'/></groups></testset>"      \
    "</judging><assets><checker type='testlib'><source path='c.sh'/></checker></assets></problem>"

START_TEST(a_polygon_group_earns_the_part_that_the_checker_gives)
{
    put("p/1", "");
    put("p/1.a", "");
    put("p/c.sh", "echo points 10 >&2; exit 7");
    put("p/problem.xml",
        text(POLYGON_XML, _i ? "treat-points-from-checker-as-percent='true'" : ""));
    ck_assert_double_eq(number_at(JUDGE("p", put("a.py", "")), "score"), _i ? 4 : 10);
}

START_TEST(a_part_of_the_score_on_a_kattis_sample_is_no_failure)
{
    put("p/problem.yaml",
        "problem_format_version: 2025-09\ntype: scoring\nname: x\nlimits: {time_limit: 5}\n");
    EACH (name, LIST("sample/1.in", "sample/1.ans", "secret/1.in", "secret/1.ans"))
        put(text("p/data/%s", *name), *name);
    put("p/data/secret/test_group.yaml", "require_pass: sample\n");
    put("p/output_validator/v.sh", "echo 0.5 >$3/score_multiplier.txt; exit 42");
    const cJSON *result = JUDGE("p", put("a.py", ""));
    ASSERT_VERDICT(result, "AC");
    ck_assert_double_eq(number_at(result, "score"), 50);
}

SUITE(protocols)
{
    ADD_LOOP(a_checkers_answer_gives_the_verdict_and_score, COUNT_OF(check_results));
    ADD(only_the_full_score_passes_a_test_without_partial_scores);
    ADD(one_scale_holds_for_every_number);
    ADD_LOOP(a_polygon_group_earns_the_part_that_the_checker_gives, 2);
    ADD(a_part_of_the_score_on_a_kattis_sample_is_no_failure);
}
