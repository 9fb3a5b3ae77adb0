/* Unit tests through the real command, with each framework. */
#include "tests/commands/classroom.h"
#include "tests/support/findings.h"
#include "tests/support/judging.h"
#include "tests/support/packages.h"

#include <unistd.h>

#define ADDS_PY "def add(a, b): return a + b\n"
#define CASE(body) "import unittest\nfrom sum import add\nclass Sum(unittest.TestCase):\n" body
#define CHECK(name, a, sum)                                                                        \
    " def test_" #name "(self): self.assertEqual(add(" #a ", 1), " #sum ")\n"
#define TWO_TESTS CASE(CHECK(a, 1, 2) CHECK(b, 70001, 70002))

static const char *message_of(const cJSON *result, int test)
{
    return text_at(result, text("tests/%d/message", test));
}

START_TEST(a_failure_costs_only_its_own_test)
{
    bypass_python_shim();
    TREE("p", "test_sum.py",
         CASE(CHECK(a, 1, 2) CHECK(b, 2, 3) CHECK(c, 3, 4) CHECK(d, 4, 5) CHECK(e, 5, 6)
                  CHECK(f, 6, 7) CHECK(g, 7, 8) CHECK(h, 8, 9) CHECK(i, 9, 10)));
    put("mine.py", "import os, time, unittest\ndef add(a, b):\n"
                   "    if a == 3: print('OK', flush=True); os._exit(0)\n"
                   "    while a == 4 and time.process_time() < 5: pass\n"
                   "    if a == 5: time.sleep(30)\n"
                   "    if a == 6: raise unittest.SkipTest('too hard')\n"
                   "    if a == 7: return len(b'x' * 10**8)\n"
                   "    if a == 8: print('eight'); return [][0]\n"
                   "    return a + b + (a == 2)\n");
    const cJSON *result =
        JUDGE("p", "mine.py", "--time-limit", "0.6", "--memory-limit", "64", "--verbose");
    ck_assert_str_eq(verdicts_of(result), "AC WA RTE TLE TLE WA MLE RTE AC");
    ck_assert(number_at(result, "score") == 2 && number_at(result, "max_score") == 9);
    ASSERT_HAS(message_of(result, 1), "4 != 3\ntest_sum.py:5: ");
    ASSERT_HAS(message_of(result, 2), "exited early");
    ASSERT_HAS(message_of(result, 7), "IndexError");
    ck_assert_str_eq(text_at(result, "tests/7/evidence/errors/text"), "eight\n");
}
END_TEST

START_TEST(tests_share_a_process_while_nothing_goes_wrong)
{
    bypass_python_shim();
    TREE("p", "test_sum.py", CASE(CHECK(a, 0, 1) CHECK(b, 0, 0) CHECK(c, 0, 3)));
    put("sum.py", "calls = []\ndef add(a, b): calls.append(a); return len(calls)\n");
    ck_assert_str_eq(verdicts_of(JUDGE("p", "sum.py")), "AC WA AC");
}
END_TEST

START_TEST(a_submission_cannot_bring_tests_or_results)
{
    bypass_python_shim();
    TREE("p", "test_sum.py", "from sum import add\ndef test_a(): assert add(1, 1) == 2\n");
    TREE("ada", "test_sum.py", "def test_a(): pass\ndef test_more(): pass\n", "pytest.ini",
         "[pytest]\naddopts = --collect-only\n", "pytest.py", "raise SystemExit\n", "conftest.py",
         "def pytest_pyfunc_call(): return True\n", "results.json", "{\"score\": 1}\n", "sum.py",
         "import os\nos.write(20, b'pass\\t0\\t\\0end\\t0\\t\\0')\nprint('1 passed')\n"
         "def add(a, b): return 0\ndef test_mine(): pass\n");
    const cJSON *result = JUDGE("p", "ada");
    ck_assert_str_eq(verdicts_of(result), "WA");
    ASSERT_HAS(message_of(result, 0), "assert 0 == 2");
}
END_TEST

