/* What `grader harden` finds besides slips: bounds, outcomes, slow inputs and failing suspects. */
#include "base/clock.h"
#include "base/path.h"
#include "base/text.h"
#include "tests/support/findings.h"
#include "tests/support/judging.h"
#include "tests/support/packages.h"
#include "tests/support/suite.h"

#define HEADERS "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n"

/* The problem: n numbers. Print the first place of the greatest, or "none" if all are equal. */
#define SOLUTION(comparison, extra)                                                                \
    HEADERS "int a[3000], n, best, differ;\n"                                                      \
            "int main(void) { scanf(\"%d\", &n);\n"                                                \
            "for (int i = 0; i < n; i++) { scanf(\"%d\", a + i); differ |= a[i] != *a;\n"          \
            "if (a[i] " comparison " a[best]) best = i; }\n" extra                                 \
            "\nprintf(differ ? \"%d\\n\" : \"none\\n\", best + 1); }\n"
#define RIGHT SOLUTION(">", "")
/* It takes seconds for a long list that rises all the way. */
#define SLOW_WHEN_SORTED                                                                           \
    SOLUTION(">", "long run = 1; while (run < n && a[run] > a[run - 1]) run++;\n"                  \
                  "for (volatile long i = 0; i < run * run * run / 8; i++);")

#define VALIDATOR(most_small, least)                                                               \
    HEADERS "int main(int argc, char **argv) { long n, x;\n"                                       \
            "int small = argc > 2 && *argv[2] == 's';\n"                                           \
            "if (scanf(\"%ld\", &n) != 1 || n < 1 || n > (small ? " most_small                     \
            " : 3000)) return 1;\n"                                                                \
            "while (n--) if (scanf(\"%ld\", &x) != 1 || x < " least " || x > 77777) return 1;\n"   \
            "return scanf(\"%*s\") != EOF; }\n"
#define SUBTASKS                                                                                   \
    ", \"subtasks\": [{\"name\": \"small\", \"points\": 40}, {\"name\": \"large\", \"points\": "   \
    "60}]"

/* The time limit is new each time, so that no run goes on from one of another test. */
static void put_manifest(const char *keys)
{
    put("p/problem.json",
        text("{\"format\": 1, \"time_limit\": 0.15%04d%s}", (int)(clock_now_us() % 10000), keys));
    put("rules.json",
        "{\"languages\": [{\"id\": \"c\", \"coverage\": [], \"mutations\": [\"+ 1 => + 2\"]}]}");
}

static void put_problem(const char *solution, const char *validator, const char *keys)
{
    TREE("p", "solutions/accepted/right.c", solution, "validator.c", validator,
         "tests/secret/small/1.in", "1\n0\n", "tests/secret/small/1.ans", "none\n",
         "tests/secret/small/2.in", "4\n5 77777 2 3\n", "tests/secret/small/2.ans", "2\n",
         "tests/secret/large/1.in", "7\n4 0 900 7 4 1 2\n", "tests/secret/large/1.ans", "3\n");
    put_manifest(keys);
}

/* One to a line, with "!" after each end that is not reached. */
static const char *bounds_of(const cJSON *root)
{
    const char *all = "";
    for (const cJSON *row = at(root, "bounds/0"); row; row = row->next) {
        const char *subtask = cJSON_GetStringValue(at(row, "subtask"));
        all =
            text("%s%s %s: %s..%s, %s%s..%s%s\n", all, subtask ? subtask : "-",
                 text_at(row, "value"), text_at(row, "allowed_least"), text_at(row, "allowed_most"),
                 text_at(row, "reached_least"), cJSON_IsTrue(at(row, "least_unreached")) ? "!" : "",
                 text_at(row, "reached_most"), cJSON_IsTrue(at(row, "most_unreached")) ? "!" : "");
    }
    return all;
}

