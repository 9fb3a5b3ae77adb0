/* The counts that every format shares: what a class lost, its mistakes, and what was not graded. */
#include "report/tally.h"
#include "tests/report/example.h"
#include "tests/support/fixture.h"
#include "tests/support/suite.h"

#include <signal.h>

static const struct terminal_style plain = {.width = 200};

static struct grading *printing(struct results *results, const char *contestant, const char *output)
{
    struct grading *grading = example_grading(results, contestant, "sum", VERDICT_WA, 0);
    struct evidence *evidence = arena_alloc(test_arena(), sizeof *evidence);
    evidence->found.text = output;
    grading->tests[1].evidence = evidence;
    return grading;
}

START_TEST(mistakes_are_grouped_by_tests_and_output)
{
    struct results *results = example_results("batch");
    printing(results, "other output", "4 5\n");
    printing(results, "ada", "45\n");
    printing(results, "other tests", "45\n")->tests[2].verdict = VERDICT_WA;
    printing(results, "bob", "45 \n\n");
    printing(results, "cy", "45");
    example_grading(results, "right", "sum", VERDICT_AC, 100);
    example_grading(results, "slow", "sum", VERDICT_TLE, 0)->tests[1].message = "took 2.1 s";
    example_grading(results, "slower", "sum", VERDICT_TLE, 0)->tests[1].message = "took 2.4 s";
    const char *const errors[] = {"a.c:1:2: error: no x\n", "b.c:9:9: error: no x\nmore",
                                  "c.c:1:2: error: no y\n"};
    for (size_t i = 0; i < COUNT_OF(errors); i++) {
        struct grading *grading = example_grading(results, text("c%zu", i), "sum", VERDICT_CE, 0);
        grading->test_count = 0;
        grading->compile_message = errors[i];
    }
    SCOPED(tally_free) struct class_tally tally = tally_make(results);
    const char *groups = "";
    for (size_t i = 0; i < tally.problems->mistake_count; i++) {
        const struct mistake *mistake = &tally.problems->mistakes[i];
        groups = text("%s%zu like %s; ", groups, mistake->count,
                      results->gradings[*mistake->members]->contestant);
    }
    ck_assert_str_eq(
        groups,
        "3 like ada; 2 like slow; 2 like c0; 1 like other output; 1 like other tests; 1 like c2; ");
    ASSERT_HAS(shown(results, plain),
               "sum  3 of 11  as ada/sum.c   wrong answer; fails secret/1\n");
    ASSERT_HAS(saved(results, "a.md"), "| 2 of 11 | compile error | c0/sum.c | error: no x |");
}

START_TEST(crashes_are_told_apart_by_their_exception)
{
    const char *const traces[] = {"line 3\nIndexError: 5", "line 9\nKeyError: 5",
                                  "line 7\nIndexError: 6"};
    struct results *results = example_results("batch");
    for (size_t i = 0; i < COUNT_OF(traces); i++)
        example_grading(results, text("c%zu", i), "sum", VERDICT_RTE, 0)->tests[1].message =
            text("exited with status 1\n%s", traces[i]);
    SCOPED(tally_free) struct class_tally tally = tally_make(results);
    ck_assert_int_eq(tally.problems->mistake_count, 2);
    ck_assert_int_eq(tally.problems->mistakes->count, 2);
    ck_assert_str_eq(tally.problems->mistakes->reason, "exited with status 1: IndexError");
}

START_TEST(every_format_has_one_total_and_counts_skipped_subtasks)
{
    static const char *const required[] = {"1", "2", NULL};
    struct group_result groups[] = {{"9", VERDICT_SKIP, 0, 25, required},
                                    {"9", VERDICT_AC, 25, 25, NULL},
                                    {"9", VERDICT_JE, 0, 25, NULL}};
    struct results *results = example_results("batch");
    example_grading(results, "ada", "sum", VERDICT_WA, 0);
    example_grading(results, "bob", "sum", VERDICT_AC, 100);
    example_grading(results, "cy", "sum", VERDICT_JE, 0);
    for (size_t i = 0; i < COUNT_OF(groups); i++) {
        results->gradings[i]->groups = &groups[i];
        results->gradings[i]->group_count = 1;
    }
    results_list_problems(results);
    const char *markdown = saved(results, "a.md");
    ASSERT_HAS(markdown, "3 submissions, 1 not graded");
    ASSERT_HAS(markdown, "1 of 2 with the full score; average 50 / 100; 1 not graded");
    ASSERT_HAS(markdown, "| 9 | 1 of 2 |");
    ASSERT_HAS(strstr(markdown, "## Not graded"), "cy/sum.c");
    const char *view = shown(results, (struct terminal_style){.verbose = true});
    ASSERT_HAS(view, "25  requires 1, 2, which failed\n");
    ASSERT_HAS(strstr(view, "Not graded"), "cy/sum.c: JE: wanted 5");
}

START_TEST(only_the_attempt_on_the_scoreboard_is_counted)
{
    struct results *results = example_results("batch");
    example_grading(results, "ada", "sum", VERDICT_WA, 0);
    example_grading(results, "ada", "sum", VERDICT_AC, 100);
    results_list_problems(results);
    SCOPED(tally_free) struct class_tally tally = tally_make(results);
    ck_assert_str_eq(tally_words(tally.problems, &tally.arena),
                     "1 of 1 with the full score; average 100 / 100");
    ck_assert_int_eq(tally.problems->mistake_count, 0);
}

START_TEST(a_row_adds_up_to_its_weighted_total)
{
    struct results *results = example_results("batch");
    example_grading(results, "ada", "a", VERDICT_WA, 22);
    example_grading(results, "ada", "b", VERDICT_JE, 0);
    results_list_problems(results);
    results->problems[0].weight = 50;
    results->problems[1].weight = 0;
    ASSERT_HAS(saved(results, "a.md"), "| a (of 50) | b (not counted) |");
    ASSERT_HAS(get("a.md"), "| ada | **11** | 11 WA | ? JE |");
    ASSERT_HAS(shown(results, plain), "ada            11     11  WA");
}

START_TEST(a_stopped_run_took_over_its_time)
{
    struct results *results = example_results("judge");
    example_grading(results, NULL, "sum", VERDICT_TLE, 0)->tests[1].signal = SIGKILL;
    ASSERT_HAS(shown(results, plain), "TLE      over 31 ms");
    ASSERT_HAS(shown(results, plain), "not run; over 31 ms of 2 s");
}

START_TEST(an_input_with_a_nul_survives_a_stored_document)
{
    struct counterexample found = {.input = "a\\x00b", .raw_input = {"a\0b", 3}};
    struct results *results = example_results("stress");
    results->counterexample = &found;
    saved(results, "a.json");
    const char *again = GRADER("report", "a.json", "--json").out;
    ASSERT_HAS(again, "\"input\":\"a\\\\x00b\",\"input_base64\":\"YQBi\"");
}

SUITE(tally)
{
    ADD(mistakes_are_grouped_by_tests_and_output);
    ADD(crashes_are_told_apart_by_their_exception);
    ADD(every_format_has_one_total_and_counts_skipped_subtasks);
    ADD(only_the_attempt_on_the_scoreboard_is_counted);
    ADD(a_row_adds_up_to_its_weighted_total);
    ADD(a_stopped_run_took_over_its_time);
    ADD(an_input_with_a_nul_survives_a_stored_document);
}
