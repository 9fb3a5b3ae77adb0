/* GitHub Classroom's assignments, and Gradescope's folders of tests. */
#include "tests/support/judging.h"
#include "tests/support/packages.h"
#include "tests/support/suite.h"

#include "base/text.h"

#define JSON_PATH ".github/classroom/autograding.json"
#define ACTION(name) "uses: classroom-resources/autograding-" name "@v1"

/* The tests are written with ' for " and ` for '. */
static const char *assignment(const char *tests)
{
    SCOPED(drop_text) char *quoted = text_replace(tests, "'", "\"");
    SCOPED(drop_text) char *json = text_replace(quoted, "`", "'");
    return TREE("p", JSON_PATH, text("{\"tests\": [%s]}", json));
}

static const char *workflow(const char *steps)
{
    return TREE(
        "p", ".github/workflows/classroom.yml",
        text("'on': [push]\njobs:\n  grade:\n    steps:\n    - uses: actions/checkout@v4\n%s",
             steps));
}

/* The verdicts of the tests, and the score. */
static const char *outcome(const char *submission)
{
    const cJSON *result = JUDGE("p", submission);
    const char *verdicts = "";
    EACH_ITEM (test, at(result, "tests"))
        verdicts = text("%s%s ", verdicts, text_at(test, "verdict"));
    return text("%s%g/%g", verdicts, number_at(result, "score"), number_at(result, "max_score"));
}

START_TEST(outputs_are_compared_as_classroom_does)
{
    assignment(
        "{'run': 'cat', 'input': ' a  b\\r\\nc\\n', 'output': 'a  b\\nc', 'comparison': 'exact', "
        "'points': 1},"
        "{'run': 'cat', 'input': 'a  b', 'output': 'a b', 'comparison': 'exact', 'points': 2},"
        "{'run': 'echo 15', 'output': '5\\r\\n', 'comparison': 'anything', 'points': '4'},"
        "{'run': 'echo Sum', 'output': 'sum', 'points': 8},"
        "{'run': 'echo `a\\\\nb 12`', 'output': 'b \\\\d+$', 'comparison': 'regex', 'points': 16},"
        "{'run': 'echo `a\\\\nb`', 'output': 'a.b|^b', 'comparison': 'regex', 'points': 32},"
        "{'run': 'echo any', 'input': '', 'output': '', 'comparison': 'exact', 'points': null},"
        "{'run': 'cat', 'input': 'x', 'comparison': 'exact'},"
        "{'run': 'echo 1; exit 3', 'output': '1'}");
    ck_assert_str_eq(outcome(put("a.py", "")), "AC WA AC WA AC WA AC WA RTE 21/63");
}

START_TEST(a_test_may_use_what_earlier_ones_left)
{
    assignment(
        "{'name': 'build', 'run': 'mkdir out && cp a.py out/b.py', 'points': 1},"
        "{'name': 'write', 'run': 'python out/b.py >result', 'input': '4', 'points': 2},"
        "{'name': 'read', 'run': 'cat result', 'output': '8', 'points': 4},"
        "{'name': 'read', 'setup': 'cat; echo noise; test -f b.py', 'run': 'true', 'points': 8}");
    ck_assert_str_eq(outcome(put("a.py", "print(2 * int(input()))")), "AC AC AC RTE 7/15");
    ck_assert_str_eq(load("p")->tests[3].name, "read (2)");
}

START_TEST(a_later_build_replaces_an_earlier_one)
{
    const struct problem *problem =
        load(assignment("{'setup': 'gcc a.c -o main', 'run': './main'}, {'run': './main 2'}, "
                        "{'setup': 'gcc b.c -o main', 'run': './main', 'timeout': 0.5}"));
    ASSERT_HAS(problem->tests[1].command, "gcc a.c");
    ASSERT_LACKS(problem->tests[2].command, "gcc a.c");
    ck_assert_int_eq(problem->tests[2].limits.time_us, 30000000);
    problem = load(assignment("{'setup': 'make', 'run': './a'}, {'setup': 'make', 'run': './b'}"));
    ck_assert_str_eq(problem->drivers.setup, "make");
    ck_assert_str_eq(problem->tests[1].command, "./b");
    ck_assert(!problem->scored);
}

START_TEST(the_tests_are_the_teachers_and_the_work_the_students)
{
    assignment(
        "{'setup': 'sudo -H pip3 install --upgrade pip', 'run': 'bash check.sh', 'points': 1}");
    TREE("p", "check.sh", "python3 sum.py <tests/1.in | diff - tests/1.out", "tests/1.in", "",
         "tests/1.out", "5\n", "sum.py", "print(open('five.csv').read())", "five.csv", "5");
    ck_assert_str_eq(outcome("p/sum.py"), "AC 1/1");
    ck_assert_str_eq(outcome(TREE("cheat", "sum.py", "print(4)", "check.sh", "true", "tests/1.out",
                                  "4\n", JSON_PATH, "{\"tests\": []}")),
                     "RTE 0/1");
    ck_assert_str_eq(outcome(TREE("idle", "other.py", "")), "RTE 0/1");
}

