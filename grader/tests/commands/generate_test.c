/* `grader generate`, and what the other commands make of a recipe. */
#include "base/path.h"
#include "base/text.h"
#include "tests/support/findings.h"
#include "tests/support/judging.h"
#include "tests/support/packages.h"
#include "tests/support/suite.h"

#define PROGRAM(body)                                                                              \
    "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n#include <time.h>\n"            \
    "int main(int argc, char **argv) { " body " }\n"
#define SOLUTION(result) PROGRAM("long n; scanf(\"%ld\", &n); printf(\"%ld\\n\", " result ");")
#define RECIPE "secret/small/r-{1..2} gen {i}\nsecret/large/big gen 500\n"
#define SUBTASKS                                                                                   \
    "\"subtasks\": [{\"name\": \"small\", \"points\": 30}, {\"name\": \"large\", \"points\": 70}]"

/* Given n, print 2n. In the subtask "small", n is below 10. */
static const char *doubling(void)
{
    return TREE("p", "problem.json", "{" SUBTASKS "}", "tests.txt", RECIPE, "tests/sample/1.in",
                "4\n", "gen.c",
                PROGRAM("if (!strcmp(argv[1], \"fail\")) return fputs(\"no luck\", stderr), 3;"
                        "if (!strcmp(argv[1], \"clock\")) return !printf(\"%ld\\n\", time(0));"
                        "puts(argv[1]);"),
                "validator.c",
                PROGRAM("long n; return scanf(\"%ld\", &n) != 1 ||"
                        "(argc > 2 && !strcmp(argv[2], \"small\") && n > 9);"),
                "solutions/accepted/reference.c", SOLUTION("2 * n"));
}

static const char *generate(int status, const char *option)
{
    struct ran ran = GRADER("generate", "p", "--json", option);
    ck_assert_msg(ran.status == status, "status %d: %.900s%.900s", ran.status, ran.out, ran.err);
    return findings_of(document(ran.out));
}

static const char *snapshot(void)
{
    return RUN("sh", "-c", "find p/tests -type f -printf '%p %i %C@\\n' | sort").out;
}

START_TEST(only_what_changed_is_written)
{
    doubling();
    ASSERT_HAS(generate(1, "--check"), "stale-test tests/secret/small/r-1.in: it is missing");
    ck_assert(!path_is_folder("p/tests/secret"));
    ASSERT_HAS(generate(0, NULL), "7 files added");
    ck_assert_str_eq(get("p/tests/sample/1.ans"), "8\n");
    ck_assert_str_eq(get("p/tests/secret/large/big.ans"), "1000\n");
    const char *before = snapshot();
    ASSERT_HAS(generate(0, NULL), "4 tests are up to date");
    ck_assert_str_eq(snapshot(), before);

    put("p/tests.txt", "secret/small/r-1 gen 1\nsecret/large/big gen 600\n");
    const char *stale = findings_of(VERIFY(1, "p"));
    ASSERT_HAS(stale, "error stale-test tests/secret/large/big.in");
    ASSERT_HAS(stale, "error stale-test tests/secret/small/r-2.in");
    ASSERT_LACKS(stale, "stale-test tests/secret/small/r-1");
    ASSERT_HAS(GRADER("export", "p", "--format", "kattis", "--to", "k").err, "grader generate");
    ASSERT_HAS(generate(0, NULL), "0 files added, 2 replaced and 2 removed");
    ck_assert(!path_is_file("p/tests/secret/small/r-2.ans"));

    put("p/solutions/accepted/reference.c", SOLUTION("3 * n"));
    ASSERT_HAS(generate(0, NULL), "3 replaced");
    ck_assert_str_eq(get("p/tests/sample/1.ans"), "12\n");
    put("p/validator.c", PROGRAM("return 1;"));
    ASSERT_HAS(generate(1, NULL), "invalid-input");
}

