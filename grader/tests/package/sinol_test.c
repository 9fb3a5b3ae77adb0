/* Reading and judging Sinol packages. */
#include "base/clock.h"
#include "tests/support/olympiad.h"

static const char *stored_package(const char *config)
{
    return TREE("abc", "config.yml", text("title: Echo\ntime_limit: 1000\n%s", config),
                "in/abc1ocen.in", "0\n", "in/abc1a.in", "1\n", "in/abc2a.in", "20\n", "in/abc3a.in",
                "3\n", "prog/abc.py", ECHO_PY);
}

START_TEST(groups_limits_and_dependencies_are_read)
{
    const struct problem *problem =
        load(stored_package("memory_limit: 65536\ntime_limits: {2: 3000, 3a: 500}\n"
                            "override_limits: {py: {time_limit: 9000}}\nsinol_contest_type: oi\n"
                            "subtask_dependencies: {2: [1], 3: [2]}\n"));
    ck_assert_str_eq(test_names(problem), "0/1ocen 1/1a 2/1a 2/2a 3/2a 3/3a");
    ck_assert(problem->tests[0].sample && group_named(problem, "3")->max_score == 34);
    ck_assert_int_eq(problem->limits.time_us, 3 * SECOND_US);
    ck_assert_int_eq(problem->limits.memory_bytes, 64 * MIB);
    ck_assert_int_eq(problem->tests[5].limits.time_us, 500 * MS_US);
    ck_assert_int_eq(problem->tests[5].language_limits->limits.time_us, 9 * SECOND_US);
    ck_assert(problem->slow_runs_earn_less);
    ASSERT_HAS(warnings(load(TREE("abc", "out/abc1a.out", "1\n", "out/abc1b.out", "1\n"))),
               "abc1b.out: it looks like a test but is not used;");
    ck_assert(!load(stored_package("sinol_contest_type: icpc\n"))->scored);
    ASSERT_HAS(load_error(stored_package("scores: {1: 50, 2: 50}\n")), "nothing for the group 3");
}

START_TEST(ingen_checker_and_expected_scores_work_from_a_tgz)
{
    TREE("abc", "config.yml",
         "time_limit: 2000\nmemory_limit: 262144\nscores: {1: 33, 2: 67}\n"
         "extra_execution_files: {py: [abclib.py]}\nsinol_expected_scores:\n  abcb1_low.py:\n"
         "    points: 17\n    expected: {1: {status: OK, points: 17}, 2: WA}\n",
         "prog/abcingen.py",
         "for name, n in ('1a', 1), ('2a', 20): open(f'abc{name}.in', 'w').write(f'{n}\\n')\n",
         "prog/abcinwer.py", "import sys\nassert sys.argv[1][3] == input()[0]\n", "prog/abclib.py",
         "n = int(input())\n", "prog/abc.py", ECHO_PY, "prog/abcb1_low.py",
         "import abclib\nprint(-(abclib.n % 10))\n", "prog/abcchk.py",
         "import sys\na, b = (open(f, 'rb').read() for f in sys.argv[2:])\n"
         "print('OK' if a == b else 'OK\\nhalf\\n50' if a == b'-' + b else 'WRONG')\n");
    ck_assert_int_eq(RUN("tar", "czf", "task.tgz", "abc").status, 0);
    ck_assert_str_eq(scores_of(result_named(VERIFY(0, "task.tgz"), "abcb1_low.py")), "1=17 2=0 17");
    put("abc/prog/abcb1_low.py", ECHO_PY);
    ASSERT_HAS(findings_of(VERIFY(1, "abc")), "sinol_expected_scores promises score 17");
    ck_assert_int_ne(access("abc/in", F_OK), 0);
}

START_TEST(a_script_makes_tests_and_an_interactor_judges)
{
    TREE("abc", "config.yml", "time_limit: 2000\nmemory_limit: 262144\n", "prog/number", "8\n",
         "prog/abcingen.sh",
         "#!/bin/sh\ncp \"$(dirname \"$0\")/number\" abc1a.in\nln -s /etc/passwd abc2a.in\n",
         "prog/abcsoc.py",
         "import os, sys\nos.write(int(sys.argv[3]), (input() + '\\n').encode())\n"
         "n = os.fdopen(int(sys.argv[2])).readline() or sys.exit(141)\n"
         "print('OK\\n\\n%d' % int(n))\n");
    ck_assert_str_eq(scores_of(JUDGE("abc", put("a.py", ECHO_PY))), "1=8 8");
    put("abc/prog/number", "9\n");
    ck_assert_str_eq(scores_of(JUDGE("abc", "a.py")), "1=9 9");
    ASSERT_VERDICT(JUDGE("abc", put("silent.py", "pass\n")), "WA");
}

START_TEST(a_margin_is_weighed_against_the_limit_of_the_test_and_language)
{
    TREE("abc", "config.yml",
         "title: Echo\ntime_limit: 10\nmemory_limit: 262144\n"
         "override_limits: {py: {time_limit: 20000}}\n",
         "in/abc1a.in", "1\n", "prog/abc.py",
         "import time\nwhile time.process_time() < 0.26: pass\n" ECHO_PY);
    ASSERT_LACKS(findings_of(VERIFY(0, "abc")), "too tight");
    TREE("abc", "config.yml",
         "title: Echo\ntime_limit: 20000\nmemory_limit: 262144\ntime_limits: {2: 500}\n",
         "in/abc2a.in", "2\n");
    ASSERT_HAS(findings_of(VERIFY(0, "abc")), "the time limit of 0.5 s is too tight");
}

SUITE(sinol)
{
    ADD(groups_limits_and_dependencies_are_read);
    ADD(ingen_checker_and_expected_scores_work_from_a_tgz);
    ADD(a_margin_is_weighed_against_the_limit_of_the_test_and_language);
    ADD(a_script_makes_tests_and_an_interactor_judges);
}
