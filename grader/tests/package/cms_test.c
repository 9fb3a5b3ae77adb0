/* Reading and writing CMS's Italian format, with task-maker's additions. */
#include "tests/support/olympiad.h"

#define STREAMS "name: echo\ntitle: Echo\ntime_limit: 1\nmemory_limit: 256\ninfile: ''\noutfile:\n"

static const char *stored_task(const char *more)
{
    return TREE("t", "task.yaml", text(STREAMS "%s", more), "input/input0.txt", "1\n",
                "input/input1.txt", "2\n", "input/input2.txt", "30\n", "output/output0.txt", "1\n",
                "output/output1.txt", "2\n", "output/output2.txt", "30\n");
}

START_TEST(gen_is_run_validated_and_checked)
{
    TREE("t", "task.yaml.orig", "title: Echo\ntime_limit: 1\nmemory_limit: 256\n", "gen/GEN",
         "#ST: 0\n#STNAME: samples\n#COPY: gen/a.txt\n# a comment\n#ST: 40\n#STNAME: small\n"
         "#STDEP: samples\n5 # five\n#ST: 60\n#STNAME: big\n#STDEP: small\n50\n",
         "gen/a.txt", "1\n", "gen/generator.py", PRINT_ARGS_PY, "gen/limiti.py",
         "MOST = [0, 1, 9, 99]\n", "gen/constraints.yaml", "", "gen/validator.py",
         "import os, sys\nfrom limiti import MOST\nopen('constraints.yaml')\n"
         "assert int(os.environ['TM_SUBTASK']) + 1 == int(sys.argv[2])\n"
         "assert int(open(sys.argv[1]).read()) <= MOST[int(sys.argv[2])]\n",
         "sol/solution.py", ECHO_PY, "sol/template.py", "", "sol/small.py",
         "# @check-accepted: s*\n# @check-wrong-answer: big\n" SMALL_PY);
    ck_assert_str_eq(test_names(load("t")),
                     "samples/000 small/000 small/001 big/000 big/001 big/002");
    const cJSON *root = VERIFY(0, "t");
    ck_assert_int_eq(cJSON_GetArraySize(at(root, "results")), 2);
    ck_assert_str_eq(scores_of(result_named(root, "small.py")), "samples=0 small=40 big=0 40");
    put("t/sol/small.py", "# @check-zero: small\n" SMALL_PY);
    ASSERT_HAS(findings_of(VERIFY(1, "t")), "@check-zero promises");
}

START_TEST(cases_gen_wins_over_gen)
{
    const struct problem *problem = load(
        TREE("t", "task.yaml", "nome: Eco\ntimeout: 3\nmemlimit: 64\n", "gen/GEN", "9\n",
             "gen/cases.gen",
             ":GEN other gen/b.py\n:GEN default gen/a.py N\n:VAL default gen/v.py $ST_NAME $INPUT\n"
             ":CONSTRAINT 1 <= $N\n:SUBTASK 30 very small\n1 'x y'\n:RUN other 2\n"
             ": SUBTASK 70\n:GEN other\n3\n",
             "gen/a.py", "", "gen/b.py", "", "gen/v.py", ""));
    ck_assert_str_eq(problem->title, "Eco");
    ck_assert_str_eq(problem->input_file, "input.txt");
    ck_assert_int_eq(problem->limits.memory_bytes, 64 * MIB);
    ck_assert_str_eq(test_names(problem), "verysmall/000 verysmall/001 2/002");
    ck_assert_str_eq(problem->tests[0].recipe->command[2], "x y");
    ck_assert_str_eq(joined(problem->tests[1].recipe->command), "gen/b.py 2");
    ck_assert_str_eq(joined(problem->tests[2].recipe->command), "gen/b.py 3");
    ck_assert_str_eq(joined(problem->tests[0].validator_args->args), "verysmall {input}");
}

#define SCORED(type, parameters)                                                                   \
    "n_input: 3\nscore_type: " type "\nscore_type_parameters: " parameters "\n"

/* The checker gives half of each test. */
static const char *const scorings[][2] = {
    {"total_value: 60\n", "30"},
    {SCORED("Sum", "5"), "7.5"},
    {SCORED("Sum", "5") "score_precision: 0\n", "8"},
    {SCORED("GroupMin", "[[20, 1], [80, 2]]"), "1=10 2=40 50"},
    {SCORED("GroupMul", "[[20, '000'], [80, '00[12]', rest]]"), "1=10 rest=20 30"},
};

