/* `grader harden`, from end to end. Each test has a few rules of its own, to save compilations. */
#include "base/clock.h"
#include "base/path.h"
#include "base/text.h"
#include "tests/support/findings.h"
#include "tests/support/judging.h"
#include "tests/support/packages.h"
#include "tests/support/suite.h"

#include <stdio.h>

#define HEADERS "#include <stdio.h>\n#include <stdlib.h>\n"

/* The problem: n numbers up to 10^9. Print their sum, the first place of the greatest, and the
 * difference of the last two, or "none". */
#define SOLUTION                                                                                   \
    HEADERS "int a[50], getentropy(void *, size_t);\n"                                             \
            "int main(void) {\n"                                                                   \
            "    int n, best = 0;\n"                                                               \
            "    long long sum = 0;\n"                                                             \
            "    scanf(\"%d\", &n);\n"                                                             \
            "    for (int i = 0; i != n; i++) {\n"                                                 \
            "        scanf(\"%d\", a + i);\n"                                                      \
            "        sum += a[i];\n"                                                               \
            "        if (a[i] > a[best]) best = i;\n"                                              \
            "    }\n"                                                                              \
            "    printf(\"%.0f %d \", (double)sum, best + 1);\n"                                   \
            "    if (n == 1)\n"                                                                    \
            "        return puts(\"none\"), 0;\n"                                                  \
            "    printf(\"%d\\n\", a[n - 1] - a[n - 2]);\n"                                        \
            "}\n"
#define VALIDATOR(most_n, most)                                                                    \
    HEADERS "int main(int argc, char **argv) { long n, x;\n"                                       \
            "int small = argc > 2 && *argv[2] == 's';\n"                                           \
            "if (scanf(\"%ld\", &n) != 1 || n < 1 || n > (small ? 2 : " most_n ")) return 1;\n"    \
            "while (n--) if (scanf(\"%ld\", &x) != 1 || x < 1 || x > " most ") return 1;\n"        \
            "return scanf(\"%*s\") != EOF; }\n"
#define GENERATOR                                                                                  \
    HEADERS                                                                                        \
    "int main(int argc, char **argv) { srand(atoi(argv[1]));\n"                                    \
    "int n = atoi(argv[2]) > 50 ? 50 : atoi(argv[2]), most = atoi(argv[1]) % 2 ? 3 : "             \
    "1000000000;\n"                                                                                \
    "printf(\"%d\\n\", n);\n"                                                                      \
    "while (n--) printf(\"%d%c\", rand() % most + 1, n ? ' ' : '\\n'); }\n"

#define TIES "\"> => >=\""
#define OVERFLOW "\"long long => int\""
#define ONE "\"if ( @ n == 1 @ ) => 0\""
#define WITH_VALIDATOR ", \"validator\": \"valid.c\""
#define WITH_GENERATOR ", \"generator\": \"gen.c\""

static void put_rules(const char *language, const char *rules)
{
    put("rules.json",
        text("{\"languages\": [{\"id\": \"%s\", \"coverage\": [], \"mutations\": [%s]}]}", language,
             rules));
}

static void count_lines_too(void)
{
    SCOPED(drop_text) char *rules = text_replace(get("rules.json"), "\"coverage\": [], ", "");
    put("rules.json", rules);
}

/* The time limit is new each time, so that no run goes on from one of another test. */
static void put_manifest(const char *keys)
{
    put("p/problem.json",
        text("{\"format\": 1, \"time_limit\": 2.%06d%s}", (int)(clock_now_us() % SECOND_US), keys));
}

/* Its tests have no ties, no overflow and no n = 1. */
static void put_problem(const char *keys, const char *rules)
{
    TREE("p", "solutions/accepted/right.c", SOLUTION, "valid.c", VALIDATOR("50", "1000000000"),
         "gen.c", GENERATOR, "tests/secret/large/1.in", "5\n4 9 2 7 3\n",
         "tests/secret/large/1.ans", "25 2 -4\n", "tests/secret/small/1.in", "2\n10 30\n",
         "tests/secret/small/1.ans", "40 2 20\n");
    put_manifest(keys);
    put_rules("c", rules);
}

static int length_at(const cJSON *root, const char *path)
{
    ck_assert_msg(cJSON_IsArray(at(root, path)), "%s is no list", path);
    return cJSON_GetArraySize(at(root, path));
}

