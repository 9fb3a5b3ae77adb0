/* What a person sees of submissions, findings and a search, and the order of the parts. */
#include "report/terminal/terminal.h"

#include "base/list.h"
#include "base/text.h"
#include "report/conclusion.h"
#include "report/contents.h"
#include "report/facts.h"

#include <inttypes.h>
#include <math.h>

enum { MOST_FAILURES = 10, MOST_ERROR_LINES = 30, MOST_WARNING_LINES = 8, MOST_DATA_LINES = 40 };

static void add_test(struct table *table, const struct test_result *test)
{
    table_add(table, TONE_PLAIN, "%s", test->name);
    table_add(table, tone_of_verdict(test->verdict), "%s", verdict_id(test->verdict));
    table_add(table, TONE_PLAIN, "%s",
              test->ran ? format_run_time(test->cpu_us, test_was_stopped(test)).text : "");
    table_add(table, TONE_PLAIN, "%s", test->ran ? format_memory(test->memory_bytes).text : "");
    const char *message = test->message ? test->message : "";
    table_add(table, TONE_PLAIN, "%.*s", (int)strcspn(message, "\n"), message);
}

static void print_tests(const struct screen *screen, const struct grading *grading)
{
    struct table table = {.layout = "llrrw"};
    size_t listed = 0;
    size_t hidden = 0;
    unsigned seen = 0;
    for (size_t i = 0; i < grading->test_count; i++) {
        const struct test_result *test = &grading->tests[i];
        if (!screen->style.verbose && !verdict_failed(test->verdict) && !test->unjudged)
            continue;
        /* However long the list, each way of failing shows once. */
        if (!screen->style.verbose && listed >= MOST_FAILURES &&
            seen & VERDICT_BIT(test->verdict)) {
            hidden++;
            continue;
        }
        if (!listed++)
            table_add_headings(&table, LIST("Test", "Verdict", "Time", "Memory", "Reason"));
        seen |= VERDICT_BIT(test->verdict);
        add_test(&table, test);
    }
    table_print(screen, &table);
    if (hidden)
        screen_line(screen, TONE_FAINT, "  and %s; --verbose lists all",
                    format_count(hidden, "more failing test").text);
    if (listed)
        screen_end_line(screen);
}

/*
 * The first failure is shown with its data. Of the others, what follows a reason's first line, such
 * as a traceback, is shown once for each verdict, as it is mostly the same again.
 */
static void print_failures(const struct screen *screen, const struct grading *grading)
{
    bool every = screen->style.verbose || screen->style.every_failure || grading->partial;
    unsigned seen = 0;
    bool shown = false;
    for (size_t i = 0; i < grading->test_count; i++) {
        const struct test_result *test = &grading->tests[i];
        const char *rest = test->message ? strchr(test->message, '\n') : NULL;
        bool failed = verdict_failed(test->verdict);
        bool is_news = failed && (every || !(seen & VERDICT_BIT(test->verdict)));
        if (failed && test->evidence && (every || !shown)) {
            terminal_failure(screen, test);
            shown = true;
        } else if (!failed && test->evidence) {
            terminal_failure(screen, test);
        } else if (rest && rest[1] && (is_news || screen->style.verbose)) {
            screen_block(screen, test->name, rest + 1, MOST_ERROR_LINES);
            screen_end_line(screen);
        } else {
            continue;
        }
        seen |= VERDICT_BIT(test->verdict);
    }
}

static void print_groups(const struct screen *screen, const struct grading *grading)
{
    if (!grading->group_count || grading->verdict == VERDICT_CE)
        return;
    struct table table = {.layout = "llrll"};
    table_add_headings(&table, LIST("Subtask", "Verdict", "Score", "of", ""));
    for (size_t i = 0; i < grading->group_count; i++) {
        const struct group_result *group = &grading->groups[i];
        table_add(&table, TONE_PLAIN, "%s", group->name);
        table_add(&table, tone_of_verdict(group->verdict), "%s", verdict_id(group->verdict));
        table_add(&table, TONE_PLAIN, "%s",
                  format_points(known_score(group->verdict, group->score)).text);
        table_add(&table, TONE_FAINT, "%s",
                  isinf(group->max_score) ? "" : format_points(group->max_score).text);
        table_add(&table, TONE_FAINT, "%s", format_requirement(&table.arena, group));
    }
    table_paragraph(screen, &table);
}

