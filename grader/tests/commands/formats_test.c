/* Each feature of the package formats, from a small package to a verdict. */
#include "base/text.h"
#include "tests/support/findings.h"
#include "tests/support/judging.h"
#include "tests/support/packages.h"
#include "tests/support/suite.h"

#include <sys/stat.h>

#define PROGRAM(body)                                                                              \
    "#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\n"                                 \
    "int main(int argc, char **argv) { setbuf(stdout, NULL); int n, m; " body " }\n"
#define PRINT(expression) PROGRAM("scanf(\"%d\", &n); printf(\"%d\\n\", " expression ");")
#define NEW "problem_format_version: 2025-09\n"

/* Given n, print 2n. */
static const char *doubling(const char *folder, const char *manifest)
{
    return TREE(folder, "problem.yaml", manifest, "data/sample/1.in", "1\n", "data/sample/1.ans",
                "2\n", "data/secret/a/1.in", "3\n", "data/secret/a/1.ans", "6\n",
                "data/secret/b/1.in", "50\n", "data/secret/b/1.ans", "100\n",
                "submissions/accepted/right.c", PRINT("2 * n"));
}

static const char *snapshot(const char *folder)
{
    return RUN("find", folder, "-printf", "%p %s %T@\\n").out;
}

START_TEST(a_legacy_limit_is_inferred_and_nothing_is_written)
{
    TREE(doubling("p", "limits: {time_multiplier: 10}\n"), "submissions/accepted/slow.c",
         PROGRAM("scanf(\"%d\", &n); while (n == 3 && clock() < 0.11 * CLOCKS_PER_SEC);"
                 "printf(\"%d\", 2 * n);"),
         "input_validators/format.viva", "<n (n >= 1)>;\n");
    const char *before = snapshot("p");
    const cJSON *root = VERIFY(0, "p");
    ck_assert_double_ge(number_at(root, "results/0/limits/time_ms"), 2000);
    ASSERT_HAS(findings_of(root), "skipped-validator input_validators/format.viva");
    ck_assert_double_ge(number_at(JUDGE("p", "p/submissions/accepted/right.c"), "limits/time_ms"),
                        2000);
    ck_assert_str_eq(snapshot("p"), before);
}

static const char *const comparisons[][3] = {
    {"", "YES  1.0", "AC"},
    {"", "yes 1", "WA"},
    {"case_sensitive", "YES 1.0", "WA"},
    {"space_change_sensitive", "yes  1.0", "WA"},
    {"space_change_sensitive", "yes 1.0", "AC"},
    {"float_tolerance 0.1", "yes 1.05", "AC"},
    {"float_relative_tolerance 0.01", "yes 1.05", "WA"},
};

START_TEST(the_default_validator_takes_its_flags)
{
    TREE("p", "problem.yaml", text("validator_flags: %s\n", comparisons[_i][0]), ".timelimit", "2",
         "data/secret/1.in", text("%s\r\n", comparisons[_i][1]), "data/secret/1.ans",
         "yes 1.0\r\n");
    put("echo.c", PROGRAM("while ((n = getchar()) != EOF) putchar(n);"));
    ASSERT_VERDICT(JUDGE("p", "echo.c"), comparisons[_i][2]);
}

START_TEST(scripts_build_a_validator_whose_scores_a_grader_folds)
{
    TREE(doubling("p", "type: scoring\nvalidation: custom score\nvalidator_flags: 7\n"),
         "output_validators/v/build", "#!/bin/sh\ncp template run && chmod +x run\n",
         "output_validators/v/template",
         "#!/bin/sh\nif [ \"$(cat)\" = \"$(cat \"$2\")\" ]; then echo \"$4\" >\"$3score.txt\"; "
         "exit 42; fi\necho 'not twice' >\"$3judgemessage.txt\"; exit 43\n",
         "data/testdata.yaml", "on_reject: continue\ngrader_flags: ignore_sample\n",
         "data/secret/testdata.yaml", "grader_flags: accept_if_any_accepted\n",
         "data/secret/b/testdata.yaml", "grading: custom\ngrader_flags: 10\n", "graders/times.py",
         "import sys\nverdict, score = input().split()\n"
         "print(verdict, float(score) * int(sys.argv[1]))\n",
         "submissions/partially_accepted/small.c", PRINT("2 * n % 10"));
    ck_assert_int_eq(chmod("p/output_validators/v/build", 0755), 0);
    const cJSON *root = VERIFY(0, "p");
    ck_assert_double_eq(number_at(result_named(root, "accepted/right.c"), "score"), 77);
    const cJSON *partial = result_named(root, "partially_accepted/small.c");
    ck_assert_double_eq(number_at(partial, "score"), 7);
    ck_assert_str_eq(text_at(partial, "tests/2/message"), "not twice");
}