static int count_of(const cJSON *root, const char *name)
{
    return (int)number_at(root, text("hardening/%s", name));
}

static const cJSON *hole_on_line(const cJSON *root, int line)
{
    for (const cJSON *hole = at(root, "holes/0"); hole; hole = hole->next) {
        if ((int)number_at(hole, "line") == line)
            return hole;
    }
    ck_abort_msg("no hole on line %d", line);
}

static const char *files_of_problem(void)
{
    return RUN("sh", "-c", "find p -type f | sort | xargs cksum").out;
}

static const char *const sources_of_inputs[] = {
    WITH_GENERATOR,
    WITH_VALIDATOR,
};

START_TEST(planted_holes_are_found_and_shut)
{
    put_problem(sources_of_inputs[_i], TIES "," OVERFLOW "," ONE ", \"+= => -=\"");
    count_lines_too();
    const cJSON *found = HARDEN(1, "--runs", "36", "--save");
    ck_assert_int_eq(length_at(found, "holes"), 3);
    ck_assert_int_eq(count_of(found, "caught"), 1);
    const cJSON *ties = hole_on_line(found, 11);
    ck_assert_str_eq(text_at(ties, "file"), "accepted/right.c");
    ck_assert_str_eq(text_at(ties, "change"),
                     "- if (a[i] > a[best]) best = i;\n+ if (a[i] >= a[best]) best = i;");
    ck_assert_str_eq(text_at(ties, "verdict"), "WA");
    ck_assert_str_ne(text_at(ties, "expected"), text_at(ties, "found"));
    ASSERT_HAS(text_at(hole_on_line(found, 6), "change"), "+ int sum = 0;");
    ck_assert(text_starts(text_at(hole_on_line(found, 14), "input"), "1\n"));
    ck_assert_int_eq(cJSON_IsTrue(at(found, "hardening/validated")), _i > 0);
    ck_assert_int_eq(at(found, "findings/0") &&
                         text_is(text_at(found, "findings/0/kind"), "unproven-inputs"),
                     _i == 0);
    ck_assert_int_eq(length_at(found, "unrun_lines"), 1);
    ck_assert_int_eq((int)number_at(found, "unrun_lines/0/line"), 15);

    found = HARDEN(0, "--runs", "1");
    ck_assert_int_eq(count_of(found, "caught"), 4);
    ck_assert_int_eq(count_of(found, "graded_earlier"), 1);
    ck_assert_int_eq(length_at(found, "unrun_lines"), 0);
}

START_TEST(one_test_shuts_holes_that_it_can_in_each_subtask_that_it_fits)
{
    put_problem(WITH_VALIDATOR ", \"subtasks\": [{\"name\": \"small\", \"points\": 40}, "
                               "{\"name\": \"large\", \"points\": 60}]",
                ONE ", \"n == @ 1 @ => 0\", \"@ puts @ ( => atoi\"");
    const char *before = files_of_problem();
    const cJSON *found = HARDEN(1, "--runs", "20", "--out", "holes.json");
    ck_assert_str_eq(files_of_problem(), before);
    ck_assert_int_eq(length_at(found, "holes"), 3);

    const char *shown = GRADER("report", "holes.json").out;
    ASSERT_HAS(shown, "Input 1 shows 3 holes");
    ASSERT_HAS(shown, "accepted/right.c:14\n    - if (n == 1)\n    + if (0)\n    WA  ");
    ASSERT_HAS(shown, "3 holes; --save adds 1 new test");
    ck_assert_str_eq(GRADER("report", "holes.json", "--json").out, get("holes.json"));
    GRADER("report", "holes.json", "--out", "a.xml", "--out", "a.md", "--out", "a.html");
    ASSERT_HAS(get("a.xml"), "failures=\"3\"");
    ASSERT_HAS(get("a.md"), "+ if (0)");
    ASSERT_HAS(get("a.html"), "\"holes\":[");
    ASSERT_HAS(GRADER("report", "holes.json", "holes.json").err, "report on each by itself");

    HARDEN(1, "--runs", "20", "--save");
    ck_assert_str_eq(get("p/tests/secret/small/harden-1.in"), text_at(found, "holes/0/input"));
    ck_assert_str_eq(get("p/tests/secret/large/harden-1.ans"), text_at(found, "holes/0/expected"));
    ck_assert(!path_is_file("p/tests/secret/large/harden-2.in"));
}

