/* Where a contest format's own system does what its files do not say. */
#include "base/path.h"
#include "base/text.h"
#include "tests/support/olympiad.h"

#define TASK_YAML "name: echo\ntime_limit: 5\nmemory_limit: 256\ninfile: ''\noutfile: ''\n"
#define ECHO_C                                                                                     \
    "#include <stdio.h>\nint main(void) { for (int c; (c = getchar()) > 0;) putchar(c); }\n"
#define FIVE_C "#include <stdio.h>\nint main(void) { puts(\"5\"); }\n"

/* The input of a problem's only test, which a wrong answer shows. */
static const char *generated_input(const char *problem)
{
    return text_at(JUDGE(problem, put("five.c", FIVE_C)), "tests/0/evidence/input/text");
}

START_TEST(a_cms_generator_runs_among_its_tasks_files)
{
    TREE("t", "task.yaml", TASK_YAML, "gen/GEN", "a\n", "sol/solution.c", ECHO_C, "stored/case.a",
         "1\n", "gen/generator.sh",
         "#!/bin/sh\r\ncat stor*/case.$1\r\n\"$(dirname \"$0\")\"/more.sh\r\nls -d s*\r\n",
         "gen/more.sh", "#!/bin/sh\necho 2\n");
    ck_assert_str_eq(generated_input("t"), "1\n2\nstored\n");
    ck_assert_str_eq(generated_input(TREE("t", "stored/case.a", "3\n")), "3\n2\nstored\n");
    ck_assert_int_eq(unlink("t/gen/generator.sh"), 0);
    TREE("t", "gen/generator.py", "print(open(__file__.replace('generator.py', 'n')).read())\n",
         "gen/n", "4");
    ck_assert_str_eq(generated_input("t"), "4\n");
}

START_TEST(a_tps_generator_runs_in_gen_with_the_words_of_a_shell)
{
    TREE("t", "problem.json",
         "{\"name\": \"t\", \"title\": \"T\", \"type\": \"Batch\", \"time_limit\": 5, "
         "\"has_grader\": false, \"has_checker\": false}",
         "subtasks.json", "{\"subtasks\": {\"all\": {\"index\": 0, \"score\": 100}}}",
         "solutions.json", "{\"m.c\": {\"verdict\": \"model_solution\"}}", "solution/m.c", ECHO_C,
         "gen/data", "@subtask all\nboth \"a b\" # 'c'\n", "public/1.in", "1\n", "gen/both.sh",
         "cat ../public/1.in\n./words.exe \"$@\"\n", "gen/words.cpp",
         "#include <stdio.h>\nint main(int, char **word) { while (*++word) puts(*word); }\n");
    ck_assert_str_eq(generated_input("t"), "1\na b\n#\nc\n");
}

START_TEST(links_may_lead_through_the_git_work_tree)
{
    TREE("r", "lib/1.in", "1\n", ".shared/1.ans", "1\n", "day/1/p/problem.json", "{}");
    put_link("r/day/1/p/1.in", "../../../lib/1.in");
    put_link("r/day/1/p/1.ans", "../../../.shared/1.ans");
    ASSERT_HAS(load_error("r/day/1/p"), "leads outside");
    TREE("r", ".git/config", "1\n", "lib/checker.c", "int main(void) { return 0; }\n");
    put_link("r/day/1/p/checker.c", "../../../lib/checker.c");
    ASSERT_VERDICT(JUDGE("r/day/1/p", put("five.c", FIVE_C)), "AC");
    put("beyond", "1\n");
    EACH (target, LIST("../../../.git/config", "../../../../beyond")) {
        ck_assert_int_eq(unlink("r/day/1/p/1.in"), 0);
        put_link("r/day/1/p/1.in", *target);
        ASSERT_HAS(load_error("r/day/1/p"), "leads outside");
    }
}

