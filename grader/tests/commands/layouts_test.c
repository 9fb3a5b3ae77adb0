/* Finding each contestant's work in the downloads that teachers have. */
#include "base/folder.h"
#include "base/path.h"
#include "base/text.h"
#include "tests/commands/classroom.h"
#include "tests/support/findings.h"

#include <stdio.h>

#define RIGHT "print(sum(map(int, input().split())))\n"
#define WRONG "print(0)\n"
#define CALLS_ADD(declaration) declaration "\n" PRINTS("add(a, b)")
#define DEFINES_ADD "int add(int a, int b) { return a + b; }\n"

/* Pairs of name and content. A name that starts with "X.zip/" is a member of that archive. */
static const struct habit {
    const char *verdict;
    const char *const *files;
} habits[] = {
    {"AC", LIST("sum.py", RIGHT)},
    {"AC", LIST("sum (1).py", RIGHT)},
    {"AC", LIST("Homework 3, final.PY", RIGHT, "report.pdf", "")},
    {"WA", LIST("sum.py", WRONG)},
    {"AC", LIST("main.c", ADDS, "README.md", "", "Makefile", "", "a.out", "", "main.o", "")},
    {"AC", LIST("hw.zip/hw/src/main.c", CALLS_ADD("#include \"add.h\""), "hw.zip/hw/src/add.c",
                DEFINES_ADD, "hw.zip/hw/include/add.h", "int add(int, int);\n")},
    {"AC", LIST("sum.zip/sum.c", ADDS, "sum.zip/scratch.c", "int main(void) {}\n", "sum.zip/junk.c",
                "this is no C\n")},
    {"AC", LIST("main.c", CALLS_ADD("#include \"add.c\""), "add.c", DEFINES_ADD)},
    {"AC",
     LIST("run.py", "import sum\nprint(sum.add(*input().split()))\n", "sum.py",
          "def add(a, b):\n    return int(a) + int(b)\n", "test_sum.py", "import sum\n1 / 0\n")},
    {"-", LIST("one.py", RIGHT, "two.py", WRONG)},
};

enum { CLASS_SIZE = 30 };

/* What goes before and after a student's number, in front of each file's name. */
static const struct layout {
    const char *folder, *before, *after;
    bool zipped;
} layouts[] = {
    {"plain", "s", "/", false},
    {"moodle", "Zoë Doe_", "_assignsubmission_file/", true},
    {"old-moodle", "Zoë Doe_", "_assignsubmission_file_/", false},
    {"flat-moodle", "Zoë Doe_", "_assignsubmission_file_", true},
    {"canvas", "doezoe_LATE_", "_900_", true},
    {"anonymous", "anon_x", "_900_", false},
    {"sum-submissions", "sum-s", "/", false},
};

static void put_sum(void)
{
    put("sum/1.in", "40 2\n");
    put("sum/1.ans", "42\n");
}

/* Makes each habit's files under habits/NUMBER/. */
static void put_habits(void)
{
    for (size_t i = 0; i < COUNT_OF(habits); i++) {
        for (const char *const *file = habits[i].files; *file; file += 2)
            put(text("habits/%zu/%s", i, file[0]), file[1]);
    }
    zip_in_place("habits/5/hw.zip");
    zip_in_place("habits/6/sum.zip");
}

static const char *put_download(const struct layout *layout)
{
    for (int student = 0; student < CLASS_SIZE; student++) {
        const char *habit = text("habits/%zu", (size_t)student % COUNT_OF(habits));
        SCOPED(list_free) struct list names = {0};
        struct error err;
        ASSERT_OK(folder_list(habit, &names, &err));
        EACH (name, names.items) {
            const char *to = text("%s/%s%d%s%s", layout->folder, layout->before, 100 + student,
                                  layout->after, *name);
            ck_assert_int_eq(unlink(put(to, "")) + link(text("%s/%s", habit, *name), to), 0);
        }
    }
    if (!layout->zipped)
        return layout->folder;
    const char *zip = text("%s.zip", layout->folder);
    ck_assert_int_eq(rename(layout->folder, zip), 0);
    return zip_in_place(zip);
}

/* For each listed contestant in turn, the verdict or "-". */
static const char *marks_in(const cJSON *root)
{
    const char *marks = "";
    const cJSON *result = at(root, "results/0");
    for (const cJSON *who = at(root, "contestants/0"); who; who = who->next) {
        bool graded = result && text_is(text_at(result, "contestant"), text_at(who, "contestant"));
        marks = text("%s%s ", marks, graded ? text_at(result, "verdict") : "-");
        result = graded ? result->next : result;
    }
    return marks;
}

