/* `grader new`, and `grader export`: a package gives the verdicts and scores of its source. */
#include "base/path.h"
#include "base/text.h"
#include "tests/support/findings.h"
#include "tests/support/judging.h"
#include "tests/support/packages.h"
#include "tests/support/suite.h"

#define PROGRAM(body)                                                                              \
    "#include <stdio.h>\n#include <stdlib.h>\nint main(int argc, char **argv) { " body " }\n"
#define SOLUTION(result) PROGRAM("int n; scanf(\"%d\", &n); printf(\"%d\\n\", " result ");")

/* Each solution's name without its folder, its verdict and its score. */
static const char *outcomes(const char *problem)
{
    const cJSON *root = VERIFY(0, problem);
    SCOPED(list_free) struct list lines = {0};
    for (const cJSON *result = at(root, "results")->child; result; result = result->next)
        list_add(&lines, text("%s %s %g", path_name(text_at(result, "submission")),
                              text_at(result, "verdict"), number_at(result, "score")));
    list_sort(&lines, strcmp);
    return joined(lines.items);
}

/* Returns the findings. */
static const char *exported(struct ran ran)
{
    ck_assert_msg(ran.status == 0, "%.900s", ran.err);
    return findings_of(document(ran.out));
}

static const char *export(const char *problem, const char *format, const char *to)
{
    return exported(GRADER("export", problem, "--format", format, "--to", to, "--json"));
}

/* Returns why, having seen that nothing was written. */
static const char *refusal(const char *problem, const char *format)
{
    struct ran ran = GRADER("export", problem, "--format", format, "--to", "refused");
    ck_assert_msg(ran.status == 2 && access("refused", F_OK) < 0, "%.900s%.900s", ran.out, ran.err);
    return ran.err;
}

static const char *block_after(const char *page, const char *mark)
{
    const char *found = strstr(page, mark);
    ck_assert_msg(found, "the guide lacks %s", mark);
    const char *start = strchr(strstr(found, "```"), '\n') + 1;
    return text("%.*s", (int)(strstr(start, "```") - start), start);
}

static void follow(const char *page, const char *mark)
{
    const char *script = text("grader() { \"$0\" \"$@\"; }\n%s", block_after(page, mark));
    struct ran ran = RUN("sh", "-ec", script, grader_path());
    ck_assert_msg(ran.status == 0, "%.900s%.900s", ran.out, ran.err);
    ASSERT_LACKS(ran.out, "not-exported");
}

START_TEST(the_guide_leads_from_new_to_a_package)
{
    const char *page = get(in_checkout("docs/setting-problems.md"));
    follow(page, "Start with a new problem");
    EACH (file, LIST("problem.json", "validator.py", "checker.py",
                     "solutions/accepted/reference.py", "solutions/wrong_answer/wraps.py"))
        put(text("sum/%s", *file), block_after(page, text("`sum/%s`", *file)));
    follow(page, "Write the tests");
    follow(page, "export the problem");
    EACH (problem, LIST("sum", "out/sum"))
        ck_assert_str_eq(outcomes(*problem), "reference.py AC 100 wraps.py WA 30");
    ck_assert_str_eq(get("out/sum/statement/problem.en.md"), get("sum/statement.md"));
    ASSERT_HAS(get("out/sum/submissions/submissions.yaml"),
               "secret/2-large:\n    required: [\"WA\"]");
}

static const char *const kinds[] = {"batch", "interactive", "communication", "output-only",
                                    "two-steps"};

START_TEST(a_new_problem_verifies)
{
    ck_assert_int_eq(GRADER("new", "a \"b\"", "--kind", kinds[_i]).status, 0);
    ck_assert_str_eq(load("a \"b\"")->title, "a \"b\"");
    if (_i) /* they all have the first one's recipe, and Python is slow to start */
        put("a \"b\"/tests.txt",
            "secret/small/1 gen 1000 1000 0\nsecret/large/1 gen 999999998 999999998 0\n");
    const cJSON *root = VERIFY(0, "a \"b\"");
    ASSERT_LACKS(findings_of(root), "warning");
    ck_assert(number_at(result_named(root, "wrong_answer/small_only.py"), "score") == 30);
    if (text_is(kinds[_i], "interactive")) {
        ASSERT_LACKS(export("a \"b\"", "kattis", "k.zip"), "warning");
        ck_assert_str_eq(outcomes("k.zip"), "reference.py AC 100 small_only.py WA 30");
    }
}