START_TEST(files_that_it_did_not_write_stay)
{
    doubling();
    put("p/tests/sample/1.ans", "8 \n");
    generate(0, NULL);
    put("p/tests/secret/small/r-2.in", "7\n");
    put("p/tests/secret/small/r-1.in", "1\r\n"); /* as a checkout on Windows leaves it */
    const char *findings = generate(1, NULL);
    ASSERT_HAS(findings, "tests/secret/small/r-2.in is not what this line makes");
    ASSERT_LACKS(findings, "r-1");
    put("p/tests.txt", "secret/large/big gen 500\n");
    generate(0, NULL);
    ck_assert(!path_is_file("p/tests/secret/small/r-1.in"));
    ck_assert_str_eq(get("p/tests/secret/small/r-2.in"), "7\n");
    ck_assert_str_eq(get("p/tests/secret/small/r-2.ans"), "14\n");
    ck_assert_str_eq(get("p/tests/sample/1.ans"), "8 \n");
    put("p/tests/secret/large/big.ans", "999\n");
    ASSERT_HAS(generate(1, NULL), "rejected-answer");
    ck_assert_str_eq(get("p/tests/secret/large/big.ans"), "999\n");
}

START_TEST(a_fault_names_its_line_and_changes_nothing)
{
    static const char *const faults[][3] = {
        {"secret/large/x gen fail", "generator-failed", "no luck"},
        {"secret/small/x gen 10", "invalid-input", "the validator validator.c rejects"},
        {"secret/large/x gen clock", "unsteady-generator", "two different inputs"},
    };
    doubling();
    generate(0, NULL);
    const char *before = snapshot();
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        put("p/tests.txt",
            text("secret/small/r-1 gen 3\n%s\nsecret/large/big gen 5\n", faults[i][0]));
        const char *findings = generate(1, NULL);
        ASSERT_HAS(findings, text("error %s", faults[i][1]));
        ASSERT_HAS(findings, "tests.txt:2: test secret/");
        ASSERT_HAS(findings, faults[i][2]);
        ck_assert_str_eq(snapshot(), before);
    }
    put("p/gen.c", "#include \"testlib.h\"\n");
    struct ran ran = GRADER("generate", "p");
    ck_assert_int_eq(ran.status, 2);
    ASSERT_HAS(ran.err, "MikeMirzayanov/testlib and save it as");
}

START_TEST(it_writes_through_no_link)
{
    doubling();
    put("elsewhere/kept.txt", "");
    put_link("p/tests/secret", here("elsewhere"));
    ASSERT_HAS(GRADER("generate", "p").err, "secret");
    ck_assert_str_eq(RUN("ls", "-A", "elsewhere").out, "kept.txt\n");
}

START_TEST(it_leaves_another_problems_tests_alone)
{
    doubling();
    ck_assert_int_eq(GRADER("generate", "p").status, 0);
    const char *before = RUN("find", "p/tests").out;
    RUN("sh", "-c",
        "cp -R p q && rm -r q/tests && ln -s ../p/tests q/tests && sed -i '$d' q/tests.txt");
    ASSERT_HAS(GRADER("generate", "q").err, "no folder of the problem");
    ck_assert_str_eq(RUN("find", "p/tests").out, before);
}

START_TEST(only_the_chosen_tests_are_made)
{
    doubling();
    put("p/tests.txt", RECIPE "secret/large/broken gen fail\n");
    const cJSON *result = JUDGE("p", put("a.c", SOLUTION("n + 1")), "--test", "small", "--explain");
    ASSERT_VERDICT(at(result, "tests/1"), "AC");
    ASSERT_VERDICT(at(result, "tests/2"), "WA");
    ASSERT_HAS(GRADER("judge", "p", "a.c", "--test", "large").err, "no luck");
}

START_TEST(absent_tests_are_judged_and_held_to_expect)
{
    doubling();
    put("p/solutions/wrong_answer/byte.c", SOLUTION("2 * n % 256"));
    put("p/problem.json", "{" SUBTASKS ", \"expect\": {\"wrong_answer/byte.c\": "
                          "{\"small\": \"WA\", \"large\": \"WA\"}}}");
    ck_assert(number_at(JUDGE("p", "p/solutions/wrong_answer/byte.c"), "score") == 30);
    struct ran ran = GRADER("verify", "p");
    ck_assert_int_eq(ran.status, 1);
    ASSERT_HAS(ran.out, "wrong_answer/byte.c   AC     WA\n");
    ASSERT_HAS(ran.out, "secret/small");
    ASSERT_HAS(ran.out, "The margin is good");
    ck_assert(!path_is_folder("p/tests/secret"));
}