START_TEST(exhaustive_tests_have_no_holes)
{
    TREE("p", "solutions/accepted/right.c", SOLUTION, "valid.c", VALIDATOR("2", "2"), "tests/1.in",
         "1\n1\n", "tests/1.ans", "1 1 none\n", "tests/2.in", "1\n2\n", "tests/2.ans",
         "2 1 none\n");
    for (int a = 1; a <= 2; a++) {
        for (int b = 1; b <= 2; b++) {
            put(text("p/tests/%d%d.in", a, b), text("2\n%d %d\n", a, b));
            put(text("p/tests/%d%d.ans", a, b), text("%d %d %d\n", a + b, 1 + (b > a), b - a));
        }
    }
    put_manifest(WITH_VALIDATOR);
    put_rules("c", TIES "," OVERFLOW "," ONE ", \"i ++ => ++i\", \"best + 1 => best +\"");
    const cJSON *found = HARDEN(0, "--runs", "20");
    ck_assert_int_eq(length_at(found, "holes"), 0);
    ck_assert_int_eq(count_of(found, "caught"), 2);
    ck_assert_int_eq(count_of(found, "same_program"), 1);
    ck_assert_int_eq(count_of(found, "not_compiled"), 1);
    ck_assert_int_eq(length_at(found, "survivors"), 1);

    const char *quiet = GRADER("harden", "p", "--languages", "rules.json", "--runs", "20").out;
    ASSERT_HAS(quiet, "No holes found");
    ASSERT_HAS(quiet, "; 5 of 5 changes graded, 1 unproven after");
    ASSERT_HAS(quiet, "5 of 5 changes graded, 5 of them by earlier runs");
    ASSERT_LACKS(quiet, "int sum");
    ASSERT_HAS(GRADER("harden", "p", "--languages", "rules.json", "--runs", "20", "--verbose").out,
               "+ int sum = 0;");
}

/* The changes that no run shows wrong, and the counts of the others. */
static const char *fates_in(const cJSON *found)
{
    const char *fates = text("%d %d", (int)count_of(found, "not_compiled"),
                             (int)(count_of(found, "caught") + count_of(found, "slow")));
    EACH (list, LIST("holes", "survivors")) {
        EACH_ITEM (change, at(found, *list))
            fates = text("%s\n%s: %s", fates, *list, text_at(change, "change"));
    }
    return fates;
}

#define COMBINED_RULES                                                                             \
    "\"$value @ > @ => >=\", \"$value @ - @ => +\", \"$number => $above\", \"best + 1 => best "    \
    "+\", " ONE ", " OVERFLOW

static const struct {
    const char *language, *name, *code, *hole;
    int not_compiled;
} combined[] = {
    {"c", "right.c",
     HEADERS "enum { MOST = 50 };\nlong long sum;\nint a[MOST + 1], best = 0;\n"
             "int main(void) { int n; scanf(\"%d\", &n);\n"
             "for (int i = 0; i != n; i++) { scanf(\"%d\", a + i); sum += a[i]; if (a[i] > "
             "a[best]) best = i; }\n"
             "printf(\"%lld %d \", sum, best + 1);\n"
             "if (n == 1) puts(\"none\"); else printf(\"%d\\n\", a[n - 1] - a[n - 2]); }\n",
     "+ int sum;\n+ printf(\"%d %d \", sum, best + 1);", 1},
    {"cpp", "right.cpp",
     HEADERS "#define rep(i, n) for (int i = 0; n > i; i++)\ntypedef long long ll;\nint a[51];\n"
             "int main() { int n, best = 0; ll sum = 0; scanf(\"%d\", &n);\n"
             "auto note = [&](int i) { if (a[i] > a[best]) best = i; };\n"
             "rep(i, n) scanf(\"%d\", a + i), sum += a[i], note(i);\n"
             "printf(\"%lld %d \", sum, best + 1);\n"
             "if (n == 1) puts(\"none\"); else printf(\"%d\\n\", a[n - 1] - a[n - 2]); }\n",
     "+ typedef int ll;\n+ printf(\"%d %d \", sum, best + 1);", 1},
};

