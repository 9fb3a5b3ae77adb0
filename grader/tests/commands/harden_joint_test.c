/* Changes that meet the tests as one program get the fates that they would get one by one. */
#include "base/clock.h"
#include "tests/support/findings.h"
#include "tests/support/judging.h"
#include "tests/support/packages.h"
#include "tests/support/suite.h"

enum { QUICK_TESTS = 8 };

/* The time limit is new each time, so that no run goes on from one of another test. */
static void put_manifest(const char *keys)
{
    put("p/problem.json", text("{\"time_limit\": 5.%06d, \"generator\": \"gen.c\"%s}",
                               (int)(clock_now_us() % SECOND_US), keys));
}

/*
 * The problem: print whether n is above 50. Only the last test is, and the solutions dawdle on it,
 * so that no change meets it first. The generator gives 70.
 */
static void put_problem(const char *file, const char *code, const char *language, const char *rules)
{
    TREE("p", text("solutions/accepted/%s", file), code, "gen.c",
         "#include <stdio.h>\nint main(void) { puts(\"70\"); }\n", "tests/slow.in", "99\n",
         "tests/slow.ans", "1\n");
    for (int n = 1; n <= QUICK_TESTS; n++) {
        put(text("p/tests/%d.in", n), text("%d\n", n));
        put(text("p/tests/%d.ans", n), "0\n");
    }
    put_manifest("");
    put("rules.json", text("{\"languages\": [{\"id\": \"c\", \"coverage\": [], \"mutations\": []}, "
                           "{\"id\": \"%s\", \"mutations\": [%s]}]}",
                           language, rules));
}

static int count_of(const cJSON *root, const char *name)
{
    return (int)number_at(root, text("hardening/%s", name));
}

static const char *changes_in(const cJSON *root, const char *list)
{
    const char *changes = "";
    EACH_ITEM (change, at(root, list))
        changes = text("%s%s\n", changes, text_at(change, "change"));
    return changes;
}

#define THRICE(code) code code code
#define HARMLESS THRICE(THRICE("spare += 7;\n"))
#define C_START                                                                                    \
    "#include <stdio.h>\n#include <time.h>\nint main(void) { int n, spare = 0, above = 0;\n"       \
    "scanf(\"%d\", &n); while (n == 99 && clock() < CLOCKS_PER_SEC / 10);\n" HARMLESS
#define C_END "printf(\"%d\\n\", above); }\n"

static const struct {
    const char *language, *file, *code;
} programs[] = {
    {"c", "a.c", C_START "above = n > 50;\n" HARMLESS C_END},
    {"python3", "a.py",
     "import time\nn = int(input())\nspare = 0\nwhile n == 99 and time.thread_time() < 0.2:\n"
     "    pass\n" HARMLESS "print(int(n > 50))\n" HARMLESS},
    {"java", "A.java",
     "public class A { static int spare;\n"
     "public static void main(String[] args) { if (spare != 0) return;\n"
     "int n = new java.util.Scanner(System.in).nextInt();\n"
     "for (long end = System.nanoTime() + 200000000; n == 99 && System.nanoTime() < "
     "end;);\n" HARMLESS "System.out.println(n > 50 ? 1 : 0);\n" HARMLESS "} }\n"},
};

START_TEST(the_one_change_that_a_late_test_catches_is_found_among_many)
{
    put_problem(programs[_i].file, programs[_i].code, programs[_i].language,
                "\"7 => 8\", \"50 => 99\", \"50 => 80\"");
    const cJSON *found = HARDEN(1, "--runs", "1", "--jobs", "1");
    ck_assert_int_eq(count_of(found, "changes"), 20);
    ck_assert_int_eq(count_of(found, "graded"), 20);
    ck_assert_int_eq(count_of(found, "caught"), 1);
    ck_assert_int_eq(cJSON_GetArraySize(at(found, "holes")), 1);
    ASSERT_HAS(changes_in(found, "holes"), "n > 80");
    ck_assert_int_eq(cJSON_GetArraySize(at(found, "survivors")), 18);
    ck_assert_int_gt(count_of(found, "graded_jointly"), 0);
}