START_TEST(unreached_bounds_and_outcomes_are_named_and_saved_in_their_subtask)
{
    put_problem(RIGHT, VALIDATOR("4", "0"), SUBTASKS);
    const cJSON *found = HARDEN(0, "--runs", "12", "--save", "--out", "a.json");
    ck_assert_str_eq(text_at(found, "hardening/shape"), "n\na[n]\n");
    ck_assert_str_eq(bounds_of(found), "secret/small n: 1..4, 1..4\n"
                                       "secret/small a: 0..77777, 0..77777\n"
                                       "secret/large n: 1..3000, 7!..7!\n"
                                       "secret/large a: 0..77777, 0..900!\n");
    ASSERT_HAS(findings_of(found), "no test of subtask secret/large has n above 7, but the "
                                   "validator accepts 3000:\n3000\n");
    ASSERT_HAS(findings_of(found), "no test of subtask secret/large has \"none\" in its answer");
    ASSERT_LACKS(findings_of(found), "secret/small");
    ASSERT_LACKS(findings_of(found), "lenient");
    ck_assert_str_eq(get("p/tests/secret/large/outcome-1.ans"), "none\n");
    ASSERT_HAS(GRADER("report", "a.json").out, "1 to 3000");
    ck_assert_str_eq(GRADER("report", "a.json", "--json").out, get("a.json"));
    GRADER("report", "a.json", "--out", "a.md");
    ASSERT_HAS(get("a.md"), "| n | 1 to 3000 | 7 to 7 | not reached |");

    found = HARDEN(0, "--runs", "12");
    ASSERT_LACKS(bounds_of(found), "!");
    ck_assert_str_eq(findings_of(found), "");
}

/* It would accept 10 in the end. */
START_TEST(an_input_on_which_the_validator_hangs_counts_as_refused)
{
    TREE("p", "solutions/accepted/right.c",
         HEADERS "int main(void) { int n; scanf(\"%d\", &n); printf(\"%d\\n\", n + 1); }\n",
         "validator.c",
         HEADERS "#include <time.h>\nint main(void) { long n = 0; scanf(\"%ld\", &n);\n"
                 "while (n == 10 && clock() < 4 * CLOCKS_PER_SEC);\nreturn n < 1 || n > 10; }\n",
         "tests/1.in", "1\n", "tests/1.ans", "2\n", "tests/2.in", "9\n", "tests/2.ans", "10\n");
    put_manifest("");
    ASSERT_HAS(bounds_of(HARDEN(0, "--runs", "1")), ": 1..9, 1..9\n");
}

START_TEST(an_input_that_shows_a_bound_and_an_outcome_is_saved_once)
{
    TREE("p", "solutions/accepted/right.c",
         HEADERS "int n; int main(void) { scanf(\"%d\", &n);\n"
                 "printf(n < 2 ? \"none\\n\" : \"%d\\n\", n + 1); }\n",
         "validator.c",
         HEADERS "int n; int main(void) { return scanf(\"%d\", &n) != 1 || n < 1 || n > 9 ||\n"
                 "scanf(\"%*s\") != EOF; }\n",
         "tests/1.in", "5\n", "tests/1.ans", "6\n", "tests/2.in", "9\n", "tests/2.ans", "10\n");
    put_manifest("");
    const cJSON *found = HARDEN(0, "--runs", "30", "--save");
    ASSERT_HAS(findings_of(found), "\"none\" in its answer");
    ck_assert_double_eq(number_at(found, "hardening/more_tests"), 1);
    ck_assert_str_eq(get("p/tests/outcome-1.ans"), "none\n");
    ck_assert(!path_is_file("p/tests/bound-1.in"));
}

