/* `grader verify` passes sound problems, and names each fault that is planted in one. */
#include "base/text.h"
#include "tests/support/findings.h"
#include "tests/support/packages.h"
#include "tests/support/suite.h"

#define PROGRAM(body)                                                                              \
    "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n#include <time.h>\n"            \
    "int main(int argc, char **argv) { " body " }\n"
#define SOLUTION(statements)                                                                       \
    PROGRAM("long n; scanf(\"%ld\", &n); " statements "; printf(\"%ld %ld\\n\", n, 2 * n);")
#define SPIN(seconds) "while (clock() < " #seconds " * CLOCKS_PER_SEC);"
#define CHECKER(statements)                                                                        \
    PROGRAM("char got[99] = \"\", wanted[99]; long n;"                                             \
            "fscanf(fopen(argv[1], \"r\"), \"%ld\", &n);"                                          \
            "fread(got, 1, 98, fopen(argv[2], \"r\"));"                                            \
            "sprintf(wanted, \"%ld %ld\\n\", n, 2 * n);" statements                                \
            "; return strcmp(got, wanted) != 0;")
#define MANIFEST(more)                                                                             \
    "{\"subtasks\": [{\"name\": \"small\", \"points\": 30}, {\"name\": \"large\", \"points\": "    \
    "70}], " more "}"

/* Given n, print n and 2n. In the subtask "small", n is below 10. */
static const char *sound_problem(void)
{
    return TREE("p", "problem.json", MANIFEST("\"scores\": {\"wrong_answer/byte.c\": 30}"),
                "statement.md", "Double it.\n", "sample/1.in", "1\n", "sample/1.ans", "1 2\n",
                "secret/small/1.in", "4\n", "secret/small/1.ans", "4 8\n", "secret/large/1.in",
                "300\n", "secret/large/1.ans", "300 600\n", "secret/large/2.in", "500\n",
                "secret/large/2.ans", "500 1000\n", "secret/large/3.in", "700\n",
                "secret/large/3.ans", "700 1400\n", "checker.c", CHECKER(""), "validator.c",
                PROGRAM("char got[99] = \"\", plain[99]; fread(got, 1, 98, stdin);"
                        "sprintf(plain, \"%d\\n\", atoi(got));"
                        "if (argc > 2 && !strcmp(argv[2], \"small\") && atoi(got) > 9)"
                        "    return fputs(\"n is too large\", stderr), 3;"
                        "return strcmp(got, plain) ? 3 : 0;"),
                "solutions/accepted/reference.c", SOLUTION(""), "solutions/wrong_answer/byte.c",
                SOLUTION("n %= 256"));
}

START_TEST(a_sound_problem_has_no_findings)
{
    const cJSON *root = VERIFY(0, sound_problem());
    ck_assert_str_eq(findings_of(root), "");
    const cJSON *wrong = result_named(root, "wrong_answer/byte.c");
    ck_assert_str_eq(verdicts_of(wrong), "AC AC WA WA WA");
    ck_assert_str_eq(text_at(wrong, "expected"), "WA on some test; score 30");
    ck_assert(cJSON_IsTrue(at(wrong, "as_expected")));
    ASSERT_HAS(GRADER("verify", "p").out, "Suggested limit");
}

