/* The terminal's views, the report formats and the feedback pages. */
#include "base/folder.h"
#include "base/text.h"
#include "tests/report/example.h"
#include "tests/support/fixture.h"
#include "tests/support/suite.h"

#include <expat.h>

static const char *const commands[] = {"judge", "verify", "batch", "stress"};
static const struct terminal_style plain = {.width = 100};

static void assert_printable(const char *report)
{
    SCOPED(drop_text) char *unix_lines = text_replace(report, "\r\n", "\n");
    SCOPED(drop_text) char *printable = text_printable(unix_lines, strlen(unix_lines));
    ck_assert(text_is(printable, unix_lines));
}

static void assert_well_formed(const char *xml)
{
    XML_Parser parser = XML_ParserCreate(NULL);
    enum XML_Status status = XML_Parse(parser, xml, (int)strlen(xml), true);
    XML_ParserFree(parser);
    ck_assert_int_eq(status, XML_STATUS_OK);
}

START_TEST(hostile_text_stays_text_everywhere)
{
    const struct results *results = example_hostile(commands[_i]);
    for (int width = 0; width < 120; width += 17) {
        const char *view = shown(results, (struct terminal_style){.width = width, .verbose = true});
        assert_printable(view);
        ASSERT_HAS(view, HOSTILE_SHOWN);
    }
    EACH (name, LIST("a.json", "a.html", "a.csv", "a.xml", "a.md"))
        assert_printable(saved(results, *name));
    document(get("a.json"));
    assert_well_formed(get("a.xml"));
    ASSERT_LACKS(get("a.html"), "</script><b>");
    ASSERT_HAS(get("a.html"), "\\u003c/script\\u003e\\u003cb\\u003e");
    ASSERT_HAS(get("a.csv"), "\"'=1+1</script><b>&\"\"'");
    ASSERT_LACKS(get("a.csv"), "\"=");
    ASSERT_HAS(get("a.md"), "| =1+1&#60;/script&#62;&#60;b&#62;&#38;\"'&#124;&#96;&#42;x&#42;");
}

START_TEST(no_results_still_make_a_report)
{
    const struct results *results = example_results(commands[_i]);
    ASSERT_HAS(shown(results, plain), "Isolation: seccomp, landlock\n");
    EACH (name, LIST("a.json", "a.html", "a.csv", "a.xml", "a.md"))
        saved(results, *name);
    document(get("a.json"));
    assert_well_formed(get("a.xml"));
}

START_TEST(judge_lists_failures_and_the_total)
{
    struct results *results = example_results("judge");
    example_grading(results, NULL, "sum", VERDICT_WA, 12);
    ck_assert_str_eq(
        shown(results, plain),
        "./sum.c  sum, c\n\n"
        "  Test      Verdict   Time   Memory  Reason\n"
        "  secret/1  WA       31 ms  3.4 MiB  wanted 5\n\n"
        "  WA  wrong answer  12 / 100 points\n"
        "  1 of 3 tests passed, 1 not run; at most 31 ms of 2 s and 3.4 MiB of 256 MiB\n\n"
        "Isolation: seccomp, landlock\n");
    ASSERT_HAS(shown(results, (struct terminal_style){.verbose = true}), "sample/1  AC");
    ASSERT_HAS(shown(results, (struct terminal_style){.colour = true}), "\033[1;31mWA\033[0m");
}

START_TEST(a_traceback_keeps_its_lines)
{
    struct results *results = example_results("judge");
    example_grading(results, NULL, "sum", VERDICT_RTE, 0)->tests[1].message = "crashed\na\n  b\n";
    ASSERT_HAS(shown(results, plain), "  crashed\n\n  secret/1\n  | a\n  |   b\n\n");
}

START_TEST(verify_draws_a_grid)
{
    struct results *results = example_results("verify");
    example_grading(results, "fast", "sum", VERDICT_AC, 100);
    example_grading(results, "slow", "sum", VERDICT_TLE, 0)->expected = "accepted";
    const char *view = shown(results, plain);
    ASSERT_HAS(view, "              sample secret\n"
                     "  fast/sum.c  .      .-\n"
                     "  slow/sum.c  .      T-\n");
    ASSERT_HAS(view, "NOT met: accepted");
    ASSERT_HAS(view, "Not verified");
}