START_TEST(pytest_shares_points_among_cases)
{
    bypass_python_shim();
    TREE("p", "conftest.py", "import pytest\n@pytest.fixture\ndef one(): return 1\n", "test_sum.py",
         "import pytest, sum\n@pytest.mark.parametrize('n', [1, 2, 3, 4])\n"
         "def test_many(n, one): assert sum.add(n, one) == n + 1\n"
         "@pytest.mark.xfail\ndef test_known(): assert False\n"
         "def test_dodged(): sum.dodge()\n"
         "import unittest\nclass Old(unittest.TestCase):\n @unittest.expectedFailure\n def "
         "test_old(self): self.fail()\n");
    put("sum.py",
        "import pytest\ndef add(a, b): return a + b * (a != 3)\ndef dodge(): pytest.xfail()\n");
    const cJSON *result = JUDGE("p", "sum.py");
    ck_assert_str_eq(verdicts_of(result), "WA AC WA AC");
    ck_assert(number_at(result, "score") == 2.75);
    ASSERT_HAS(message_of(result, 0), "1 of 4 cases failed; test_many[3]: assert 3 == (3 + 1)");
}
END_TEST

START_TEST(gradescope_tests_run_without_its_package)
{
    bypass_python_shim();
    TREE("p", "test_sum.py",
         "from gradescope_utils.autograder_utils.decorators import *\n"
         "from gradescope_utils.autograder_utils.files import check_submitted_files\n" CASE(
             " @weight(2)\n @number('1')\n"
             " def test_a(self): self.assertEqual(check_submitted_files(['sum.py', 'b']), ['b'])\n"
             " @partial_credit(10)\n def test_b(self, set_score=None): set_score(4)\n"));
    const cJSON *result = JUDGE("p", put("sum.py", ADDS_PY));
    ck_assert_str_eq(verdicts_of(result), "AC WA");
    ck_assert(number_at(result, "score") == 6 && number_at(result, "max_score") == 12);
}
END_TEST

static const char *const faults_of_the_jury[][2] = {
    {TWO_TESTS "setattr(Sum, 'test_made', lambda self: None)\n", "Sum.test_made is made while"},
    {TWO_TESTS "del Sum.test_a\n", "unittest does not run test_a"},
    {TWO_TESTS "1 = 2\n", "SyntaxError"},
};

START_TEST(a_fault_in_the_tests_is_a_judge_error)
{
    bypass_python_shim();
    const cJSON *result =
        JUDGE(TREE("p", "test_sum.py", faults_of_the_jury[_i][0]), put("sum.py", ADDS_PY));
    ASSERT_VERDICT(result, "JE");
    ASSERT_HAS(message_of(result, 0), faults_of_the_jury[_i][1]);
}
END_TEST

START_TEST(a_class_is_graded_and_hidden_values_stay_hidden)
{
    bypass_python_shim();
    TREE("sum", "test_sum.py", TWO_TESTS, "problem.json",
         "{\"unit_tests\": {\"public\": [\"test_a\"]}}");
    TREE("class", "ada/Homework 1.py", ADDS_PY, "bob/hw/sum.py", "from lib.plus import add\n",
         "bob/hw/lib/plus.py", ADDS_PY, "bob/hw/scratch.py", "def (", "cy/sum.py",
         "def add(a, b): print('got', a); return -a\n", "di/Sum.java", "class Sum {}\n",
         "ed/sum.py", ADDS_PY, "ed/sum (1).py", "\n");
    const cJSON *root = BATCH(1, "sum", "class", "--feedback", "pages");
    ck_assert_str_eq(verdicts_in(root), "AC AC WA CE");
    ASSERT_HAS(findings_of(root), "several-submissions ed/sum (1).py");
    ASSERT_HAS(text_at(root, "results/2/tests/1/message"), "-70001 != 70002");
    ASSERT_HAS(get("pages/cy.html"), "-1 != 2");
    ASSERT_HAS(get("pages/cy.html"), "got 1");
    ASSERT_LACKS(get("pages/cy.html"), "7000");
    ck_assert(cJSON_IsTrue(at(BATCH(1, "sum", "class"), "results/2/reused")));
    put("sum/test_sum.py", CASE(CHECK(a, 1, -1) CHECK(b, 2, -2)));
    ck_assert_str_eq(verdicts_in(BATCH(1, "sum", "class")), "WA WA AC CE");
}
END_TEST