START_TEST(only_domjudge_lets_a_rejected_output_have_a_score)
{
    TREE(doubling("p", "type: scoring\nvalidation: custom\n"), ".timelimit", "1",
         "output_validators/v/run", "#!/bin/sh\necho 0 >\"$3score.txt\"; exit 43\n");
    ASSERT_VERDICT(JUDGE("p", put("any.c", PRINT("1"))), "JE");
    ASSERT_VERDICT(JUDGE(TREE("p", "domjudge-problem.ini", ""), "any.c"), "WA");
}

START_TEST(a_driver_that_forks_may_and_its_childs_time_counts)
{
    TREE(doubling("p", NEW "limits: {time_limit: 0.5}\n"), "include/c/main.c",
         "#include <unistd.h>\n#include <sys/wait.h>\nint twice(int);\n" PROGRAM(
             "if (fork()) return wait(&m), m; scanf(\"%d\", &n); printf(\"%d\", twice(n));"));
    put("p/.starts_processes", "true\n");
    ASSERT_VERDICT(JUDGE("p", put("fast.c", "int twice(int n) { return 2 * n; }")), "AC");
    put("slow.c",
        "#include <time.h>\nint twice(int n) { while (clock() < 700000); return 2 * n; }");
    ASSERT_VERDICT(JUDGE("p", "slow.c", "--fail-fast"), "TLE");
}

START_TEST(included_code_and_folders_of_files_are_built)
{
    TREE("p", "problem.yaml", NEW "constants: {factor: 2}\n", "data/secret/1.in", "3\n",
         "data/secret/1.ans", "6\n", "include/c/main.c",
         "int twice(int);\n" PRINT("twice(n) * {{factor}} / 2"), "include/python3/__main__.py",
         "import own\nprint(own.twice(int(input())))\n", "submissions/accepted/one.c",
         "int twice(int n) { return {{factor}} * n; }\n", "submissions/accepted/two/a.c",
         "int add(int, int); int twice(int n) { return add(n, n); }",
         "submissions/accepted/two/b.c", "int add(int a, int b) { return a + b; }",
         "submissions/accepted/own.py", "def twice(n): return 2 * n\n");
    ck_assert_int_eq(cJSON_GetArraySize(at(VERIFY(0, "p"), "results")), 3);
    ASSERT_VERDICT(
        JUDGE("p",
              put("mine.c", "int twice(int factor) { int a[1][1] = {{factor}}; return 2 * **a; }")),
        "AC");
}

START_TEST(a_test_may_bring_arguments_and_files)
{
    TREE("p", "problem.yaml", NEW "limits: {time_limit: 1}\n", "data/secret/1.in", "",
         "data/secret/1.ans", "12\n", "data/secret/1.yaml", "args: ['5']\n",
         "data/secret/1.files/more.txt", "7\n", "data/secret/2.in", "", "data/secret/2.ans", "8\n",
         "data/secret/2.yaml", "args: [1]\n");
    put_link("p/data/secret/2.files/more.txt", "../1.files/more.txt");
    put("add.c", PROGRAM("fscanf(fopen(\"more.txt\", \"r\"), \"%d\", &n);"
                         "printf(\"%d\", n + atoi(argv[1]));"));
    ASSERT_VERDICT(JUDGE("p", "add.c"), "AC");
}

