/* What a package holds that would change a result is used, or the problem is not judged. */
#include "tests/support/packages.h"
#include "tests/support/suite.h"

#define PAIR(name) name ".in", "1\n", name ".ans", "1\n"
#define KATTIS(settings) "problem.yaml", "limits: {time_limit: 1}\n" settings, PAIR("data/secret/1")
#define CMS(settings)                                                                              \
    "task.yaml", "infile: ''\noutfile: ''\n" settings, "input/input0.txt", "1\n",                  \
        "output/output0.txt", "1\n"
#define DMOJ(settings) "init.yml", "test_cases: [{in: 1.in, out: 1.ans}]\n" settings, PAIR("1")
#define HYDRO(settings) "testdata/config.yaml", "time: 1s\n" settings, PAIR("testdata/1")
#define SINOL "config.yml", "time_limit: 1000\n", "in/abc1a.in", "1\n", "out/abc1a.out", "1\n"

static const char *echo(void)
{
    return put("echo.py", "print(input())\n");
}

static const struct {
    const char *const *files;
    const char *cause;
} refused[] = {
    {LIST(PAIR("1"), "checker.pl", "#!/usr/bin/perl\n"), "checker.pl: it is not used"},
    {LIST(PAIR("tests/1"), "tests/CHK.cpp", ""), "tests/CHK.cpp: it is not used"},
    {LIST(PAIR("1"), "p_checker.py", ""), "p_checker.py: it is not used"},
    {LIST(PAIR("1"), "interactor.py", ""), "pass --interactor"},
    {LIST(PAIR("1"), "problem.json", "{}", "spj.cpp", ""), "spj.cpp: it is not used"},
    {LIST(PAIR("1"), "2.ans", "2\n"), "2.ans: this answer has no input"},
    {LIST(PAIR("1"), "case2.txt", "", "case2-result.txt", ""), "looks like a test"},
    {LIST(PAIR("1"), "1.args", "-v\n"), "1.args: it seems to say how a test is run"},
    {LIST(PAIR("1"), "args1.txt", "-v\n"), "args1.txt: it seems to say"},
    {LIST("tests/a/input", "", "tests/a/output", "", "tests/a/cmd", "x"), "a/cmd: it seems to say"},
    {LIST(PAIR("data/sum/1"), PAIR("data/tree/1")), "may be those of two problems"},
    {LIST(PAIR("tests/1"), "problem.json", "{}", "tests.txt", "big gne 1\n"),
     "no generator \"gne\""},
    {LIST(KATTIS(""), "output_validators/v.py", ""), "lacks validation: custom"},
    {LIST(PAIR("data/sample/1"), "output_validators/v/v.py", ""), "output_validators"},
    {LIST(KATTIS("validator_flag: float_tolerance 1\n")), "write validator_flags"},
    {LIST(KATTIS("time_limit: 5\n")), "time_limit has no effect in this place"},
    {LIST(KATTIS(""), PAIR("data/hidden/1")), "data/hidden: it is not used"},
    {LIST(KATTIS(""), "data/secret/2.ans", ""), "2.ans: this answer has no input"},
    {LIST(KATTIS("type: scoring\n"), "data/secret/testdata.yaml", "grader_flags: mni\n"),
     "no flag mni"},
    {LIST(KATTIS("type: scoring\n"), "data/secret/big/testdata.yaml", ""),
     "this group has no tests"},
    {LIST(KATTIS("grading: {objective: least}\n")), "objective: must be one of max, min"},
    {LIST(CMS(""), "input/input2.txt", ""), "input2.txt: it looks like a test"},
    {LIST(CMS(""), "check/verifica.cpp", ""), "check/verifica.cpp: it is not used"},
    {LIST(CMS("output_only_testcases: '0'\n")), "output_only_testcases is not supported"},
    {LIST(CMS("score_type: GroupMin\nscore_type_parameters: [[30, 1]]\n")), "n_input"},
    {LIST(DMOJ("symlinks: {a: b}\n")), "symlinks is not supported"},
    {LIST(DMOJ(""), "checker.cpp", ""), "checker.cpp: it is not used"},
    {LIST(HYDRO(""), "testdata/2.in", ""), "2.in: it is no test"},
    {LIST(HYDRO(""), "testdata/chk.cc", ""), "chk.cc: it is not used"},
    {LIST(SINOL, "in/abd2a.in", ""), "abd2a.in: it is no test"},
    {LIST(SINOL, "prog/abdchk.cpp", ""), "name the checker like abcchk.cpp"},
};

START_TEST(what_is_not_used_stops_judging)
{
    struct ran ran = GRADER("judge", put_tree("p", refused[_i].files), echo());
    ASSERT_HAS(ran.err, refused[_i].cause);
    ck_assert_int_eq(ran.status, 2);
}

static const char *const *const harmless[] = {
    LIST(PAIR("1"), "notes2.txt", "", "sum.out", "", "check.sh", "", "run.sh", "", "checker.md",
         ""),
    LIST(KATTIS("validation: Default\nlicence: cc0\n"), "output_validators/v.py", ""),
    LIST(KATTIS(""), "data/bad/1.in", ""),
    LIST(CMS(""), "check/Makefile", ""),
    LIST(HYDRO("checker_type: default\n"), "testdata/chk.cc", ""),
};