START_TEST(score_types_fold_a_checkers_shares)
{
    TREE(stored_task(scorings[_i][0]), "cor/correttore.py", "print(0.5)\n");
    ck_assert_str_eq(scores_of(JUDGE("t", put("a.py", ECHO_PY))), scorings[_i][1]);
}

START_TEST(graders_managers_and_outputs_are_judged)
{
    TREE(stored_task(""), "sol/grader.c",
         "#include <stdio.h>\n#include \"echo.h\"\n"
         "int main(void) { int n; scanf(\"%d\", &n); printf(\"%d\\n\", f(n) * EVAL); }\n",
         "sol/echo.h", "int f(int);\n");
    ASSERT_VERDICT(JUDGE("t", put("a.c", "#include \"echo.h\"\nint f(int n) { return n; }\n")),
                   "AC");
    ASSERT_VERDICT(JUDGE("t", put("a.py", ECHO_PY)), "CE");
    unlink("t/sol/grader.c");

    TREE(stored_task("output_only: True\n"), "mine/output_001.txt", "2\n");
    ck_assert_str_eq(verdicts_of(JUDGE("t", "t/mine")), "WA AC WA");

    TREE(stored_task(""), "check/manager.py",
         "import sys\nn = input()\nopen(sys.argv[2], 'w').write(n + '\\n')\n"
         "print(int(open(sys.argv[1]).read().strip() == n))\n");
    ck_assert_str_eq(verdicts_of(JUDGE("t", put("a.py", SMALL_PY))), "AC AC WA");
}

START_TEST(fifos_may_be_used_the_other_way_round)
{
    TREE(stored_task(""), "sol/stub.py",
         "import sys, echo\nopen(sys.argv[1], 'w').write(echo.f(open(sys.argv[2]).readline()))\n",
         "check/manager.py",
         "import sys, time\nn = input()\nopen(sys.argv[1], 'w').write(n + '\\n')\n"
         "time.sleep(0.2)\nprint(int(open(sys.argv[2]).read().strip() == n))\n");
    ck_assert_str_eq(verdicts_of(JUDGE("t", put("a.py", "def f(n): return n\n"))), "AC AC AC");
}

static const char *const faults[][3] = {
    {"task.toml", "", "task.toml: task-maker's TOML packages are not supported"},
    {"task.yaml", "extends: base\n", "another importer"},
    {"task.yaml", "n_input: 4\n", "n_input is 4, but there are 3 tests"},
    {"task.yaml", SCORED("GroupMin", "[[1, 4]]"), "count more tests"},
    {"task.yaml", SCORED("GroupMin", "[[1, '(']]"), "not a regular expression"},
    {"check/controller.cpp", "", "controllers are not supported"},
    {"gen/GEN", "#ST: many\n", "gen/GEN:1: a subtask's points"},
    {"gen/GEN", "1\n2\n3\n4\n", "gen/GEN:4: there is no input/input3.txt"},
    {"gen/GEN", "#ST: 1\n#STDEP: x\n1\n", "gen/GEN:2: no subtask is named x"},
    {"gen/cases.gen", ":SUBTASK 1\n:RUN x 1\n", "gen/cases.gen:2: x is not declared"},
};

START_TEST(faults_are_named)
{
    ASSERT_HAS(load_error(TREE(stored_task(""), faults[_i][0], faults[_i][1])), faults[_i][2]);
}

static const char *native_problem(const char *keys)
{
    return TREE(
        "p", "problem.json",
        text("{%s \"subtasks\": [{\"name\": \"small\", \"points\": 40, \"scoring\": \"min\"},"
             " {\"name\": \"big\", \"points\": 60, \"requires\": [\"small\"]}]}",
             keys),
        "tests/secret/small/1.in", "3\n", "tests/secret/small/1.ans", "3\n",
        "tests/secret/big/1.in", "20\n", "tests/secret/big/1.ans", "20\n");
}

/* Keys of problem.json, a tool, a submission, and what that earns before and after the export. */
static const char *const exports[][4] = {
    {"\"absolute_tolerance\": 0.1,", "", "print(int(input()) % 10 + 0.05)\n",
     "secret/small=40 secret/big=0 40"},
    {"\"checker\": \"tool.py\", \"checker_score\": \"percent\",",
     "import sys\nif open(sys.argv[2]).read() != open(sys.argv[3]).read(): sys.exit(1)\n"
     "print('points 25', file=sys.stderr)\nsys.exit(7)\n",
     SMALL_PY, "secret/small=10 secret/big=0 10"},
    {"\"interactor\": \"tool.py\", \"protocol\": \"kattis\",",
     "import sys\nprint(int(open(sys.argv[1]).read()), flush=True)\n"
     "sys.exit(42 if int(input()) == int(open(sys.argv[2]).read()) else 43)\n",
     ECHO_PY, "secret/small=40 secret/big=60 100"},
};

