/* Rules that a package states, and marks that must not rest on a stale file or a busy machine. */
#include "tests/commands/classroom.h"
#include "tests/support/judging.h"
#include "tests/support/packages.h"

#define BURNS(seconds)                                                                             \
    "#include <stdio.h>\n#include <time.h>\n"                                                      \
    "int main(void) { while (clock() < CLOCKS_PER_SEC * " seconds ") {} puts(\"42\"); }\n"

static void assert_refused(struct ran ran, const char *reason)
{
    ck_assert_msg(ran.status == 2, "status %d: %s%s", ran.status, ran.out, ran.err);
    ASSERT_HAS(text("%s%s", ran.out, ran.err), reason);
}

START_TEST(a_cms_subtask_needs_every_outcome_within_its_threshold)
{
    const char *head = "name: t\ntime_limit: 5\ninfile: ''\noutfile: ''\nn_input: 2\n"
                       "score_type: GroupThreshold\nscore_type_parameters: ";
    TREE("t", "input/input0.txt", "a", "output/output0.txt", "", "input/input1.txt", "b",
         "output/output1.txt", "", "check/checker.py",
         "import sys\nprint(open(sys.argv[3]).read())", "task.yaml",
         text("%s[[30, 1, 0.5], [70, 1, 20]]\n", head));
    static const struct {
        const char *outcome;
        double score;
    } cases[] = {{"0.5", 100}, {"17", 70}, {"0", 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        put("a.py", text("print(%s)", cases[i].outcome));
        ck_assert_double_eq(number_at(JUDGE("t", "a.py"), "score"), cases[i].score);
    }
    put("t/task.yaml", text("%s[[100, 2]]\n", head));
    assert_refused(GRADER("judge", "t", "a.py"), "GroupThreshold needs");
}

START_TEST(an_oi_test_earns_less_from_half_the_limit_on)
{
    TREE("abc", "in/abc1a.in", "", "out/abc1a.out", "42\n", "config.yml",
         "sinol_task_id: abc\nsinol_contest_type: oi\ntime_limit: 400\nscores: {1: 100}\n");
    const cJSON *result = JUDGE("abc", put("a.c", BURNS("0.22")));
    ASSERT_VERDICT(result, "AC");
    double share = (400 - number_at(result, "tests/0/time_ms")) / 200;
    ck_assert_double_eq_tol(number_at(result, "score"), 0.5 + 99 * share, 1);
    ck_assert_double_eq(number_at(JUDGE("abc", "a.c", "--time-limit=5"), "score"), 100);
}

START_TEST(a_kattis_package_takes_only_its_languages)
{
    TREE("k", "data/secret/1.in", "", "data/secret/1.ans", "42\n", "problem.yaml",
         "problem_format_version: 2025-09\nlanguages: [c, java]\nlimits: {time_limit: 5}\n");
    const cJSON *result = JUDGE("k", put("a.py", "print(42)"));
    ASSERT_VERDICT(result, "CE");
    ASSERT_HAS(text_at(result, "compile/message"), "its languages are: c, java");
    ASSERT_VERDICT(JUDGE("k", put("a.c", BURNS("0"))), "AC");
    ck_assert_int_eq(GRADER("export", "k", "--format=kattis", "--to=copy").status, 0);
    ASSERT_VERDICT(JUDGE("copy", "a.py"), "CE");
}

START_TEST(a_tolerance_that_accepts_anything_is_refused)
{
    put("a.py", "print(0)");
    assert_refused(GRADER("judge", sum_problem(), "a.py", "--float-tolerance=1"), "accepts 0");
    ASSERT_VERDICT(JUDGE("sum", "a.py", "--absolute-tolerance=50"), "AC");
}

START_TEST(a_narrow_time_out_is_not_reused_but_a_clear_one_is)
{
    put("class/ada/sum.c", BURNS("0.11"));
    put("class/bob/sum.c", BURNS("1"));
    BATCH(0, sum_problem(), "class", "--time-limit=0.1");
    const cJSON *root = BATCH(0, "sum", "class", "--time-limit=0.1");
    ck_assert_str_eq(verdicts_in(root), "TLE TLE");
    ck_assert(cJSON_IsFalse(at(root, "results/0/reused")));
    ck_assert(cJSON_IsTrue(at(root, "results/1/reused")));
}

START_TEST(a_stale_answer_makes_no_marks)
{
    const char *reference = "q/solutions/accepted/sum.py";
    TREE("q", "problem.json", "{}", "tests/sample/1.in", "1 2\n");
    put(reference, "print(sum(map(int, input().split())))");
    ck_assert_int_eq(GRADER("generate", "q").status, 0);
    ASSERT_VERDICT(JUDGE("q", reference), "AC");
    put(reference, "print('', sum(map(int, input().split())))"); /* its output still fits */
    ASSERT_VERDICT(JUDGE("q", reference), "AC");
    put("q/tests/sample/1.in", "5 6\n");
    assert_refused(GRADER("judge", "q", reference), "1.ans: it is stale");
    put("class/ada/q.py", get(reference));
    assert_refused(GRADER("batch", "q", "class"), "grader generate");
}

START_TEST(a_generator_that_makes_nothing_or_always_the_same_proves_nothing)
{
    TREE("q", "problem.json", "{}", "tests.txt", "one gen.sh\n", "gen.sh", "echo no such file >&2",
         "solutions/accepted/a.py", "print(0)");
    assert_refused(GRADER("judge", "q", put("a.c", BURNS("0"))), "made an empty input");
    struct ran ran =
        GRADER("stress", "a.c", "--reference=a.c", "--generator=q/gen.sh", "--runs=10");
    ck_assert_int_eq(ran.status, 3);
    ASSERT_HAS(ran.out, "same input");
}

SUITE(declared)
{
    ADD(a_cms_subtask_needs_every_outcome_within_its_threshold);
    ADD(an_oi_test_earns_less_from_half_the_limit_on);
    ADD(a_kattis_package_takes_only_its_languages);
    ADD(a_tolerance_that_accepts_anything_is_refused);
    ADD(a_narrow_time_out_is_not_reused_but_a_clear_one_is);
    ADD(a_stale_answer_makes_no_marks);
    ADD(a_generator_that_makes_nothing_or_always_the_same_proves_nothing);
}
