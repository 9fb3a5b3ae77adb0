/* Reading the gradebook of each platform: where its students, marks and maximum are. */
#include "report/gradebook/gradebook.h"

#include "base/list.h"
#include "base/path.h"
#include "base/text.h"

#include <fnmatch.h>
#include <strings.h>

size_t gradebook_column(const struct gradebook *book, const char *heading)
{
    for (size_t column = 0; column < book->header->count; column++) {
        if (strcasecmp(sheet_text(book->header, column), heading) == 0)
            return column;
    }
    return NO_COLUMN;
}

double gradebook_number(const char *text)
{
    if (fnmatch("[1-9][.,][0-9][0-9][0-9]", text, 0) == 0)
        return 0; /* 1,000 is one in some countries, and a thousand in others */
    SCOPED(buffer_free) struct buffer plain = {0};
    for (const char *at = text; *at; at++) {
        if (!strchr(".,", *at))
            buffer_add(&plain, at, 1);
        else if (!strpbrk(at + 1, ".,"))
            buffer_add_text(&plain, ".");
    }
    double number = 0;
    return text_to_number(buffer_text(&plain), &number) && number > 0 ? number : 0;
}

#define EACH_ROW(row, book)                                                                        \
    for (struct sheet_row * (row) =                                                                \
             (book)->sheet.rows + ((book)->header - (book)->sheet.rows) + 1;                       \
         (row) < (book)->sheet.rows + (book)->sheet.row_count; (row)++)

static void add_student(struct gradebook *book, struct gradebook_student student)
{
    *ARENA_PUSH(&book->sheet.arena, book->students, book->student_count) = student;
}

static const char *final_digits(const char *text)
{
    const char *at = text + strlen(text);
    while (at > text && is_digit(at[-1]))
        at--;
    return at;
}

/* Moodle translates the headings, and the word of "Participant 12", but keeps the order. */
static size_t moodle_id_column(const struct gradebook *book)
{
    size_t column = gradebook_column(book, "Identifier");
    return column == NO_COLUMN ? 0 : column;
}

static bool is_moodle(const struct gradebook *book)
{
    EACH_ROW (row, book) {
        const char *identifier = sheet_text(row, moodle_id_column(book));
        if (*final_digits(identifier) && !is_digit(*identifier))
            return true;
    }
    return gradebook_column(book, "Identifier") != NO_COLUMN;
}

static bool says_no(const char *text)
{
    static const char *const words[] = {
        "No", "Nein",  "Non",   "Nee",   "Não",    "Nie",    "Ne",     "Nej",  "Nei", "Ei", "Nem",
        "Nu", "Nē",    "Ez",    "Нет",   "Ні",     "Не",     "Όχι",    "否",   "لا",  "לא", "خیر",
        "Jo", "Hayır", "Tidak", "Không", "いいえ", "아니오", "아니요", "ไม่ใช่", NULL};
    return list_has_in_any_case(words, text);
}

/* "Grade can be changed" follows the maximum, or the state of the marking workflow. */
static bool is_locked(const struct gradebook *book, const struct sheet_row *row, size_t max)
{
    size_t open = gradebook_column(book, "Grade can be changed");
    if (open != NO_COLUMN || gradebook_column(book, "Grade") != NO_COLUMN)
        return says_no(sheet_text(row, open));
    return says_no(sheet_text(row, max + 1)) || says_no(sheet_text(row, max + 2));
}

/*
 * As in "Submitted for grading - 2 days 3 hours late - Graded". In any language, only two parts
 * after the first hold a length of time: that one, and "overdue" where nothing was handed in. The
 * date of an extension has a year.
 */
static bool tells_of_delay(const char *status)
{
    const char *start = strstr(status, " - ");
    const char *end = start ? strstr(start + strlen(" -"), " - ") : NULL;
    SCOPED(drop_text)
    char *part = !start ? xstrdup("")
                 : end  ? xstrndup(start, (size_t)(end - start))
                        : xstrdup(start);
    return fnmatch("*[0-9] *", part, 0) == 0 && fnmatch("*[0-9][0-9][0-9][0-9]*", part, 0) != 0 &&
           !strstr(part, "overdue") && !strstr(part, " early");
}