START_TEST(an_export_scores_as_the_problem_does)
{
    native_problem(exports[_i][0]);
    if (*exports[_i][1])
        put("p/tool.py", exports[_i][1]);
    put("a.py", exports[_i][2]);
    ck_assert_str_eq(scores_of(JUDGE("p", "a.py")), exports[_i][3]);
    struct ran ran =
        GRADER("export", "p", "--format", "cms", "--to", "out/echo", "--allow-loss", "scores");
    ck_assert_msg(ran.status == 0, "%s%s", ran.out, ran.err);
    ASSERT_HAS(text("%s%s", ran.out, ran.err), "make -C check");
    ASSERT_HAS(get("out/echo/task.yaml"), "name: \"echo\"");
    ck_assert_str_eq(test_names(load("out/echo")),
                     "secret/small/000 secret/big/000 secret/big/001");
    ck_assert_str_eq(scores_of(JUDGE("out/echo", "a.py")), exports[_i][3]);
}

START_TEST(what_cms_cannot_do_is_not_exported)
{
    native_problem("\"interactor\": \"tool.py\", \"checker\": \"tool.py\",");
    put("p/tool.py", "");
    struct ran ran = GRADER("export", "p", "--format", "cms", "--to", "out");
    ck_assert_int_eq(ran.status, 2);
    ASSERT_HAS(ran.err, "CMS runs no checker after");
    ck_assert_int_ne(access("out", F_OK), 0);
}

START_TEST(tests_after_a_gap_are_named)
{
    TREE("gap", "task.yaml", "name: gap\n", "input/input0.txt", "", "output/output0.txt", "");
    ASSERT_LACKS(warnings(load("gap")), "is not used");
    ASSERT_HAS(warnings(load(TREE("gap", "output/output1.txt", "", "input/input2.txt", ""))),
               "input2.txt: it looks like a test but is not used, nor is output/output1.txt");
}

START_TEST(programs_find_what_lay_around_them)
{
    TREE("old", "task.yaml", "name: old\ninfile: ''\noutfile: ''\n", "gen/GEN", "1\n",
         "gen/generatore.py", "import cut\n", "gen/cut.py",
         "print(open('testo/italian.tex').read())\n", "testo/italian.tex", "7", "sol/soluzione.c",
         "#include \"outer.h\"\nint main(void) { return puts(ANSWER) < 0; }\n", "sol/outer.h",
         "#include <stdio.h>\n#include \"inner.h\"\n", "sol/inner.h", "#define ANSWER \"7\"\n");
    ASSERT_VERDICT(JUDGE("old", put("a.py", ECHO_PY)), "AC");
    TREE("old", "gen/cut.py", "import os\nos.getcwd()\nprint(open('testo/testo.tex').read())\n",
         "testo/testo.tex", "8", "testo/old.tex", "7");
    ASSERT_VERDICT(JUDGE("old", "a.py"), "AC");
    const struct problem *problem = load(TREE("old", "gen/valida.py", "#!/usr/bin/env pypy\n"));
    ck_assert_str_eq(problem->jury.validators->source.language, "python2");
    problem = load(TREE("old", "gen/valida.py", "#!/usr/bin/env pypy3\n"));
    ck_assert_ptr_null(problem->jury.validators->source.language);
}

SUITE(cms)
{
    ADD(programs_find_what_lay_around_them);
    ADD(tests_after_a_gap_are_named);
    ADD(gen_is_run_validated_and_checked);
    ADD(cases_gen_wins_over_gen);
    ADD_LOOP(score_types_fold_a_checkers_shares, COUNT_OF(scorings));
    ADD(graders_managers_and_outputs_are_judged);
    ADD(fifos_may_be_used_the_other_way_round);
    ADD_LOOP(faults_are_named, COUNT_OF(faults));
    ADD_LOOP(an_export_scores_as_the_problem_does, COUNT_OF(exports));
    ADD(what_cms_cannot_do_is_not_exported);
}