START_TEST(what_cannot_change_a_result_does_not)
{
    struct error err;
    ASSERT_OK(problem_beyond_doubt(load(put_tree("p", harmless[_i])), &err));
}

START_TEST(options_settle_what_they_decide)
{
    TREE("p", PAIR("1"), "2.ans", "2\n", "check.py", "");
    ASSERT_HAS(GRADER("judge", "p", echo(), "--test", "1").err, "check.py: it is not used");
    ASSERT_HAS(GRADER("judge", "p", echo(), "--checker", "p/check.py").err, "2.ans");
    put("p/check.py", "import sys\nsys.exit(open(sys.argv[2]).read() != '1\\n')\n");
    ck_assert_int_eq(GRADER("judge", "p", echo(), "--test", "1", "--checker", "p/check.py").status,
                     0);
}

START_TEST(verify_reports_a_doubt_as_an_error)
{
    TREE("p", PAIR("1"), "2.ans", "2\n", "solutions/accepted/a.py", "print(input())\n");
    struct ran ran = GRADER("verify", "p");
    ASSERT_HAS(ran.out, "this answer has no input file");
    ck_assert_int_eq(ran.status, 1);
}

START_TEST(batch_shows_a_packages_warnings)
{
    TREE("p", DMOJ(""));
    TREE("class", "ada/p.py", "print(input())\n");
    struct ran ran = GRADER("batch", "p", "class");
    ASSERT_HAS(ran.out, "init.yml");
    ck_assert_int_eq(ran.status, 0);
}

START_TEST(values_mean_the_same_in_any_letter_case)
{
    TREE("a", PAIR("1"), PAIR("2"), "problem.json", "{\"scoring\": \"Sum\", \"kind\": \"BATCH\"}");
    ck_assert_double_eq(load("a")->tests[1].points, 50);
    TREE("b", KATTIS("type: Scoring\nvalidator_flags: Case_Sensitive\n"),
         "data/secret/testdata.yaml", "grader_flags: MIN\non_reject: Continue\n");
    const struct problem *problem = load("b");
    ck_assert(problem->scored && !problem->tests->comparison.ignore_case);
    ck_assert_int_eq(group_named(problem, "secret")->score_rule, SCORE_MIN);
    ck_assert(!group_named(problem, "secret")->stop_at_failure);
    ck_assert_int_eq(load(TREE("c", HYDRO("type: Submit_Answer\n")))->kind, KIND_OUTPUT_ONLY);
    ck_assert(load(TREE("d", DMOJ("checker: Floats\n")))->tests->comparison.numeric);
}

START_TEST(samples_earn_the_points_where_there_is_nothing_else)
{
    TREE("p", PAIR("sample/1"), PAIR("sample/2"), "problem.json", "{\"scoring\": \"sum\"}");
    const cJSON *results = document(GRADER("judge", "p", echo(), "--json").out);
    ck_assert_double_eq(number_at(results, "results/0/score"), 100);
}

START_TEST(limits_on_the_code_itself_hold)
{
    TREE("p", "problem.yaml", "limits: {time_limit: 1, code: 1}\n", PAIR("data/secret/1"));
    ck_assert_int_eq(GRADER("judge", "p", echo()).status, 0);
    put("long.py", text("print(input())#%01024d\n", 0));
    ASSERT_HAS(GRADER("judge", "p", "long.py").out, "at most 1 KiB of code");
    ASSERT_HAS(GRADER("judge", TREE("h", HYDRO("langs: [cc.cc14, c]\n")), echo()).out,
               "does not take Python");
}

START_TEST(a_managers_strings_do_not_count_its_processes)
{
    TREE("p", "problem.json", "{\"code\": \"p\", \"task_type\": \"Communication\"}", "tests/1.in",
         "", "graders/manager.cpp",
         "int main(int c, char *argv[]) { f(argv [ 4 ], my_argv[8], \"argv[6]\"); }");
    struct error err;
    ck_assert_int_eq(load("p")->communication.processes, 2);
    ASSERT_OK(problem_beyond_doubt(load("p"), &err));
    put("p/graders/manager.cpp", "int main(int c, char **argv) { f(argv[2 * i]); }");
    ck_assert(!problem_beyond_doubt(load("p"), &err));
    ASSERT_HAS(err.text, "add \"num_processes\"");
}

SUITE(doubts)
{
    ADD(limits_on_the_code_itself_hold);
    ADD(a_managers_strings_do_not_count_its_processes);
    ADD_LOOP(what_is_not_used_stops_judging, COUNT_OF(refused));
    ADD_LOOP(what_cannot_change_a_result_does_not, COUNT_OF(harmless));
    ADD(options_settle_what_they_decide);
    ADD(verify_reports_a_doubt_as_an_error);
    ADD(batch_shows_a_packages_warnings);
    ADD(values_mean_the_same_in_any_letter_case);
    ADD(samples_earn_the_points_where_there_is_nothing_else);
}
