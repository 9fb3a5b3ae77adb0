/* What a person sees after harden. */
#include "report/terminal/terminal.h"

#include "base/buffer.h"
#include "base/list.h"
#include "base/text.h"
#include "report/conclusion.h"

#include <inttypes.h>

enum { MOST_DATA_LINES = 12, MOST_HOLES = 5, MOST_UNRUN_LINES = 20, LONGEST_LINE = 400 };

static void print_data(const struct screen *screen, const char *title, const char *text)
{
    if (!text)
        return;
    SCOPED(buffer_free) struct buffer shown = {0};
    while (*text) {
        size_t length = strcspn(text, "\n");
        SCOPED(drop_text) char *line = text_excerpt(text, length, LONGEST_LINE);
        buffer_format(&shown, "%s\n", line);
        text += length + (text[length] == '\n');
    }
    screen_block(screen, title, buffer_text(&shown), MOST_DATA_LINES);
    screen_end_line(screen);
}

static void print_change(const struct screen *screen, const struct hole *hole)
{
    screen_say(screen, TONE_PLAIN, "  %s", hole->file);
    if (hole->line)
        screen_say(screen, TONE_PLAIN, ":%" PRId64, hole->line);
    screen_end_line(screen);
    SCOPED(list_free) struct list lines = list_of_pieces(hole->change ? hole->change : "", "\n");
    EACH (line, lines.items)
        screen_line(screen, **line == '-' ? TONE_FAINT : TONE_WARY, "    %s", *line);
    const char *reason = format_hole_reason(hole);
    if (hole->input)
        screen_say(screen, tone_of_verdict(hole->verdict), "    %s", verdict_id(hole->verdict));
    if (*reason)
        screen_line(screen, TONE_PLAIN, "%s%.*s", hole->input ? "  " : "    ",
                    (int)strcspn(reason, "\n"), reason);
    screen_end_line(screen);
}

static void print_rest(const struct screen *screen, size_t count, const char *noun)
{
    if (!count)
        return;
    screen_paragraph(screen, TONE_FAINT, "  and %s; --verbose lists all",
                     format_count(count, noun).text);
}

static void print_holes(const struct screen *screen, const struct hole_list *holes)
{
    size_t inputs = 0;
    for (size_t first = 0, end = 0; first < holes->count; first = end) {
        end = holes_group_end(holes, first);
        screen_paragraph(screen, TONE_STRONG, "Input %zu shows %s", ++inputs,
                         format_count(end - first, "hole").text);
        print_data(screen, "Input", holes->items[first].input);
        print_data(screen, "Reference output", holes->items[first].expected);
        size_t shown = screen->style.verbose ? end : LESSER(end, first + MOST_HOLES);
        for (size_t i = first; i < shown; i++)
            print_change(screen, &holes->items[i]);
        print_rest(screen, end - shown, "more hole");
    }
}

static void print_disagreements(const struct screen *screen, const struct hole_list *list)
{
    for (size_t i = 0; i < list->count; i++) {
        screen_paragraph(screen, TONE_STRONG, "An accepted solution fails on a new input");
        print_data(screen, "Input", list->items[i].input);
        print_data(screen, "Reference output", list->items[i].expected);
        print_data(screen, "Its output", list->items[i].found);
        print_change(screen, &list->items[i]);
    }
}

static void print_unrun_lines(const struct screen *screen, const struct hole_list *lines)
{
    if (!lines->count)
        return;
    screen_paragraph(screen, TONE_STRONG, "Lines that no test runs");
    struct table table = {.layout = "lw"};
    size_t shown = screen->style.verbose ? lines->count : LESSER(lines->count, MOST_UNRUN_LINES);
    for (size_t i = 0; i < shown; i++) {
        table_add(&table, TONE_FAINT, "%s:%" PRId64, lines->items[i].file, lines->items[i].line);
        table_add(&table, TONE_PLAIN, "%s", lines->items[i].text);
    }
    table_paragraph(screen, &table);
    print_rest(screen, lines->count - shown, "more line");
}

static void print_bounds(const struct screen *screen, const struct hardening *found)
{
    if (!found->bound_count)
        return;
    screen_paragraph(screen, TONE_STRONG, "Bounds");
    print_data(screen, "The inputs are read as", found->shape);
    bool has_subtasks = found->bounds->subtask;
    struct table table = {.layout = has_subtasks ? "llllw" : "lllw"};
    table_add_headings(&table, LIST("Subtask", "Value", "Allowed", "Tested", "") + !has_subtasks);
    EACH_IN (row, found->bounds, found->bound_count) {
        bool unreached = row->least.unreached || row->most.unreached;
        if (has_subtasks)
            table_add(&table, TONE_FAINT, "%s", row->subtask ? row->subtask : "");
        table_add(&table, TONE_PLAIN, "%s", row->value);
        table_add(&table, TONE_PLAIN, "%s",
                  format_bound_range(row->least.allowed, row->most.allowed).text);
        table_add(&table, unreached ? TONE_WARY : TONE_PLAIN, "%s",
                  format_bound_range(row->least.reached, row->most.reached).text);
        table_add(&table, TONE_WARY, "%s", unreached ? "not reached" : "");
    }
    table_paragraph(screen, &table);
}

static void print_counts(const struct screen *screen, const struct hardening *found)
{
    screen_say(screen, TONE_STRONG, "%s", found->problem);
    screen_say(screen, TONE_FAINT, "  seed %" PRId64 "; ", found->seed);
    if (found->suspects)
        screen_say(screen, TONE_FAINT, "%s", format_count(found->suspects, "suspect").text);
    else
        screen_say(screen, TONE_FAINT, "%zu of %s graded", found->graded,
                   format_count(found->changes, "change").text);
    if (found->graded_earlier)
        screen_say(screen, TONE_FAINT, ", %zu of them by earlier runs", found->graded_earlier);
    screen_end_line(screen);
    screen_end_line(screen);
    struct table table = {.layout = "rw"};
    for (const struct fate *fate = hardening_fates(found, &table.arena); fate->meaning; fate++) {
        table_add(&table, TONE_PLAIN, "%zu", fate->count);
        table_add(&table, TONE_PLAIN, "%s", fate->meaning);
    }
    table_paragraph(screen, &table);
    screen_say(screen, TONE_PLAIN, "  %s", format_count(found->inputs, "new input").text);
    if (found->survivors.count || found->unbroken_suspects)
        screen_say(screen, TONE_PLAIN, "; each %s that showed no fault was run on %s%zu",
                   found->suspects ? "suspect" : "change",
                   found->inputs_tried < found->inputs ? "at least " : "", found->inputs_tried);
    if (found->survivors.count && !screen->style.verbose)
        screen_say(screen, TONE_FAINT, " (--verbose lists them)");
    screen_end_line(screen);
    screen_end_line(screen);
}

void terminal_harden(const struct screen *screen, const struct results *results)
{
    const struct hardening *found = results->hardening;
    if (screen->style.verbose && found->survivors.count) {
        screen_paragraph(screen, TONE_STRONG, "Changes that passed the tests and showed no fault");
        for (size_t i = 0; i < found->survivors.count; i++)
            print_change(screen, &found->survivors.items[i]);
    }
    print_bounds(screen, found);
    print_unrun_lines(screen, &found->unrun_lines);
    print_holes(screen, &found->holes);
    print_disagreements(screen, &found->disagreements);
    print_counts(screen, found);
    terminal_findings_about(screen, results, found->problem);
    terminal_conclusion(screen, results);
}
