/* Submissions side by side, where each test has a raw score. */
#include "report/terminal/terminal.h"

#include "base/list.h"
#include "base/text.h"

enum { MOST_TESTS_SHOWN = 10, MOST_COLUMNS = 8 };

static bool takes_part(const struct grading *grading, const char *problem)
{
    return grading->objective && text_is(grading->problem, problem);
}

static void print_totals(const struct screen *screen, const struct results *results,
                         const char *problem)
{
    struct table table = {.layout = "llrrrr"};
    table_add_headings(&table, LIST("Submission", "Verdict", "Scored", "Sum", "Relative", "Time"));
    for (size_t i = 0; i < results->grading_count; i++) {
        const struct grading *grading = results->gradings[i];
        bool known = grading->verdict != VERDICT_JE;
        if (!takes_part(grading, problem))
            continue;
        size_t left_out = grading->partial ? grading_count_tests(grading, VERDICT_SKIP) : 0;
        table_add(&table, TONE_PLAIN, "%s", grading->submission);
        table_add(&table, tone_of_verdict(grading->verdict), "%s", verdict_id(grading->verdict));
        table_add(&table, TONE_PLAIN, "%zu/%zu", grading_count_tests(grading, VERDICT_AC),
                  grading->test_count - left_out);
        table_add(&table, TONE_PLAIN, "%s", known ? grading->raw_total : "?");
        table_add(&table, TONE_STRONG, "%s",
                  known ? format_points(grading->relative_score).text : "?");
        table_add(&table, TONE_PLAIN, "%s", format_time(grading->cpu_us).text);
    }
    table_paragraph(screen, &table);
}

static void add_cell(struct table *table, const struct scored_test *test, size_t column)
{
    const struct test_result *result = test->results[column];
    if (!result)
        table_add(table, TONE_FAINT, "-");
    else if (!result->raw_score)
        table_add(table, tone_of_verdict(result->verdict), "%s", verdict_id(result->verdict));
    else
        table_add(table, test->shares[column] < 1 ? TONE_PLAIN : TONE_GOOD, "%s",
                  result->raw_score);
}

static void print_differences(const struct screen *screen, const struct results *results,
                              const char *problem)
{
    SCOPED(arena_free) struct arena arena = {0};
    SCOPED(list_free) struct list headings = {0};
    struct scored_test *tests = NULL;
    size_t count = objective_rate_tests(results, problem, &arena, &tests), columns[MOST_COLUMNS];
    size_t column_count = 0;
    char layout[MOST_COLUMNS + 2] = "l";
    if (!count || tests[0].spread <= 0)
        return;
    list_add(&headings, "Test");
    for (size_t i = 0; i < results->grading_count && column_count < MOST_COLUMNS; i++) {
        if (!takes_part(results->gradings[i], problem))
            continue;
        list_add(&headings, results->gradings[i]->submission);
        columns[column_count++] = i;
        layout[column_count] = 'r';
    }
    screen_paragraph(screen, TONE_STRONG, "Tests on which they differ most");
    struct table table = {.layout = layout};
    table_add_headings(&table, headings.items);
    size_t most = screen->style.verbose ? count : LESSER(count, MOST_TESTS_SHOWN);
    for (size_t i = 0; i < most && tests[i].spread > 0; i++) {
        table_add(&table, TONE_PLAIN, "%s", tests[i].name);
        for (size_t at = 0; at < column_count; at++)
            add_cell(&table, &tests[i], columns[at]);
    }
    table_paragraph(screen, &table);
}

bool terminal_raw_scores(const struct screen *screen, const struct results *results)
{
    SCOPED(list_free) struct list shown = {0};
    bool all = true;
    for (size_t i = 0; i < results->grading_count; i++) {
        const struct grading *grading = results->gradings[i];
        all &= grading->objective != OBJECTIVE_NONE;
        if (!grading->objective || list_has(shown.items, grading->problem))
            continue;
        list_add(&shown, grading->problem);
        screen_say(screen, TONE_STRONG, "Scores on %s", grading->problem);
        screen_paragraph(screen, TONE_FAINT, "  %s is better",
                         grading->objective == OBJECTIVE_MIN ? "lower" : "higher");
        print_totals(screen, results, grading->problem);
        print_differences(screen, results, grading->problem);
    }
    return all;
}
