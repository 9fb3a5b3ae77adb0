/* Markdown with GitHub's tables, for a pull request, a job summary or a wiki. */
#include "base/list.h"
#include "base/text.h"
#include "report/conclusion.h"
#include "report/contents.h"
#include "report/facts.h"
#include "report/formats.h"
#include "report/headings.h"
#include "report/tally.h"

#include <inttypes.h>
#include <strings.h>

enum { MOST_FAILURES = 10 };

/* As character references, which every dialect reads as text, in tables too. */
static void print_text(const char *text, FILE *out)
{
    SCOPED(drop_text) char *line = format_line(text);
    for (const char *at = line; *at; at++) {
        if (strchr("\\`*_[]<>&|~$#{}", *at))
            fprintf(out, "&#%d;", *at);
        else
            fputc(*at, out);
        /* An invisible joiner keeps an address or a mention from becoming a link. */
        if (*at == '@' || text_starts(at, ":/") || strncasecmp(at, "ww.", 3) == 0)
            fputs("&#8288;", out);
    }
}

static void print_cell(const char *text, FILE *out)
{
    fputs("| ", out);
    print_text(text, out);
    fputc(' ', out);
}

static void print_row(const char *const *cells, FILE *out)
{
    EACH (cell, cells)
        print_cell(*cell, out);
    fputs("|\n", out);
}

static const char *or_empty(const char *text)
{
    return text ? text : "";
}

/* The fence is longer than any run of backticks inside. */
static void print_block(const char *title, const char *text, FILE *out)
{
    if (!text || !*text)
        return;
    SCOPED(drop_text) char *printable = text_printable(text, strlen(text));
    size_t length = 3;
    for (const char *at = printable; (at = strchr(at, '`')); at += strspn(at, "`"))
        length = GREATER(length, strspn(at, "`") + 1);
    SCOPED(drop_text) char *fence = memset(xcalloc(length + 1, 1), '`', length);
    fprintf(out, "\n%s:\n\n%stext\n%s%s%s\n", title, fence, printable,
            text_ends(printable, "\n") ? "" : "\n", fence);
}

static void print_scoreboard(const struct results *results, FILE *out)
{
    SCOPED(scoreboard_free) struct scoreboard board = scoreboard_make(results);
    if (results->late_penalty > 0)
        fprintf(out, "\nLate work loses %g%% of its total.\n", results->late_penalty);
    fputs("\n| Rank | Contestant | Total ", out);
    for (size_t p = 0; p < board.problem_count; p++)
        print_cell(format_column(&board.arena, &board.problems[p]), out);
    fputs("|\n|--:|---|--:|", out);
    for (size_t p = 0; p < board.problem_count; p++)
        fputs("--:|", out);
    fputc('\n', out);
    for (size_t i = 0; i < board.standing_count; i++) {
        const struct standing *row = &board.standings[i];
        fprintf(out, "| %s ", standing_rank(row).text);
        SCOPED(drop_text)
        char *label = xformat("%s%s", row->label, row->contestant.late ? " (late)" : "");
        print_cell(label, out);
        SCOPED(drop_text) char *total = standing_total(&board, row);
        fprintf(out, "| **%s** ", total);
        for (size_t p = 0; p < board.problem_count; p++) {
            const struct grading *cell = row->cells[p];
            if (cell)
                fprintf(out, "| %s %s ", format_points(standing_points(&board, row, p)).text,
                        verdict_id(cell->verdict));
            else
                fputs(row->ungraded[p] ? "| not graded " : "| ", out);
        }
        fputs("|\n", out);
    }
}

static void print_tally(const struct results *results, const struct problem_tally *tally, FILE *out)
{
    SCOPED(arena_free) struct arena arena = {0};
    fputs("\n## ", out);
    print_text(tally->problem, out);
    fprintf(out, "\n\n%s.\n", tally_words(tally, &arena));
    for (size_t i = 0; i < tally->subtasks.count && tally->subtasks.items[i].count; i++) {
        const struct loss *loss = &tally->subtasks.items[i];
        fputs(i ? "" : "\n| Subtask | Lost by |\n|---|--:|\n", out);
        print_row(LIST(loss->name, arena_format(&arena, "%zu of %zu", loss->count, tally->graded)),
                  out);
    }
    for (size_t i = 0; i < tally->mistake_count && tally->mistakes[i].count > 1; i++) {
        const struct mistake *mistake = &tally->mistakes[i];
        fputs(i ? "" : "\n| Made by | Mistake | Example | Its reason |\n|--:|---|---|---|\n", out);
        print_row(LIST(arena_format(&arena, "%zu of %zu", mistake->count, tally->graded),
                       mistake->failure, results->gradings[*mistake->members]->submission,
                       mistake->reason),
                  out);
    }
}