START_TEST(a_program_named_like_a_test_is_the_students_if_it_stands_alone)
{
    TREE(assignment("{'run': 'python test1/sum.py', 'output': '5', 'points': 1}, {'run': 'python "
                    "test.py', 'output': '5', 'points': 2},"
                    "{'run': 'bash run.sh', 'points': 4}"),
         "test1/sum.py", "import sys\nprint(5)", "test.py", "import five\nprint(five.N)", "five.py",
         "N = 5", "run.sh", "python3 test.py >got\ndiff got good", "good", "5\n");
    TREE("s", "test1/sum.py", "print(4)", "test.py", "print(5)", "five.py", "N = 4", "good", "4\n");
    ck_assert_str_eq(outcome("s"), "WA WA RTE 0/7");
    ck_assert_str_eq(outcome(TREE("s", "test1/sum.py", "print(5)", "five.py", "N = 5")),
                     "AC AC AC 7/7");
}

START_TEST(commands_and_unit_tests_see_the_whole_repository)
{
    TREE(assignment("{'run': 'python -m unittest', 'points': 1}, {'run': 'test -f doc/report.pdf', "
                    "'points': 2},"
                    "{'run': 'cd src && python show.py >out && diff out ../good/1', 'points': 4}"),
         "test_sum.py",
         "import unittest, sum\nclass T(unittest.TestCase):\n    def test_a(self): sum.add()\n",
         "good/1", "1\n");
    TREE("s", "sum.py", "def add(): pass", "doc/report.pdf", "%PDF", "src/show.py", "print(2)",
         "good/1", "2\n");
    ck_assert_str_eq(outcome("s"), "AC AC RTE 3/7");
}

START_TEST(a_class_is_the_clones_of_the_assignment)
{
    assignment("{'run': 'python sum.py', 'output': '5', 'points': 3}");
    EACH (name, LIST("ada", "bob"))
        TREE(text("sum-submissions/sum-%s", *name), "sum.py",
             text("print(%d)", 5 + (**name == 'b')), "README.md", "", JSON_PATH,
             "{\"tests\": [{\"run\": \"true\"}]}");
    const cJSON *results = document(GRADER("batch", "p", "sum-submissions", "--json").out);
    ck_assert_double_eq(number_at(results, "results/0/score"), 3);
    ck_assert_str_eq(text_at(results, "results/1/verdict"), "WA");
}

START_TEST(a_workflow_has_tests_of_its_own)
{
    workflow(
        "    - run: cp a.py b.py\n"
        "    - {id: one, " ACTION(
            "command-grader") ", with: {command: python b.py, max-score: 2.9}}\n"
                              "    - {id: two, " ACTION(
                                  "io-grader") ", with: {command: wc -c, input: \" ab\\n\", "
                                               "expected-output: 2, comparison-method: exact, "
                                               "max-score: 4}}\n"
                                               "    - {id: cr, " ACTION(
                                                   "io-grader") ", with: {command: printf "
                                                                "'a\\r\\nb', expected-output: "
                                                                "\"a\\nb\", comparison-method: "
                                                                "contains, max-score: 8}}\n"
                                                                "    - {id: left, " ACTION(
                                                                    "command-grader") ", with: "
                                                                                      "{command: "
                                                                                      "'true', "
                                                                                      "max-score: "
                                                                                      "16}}\n"
                                                                                      "    - "
                                                                                      "{" ACTION(
                                                                                          "grading-"
                                                                                          "reporte"
                                                                                          "r") ", "
                                                                                               "wit"
                                                                                               "h: "
                                                                                               "{ru"
                                                                                               "nne"
                                                                                               "rs:"
                                                                                               " '"
                                                                                               "one"
                                                                                               ",tw"
                                                                                               "o,"
                                                                                               "cr'"
                                                                                               "}}"
                                                                                               "\n"
                                                                                               "   "
                                                                                               " - "
                                                                                               "run"
                                                                                               ": "
                                                                                               "git"
                                                                                               " pu"
                                                                                               "sh"
                                                                                               "\n");
    ck_assert_str_eq(outcome(put("a.py", "")), "AC AC WA AC 6/14");
}

#define UNIT_TESTS                                                                                 \
    "import unittest\nfrom sum import add\nclass T(unittest.TestCase):\n"                          \
    "    def test_small(self): self.assertEqual(add(1, 1), 2)\n"                                   \
    "    def test_large(self): self.assertEqual(add(7, 9), 16)\n"

START_TEST(steps_of_unit_tests_earn_all_or_nothing)
{
    TREE(assignment("{'run': 'python -m unittest test_sum.T.test_small', 'points': 1}, {'run': "
                    "'python3 -m unittest discover -v', 'points': 2}"),
         "test_sum.py", UNIT_TESTS);
    ck_assert_str_eq(outcome(put("sum.py", "def add(a, b): return 2")), "AC AC WA 1/3");
}