/* The checker gives half for an answer that is one too large. */
static const char *partial_problem(const char *keys, const char *report)
{
    put_tests("p/tests", LIST("sample/1", "secret/z/2", "secret/z/10"));
    return TREE(
        "p", "problem.json",
        text("{%s \"subtasks\": [{\"name\": \"z\", \"points\": 20, \"scoring\": \"sum\"}, "
             "{\"name\": \"a\", "
             "\"points\": 80, \"scoring\": \"min\", \"requires\": [\"z\"]}]}",
             keys),
        "tests/secret/a/x.in", "5\r\n", "tests/secret/a/x.ans", "5\r\n", "lib/read.h",
        "int get(char *path) { int n = -9; fscanf(fopen(path, \"r\"), \"%d\", &n); return n; }\n",
        "checker.c",
        text(
            "#include <stdio.h>\n#include \"lib/read.h\"\nint main(int argc, char **argv) { %s }\n",
            report),
        "solutions/accepted/right.c", SOLUTION("n"), "solutions/partially_accepted/near.c",
        SOLUTION("n + 1"), "solutions/wrong_answer/gated.c", SOLUTION("n == 1 ? 7 : n"),
        "solutions/wrong_answer/small.c", SOLUTION("1"));
}

static const char *const protocols[][2] = {
    {"\"checker_score\": \"percent\",", "int d = get(argv[2]) - get(argv[3]); return d == 1 ? "
                                        "fputs(\"points 50 near\", stderr), 7 : d != 0;"},
    {"\"protocol\": \"cms\",",
     "int d = get(argv[3]) - get(argv[2]); puts(d == 1 ? \"0.5\" : d ? \"0\" : \"1\");"},
};

START_TEST(partial_scores_and_requirements_are_kept)
{
    const char *findings =
        export(partial_problem(protocols[_i][0], protocols[_i][1]), "kattis", "k");
    ASSERT_HAS(findings, "the tests of secret/z are repeated");
    ck_assert_str_eq(outcomes("k"), "gated.c WA 0 near.c AC 50 right.c AC 100 small.c WA 20");
    ck_assert_str_eq(outcomes("p"), outcomes("k"));
    ck_assert_str_eq(test_names(load("k")),
                     "sample/1 secret/1-z/1-2 secret/1-z/2-10 secret/2-z/1-2 "
                     "secret/2-z/2-10 secret/3-a/x");
    ck_assert_str_eq(get("k/data/secret/3-a/x.in"), "5\n");
}

START_TEST(domjudge_gets_whole_groups_and_is_told_so)
{
    partial_problem(protocols[0][0], protocols[0][1]);
    put("p/statement.pdf", "%PDF");
    ASSERT_HAS(refusal("p", "domjudge"), "--allow-loss scores");
    const char *findings = exported(GRADER("export", "p", "--format", "domjudge", "--to", "d.zip",
                                           "--allow-loss", "scores", "--json"));
    ASSERT_HAS(findings, "will count as a wrong answer");
    ASSERT_HAS(findings, "holds the tests that it requires");
    ck_assert_str_eq(outcomes("d.zip"), "gated.c WA 0 near.c WA 0 right.c AC 100 small.c WA 20");
    const char *folder = load("d.zip")->folder;
    ASSERT_LACKS(get(text("%s/submissions/wrong_answer/near.c", folder)), "CORRECT");
    ck_assert_str_eq(RUN("ls", text("%s/submissions", folder)).out, "accepted\nwrong_answer\n");
    ck_assert_str_eq(get(text("%s/problem.pdf", folder)), "%PDF");
    ck_assert(path_is_file(text("%s/output_validators/validator/read.h", folder)));
}

START_TEST(the_comparison_limits_and_credits_are_kept)
{
    put_tests("p/data", LIST("sample/1", "secret/1"));
    TREE(
        "p", "problem.yaml",
        "name: 'no: yes'\nauthor: A\nlicense: cc0\nvalidator_flags: float_relative_tolerance 1e-7\n"
        "limits: {memory: 100}\n",
        ".timelimit", "0.3", "problem_statement/problem.sv.tex", "hej", "problem_statement/a.png",
        "", "submissions/strange/a.c", "");
    ASSERT_HAS(export("p", "kattis", "k"), "submissions/strange/a.c: this solution is left out");
    const struct problem *copy = load("k");
    ck_assert_str_eq(copy->title, "no: yes");
    ck_assert(copy->limits.time_us == 300000 && copy->limits.memory_bytes == 100 * MIB);
    const struct comparison *comparison = &copy->tests[1].comparison;
    ck_assert(comparison->ignore_case && comparison->relative_tolerance == 1e-7 &&
              comparison->absolute_tolerance == 0);
    ASSERT_HAS(get("k/problem.yaml"), "credits: A\nlicense: cc0\n");
    ck_assert(path_is_file("k/statement/problem.sv.tex") && path_is_file("k/statement/a.png"));
}

