/* Raw scores without answers, AtCoder's tools, and inputs that are only run. */
#include "base/text.h"
#include "tests/commands/classroom.h"
#include "tests/support/hosts.h"
#include "tests/support/judging.h"
#include "tests/support/packages.h"

/* It prints the word of its input that has this index. */
static const char *picks(const char *path, int index)
{
    return put(path, text("print(input().split()[%d])", index));
}

static void put_inputs(const char *folder)
{
    put(text("%s/0000.txt", folder), "18446744073709551615 18446744073709551614\n");
    put(text("%s/0001.txt", folder), "10 40\n");
    put(text("%s/0002.txt", folder), "7 0\n");
}

static const cJSON *compare(const char *problem, const char *option, int status)
{
    struct ran ran = GRADER("judge", "--json", problem, picks("a.py", 0), picks("b.py", 1), option);
    ck_assert_msg(ran.status == status, "status %d: %s%.2000s", ran.status, ran.err, ran.out);
    ASSERT_HAS(ran.out, "\"raw_score\":18446744073709551615");
    return document(ran.out);
}

START_TEST(atcoders_tools_give_exact_raw_scores_and_shares_of_the_best)
{
    put_inputs("ahc/tools/in");
    TREE("ahc/tools", "vis.sh", "echo \"Score = $(cat $2)\"", "out/0000.txt", "of an earlier run");
    const cJSON *root = compare("ahc/tools", "--objective=max", 1);
    ck_assert_str_eq(text_at(root, "results/0/raw_total"), "18446744073709551632");
    ck_assert_double_eq_tol(number_at(root, "results/0/relative_score"), 75, 1e-9);
    ck_assert_double_eq_tol(number_at(root, "results/1/relative_score"), 200.0 / 3, 1e-9);
    ASSERT_VERDICT(at(root, "results/1/tests/2"), "WA");
    ck_assert(cJSON_IsNull(at(root, "results/1/tests/2/raw_score")));
    root = compare("ahc", "--objective=MIN", 1);
    ck_assert_double_eq_tol(number_at(root, "results/0/relative_score"), 100, 1e-9);
    ck_assert_double_eq_tol(number_at(root, "results/1/relative_score"), 125.0 / 3, 1e-9);
    const char *shown = GRADER("judge", "ahc", "a.py", "b.py").out;
    ASSERT_HAS(shown, "--objective max or min");
    ASSERT_HAS(strstr(shown, "Relative"), "18446744073709551654");
    ASSERT_HAS(strstr(shown, "differ most"), "0002");
}

