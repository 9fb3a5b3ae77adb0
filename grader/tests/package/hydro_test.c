/* Reading and judging Hydro problems. */
#include "base/clock.h"
#include "tests/support/olympiad.h"

#define CASE(name) "{input: " name ".in, output: " name ".out}"

static const char *problem_with(const char *config)
{
    return TREE("p", "problem.yaml", "title: Echo\npid: P1\n", "testdata/config.yaml", config,
                "testdata/1.in", "1\n", "testdata/1.out", "1\n", "testdata/2.in", "20\n",
                "testdata/2.out", "20\n", "testdata/3.in", "3\n", "testdata/3.out", "3\n");
}

START_TEST(subtasks_fold_and_gate)
{
    problem_with("subtasks:\n"
                 "- {id: 1, score: 10, type: max, cases: [" CASE("1") ", " CASE(
                     "2") "]}\n"
                          "- {id: 2, score: 11, type: sum, cases: [" CASE("2") ", " CASE(
                              "3") "]}\n"
                                   "- {id: 3, if: [2], cases: [" CASE(
                                       "3") "]}\n"
                                            "- {id: 4, score: 0, cases: [" CASE("3") "]}\n");
    ck_assert_str_eq(scores_of(JUDGE("p", put("a.py", SMALL_PY))), "1=10 2=6 3=0 4=40 56");
}

START_TEST(limits_go_by_case_and_language)
{
    const struct problem *problem = load(problem_with(
        "time: 1500\nmemory: 64MB\nfilename: echo\ntime_limit_rate: {py.py3: 2}\nsubtasks:\n"
        "- {time: 0.5s, cases: [" CASE("1") ", {input: 2.in, output: 2.out, memory: 1g}]}\n"
                                            "- cases: [" CASE("3") "]\n"));
    ck_assert_str_eq(problem->output_file, "echo.out");
    ck_assert_int_eq(problem->limits.time_us, 1500 * MS_US);
    ck_assert_int_eq(problem->limits.memory_bytes, GIB);
    ck_assert_int_eq(problem->tests[0].limits.time_us, 500 * MS_US);
    ck_assert_int_eq(problem->tests[0].limits.memory_bytes, 64 * MIB);
    ck_assert_int_eq(problem->tests[0].language_limits->limits.time_us, SECOND_US);

    problem_with("memory: 32m\nmemory_limit_rate: {py: 2}\ncases:\n"
                 "- {input: 1.in, output: 1.out}\n- {input: 1.in, output: 1.out, memory: 128m}\n");
    put("a.py", "kept = b'x' * (90 << 20)\n" ECHO_PY);
    ck_assert_str_eq(verdicts_of(JUDGE("p", "a.py")), "MLE AC");
}

START_TEST(names_make_subtasks)
{
    const struct problem *problem = load(problem_with("time: 1s\n"));
    ck_assert_str_eq(test_names(problem), "1 2 3");
    ck_assert(problem->tests[1].points == 33 && problem->tests[2].points == 34);
    problem = load(TREE("q", "config.yaml", "time: 1s\n", "a2_1.in", "", "a2_1.ans", "", "a1-10.in",
                        "", "a1-10.out", "", "a1-9.in", "", "a1-9.out", "", "b7.in", ""));
    ck_assert_str_eq(test_names(problem), "1/a1-9 1/a1-10 2/a2_1");
    ck_assert_int_eq(group_named(problem, "2")->score_rule, SCORE_MIN);
    ASSERT_HAS(warnings(problem), "b7.in: it is no test");
    ASSERT_LACKS(warnings(problem), "is not used");
    ASSERT_HAS(warnings(load(TREE("q", "a3-1.out", ""))), "a3-1.out: it looks like a test");
    problem = load(TREE("v", "Config.ini", "1\r\na.in|a.out|2|70|65536\r\n", "Input/a.in", "",
                        "Output/a.out", ""));
    ck_assert(problem->groups[0].max_score == 70 && problem->limits.memory_bytes == 64 * MIB);
}

/* The configuration, the tool, and what a program that is right on two of three tests earns. */
static const char *const tools[][3] = {
    {"checker_type: testlib\nchecker: rcmp4\n", "", "67"},
    {"checker_type: testlib\nchecker: {file: tool.py}\n",
     "import sys\nprint('points 50', file=sys.stderr)\nsys.exit(7)\n", "49"},
    {"checker_type: lemon\nchecker: tool.py\n",
     "import sys\nopen(sys.argv[5], 'w').write(str(int(sys.argv[4]) - 3))\n", "91"},
    {"checker_type: syzoj\nchecker: tool.py\n",
     "print(100 * (open('user_out').read() != open('answer').read()))\n", "33"},
    {"type: interactive\ninteractor: tool.py\n",
     "import sys\nn = open(sys.argv[1]).read().strip()\nprint(n, flush=True)\n"
     "sys.exit(input() != n)\n",
     "67"},
    {"type: communication\nnum_processes: 1\nmanager: tool.py\n",
     "import sys\nopen(sys.argv[2], 'w').write('3\\n')\nprint(int(open(sys.argv[1]).read()) / "
     "10)\n",
     "28"},
};

START_TEST(tools_follow_their_conventions)
{
    TREE(problem_with(tools[_i][0]), "testdata/tool.py", tools[_i][1]);
    ck_assert_str_eq(scores_of(JUDGE("p", put("a.py", SMALL_PY))), tools[_i][2]);
}

START_TEST(outputs_are_named_and_testlib_is_found)
{
    problem_with("type: submit_answer\nfilename: echo#.out\n");
    ck_assert_str_eq(verdicts_of(JUDGE("p", TREE("mine", "echo2.out", "20\n"))), "WA AC WA");
    TREE(problem_with("checker_type: testlib\nchecker: c.cc\n"), "testdata/c.cc",
         "#include \"testlib.h\"\n");
    if (access("/usr/local/include/testlib.h", F_OK) && access("/usr/include/testlib.h", F_OK))
        ASSERT_HAS(load_error("p"), "put a copy from the testlib project beside it");
    ck_assert_str_eq(load(TREE("p", "testlib.h", ""))->checker.source.extra_files->name,
                     "testlib.h");
}

static const char *const faults[][2] = {
    {"type: objective\n", "the type objective are not supported"},
    {"user_extra_files: [compile.sh]\n", "compile.sh is not supported"},
    {"time: soon\n", "time: \"soon\" is not a limit"},
    {"checker_type: testlib\n", "must name the checker's source"},
    {"cases: [{input: 9.in}]\n", "9.in does not exist"},
    {"cases: [{input: ../../../../../../../../etc/passwd}]\n", "leads outside"},
    {"subtasks: [{type: mean, cases: [{}]}]\n", "subtask 1: type"},
};

START_TEST(faults_are_named)
{
    ASSERT_HAS(load_error(problem_with(faults[_i][0])), faults[_i][1]);
}

SUITE(hydro)
{
    ADD(subtasks_fold_and_gate);
    ADD(limits_go_by_case_and_language);
    ADD(names_make_subtasks);
    ADD_LOOP(tools_follow_their_conventions, COUNT_OF(tools));
    ADD(outputs_are_named_and_testlib_is_found);
    ADD_LOOP(faults_are_named, COUNT_OF(faults));
}