static void print_total(const struct screen *screen, const struct grading *grading)
{
    screen_say(screen, tone_of_grading(grading), "  %s  %s", verdict_id(grading->verdict),
               format_outcome(grading));
    if (grading->raw_total && grading->verdict != VERDICT_JE)
        screen_say(screen, TONE_STRONG, "  %s in all", grading->raw_total);
    else if (!grading->partial && grading->verdict != VERDICT_SKIP)
        screen_say(screen, TONE_STRONG, "  %s points", format_grading_score(grading).text);
    screen_end_line(screen);
    size_t unjudged = 0;
    for (size_t i = 0; i < grading->test_count; i++)
        unjudged += grading->tests[i].unjudged;
    size_t skipped = grading_count_tests(grading, VERDICT_SKIP) - unjudged;
    if (skipped == grading->test_count)
        return;
    screen_say(screen, TONE_PLAIN, "  %zu of %s passed", grading_count_tests(grading, VERDICT_AC),
               format_count(grading->test_count - unjudged, "test").text);
    if (unjudged)
        screen_say(screen, TONE_WARY, ", %zu unjudged", unjudged);
    if (skipped)
        screen_say(screen, TONE_PLAIN, ", %zu not run", skipped);
    screen_say(screen, TONE_PLAIN, "; %s%s", grading_was_stopped(grading) ? "" : "at most ",
               format_longest_run(grading).text);
    if (grading->limits.time_us)
        screen_say(screen, TONE_FAINT, " of %s", format_time(grading->limits.time_us).text);
    screen_say(screen, TONE_PLAIN, " and %s", format_memory(grading->memory_bytes).text);
    if (grading->limits.memory_bytes)
        screen_say(screen, TONE_FAINT, " of %s", format_memory(grading->limits.memory_bytes).text);
    screen_end_line(screen);
}

static void print_text(const struct screen *screen, const char *title, const char *text,
                       size_t most_lines)
{
    if (!text)
        return;
    screen_block(screen, title, text, most_lines);
    screen_end_line(screen);
}

void terminal_grading(const struct screen *screen, const struct grading *grading)
{
    screen_say(screen, TONE_STRONG, "%s", grading->submission);
    screen_say(screen, TONE_FAINT, "  %s%s%s%s", grading->problem, grading->language ? ", " : "",
               grading->language ? grading->language : "", grading->reused ? ", reused" : "");
    if (grading->debug)
        screen_say(screen, TONE_WARY, ", debug build");
    if (grading->processes_allowed)
        screen_say(screen, TONE_FAINT, ", may start processes for its driver");
    screen_end_line(screen);
    screen_files(screen, grading->files, grading->submission);
    screen_end_line(screen);
    if (grading->compile_message && *grading->compile_message)
        print_text(screen, "Compiler", grading->compile_message,
                   grading->verdict == VERDICT_CE ? MOST_ERROR_LINES : MOST_WARNING_LINES);
    print_tests(screen, grading);
    print_failures(screen, grading);
    print_groups(screen, grading);
    if (grading->message && *grading->message)
        print_text(screen, "Note", grading->message, MOST_ERROR_LINES);
    print_total(screen, grading);
    if (grading->url && grading_is_full(grading))
        screen_line(screen, TONE_PLAIN, "  %s", grading->url);
    screen_end_line(screen);
}

/* Each further line, as of a compiler's message, has a row of its own. */
static void add_finding_lines(struct table *table, const char *subject, const char *message)
{
    int length = (int)strcspn(message, "\n");
    table_add(table, TONE_PLAIN, "%s%s%.*s", subject ? subject : "", subject ? ": " : "", length,
              message);
    for (const char *line = message + length; *line && *++line; line += length) {
        length = (int)strcspn(line, "\n");
        table_add(table, TONE_PLAIN, "%s", "");
        table_add(table, TONE_PLAIN, "  %.*s", length, line);
    }
}

static void print_findings(const struct screen *screen, const struct results *results, bool all,
                           const char *problem)
{
    static const enum tone tones[] = {
        [SEVERITY_NOTE] = TONE_FAINT, [SEVERITY_WARNING] = TONE_WARY, [SEVERITY_ERROR] = TONE_BAD};
    struct table table = {.layout = "lw"};
    for (int severity = SEVERITY_ERROR; severity >= SEVERITY_NOTE; severity--) {
        for (size_t i = 0; i < results->finding_count; i++) {
            const struct finding *finding = &results->findings[i];
            bool about = problem && finding->problem ? text_is(problem, finding->problem)
                                                     : problem == finding->problem;
            if ((int)finding->severity != severity || !(all || about))
                continue;
            const char *subject = finding->file || !all ? finding->file : finding->problem;
            table_add(&table, tones[severity], "%s", format_severity(finding->severity));
            add_finding_lines(&table, subject, finding->message ? finding->message : "");
        }
    }
    table_paragraph(screen, &table);
}

void terminal_findings_about(const struct screen *screen, const struct results *results,
                             const char *problem)
{
    print_findings(screen, results, false, problem);
}

void terminal_findings(const struct screen *screen, const struct results *results)
{
    print_findings(screen, results, true, NULL);
}

