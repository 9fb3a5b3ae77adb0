/* Colours, tables and blocks of text on a terminal. Whatever is passed in is shown as text. */
#pragma once

#include "report/formatting.h"
#include "report/report.h"

struct screen {
    FILE *out;
    struct terminal_style style;
};

enum tone tone_of_verdict(enum verdict verdict);
/* As its verdict, but between good and bad where it earned some of the points. */
enum tone tone_of_grading(const struct grading *grading);

/* Line ends in the text become spaces; `ending` follows as it is. */
void screen_print(const struct screen *screen, const char *ending, enum tone tone,
                  const char *format, ...) PRINTF_LIKE(4, 5);
/* Part of a line; the rest of one; the rest of one that a blank line follows. */
#define screen_say(screen, ...) screen_print(screen, "", __VA_ARGS__)
#define screen_line(screen, ...) screen_print(screen, "\n", __VA_ARGS__)
#define screen_paragraph(screen, ...) screen_print(screen, "\n\n", __VA_ARGS__)
void screen_end_line(const struct screen *screen);
/* Text of several lines under a title, behind a bar. Past `most_lines`, only --verbose shows it. */
void screen_block(const struct screen *screen, const char *title, const char *text,
                  size_t most_lines);
/* A line that names a program's files, unless its `name` says it all. */
void screen_files(const struct screen *screen, const char *const *files, const char *name);
/* Steps over one character of valid UTF-8 and returns its columns: 0 for an accent, 2 for CJK. */
size_t screen_step(const char **text);
/* The columns that a text takes once it is printable. */
size_t screen_width(const char *text);

/* Filled cell by cell, row after row. Free it by printing it. */
struct table {
    const char *layout; /* a letter for each column: l(eft), r(ight) or, last, w(rapped) */
    struct arena arena;
    struct cell *cells;
    size_t cell_count;
};

void table_add(struct table *table, enum tone tone, const char *format, ...) PRINTF_LIKE(3, 4);
void table_add_headings(struct table *table, const char *const *headings);
void table_print(const struct screen *screen, struct table *table);
/* The same, and a blank line unless the table is empty. */
void table_paragraph(const struct screen *screen, struct table *table);