START_TEST(a_class_gets_the_same_marks_in_every_layout)
{
    put_sum();
    put_habits();
    const char *marks = "";
    for (size_t student = 0; student < CLASS_SIZE; student++)
        marks = text("%s%s ", marks, habits[student % COUNT_OF(habits)].verdict);
    for (size_t i = 0; i < COUNT_OF(layouts); i++) {
        const cJSON *root = BATCH(1, "sum", put_download(&layouts[i]));
        ck_assert_msg(text_is(marks_in(root), marks), "%s: %s", layouts[i].folder, marks_in(root));
        for (const cJSON *finding = at(root, "findings/0"); finding; finding = finding->next)
            ck_assert_msg(!text_is(text_at(finding, "severity"), "error") ||
                              text_is(text_at(finding, "kind"), "several-submissions"),
                          "%s", text_at(finding, "file"));
    }
}

START_TEST(platforms_give_names_ids_and_the_latest_attempt)
{
    put_sum();
    put("canvas/doezoe_7_501_sum.py", WRONG);
    put("canvas/doezoe_7_1002_sum-1.py", RIGHT);
    put("canvas/doezoe_LATE_8_502_sum.py", WRONG);
    put("canvas/roeann_9_text.html", "");
    const cJSON *root = BATCH(1, "sum", "canvas", "--feedback", "pages", "--out", "a.csv");
    ck_assert_str_eq(marks_in(root), "AC WA - ");
    ck_assert_str_eq(text_at(root, "results/1/contestant_name"), "doezoe");
    ck_assert_str_eq(text_at(root, "results/1/contestant_id"), "8");
    ASSERT_HAS(findings_of(root),
               "note earlier-attempt doezoe_7/sum.py: sum-1.py was uploaded later");
    ASSERT_HAS(get("a.csv"), ",WA,,doezoe,8,yes\r\n");
    ASSERT_HAS(get("pages/doezoe_7.html"), "input().split()");
    ASSERT_LACKS(get("pages/doezoe_8.html"), "input().split()");
}

START_TEST(flat_files_are_named_for_students)
{
    put_class();
    put("flat/Ada Lovelace_sum.c", ADDS);
    put("flat/first-Ada Lovelace.py", "print(7)\n");
    put("flat/bob.py", RIGHT);
    const cJSON *root = BATCH(1, "problems", "flat");
    ck_assert_str_eq(verdicts_in(root), "AC AC");
    ck_assert_str_eq(text_at(root, "results/0/contestant"), "Ada Lovelace");
    ASSERT_HAS(findings_of(root), "error no-contestant bob.py");
    ck_assert_int_eq(unlink("flat/first-Ada Lovelace.py"), 0);
    ck_assert_str_eq(marks_in(BATCH(0, "problems/sum", "flat")), "AC AC ");
}

START_TEST(work_that_fits_no_problem_is_not_a_zero)
{
    put_class();
    put("moodle/Ada_1_assignsubmission_file/lab1_sum_ada.py", RIGHT);
    put("moodle/Ada_1_assignsubmission_file/code.txt", "print(7)\n");
    put("moodle/Bob_2_assignsubmission_file/my_first_sum_try.py", RIGHT);
    ck_assert_str_eq(marks_in(BATCH(1, "problems", "moodle", "--out", "a.md")), "AC - ");
    ASSERT_HAS(get("a.md"), "| Ada | **100+** | not graded | 100 AC |");
    ASSERT_HAS(get("a.md"), "| Bob | **?** | not graded | not graded |");
    ASSERT_HAS(GRADER("batch", "problems", "moodle").out, "?  not graded  not graded");
}

START_TEST(a_lemonlime_contest_has_its_work_under_source)
{
    put_sum();
    put("contest/contest.cdf", "{}");
    put("contest/data/sum/1.in", "");
    put("contest/source/ada/sum.py", RIGHT);
    put("contest/source/bob/sum/sum.py", WRONG);
    ck_assert_str_eq(marks_in(BATCH(0, "sum", "contest")), "AC WA ");
}