START_TEST(many_changes_share_a_compilation)
{
    setenv("XDG_CACHE_HOME", here("cache"), 1);
    put_problem(WITH_GENERATOR, "");
    unlink("p/solutions/accepted/right.c");
    put(text("p/solutions/accepted/%s", combined[_i].name), combined[_i].code);
    put("rules.json",
        "{\"languages\": [{\"id\": \"c\", \"coverage\": [], \"mutations\": [" COMBINED_RULES "]},"
        "{\"id\": \"cpp\", \"mutations\": [" COMBINED_RULES "]}]}");
    const cJSON *found = HARDEN(1, "--runs", "40");
    const char *fates = fates_in(found);
    ck_assert_int_eq(count_of(found, "graded"), count_of(found, "changes"));
    ck_assert_msg(count_of(found, "not_compiled") == combined[_i].not_compiled, "%s", fates);
    EACH (hole, LIST(combined[_i].hole, "a[i] >= a[best]", "+ if (0) puts"))
        ASSERT_HAS(text("%.*s", (int)(strstr(fates, "survivors:") - fates), fates), *hole);
    /* The jury's two, two that are shared, and each hole by itself, apart from its sanitized one.
     */
    int builds = (int)strtol(RUN("sh", "-c", "ls cache/grader/builds | wc -l").out, NULL, 10);
    builds -= length_at(found, "holes");
    ck_assert_int_le(builds, 5 + length_at(found, "holes"));
    ck_assert_int_gt(count_of(found, "changes"), builds + 5);
}

START_TEST(the_changes_of_a_script_share_a_check_of_their_syntax)
{
    setenv("XDG_CACHE_HOME", here("cache"), 1);
    TREE("p", "solutions/accepted/a.py", "n = int(input())\nprint(1 + 2 + 3 + 4 if n > 2 else 0)\n",
         "gen.c", HEADERS "int main(void) { puts(\"2\"); }\n", "tests/1.in", "4\n", "tests/1.ans",
         "10\n");
    put_manifest(WITH_GENERATOR);
    put("rules.json",
        "{\"languages\": [{\"id\": \"c\", \"mutations\": []}, {\"id\": \"python3\", \"mutations\": "
        "[" TIES ", \"+ => -\", \"+ $number => + 50\", \"else => else else\"]}]}");
    const cJSON *found = HARDEN(1, "--runs", "1");
    ck_assert_str_eq(fates_in(found), "1 6\nholes: - print(1 + 2 + 3 + 4 if n > 2 else 0)\n"
                                      "+ print(1 + 2 + 3 + 4 if n >= 2 else 0)");
    /* The jury's two, the shared one, the hole's, and at most a self-test for each language. */
    ck_assert_int_le(strtol(RUN("sh", "-c", "ls cache/grader/builds | wc -l").out, NULL, 10), 6);
}

/* Ten changes are harmless, and only the slow test catches the other. */
START_TEST(changes_that_met_only_the_quick_tests_are_not_called_graded)
{
    TREE("p", "solutions/accepted/right.c",
         HEADERS "#include <time.h>\nint main(void) { int n, spare = 0; scanf(\"%d\", &n);\n"
                 "spare = 7 + 7 + 7 + 7 + 7 + 7 + 7 + 7 + 7 + 7;\n"
                 "while (n == 9 && clock() < CLOCKS_PER_SEC / 4);\n"
                 "printf(\"%d\\n\", n > 5); }\n",
         "gen.c", HEADERS "int main(void) { puts(\"6\"); }\n", "tests/1.in", "1\n", "tests/1.ans",
         "0\n", "tests/2.in", "9\n", "tests/2.ans", "1\n");
    put_manifest(WITH_GENERATOR);
    put_rules("c", "\"7 => 8\", \"n > 5 => 0\"");
    const cJSON *found = NULL;
    bool was_partly_graded = false;
    for (int halves = 2; !found || count_of(found, "graded") < 11; halves++) {
        found = document(GRADER("harden", "p", "--languages", "rules.json", "--json", "--runs", "1",
                                "--jobs", "1", "--duration", text("%g", halves / 2.0))
                             .out);
        ck_assert_int_eq(length_at(found, "holes"), 0);
        ck_assert_int_eq(count_of(found, "graded"), count_of(found, "caught") +
                                                        count_of(found, "same_program") +
                                                        length_at(found, "survivors"));
        ck_assert_int_le(count_of(found, "graded") + count_of(found, "partly_graded"), 11);
        was_partly_graded |= count_of(found, "partly_graded") > 0;
    }
    ck_assert(was_partly_graded);
    ck_assert_int_eq(count_of(found, "caught"), 1);
}