START_TEST(a_scorer_answers_in_any_usual_way)
{
    static const char *const cases[][2] = {
        {"", "echo points $(cat $2) >&2; exit 7"},
        {"", "cat $2"},
        {", \"protocol\": \"kattis\"", "cat >$3/score.txt; exit 42"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        TREE("p", "1.in", "18446744073709551615 1.8446744073709551615e19", "2.in", "2.5 0",
             "checker.sh", cases[i][1], "problem.json",
             text("{\"objective\": \"min\"%s}", cases[i][0]));
        const cJSON *root = compare("p", "--jobs=1", 0);
        ck_assert_double_eq(number_at(root, "results/0/tests/1/raw_score"), 2.5);
        ck_assert_double_eq_tol(number_at(root, "results/0/relative_score"), 50, 1e-9);
        ck_assert_double_eq_tol(number_at(root, "results/1/relative_score"), 100, 1e-9);
    }
    TREE("p", "checker.sh", "true", "problem.json", "{\"objective\": \"min\"}");
    ASSERT_VERDICT(JUDGE("p", "a.py"), "JE");
    ASSERT_HAS(GRADER("judge", sum_problem(), "a.py", "--objective=max").err, "needs a checker");
    ASSERT_HAS(GRADER("judge", sum_problem(), "a.py", "--objective=max").err, "--checker FILE");
}

#define TESTER                                                                                     \
    "import subprocess, sys\n# Usage: tester %s\ncommand = sys.argv[1:]\nsecret = int(%s)\n"       \
    "child = subprocess.Popen(command, stdin=-1, stdout=-1, text=True)\ntotal = 0\n"               \
    "for turn in range(3):\n"                                                                      \
    "    print(secret + turn, file=child.stdin, flush=True)\n"                                     \
    "    said = child.stdout.readline()\n"                                                         \
    "    if not said.strip().isdigit(): sys.exit('no number')\n"                                   \
    "    total += int(said)\n"                                                                     \
    "child.wait()\nprint('Score =', total, '\\nTurns = 3', file=sys.stderr)\n"

START_TEST(a_tester_talks_to_a_solution_that_stays_in_its_own_sandbox)
{
    put("tools/in/0000.txt", "10\n");
    put("tools/tester.py", _i ? text(TESTER, "<input> <command>", "open(command.pop(0)).read()")
                              : text(TESTER, "<command>", "input()"));
    const cJSON *result =
        JUDGE("tools", put("a.py", "import sys\nfor _ in range(3): print(2 * int(input()))\n"
                                   "print('Score = 999', file=sys.stderr)"));
    ASSERT_VERDICT(result, "AC");
    ck_assert_double_eq(number_at(result, "tests/0/raw_score"), 66);
    if (_i)
        return;
    ASSERT_VERDICT(JUDGE("tools", put("b.py", "print('Score = 999')")), "WA");
    ASSERT_VERDICT(JUDGE("tools", put("c.py", "print(open('input').read())")), "RTE");
    ASSERT_VERDICT(JUDGE("tools", put("d.py", "import os\nos.fork()")), "SV");
}

START_TEST(a_tester_that_closes_descriptors_works_without_namespaces)
{
    put("tools/in/0000.txt", "10\n");
    put("tools/tester.py", text(TESTER, "<command>", "input()"));
    put("a.py", "for _ in range(3): print(input())");
    struct ran ran = GRADER_IN(setting_at(_i), "judge", "--json", "tools", "a.py");
    ck_assert_msg(ran.status == 0, "%s%.2000s", ran.err, ran.out);
    ck_assert_double_eq(number_at(document(ran.out), "results/0/score"), 33);
}

START_TEST(saved_runs_of_one_program_are_compared_without_running_it)
{
    put_inputs("tools/in");
    put("tools/vis.sh", "echo \"Score = $(cat $2)\"");
    GRADER("judge", "tools", picks("a.py", 0), "--out=old.json");
    GRADER("judge", "tools", picks("a.py", 1), "--out=new.json");
    struct ran ran = GRADER("report", "--json", "old.json", "new.json");
    ASSERT_HAS(ran.out, "\"raw_score\":18446744073709551614");
    const cJSON *root = document(ran.out);
    ck_assert_str_eq(text_at(root, "results/0/submission"), "a.py (old.json)");
    ck_assert_double_eq_tol(number_at(root, "results/0/relative_score"), 75, 1e-9);
    ASSERT_HAS(GRADER("report", "old.json", "new.json").out, "differ most");
    GRADER("report", "old.json", "new.json", "--out=a.csv", "--out=a.md");
    ASSERT_HAS(get("a.csv"), ",reason,relative_score\r\n");
    ASSERT_HAS(get("a.csv"), ",75\r\n");
    ASSERT_HAS(get("a.md"), "| higher | 18446744073709551632 | 75 |");
    GRADER("judge", "tools", "a.py", "--objective=min", "--out=min.json");
    ASSERT_HAS(GRADER("report", "old.json", "min.json").err, "different objectives");
    put("tools/in/0001.txt", "11 40\n");
    GRADER("judge", "tools", "a.py", "--out=other.json");
    ASSERT_HAS(GRADER("report", "old.json", "other.json").err,
               "different inputs for the test 0001");
}

START_TEST(a_class_is_ranked_by_relative_scores)
{
    TREE("p", "1.in", "10 40\n", "checker.sh", "cat $2", "problem.json",
         "{\"objective\": \"min\"}");
    picks("class/ada/p.py", 1);
    picks("class/bob/p.py", 0);
    for (int round = 0; round < 2; round++) { /* the second is from stored results */
        const cJSON *root = BATCH(0, "p", "class");
        ck_assert_double_eq(number_at(root, "results/0/tests/0/raw_score"), 40);
        ck_assert_double_eq(number_at(root, "results/0/score"), 25);
        ck_assert_double_eq(number_at(root, "results/1/score"), 100);
    }
}

START_TEST(an_input_without_an_answer_is_run_and_neither_fails_nor_passes)
{
    put("a.py", "import sys\na, b = map(int, input().split())\nprint(a + b)\nprint('seen', a, "
                "file=sys.stderr)");
    put("sum/mine.in", "700 77\n");
    ck_assert_int_eq(GRADER("judge", "sum", "a.py").status, 2);
    ASSERT_VERDICT(JUDGE("sum", "a.py"), "SKIP");
    put("sum/other.in", "crash\n");
    struct ran ran = GRADER("judge", sum_problem(), "a.py");
    ck_assert_int_eq(ran.status, 0);
    EACH (part, LIST("| 777", "ValueError", "1 of 1 test passed, 2 unjudged"))
        ASSERT_HAS(ran.out, *part);
    ASSERT_LACKS(ran.out, "seen 20");
    ASSERT_HAS(GRADER("judge", "sum", "a.py", "--test=1").out, "seen 20");
    const cJSON *result = JUDGE("sum", "a.py", "--test=mine");
    ASSERT_VERDICT(result, "SKIP");
    ck_assert(cJSON_IsTrue(at(result, "tests/1/unjudged")));
    ck_assert_str_eq(text_at(result, "tests/1/evidence/found/text"), "777\n");
    put("class/ada/sum.py", get("a.py"));
    ck_assert_int_eq(GRADER("batch", "sum", "class").status, 2);
}

SUITE(objective)
{
    ADD(atcoders_tools_give_exact_raw_scores_and_shares_of_the_best);
    ADD(a_scorer_answers_in_any_usual_way);
    ADD_LOOP(a_tester_talks_to_a_solution_that_stays_in_its_own_sandbox, 2);
    ADD_ON_HOSTS(a_tester_that_closes_descriptors_works_without_namespaces, 1 << HOST_DOCKER);
    ADD(saved_runs_of_one_program_are_compared_without_running_it);
    ADD(a_class_is_ranked_by_relative_scores);
    ADD(an_input_without_an_answer_is_run_and_neither_fails_nor_passes);
}