static struct results *small_class(void)
{
    static struct finding stray = {SEVERITY_ERROR, FINDING_NO_CONTESTANT, .file = "dan/smu.c",
                                   .message = "no such problem", .contestant = "dan"};
    struct results *results = example_results("batch");
    example_grading(results, "Zoë", "sum", VERDICT_WA, 30.5);
    example_grading(results, "ada", "max", VERDICT_AC, 100);
    example_grading(results, "bob;-1", "sum", VERDICT_AC, 100);
    results->findings = &stray;
    results->finding_count = 1;
    return results;
}

START_TEST(the_scoreboard_ranks_everyone)
{
    ASSERT_HAS(shown(small_class(), plain), "  #  Contestant  Total         max         sum\n"
                                            "  1  ada           100     100  AC           -\n"
                                            "  1  bob;-1        100           -     100  AC\n"
                                            "  3  Zoë          30.5           -    30.5  WA\n"
                                            "  4  dan             ?  not graded  not graded\n");
    ck_assert_str_eq(saved(small_class(), "a.CSV"),
                     UTF8_BOM "rank,contestant,total,solved,max,sum,\"max verdict\","
                              "\"sum verdict\",not graded\r\n"
                              "1,ada,100,1,100,,AC,,\r\n"
                              "1,\"bob;'-1\",100,1,,100,,AC,\r\n"
                              "3,Zoë,30.5,0,,30.5,,WA,\r\n"
                              "4,dan,0,0,,,,,dan/smu.c\r\n");
}

START_TEST(a_judge_error_is_not_ranked_as_no_points)
{
    struct results *results = example_results("batch");
    example_grading(results, "ada", "sum", VERDICT_JE, 0);
    example_grading(results, "bob", "sum", VERDICT_WA, 0);
    ASSERT_HAS(shown(results, plain), "  ?  ada");
    ASSERT_HAS(saved(results, "a.md"), "| ? | ada |");
    ASSERT_HAS(saved(results, "a.csv"), "\r\n,ada,,");
    ASSERT_HAS(get("a.csv"), "\r\n1,bob,0,");
    ASSERT_HAS(saved(results, "a.html"), "\"rank_text\":\"?\"");
}

START_TEST(a_compile_errors_reason_is_its_first_error)
{
    struct results *results = example_results("judge");
    struct grading *grading = example_grading(results, NULL, "sum", VERDICT_CE, 0);
    grading->test_count = 0;
    grading->compile_message = "a.c: In main:\na.c:1:2: error: no x\na.c:2:2: error: no y\n";
    ASSERT_HAS(saved(results, "a.csv"), ",\"error: no x\"\r\n");
    ASSERT_HAS(saved(results, "a.md"), "| error: no x |");
}

START_TEST(junit_fails_what_ci_should_fail)
{
    struct results *results = example_results("judge");
    struct grading *grading = example_grading(results, NULL, "sum", VERDICT_WA, 0);
    ASSERT_HAS(saved(results, "a.xml"), "tests=\"3\" failures=\"1\" errors=\"0\" skipped=\"1\"");
    ASSERT_HAS(get("a.xml"), ">wanted 5</failure>");
    grading->verdict = VERDICT_CE;
    grading->test_count = 0;
    ASSERT_HAS(saved(results, "a.xml"), "tests=\"1\" failures=\"1\"");
    results->command = "verify";
    grading->expected = "does not compile";
    grading->as_expected = true;
    ASSERT_HAS(saved(results, "a.xml"), "tests=\"1\" failures=\"0\"");
}

START_TEST(a_search_that_did_not_run_is_no_success)
{
    struct results *results = example_results("stress");
    ASSERT_LACKS(shown(results, plain), "No failing input");
    ASSERT_LACKS(saved(results, "a.md"), "No failing input");
    ASSERT_HAS(saved(results, "a.xml"), "skipped=\"1\"");
    results->stress_runs = 3;
    ASSERT_HAS(saved(results, "a.md"), "No failing input in 3 runs");
}

