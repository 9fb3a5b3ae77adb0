/* Reading and judging TPS tasks. */
#include "base/clock.h"
#include "tests/support/olympiad.h"

#define MANIFEST(more)                                                                             \
    "{\"name\": \"echo\", \"title\": \"Echo\", \"time_limit\": 1.5, \"memory_limit\": 128, " more  \
    "}"

static const char subtasks[] =
    "{\"global_validators\": [\"secret.py\", \"true\"],"
    " \"subtask_sensitive_validators\": [\"bound.py {subtask}\"], \"subtasks\": {"
    "\"full\": {\"index\": 2, \"score\": 70}, \"samples\": {\"index\": 0, \"score\": 0},"
    "\"small\": {\"index\": 1, \"score\": 30}}}";

#define DATA                                                                                       \
    "# sets\n@subtask samples\nmanual a.in\n@testset tiny\ngen 2\n@subtask small\n@include tiny\n" \
    "gen\t5\n@subtask full\n@include small samples\ngen 25\n"

static const char *source_task(void)
{
    return TREE(
        "c/t", "problem.json", MANIFEST("\"type\": \"Batch\""), "subtasks.json", subtasks,
        "gen/data", DATA, "gen/manual/a.in", "1\r\n", "gen/input.header", "secret\n", "gen/gen.py",
        "import helper\n", "gen/helper.py", PRINT_ARGS_PY, "validator/secret.py",
        "assert input() == 'secret'\n", "validator/bound.py",
        "import sys\ninput()\nassert int(input()) < (100 if sys.argv[1] == 'full' else 10)\n",
        "grader/py/grader.py", "import echo\ninput()\nprint(echo.f(int(input())))\n",
        "checker/checker.py",
        "import sys\na, b = (open(f, 'rb').read() for f in sys.argv[2:])\n"
        "print(1 if a == b else 0.5 if b == b'-' + a else 0)\n",
        "solution/model.py", "def f(n): return n\n", "solution/small.py",
        "def f(n): return n % 10\n", "solution/half.py", "def f(n): return -n if n > 9 else n\n",
        "solutions.json",
        "{\"model.py\": {\"verdict\": \"model_solution\"},"
        " \"small.py\": {\"verdict\": \"incorrect\", \"except\": {\"small\": \"correct\"}},"
        " \"half.py\": {\"verdict\": \"correct\", \"except\": {\"full\": \"partially_correct\"}}}");
}

START_TEST(a_source_task_is_generated_and_verified_by_subtask)
{
    const struct problem *problem = load(source_task());
    ck_assert_str_eq(problem->format, "tps");
    ck_assert_int_eq(problem->limits.time_us, 1500 * MS_US);
    ck_assert_str_eq(test_names(problem), "samples/0-01 small/tiny-01 small/1-01 full/0-01 "
                                          "full/tiny-01 full/1-01 full/2-01");
    ck_assert_uint_eq(problem->tests[5].same_as, 2);
    ck_assert_str_eq(get(problem->tests[0].input), "secret\n1\n");
    ASSERT_HAS(warnings(problem), "\"true\" is a shell command");
    const cJSON *root = VERIFY(0, "c/t");
    ck_assert_str_eq(scores_of(result_named(root, "small.py")), "samples=0 small=30 full=0 30");
    ck_assert_str_eq(scores_of(result_named(root, "half.py")), "samples=0 small=30 full=35 65");
    ck_assert_int_ne(access("c/t/tests", F_OK), 0);
}

START_TEST(a_data_script_runs_and_each_subtask_validates_its_tests)
{
    source_task();
    unlink("c/t/gen/data");
    put("c/t/gen/data.py", "print('@subtask small\\ngen 12\\n@subtask full\\n@include small')\n");
    const char *findings = findings_of(VERIFY(1, "c/t"));
    ASSERT_HAS(findings, "validator/bound.py rejects the input of small/0-01");
    ASSERT_LACKS(findings, "rejects the input of full/");
    ASSERT_HAS(findings, "small.py: solutions.json promises AC on every test, score 30 in small");
}

#define STORED                                                                                     \
    "subtasks.json", "{\"subtasks\": {\"all\": {\"score\": 100}}}", "tests/mapping", "all 01\n",   \
        "tests/01.in", "7\n", "tests/01.out", "7\n"