START_TEST(subtasks_that_the_validator_takes_alike_get_no_larger_test)
{
    put_problem(RIGHT, VALIDATOR("3000", "0"), SUBTASKS);
    const cJSON *found = HARDEN(0, "--runs", "1", "--save");
    ck_assert_str_eq(bounds_of(found), "secret/small, secret/large n: 1..3000, 1..7!\n"
                                       "secret/small, secret/large a: 0..77777, 0..77777\n");
    ck_assert(text_starts(get("p/tests/secret/large/bound-1.in"), "3000\n"));
    ck_assert(!path_is_file("p/tests/secret/small/bound-1.in"));
}

START_TEST(a_value_without_a_bound_is_a_lenient_validator_and_makes_no_test)
{
    put_problem(RIGHT, VALIDATOR("3000", "-9223372036854775807"), "");
    const cJSON *found = HARDEN(0, "--runs", "24", "--save");
    ASSERT_HAS(bounds_of(found), "- a: any..77777, 0..77777\n");
    ASSERT_HAS(findings_of(found), "warning lenient-validator validator.c: it has no lower bound "
                                   "for a, and accepts -9000000000000000000");
    ck_assert_str_eq(RUN("grep", "-r", "-l", "-e", "-[0-9]", "p/tests").out, "");
}

#define GRAPH_VALIDATOR                                                                            \
    HEADERS                                                                                        \
    "char seen[10][10]; int main(void) { long n, m, u, v;\n"                                       \
    "if (scanf(\"%%ld%%ld\", &n, &m) != 2 || n < 2 || n > 6 || m < 0 || m > 6) return 1;\n"        \
    "while (m--) { if (scanf(\"%%ld%%ld\", &u, &v) != 2 || u < 1 || v < 1 || u > n || %s)\n"       \
    "return 1; seen[u][v] = seen[v][u] = 1; } }\n"

static const struct {
    const char *refused, *finding;
} graph_faults[] = {
    {"v > n || u == v || seen[u][v]", NULL},
    {"v > n || u == v", "it accepts a repeated edge u v"},
    {"v > n || seen[u][v]", "it accepts a self-loop"},
    {"v > 6 + 1 || u == v || seen[u][v]", "it accepts v = n+1"},
};

START_TEST(edges_that_no_test_has_are_a_lenient_validator)
{
    TREE("p", "solutions/accepted/right.c",
         HEADERS "int main(void) { printf(\"%d\\n\", 1 + 1); }\n", "validator.c",
         text(GRAPH_VALIDATOR, graph_faults[_i].refused), "tests/1.in", "2 0\n", "tests/1.ans",
         "2\n", "tests/2.in", "6 6\n1 2\n3 2\n1 3\n6 4\n5 6\n4 1\n", "tests/2.ans", "2\n",
         "tests/3.in", "3 1\n2 3\n", "tests/3.ans", "2\n");
    put_manifest("");
    const cJSON *found = HARDEN(0, "--runs", "1");
    ck_assert_str_eq(bounds_of(found), "- n: 2..6, 2..6\n- m: 0..6, 0..6\n- u, v: 1..n, 1..n\n");
    if (graph_faults[_i].finding)
        ASSERT_HAS(findings_of(found), graph_faults[_i].finding);
    ck_assert_int_eq(cJSON_GetArraySize(at(found, "findings")), _i > 0);
}

START_TEST(what_a_lenient_validator_lets_through_reaches_no_bound)
{
    TREE("p", "solutions/accepted/right.c",
         HEADERS "int main(void) { printf(\"%d\\n\", 1 + 1); }\n", "validator.c",
         HEADERS "int main(void) { long n, k; return scanf(\"%ld%ld\", &n, &k) != 2 ||\n"
                 "n < 1 || n > 50 || k < 1 || k > 900; }\n",
         "tests/1.in", "1 1\n", "tests/1.ans", "2\n", "tests/2.in", "50 50\n", "tests/2.ans", "2\n",
         "tests/3.in", "20 3\n", "tests/3.ans", "2\n");
    put_manifest("");
    const cJSON *found = HARDEN(0, "--runs", "1", "--save");
    ASSERT_HAS(findings_of(found), "it accepts x above k, which no test has");
    ck_assert_int_eq(cJSON_GetArraySize(at(found, "findings")), 1);
}