START_TEST(slow_and_flaky_changes_are_no_holes)
{
    /* Spinning always, spinning for n = 1, and wrong for n = 1 on every third run or so. */
    put_problem(WITH_GENERATOR,
                "\"sum += => for (;;); sum +=\", \"return @ puts @ => ({ for (;;); puts; })\", "
                "\"return @ puts @ => (getentropy(a, 4), a[0] % 3 ? puts : atoi)\"");
    const cJSON *found = HARDEN(0, "--runs", "30");
    ck_assert_int_eq(length_at(found, "holes"), 0);
    ck_assert_int_eq(count_of(found, "slow"), 1);
    ASSERT_HAS(cJSON_GetStringValue(at(found, "survivors/0/change")), "puts");
}

START_TEST(a_memory_fault_that_the_tests_reach_is_no_hole)
{
    /* Both are wrong for n = 1. The first also writes just past a block, on every test. */
    put_problem(WITH_GENERATOR,
                "\"if ( @ n == 1 @ ) => (((volatile char *)malloc(n))[n] = 0)\"," ONE);
    const cJSON *found = HARDEN(1, "--runs", "20");
    ck_assert_int_eq(length_at(found, "holes"), 1);
    ASSERT_HAS(cJSON_GetStringValue(at(found, "holes/0/change")), "if (0)");
    ck_assert_int_eq(count_of(found, "flaky"), 1);
    ck_assert_int_eq(count_of(found, "lucky"), 1);
    ASSERT_HAS(GRADER("harden", "p", "--languages", "rules.json", "--runs", "20").out,
               "passed by luck: the sanitizers find a memory fault on a test");
    /* A fault that the accepted solution has too says nothing of a change. */
    SCOPED(drop_text)
    char *faulty =
        text_replace(SOLUTION, "    if (n == 1)", "((char *)malloc(n))[n] = 0; if (n == 1)");
    put("p/solutions/accepted/right.c", faulty);
    put_rules("c", ONE);
    ck_assert_int_eq(length_at(HARDEN(1, "--runs", "20"), "holes"), 1);
}

START_TEST(a_smaller_array_is_a_hole_though_it_shares_a_compilation)
{
    /* Each number has pages of its own, so that an overrun leaves the program's memory. */
    SCOPED(drop_text)
    char *wide = text_replace(SOLUTION, "int a[50],", "char wide[800000];\nint a[50],");
    SCOPED(drop_text)
    char *code = text_replace(wide, "sum += a[i];", "sum += a[i] + wide[i * 16000]++;");
    put_problem(
        WITH_VALIDATOR,
        "\"[ @ 800000 @ => $old / 2\", \"[ @ 800000 @ => $old / 3\", \"[ @ 800000 @ => $old / 4\", "
        "\"[ @ 800000 @ => $old / 5\", \"[ @ 800000 @ => $old + 1\", \"[ @ 800000 @ => $old + 2\"");
    put("p/solutions/accepted/right.c", code);
    ck_assert_int_eq(length_at(HARDEN(1, "--runs", "12"), "holes"), 4);
}

START_TEST(a_seed_gives_the_same_holes_on_any_number_of_cores)
{
    put_problem(WITH_VALIDATOR WITH_GENERATOR, TIES "," ONE);
    const cJSON *one = HARDEN(1, "--runs", "20", "--seed", "7", "--jobs", "1");
    put_manifest(WITH_VALIDATOR WITH_GENERATOR);
    const cJSON *three = HARDEN(1, "--runs", "20", "--seed", "7", "--jobs", "3");
    ck_assert_int_eq(count_of(three, "graded_earlier"), 0);
    ck_assert(cJSON_Compare(at(one, "holes"), at(three, "holes"), true));
    /* With no time to find them again, the holes can only come from the run before. */
    const cJSON *again = HARDEN(1, "--seed", "7", "--duration", "0.001");
    ck_assert(cJSON_Compare(at(one, "holes"), at(again, "holes"), true));
    ASSERT_HAS(
        GRADER("harden", "p", "--languages", "rules.json", "--seed", "8", "--duration", "0.001")
            .out,
        "0 of 2 changes graded");
}