START_TEST(what_cannot_be_written_is_refused)
{
    put_tests("p", LIST("1"));
    put("taken/file", "mine");
    ASSERT_HAS(GRADER("new", "taken").err, "not empty");
    ASSERT_HAS(GRADER("new", "x", "--kind", "quiz").err, "must be one of batch");
    ASSERT_HAS(GRADER("export", "p", "--format", "kattis", "--to", "taken").err, "not empty");
    ASSERT_HAS(GRADER("export", "p", "--format", "kattis", "--to", "taken/file").err,
               "exists already");
    ASSERT_HAS(GRADER("export", "p", "--format", "x", "--to", "k").err, "kattis, domjudge");
    ASSERT_HAS(GRADER("export", "p", "--format", "kattis").err, "--to");
    put("p/problem.json", "{\"input_file\": \"in.txt\"}");
    struct ran ran = GRADER("export", "p", "--format", "kattis", "--to", "k");
    ck_assert_int_eq(ran.status, 2);
    ASSERT_HAS(ran.err, "in.txt");
    ck_assert_str_eq(RUN("ls", "-A", ".", "taken").out, ".:\np\ntaken\n\ntaken:\nfile\n");
}

START_TEST(each_loss_must_be_asked_for)
{
    TREE("p", "testdata/1.in", "1\n", "testdata/1.out", "1\n", "testdata/config.yaml",
         "time: 1s\ncases: [{input: 1.in, output: 1.out, time: 2s}, {input: 1.in, output: "
         "1.out}]\n");
    ASSERT_HAS(refusal("p", "kattis"), "--allow-loss comparison,limits");
    struct ran ran =
        GRADER("export", "p", "--format", "kattis", "--to", "k", "--allow-loss", "limits");
    ck_assert_int_eq(ran.status, 2);
    ASSERT_HAS(ran.err, "a wrong line break will pass");
    ASSERT_LACKS(ran.err, "limits");
    ASSERT_HAS(GRADER("export", "p", "--format", "kattis", "--to", "k", "--allow-loss", "all").err,
               "comparison, limits");
    ASSERT_HAS(exported(GRADER("export", "p", "--format", "kattis", "--to", "k", "--json",
                               "--allow-loss", "comparison,limits")),
               "a wrong line break will pass");
}

START_TEST(a_checker_without_scores_loses_nothing)
{
    put_tests("p/tests", LIST("secret/a/1", "secret/b/1"));
    TREE("p", "checker.py", "import sys\nsys.exit(0)\n", "problem.json",
         "{\"time_limit\": 1, \"subtasks\": [{\"name\": \"a\", \"points\": 40, \"scoring\": "
         "\"min\"},"
         " {\"name\": \"b\", \"points\": 60, \"requires\": [\"a\"]}]}");
    EACH (format, LIST("cms", "domjudge"))
        ASSERT_LACKS(export("p", *format, *format), "partial score");
    ck_assert(path_is_folder("cms/sol"));
}

START_TEST(a_problem_whose_accepted_solution_fails_is_refused)
{
    TREE("p", "tests/1.in", "1\n", "tests/1.ans", "2\n", "problem.json", "{\"time_limit\": 5}",
         "solutions/accepted/right.c", SOLUTION("n"));
    ASSERT_HAS(refusal("p", "cms"), "solutions/accepted/right.c gets WA on 1");
}

/* Keys of problem.json, and what the refusal names. */
static const char *const beyond_judges[][2] = {
    {"\"cases\": [{\"command\": \"true\", \"output\": \"\"}]", "runs a command"},
    {"\"cases\": [{\"status\": 3, \"output\": \"\"}]", "states an exit status"},
    {"\"cases\": [{\"writes\": {\"a\": \"score.py\"}}]", "files that the program writes"},
    {"\"cases\": [{\"input\": \"1\"}]", "accepts any output"},
    {"\"unit_tests\": {\"framework\": \"unittest\", \"files\": [\"score.py\"]}", "unit tests"},
    {"\"setup\": \"true\"", "\"setup\""},
    {"\"match\": \"contains\"", "checker"},
    {"\"objective\": \"max\", \"checker\": \"score.py\"", "objective"},
};

