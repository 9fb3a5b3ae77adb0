/* What a person sees after verify: for each problem a grid, the timings and the findings. */
#include "base/list.h"
#include "base/path.h"
#include "base/text.h"
#include "report/conclusion.h"
#include "report/terminal/terminal.h"

#include <math.h>

enum { NARROWEST_GRID = 20, MOST_STRIPS = 6, LONGEST_LABEL = 8, MOST_SUBTASK_COLUMNS = 24 };

static const char letters[VERDICT_COUNT] = {
    [VERDICT_SKIP] = '-', [VERDICT_AC] = '.',  [VERDICT_WA] = 'W',  [VERDICT_TLE] = 'T',
    [VERDICT_MLE] = 'M',  [VERDICT_OLE] = 'O', [VERDICT_RTE] = 'R', [VERDICT_SV] = 'S',
    [VERDICT_CE] = 'C',   [VERDICT_JE] = 'J',
};

/* One problem's solutions. */
struct grid {
    const struct grading **rows;
    size_t row_count;
    const struct grading *longest; /* its tests name the columns */
    size_t name_width;
    unsigned verdicts;
};

/* Neighbouring tests of one folder, under one label. */
struct span {
    size_t first, count, width;
    char label[LONGEST_LABEL + 1];
};

static size_t folder_length(const char *name)
{
    const char *slash = strrchr(name, '/');
    return slash ? (size_t)(slash - name) : 0;
}

static struct span span_at(const struct grid *grid, size_t first, size_t room)
{
    const struct test_result *tests = grid->longest->tests;
    const char *name = tests[first].name;
    size_t length = folder_length(name);
    struct span span = {.first = first};
    for (size_t i = first; i < grid->longest->test_count && span.count < room; i++, span.count++) {
        if (folder_length(tests[i].name) != length || strncmp(tests[i].name, name, length) != 0)
            break;
    }
    /* The folder's own name, or without a folder the first test's; ASCII keeps the columns true. */
    size_t end = length ? length : strlen(name);
    size_t start = end;
    while (start && name[start - 1] != '/')
        start--;
    for (size_t i = 0; i < LONGEST_LABEL && start + i < end; i++) {
        unsigned char byte = (unsigned char)name[start + i];
        span.label[i] = (char)(byte >= ' ' && byte <= '~' ? byte : '?');
    }
    span.width = GREATER(span.count, strlen(span.label));
    return span;
}

static void print_row(const struct screen *screen, const struct grid *grid,
                      const struct grading *row, const struct span *spans, size_t span_count)
{
    screen_say(screen, TONE_PLAIN, "  %s%*s ", row->submission,
               (int)(grid->name_width - screen_width(row->submission)), "");
    size_t pending = 1;
    for (size_t at = 0; at < span_count; at++) {
        const struct span *span = &spans[at];
        screen_say(screen, TONE_PLAIN, "%*s", (int)pending, "");
        for (size_t i = span->first; i < span->first + span->count; i++) {
            enum verdict verdict = i < row->test_count ? row->tests[i].verdict : VERDICT_SKIP;
            screen_say(screen, tone_of_verdict(verdict), "%c", letters[verdict]);
        }
        pending = span->width - span->count + 1;
    }
    screen_end_line(screen);
}

/* Prints as many columns from `first` on as fit the terminal, and returns the next. */
static size_t print_strip(const struct screen *screen, const struct grid *grid, size_t first)
{
    int free_columns = (screen->style.width > 0 ? screen->style.width : 100) - 4;
    size_t room = (size_t)GREATER(free_columns - (int)grid->name_width, NARROWEST_GRID);
    SCOPED(drop_memory) struct span *spans = NULL;
    size_t span_count = 0;
    size_t pending = grid->name_width + 4;
    for (size_t used = 0; first < grid->longest->test_count;) {
        struct span span = span_at(grid, first, room);
        if (used + span.width > room)
            break;
        *PUSH(spans, span_count) = span;
        screen_say(screen, TONE_FAINT, "%*s%s", (int)pending, "", span.label);
        pending = span.width - strlen(span.label) + 1;
        used += span.width + 1;
        first += span.count;
    }
    screen_end_line(screen);
    for (size_t i = 0; i < grid->row_count; i++)
        print_row(screen, grid, grid->rows[i], spans, span_count);
    screen_end_line(screen);
    return first;
}

