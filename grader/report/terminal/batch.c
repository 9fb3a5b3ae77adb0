/* What a person sees after batch: the scoreboard, and whatever was not graded. */
#include "base/list.h"
#include "base/text.h"
#include "report/formatting.h"
#include "report/headings.h"
#include "report/scoreboard.h"
#include "report/tally.h"
#include "report/terminal/terminal.h"

static void print_scoreboard(const struct screen *screen, const struct scoreboard *board)
{
    SCOPED(drop_text) char *layout = xcalloc(board->problem_count + 4, 1);
    memset(layout, 'r', board->problem_count + 3);
    layout[1] = 'l';
    struct table table = {.layout = layout};
    table_add_headings(&table, LIST("#", "Contestant", "Total"));
    for (size_t p = 0; p < board->problem_count; p++)
        table_add(&table, TONE_FAINT, "%s", format_column(&table.arena, &board->problems[p]));
    for (size_t i = 0; i < board->standing_count; i++) {
        const struct standing *row = &board->standings[i];
        table_add(&table, TONE_FAINT, "%s", standing_rank(row).text);
        table_add(&table, TONE_PLAIN, "%s%s", row->label, row->contestant.late ? " (late)" : "");
        SCOPED(drop_text) char *total = standing_total(board, row);
        table_add(&table, text_is(total, "?") ? TONE_WARY : TONE_STRONG, "%s", total);
        for (size_t p = 0; p < board->problem_count; p++) {
            const struct grading *cell = row->cells[p];
            if (cell)
                table_add(&table, tone_of_grading(cell), "%s %3s",
                          format_points(standing_points(board, row, p)).text,
                          verdict_id(cell->verdict));
            else if (row->ungraded[p])
                table_add(&table, TONE_WARY, "not graded");
            else
                table_add(&table, TONE_FAINT, "-");
        }
    }
    table_paragraph(screen, &table);
}

/* Only what several have in common; the page has the rest. */
static void print_mistakes(const struct screen *screen, const struct results *results)
{
    enum { MOST_FOR_A_PROBLEM = 3 };
    SCOPED(tally_free) struct class_tally tally = tally_make(results);
    struct table table = {.layout = "lrlw"};
    for (size_t p = 0; p < tally.problem_count; p++) {
        const struct problem_tally *problem = &tally.problems[p];
        for (size_t i = 0; i < LESSER(problem->mistake_count, MOST_FOR_A_PROBLEM); i++) {
            const struct mistake *mistake = &problem->mistakes[i];
            if (mistake->count < 2)
                break;
            table_add(&table, TONE_PLAIN, "%s", problem->problem);
            table_add(&table, TONE_STRONG, "%zu of %zu", mistake->count, problem->graded);
            table_add(&table, TONE_FAINT, "as %s",
                      results->gradings[*mistake->members]->submission);
            table_add(&table, TONE_PLAIN, "%s", mistake->failure);
        }
    }
    if (!table.cell_count)
        return;
    screen_paragraph(screen, TONE_STRONG, "Common mistakes");
    table_paragraph(screen, &table);
}

static void print_findings(const struct screen *screen, const struct results *results,
                           enum heading heading)
{
    SCOPED(results_free) struct results some = findings_under(results, heading);
    if (!some.finding_count)
        return;
    screen_paragraph(screen, TONE_STRONG, "%s", heading_title(heading));
    terminal_findings(screen, &some);
}

void terminal_batch(const struct screen *screen, const struct results *results)
{
    size_t reused = 0;
    for (size_t i = 0; i < results->grading_count; i++) {
        reused += results->gradings[i]->reused;
        if (screen->style.verbose)
            terminal_grading(screen, results->gradings[i]);
    }
    SCOPED(scoreboard_free) struct scoreboard board = scoreboard_make(results);
    screen_say(screen, TONE_STRONG, "Scoreboard");
    screen_say(screen, TONE_FAINT, "  %s, %s",
               format_count(board.standing_count, "contestant").text,
               format_count(results->grading_count, "submission").text);
    if (results->late_penalty > 0)
        screen_say(screen, TONE_FAINT, ", late work loses %g%%", results->late_penalty);
    if (reused)
        screen_say(screen, TONE_FAINT, ", %zu reused", reused);
    if (results->shard.count)
        screen_say(screen, TONE_WARY, "  shard %d of %d only", results->shard.index,
                   results->shard.count);
    screen_end_line(screen);
    screen_end_line(screen);
    if (board.standing_count)
        print_scoreboard(screen, &board);
    print_mistakes(screen, results);
    print_findings(screen, results, HEADING_NOTES);
    print_findings(screen, results, HEADING_NOT_GRADED);
    print_findings(screen, results, HEADING_GRADEBOOK);
}