static const struct {
    const char *files[6];
    int status;
    const char *finding;
} planted[] = {
    {{"solutions/accepted/byte.c", SOLUTION("n %= 256")},
     1,
     "error unexpected-result solutions/accepted/byte.c: the folder accepted promises AC on every "
     "test, but it gets WA on secret/large/1"},
    {{"solutions/wrong_answer/right.c", SOLUTION("")},
     1,
     "error unexpected-result solutions/wrong_answer/right.c: the folder wrong_answer promises WA "
     "on some test, but it is accepted"},
    {{"solutions/time_limit_exceeded/byte.c", SOLUTION("n %= 256")}, 1, "TLE on some test, but"},
    {{"solutions/partially_accepted/right.c", SOLUTION("")}, 1, "it gets the full score, 100"},
    {{"solutions/accepted/typo.c", "int main("}, 1, "but it does not compile"},
    {{"problem.json", MANIFEST("\"scores\": {\"wrong_answer/byte.c\": 31}")},
     1,
     "problem.json promises score 31, but it scores 30"},
    {{"secret/small/1.in", "40\n", "secret/small/1.ans", "40 80\n"},
     1,
     "error invalid-input secret/small/1.in: validator.c rejects the input of secret/small/1: n is "
     "too large"},
    {{"validator.c", PROGRAM("return *(volatile int *)0;")}, 1, "error broken-validator"},
    {{"validator.c", "int main("}, 1, "error broken-validator validator.c"},
    {{"secret/large/2.ans", "500 1001\n"}, 1, "error rejected-answer secret/large/2.ans"},
    {{"checker.c", PROGRAM("")}, 1, "error checker-accepts-anything checker.c"},
    {{"checker.c", PROGRAM("abort();")}, 1, "error checker-crash checker.c: on the jury's answer"},
    {{"checker.c", CHECKER("if (atol(got) > 1e12) abort()")},
     1,
     "error checker-crash checker.c: given huge numbers"},
    {{"checker.c", CHECKER("if (atol(got) == 44) abort()")},
     3,
     "error judge-error solutions/wrong_answer/byte.c"},
    {{"problem.json", MANIFEST("\"time_limit\": 0.05"), "solutions/accepted/slow.c",
      SOLUTION("if (n == 700) " SPIN(0.2))},
     1,
     "error tight-limit solutions/accepted/slow.c: the time limit of 0.05 s is too tight"},
    {{"problem.json", MANIFEST("\"time_limit\": 0.5"), "solutions/accepted/slow.c",
      SOLUTION("if (n == 700) " SPIN(0.26))},
     0,
     "warning tight-limit solutions/accepted/slow.c"},
    {{"problem.json", MANIFEST("\"time_limit\": 0.5"), "solutions/time_limit_exceeded/slow.c",
      SOLUTION("if (n == 700) " SPIN(0.56))},
     0,
     "warning loose-limit solutions/time_limit_exceeded/slow.c"},
    {{"checker.c", CHECKER("got[strlen(wanted)] = 0")},
     0,
     "warning lenient-checker checker.c: the checker accepts extra tokens"},
    {{"validator.c", PROGRAM("")},
     0,
     "lenient-validator validator.c: no validator rejects garbage"},
    {{"secret/large/4.in", "500\n", "secret/large/4.ans", "500 1000\n"},
     0,
     "note duplicate-input secret/large/4.in: secret/large/4 has the same input as secret/large/2"},
    {{"sample/1.in", "1\r\n", "sample/1.ans", UTF8_BOM "1 2\r\n"},
     0,
     "warning file-form sample/1.in: it has CRLF"},
    {{"solutions/wrong_answer/rare.c", SOLUTION("n += n == 500")},
     0,
     "note single-catch solutions/wrong_answer/rare.c: only one test catches it: secret/large/2"},
    {{"solutions/wrong_answer/both.c", SOLUTION("if (n++ == 500) abort()")},
     0,
     "warning stray-verdict solutions/wrong_answer/both.c: it also gets RTE"},
};

START_TEST(a_planted_fault_is_named)
{
    put_tree(sound_problem(), planted[_i].files);
    ASSERT_HAS(findings_of(VERIFY(planted[_i].status, "p")), planted[_i].finding);
}

START_TEST(a_skipped_solution_is_named_and_proves_nothing)
{
    TREE(sound_problem(), "solutions/accepted/a.unheard", "");
    ck_assert_int_eq(unlink("p/solutions/accepted/reference.c"), 0);
    const cJSON *root = VERIFY(1, "p");
    ASSERT_HAS(findings_of(root), "warning skipped-solution solutions/accepted/a.unheard");
    ASSERT_HAS(findings_of(root), "error no-accepted-solution");
    ck_assert_int_eq(cJSON_GetArraySize(at(root, "results")), 1);
}

