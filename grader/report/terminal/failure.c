/* A failed test with its data: the input, both outputs with the difference marked, and the rest. */
#include "report/terminal/terminal.h"

#include "base/buffer.h"
#include "base/list.h"
#include "base/text.h"
#include "report/formatting.h"

#include <inttypes.h>

enum { TAB_STOP = 8, LEAST_ROOM = 16, MOST_REASON_LINES = 30 };

/* An excerpt on its way to the screen, a row at a time. */
struct layout {
    const struct screen *screen;
    struct excerpt excerpt;
    int gutter; /* the columns for a line's number */
    size_t room;
};

/* As much of a line as fits the screen, in three parts: before the mark, in it, and after it. */
struct row {
    struct buffer parts[3];
    size_t widths[3];
};

static void drop_row(struct row *row)
{
    for (size_t i = 0; i < COUNT_OF(row->parts); i++)
        buffer_free(&row->parts[i]);
}

static size_t part_at(const struct excerpt *excerpt, size_t offset)
{
    if (!excerpt->mark_length || offset < excerpt->mark_start)
        return 0;
    return offset < excerpt->mark_start + excerpt->mark_length ? 1 : 2;
}

/* Returns the offset at which the row ends: of a line end, the text's end, or what does not fit. */
static size_t fill_row(const struct layout *layout, size_t offset, struct row *row)
{
    const char *text = layout->excerpt.text;
    size_t used = 0;
    while (text[offset] && text[offset] != '\n') {
        const char *next = text + offset;
        size_t width = screen_step(&next);
        size_t part = part_at(&layout->excerpt, offset);
        bool is_tab = text[offset] == '\t';
        width = is_tab ? TAB_STOP - used % TAB_STOP : width;
        if (used + width > layout->room)
            return offset;
        if (is_tab)
            buffer_format(&row->parts[part], "%*s", (int)width, "");
        else
            buffer_add(&row->parts[part], text + offset, (size_t)(next - text) - offset);
        row->widths[part] += width;
        used += width;
        offset = (size_t)(next - text);
    }
    row->widths[1] += part_at(&layout->excerpt, offset) == 1; /* a line end can be what differs */
    return offset;
}

static void print_gutter(const struct layout *layout, int64_t line, bool is_empty)
{
    if (line > 0 && layout->gutter)
        screen_say(layout->screen, TONE_FAINT, "  %*" PRId64 " |", layout->gutter, line);
    else
        screen_say(layout->screen, TONE_FAINT, "  %*s%s|", layout->gutter, "",
                   layout->gutter ? " " : "");
    screen_say(layout->screen, TONE_PLAIN, "%s", is_empty ? "" : " ");
}

static void print_row(const struct layout *layout, int64_t line, const struct row *row,
                      enum tone tone)
{
    print_gutter(layout, line,
                 !row->parts[0].length && !row->parts[1].length && !row->parts[2].length);
    for (size_t i = 0; i < COUNT_OF(row->parts); i++)
        screen_say(layout->screen, i == 1 ? tone : TONE_PLAIN, "%s", buffer_text(&row->parts[i]));
    screen_end_line(layout->screen);
    if (!row->widths[1])
        return;
    SCOPED(drop_text) char *carets = memset(xcalloc(row->widths[1] + 1, 1), '^', row->widths[1]);
    print_gutter(layout, 0, false);
    screen_say(layout->screen, tone, "%*s%s", (int)row->widths[0], "", carets);
    screen_end_line(layout->screen);
}

static void print_cut(const struct layout *layout, bool is_cut)
{
    if (!is_cut)
        return;
    screen_say(layout->screen, TONE_FAINT, "  %*s", layout->gutter + 4, "...");
    screen_end_line(layout->screen);
}

static int digits_for(const struct excerpt *excerpt)
{
    int64_t last = excerpt->first_line;
    for (const char *at = excerpt->text; *at; at++)
        last += *at == '\n' && at[1];
    return snprintf(NULL, 0, "%" PRId64, last);
}

struct caption {
    const char *title;
    enum tone mark;
    bool numbered;
};

static void print_excerpt(const struct screen *screen, struct caption caption,
                          const struct excerpt *excerpt)
{
    if (!excerpt->text)
        return;
    SCOPED(arena_free) struct arena arena = {0};
    struct layout layout = {screen, excerpt_printable(&arena, excerpt), 0, SIZE_MAX};
    const char *text = layout.excerpt.text;
    layout.excerpt.first_line = LESSER(excerpt->first_line, INT64_MAX / 2);
    layout.gutter = caption.numbered ? digits_for(&layout.excerpt) : 0;
    if (screen->style.width > 0) /* one column is kept for a mark on the line's end */
        layout.room = (size_t)GREATER(screen->style.width - layout.gutter - 6, LEAST_ROOM);
    bool is_empty = !*text && !excerpt->cut_before && !excerpt->cut_after;
    screen_line(screen, TONE_FAINT, "  %s%s", caption.title, is_empty ? ": empty" : "");
    print_cut(&layout, excerpt->cut_before);
    int64_t line = layout.excerpt.first_line;
    bool starts_line = true;
    for (size_t offset = 0; text[offset];) {
        SCOPED(drop_row) struct row row = {0};
        offset = fill_row(&layout, offset, &row);
        print_row(&layout, starts_line ? line : 0, &row, caption.mark);
        starts_line = text[offset] == '\n';
        line += starts_line;
        offset += starts_line;
    }
    print_cut(&layout, excerpt->cut_after);
}

/* After its first line a reason may repeat the end of standard error, which is shown by itself. */
static void print_rest_of_reason(const struct screen *screen, const struct test_result *test)
{
    const char *errors = test->evidence->errors.text;
    const char *rest = test->message ? strchr(test->message, '\n') : NULL;
    SCOPED(buffer_free) struct buffer kept = {0};
    SCOPED(list_free) struct list lines = list_of_pieces(rest ? rest : "", "\n");
    EACH (line, lines.items) {
        if (!errors || (!strstr(errors, *line) && !text_is(*line, "...")))
            buffer_format(&kept, "%s\n", *line);
    }
    print_excerpt(screen, (struct caption){.title = "Details"},
                  &(struct excerpt){.text = kept.bytes});
}

void terminal_failure(const struct screen *screen, const struct test_result *test)
{
    const struct evidence *evidence = test->evidence;
    screen_say(screen, TONE_STRONG, "  Test %s", test->name);
    screen_line(screen, tone_of_verdict(test->verdict), "  %s",
                test->unjudged ? "unjudged" : verdict_meaning(test->verdict));
    print_excerpt(screen, (struct caption){.title = "Command"},
                  &(struct excerpt){.text = evidence->command});
    print_excerpt(screen, (struct caption){"Input", TONE_PLAIN, true}, &evidence->input);
    if (evidence->dialogue.text) {
        print_excerpt(screen,
                      (struct caption){.title = "Dialogue (< to the program, > from the program)"},
                      &evidence->dialogue);
    } else {
        print_excerpt(screen, (struct caption){"Expected", TONE_GOOD, true}, &evidence->expected);
        print_excerpt(screen, (struct caption){test->unjudged ? "Output" : "Found", TONE_BAD, true},
                      &evidence->found);
    }
    print_excerpt(screen, (struct caption){.title = "Standard error"}, &evidence->errors);
    print_rest_of_reason(screen, test);
    screen_end_line(screen);
}