START_TEST(what_no_contest_judge_does_is_refused_whatever_is_allowed)
{
    put_tests("p", LIST("1"));
    TREE("p", "problem.json", text("{\"time_limit\": 1, %s}", beyond_judges[_i][0]), "score.py",
         "import unittest\nclass T(unittest.TestCase):\n    def test_a(self): pass\n");
    EACH (format, LIST("cms", "kattis", "domjudge")) {
        struct ran ran = GRADER("export", "p", "--format", *format, "--to", "k", "--allow-loss",
                                "comparison,limits,scores,interface");
        ck_assert_int_eq(ran.status, 2);
        ASSERT_HAS(ran.err, beyond_judges[_i][1]);
    }
}

START_TEST(lines_are_ended_unless_that_changes_a_verdict)
{
    TREE("p", "problem.yaml", "problem_format_version: 2025-09\nname: x\nlimits: {time_limit: 1}\n",
         "data/secret/1.in", "1", "data/secret/1.ans", "1", "data/secret/2.in", "",
         "data/secret/2.ans", "2", "data/secret/2.yaml",
         "output_validator_args: [space_change_sensitive]\n", "data/invalid_input/a.in", "1\r\n2");
    export("p", "kattis", "k");
    ck_assert_str_eq(RUN("sh", "-c", "cd k/data; cat secret/[12].in secret/*.ans").out, "1\n1\n2");
    ck_assert_str_eq(get("k/data/invalid_input/001-a.in"), "1\r\n2");
}

START_TEST(an_interactor_for_domjudge_has_its_arguments_built_in)
{
    TREE("p", "problem.yaml",
         "problem_format_version: 2025-09\nname: x\ntype: interactive\nlimits: {time_limit: 5}\n",
         "data/secret/1.in", "1\n", "data/secret/1.ans", "", "data/secret/test_group.yaml",
         "output_validator_args: [\"two words\"]\n", "output_validator/v.py",
         "import sys\nsys.exit(42 if sys.argv[4:] == ['two words'] else 43)\n");
    export("p", "domjudge", "d");
    ASSERT_LACKS(get("d/problem.yaml"), "validator_flags");
    const char *script = "cd d/output_validators/validator; ./build; mkdir f; ./run build build f";
    ck_assert_int_eq(RUN("sh", "-ec", script).status, 42);
    put_tests("p/data", LIST("sample/1"));
    ASSERT_HAS(refusal("p", "domjudge"), "DOMjudge tells an interactor neither");
}

START_TEST(a_driver_keeps_its_right_to_start_processes)
{
    TREE("p", "problem.json",
         "{\"drivers\": {\"c\": {\"files\": [\"grader.c\"], \"starts_processes\": true}}}",
         "grader.c",
         "#include <stdio.h>\n#include <sys/wait.h>\n#include <unistd.h>\nint f(void);\n"
         "int main(void) { if (fork()) wait(0); else printf(\"%d\\n\", f()); }\n",
         "tests/secret/1.in", "1\n", "tests/secret/1.ans", "7\n", "solutions/accepted/a.c",
         "int f(void) { return 7; }\n");
    export("p", "kattis", "k");
    ck_assert_str_eq(outcomes("k"), "a.c AC 100");
}

SUITE(export)
{
    ADD(a_driver_keeps_its_right_to_start_processes);
    ADD(each_loss_must_be_asked_for);
    ADD(a_checker_without_scores_loses_nothing);
    ADD(a_problem_whose_accepted_solution_fails_is_refused);
    ADD_LOOP(what_no_contest_judge_does_is_refused_whatever_is_allowed, COUNT_OF(beyond_judges));
    ADD(lines_are_ended_unless_that_changes_a_verdict);
    ADD(an_interactor_for_domjudge_has_its_arguments_built_in);
    ADD(the_guide_leads_from_new_to_a_package);
    ADD_LOOP(a_new_problem_verifies, COUNT_OF(kinds));
    ADD_LOOP(partial_scores_and_requirements_are_kept, COUNT_OF(protocols));
    ADD(domjudge_gets_whole_groups_and_is_told_so);
    ADD(the_comparison_limits_and_credits_are_kept);
    ADD(what_cannot_be_written_is_refused);
}