START_TEST(a_linked_test_is_run_once_and_scores_in_each_group)
{
    TREE("p", "problem.yaml", NEW "type: scoring\nlimits: {time_limit: 1}\n", "data/secret/a/1.in",
         "", "data/secret/a/1.ans", "", "data/secret/a/test_group.yaml",
         "max_score: 20\nscore_aggregation: min\n", "data/secret/b/test_group.yaml",
         "max_score: 80\nscore_aggregation: sum\n", "output_validator/v.py",
         "import sys, uuid\nopen(sys.argv[3] + 'score_multiplier.txt', 'w').write('0.5')\n"
         "open(sys.argv[3] + 'judgemessage.txt', 'w').write(uuid.uuid4().hex)\nsys.exit(42)\n");
    put_link("p/data/secret/b/1.in", "../a/1.in");
    put_link("p/data/secret/b/1.ans", "../a/1.ans");
    const cJSON *result = JUDGE("p", put("any.c", PRINT("1")));
    ck_assert_double_eq(number_at(result, "groups/0/score"), 10);
    ck_assert_double_eq(number_at(result, "groups/1/score"), 40);
    ck_assert_str_eq(text_at(result, "tests/0/message"), text_at(result, "tests/1/message"));
}

START_TEST(submissions_yaml_and_validation_cases_are_held_to)
{
    TREE(doubling("p", NEW "type: scoring\n"), "data/secret/a/test_group.yaml", "max_score: 30\n",
         "data/secret/b/test_group.yaml", "max_score: 70\nrequire_pass: secret/a\n",
         "input_validators/range.c", PROGRAM("return scanf(\"%d\", &n) == 1 && n <= 50 ? 42 : 43;"),
         "data/invalid_input/large.in", "51\n", "data/invalid_output/odd.in", "1\n",
         "data/invalid_output/odd.ans", "2\n", "data/invalid_output/odd.out", "3\n",
         "submissions/partial/small.c", PRINT("2 * n % 10"), "submissions/submissions.yaml",
         "partial/*:\n  score: 30\n  secret/a: {permitted: [AC], score: 30}\n"
         "  secret/b: {required: [WA], message: '100'}\n");
    ck_assert_str_eq(verdicts_of(result_named(VERIFY(0, "p"), "partial/small.c")), "AC AC WA");
    TREE("p", "data/invalid_input/large.in", "50\n", "data/invalid_output/odd.out", "2\n",
         "submissions/submissions.yaml", "partial/*:\n  secret/b: {permitted: [AC]}\n");
    const char *findings = findings_of(VERIFY(1, "p"));
    ASSERT_HAS(findings, "error validation-case data/invalid_input/large.in");
    ASSERT_HAS(findings, "error validation-case data/invalid_output/odd.out");
    ASSERT_HAS(findings, "promises AC on every test in secret/b, but it gets WA on secret/b/1");
}

/* Says n, and wants 2n back. */
#define INTERACTOR(right, wrong, then)                                                             \
    PROGRAM("fscanf(fopen(argv[1], \"r\"), \"%d\", &n); printf(\"%d\\n\", n);"                     \
            "if (scanf(\"%d\", &m) != 1 || m != 2 * n) return " #wrong ";" then "; return " #right \
            ";")

START_TEST(interaction_blames_the_side_that_failed_first)
{
    TREE("p", "problem.yaml", NEW "type: interactive\nlimits: {time_limit: 0.2}\n",
         "data/secret/1.in", "3\n", "output_validator/talk.c", INTERACTOR(42, 43, ""),
         "submissions/accepted/right.c", PRINT("2 * n"), "submissions/wrong_answer/silent.c",
         PROGRAM(""), "submissions/wrong_answer/then_crash.c", PROGRAM("puts(\"0\"); abort();"),
         "submissions/run_time_error/at_once.c", PROGRAM("abort();"),
         "submissions/run_time_error/afterwards.c", PROGRAM("puts(\"6\"); return 1;"),
         "submissions/time_limit_exceeded/waits.c", PROGRAM("scanf(\"%d %d\", &n, &m);"));
    for (int run = 0; run < 3; run++)
        ck_assert_int_eq(cJSON_GetArraySize(at(VERIFY(0, "p"), "results")), 6);
}

/* Hands the output on as the next input, twice. */
#define RELAY                                                                                      \
    "import os, sys\nfound, folder = sys.stdin.read(), sys.argv[3]\n"                              \
    "open(folder + 'passes', 'a').write('.')\n"                                                    \
    "if os.path.getsize(folder + 'passes') < 3:\n"                                                 \
    "    open(folder + 'nextpass.in', 'w').write(found)\n    sys.exit(42)\n"                       \
    "sys.exit(42 if found == open(sys.argv[2]).read() else 43)\n"

