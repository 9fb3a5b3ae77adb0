/* What a contestant is shown of a failure, and choosing the tests to run. */
#include "base/buffer.h"
#include "base/text.h"
#include "check/excerpt.h"
#include "report/terminal/screen.h"
#include "tests/support/judging.h"
#include "tests/support/pty.h"
#include "tests/support/suite.h"

#define MAIN(body) "#include <stdio.h>\n#include <stdlib.h>\nint main(void) { " body " }\n"
#define ECHO                                                                                       \
    MAIN("for (int c; (c = getchar()) != EOF;) putchar(c); fputs(\"said aside\\n\", stderr);")

static const char *on_80_columns(const char *const *args)
{
    struct pty pty = pty_start("NO_COLOR=1", args);
    const char *shown = pty_finish(&pty).out;
    for (const char *erased; (erased = strstr(shown, "\033[K"));)
        shown = erased + strlen("\033[K"); /* the progress line */
    return shown;
}

static void assert_tame(const char *shown)
{
    SCOPED(drop_text) char *printable = text_printable(shown, strlen(shown));
    ck_assert_str_eq(shown, printable);
    SCOPED(list_free) struct list lines = {0};
    list_split(&lines, shown, "\n");
    EACH (line, lines.items)
        ck_assert_msg(screen_width(*line) <= PTY_COLUMNS, "too wide: %s", *line);
}

static const char *numbers_to(int last)
{
    SCOPED(buffer_free) struct buffer lines = {0};
    for (int number = 1; number <= last; number++)
        buffer_format(&lines, "%d\n", number);
    return text("%s", lines.bytes);
}

START_TEST(the_first_failure_is_shown_with_the_difference_marked)
{
    put("p/1.in", "same\n漢字\tab cd\n");
    put("p/1.ans", "same\n漢字\tab xyz\n");
    put("p/2.in", numbers_to(9000));
    SCOPED(drop_text) char *answer = text_replace(numbers_to(9000), "\n5000\n", "\nother\n");
    put("p/2.ans", answer);
    const char *shown = on_80_columns(LIST("judge", "p", put("echo.c", ECHO)));
    ASSERT_HAS(shown, "  Test 1  wrong answer\n"
                      "  Input\n  1 | same\n  2 | 漢字    ab cd\n"
                      "  Expected\n  1 | same\n  2 | 漢字    ab xyz\n    |            ^^^\n"
                      "  Found\n  1 | same\n  2 | 漢字    ab cd\n    |            ^^\n"
                      "  Standard error\n  | said aside\n");
    ASSERT_LACKS(shown, "Test 2");

    shown = on_80_columns(LIST("judge", "p", "echo.c", "--verbose"));
    ASSERT_HAS(shown, "...\n  4997 | 4997\n");
    ASSERT_HAS(shown, "  5000 | other\n       | ^^^^^\n");
    ASSERT_LACKS(shown, "6000");
    assert_tame(shown);
    ASSERT_HAS(text_at(JUDGE("p", "echo.c"), "tests/0/evidence/errors/text"), "said aside");
}

START_TEST(hostile_output_stays_text_within_the_screen)
{
    put("hostile.c",
        MAIN("const char junk[] = \"\\033]0;owned\\a\\033[2J\\r\\b\\0\\x9b\\xff\\u202e\\xc2\\x85\";"
             "for (int i = 0; i < 2000; i++) {"
             "    fwrite(junk, 1, sizeof junk, stdout);"
             "    fwrite(junk, 1, sizeof junk, stderr);"
             "    fputs(i % 7 ? \"漢\\t字\" : \"\\n\", stderr);"
             "}"
             "int a; return scanf(\"%d\", &a) == 1 && a == 1;"));
    put("sum/\033[1m.in", "1\n");
    put("sum/\033[1m.ans", "1\n");
    const char *shown = on_80_columns(LIST("judge", sum_problem(), "hostile.c", "--verbose"));
    ASSERT_HAS(shown, "\\x1b]0;owned");
    ASSERT_HAS(shown, "run-time error");
    ASSERT_HAS(shown, "wrong answer");
    assert_tame(shown);
}

START_TEST(a_long_stream_keeps_whole_lines_at_both_ends)
{
    const int counts[] = {1, 30, 31, 500, 9000};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        const char *all = numbers_to(counts[i]);
        size_t kept = LESSER(strlen(all), 2048);
        struct stream_ends ends = {all, all + strlen(all) - kept, kept, (int64_t)strlen(all)};
        const char *expected = counts[i] <= 30 ? all
                                               : text("%s...\n%s", numbers_to(15),
                                                      all + strlen(numbers_to(counts[i] - 15)));
        ck_assert_str_eq(excerpt_of_ends(test_arena(), ends).text, expected);
    }
}