START_TEST(a_testlib_log_names_the_bounds_that_no_shape_shows)
{
    put_problem(RIGHT,
                HEADERS
                "void registerValidation(int argc, char **argv) {\n"
                "if (argc > 2 && !strcmp(argv[argc - 2], \"--testOverviewLogFileName\"))\n"
                "fputs(\"\\\"n\\\": min-value-hit max-value-hit\\n\"\n"
                "\"\\\"depth\\\": min-value-hit\\nconstant-bounds \\\"depth\\\": 1 64\\n\",\n"
                "fopen(argv[argc - 1], \"w\")); }\n"
                "int main(int argc, char **argv) { registerValidation(argc, argv);\n"
                "return getchar() < '0'; }\n",
                "");
    const char *findings = findings_of(HARDEN(0, "--runs", "1"));
    ASSERT_HAS(findings, "no test has the greatest value of \"depth\", 64");
    ASSERT_LACKS(findings, "\"n\"");
}

START_TEST(an_accepted_solution_that_is_slow_on_a_valid_input_is_a_hole)
{
    put_problem(RIGHT, VALIDATOR("4", "0"), SUBTASKS);
    put("p/solutions/accepted/sorted.c", SLOW_WHEN_SORTED);
    const cJSON *found = HARDEN(1, "--runs", "16", "--save");
    ck_assert_int_eq(cJSON_GetArraySize(at(found, "holes")), 1);
    ck_assert_str_eq(text_at(found, "holes/0/kind"), "slow");
    ck_assert_str_eq(text_at(found, "holes/0/file"), "accepted/sorted.c");
    ck_assert_str_eq(text_at(found, "holes/0/verdict"), "TLE");
    ck_assert(number_at(found, "holes/0/time_ms") >= number_at(found, "holes/0/limit_ms"));
    ck_assert_str_eq(get("p/tests/secret/large/harden-1.in"), text_at(found, "holes/0/input"));
    ck_assert_str_eq(get("p/tests/secret/large/harden-1.ans"), "3000\n");
    ck_assert(!path_is_file("p/tests/secret/small/harden-1.in"));
}

START_TEST(so_is_one_that_never_ends_on_a_small_input)
{
    put_problem(RIGHT, VALIDATOR("4", "0"), SUBTASKS);
    put("p/solutions/accepted/two.c", SOLUTION(">", "for (volatile int i = n; i == 2;);"));
    const cJSON *found = HARDEN(1, "--runs", "15");
    ck_assert_str_eq(text_at(found, "holes/0/kind"), "slow");
    ck_assert(text_starts(text_at(found, "holes/0/input"), "2\n"));
}

START_TEST(each_suspect_that_passes_gets_the_input_that_breaks_it)
{
    put_problem(RIGHT, VALIDATOR("4", "0"), SUBTASKS);
    TREE("class", "ada/main.c", SOLUTION(">=", ""), "bob/main.c", RIGHT, "cy/main.c",
         SOLUTION("<", ""));
    put("sorted.c", SLOW_WHEN_SORTED);
    const cJSON *found = HARDEN(1, "class", "sorted.c", "--runs", "48", "--save");
    ck_assert_int_eq(cJSON_GetArraySize(at(found, "holes")), 2);
    for (const cJSON *hole = at(found, "holes/0"); hole; hole = hole->next) {
        bool is_slow = text_is(text_at(hole, "kind"), "slow");
        ck_assert_str_eq(text_at(hole, "file"), is_slow ? "sorted.c" : "ada/main.c");
        ck_assert_str_eq(text_at(hole, "verdict"), is_slow ? "TLE" : "WA");
        ck_assert(is_slow || text_is(text_at(hole, "kind"), "suspect"));
    }
    ck_assert_int_eq((int)number_at(found, "hardening/suspects"), 4);
    ck_assert_int_eq((int)number_at(found, "hardening/unbroken_suspects"), 1);
    ASSERT_HAS(findings_of(found), "cy/main.c: it gets WA on the test secret/");
    found = document(GRADER("judge", "p", "class/ada/main.c", "--json").out);
    ck_assert_int_eq((int)number_at(found, "results/0/score"), 0);

    HARDEN(0, "class/bob/main.c", "--runs", "4");
    ASSERT_HAS(findings_of(HARDEN(2, "class/cy/main.c", "--runs", "4")), "nothing was checked");
    ASSERT_HAS(GRADER("harden", "p", "absent.c").err, "absent.c");
}