START_TEST(passes_follow_each_other_up_to_the_limit)
{
    TREE("p", "problem.yaml", "validation: custom multi-pass\nlimits: {validation_passes: 3}\n",
         ".timelimit", "2", "data/secret/1.in", "1\n", "data/secret/1.ans", "8\n",
         "output_validator/relay.py", RELAY);
    ASSERT_VERDICT(JUDGE("p", put("right.c", PRINT("2 * n"))), "AC");
    ASSERT_VERDICT(JUDGE("p", put("wrong.c", PRINT("n + 1"))), "WA");
    TREE("p", "problem.yaml", "validation: custom multi-pass\n");
    ASSERT_VERDICT(JUDGE("p", "right.c"), "JE");
    TREE("native", "problem.json", "{\"protocol\": \"kattis\", \"passes\": 3}", "checker.py", RELAY,
         "1.in", "1\n", "1.ans", "8\n");
    ASSERT_VERDICT(JUDGE("native", "right.c"), "AC");
}

static const char *polygon(const char *judging, const char *assets)
{
    const char *manifest = text(
        "<problem><judging %s><testset name='tests'><time-limit>1000</time-limit>"
        "<input-path-pattern>tests/%%02d</input-path-pattern>"
        "<answer-path-pattern>tests/%%02d.a</answer-path-pattern><tests>"
        "<test method='manual' group='a' points='10'/><test cmd='gen 50' group='b' points='90'/>"
        "</tests><groups><group name='a' points-policy='complete-group'/>"
        "<group name='b' points-policy='each-test'><dependencies><dependency group='a'/>"
        "</dependencies></group></groups></testset></judging><files><executables><executable>"
        "<source path='files/gen.c' type='c.gcc'/></executable></executables></files><assets>%s"
        "<checker type='testlib'><source path='check.c' type='c.gcc'/></checker>"
        "<validators><validator><source path='files/val.c' type='c.gcc'/></validator></validators>"
        "<solutions><solution tag='main'><source path='main.c' type='c.gcc'/></solution>"
        "<solution tag='wrong-answer'><source path='wrong.c' type='c.gcc'/></solution>"
        "</solutions></assets></problem>",
        judging, assets);
    return TREE(
        "p", "problem.xml", manifest, "tests/01", "3\r\n", "files/gen.c", PROGRAM("puts(argv[1]);"),
        "files/val.c",
        PROGRAM("scanf(\"%d\", &n); return getchar() != 10 || (*argv[4] == 'a') != (n < 9);"),
        "files/kit.h", "#define READ(i, to) fscanf(fopen(argv[i], \"r\"), \"%d\", &to)\n",
        "check.c",
        "#include \"kit.h\"\n" PROGRAM(
            "if (READ(2, n) != 1) return 2; READ(3, m);"
            "if (n == m + 1) return fputs(\"points 45\", stderr), 7; return n != m;"),
        "main.c", PRINT("2 * n"), "wrong.c", PRINT("n == 3 ? 0 : 2 * n"));
}

START_TEST(a_standard_polygon_package_makes_its_own_tests)
{
    const char *before = snapshot(polygon("", ""));
    const cJSON *root = VERIFY(0, "p");
    ck_assert_double_eq(number_at(result_named(root, "main.c"), "score"), 100);
    ck_assert_double_eq(number_at(result_named(root, "wrong.c"), "score"), 0);
    ck_assert_double_eq(number_at(JUDGE("p", put("near.c", PRINT("2 * n + n / 50"))), "score"), 55);
    ck_assert_str_eq(snapshot("p"), before);
}

START_TEST(polygon_names_its_input_and_output_files)
{
    TREE(polygon("input-file='a.in' output-file='a.out'", ""), "main.c",
         PROGRAM("fscanf(fopen(\"a.in\", \"r\"), \"%d\", &n);"
                 "fprintf(fopen(\"a.out\", \"w\"), \"%d\", 2 * n);"));
    const cJSON *root = VERIFY(0, "p");
    ASSERT_HAS(text_at(result_named(root, "wrong.c"), "tests/0/message"), "a.out");
}

