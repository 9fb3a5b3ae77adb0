/* Which tests a jury's files have, without anything being run. */
#include "tests/support/packages.h"
#include "tests/support/suite.h"

static const struct {
    const char *file, *code, *format, *names;
} files[] = {
    {"test_a.py",
     "\"\"\"def test_in_text(): pass\"\"\"\nimport pytest\n"
     "@pytest.fixture\ndef test_data(): return 1\n"
     "def test_one():\n    def test_inner(): pass\n"
     "@pytest.mark.skip(reason='later')\ndef test_off(): pass\n"
     "@pytest.mark.parametrize('n', [\n1,\n2])\nasync def test_many(n): pass\n"
     "class Helper:\n    def test_not(self): pass\n"
     "class TestB:\n\tdef test_one(self): pass\n\tclass TestC:\n\t\tdef test_deep(self): pass\n"
     "def test_one(): pass\n",
     "pytest", "test_one test_many TestB.test_one test_deep"},
    {"a_test.py",
     "\xef\xbb\xbf"
     "def test_a():\r\n    pass\r\n\r\ndef test_b():\r\n    pass",
     "pytest", "test_a test_b"},
    {"tests/test_a.py",
     "import unittest\nclass TestShared:\n    def test_both(self): pass\n"
     "class A(TestShared, unittest.TestCase):\n    def test_a(self): pass\n"
     "class B(A):\n    @unittest.skip('no')\n    def test_a(self): pass\n",
     "unittest", "A.test_a A.test_both B.test_both"},
    {"src/test/java/p/ATest.java",
     "package p;\nimport org.junit.jupiter.api.*;\n"
     "abstract class Base<T extends Other> { @Test void shared() {} }\n"
     "class ATest extends Base<String> {\n  Class<?> c = String.class; // @Test void no() {}\n"
     "  @Test @DisplayName(\"a (b)\") void one() { new Runnable() { public void run() {} }; }\n"
     "  @ParameterizedTest @ValueSource(ints = {1, 2}) void many(int n) {}\n"
     "  @Disabled @Test void off() {}\n  public void testNot() {}\n"
     "  @Nested class In { @org.junit.jupiter.api.Test void one() {} }\n}\n",
     "junit", "ATest.one many shared In.one"},
    {"OldTest.java",
     "import junit.framework.TestCase;\n"
     "public class OldTest extends TestCase { public void testOld() {} void testNot() {} }\n",
     "junit", "testOld"},
    {"a_test.cpp",
     "#include <gtest/gtest.h>\n/* TEST(A, No) {} */\nTEST(A, One) {}\nTEST_F(B, One) {}\n"
     "TEST_P(C,\n Many) {}\nTEST(A, DISABLED_Off) {}\n",
     "googletest", "A.One B.One C.Many"},
};

START_TEST(a_folder_with_a_test_file_is_a_problem)
{
    const struct problem *problem = load(TREE("p", files[_i].file, files[_i].code));
    ck_assert_str_eq(problem->format, files[_i].format);
    ck_assert_str_eq(test_names(problem), files[_i].names);
    ck_assert(problem->groups[0].max_score == (double)problem->test_count);
}
END_TEST

#define SUMS                                                                                       \
    "def test_small(): pass\ndef test_sum(): pass\nclass TestBig:\n def test_large(self): pass\n"

static const char *with_key(const char *key)
{
    return TREE("p", "test_sum.py", SUMS, "problem.json", text("{\"unit_tests\": {%s}}", key));
}

static const char *worth_of(const struct problem *problem)
{
    const char *all = text("%g:", problem->groups[0].max_score);
    for (size_t i = 0; i < problem->test_count; i++)
        all = text("%s %g%s", all, problem->tests[i].points, problem->tests[i].sample ? "!" : "");
    return all;
}

static const char *const worths[][2] = {
    {"", "3: 1 1 1"},
    {"\"points\": {\"test_sum\": 3}, \"public\": [\"test_s*\"]", "5: 1! 3! 1"},
    {"\"points\": {\"test_sum.py\": 2, \"TestBig\": 0.5}", "4.5: 2 2 0.5"},
    {"\"public\": [\"test_sum.py::TestBig::test_large\"]", "3: 1 1 1!"},
    {"\"framework\": \"PyTest\", \"files\": [\"./test_sum.py\"], \"public\": [\"*\"]",
     "3: 1! 1! 1!"},
};