START_TEST(outputs_and_functions_can_be_handed_in)
{
    put("problems/maze/problem.json", "{\"format\": 1, \"kind\": \"output-only\"}");
    put("problems/maze/tests/1.in", "");
    put("problems/maze/tests/1.ans", "1\n");
    put("problems/sum/problem.json",
        "{\"format\": 1, \"drivers\": {\"c\": {\"files\": [\"grader.c\", \"sum.h\"]}}}");
    put("problems/sum/grader.c", CALLS_ADD("#include \"sum.h\""));
    put("problems/sum/sum.h", "int add(int, int);\n");
    put("problems/sum/tests/1.in", "40 2\n");
    put("problems/sum/tests/1.ans", "42\n");
    put("class/ada/maze/1.out", "1\n");
    put("class/ada/maze/solver.py", WRONG);
    put("class/ada/sum.c", "#include \"sum.h\"\n" DEFINES_ADD);
    put("class/bob/maze.zip/output_1.txt", "2\n");
    put("class/bob/sum/mine.c", DEFINES_ADD);
    put("class/bob/sum/grader.c", "int main(void) { return 1; }\n");
    put("class/cy/maze.py", WRONG);
    zip_in_place("class/bob/maze.zip");
    const cJSON *root = BATCH(1, "problems", "class");
    ck_assert_str_eq(verdicts_in(root), "AC AC WA AC");
    ASSERT_HAS(findings_of(root), "cy/maze.py: the problem asks for outputs");
}

START_TEST(links_depth_and_garbled_names_are_reported)
{
    put_sum();
    put("sum/solutions/accepted/sum.py", RIGHT);
    put("class/\xb3\x5c/sum.py", RIGHT);
    put("class/\xb4\x5c/sum.py", WRONG);
    put("elsewhere/sum.py", "print(42)\n");
    ck_assert_int_eq(symlink("../elsewhere", "class/ada") + symlink("\xb3\x5c", "class/bob") +
                         symlink("../sum/solutions/accepted", "class/cy"),
                     0);
    const char *inner = put("class/dan/1.zip/2.zip/3.zip/4.zip/5.zip/sum.py", RIGHT);
    for (int depth = 0; depth < 5; depth++)
        inner = zip_in_place(text("%.*s", (int)(path_name(inner) - inner - 1), inner));
    const cJSON *root = BATCH(1, "sum", "class");
    ck_assert_str_eq(verdicts_in(root), "AC AC WA");
    EACH (part, LIST("warning link ada", "bob: it is a link to other work",
                     "cy: it is a link to a problem", "5.zip: archives may be nested 4 deep",
                     "--encoding"))
        ASSERT_HAS(findings_of(root), *part);
    root = BATCH(1, "sum", "class", "--encoding", "Big5");
    ASSERT_LACKS(findings_of(root), "--encoding");
    ck_assert_str_eq(text_at(result_named(root, "許/sum.py"), "verdict"), "AC");
}

START_TEST(copies_are_noted_and_sources_collected)
{
    put_sum();
    put("class/ada/sum.py", RIGHT);
    put("class/Ada/mine.py", "# mine\r\nprint( sum(map(int,input().split())) )  # truly\r\n");
    put("class/bob/sum.py", "print(sum(map(int, input().split(' '))))\n");
    const cJSON *root = BATCH(0, "sum", "class", "--collect", "all", "--feedback", "pages");
    ck_assert_int_eq(cJSON_GetArraySize(at(root, "findings")), 1);
    ASSERT_HAS(findings_of(root), "note identical-sources Ada/mine.py");
    ASSERT_HAS(findings_of(root), "same as ada/sum.py");
    ASSERT_LACKS(get("pages/Ada.html"), "ada/");
    ck_assert_str_eq(get("all/sum/ada-2/sum.py"), RIGHT);
    ck_assert_str_eq(get("all/sum/Ada/mine.py"), get("class/Ada/mine.py"));
    ASSERT_HAS(GRADER("batch", "sum", "class", "--collect", "class/all").err, "outside");
}

START_TEST(tests_can_be_made_public)
{
    put_sum();
    put("sum/2.in", "31337 1\n");
    put("sum/2.ans", "31338\n");
    put("sum/1.in", text("40 2\n%03000d\nthe end\n", 0));
    put("class/ada/sum.py", WRONG);
    BATCH(0, "sum", "class", "--public", "sum/1", "--out", "a.json");
    ck_assert_int_eq(GRADER("report", "a.json", "--feedback", "pages").status, 0);
    ASSERT_HAS(get("pages/ada.html"), "the end");
    ASSERT_LACKS(get("pages/ada.html"), "3133");
    ASSERT_HAS(GRADER("batch", "sum", "class", "--public", "7").err, "matches no test");
}

SUITE(layouts)
{
    ADD(a_class_gets_the_same_marks_in_every_layout);
    ADD(platforms_give_names_ids_and_the_latest_attempt);
    ADD(flat_files_are_named_for_students);
    ADD(work_that_fits_no_problem_is_not_a_zero);
    ADD(a_lemonlime_contest_has_its_work_under_source);
    ADD(outputs_and_functions_can_be_handed_in);
    ADD(links_depth_and_garbled_names_are_reported);
    ADD(copies_are_noted_and_sources_collected);
    ADD(tests_can_be_made_public);
}