START_TEST(stress_draws_on_the_recipe_and_saves_by_subtask)
{
    doubling();
    put("seven.c", SOLUTION("n == 7 ? 0 : 2 * n"));
    put("twenty.c", SOLUTION("n == 20 ? 0 : 2 * n"));
    ck_assert_int_eq(GRADER("stress", "p", "seven.c", "--seed", "7", "--runs", "1", "--size", "1",
                            "--generator", "gen {seed} unused", "--save")
                         .status,
                     1);
    ck_assert_str_eq(get("p/tests/secret/small/stress-1.in"), "7\n");
    ck_assert_str_eq(get("p/tests/secret/large/stress-1.ans"), "14\n");
    put("p/tests.txt", "secret/large/r-{1..2} gen {i}\n");
    ck_assert_int_eq(
        GRADER("stress", "p", "twenty.c", "--seed", "19", "--runs", "2", "--save").status, 1);
    ck_assert_str_eq(get("p/tests/secret/large/stress-2.in"), "20\n");
    ck_assert(!path_is_file("p/tests/secret/small/stress-2.in"));
    ASSERT_HAS(GRADER("stress", "p", "seven.c", "--runs", "3", "--generator", "gen 5").out,
               "all 3 runs were on the same input");
}

START_TEST(a_stopped_run_is_not_a_measurement)
{
    TREE("p", "problem.json", "{\"time_limit\": 0.1, \"output_limit\": 1}", "1.in", "1\n", "1.ans",
         "2\n", "solutions/accepted/reference.c", SOLUTION("2 * n"),
         "solutions/time_limit_exceeded/spin.c", PROGRAM("while (clock() < 5 * CLOCKS_PER_SEC);"),
         "solutions/time_limit_exceeded/flood.c",
         PROGRAM("static char b[1 << 16]; for (int i = 0; i < 99; i++) fwrite(b, 1, sizeof b, "
                 "stdout);"));
    const cJSON *root = VERIFY(0, "p", "--out", "v.json");
    ck_assert(cJSON_IsTrue(at(root, "timings/0/fastest_too_slow_stopped")));
    ck_assert_str_eq(text_at(root, "timings/0/fastest_too_slow"), "time_limit_exceeded/spin.c");
    ASSERT_HAS(findings_of(root), "warning cut-short solutions/time_limit_exceeded/flood.c");
    ASSERT_LACKS(findings_of(root), "loose-limit");
    const char *shown = GRADER("report", "v.json").out;
    ASSERT_HAS(shown, "Fastest too slow  over ");
    ASSERT_HAS(shown, "The margin is");
}

START_TEST(a_line_for_no_subtask_is_named_also_from_within_the_folder)
{
    doubling();
    put("p/tests.txt", RECIPE "secret/medium/1 gen 50\n");
    const char *warning = "tests/secret/medium/1.in: 1 test, this one, is in no subtask";
    struct ran ran = RUN("sh", "-c", "cd p && \"$0\" verify . --json", grader_path());
    ASSERT_HAS(findings_of(document(ran.out)), warning);
    ASSERT_HAS(generate(0, NULL), warning);
}

SUITE(generate)
{
    ADD(only_what_changed_is_written);
    ADD(files_that_it_did_not_write_stay);
    ADD(a_fault_names_its_line_and_changes_nothing);
    ADD(a_line_for_no_subtask_is_named_also_from_within_the_folder);
    ADD(it_writes_through_no_link);
    ADD(only_the_chosen_tests_are_made);
    ADD(it_leaves_another_problems_tests_alone);
    ADD(absent_tests_are_judged_and_held_to_expect);
    ADD(stress_draws_on_the_recipe_and_saves_by_subtask);
    ADD(a_stopped_run_is_not_a_measurement);
}
