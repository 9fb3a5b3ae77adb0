/* Putting marks into the file that a learning platform takes back. */
#pragma once

#include "model/results.h"
#include "report/gradebook/sheet.h"

struct gradebook_student {
    struct sheet_row *row;
    const char *id, *name;
    const char *max; /* as the file writes it */
    bool locked;     /* the platform will not change this grade */
    bool late;
};

struct gradebook {
    struct sheet sheet; /* everything lives in its arena */
    const char *path;
    const char *platform;
    const struct sheet_row *header;
    size_t column;                               /* for the marks */
    size_t first_team_column, team_column_count; /* where a group's name may be */
    bool tells_lateness;
    bool takes_tabs;     /* between cells, when the platform imports it */
    bool replaces_marks; /* that are there already */
    struct gradebook_student *students;
    size_t student_count;
};

/* `column` is a heading, or NULL if the file leaves no choice. `book` must be zeroed, but for
 * `replaces_marks`. */
bool gradebook_read(const char *path, const char *column, struct gradebook *book,
                    struct error *err);
/* Writes a copy with the marks to `path`, and adds a finding for each that was left out. */
bool gradebook_write(struct gradebook *book, struct results *results, const char *path,
                     struct error *err);
void gradebook_free(struct gradebook *book);
/* Whether a file is some platform's gradebook. */
bool gradebook_is_one(const char *path);

/* For the files of this folder. */

#define NO_COLUMN SIZE_MAX

/* By its heading, in any letter case. */
size_t gradebook_column(const struct gradebook *book, const char *heading);
/* "100.00", "100,00" and "1,000.00" alike. 0 if it is no positive number, or is ambiguous. */
double gradebook_number(const char *text);