START_TEST(changes_that_fail_only_together_are_not_caught)
{
    put_problem("a.c", C_START "above |= n > 50;\n" HARMLESS "above |= n > 50;\n" C_END, "c",
                "\"7 => 8\", \"50 => 99\"");
    const cJSON *found = HARDEN(0, "--runs", "1", "--jobs", "1");
    ck_assert_int_eq(count_of(found, "caught"), 0);
    ck_assert_int_eq(cJSON_GetArraySize(at(found, "survivors")), 20);
}

/* Without the short cut, which one change drops, the other does no harm. */
START_TEST(a_change_that_another_hid_from_a_test_is_no_hole)
{
    put_problem("a.c", C_START "if (n > 60)\nabove = 11 > 10;\nelse\nabove = n > 50;\n" C_END, "c",
                "\"7 => 8\", \"n > 60 => 0\", \"11 => 10\"");
    const cJSON *found = HARDEN(0, "--runs", "1", "--jobs", "1");
    ck_assert_int_eq(count_of(found, "caught"), 1);
    ck_assert_int_eq(count_of(found, "flaky"), 0);
    ASSERT_LACKS(changes_in(found, "survivors"), "10 > 10");
    ASSERT_HAS(changes_in(found, "survivors"), "+ if (0)");
}

/* Nine changes print one and the same right output, and nine a wrong one. */
START_TEST(an_output_that_the_checker_has_seen_keeps_its_verdict)
{
    put_problem("a.c",
                C_START "above = (n > 50) - 27;\n" THRICE(
                    THRICE("above += 3;\n")) "printf(\"%d %d\\n\", above, spare); }\n",
                "c", "\"7 => 8\", \"3 => 4\"");
    put("p/first.c", "#include <stdio.h>\n"
                     "int main(int argc, char **argv) {\n"
                     "return getc(fopen(argv[2], \"r\")) != getc(fopen(argv[3], \"r\")); }\n");
    put_manifest(", \"checker\": \"first.c\"");
    const cJSON *found = HARDEN(0, "--runs", "1", "--jobs", "1");
    ck_assert_int_eq(count_of(found, "caught"), 9);
    ck_assert_int_eq(cJSON_GetArraySize(at(found, "survivors")), 9);
    ASSERT_LACKS(changes_in(found, "survivors"), "above");
}

START_TEST(an_input_that_is_slow_to_solve_is_only_put_off)
{
    put_problem("a.c",
                C_START "while (n == 70 && clock() < CLOCKS_PER_SEC / 3);\nabove = n > 50;\n" C_END,
                "c", "\"50 => 80\"");
    ck_assert_str_eq(text_at(HARDEN(1, "--runs", "1"), "holes/0/input"), "70\n");
}

/* The source's lines have other numbers in a combined program. */
START_TEST(a_change_that_fails_only_in_its_combined_program_stays_a_survivor)
{
    put_problem("a.c", C_START "above = n > 50 && (n == 99 || __LINE__ < 20);\n" C_END, "c",
                "\"7 => 8\"");
    const cJSON *found = HARDEN(0, "--runs", "1", "--jobs", "1");
    ck_assert_int_eq(count_of(found, "flaky"), 0);
    ck_assert_int_eq(cJSON_GetArraySize(at(found, "survivors")), 9);
}

START_TEST(an_input_that_comes_again_is_tried_once)
{
    put_problem("a.c", C_START "above = n > 50;\n" C_END, "c", "\"7 => 8\"");
    const cJSON *found = HARDEN(0, "--runs", "5", "--jobs", "1");
    ck_assert_int_eq(count_of(found, "inputs"), 1);
    ck_assert_int_eq(count_of(found, "inputs_tried"), 1);
}

SUITE(harden_joint)
{
    for (int i = 0; i < (int)COUNT_OF(programs); i++) {
        if (language_or_skip(programs[i].language,
                             "the_one_change_that_a_late_test_catches_is_found_among_many"))
            tcase_add_loop_test(tests, the_one_change_that_a_late_test_catches_is_found_among_many,
                                i, i + 1);
    }
    ADD(changes_that_fail_only_together_are_not_caught);
    ADD(a_change_that_another_hid_from_a_test_is_no_hole);
    ADD(an_output_that_the_checker_has_seen_keeps_its_verdict);
    ADD(an_input_that_is_slow_to_solve_is_only_put_off);
    ADD(a_change_that_fails_only_in_its_combined_program_stays_a_survivor);
    ADD(an_input_that_comes_again_is_tried_once);
}