/* The slip shows with a value above 50000 or with 9, and the small subtask has only the latter. */
START_TEST(a_hole_is_shut_in_every_subtask_where_it_is_open)
{
    TREE("p", "solutions/accepted/right.c",
         HEADERS "int main(void) { int x; scanf(\"%d\", &x);\n"
                 "printf(\"%d\\n\", x == 9 || x > 50000 ? x + 1 : x); }\n",
         "validator.c",
         HEADERS
         "int main(int argc, char **argv) { long x; int small = argc > 2 && *argv[2] == 's';\n"
         "return scanf(\"%ld\", &x) != 1 || x < (small ? 1 : 10) || x > (small ? 9 : 99999); }\n",
         "tests/secret/small/1.in", "1\n", "tests/secret/small/1.ans", "1\n",
         "tests/secret/large/1.in", "10\n", "tests/secret/large/1.ans", "10\n");
    put_manifest(SUBTASKS);
    const cJSON *found = HARDEN(1, "--runs", "12", "--save");
    ck_assert_str_eq(text_at(found, "holes/0/kind"), "slip");
    ck_assert_int_eq((int)number_at(found, "hardening/new_tests"), 2);
    ck_assert_str_eq(get("p/tests/secret/small/harden-1.in"), "9\n");
    ck_assert_int_gt(strtol(get("p/tests/secret/large/harden-1.in"), NULL, 10), 50000);
}

START_TEST(a_changed_output_that_beats_the_checker_is_shown)
{
    put_problem(RIGHT, VALIDATOR("3000", "0"), "");
    put("p/checker.c", HEADERS
        "long first(char *path) { long x = 0; fscanf(fopen(path, \"r\"), \"%ld\", &x); "
        "return x; }\n"
        "int main(int argc, char **argv) { return first(argv[2]) < first(argv[3]) ? 3 : 0; }\n");
    const char *findings = findings_of(HARDEN(1, "--runs", "1"));
    ASSERT_HAS(findings,
               "error lenient-checker checker.c: it accepts an output of a changed solution");
    ASSERT_HAS(findings, "\nOutput:\n");
}

SUITE(harden_search)
{
    ADD(unreached_bounds_and_outcomes_are_named_and_saved_in_their_subtask);
    ADD(an_input_on_which_the_validator_hangs_counts_as_refused);
    ADD(an_input_that_shows_a_bound_and_an_outcome_is_saved_once);
    ADD(subtasks_that_the_validator_takes_alike_get_no_larger_test);
    ADD(a_value_without_a_bound_is_a_lenient_validator_and_makes_no_test);
    ADD_LOOP(edges_that_no_test_has_are_a_lenient_validator, COUNT_OF(graph_faults));
    ADD(what_a_lenient_validator_lets_through_reaches_no_bound);
    ADD(a_testlib_log_names_the_bounds_that_no_shape_shows);
    ADD(an_accepted_solution_that_is_slow_on_a_valid_input_is_a_hole);
    ADD(so_is_one_that_never_ends_on_a_small_input);
    ADD(each_suspect_that_passes_gets_the_input_that_breaks_it);
    ADD(a_hole_is_shut_in_every_subtask_where_it_is_open);
    ADD(a_changed_output_that_beats_the_checker_is_shown);
}