START_TEST(accepted_solutions_that_disagree_are_reported_and_prove_no_hole)
{
    put_problem(WITH_VALIDATOR, ONE);
    SCOPED(drop_text) char *careless = text_replace(SOLUTION, "n == 1", "!n");
    SCOPED(drop_text) char *wrong = text_replace(SOLUTION, "n == 1", "n");
    TREE("p/solutions/accepted", "reference.c", SOLUTION, "right.c", careless, "wrong.c", wrong);
    put_rules("c", ONE ", \"if ( @ n @ ) => 0\"");
    const cJSON *found = HARDEN(1, "--runs", "20");
    ck_assert_int_eq(length_at(found, "holes"), 0);
    ck_assert_int_eq(length_at(found, "disagreements"), 1);
    ck_assert_str_eq(text_at(found, "disagreements/0/file"), "accepted/right.c");
    ck_assert(text_starts(text_at(found, "disagreements/0/input"), "1\n"));
    ASSERT_HAS(findings_of(found), "accepted/wrong.c: it fails the test secret/");
}

START_TEST(a_checker_decides_which_other_outputs_are_right)
{
    put_problem(WITH_GENERATOR ", \"checker\": \"sum.c\"", TIES "," OVERFLOW);
    put("p/sum.c",
        HEADERS "long first(char *path) { long x = -1; fscanf(fopen(path, \"r\"), \"%ld\", &x); "
                "return x; }\n"
                "int main(int argc, char **argv) { return first(argv[2]) != first(argv[3]); }\n");
    const cJSON *found = HARDEN(1, "--runs", "20");
    ck_assert_int_eq(length_at(found, "holes"), 1);
    hole_on_line(found, 6);
    ck_assert_int_eq((int)number_at(found, "survivors/0/line"), 11);
}

/* The change is off by a thousandth of n, and the tolerance is 0.01. */
START_TEST(an_input_is_not_shrunk_to_the_edge_of_the_tolerance)
{
    TREE("p", "solutions/accepted/right.c",
         HEADERS "int main(void) { int n; scanf(\"%d\", &n); printf(\"%f\\n\", n * 1000e-3); }\n",
         "valid.c",
         HEADERS "int main(void) { int n; return scanf(\"%d\", &n) != 1 || n < 1 || n > 9000; }\n",
         "tests/1.in", "1\n", "tests/1.ans", "1\n");
    put_manifest(WITH_VALIDATOR ", \"absolute_tolerance\": 0.01");
    put_rules("c", "\"1000e-3 => 1001e-3\"");
    long n = strtol(text_at(HARDEN(1, "--runs", "8"), "holes/0/input"), NULL, 10);
    ck_assert_msg(n >= 100 && n < 9000, "%ld", n);
}

/* The change differs from the reference only where that divides 0 by 0. */
START_TEST(an_answer_that_is_not_a_number_proves_no_hole)
{
    TREE("p", "solutions/accepted/right.c",
         HEADERS "int main(void) { int n; scanf(\"%d\", &n); printf(\"%f\\n\", n / (n + 0.0)); }\n",
         "valid.c",
         HEADERS "int main(void) { int n; return scanf(\"%d\", &n) != 1 || n < 0 || n > 9; }\n",
         "tests/1.in", "1\n", "tests/1.ans", "1\n");
    put_manifest(WITH_VALIDATOR ", \"absolute_tolerance\": 0.01");
    put_rules("c", "\"0.0 => 1e-9\"");
    ck_assert_int_eq(length_at(HARDEN(0, "--runs", "40"), "survivors"), 1);
}

static const struct {
    const char *language, *file, *source;
} others[] = {
    {"python3", "a.py", "n = int(input())\nprint(1 if n > 2 else 0)\n"},
    {"java", "A.java",
     "public class A { public static void main(String[] args) throws Exception {\n"
     "System.out.println(System.in.read() > '2' ? 1 : 0); } }\n"},
};