static void print_overview(const struct screen *screen, const struct results *results)
{
    screen_paragraph(screen, TONE_STRONG, "%s",
                     format_count(results->grading_count, "submission").text);
    struct table table = {.layout = "llrrr"};
    table_add_headings(&table, LIST("Submission", "Verdict", "Score", "Time", "Memory"));
    for (size_t i = 0; i < results->grading_count; i++) {
        const struct grading *grading = results->gradings[i];
        bool ran = grading_count_tests(grading, VERDICT_SKIP) < grading->test_count;
        table_add(&table, TONE_PLAIN, "%s", grading->submission);
        table_add(&table, tone_of_grading(grading), "%s", verdict_id(grading->verdict));
        table_add(&table, TONE_PLAIN, "%s",
                  grading->partial ? "" : format_grading_score(grading).text);
        table_add(&table, TONE_PLAIN, "%s", ran ? format_longest_run(grading).text : "");
        table_add(&table, TONE_PLAIN, "%s", ran ? format_memory(grading->memory_bytes).text : "");
    }
    table_paragraph(screen, &table);
}

static void print_submissions(const struct screen *screen, const struct results *results)
{
    for (size_t i = 0; i < results->grading_count; i++)
        terminal_grading(screen, results->gradings[i]);
    if (results->grading_count > 1 && !terminal_raw_scores(screen, results))
        print_overview(screen, results);
}

static void print_counterexample(const struct screen *screen, const struct results *results)
{
    const struct counterexample *found = results->counterexample;
    screen_say(screen, TONE_STRONG, "Counterexample");
    screen_paragraph(screen, TONE_FAINT, "  seed %" PRId64 ", size %" PRId64 ", after %s",
                     found->seed, found->size,
                     format_count((size_t)results->stress_runs, "run").text);
    print_text(screen, "Input", found->input ? found->input : "", MOST_DATA_LINES);
    print_text(screen, "Reference output", found->expected, MOST_DATA_LINES);
    print_text(screen, "Submission output", found->found, MOST_DATA_LINES);
    struct table table = {.layout = "lw"};
    table_add(&table, tone_of_verdict(found->verdict), "%s", verdict_id(found->verdict));
    const char *reason =
        found->message && *found->message ? found->message : verdict_meaning(found->verdict);
    size_t first_line = strcspn(reason, "\n");
    table_add(&table, TONE_PLAIN, "%.*s", (int)first_line, reason);
    table_print(screen, &table);
    if (reason[first_line])
        print_text(screen, "Details", reason + first_line + 1, MOST_ERROR_LINES);
    if (found->command) {
        screen_say(screen, TONE_FAINT, "  To find it again: ");
        screen_line(screen, TONE_PLAIN, "%s", found->command);
    }
    screen_end_line(screen);
}

static void print_search(const struct screen *screen, const struct results *results)
{
    if (results->counterexample) {
        print_counterexample(screen, results);
        return;
    }
    for (size_t i = 0; i < results->grading_count; i++) {
        if (verdict_failed(results->gradings[i]->verdict))
            terminal_grading(screen, results->gradings[i]);
    }
    terminal_conclusion(screen, results);
    screen_end_line(screen);
}

void terminal_conclusion(const struct screen *screen, const struct results *results)
{
    SCOPED(arena_free) struct arena arena = {0};
    struct conclusion conclusion = results_conclude(results, &arena);
    screen_line(screen, conclusion.tone, "%s%s%s", conclusion.headline,
                conclusion.next_step ? "; " : "", conclusion.next_step ? conclusion.next_step : "");
}

void report_terminal(const struct results *results, struct terminal_style style, FILE *out)
{
    static const struct {
        enum part part;
        bool with_findings; /* it shows them, each in its place */
        void (*print)(const struct screen *screen, const struct results *results);
    } views[] = {
        {PART_SUBMISSIONS, false, print_submissions}, {PART_SEARCH, false, print_search},
        {PART_CLASS, true, terminal_batch},           {PART_VERIFICATION, true, terminal_verify},
        {PART_HARDENING, true, terminal_harden},      {PART_FILES, true, terminal_setting},
    };
    const struct screen screen = {out, style};
    bool findings_shown = false;
    for (size_t i = 0; i < COUNT_OF(views); i++) {
        if (!results_hold(results, views[i].part))
            continue;
        views[i].print(&screen, results);
        findings_shown |= views[i].with_findings;
    }
    if (!findings_shown)
        terminal_findings(&screen, results);
    if (results_hold(results, PART_FILES))
        return;
    SCOPED(drop_text) char *layers = list_join(results->isolation, ", ");
    screen_line(&screen, *layers ? TONE_FAINT : TONE_WARY, "Isolation: %s",
                *layers ? layers : "none");
}

void report_terminal_feedback(const struct results *results, struct terminal_style style, FILE *out)
{
    const struct screen screen = {out, style};
    SCOPED(arena_free) struct arena arena = {0};
    SCOPED(drop_text) char *facts = list_join(feedback_facts(results, &arena), ", ");
    screen_paragraph(&screen, TONE_STRONG, "Total: %s", facts);
    print_submissions(&screen, results);
    terminal_findings(&screen, results);
}
