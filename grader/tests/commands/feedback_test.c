/* What a class's reports must not say: the jury's code, or that a judge error is 0 points. */
#include "tests/commands/classroom.h"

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
                       "assert add(700001, 31336) == wanted, f'not {wanted}'\n");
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
    ASSERT_HAS(get("a.csv"), "\n1,ada,,0,,JE,ada/p.gone\r\n");
    EACH (report, LIST(ran.out, get("a.md"))) {
        ASSERT_HAS(*report, "JE");
        EACH (zero, LIST("0 / 100", "0  JE", "0 JE"))
            ASSERT_LACKS(*report, *zero);
    }
    GRADER("judge", "p", "class/ada/p.gone", "--languages", "gone.json", "--out", "a.csv");
    ASSERT_HAS(get("a.csv"), ",JE,,100,");
}

SUITE(feedback)
{
    ADD(a_compiler_does_not_quote_the_driver);
    ADD(a_stack_trace_does_not_quote_the_driver);
    ADD(a_judge_error_has_no_points);
}