static void print_class(const struct results *results, FILE *out)
{
    SCOPED(tally_free) struct class_tally tally = tally_make(results);
    print_scoreboard(results, out);
    for (size_t i = 0; i < tally.problem_count; i++)
        print_tally(results, &tally.problems[i], out);
}

static void print_submissions(const struct results *results, FILE *out)
{
    SCOPED(arena_free) struct arena arena = {0};
    bool verify = results_hold(results, PART_VERIFICATION);
    fprintf(out,
            "\n| Submission | Problem | Verdict | Score | Time | Memory | %s |\n"
            "|---|---|---|--:|--:|--:|---|\n",
            verify ? "Expectation" : "Reason");
    for (size_t i = 0; i < results->grading_count; i++) {
        const struct grading *grading = results->gradings[i];
        SCOPED(drop_text) char *unmet = xformat("NOT met: %s", or_empty(grading->expected));
        const char *expectation = !grading->expected ? "" : grading->as_expected ? "met" : unmet;
        print_row(LIST(grading->submission, grading->problem, verdict_id(grading->verdict),
                       format_grading_score(grading).text, format_longest_run(grading).text,
                       format_memory(grading->memory_bytes).text,
                       verify ? expectation : format_reason_cell(&arena, grading)),
                  out);
    }
}

static void print_raw_scores(const struct results *results, FILE *out)
{
    fputs("\n| Submission | Problem | Better is | Sum | Relative |\n|---|---|---|--:|--:|\n", out);
    for (size_t i = 0; i < results->grading_count; i++) {
        const struct grading *grading = results->gradings[i];
        if (grading->objective)
            print_row(LIST(grading->submission, grading->problem,
                           grading->objective == OBJECTIVE_MIN ? "lower" : "higher",
                           grading->verdict == VERDICT_JE ? "?" : or_empty(grading->raw_total),
                           format_points(grading_relative_score(grading)).text),
                      out);
    }
}

static void print_details(const struct grading *grading, FILE *out)
{
    SCOPED(arena_free) struct arena arena = {0};
    fputs("\n## ", out);
    print_text(grading->submission, out);
    fprintf(out, "\n\n**%s** (%s), %s %s, %zu of %s passed.\n", verdict_id(grading->verdict),
            format_outcome(grading), format_grading_score(grading).text,
            grading->objective ? "in all" : "points", grading_count_tests(grading, VERDICT_AC),
            format_count(grading->test_count, "test").text);
    print_block("Note", grading->message, out);
    print_block("Compiler", grading->compile_message, out);
    for (size_t i = 0; i < grading->group_count && grading->verdict != VERDICT_CE; i++) {
        const struct group_result *group = &grading->groups[i];
        fputs(i ? "" : "\n| Subtask | Verdict | Score | Note |\n|---|---|--:|---|\n", out);
        print_row(
            LIST(group->name, verdict_id(group->verdict),
                 format_score(known_score(group->verdict, group->score), group->max_score).text,
                 format_requirement(&arena, group)),
            out);
    }
    size_t failures = 0;
    for (size_t i = 0; i < grading->test_count; i++) {
        const struct test_result *test = &grading->tests[i];
        if (!verdict_failed(test->verdict) || failures++ >= MOST_FAILURES)
            continue;
        if (failures == 1)
            fputs("\n| Test | Verdict | Time | Memory | Reason |\n|---|---|--:|--:|---|\n", out);
        print_row(LIST(test->name, verdict_id(test->verdict),
                       format_run_time(test->cpu_us, test_was_stopped(test)).text,
                       format_memory(test->memory_bytes).text, or_empty(test->message)),
                  out);
    }
    if (failures > MOST_FAILURES)
        fprintf(out, "\nAnd %s.\n",
                format_count(failures - MOST_FAILURES, "more failing test").text);
}

static void print_timings(const struct results *results, FILE *out)
{
    fputs("\n## Time limits\n\n| Problem | Slowest accepted | Limit | Fastest too slow | "
          "Suggested | Advice |\n|---|--:|--:|--:|--:|---|\n",
          out);
    for (size_t i = 0; i < results->timing_count; i++) {
        const struct timing *timing = &results->timings[i];
        print_row(LIST(timing->problem,
                       timing->slowest_accepted ? format_run_time(timing->slowest_accepted_us,
                                                                  timing->slowest_accepted_stopped)
                                                      .text
                                                : "",
                       format_time(timing->limit_us).text,
                       timing->fastest_too_slow ? format_run_time(timing->fastest_too_slow_us,
                                                                  timing->fastest_too_slow_stopped)
                                                      .text
                                                : "",
                       timing->suggested_us ? format_time(timing->suggested_us).text : "",
                       timing->advice ? timing->advice : ""),
                  out);
    }
}