static void print_grid(const struct screen *screen, const struct grid *grid)
{
    size_t tests = grid->longest->test_count;
    size_t next = 0;
    for (int strip = 0; next < tests && (strip < MOST_STRIPS || screen->style.verbose); strip++)
        next = print_strip(screen, grid, next);
    if (!tests)
        return;
    for (enum verdict verdict = 0; verdict < VERDICT_COUNT; verdict++) {
        if (!(grid->verdicts & VERDICT_BIT(verdict)))
            continue;
        screen_say(screen, tone_of_verdict(verdict), "  %c", letters[verdict]);
        screen_say(screen, TONE_FAINT, " %s", verdict_meaning(verdict));
    }
    screen_end_line(screen);
    if (next < tests)
        screen_line(screen, TONE_FAINT, "  and %s; --verbose shows all",
                    format_count(tests - next, "more test").text);
    screen_end_line(screen);
}

static void print_solutions(const struct screen *screen, const struct grid *grid)
{
    struct table table = {.layout = "llrrw"};
    table_add_headings(&table, LIST("Solution", "Verdict", "Score", "Time", "Expectation"));
    for (size_t i = 0; i < grid->row_count; i++) {
        const struct grading *row = grid->rows[i];
        table_add(&table, TONE_PLAIN, "%s", row->submission);
        table_add(&table, TONE_STRONG, "%s", verdict_id(row->verdict));
        table_add(&table, TONE_PLAIN, "%s", format_points(row->score).text);
        table_add(&table, TONE_PLAIN, "%s%s", row->reused ? "reused " : "",
                  format_longest_run(row).text);
        if (!row->expected)
            table_add(&table, TONE_FAINT, "none");
        else if (row->as_expected)
            table_add(&table, TONE_GOOD, "met");
        else
            table_add(&table, TONE_BAD, "NOT met: %s", row->expected);
    }
    table_paragraph(screen, &table);
}

static void add_subtask(struct table *table, const struct grading *row, size_t index)
{
    const struct group_result *group = index < row->group_count ? &row->groups[index] : NULL;
    if (!group || group->verdict == VERDICT_SKIP)
        table_add(table, TONE_FAINT, "-");
    else if (group->score > 0 && group->score < group->max_score)
        table_add(table, TONE_WARY, "%s %s", verdict_id(group->verdict),
                  format_points(group->score).text);
    else
        table_add(table, tone_of_verdict(group->verdict), "%s", verdict_id(group->verdict));
}

/* Prints as many subtasks from `first` on as fit the terminal, and returns the next. */
static size_t print_subtasks(const struct screen *screen, const struct grid *grid, size_t first)
{
    enum { USUAL_CELL = 3, GAP = 2 };
    const struct group_result *groups = grid->longest->groups;
    char layout[MOST_SUBTASK_COLUMNS + 2] = "l";
    size_t width = screen->style.width > 0 ? (size_t)screen->style.width : 100;
    size_t end = first, used = grid->name_width + GAP;
    struct table table = {.layout = layout};
    table_add(&table, TONE_FAINT, "Subtask");
    for (; end < grid->longest->group_count && end - first < MOST_SUBTASK_COLUMNS; end++) {
        const char *name = path_name(groups[end].name);
        used += GREATER(screen_width(name), (size_t)USUAL_CELL) + GAP;
        if (used > width && end > first)
            break;
        layout[end - first + 1] = 'l';
        table_add(&table, TONE_FAINT, "%s", name);
    }
    table_add(&table, TONE_FAINT, "Points");
    for (size_t i = first; i < end; i++)
        table_add(&table, TONE_FAINT, "%s",
                  isfinite(groups[i].max_score) ? format_points(groups[i].max_score).text : "");
    for (size_t row = 0; row < grid->row_count; row++) {
        table_add(&table, TONE_PLAIN, "%s", grid->rows[row]->submission);
        for (size_t i = first; i < end; i++)
            add_subtask(&table, grid->rows[row], i);
    }
    table_paragraph(screen, &table);
    return end;
}