START_TEST(the_other_types_are_judged)
{
    TREE("two", "problem.json", MANIFEST("\"type\": \"TwoSteps\", \"has_checker\": false"), STORED,
         "grader/py/grader.py",
         "import sys, echo\nif sys.argv[1] == '0': open(sys.argv[2], 'w').write(input())\n"
         "else: print(echo.f(open(sys.argv[2]).read()))\n");
    ASSERT_VERDICT(JUDGE("two", put("f.py", "def f(n): return n\n")), "AC");

    TREE("out", "problem.json", MANIFEST("\"type\": \"OutputOnly\", \"has_checker\": false"),
         STORED);
    ASSERT_VERDICT(JUDGE("out", TREE("mine", "output_01.txt", "7\n")), "AC");

    TREE("talk", "problem.json", MANIFEST("\"type\": \"Communication\", \"grader_name\": \"stub\""),
         STORED, "scripts/templates/run.judge.communication.sh",
         "bash \"${sandbox}/exec.sh\" \"${to[$i]}\" \"${from[$i]}\" \"$i\" < in &\n",
         "grader/py/stub.py",
         "import sys, echo\nn = open(sys.argv[1]).readline()\nassert sys.argv[3] == '0'\n"
         "open(sys.argv[2], 'w').write(echo.f(n))\n",
         "grader/manager.py",
         "import sys\nopen(sys.argv[3], 'w')\nopen(sys.argv[2], 'w').write(input() + '\\n')\n"
         "print(int(open(sys.argv[1]).read()) / 28)\n");
    ck_assert_str_eq(scores_of(JUDGE("talk", "f.py")), "all=25 25");
}

START_TEST(old_scripts_pass_a_managers_output_to_the_checker)
{
    TREE("talk", "problem.json", MANIFEST("\"type\": \"Communication\""), STORED,
         "scripts/internal/problem_data.sh", "HAS_GRADER=true\n", "grader/py/grader.py",
         "import echo\n", "grader/manager.py",
         "import sys\nprint(1 if len(sys.argv) > 3 else 'OK')\n", "checker/checker.py",
         "import sys\nprint(0.5 * (open(sys.argv[3]).read() == 'OK\\n'))\n");
    ck_assert_str_eq(scores_of(JUDGE("talk", put("f.py", "pass\n"))), "all=50 50");
    put("talk/scripts/internal/problem_data.sh", "HAS_CHECKER=false\n");
    ck_assert_str_eq(scores_of(JUDGE("talk", "f.py")), "all=100 100");
}

START_TEST(an_export_is_read)
{
    const struct problem *problem = load(TREE(
        "x", "problem.json",
        "{\"code\": \"echo\", \"name\": \"Echo\", \"time_limit\": 1, \"memory_limit\": 67108864, "
        "\"task_type\": \"Communication\", \"score_precision\": 1, \"task_type_params\": "
        "\"{\\\"task_type_parameters_Communication_num_processes\\\": 2}\"}",
        "subtasks/00-samples.json", "{\"score\": 0, \"testcases\": [\"0-01\"]}",
        "subtasks/01-all.json", "{\"score\": 100, \"testcases\": [\"0-01\", \"1-01\"]}",
        "tests/0-01.in", "", "tests/1-01.in", "", "graders/manager.cpp", "", "graders/echo.h", "",
        "graders/stub.cpp", "// argv[2]\n", "solutions/model_solution/a.cpp", "",
        "solutions/odd/b.cpp", ""));
    ck_assert_str_eq(problem->title, "Echo");
    ck_assert_int_eq(problem->limits.memory_bytes, 64 * MIB);
    ck_assert_int_eq(problem->communication.processes, 2);
    ck_assert(!problem->communication.over_fifos && problem->rounding.decimals == 1);
    ck_assert_str_eq(test_names(problem), "samples/0-01 all/0-01 all/1-01");
    ck_assert_uint_eq(problem->drivers.items[0].file_count, 2);
    ck_assert_str_eq(problem->jury.main_solution->source.name, "model_solution/a.cpp");
    ASSERT_HAS(warnings(problem), "the verdict odd is not one of TPS's");
}