START_TEST(a_markdown_fence_outlasts_its_content)
{
    struct results *results = example_results("judge");
    example_grading(results, NULL, "sum", VERDICT_CE, 0)->compile_message = "````\n# heading";
    ASSERT_HAS(saved(results, "a.md"), "`````text\n````\n# heading\n`````\n");
}

START_TEST(feedback_holds_only_what_is_the_contestants)
{
    struct error err;
    struct results *results = small_class();
    struct evidence open = {.input.text = "sample data"};
    struct evidence secret = {.input.text = "JURY data"};
    struct test_result *tests = results->gradings[0]->tests;
    tests[0].evidence = &open;
    tests[1].evidence = &secret;
    tests[1].message = "JURY message";
    tests[1].public_message = "line 1 differs";
    struct grading *broken = example_grading(results, "Zoë", "max", VERDICT_JE, 0);
    broken->message = broken->compile_message = "JURY checker";
    ASSERT_OK(report_save_feedback(results, "pages", false, &err));

    const char *page = get("pages/Zoë.html");
    ASSERT_HAS(page, "sample data");
    ASSERT_HAS(page, "line 1 differs");
    EACH (private, LIST("JURY", "wanted 5", "ada/", "bob;", "dan/"))
        ASSERT_LACKS(page, *private);
    ASSERT_HAS(get("pages/dan.html"), "no such problem");
}

START_TEST(feedback_pages_stay_in_their_folder_and_apart)
{
    struct error err;
    struct results *results = example_results("batch");
    example_grading(results, "ada-3", "max", VERDICT_AC, 100);
    EACH (name, LIST("../up", "Ada", "ada", "ada-2", "a:b", "a*b", "", text("%0300d", 0)))
        example_grading(results, *name, "sum", VERDICT_AC, 100);
    ASSERT_OK(report_save_feedback(results, "pages", false, &err));
    SCOPED(list_free) struct list names = {0};
    ASSERT_OK(folder_list("pages", &names, &err));
    ck_assert_uint_eq(names.count, results->grading_count);
    EACH (name, LIST("_._up.html", "Ada.html", "ada-2.html", "a_b.html", "a_b-2.html", "_.html"))
        ck_assert_msg(list_has(names.items, *name), "%s", *name);
    ASSERT_HAS(get("pages/ada-3.html"), "ada-3/max.c");
}

START_TEST(a_target_is_tried_without_touching_it)
{
    struct error err;
    ASSERT_HAS(GRADER("report", "a.json", "--out", put("old.html", "old")).err,
               "cannot read a.json");
    ck_assert_str_eq(get("old.html"), "old");
    ASSERT_HAS(GRADER("report", "a.json", "--out", "a.txt").err, ".json, .html, .csv, .xml, .md");
    ASSERT_HAS(GRADER("report", "a.json", "--out", "missing/a.json").err, "cannot write missing/");
    ASSERT_HAS(GRADER("report", "a.json", "--feedback", "old.html").err, "is not a folder");
    SCOPED(list_free) struct list names = {0};
    ASSERT_OK(folder_list(".", &names, &err));
    ck_assert_uint_eq(names.count, 1);
}

SUITE(reports)
{
    ADD_LOOP(hostile_text_stays_text_everywhere, COUNT_OF(commands));
    ADD_LOOP(no_results_still_make_a_report, COUNT_OF(commands));
    ADD(judge_lists_failures_and_the_total);
    ADD(a_traceback_keeps_its_lines);
    ADD(verify_draws_a_grid);
    ADD(the_scoreboard_ranks_everyone);
    ADD(a_judge_error_is_not_ranked_as_no_points);
    ADD(a_compile_errors_reason_is_its_first_error);
    ADD(junit_fails_what_ci_should_fail);
    ADD(a_search_that_did_not_run_is_no_success);
    ADD(a_markdown_fence_outlasts_its_content);
    ADD(feedback_holds_only_what_is_the_contestants);
    ADD(feedback_pages_stay_in_their_folder_and_apart);
    ADD(a_target_is_tried_without_touching_it);
}