/* In English, "late" may stand in any part. */
static bool is_late(const char *status)
{
    return text_ends(status, " late") || strstr(status, " late - ") || tells_of_delay(status);
}

/* If the headings are translated, it is the first column after the name that tells of a delay. */
static size_t moodle_status_column(const struct gradebook *book)
{
    size_t status = gradebook_column(book, "Status");
    bool is_english = gradebook_column(book, "Grade") != NO_COLUMN;
    for (size_t column = 2; status == NO_COLUMN && !is_english && column < book->column; column++) {
        EACH_ROW (row, book) {
            if (tells_of_delay(sheet_text(row, column)))
                status = column;
        }
    }
    return status;
}

static bool read_moodle(struct gradebook *book, const char *wanted, struct error *err)
{
    book->column = gradebook_column(book, wanted ? wanted : "Grade");
    if (book->column == NO_COLUMN) {
        SCOPED(list_free) struct list headings = {0};
        for (size_t column = 0; column < book->header->count; column++)
            list_add(&headings, sheet_text(book->header, column));
        SCOPED(drop_text) char *all = list_join(headings.items, ", ");
        return fail(err, 0, "it has no column \"%s\"; name the grade's with --gradebook-column: %s",
                    wanted ? wanted : "Grade", all);
    }
    size_t max = gradebook_column(book, "Maximum grade");
    size_t name = gradebook_column(book, "Full name");
    size_t team = gradebook_column(book, "Group");
    size_t status = moodle_status_column(book);
    bool is_english = gradebook_column(book, "Grade") != NO_COLUMN;
    max = max == NO_COLUMN ? book->column + 1 : max;
    /* Under another heading, the group is somewhere between the name and the grade. */
    book->first_team_column = team == NO_COLUMN ? 2 : team;
    book->team_column_count = team != NO_COLUMN ? 1 : is_english ? 0 : GREATER(book->column, 2) - 2;
    book->tells_lateness = status != NO_COLUMN || !is_english;
    book->takes_tabs = true;
    EACH_ROW (row, book) {
        const char *identifier = sheet_text(row, moodle_id_column(book));
        if (*final_digits(identifier))
            add_student(book, (struct gradebook_student){
                                  .row = row,
                                  .id = final_digits(identifier),
                                  .name = name == NO_COLUMN ? identifier : sheet_text(row, name),
                                  .max = sheet_text(row, max),
                                  .locked = is_locked(book, row, max),
                                  .late = is_late(sheet_text(row, status))});
    }
    return true;
}

static bool is_canvas(const struct gradebook *book)
{
    return gradebook_column(book, "ID") != NO_COLUMN &&
           (gradebook_column(book, "Student") != NO_COLUMN ||
            gradebook_column(book, "LastName") != NO_COLUMN);
}

/* The length of TITLE in "TITLE (ID)", which heads an assignment's column; else 0. */
static size_t canvas_title_length(const char *heading)
{
    const char *bracket = strrchr(heading, '(');
    size_t digits = bracket ? strspn(bracket + 1, DIGITS) : 0;
    bool fits = digits && bracket > heading + 1 && text_is(bracket + 1 + digits, ")");
    return fits ? (size_t)(bracket - heading) - 1 : 0;
}

static bool choose_canvas_column(struct gradebook *book, const struct sheet_row *points,
                                 const char *wanted, struct error *err)
{
    book->column = wanted ? gradebook_column(book, wanted) : NO_COLUMN;
    if (book->column != NO_COLUMN)
        return true;
    SCOPED(list_free) struct list headings = {0};
    size_t matches = 0;
    for (size_t column = 0; column < book->header->count; column++) {
        const char *heading = sheet_text(book->header, column);
        size_t length = canvas_title_length(heading);
        if (!length || strstr(sheet_text(points, column), "read only"))
            continue;
        list_add(&headings, heading);
        if (!wanted || (strlen(wanted) == length && strncasecmp(heading, wanted, length) == 0)) {
            book->column = column;
            matches++;
        }
    }
    SCOPED(drop_text) char *all = list_join(headings.items, ", ");
    if (!headings.count)
        return fail(err, 0, "it has no assignment's column; publish one, and export it again");
    if (!matches)
        return fail(err, 0, "it has no column \"%s\"; its assignments are: %s", wanted, all);
    return matches == 1 ||
           fail(err, 0, "choose the assignment with --gradebook-column, from: %s", all);
}