START_TEST(runners_choose_their_own_tests)
{
    TREE(assignment("{'run': 'pytest -q -k `sum and not LARGE`'}, {'run': './all'}"), "test_sum.py",
         UNIT_TESTS, "test.py", "def test_unfound(): pass", "all",
         "#!/bin/sh\nset -e\npip install pip\npython -m pytest\n");
    ck_assert_str_eq(test_names(load("p")), "1/test_small 2/test_small 2/test_large");
    TREE(workflow("    - {" ACTION("python-grader") ", with: {max-score: 5}}\n"), "sum_test.py",
         UNIT_TESTS);
    ck_assert_uint_eq(load("p")->test_count, 2);
    ck_assert_double_eq(load("p")->tests[1].points, 2.5);
}

#define JUNIT(name)                                                                                \
    "import org.junit.Test; public class " name                                                    \
    " { @Test public void a() {} @Test public void b() {} }"

START_TEST(maven_and_gradle_are_replaced)
{
    TREE(assignment("{'setup': 'mvn clean', 'run': 'mvn -q test'}, {'run': 'mvn -Dtest=Extra#b "
                    "test'}, {'run': 'chmod +x gradlew && ./gradlew test --tests Extra'}"),
         "src/test/java/SumTest.java", JUNIT("SumTest"), "src/test/java/Extra.java",
         JUNIT("Extra"));
    ck_assert_str_eq(test_names(load("p")),
                     "1/SumTest.a 1/SumTest.b 2/Extra.b 3/Extra.a 3/Extra.b");
    put("p/src/test/java/Extra.java", "import static org.mockito.Mockito.*;" JUNIT("Extra"));
    ASSERT_HAS(load_error("p"), "Extra.java imports org.mockito");
}

static const char *const refusals[][2] = {
    {"{'setup': 'sudo -H pip3 install no-such-thing==2', 'run': 'true'}",
     "test 1: it installs the Python package no-such-thing"},
    {"{'run': 'true'}, {'setup': 'sudo apt-get -y install nosuchthing', 'run': 'true'}",
     "test 2: it installs nosuchthing"},
    {"{'setup': 'npm install jest', 'run': 'true'}", "the npm package jest"},
    {"{'run': 'nosuchthing test'}", "it runs nosuchthing"},
    {"{'run': 'git log | wc -l'}", "it runs git"},
    {"{'run': 'mvn exec:java'}", "Maven and Gradle need a network"},
    {"{'run': 'bash tests/test.sh'}", "tests/test.sh, which the assignment lacks"},
    {"{'run': 'echo `a'}", "a ' is not closed"},
    {"{'run': 'true', 'expected_output': '1'}", "write \"output\""},
    {"{'name': 'a'}", "it needs \"run\""},
    {"{'run': 'true', 'points': 'ten'}", "\"points\""},
    {"", "it has no tests"},
};

START_TEST(what_cannot_be_run_here_is_named)
{
    ASSERT_HAS(load_error(assignment(refusals[_i][0])), refusals[_i][1]);
}

START_TEST(gradescopes_tests_each_have_their_script)
{
    TREE("p", "compile.sh",
         "#!/bin/bash\ncp /autograder/submission/a.py /autograder/source/a.py\ncd "
         "/autograder/source\ncp a.py b.py\n",
         "a.py", "the teacher's", "run.sh", "python3 b.py common", "test_data/2/output", "own",
         "test_data/2/run.sh", "python3 b.py $(cat test_data/2/word)", "test_data/2/word", "own",
         "test_data/2/settings.yml", "weight: 2.5\nvisibility: hidden\ntimeout: 5",
         "test_data/10/output", "common\n", "test_data/e/output", "common", "test_data/e/err",
         "other", "test_data/f/output", "common", "test_data/f/err", "note");
    ck_assert_str_eq(
        outcome(
            put("a.py",
                "import sys\nprint(sys.argv[1], end='')\nsys.stderr.write('note')\nsys.exit(4)")),
        "AC WA WA AC 3.5/5.5");
    ck_assert(!load("p")->tests[0].sample && load("p")->tests[1].sample);
}

SUITE(classroom)
{
    ADD(outputs_are_compared_as_classroom_does);
    ADD(a_test_may_use_what_earlier_ones_left);
    ADD(a_later_build_replaces_an_earlier_one);
    ADD(the_tests_are_the_teachers_and_the_work_the_students);
    ADD(a_program_named_like_a_test_is_the_students_if_it_stands_alone);
    ADD(commands_and_unit_tests_see_the_whole_repository);
    ADD(a_class_is_the_clones_of_the_assignment);
    ADD(a_workflow_has_tests_of_its_own);
    ADD(steps_of_unit_tests_earn_all_or_nothing);
    ADD(runners_choose_their_own_tests);
    ADD(maven_and_gradle_are_replaced);
    ADD_LOOP(what_cannot_be_run_here_is_named, COUNT_OF(refusals));
    ADD(gradescopes_tests_each_have_their_script);
}