START_TEST(other_languages_are_changed_too)
{
    TREE("p", text("solutions/accepted/%s", others[_i].file), others[_i].source, "gen.c",
         HEADERS "int main(void) { puts(\"2\"); }\n", "tests/1.in", "3\n", "tests/1.ans", "1\n");
    put_manifest(WITH_GENERATOR);
    put("rules.json", text("{\"languages\": [{\"id\": \"c\", \"mutations\": []}, "
                           "{\"id\": \"%s\", \"mutations\": [" TIES "]}]}",
                           others[_i].language));
    const cJSON *found = HARDEN(1, "--runs", "1");
    ck_assert_str_eq(text_at(hole_on_line(found, 2), "input"), "2\n");
}

static void assert_refused(const char *message, const char *option)
{
    struct ran ran = GRADER("harden", "p", "--languages", "rules.json", option);
    ck_assert_msg(ran.status == 2, "status %d: %.1000s%.1000s", ran.status, ran.err, ran.out);
    ASSERT_HAS(ran.err, message);
}

START_TEST(what_is_missing_is_named)
{
    put_problem("", TIES);
    assert_refused("nothing to make inputs from; add an input validator", NULL);
    put_manifest(WITH_VALIDATOR);
    assert_refused("name a folder", "--save=one.in");
    put_rules("c", "\"$whatever => 1\"");
    assert_refused("$whatever is no wildcard", NULL);
    put_rules("c", TIES);
    put("p/tests/secret/small/1.ans", "0\n");
    assert_refused("accepted/right.c fails the test secret/small/1", NULL);
    put("p/valid.c", "int main(void) {}\n");
    assert_refused("its validator accepts anything", NULL);
    ck_assert_int_eq(rename("p/solutions/accepted/right.c", "p/solutions/accepted/right.rs"), 0);
    assert_refused("add one in any of C, C++, Python 3, Java", NULL);
}

START_TEST(a_search_that_tried_nothing_is_no_success)
{
    put_problem(WITH_VALIDATOR, "\"best + 1 => best +\"");
    ASSERT_HAS(findings_of(HARDEN(2, "--runs", "5")), "nothing was checked");
    ASSERT_LACKS(GRADER("harden", "p", "--languages", "rules.json", "--runs", "5").out, "No holes");
}

START_TEST(a_test_is_saved_beside_tests_that_are_in_no_subtask)
{
    TREE("p", "solutions/accepted/right.c", SOLUTION, "valid.c", VALIDATOR("50", "1000000000"),
         "gen.c", GENERATOR, "1.in", "2\n10 30\n", "1.ans", "40 2 20\n");
    put_manifest(WITH_VALIDATOR WITH_GENERATOR);
    put_rules("c", ONE);
    HARDEN(1, "--runs", "20", "--save");
    ck_assert(path_is_file("p/harden-1.in") && !path_is_file("harden-1.in"));
}

SUITE(harden)
{
    ADD_LOOP(planted_holes_are_found_and_shut, COUNT_OF(sources_of_inputs));
    ADD(one_test_shuts_holes_that_it_can_in_each_subtask_that_it_fits);
    ADD(exhaustive_tests_have_no_holes);
    ADD_LOOP(many_changes_share_a_compilation, COUNT_OF(combined));
    ADD(the_changes_of_a_script_share_a_check_of_their_syntax);
    ADD(changes_that_met_only_the_quick_tests_are_not_called_graded);
    ADD(slow_and_flaky_changes_are_no_holes);
    ADD(a_memory_fault_that_the_tests_reach_is_no_hole);
    ADD(a_smaller_array_is_a_hole_though_it_shares_a_compilation);
    ADD(a_seed_gives_the_same_holes_on_any_number_of_cores);
    ADD(accepted_solutions_that_disagree_are_reported_and_prove_no_hole);
    ADD(a_checker_decides_which_other_outputs_are_right);
    ADD(an_input_is_not_shrunk_to_the_edge_of_the_tolerance);
    ADD(an_answer_that_is_not_a_number_proves_no_hole);
    for (int i = 0; i < (int)COUNT_OF(others); i++) {
        if (language_or_skip(others[i].language, "other_languages_are_changed_too"))
            tcase_add_loop_test(tests, other_languages_are_changed_too, i, i + 1);
    }
    ADD(what_is_missing_is_named);
    ADD(a_search_that_tried_nothing_is_no_success);
    ADD(a_test_is_saved_beside_tests_that_are_in_no_subtask);
}