static void add_time(struct table *table, const char *what, struct words time, const char *solution)
{
    table_add(table, TONE_FAINT, "%s", what);
    table_add(table, TONE_PLAIN, "%s", time.text);
    table_add(table, TONE_PLAIN, "%s", solution);
}

static void print_timing(const struct screen *screen, const struct timing *timing)
{
    struct table table = {.layout = "lrl"};
    if (timing->slowest_accepted)
        add_time(&table, "Slowest accepted",
                 format_run_time(timing->slowest_accepted_us, timing->slowest_accepted_stopped),
                 timing->slowest_accepted);
    add_time(&table, "Time limit", format_time(timing->limit_us), "");
    if (timing->fastest_too_slow)
        add_time(&table, "Fastest too slow",
                 format_run_time(timing->fastest_too_slow_us, timing->fastest_too_slow_stopped),
                 timing->fastest_too_slow);
    if (timing->suggested_us)
        add_time(&table, "Suggested limit",
                 format_run_time(timing->suggested_us, timing->slowest_accepted_stopped), "");
    table_print(screen, &table);
    struct table advice = {.layout = "w"};
    if (timing->advice)
        table_add(&advice, TONE_PLAIN, "%s", timing->advice);
    table_paragraph(screen, &advice);
}

static void print_problem(const struct screen *screen, const struct results *results,
                          const char *problem)
{
    SCOPED(arena_free) struct arena arena = {0};
    struct grid grid = {0};
    for (size_t i = 0; i < results->grading_count; i++) {
        const struct grading *row = results->gradings[i];
        if (!text_is(row->problem, problem))
            continue;
        *ARENA_PUSH(&arena, grid.rows, grid.row_count) = row;
        if (!grid.longest || row->test_count > grid.longest->test_count)
            grid.longest = row;
        grid.name_width = GREATER(grid.name_width, screen_width(row->submission));
        for (size_t t = 0; t < row->test_count; t++)
            grid.verdicts |= VERDICT_BIT(row->tests[t].verdict);
    }
    screen_say(screen, TONE_STRONG, "%s", problem);
    if (grid.longest)
        screen_say(screen, TONE_FAINT, "  %s, %s", format_count(grid.row_count, "solution").text,
                   format_count(grid.longest->test_count, "test").text);
    screen_end_line(screen);
    screen_end_line(screen);
    if (grid.longest) {
        print_grid(screen, &grid);
        for (size_t next = 0; next < grid.longest->group_count;)
            next = print_subtasks(screen, &grid, next);
        print_solutions(screen, &grid);
    }
    for (size_t i = 0; i < results->timing_count; i++) {
        if (text_is(results->timings[i].problem, problem))
            print_timing(screen, &results->timings[i]);
    }
    terminal_findings_about(screen, results, problem);
}

static void note_problem(struct list *problems, const char *problem)
{
    if (problem)
        list_add_once(problems, problem);
}

void terminal_verify(const struct screen *screen, const struct results *results)
{
    SCOPED(list_free) struct list problems = {0};
    for (size_t i = 0; i < results->grading_count; i++)
        note_problem(&problems, results->gradings[i]->problem);
    for (size_t i = 0; i < results->timing_count; i++)
        note_problem(&problems, results->timings[i].problem);
    for (size_t i = 0; i < results->finding_count; i++)
        note_problem(&problems, results->findings[i].problem);
    EACH (problem, problems.items)
        print_problem(screen, results, *problem);
    terminal_findings_about(screen, results, NULL);

    SCOPED(arena_free) struct arena arena = {0};
    screen_say(screen, results_conclude(results, &arena).tone, "%s",
               results_are_verified(results) ? "Verified" : "Not verified");
    screen_line(screen, TONE_PLAIN, "  %s, %s; %s, %s",
                format_count(problems.count, "problem").text,
                format_count(results->grading_count, "solution").text,
                format_count(results_count_findings(results, SEVERITY_ERROR), "error").text,
                format_count(results_count_findings(results, SEVERITY_WARNING), "warning").text);
}