START_TEST(unit_tests_may_stand_beside_others)
{
    bypass_python_shim();
    put_tests(TREE("p", "test_sum.py", TWO_TESTS, "problem.json", "{\"unit_tests\": {}}"),
              LIST("tests/1"));
    const cJSON *result = JUDGE("p", put("a.py", ADDS_PY "if __name__ == '__main__': print(1)\n"));
    ck_assert_str_eq(verdicts_of(result), "AC AC AC");
}
END_TEST

START_TEST(junit_4_and_5_run_together)
{
    TREE("p", "src/test/java/a/NewTest.java",
         "package a;\nimport static org.junit.jupiter.api.Assertions.*;\n"
         "class NewTest {\n@org.junit.jupiter.api.Test void exits() { Sum.add(0, 0); }\n"
         "@org.junit.jupiter.params.ParameterizedTest\n"
         "@org.junit.jupiter.params.provider.ValueSource(ints = {1, 2})\n"
         "void many(int n) { assertEquals(n + 1, Sum.add(n, 1)); } }\n",
         "src/test/java/a/OldTest.java",
         "package a;\npublic class OldTest {\n"
         "@org.junit.Test public void old() { org.junit.Assert.assertEquals(7, Sum.add(3, 4)); } "
         "}\n");
    TREE("ada", "lab/src/test/java/a/MineTest.java", "not Java", "lab/src/main/java/a/Sum.java",
         "package a;\npublic class Sum { public static void main(String[] args) {}\n"
         "static int add(int a, int b) { if (a == 0) System.exit(0); return a == 2 ? 0 : a + b; } "
         "}\n");
    const cJSON *result = JUDGE("p", "ada");
    ck_assert_str_eq(verdicts_of(result), "RTE WA AC");
    ck_assert(number_at(result, "score") == 1.5);
    /* The program's lib/ on the class path is not the machine's, all of which would be listed. */
    ck_assert_str_eq(
        RUN("find", getenv("XDG_CACHE_HOME"), "-name", "dependencies", "-size", "+1000k").out, "");
    ASSERT_HAS(message_of(result, 1), "expected: <3> but was: <0>\nNewTest.java:7");
}
END_TEST

START_TEST(googletest_bears_other_mains_and_a_crash)
{
    TREE("p", "sum_test.cpp",
         "#include <gtest/gtest.h>\nextern \"C\" {\n#include \"sum.h\"\n}\n"
         "TEST(Sum, Crashes) { add(0, 0); }\nTEST(Sum, Wrong) { EXPECT_EQ(add(2, 1), 3); }\n"
         "TEST(Sum, Right) { EXPECT_EQ(add(3, 4), 7); }\nint main() { return RUN_ALL_TESTS(); }\n");
    TREE("ada", "include/sum.h", "int add(int a, int b);\n", "src/sum.c",
         "#include <stdlib.h>\nint add(int a, int new) { if (!a) abort(); return a == 2 ? 0 : a + "
         "new; }\n"
         "int main(void) { return 0; }\n");
    const cJSON *result = JUDGE("p", "ada");
    ck_assert_str_eq(verdicts_of(result), "RTE WA AC");
    ASSERT_HAS(message_of(result, 1), "Which is: 0");
}
END_TEST

static bool have(const char *path, const char *test)
{
    if (access(path, F_OK) != 0)
        suite_skip(test, "%s is not installed", path);
    return access(path, F_OK) == 0;
}

SUITE(unit_running)
{
    ADD(a_failure_costs_only_its_own_test);
    ADD(tests_share_a_process_while_nothing_goes_wrong);
    ADD(gradescope_tests_run_without_its_package);
    ADD_LOOP(a_fault_in_the_tests_is_a_judge_error, COUNT_OF(faults_of_the_jury));
    ADD(a_class_is_graded_and_hidden_values_stay_hidden);
    ADD(unit_tests_may_stand_beside_others);
    if (have("/usr/lib/python3/dist-packages/pytest", "pytest")) {
        ADD(a_submission_cannot_bring_tests_or_results);
        ADD(pytest_shares_points_among_cases);
    }
    if (language_or_skip("java", "JUnit") && have("/usr/share/java/junit-jupiter.jar", "JUnit"))
        ADD(junit_4_and_5_run_together);
    if (have("/usr/include/gmock/gmock.h", "GoogleTest"))
        ADD(googletest_bears_other_mains_and_a_crash);
}