START_TEST(a_polygon_interactor_runs_once_or_twice)
{
    polygon(text("run-count='%d'", _i + 1),
            "<interactor><source path='files/talk.c' type='c.gcc'/></interactor>");
    TREE("p", "files/talk.c", INTERACTOR(0, 1, "fprintf(fopen(argv[2], \"w\"), \"%d\", m)"));
    VERIFY(0, "p");
    /* Only a second run on the first test is given a 6. */
    ASSERT_VERDICT(JUDGE("p", put("six.c", PRINT("n == 6 ? 0 : 2 * n"))), _i ? "WA" : "AC");
}

START_TEST(an_archive_is_verified_as_its_folder_is)
{
    TREE(doubling("wrapper", ""), "submissions/wrong_answer/small.c", PRINT("2 * n % 10"));
    put_zip("p.kpp", "for d, _, names in os.walk('wrapper'):\n"
                     "    for name in names: z.write(d + '/' + name)");
    const cJSON *root = VERIFY(0, "p.kpp");
    ck_assert_str_eq(verdicts_of(result_named(root, "wrong_answer/small.c")), "AC AC WA");
    ASSERT_HAS(findings_of(root), "single-catch submissions/wrong_answer/small.c");
}

START_TEST(options_apply_to_a_plain_folder)
{
    TREE("p", "Input/INPUT1.txt", UTF8_BOM "3\r\n", "Output/output1.TXT", UTF8_BOM "6.001\r\n");
    put("right.c", PRINT("2 * n"));
    ASSERT_VERDICT(JUDGE("p", "right.c"), "WA");
    ASSERT_VERDICT(JUDGE("p", "right.c", "--float-tolerance", "0.01"), "AC");
    ASSERT_VERDICT(JUDGE("p", "right.c", "--checker", put("any.c", PROGRAM(""))), "AC");
}

START_TEST(judging_refuses_a_checker_that_is_not_used)
{
    TREE(sum_problem(), "checker.cpp", "");
    struct ran ran = GRADER("judge", "sum", put("right.c", PRINT("42")));
    ck_assert_int_eq(ran.status, 2);
    ASSERT_HAS(ran.err, "checker.cpp: it is not used; if it is the checker, pass --checker");
}

START_TEST(a_package_cannot_read_what_lies_beside_its_contest)
{
    put("diary.h", "#define SECRET 1\n");
    TREE(doubling("contest/p", "validation: custom\n"), "output_validators/v.c",
         "#include \"../../../diary.h\"\n" PROGRAM("return 41 + SECRET;"));
    ck_assert_int_eq(GRADER("verify", "contest/p").status, 2);
    TREE("contest/p", "output_validators/v.c",
         text(PROGRAM("return fopen(\"%s\", \"r\") ? 42 : 43;"), here("diary.h")));
    ASSERT_VERDICT(JUDGE("contest/p", put("right.c", PRINT("2 * n")), "--time-limit", "1"), "WA");
}

SUITE(package_formats)
{
    ADD(a_legacy_limit_is_inferred_and_nothing_is_written);
    ADD_LOOP(the_default_validator_takes_its_flags, COUNT_OF(comparisons));
    ADD(scripts_build_a_validator_whose_scores_a_grader_folds);
    ADD(only_domjudge_lets_a_rejected_output_have_a_score);
    ADD(a_driver_that_forks_may_and_its_childs_time_counts);
    ADD(included_code_and_folders_of_files_are_built);
    ADD(a_test_may_bring_arguments_and_files);
    ADD(a_linked_test_is_run_once_and_scores_in_each_group);
    ADD(submissions_yaml_and_validation_cases_are_held_to);
    ADD(interaction_blames_the_side_that_failed_first);
    ADD(passes_follow_each_other_up_to_the_limit);
    ADD(a_standard_polygon_package_makes_its_own_tests);
    ADD(polygon_names_its_input_and_output_files);
    ADD_LOOP(a_polygon_interactor_runs_once_or_twice, 2);
    ADD(an_archive_is_verified_as_its_folder_is);
    ADD(options_apply_to_a_plain_folder);
    ADD(judging_refuses_a_checker_that_is_not_used);
    ADD(a_package_cannot_read_what_lies_beside_its_contest);
}