START_TEST(no_more_is_run_than_the_findings_need)
{
    TREE(sound_problem(), "problem.json", MANIFEST("\"time_limit\": 0.1"),
         "solutions/time_limit_exceeded/slow.c", SOLUTION("if (n > 9) " SPIN(20)),
         "solutions/time_limit_exceeded/wrong_first.c", SOLUTION("if (n++ == 700) " SPIN(20)));
    const cJSON *root = VERIFY(0, "p");
    ck_assert_str_eq(verdicts_of(result_named(root, "time_limit_exceeded/slow.c")),
                     "AC AC TLE TLE SKIP");
    root = VERIFY(0, "p", "--fail-fast");
    ck_assert_str_eq(verdicts_of(result_named(root, "wrong_answer/byte.c")), "AC AC WA SKIP SKIP");
    ck_assert_str_eq(verdicts_of(result_named(root, "time_limit_exceeded/wrong_first.c")),
                     "WA WA WA WA TLE");
}

START_TEST(an_unusable_problem_does_not_hide_the_others)
{
    TREE(".", "broken/problem.json", "{");
    const cJSON *root = VERIFY(2, "broken", sound_problem());
    ASSERT_HAS(findings_of(root), "error unusable-problem broken");
    ck_assert_int_eq(cJSON_GetArraySize(at(root, "results")), 2);
    ck_assert_str_eq(findings_of(VERIFY(2, ".")), findings_of(VERIFY(2, "./broken", "./p")));
    struct ran alone = GRADER("verify", "broken");
    ck_assert_int_eq(alone.status, 2);
    ASSERT_HAS(alone.err, "problem.json: line 1");
}

START_TEST(the_bundled_problems_are_sound)
{
    ck_assert_int_eq(chdir(in_checkout(".")), 0);
    const cJSON *root = verify_with(0, NULL);
    ck_assert_int_eq(cJSON_GetArraySize(at(root, "timings")), 3);
    ASSERT_LACKS(findings_of(root), "skipped");
    ASSERT_LACKS(findings_of(root), "warning lenient");
    ASSERT_LACKS(findings_of(root), "warning constant-answer");
    ASSERT_LACKS(findings_of(root), "warning weak-subtask");
    ASSERT_LACKS(findings_of(root), "undefined-behaviour");
    ck_assert_double_eq(number_at(result_named(root, "wrong_answer/identity.c"), "score"), 5);
}

/* The text of the first fenced block after `mark`. */
static const char *block_after(const char *page, const char *mark)
{
    const char *found = strstr(page, mark);
    ck_assert_msg(found, "the guide lacks %s", mark);
    const char *start = strchr(strstr(found, "```"), '\n') + 1;
    return text("%.*s", (int)(strstr(start, "```") - start), start);
}

START_TEST(the_guide_makes_a_sound_problem)
{
    static const char *const files[] = {"problem.json",
                                        "validator.py",
                                        "checker.py",
                                        "solutions/accepted/reference.py",
                                        "solutions/wrong_answer/wraps.py",
                                        NULL};
    const char *page = get(in_checkout("docs/setting-problems.md"));
    EACH (file, files)
        put(text("sum/%s", *file), block_after(page, text("`sum/%s`", *file)));
    const char *script =
        text("grader() { \"$0\" \"$@\"; }\n%s", block_after(page, "Write the tests"));
    struct ran ran = RUN("sh", "-ec", script, grader_path());
    ASSERT_HAS(ran.out, "2 solutions; 0 errors");
    ASSERT_LACKS(ran.out, "lenient");
    ck_assert_int_eq(ran.status, 0);
}

SUITE(verify)
{
    ADD(a_sound_problem_has_no_findings);
    ADD_LOOP(a_planted_fault_is_named, COUNT_OF(planted));
    ADD(a_skipped_solution_is_named_and_proves_nothing);
    ADD(no_more_is_run_than_the_findings_need);
    ADD(an_unusable_problem_does_not_hide_the_others);
    ADD(the_guide_makes_a_sound_problem);
}

SUITE(verify_bundled)
{
    ADD(the_bundled_problems_are_sound);
}