static void print_findings(const struct results *results, enum heading heading, FILE *out)
{
    SCOPED(results_free) struct results some = findings_under(results, heading);
    if (some.finding_count)
        fprintf(out, "\n## %s\n\n| Severity | Problem | File | Reason |\n|---|---|---|---|\n",
                heading_title(heading));
    for (size_t i = 0; i < some.finding_count; i++) {
        const struct finding *finding = &some.findings[i];
        print_row(LIST(format_severity(finding->severity), or_empty(finding->problem),
                       or_empty(finding->file), or_empty(finding->message)),
                  out);
    }
}

static void print_counterexample(const struct counterexample *found, FILE *out)
{
    fprintf(out, "\n**%s** with seed %" PRId64 ": ", verdict_id(found->verdict), found->seed);
    print_text(found->message, out);
    fputc('\n', out);
    print_block("Input", found->input, out);
    print_block("Reference output", found->expected, out);
    print_block("Submission output", found->found, out);
    print_block("To find it again", found->command, out);
}

static void print_holes(const struct hole_list *holes, FILE *out)
{
    for (size_t first = 0, end = 0; first < holes->count; first = end) {
        end = holes_group_end(holes, first);
        SCOPED(drop_text)
        char *input =
            text_excerpt(holes->items[first].input, strlen(holes->items[first].input), 4 * KIB);
        print_block("Input", input, out);
        for (const struct hole *hole = holes->items + first; hole < holes->items + end; hole++) {
            fprintf(out, "\n**%s** for ", verdict_id(hole->verdict));
            print_text(hole->file, out);
            if (hole->line)
                fprintf(out, ", line %" PRId64, hole->line);
            fputs(": ", out);
            print_text(format_hole_reason(hole), out);
            fputc('\n', out);
            print_block("Change", hole->change, out);
        }
    }
}

static void print_bounds(const struct hardening *found, FILE *out)
{
    if (!found->bound_count)
        return;
    fputs("\n## Bounds\n", out);
    print_block("The inputs are read as", found->shape, out);
    fputs("\n| Subtask | Value | Allowed | Tested | |\n|---|---|---|---|---|\n", out);
    EACH_IN (row, found->bounds, found->bound_count)
        print_row(LIST(or_empty(row->subtask), row->value,
                       format_bound_range(row->least.allowed, row->most.allowed).text,
                       format_bound_range(row->least.reached, row->most.reached).text,
                       row->least.unreached || row->most.unreached ? "not reached" : ""),
                  out);
}

static void print_hardening(const struct hardening *found, FILE *out)
{
    SCOPED(arena_free) struct arena arena = {0};
    fprintf(out, "\nOf %s:\n\n",
            found->suspects ? format_count(found->suspects, "suspect").text
                            : format_count(found->changes, "change").text);
    for (const struct fate *fate = hardening_fates(found, &arena); fate->meaning; fate++)
        fprintf(out, "- %zu %s\n", fate->count, fate->meaning);
    print_holes(&found->holes, out);
    fputs(found->disagreements.count ? "\n## Accepted solutions that fail on a new input\n" : "",
          out);
    print_holes(&found->disagreements, out);
    print_bounds(found, out);
}

static void print_header(const struct results *results, FILE *out)
{
    SCOPED(arena_free) struct arena arena = {0};
    struct conclusion conclusion = results_conclude(results, &arena);
    if (conclusion.headline)
        fprintf(out, "\n**%s**%s%s.\n", conclusion.headline, conclusion.next_step ? "; " : "",
                or_empty(conclusion.next_step));
    SCOPED(drop_text) char *facts = list_join(results_facts(results, &arena), ", ");
    fputs(*facts ? "\n" : "", out);
    print_text(facts, out);
    fputs(*facts ? ".\n" : "", out);
}

void report_markdown(const struct results *results, FILE *out)
{
    bool batch = results_hold(results, PART_CLASS);
    bool verify = results_hold(results, PART_VERIFICATION);
    fprintf(out, "# %s\n", results_title(results));
    print_header(results, out);
    if (batch)
        print_class(results, out);
    if (results->counterexample)
        print_counterexample(results->counterexample, out);
    if (results->hardening)
        print_hardening(results->hardening, out);
    if (results->grading_count) {
        fputs(batch ? "\n## Submissions\n" : "", out);
        print_submissions(results, out);
    }
    if (results_have_objective(results))
        print_raw_scores(results, out);
    for (size_t i = 0; i < results->grading_count && !batch; i++) {
        const struct grading *grading = results->gradings[i];
        if (!verify || (grading->expected && !grading->as_expected))
            print_details(grading, out);
    }
    if (results->timing_count)
        print_timings(results, out);
    for (enum heading heading = 0; heading < HEADING_COUNT; heading++)
        print_findings(results, heading, out);

    SCOPED(drop_text) char *layers = list_join(results->isolation, ", ");
    fputs("\nIsolation: ", out);
    print_text(*layers ? layers : "none", out);
    fputs(".\n\n" MARKDOWN_MARK, out);
}
