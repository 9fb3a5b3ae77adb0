/* Colours, tables and blocks of text on a terminal. */
#include "report/terminal/screen.h"

#include "base/list.h"
#include "base/text.h"
#include "report/formatting.h"

#include <wchar.h>

enum {
    MARGIN = 2,
    GAP = 2,
    WIDEST_COLUMN = 60,  /* a longer cell pushes on the rest of its own row only */
    NARROWEST_WRAP = 32, /* with less room than this, the wrapped cell goes under its row */
};

struct cell {
    const char *text;
    size_t width;
    enum tone tone;
};

enum tone tone_of_verdict(enum verdict verdict)
{
    switch (verdict) {
    case VERDICT_AC:
        return TONE_GOOD;
    case VERDICT_SKIP:
        return TONE_FAINT;
    case VERDICT_JE:
        return TONE_BROKEN;
    default:
        return TONE_BAD;
    }
}

enum tone tone_of_grading(const struct grading *grading)
{
    bool some = grading->verdict == VERDICT_AC || grading->score > 0;
    bool partial = some && !grading_is_full(grading) && grading->verdict != VERDICT_JE;
    return partial ? TONE_WARY : tone_of_verdict(grading->verdict);
}

static void paint(const struct screen *screen, enum tone tone, const char *text, size_t length)
{
    static const char *const codes[] = {
        [TONE_STRONG] = "1", [TONE_FAINT] = "2",   [TONE_GOOD] = "1;32",
        [TONE_BAD] = "1;31", [TONE_WARY] = "1;33", [TONE_BROKEN] = "1;35",
    };
    bool coloured = screen->style.colour && tone != TONE_PLAIN && length;
    if (coloured)
        fprintf(screen->out, "\033[%sm", codes[tone]);
    fwrite(text, 1, length, screen->out);
    if (coloured)
        fputs("\033[0m", screen->out);
}

PRINTF_LIKE(1, 0) static char *vformat_line(const char *format, va_list args)
{
    SCOPED(drop_text) char *raw = xvformat(format, args);
    return format_line(raw);
}

void screen_print(const struct screen *screen, const char *ending, enum tone tone,
                  const char *format, ...)
{
    va_list args;
    va_start(args, format);
    SCOPED(drop_text) char *line = vformat_line(format, args);
    va_end(args);
    paint(screen, tone, line, strlen(line));
    fputs(ending, screen->out);
}

void screen_end_line(const struct screen *screen)
{
    fputc('\n', screen->out);
}

void screen_files(const struct screen *screen, const char *const *files, const char *name)
{
    if (!list_length(files) || (!files[1] && text_ends(name, files[0])))
        return;
    SCOPED(drop_text) char *names = list_join(files, ", ");
    screen_line(screen, TONE_FAINT, "built from %s", names);
}

void screen_block(const struct screen *screen, const char *title, const char *text,
                  size_t most_lines)
{
    screen_line(screen, TONE_FAINT, "  %s%s", title, *text ? "" : ": empty");
    SCOPED(drop_text) char *printable = text_printable(text, strlen(text));
    size_t lines = 0;
    for (const char *line = printable; *line; lines++) {
        size_t length = strcspn(line, "\n");
        if (lines < most_lines || screen->style.verbose) {
            screen_say(screen, TONE_FAINT, "  | ");
            paint(screen, TONE_PLAIN, line, length);
            screen_end_line(screen);
        }
        line += length + (line[length] == '\n');
    }
    if (lines > most_lines && !screen->style.verbose)
        screen_line(screen, TONE_FAINT, "  and %s; --verbose shows all",
                    format_count(lines - most_lines, "more line").text);
}

size_t screen_step(const char **text)
{
    const char *start = *text;
    size_t length = GREATER(utf8_length(start, strnlen(start, 4)), 1);
    *text += length;
    if (length == 1)
        return 1;
    locale_t previous = uselocale(text_utf8_locale());
    wchar_t code = 0;
    int width = mbrtowc(&code, start, length, &(mbstate_t){0}) == length ? wcwidth(code) : 1;
    uselocale(previous);
    return width < 0 ? 1 : (size_t)width;
}

size_t screen_width(const char *text)
{
    SCOPED(drop_text) char *line = format_line(text);
    size_t width = 0;
    for (const char *at = line; *at;)
        width += screen_step(&at);
    return width;
}

void table_add(struct table *table, enum tone tone, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    SCOPED(drop_text) char *line = vformat_line(format, args);
    va_end(args);
    *ARENA_PUSH(&table->arena, table->cells, table->cell_count) =
        (struct cell){arena_text(&table->arena, line), screen_width(line), tone};
}

void table_add_headings(struct table *table, const char *const *headings)
{
    EACH (heading, headings)
        table_add(table, TONE_FAINT, "%s", *heading);
}

/* The bytes of the words that fit in `room` columns. A word is never split: it may be a path. */
static size_t fitting_words(const char *text, size_t room)
{
    size_t fitting = 0;
    size_t width = 0;
    for (const char *at = text;; width += screen_step(&at)) {
        if (width > room && fitting)
            return fitting;
        if (*at == ' ' || !*at)
            fitting = (size_t)(at - text);
        if (!*at)
            return fitting;
    }
}

static void print_wrapped(const struct screen *screen, const struct cell *cell, size_t column,
                          size_t pending)
{
    size_t width = screen->style.width > 0 ? (size_t)screen->style.width : SIZE_MAX;
    width = GREATER(width, (size_t)2 * MARGIN + NARROWEST_WRAP);
    if (column + LESSER(cell->width, (size_t)NARROWEST_WRAP) > width) {
        screen_end_line(screen);
        pending = column = (size_t)2 * MARGIN;
    }
    for (const char *rest = cell->text; *rest; pending = column) {
        size_t length = fitting_words(rest, width - column);
        fprintf(screen->out, "%*s", (int)pending, "");
        paint(screen, cell->tone, rest, length);
        rest += length + strspn(rest + length, " ");
        if (*rest)
            screen_end_line(screen);
    }
}

static void print_row(const struct screen *screen, const char *layout, const struct cell *cells,
                      const size_t *widths)
{
    size_t pending = MARGIN; /* spaces that are printed only if something follows them */
    size_t column = MARGIN;
    for (size_t i = 0; layout[i]; i++) {
        const struct cell *cell = &cells[i];
        size_t spare = widths[i] - LESSER(cell->width, widths[i]);
        pending += layout[i] == 'r' ? spare : 0;
        if (layout[i] == 'w') {
            print_wrapped(screen, cell, column, pending);
        } else if (*cell->text) {
            fprintf(screen->out, "%*s", (int)pending, "");
            paint(screen, cell->tone, cell->text, strlen(cell->text));
            pending = 0;
        }
        pending += GAP + (layout[i] == 'r' ? 0 : spare);
        column += cell->width + spare + GAP;
    }
    screen_end_line(screen);
}

void table_print(const struct screen *screen, struct table *table)
{
    size_t columns = strlen(table->layout);
    size_t *widths = arena_alloc(&table->arena, columns * sizeof *widths);
    for (size_t i = 0; i < table->cell_count; i++) {
        size_t width = LESSER(table->cells[i].width, (size_t)WIDEST_COLUMN);
        widths[i % columns] = GREATER(widths[i % columns], width);
    }
    for (size_t i = 0; i + columns <= table->cell_count; i += columns)
        print_row(screen, table->layout, &table->cells[i], widths);
    arena_free(&table->arena);
}

void table_paragraph(const struct screen *screen, struct table *table)
{
    bool any = table->cell_count;
    table_print(screen, table);
    if (any)
        screen_end_line(screen);
}