START_TEST(an_interaction_is_shown_and_a_missing_flush_is_named)
{
    put("p/1.in", "7\n");
    put("jury.c",
        "#include <stdio.h>\nint main(void) { int guess = 0; puts(\"guess\"); fflush(stdout);"
        "if (scanf(\"%d\", &guess) != 1) return 1; puts(\"higher\"); fflush(stdout);"
        "return scanf(\"%d\", &guess) != 1 || guess != 7; }\n");
    put("guess.c",
        MAIN("char word[9]; for (int guess = 5; guess < 7 && scanf(\"%8s\", word) == 1; guess++) {"
             "printf(\"%d\\n\", guess); if (FLUSH) fflush(stdout); }"));
    const char *shown =
        on_80_columns(LIST("judge", "p", "guess.c", "--interactor", "jury.c", "-DFLUSH=1"));
    ASSERT_HAS(shown, "  | < guess\n  | > 5\n  | < higher\n  | > 6\n");
    ASSERT_LACKS(shown, "flush");
    ASSERT_LACKS(shown, "Expected");

    const cJSON *result = JUDGE("p", "guess.c", "--interactor", "jury.c", "-DFLUSH=0",
                                "--time-limit", "0.1", "--out", "r.json");
    ASSERT_VERDICT(result, "TLE");
    ASSERT_HAS(text_at(result, "tests/0/message"), "flush");
    ck_assert_str_eq(text_at(result, "tests/0/evidence/dialogue/text"), "< guess\n");
    ASSERT_HAS(GRADER("report", "r.json").out, "  | < guess\n");
}

START_TEST(feedback_shows_nothing_of_a_secret_tests_streams)
{
    put("problems/p/sample/1.in", "opensesame\n");
    put("problems/p/secret/1.in", "hiddenword\n");
    put("jury.c",
        "#include <stdio.h>\nint main(int n, char **args) { char word[20]; "
        "if (fgets(word, 20, fopen(args[1], \"r\"))) printf(\"to_%s\", word); fflush(stdout);"
        "getchar(); return 1; }\n");
    put("class/ada/p.c",
        MAIN("char word[30]; if (scanf(\"%29s\", word) == 1) fprintf(stderr, \"got_%s\", word);"
             "puts(\"no\");"));
    GRADER("batch", "problems/p", "class", "--interactor", "jury.c", "--feedback", "pages");
    const char *page = get("pages/ada.html");
    ASSERT_HAS(page, " to_opensesame");
    ASSERT_HAS(page, "got_to_opensesame");
    ASSERT_LACKS(page, "hiddenword");
}

static void make_echo_problem(void)
{
    put("echo.c", ECHO);
    put("p/sample/1.in", "1\n");
    put("p/sample/1.ans", "1\n");
    for (int i = 1; i <= 7; i++) {
        put(text("p/secret/large/%d.in", i), text("%d\n", i));
        put(text("p/secret/large/%d.ans", i), "0\n");
    }
}

START_TEST(a_pattern_chooses_tests_and_the_result_says_so)
{
    make_echo_problem();
    struct ran ran = GRADER("judge", "p", "echo.c", "--test", "sample", "--out", "r.json");
    ck_assert_int_eq(ran.status, 0);
    ASSERT_HAS(ran.out, "the chosen tests pass");
    const cJSON *result = at(document(GRADER("report", "r.json", "--json").out), "results/0");
    ASSERT_VERDICT(result, "AC");
    ck_assert(cJSON_IsTrue(at(result, "partial")));
    ck_assert_str_eq(text_at(result, "tests/1/verdict"), "SKIP");

    EACH (pattern, LIST("secret/*/[27]", "large/7", "p/secret/large/7.in", "secret/")) {
        result = JUDGE("p", "echo.c", "--test", *pattern);
        ASSERT_VERDICT(result, "WA");
        ck_assert_str_eq(text_at(result, "tests/0/verdict"), "SKIP");
        ck_assert_str_eq(text_at(result, "tests/7/evidence/input/text"), "7\n");
    }
    ran = GRADER("judge", "p", "echo.c", "--test", "*");
    ck_assert_int_eq(ran.status, 1);
    ASSERT_HAS(ran.out, "Test secret/large/7");
    ran = GRADER("judge", "p", "echo.c", "--test", "sample", "--test", "sample/11");
    ck_assert_int_eq(ran.status, 2);
    ASSERT_HAS(ran.err, "matches no test of p; did you mean sample/1?");
}

START_TEST(an_input_without_an_answer_blocks_nothing)
{
    make_echo_problem();
    put("p/mine.in", "5\n");
    ck_assert_int_eq(GRADER("judge", "p", "echo.c", "--test", "sample/1").status, 0);
    struct ran whole = GRADER("judge", "p", "echo.c");
    struct ran itself = GRADER("judge", "p", "echo.c", "--test", "mine");
    ck_assert(whole.status != 2 && itself.status == 0);
    ASSERT_HAS(whole.out, "1 unjudged");
    ASSERT_HAS(itself.out, "nothing was judged");
    ASSERT_HAS(GRADER("judge", "p", "echo.c", "--test", "*").out, "unjudged");
}

SUITE(failure)
{
    ADD(the_first_failure_is_shown_with_the_difference_marked);
    ADD(hostile_output_stays_text_within_the_screen);
    ADD(a_long_stream_keeps_whole_lines_at_both_ends);
    ADD(an_interaction_is_shown_and_a_missing_flush_is_named);
    ADD(feedback_shows_nothing_of_a_secret_tests_streams);
    ADD(a_pattern_chooses_tests_and_the_result_says_so);
    ADD(an_input_without_an_answer_blocks_nothing);
}