START_TEST(a_home_folder_is_no_work_tree)
{
    TREE("home", ".git/config", "", ".ssh/key", "1\n", "contest/p/1.ans", "1\n");
    put_link("home/contest/p/1.in", "../../.ssh/key");
    struct ran ran = command_run((struct launch){
        .argv = LIST(grader_path(), "judge", "home/contest/p", put("five.c", FIVE_C)),
        .environment = LIST(text("HOME=%s", here("home")))});
    ASSERT_HAS(ran.err, "leads outside");
}

START_TEST(task_makers_commands_are_comments_where_it_would_not_take_them)
{
    const struct problem *problem = load(
        TREE("t", "task.yaml", TASK_YAML "n_input: 9\n", "gen/generator.py", "", "gen/GEN",
             "# STNAME: a\n#STNAME: b\n# ST: 30\n#STNAME: c\n1\n#STNAME: d\n#ST: 70\n# STDEP: c\n"
             "#ST : 5\n2\n"));
    ck_assert_str_eq(test_names(problem), "c/000 2/001");
    ASSERT_HAS(warnings(problem), "n_input is 9, but there are 2 tests");
}

static const char *tps_export(const char *type, const char *parameters)
{
    return TREE("x", "problem.json",
                text("{\"protocol_version\": 2, \"code\": \"x\", \"time_limit\": 5, "
                     "\"task_type\": \"%s\", \"task_type_params\": %s}",
                     type, parameters),
                "tests/0-1.in", "5\n", "tests/0-1.out", "5\n", "subtasks/00-samples.json",
                "{\"score\": 100, \"testcases\": [\"0-1\"]}");
}

START_TEST(a_tps_export_may_list_its_parameters)
{
    const struct problem *problem =
        load(tps_export("Batch", "[\"alone\", [\"a\", \"\"], \"diff\"]"));
    ck_assert(text_is(problem->input_file, "a") && !problem->output_file);
    ASSERT_HAS(load_error(tps_export("Batch", "[\"alone\", [\"\", \"\"], \"comparator\"]")),
               "there is no checker");
    ASSERT_HAS(load_error(tps_export("Batch", "[\"apart\"]")), "\"apart\" is none of");
    put("x/graders/manager.cpp", "");
    problem = load(tps_export("Communication", "[2, \"alone\", \"fifo_io\"]"));
    ck_assert(problem->communication.processes == 2 && problem->communication.over_fifos);
}

START_TEST(an_answer_need_not_hold_the_graders_password)
{
    TREE(tps_export("Batch", "[\"grader\", [\"\", \"\"], \"comparator\"]"), "graders/grader.c",
         "#include <stdio.h>\nint f(void);\nint main(void) { printf(\"key %d\\n\", f()); }\n",
         "solutions/model_solution/x.c", "int f(void) { return 5; }\n", "checker/checker.py",
         "import sys\na, b = (open(f, 'rb').read() for f in sys.argv[2:])\nprint(int(b == b'key ' "
         "+ a))\n");
    ASSERT_LACKS(findings_of(VERIFY(0, "x")), "error");
}

/* A checker's type and script, and what the output 5 earns of 100. */
static const char *const hydro_checkers[][3] = {
    {"kattis", "echo 40 >$3/score.txt; exit 43", "40"},
    {"kattis", "echo 40 >$3/score.txt; exit 42", "100"},
    {"testlib", "echo 'wrong answer score(40) half' >&2; exit 1", "40"},
    {"testlib", "echo 'ok fine' >&2; echo 'score(70)' >&2", "70"},
    {"testlib", "echo 'wrong answer too low' >&2", "0"},
};

static const char *hydro_problem(const char *config, const char *checker)
{
    return TREE("h", "testdata/config.yaml", config, "testdata/c.sh", checker, "testdata/1.in", "",
                "testdata/1.out", "");
}

