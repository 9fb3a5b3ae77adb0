/* A CSV file in which some cells are replaced, and every other byte stays as it is. */
#include "report/gradebook/sheet.h"

#include "base/clean_text.h"
#include "base/file.h"
#include "base/library.h"
#include "base/text.h"

#include <csv.h>

#define LARGEST_SHEET (32 * MIB)
enum { MOST_CELLS = 4000000 };

static struct {
    __typeof__(csv_init) *init;
    __typeof__(csv_set_delim) *set_delim;
    __typeof__(csv_parse) *parse;
    __typeof__(csv_fini) *fini;
    __typeof__(csv_free) *free;
} libcsv;

static bool load_libcsv(struct error *err)
{
    static const struct library_function functions[] = {
        {"csv_init", (void *)&libcsv.init},   {"csv_set_delim", (void *)&libcsv.set_delim},
        {"csv_parse", (void *)&libcsv.parse}, {"csv_fini", (void *)&libcsv.fini},
        {"csv_free", (void *)&libcsv.free},
    };
    static struct library library = {LIBCSV_SONAME, functions, COUNT_OF(functions), false};
    return library_load(&library, err);
}

struct reading {
    struct sheet *sheet;
    struct sheet_row row;
    size_t start, at; /* of the cell that is being read, and of the byte */
    size_t cells;
};

static void end_cell(void *text, size_t length, void *context)
{
    struct reading *reading = context;
    struct arena *arena = &reading->sheet->arena;
    char *copy = arena_format(arena, "%.*s", (int)length, length ? (const char *)text : "");
    *ARENA_PUSH(arena, reading->row.cells, reading->row.count) =
        (struct sheet_cell){text_trim(copy), reading->start, reading->at};
    reading->start = reading->at + 1;
    reading->cells++;
}

static void end_row(int ending, void *context)
{
    struct reading *reading = context;
    struct sheet *sheet = reading->sheet;
    (void)ending;
    if (reading->row.count)
        *ARENA_PUSH(&sheet->arena, sheet->rows, sheet->row_count) = reading->row;
    reading->row = (struct sheet_row){0};
    reading->start = reading->at + 1;
}

/* The library is fed a byte at a time, which tells where each cell ends. */
static bool parse(struct sheet *sheet, char delimiter, size_t most_rows)
{
    const char *bytes = buffer_text(&sheet->bytes);
    size_t length = sheet->bytes.length - text_ends(bytes, "\x1a");
    size_t first = text_starts(bytes, UTF8_BOM) ? strlen(UTF8_BOM) : 0;
    struct reading reading = {sheet, .start = first, .at = first};
    struct csv_parser parser;
    sheet->rows = NULL;
    sheet->row_count = 0;
    libcsv.init(&parser, CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL);
    libcsv.set_delim(&parser, (unsigned char)delimiter);
    while (reading.at < length && sheet->row_count < most_rows && reading.cells < MOST_CELLS &&
           libcsv.parse(&parser, bytes + reading.at, 1, end_cell, end_row, &reading) == 1)
        reading.at++;
    bool sound = sheet->row_count == most_rows ||
                 (reading.at == length && libcsv.fini(&parser, end_cell, end_row, &reading) == 0);
    libcsv.free(&parser);
    return sound;
}

/* Spreadsheets save with the list separator of their country. The right one parts most cells. */
static char choose_delimiter(struct sheet *sheet)
{
    char best = ',';
    size_t most = 0;
    for (const char *delimiter = ",;\t"; *delimiter; delimiter++) {
        parse(sheet, *delimiter, 2); /* the first row may be Excel's "sep=;" */
        bool is_hint = sheet->row_count == 2 && text_starts(sheet->rows->cells->text, "sep=");
        size_t cells = sheet->row_count ? sheet->rows[is_hint].count : 0;
        if (cells > most) {
            most = cells;
            best = *delimiter;
        }
    }
    return best;
}

bool sheet_read(const char *path, struct sheet *sheet, struct error *err)
{
    if (!load_libcsv(err) || !file_read(path, LARGEST_SHEET, &sheet->bytes, err))
        return false;
    if (is_utf16(buffer_text(&sheet->bytes), sheet->bytes.length))
        clean_text(&sheet->bytes);
    if (strlen(buffer_text(&sheet->bytes)) != sheet->bytes.length)
        return fail(err, 0, "%s is no CSV file; if it is a spreadsheet, save it as CSV", path);
    sheet->delimiter = choose_delimiter(sheet);
    return parse(sheet, sheet->delimiter, SIZE_MAX) ||
           fail(err, 0,
                "%s: row %zu has a stray or unclosed quote, or is past %d cells; download the file "
                "again",
                path, sheet->row_count + 1, MOST_CELLS);
}

static void add_cell(struct buffer *out, const char *text, size_t length, char delimiter)
{
    bool is_quoted = text[strspn(text, " ")] == '"';
    const char *quote = !is_quoted && memchr(text, delimiter, length) ? "\"" : "";
    buffer_format(out, "%s%.*s%s", quote, (int)length, text, quote);
}

bool sheet_write(const struct sheet *sheet, const struct sheet_row *header, size_t column,
                 bool keeps_tabs, const char *path, struct error *err)
{
    const char *bytes = buffer_text(&sheet->bytes);
    char delimiter = sheet->delimiter;
    if (delimiter == '\t' && !keeps_tabs)
        delimiter = ',';
    SCOPED(buffer_free) struct buffer out = {0};
    /* An importer takes the first row for the header, be it a title or Excel's "sep=;". */
    size_t copied = header->cells->start;
    buffer_add_text(&out, text_starts(bytes, UTF8_BOM) ? UTF8_BOM : "");
    for (const struct sheet_row *row = header; row < sheet->rows + sheet->row_count; row++) {
        buffer_add(&out, bytes + copied, row->cells->start - copied);
        for (size_t at = 0; at < GREATER(row->count, row->entry ? column + 1 : 0); at++) {
            buffer_add(&out, &delimiter, at > 0);
            if (row->entry && at == column)
                add_cell(&out, row->entry, strlen(row->entry), delimiter);
            else if (at < row->count)
                add_cell(&out, bytes + row->cells[at].start,
                         row->cells[at].end - row->cells[at].start, delimiter);
        }
        copied = row->cells[row->count - 1].end;
    }
    buffer_add_text(&out, bytes + copied);
    return file_replace(path, out.bytes, out.length, err);
}

void sheet_free(struct sheet *sheet)
{
    buffer_free(&sheet->bytes);
    arena_free(&sheet->arena);
}

const char *sheet_text(const struct sheet_row *row, size_t column)
{
    return column < row->count ? row->cells[column].text : "";
}