#define EXPORT(type, parameters)                                                                   \
    "problem.json",                                                                                \
        "{\"code\": \"echo\", \"time_limit\": 2, \"task_type\": \"" type "\", "                    \
        "\"task_type_params\": \"{" parameters "}\"}",                                             \
        "subtasks/1-small.json", "{\"score\": 30, \"testcases\": [\"1\"]}",                        \
        "subtasks/2-full.json", "{\"score\": 70, \"testcases\": [\"1\", \"2\"]}", "tests/1.in",    \
        "1\n", "tests/1.out", "1\n", "tests/2.in", "20\n", "tests/2.out", "20\n"

START_TEST(an_exported_correct_solution_may_have_lost_its_exceptions)
{
    TREE("x", EXPORT("Batch", "\\\"a_compilation\\\": \\\"alone\\\""), "solutions/correct/small.py",
         SMALL_PY);
    ASSERT_HAS(findings_of(VERIFY(1, "x")), "promises AC on every test");
    TREE("x", "solutions/model_solution/a.py", ECHO_PY);
    ASSERT_HAS(findings_of(VERIFY(0, "x")), "small.py: it also gets WA on full/2");
    put("x/solutions/correct/small.py", "print(0)\n");
    ASSERT_HAS(findings_of(VERIFY(1, "x")), "promises AC on some test");
}

static const struct {
    const char *manager;
    int processes;
    bool warns;
} managers[] = {
    {"f(argv[1], argv[2]); log(argv[3]); // argv[4]", 1, false},
    {"f(argv[5], argv[6]); f(argv[1], argv[2]);", 3, true},
    {"f(argv[1 + 2 * i], argv[99999999999999999999]); argv[", 1, true},
};

START_TEST(an_unstated_number_of_processes_is_the_managers)
{
    const struct problem *problem =
        load(TREE("x", EXPORT("Communication", ""), "graders/manager.cpp", managers[_i].manager));
    ck_assert_int_eq(problem->communication.processes, managers[_i].processes);
    ck_assert(!strstr(warnings(problem), "num_processes") == !managers[_i].warns);
}

START_TEST(a_header_may_be_only_among_the_attachments)
{
    TREE("x", EXPORT("Batch", ""), "graders/grader.c",
         "#include <stdio.h>\n#include \"echo.h\"\n"
         "int main(void) { int n; return scanf(\"%d\", &n) < 1 || printf(\"%d\", f(n)) < 1; }\n",
         "attachments/c/echo.h", "int f(int);\n");
    ASSERT_VERDICT(JUDGE("x", put("a.c", "int f(int n) { return n; }\n")), "AC");
}

START_TEST(a_broken_link_that_is_not_needed_does_no_harm)
{
    source_task();
    ck_assert_int_eq(symlink("../../tps/Makefile", "c/t/grader/Makefile"), 0);
    ck_assert_uint_eq(load("c/t")->drivers.count, 1);
}

static const char *const faults[][3] = {
    {"gen/data", "gen 1\n", "gen/data:1: @subtask or @testset must come first"},
    {"gen/data", "@subtask small\n@include later\n", "gen/data:2: no set named later"},
    {"gen/data", "@subtask small\nnone 1\n", "no source of the generator none"},
    {"gen/data", "@subtask small\ncopy ../../../../../../../../etc/passwd\n", "leads outside"},
    {"gen/data", "@subtask small\ngen 1\n", "full has points but no tests"},
    {"problem.json", MANIFEST("\"type\": \"Notice\""), "the type Notice are not supported"},
    {"problem.json", MANIFEST("\"type\": \"Batch\", \"grader_name\": \"x\""), "there is no grader"},
    {"solutions.json", "{\"half.py\": 1}", "solutions.json: half.py"},
};

START_TEST(faults_are_named)
{
    ASSERT_HAS(load_error(TREE(source_task(), faults[_i][0], faults[_i][1])), faults[_i][2]);
}

SUITE(tps)
{
    ADD(a_source_task_is_generated_and_verified_by_subtask);
    ADD(a_data_script_runs_and_each_subtask_validates_its_tests);
    ADD(the_other_types_are_judged);
    ADD(old_scripts_pass_a_managers_output_to_the_checker);
    ADD(an_export_is_read);
    ADD(an_exported_correct_solution_may_have_lost_its_exceptions);
    ADD_LOOP(an_unstated_number_of_processes_is_the_managers, COUNT_OF(managers));
    ADD(a_header_may_be_only_among_the_attachments);
    ADD(a_broken_link_that_is_not_needed_does_no_harm);
    ADD_LOOP(faults_are_named, COUNT_OF(faults));
}
