/* Reading and judging LemonLime contests. */
#include "base/clock.h"
#include "tests/support/olympiad.h"

#define STREAMS "\"standardInputCheck\": true, \"standardOutputCheck\": true"

static const char cases[] =
    "\"testCases\": [{\"fullScore\": 25, \"timeLimit\": 3000, \"memoryLimit\": 128,"
    " \"inputFiles\": [\"echo\\\\1.in\"], \"outputFiles\": [\"echo\\\\1.in\"]},"
    " {\"fullScore\": 75, \"timeLimit\": 2000, \"memoryLimit\": 128,"
    " \"inputFiles\": [\"echo/2.in\", \"1_lemon_SUbtaskDEPENDENCE_fLAg\"],"
    " \"outputFiles\": [\"echo/2.in\"]}]";

static const char *contest_with(const char *keys)
{
    return TREE("c", "data/echo/1.in", "10\n", "data/echo/2.in", "2\n", "round.cdf",
                text("{\"tasks\": [{\"sourceFileName\": \"echo\", %s, %s},"
                     " {\"sourceFileName\": \"files\", \"inputFileName\": \"f.in\","
                     " \"outputFileName\": \"f.out\", %s}]}",
                     keys, cases, cases));
}

START_TEST(a_contest_gives_its_scoreboard)
{
    TREE(contest_with(STREAMS), "source/ann/echo.py", ECHO_PY, "source/ann/files.py",
         "open('f.out', 'w').write(open('f.in').read())\n", "source/bob/echo/echo.py", SMALL_PY);
    struct ran ran = GRADER("batch", "c", "c/source", "--json");
    const char *all = "";
    for (const cJSON *one = at(document(ran.out), "results")->child; one; one = one->next)
        all = text("%s%s %s %s; ", all, text_at(one, "contestant"), text_at(one, "problem"),
                   scores_of(one));
    ck_assert_str_eq(all, "ann echo 1=25 2=75 100; ann files 1=25 2=75 100; bob echo 1=0 2=0 0; ");
}

START_TEST(a_task_is_named_within_its_contest)
{
    ASSERT_HAS(load_error(contest_with(STREAMS ", \"comparisonMode\": 3")),
               "the tasks echo, files");
    ck_assert_str_eq(load("c/files")->input_file, "f.in");
    const struct problem *problem = load("c/data/echo");
    ck_assert_str_eq(problem->format, "lemonlime");
    ck_assert_int_eq(problem->tests[1].limits.time_us, 2 * SECOND_US);
    ck_assert_double_eq_tol(problem->tests[0].comparison.relative_tolerance, 1e-3, 1e-12);
    contest_with("\"taskType\": 1");
    ck_assert_str_eq(scores_of(JUDGE("c/echo", TREE("mine", "1.out", "10"))), "1=25 2=0 25");
    TREE(contest_with("\"taskType\": 2, \"grader\": \"g.cpp\", \"interactor\": \"i.h\", "
                      "\"interactorName\": \"echo.h\""),
         "data/g.cpp", "", "data/i.h", "");
    ck_assert_str_eq(load("c/echo")->drivers.items->files[1].name, "echo.h");
}

START_TEST(a_dependency_caps_a_checkers_share)
{
    contest_with(STREAMS ", \"comparisonMode\": 4, \"specialJudge\": \"echo/check.exe\"");
    ASSERT_HAS(load_error("c/echo"), "check.exe has no source");
    put("c/data/echo/check.py", "import sys\nfull = int(sys.argv[4])\n"
                                "low = open(sys.argv[1]).read() == '10\\n'\n"
                                "open(sys.argv[5], 'w').write(str(full // 5 if low else full))\n");
    ck_assert_str_eq(scores_of(JUDGE("c/echo", put("a.py", ECHO_PY))), "1=5 2=15 20");
}

START_TEST(what_is_not_supported_is_named)
{
    contest_with("\"taskType\": 4");
    ASSERT_HAS(load_error("c/echo"), "starts separate programs are not supported");
    contest_with("\"taskType\": 3, \"sourceFilesName\": [\"alice.cpp\", \"bob.cpp\"]");
    ASSERT_HAS(load_error("c/echo"), "hands in several files are not supported");
    put_bytes("c/round.cdf", "\x20\x11\x11\x27\0\0", 6);
    ASSERT_HAS(load_error("c"), "binary contests");
    ASSERT_HAS(load_error(put("set.xml", "<?xml version='1.0'?><fps version='1.2'/>")), "FPS");
}

SUITE(lemon)
{
    ADD(a_contest_gives_its_scoreboard);
    ADD(a_task_is_named_within_its_contest);
    ADD(a_dependency_caps_a_checkers_share);
    ADD(what_is_not_supported_is_named);
}
