/* Reading and judging DMOJ problems. */
#include "tests/support/olympiad.h"

#define SMALL "{in: small, out: small}"
#define BIG "{in: big, out: big}"
#define BRIDGED(type)                                                                              \
    "checker: {name: bridged, args: {files: tool.py, type: " type "}}\npoints: 8\n"                \
    "test_cases: [" SMALL "]\n"

static const char *problem_with(const char *manifest)
{
    return TREE("p", "init.yml", manifest, "small", "3", "big", "30\r\n", "real", "3.004\n");
}

/* init.yml, the tool, and what a program earns that is right on `small` and wrong on `big`. */
static const char *const problems[][3] = {
    {"points: 2\ntest_cases:\n- " SMALL "\n- batched: [" SMALL ", " BIG "]\n"
     "- {batched: [" SMALL "], dependencies: [1]}\n- {batched: [" SMALL "], points: 5}\n",
     "", "batch-1=0 batch-2=0 batch-3=5 7"},
    {"test_cases:\n- " SMALL "\n- {in: big, out: big, points: 0}\n- " SMALL "\n", "", "1"},
    {"pretest_test_cases: [" BIG "]\ntest_cases: [" SMALL "]\n", "", "0"},
    {"in: small\nout: real\ntest_cases:\n- {points: 1}\n- {points: 2, checker: floats}\n"
     "- {points: 4, checker: {name: floatsabs, args: {precision: 2}}}\n",
     "", "4"},
    {"generator: tool.py\ntest_cases: [{generator_args: [4]}, {generator_in: big}]\n",
     "import sys\nn = (sys.argv[1:] or [input()])[0]\nprint(n)\nprint(n, file=sys.stderr)\n", "1"},
    {BRIDGED("testlib"), "import sys\nprint('points 1', file=sys.stderr)\nsys.exit(7)\n", "1"},
    {BRIDGED("coci"), "import sys\nprint('partial 1/4', file=sys.stderr)\nsys.exit(7)\n", "2"},
    {"unbuffered: true\ninteractive: {files: tool.py}\ntest_cases: [" SMALL ", " BIG "]\n",
     "import os, sys\nprint(int(open(sys.argv[1]).read()))\n"
     "sys.exit(int(sys.stdin.readline()) != int(open(sys.argv[2]).read()))\n",
     "1"},
};

START_TEST(cases_batches_and_tools_score_as_in_dmoj)
{
    TREE(problem_with(problems[_i][0]), "tool.py", problems[_i][1]);
    put("a.py", "import sys\nline = sys.stdin.readline()\nassert line[-1] == '\\n'\n"
                "print(int(line) % 10)\n");
    ck_assert_str_eq(scores_of(JUDGE("p", "a.py")), problems[_i][2]);
}

START_TEST(a_signature_grader_replaces_main)
{
    TREE(problem_with("signature_grader: {entry: entry.cpp, header: f.h}\ntest_cases: [" SMALL
                      "]\n"),
         "f.h", "#include <stdio.h>\nint f(void);\n", "entry.cpp",
         "#include \"f.h\"\nint main(void) { printf(\"%d\\n\", f() * SIGNATURE_GRADER); }\n");
    put("a.c", "int f(void) { return 3; }\nint main(void) { puts(\"mine\"); return 0; }\n");
    ASSERT_VERDICT(JUDGE("p", "a.c"), "AC");
}

START_TEST(binary_data_is_left_alone)
{
    problem_with("binary_data: true\nchecker: identical\ntest_cases: [" SMALL ", " BIG "]\n");
    put("a.py", "import os\nos.write(1, os.read(0, 99))\n");
    ASSERT_VERDICT(JUDGE("p", "a.py"), "AC");
}

START_TEST(cases_are_found_in_the_archive)
{
    problem_with("archive: t.zip\ntest_cases: {case_points: [10, 20]}\n");
    put_zip("p/t.zip", "[z.writestr(f't.{n}.{e}', n + '\\n') for e in ('in', 'out')"
                       " for n in ('2-10', '2-9', '01')]");
    const struct problem *problem = load("p");
    ck_assert_str_eq(test_names(problem), "1 batch-1/2 batch-1/3");
    ck_assert_str_eq(get(problem->tests[2].answer), "2-10\n");
    ck_assert_double_eq(group_named(problem, "batch-1")->max_score, 20);
    ASSERT_HAS(warnings(problem), "DMOJ keeps the limits on its site");
    problem_with("archive: t.zip\ntest_cases: {input_format: '(((.*)*)*)*(?P<case>[#!])'}\n");
    ASSERT_HAS(load_error("p"), "steps");
}

static const char *const faults[][2] = {
    {"custom_judge: judge.py\n", "plug-ins are not supported"},
    {"test_cases: [{points++: x}]\n", "the key points++ has Python"},
    {"checker: check.py\ntest_cases: [{}]\n", "check.py is a plug-in"},
    {"test_cases: [{in: gone}]\n", "case 1: gone is neither in the folder nor in the archive"},
    {"test_cases: [{batched: [{}], dependencies: [1]}]\n", "must be earlier batches"},
    {"test_cases: [{batched: [{batched: []}]}]\n", "do not nest"},
    {"points: 1\n", "list the test_cases"},
};

START_TEST(faults_are_named)
{
    ASSERT_HAS(load_error(problem_with(faults[_i][0])), faults[_i][1]);
}

SUITE(dmoj)
{
    ADD_LOOP(cases_batches_and_tools_score_as_in_dmoj, COUNT_OF(problems));
    ADD(a_signature_grader_replaces_main);
    ADD(binary_data_is_left_alone);
    ADD(cases_are_found_in_the_archive);
    ADD_LOOP(faults_are_named, COUNT_OF(faults));
}
