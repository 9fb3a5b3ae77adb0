/* A CSV file in which some cells are replaced, and every other byte stays as it is. */
#pragma once

#include "base/arena.h"
#include "base/buffer.h"

struct sheet_cell {
    const char *text;  /* without quotes and surrounding blanks */
    size_t start, end; /* among the file's bytes */
};

struct sheet_row {
    struct sheet_cell *cells;
    size_t count;
    const char *entry; /* to be written into the chosen column, or NULL */
};

struct sheet {
    struct arena arena;
    struct buffer bytes;
    char delimiter;
    struct sheet_row *rows; /* without empty lines */
    size_t row_count;
};

/* Cells may be parted by commas, semicolons or tabs. `sheet` must be zeroed. */
bool sheet_read(const char *path, struct sheet *sheet, struct error *err);
/*
 * Writes the rows from `header` on, with each row's entry in `column`, all at once or not at all.
 * Tabs between cells become commas, unless `keeps_tabs`.
 */
bool sheet_write(const struct sheet *sheet, const struct sheet_row *header, size_t column,
                 bool keeps_tabs, const char *path, struct error *err);
void sheet_free(struct sheet *sheet);

/* "" past the end of the row. */
const char *sheet_text(const struct sheet_row *row, size_t column);