START_TEST(the_manifest_gives_points_and_publishes)
{
    ck_assert_str_eq(worth_of(load(with_key(worths[_i][0]))), worths[_i][1]);
}
END_TEST

static const char *const faults[][2] = {
    {"\"points\": {\"test_smal\": 3}", "did you mean test_small?"},
    {"\"points\": {\"test_sum\": \"3\"}", "\"points\""},
    {"\"public\": [\"test_su?.\", \"test_z*\"]", "\"test_z*\" names no unit test"},
    {"\"framework\": \"nose\"", "googletest"},
    {"\"framework\": \"unittest\"", "no test that unittest would run"},
    {"\"files\": [\"absent.py\"]", "absent.py"},
    {"\"submission\": \"test_sum.py\"", "would replace every submission"},
};

START_TEST(a_faulty_key_is_refused)
{
    const char *error = load_error(with_key(faults[_i][0]));
    ASSERT_HAS(error, "problem.json: \"unit_tests\"");
    ASSERT_HAS(error, faults[_i][1]);
}
END_TEST

START_TEST(subtasks_take_the_tests_that_they_name)
{
    const struct problem *problem =
        load(TREE("p", "test_sum.py", SUMS, "problem.json",
                  "{\"unit_tests\": {}, \"subtasks\": [{\"name\": \"test_s*\", \"points\": 30},"
                  " {\"name\": \"TestBig\", \"points\": 70}]}"));
    ck_assert(problem->groups[0].max_score == 100);
    ck_assert_uint_eq(group_named(problem, "secret/test_s*")->member_count, 2);
    ck_assert_uint_eq(group_named(problem, "secret/TestBig")->member_count, 1);
}
END_TEST

#define WEIGHED(weight)                                                                            \
    "import unittest\nHARD = 4\nclass A(unittest.TestCase):\n"                                     \
    " @weight(2.5)\n def test_a(self): pass\n"                                                     \
    " @visibility('after_published')\n @weight(" weight ")\n def test_b(self): pass\n"             \
    " def test_c(self): pass\n"

START_TEST(gradescope_decorators_give_points_and_visibility)
{
    ck_assert_str_eq(worth_of(load(TREE("p", "test_a.py", WEIGHED("HARD / 2")))), "4.5: 2.5! 2 0!");
    ASSERT_HAS(load_error(TREE("q", "test_a.py", WEIGHED("len(x)"))),
               "test_a.py: cannot read the weight of test_b");
}
END_TEST

START_TEST(a_solution_beside_the_tests_is_not_handed_out)
{
    const struct problem *problem =
        load(TREE("p", "test_sum.py", SUMS, "sum.py", "", "conftest.py", ""));
    ck_assert_uint_eq(problem->unit_tests.file_count, 2);
    ck_assert_str_eq(problem->unit_tests.files[0].name, "conftest.py");
    ck_assert_str_eq(warnings(problem), "");
    TREE("p", "test_more.py", "import sum\ndef test_a(): open('words.txt')\n", "words.txt", "");
    ASSERT_HAS(warnings(load("p")),
               "the tests name sum.py, words.txt, which submissions do not get");
}
END_TEST

START_TEST(inputs_and_answers_come_before_a_script_named_like_a_test)
{
    put_tests(TREE("p", "test_generator.py", SUMS), LIST("1"));
    ck_assert_str_eq(load("p")->format, "plain");
}
END_TEST

SUITE(unit_listing)
{
    ADD_LOOP(a_folder_with_a_test_file_is_a_problem, COUNT_OF(files));
    ADD_LOOP(the_manifest_gives_points_and_publishes, COUNT_OF(worths));
    ADD_LOOP(a_faulty_key_is_refused, COUNT_OF(faults));
    ADD(subtasks_take_the_tests_that_they_name);
    ADD(gradescope_decorators_give_points_and_visibility);
    ADD(a_solution_beside_the_tests_is_not_handed_out);
    ADD(inputs_and_answers_come_before_a_script_named_like_a_test);
}
