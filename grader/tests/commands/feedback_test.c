/* What a class's reports must not say: the jury's code, or that a judge error is 0 points. */
#include "tests/commands/classroom.h"
#include "tests/support/packages.h"

START_TEST(a_compiler_does_not_quote_the_driver)
{
    put("p/1.in", "2 3\n");
    put("p/1.ans", "5\n");
    put("p/problem.json",
        "{\"drivers\": {\"c\": {\"files\": [\"driver.c\"], \"submission\": \"add.h\"}}}");
    put("p/driver.c", "#include \"add.h\"\n"
                      "int main(void) {\n"
                      "\treturn add(700001, ANSWER_OF_JURY) != 0xB28C9;\n"
                      "}\n"
                      "#define SECRET \"open sesame\"\n"
                      "_Static_assert(sizeof add(1, 2) == 4242, \"tiny mango\");\n");
    put("class/bo/p.c", "#define ANSWER_OF_JURY 1\nint add(int a) { return my_slip; }\n");
    BATCH(0, "p", "class", "--out", "a.json");
    ASSERT_HAS(get("a.json"), "700001");
    ck_assert_int_eq(GRADER("report", "a.json", "--feedback", "pages").status, 0);
    const char *page = get("pages/bo.html");
    EACH (shown, LIST("too many arguments", "driver.c:3", "| int add(int a) { return my_slip; }"))
        ASSERT_HAS(page, *shown);
    EACH (secret, LIST("700001", "B28C9", ", ANSWER_OF_JURY", "4242", "mango", "add(1, 2)"))
        ASSERT_LACKS(page, *secret);
}

START_TEST(a_stack_trace_does_not_quote_the_driver)
{
    put("p/1.in", "2 3\n");
    put("p/1.ans", "5\n");
    put("p/problem.json", "{\"drivers\": {\"python\": {\"files\": [\"driver.py\"], "
                          "\"entry\": \"driver.py\", \"submission\": \"add.py\"}}}");
    put("p/driver.py", "from add import add\n"
                       "wanted = 731337\n"
                       "assert add(700_001, 31336) == wanted, f'not {wanted}'\n");
    put("class/al/p.py", "def add(a, b):\n    return a - b\n");
    put("class/bo/p.py", "def add(a, b):\n    return {}[a]\n");
    BATCH(0, "p", "class", "--public", "1", "--feedback", "pages");
    ASSERT_HAS(get("pages/al.html"), "AssertionError: ");
    ASSERT_HAS(get("pages/bo.html"), "KeyError: #");
    EACH (secret, LIST("700001", "31336", "731337", "== wanted")) {
        ASSERT_LACKS(get("pages/al.html"), *secret);
        ASSERT_LACKS(get("pages/bo.html"), *secret);
    }
}

START_TEST(a_judge_error_has_no_points)
{
    put("p/1.in", "2 3\n");
    put("p/1.ans", "5\n");
    put("gone.json", "{\"languages\": [{\"id\": \"gone\", \"extensions\": [\".gone\"], "
                     "\"run\": [\"no-such-interpreter\", \"{main}\"]}]}");
    put("class/ada/p.gone", "x\n");
    struct ran ran = GRADER("batch", "p", "class", "--languages", "gone.json", "--verbose", "--out",
                            "a.csv", "--out", "a.md");
    ck_assert_int_eq(ran.status, 3);
    ASSERT_HAS(get("a.csv"), "\n,ada,,0,,JE,ada/p.gone\r\n");
    EACH (report, LIST(ran.out, get("a.md"))) {
        ASSERT_HAS(*report, "JE");
        EACH (zero, LIST("0 / 100", "0  JE", "0 JE"))
            ASSERT_LACKS(*report, *zero);
    }
    GRADER("judge", "p", "class/ada/p.gone", "--languages", "gone.json", "--out", "a.csv");
    ASSERT_HAS(get("a.csv"), ",JE,,100,");
}

START_TEST(gradescope_is_told_what_a_student_may_know)
{
    put("p/problem.json", "{\"scoring\": \"sum\"}");
    TREE("p", "sample/1.in", "7\n", "sample/1.ans", "7\n", "secret/1.in", "5\n", "secret/1.ans",
         "5\n", "secret/2.in", "31337\n", "secret/2.ans", "31337\n");
    const char *source = put("a.py", "print(5)\n");
    ck_assert_int_eq(GRADER("judge", "p", source, "--gradescope", "results.json").status, 1);
    SCOPED(drop_json) cJSON *root = cJSON_Parse(get("results.json"));
    ck_assert_double_eq(number_at(root, "score"), 50);
    ck_assert_str_eq(text_at(root, "tests/0/visibility"), "visible");
    ASSERT_HAS(text_at(root, "tests/0/output"), "Expected:\n7");
    ck_assert_str_eq(text_at(root, "tests/1/status"), "passed");
    ck_assert_str_eq(text_at(root, "tests/2/visibility"), "after_published");
    ck_assert_double_eq(number_at(root, "tests/2/score"), 0);
    ck_assert_double_eq(number_at(root, "tests/2/max_score"), 50);
    ASSERT_LACKS(get("results.json"), "31337");

    put("p/problem.json", "{\"checker\": \"broken.py\"}");
    put("p/broken.py", "import os\nos.abort()\n");
    ck_assert_int_eq(GRADER("judge", "p", source, "--gradescope", "results.json").status, 3);
    ASSERT_LACKS(get("results.json"), "score\"");
    ASSERT_HAS(GRADER("judge", "p", source, source, "--gradescope", "r.json").err,
               "one submission");
}

SUITE(feedback)
{
    ADD(gradescope_is_told_what_a_student_may_know);
    ADD(a_compiler_does_not_quote_the_driver);
    ADD(a_stack_trace_does_not_quote_the_driver);
    ADD(a_judge_error_has_no_points);
}
