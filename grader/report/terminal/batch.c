/* What a person sees after batch: the scoreboard, and whatever was not graded. */
#include "base/list.h"
#include "base/text.h"
#include "report/formatting.h"
#include "report/scoreboard.h"
#include "report/terminal/terminal.h"

static void print_scoreboard(const struct screen *screen, const struct scoreboard *board)
{
    SCOPED(drop_text) char *layout = xcalloc(board->problem_count + 4, 1);
    memset(layout, 'r', board->problem_count + 3);
    layout[1] = 'l';
    struct table table = {.layout = layout};
    table_add_headings(&table, LIST("#", "Contestant", "Total"));
    for (size_t p = 0; p < board->problem_count; p++)
        table_add(&table, TONE_FAINT, "%s", board->problems[p].id);
    for (size_t i = 0; i < board->standing_count; i++) {
        const struct standing *row = &board->standings[i];
        table_add(&table, TONE_FAINT, "%zu", row->rank);
        table_add(&table, TONE_PLAIN, "%s%s", row->label, row->contestant.late ? " (late)" : "");
        SCOPED(drop_text) char *total = standing_total(board, row);
        table_add(&table, text_is(total, "?") ? TONE_WARY : TONE_STRONG, "%s", total);
        for (size_t p = 0; p < board->problem_count; p++) {
            const struct grading *cell = row->cells[p];
            if (cell)
                table_add(&table, tone_of_grading(cell), "%s %3s",
                          format_points(known_score(cell->verdict, cell->score)).text,
                          verdict_id(cell->verdict));
            else if (row->ungraded[p])
                table_add(&table, TONE_WARY, "not graded");
            else
                table_add(&table, TONE_FAINT, "-");
        }
    }
    table_print(screen, &table);
    screen_end_line(screen);
}

/* A JE on the scoreboard is the coach's to mend, so its reason must not hide in a report. */
static void print_judge_errors(const struct screen *screen, const struct results *results)
{
    struct table table = {.layout = "lw"};
    for (size_t i = 0; i < results->grading_count; i++) {
        const struct grading *grading = results->gradings[i];
        if (grading->verdict != VERDICT_JE)
            continue;
        table_add(&table, TONE_BROKEN, "JE");
        table_add(&table, TONE_PLAIN, "%s: %s", grading->submission, grading_reason(grading));
    }
    bool any = table.cell_count;
    table_print(screen, &table);
    if (any)
        screen_end_line(screen);
}

static const char *heading_for(const struct finding *finding)
{
    if (finding->kind == FINDING_GRADEBOOK)
        return "Gradebook";
    return finding_is_of_ungraded(finding) ? "Not graded" : "Notes";
}

static void print_findings(const struct screen *screen, const struct results *results,
                           const char *heading)
{
    SCOPED(results_free) struct results some = {0};
    for (size_t i = 0; i < results->finding_count; i++) {
        if (text_is(heading_for(&results->findings[i]), heading))
            results_add_finding(&some, results->findings[i]);
    }
    if (!some.finding_count)
        return;
    screen_paragraph(screen, TONE_STRONG, "%s", heading);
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
    if (reused)
        screen_say(screen, TONE_FAINT, ", %zu reused", reused);
    if (results->shard.count)
        screen_say(screen, TONE_WARY, "  shard %d of %d only", results->shard.index,
                   results->shard.count);
    screen_end_line(screen);
    screen_end_line(screen);
    if (board.standing_count)
        print_scoreboard(screen, &board);
    print_judge_errors(screen, results);
    EACH (heading, LIST("Notes", "Not graded", "Gradebook"))
        print_findings(screen, results, *heading);
}