START_TEST(a_hydro_checker_scores_as_in_hydro)
{
    hydro_problem(text("checker_type: %s\nchecker: c.sh\n", hydro_checkers[_i][0]),
                  hydro_checkers[_i][1]);
    ck_assert_str_eq(scores_of(JUDGE("h", put("five.c", FIVE_C))), hydro_checkers[_i][2]);
}

START_TEST(hydro_sorts_by_id_and_what_it_alone_gives_is_refused)
{
    const struct problem *problem = load(hydro_problem(
        "subtasks: [{id: 3, cases: [{}]}, {id: 1, cases: [{}]}, {id: 2, cases: [{}]}]\n", ""));
    ck_assert_double_eq(group_named(problem, "3")->max_score, 34);
    const char *config = "checker_type: testlib\nchecker: c.sh\n";
    ASSERT_HAS(load_error(hydro_problem(config, "echo $HYDRO_TESTCASE")), "uses HYDRO_");
    ASSERT_HAS(load_error(hydro_problem(config, "cat \"user_code\"")), "uses user_code");
    ASSERT_HAS(load_error(hydro_problem(text("%smulti_pass: 2\n", config), "")), "multi_pass");
}

START_TEST(dmojs_linecount_scores_what_a_failed_run_printed)
{
    TREE("d", "1.out", "5\n6\n", "init.yml",
         "checker: linecount\ntest_cases: [{out: 1.out, points: 100}]\n");
    const cJSON *result =
        JUDGE("d", put("a.c", "#include <stdio.h>\nint main(void) { return puts(\"5\"); }\n"));
    ASSERT_VERDICT(result, "RTE");
    ck_assert_double_eq(number_at(result, "score"), 50);
}

START_TEST(two_files_for_one_dmoj_case_are_refused)
{
    put("d/init.yml", "archive: t.zip\n");
    put_zip("d/t.zip", "for name in 'a.1.in', 'b.1.in', 'a.1.out': z.writestr(name, '')");
    ASSERT_HAS(load_error("d"), "a.1.in and b.1.in are both");
}

START_TEST(a_sinol_package_needs_no_configuration)
{
    ck_assert_str_eq(load(TREE("s", "in/abc1a.in", "", "out/abc1a.out", ""))->format, "plain");
    ck_assert_str_eq(load(TREE("s", "doc/abczad.tex", ""))->format, "sinol");
    ck_assert_str_eq(load(TREE("abc", "in/abc1.in", "", "out/abc1.out", ""))->format, "plain");
    ck_assert_str_eq(load(TREE("abc", "in/abc2a.in", "", "out/abc2a.out", ""))->format, "sinol");
}

START_TEST(a_template_beside_a_kattis_validator_is_no_program)
{
    put_tests("k/data", LIST("secret/1"));
    TREE("k", "problem.yaml", "validation: custom\n", "output_validators/v/v.py", "",
         "output_validators/a.ctd.template", "later");
    ck_assert_str_eq(path_name(load("k")->checker.source.path), "v");
}

SUITE(their_systems)
{
    ADD(a_cms_generator_runs_among_its_tasks_files);
    ADD(a_tps_generator_runs_in_gen_with_the_words_of_a_shell);
    ADD(links_may_lead_through_the_git_work_tree);
    ADD(a_home_folder_is_no_work_tree);
    ADD(task_makers_commands_are_comments_where_it_would_not_take_them);
    ADD(a_tps_export_may_list_its_parameters);
    ADD(an_answer_need_not_hold_the_graders_password);
    ADD_LOOP(a_hydro_checker_scores_as_in_hydro, COUNT_OF(hydro_checkers));
    ADD(hydro_sorts_by_id_and_what_it_alone_gives_is_refused);
    ADD(dmojs_linecount_scores_what_a_failed_run_printed);
    ADD(two_files_for_one_dmoj_case_are_refused);
    ADD(a_sinol_package_needs_no_configuration);
    ADD(a_template_beside_a_kattis_validator_is_no_program);
}
