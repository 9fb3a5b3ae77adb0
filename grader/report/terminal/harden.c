/* What a person sees after harden. */
#include "report/terminal/terminal.h"

#include "base/buffer.h"
#include "base/list.h"
#include "base/text.h"
#include "report/formatting.h"

#include <inttypes.h>

enum { MOST_DATA_LINES = 12, MOST_HOLES = 5, MOST_UNRUN_LINES = 20, LONGEST_LINE = 400 };

static void say_line(const struct screen *screen, enum tone tone, const char *text)
{
    screen_say(screen, tone, "%s", text);
    screen_end_line(screen);
}

static void print_heading(const struct screen *screen, const char *text)
{
    say_line(screen, TONE_STRONG, text);
    screen_end_line(screen);
}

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
    SCOPED(list_free) struct list lines = {0};
    list_split(&lines, hole->change ? hole->change : "", "\n");
    EACH (line, lines.items) {
        screen_say(screen, **line == '-' ? TONE_FAINT : TONE_WARY, "    %s", *line);
        screen_end_line(screen);
    }
    const char *reason = format_hole_reason(hole);
    if (hole->input)
        screen_say(screen, tone_of_verdict(hole->verdict), "    %s", verdict_id(hole->verdict));
    if (*reason) {
        screen_say(screen, TONE_PLAIN, "%s%.*s", hole->input ? "  " : "    ",
                   (int)strcspn(reason, "\n"), reason);
        screen_end_line(screen);
    }
    screen_end_line(screen);
}

static void print_rest(const struct screen *screen, size_t count, const char *noun)
{
    if (!count)
        return;
    screen_say(screen, TONE_FAINT, "  and %s; --verbose lists all", format_count(count, noun).text);
    screen_end_line(screen);
    screen_end_line(screen);
}

static size_t print_holes(const struct screen *screen, const struct hole_list *holes)
{
    size_t inputs = 0;
    for (size_t first = 0, end = 0; first < holes->count; first = end) {
        end = holes_group_end(holes, first);
        screen_say(screen, TONE_STRONG, "Input %zu shows %s", ++inputs,
                   format_count(end - first, "hole").text);
        screen_end_line(screen);
        screen_end_line(screen);
        print_data(screen, "Input", holes->items[first].input);
        print_data(screen, "Reference output", holes->items[first].expected);
        size_t shown = screen->style.verbose ? end : LESSER(end, first + MOST_HOLES);
        for (size_t i = first; i < shown; i++)
            print_change(screen, &holes->items[i]);
        print_rest(screen, end - shown, "more hole");
    }
    return inputs;
}

static void print_disagreements(const struct screen *screen, const struct hole_list *list)
{
    for (size_t i = 0; i < list->count; i++) {
        print_heading(screen, "An accepted solution fails on a new input");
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
    print_heading(screen, "Lines that no test runs");
    struct table table = {.layout = "lw"};
    size_t shown = screen->style.verbose ? lines->count : LESSER(lines->count, MOST_UNRUN_LINES);
    for (size_t i = 0; i < shown; i++) {
        table_add(&table, TONE_FAINT, "%s:%" PRId64, lines->items[i].file, lines->items[i].line);
        table_add(&table, TONE_PLAIN, "%s", lines->items[i].text);
    }
    table_print(screen, &table);
    screen_end_line(screen);
    print_rest(screen, lines->count - shown, "more line");
}

static void add_count(struct table *table, size_t count, const char *meaning)
{
    if (!count)
        return;
    table_add(table, TONE_PLAIN, "%zu", count);
    table_add(table, TONE_PLAIN, "%s", meaning);
}

static void print_counts(const struct screen *screen, const struct hardening *found)
{
    screen_say(screen, TONE_STRONG, "%s", found->problem);
    screen_say(screen, TONE_FAINT, "  seed %" PRId64 "; %zu of %s graded", found->seed,
               found->graded, format_count(found->changes, "change").text);
    if (found->graded_earlier)
        screen_say(screen, TONE_FAINT, ", %zu of them by earlier runs", found->graded_earlier);
    screen_end_line(screen);
    screen_end_line(screen);
    struct table table = {.layout = "rw"};
    add_count(&table, found->not_compiled, "did not compile");
    add_count(&table, found->same_program, "compiled to the same program as another");
    add_count(&table, found->caught, "failed a test");
    add_count(&table, found->slow, "took much longer on a test");
    add_count(&table, found->flaky, "failed only some of the time");
    add_count(&table, found->survivors.count,
              screen->style.verbose
                  ? "passed the tests and showed no fault"
                  : "passed the tests and showed no fault (--verbose lists them)");
    add_count(&table, found->holes.count, "passed the tests and failed a new input");
    table_print(screen, &table);
    screen_end_line(screen);
    screen_say(screen, TONE_PLAIN, "  %s", format_count(found->inputs, "new input").text);
    if (found->survivors.count)
        screen_say(screen, TONE_PLAIN, "; each change that showed no fault was run on %s%zu",
                   found->inputs_tried < found->inputs ? "at least " : "", found->inputs_tried);
    screen_end_line(screen);
    if (found->graded < found->changes)
        say_line(screen, TONE_WARY, "  Time ran out; run the same command again to go on.");
    screen_end_line(screen);
}

static bool was_saved(const struct results *results)
{
    for (size_t i = 0; i < results->finding_count; i++) {
        if (results->findings[i].kind == FINDING_SAVED)
            return true;
    }
    return false;
}

void terminal_harden(const struct screen *screen, const struct results *results)
{
    const struct hardening *found = results->hardening;
    if (screen->style.verbose && found->survivors.count) {
        print_heading(screen, "Changes that passed the tests and showed no fault");
        for (size_t i = 0; i < found->survivors.count; i++)
            print_change(screen, &found->survivors.items[i]);
    }
    print_unrun_lines(screen, &found->unrun_lines);
    size_t inputs = print_holes(screen, &found->holes);
    print_disagreements(screen, &found->disagreements);
    print_counts(screen, found);
    terminal_findings_about(screen, results, found->problem);
    if (inputs)
        screen_say(screen, TONE_BAD, "%s%s; %s %s", format_count(found->holes.count, "hole").text,
                   found->validated ? "" : ", if the inputs are valid",
                   was_saved(results) ? "saved" : "--save adds",
                   format_count(inputs, "new test").text);
    else
        screen_say(screen,
                   found->disagreements.count || !found->graded || found->graded < found->changes
                       ? TONE_WARY
                       : TONE_GOOD,
                   "No holes found%s%s", found->graded < found->changes ? " so far" : "",
                   found->disagreements.count ? ", but an accepted solution fails on a new input"
                                              : "");
    screen_end_line(screen);
}