/* A program that takes a column with gaps for real numbers writes 12 back as 12.0. */
static const char *whole_number(struct gradebook *book, const char *text)
{
    size_t length = strlen(text) - (text_ends(text, ".0") ? strlen(".0") : 0);
    return arena_format(&book->sheet.arena, "%.*s", (int)length, text);
}

static bool read_canvas(struct gradebook *book, const char *wanted, struct error *err)
{
    const struct sheet_row *points = NULL;
    size_t name = LESSER(gradebook_column(book, "Student"), gradebook_column(book, "LastName"));
    EACH_ROW (row, book) {
        if (!points && strcasestr(sheet_text(row, name), "Points Possible"))
            points = row;
    }
    if (!points)
        return fail(err, 0, "its row \"Points Possible\" is missing; export it again");
    if (!choose_canvas_column(book, points, wanted, err))
        return false;
    size_t id = gradebook_column(book, "ID");
    EACH_ROW (row, book) {
        if (row != points && *sheet_text(row, id))
            add_student(book, (struct gradebook_student){
                                  row, whole_number(book, sheet_text(row, id)),
                                  sheet_text(row, name), .max = sheet_text(points, book->column)});
    }
    return true;
}

static const struct platform {
    const char *name;
    bool (*fits)(const struct gradebook *book);
    bool (*read)(struct gradebook *book, const char *wanted, struct error *err);
} platforms[] = {
    {PLATFORM_CANVAS, is_canvas, read_canvas},
    {PLATFORM_MOODLE, is_moodle, read_moodle},
};

static bool check_students(const struct gradebook *book, struct error *err)
{
    for (size_t i = 0; i < book->student_count; i++) {
        if (!gradebook_number(book->students[i].max))
            return fail(err, 0,
                        "the maximum of \"%s\" is \"%s\", not a number of points such as 20 or "
                        "20.00; have the "
                        "assignment graded in points, and download it again",
                        sheet_text(book->header, book->column), book->students[i].max);
    }
    return book->student_count || fail(err, 0, "it lists no student; download it again");
}

static bool open_book(const char *path, struct gradebook *book, const struct platform **platform,
                      struct error *err)
{
    book->path = path;
    if (!sheet_read(path, &book->sheet, err))
        return false;
    for (size_t i = 0; i < book->sheet.row_count && !book->header; i++) {
        const struct sheet_row *row = &book->sheet.rows[i];
        book->header = row->count > 2 && *sheet_text(row, 1) ? row : NULL;
    }
    for (size_t i = 0; i < COUNT_OF(platforms) && book->header; i++) {
        *platform = &platforms[i];
        if (platforms[i].fits(book))
            return true;
    }
    return fail(err, 0,
                "%s is neither Moodle's grading worksheet nor Canvas's gradebook export; download "
                "one of those",
                path);
}

bool gradebook_read(const char *path, const char *column, struct gradebook *book, struct error *err)
{
    const struct platform *platform = NULL;
    if (!open_book(path, book, &platform, err))
        return false;
    book->platform = platform->name;
    return (platform->read(book, column, err) && check_students(book, err)) ||
           fail_in(err, "%s", path);
}

bool gradebook_is_one(const char *path)
{
    SCOPED(gradebook_free) struct gradebook book = {0};
    const struct platform *platform = NULL;
    return strcasecmp(path_extension(path), ".csv") == 0 &&
           open_book(path, &book, &platform, IGNORE_ERROR);
}

void gradebook_free(struct gradebook *book)
{
    sheet_free(&book->sheet);
}
