/* Filling in a gradebook. Where it is in doubt whose a mark is, or what it is, none is written. */
#include "report/gradebook/gradebook.h"

#include "base/list.h"
#include "base/path.h"
#include "base/text.h"
#include "report/scoreboard.h"

#include <math.h>
#include <strings.h>

/* The contestants whom one row of the gradebook could stand for. */
struct claim {
    struct contestant *contestant;
    size_t count;
};

struct marking {
    struct gradebook *book;
    struct results *results;
    const struct scoreboard *board;
    struct claim *claims; /* as the students */
    size_t login_columns[5];
};

PRINTF_LIKE(3, 4)
static void note(const struct marking *marking, enum severity severity, const char *format, ...)
{
    SCOPED(drop_text) char *message = FORMAT_ARGUMENTS(format);
    /* It names no contestant as such, so that it reaches no feedback page. */
    results_add_finding(marking->results, (struct finding){severity, FINDING_GRADEBOOK,
                                                           .file = path_name(marking->book->path),
                                                           .message = message});
}

/* Moodle drops or replaces the punctuation of a name that goes into a file's. */
static bool same_name(const char *a, const char *b)
{
    static const char dropped[] = " _&<>\"`|':\\/";
    while (true) {
        a += strspn(a, dropped);
        b += strspn(b, dropped);
        if (*a != *b || !*a)
            return *a == *b;
        a++;
        b++;
    }
}

static bool is_team(const struct gradebook *book, const struct gradebook_student *student,
                    const struct contestant *who)
{
    for (size_t i = 0; who->name && i < book->team_column_count; i++) {
        const char *team = sheet_text(student->row, book->first_team_column + i);
        if (*team && same_name(team, who->name))
            return true;
    }
    return false;
}

static bool has_id(const struct marking *marking, const struct gradebook_student *student,
                   const struct contestant *who)
{
    if (who->platform ? text_is(who->platform, marking->book->platform) : who->id != NULL)
        return who->id && text_is(who->id, student->id);
    /* These number people in their own way. The others' ids are logins or student numbers. */
    if (who->platform &&
        list_has(LIST(PLATFORM_MOODLE, PLATFORM_CANVAS, PLATFORM_BRIGHTSPACE), who->platform))
        return false;
    for (size_t i = 0; i < COUNT_OF(marking->login_columns); i++) {
        const char *login = sheet_text(student->row, marking->login_columns[i]);
        if (*login && strcasecmp(login, who->id ? who->id : who->key) == 0)
            return true;
    }
    return false;
}

static bool row_has(const struct sheet_row *row, const char *name)
{
    for (size_t column = 0; column < row->count; column++) {
        if (same_name(row->cells[column].text, name))
            return true;
    }
    return false;
}

/* A group's id may be some participant's too, and only the name shows that it is not theirs. */
static bool is_named_elsewhere(const struct gradebook *book, const struct sheet_row *row,
                               const struct contestant *who)
{
    if (!who->name || !text_is(book->platform, PLATFORM_MOODLE) || row_has(row, who->name))
        return false;
    for (size_t i = 0; i < book->student_count; i++) {
        if (row_has(book->students[i].row, who->name))
            return true;
    }
    return false;
}

static void claim_rows(const struct marking *marking, struct contestant *who, const char *label)
{
    const struct gradebook *book = marking->book;
    bool as_team = false;
    size_t found = 0, late = 0;
    for (size_t i = 0; i < book->student_count; i++)
        as_team |= is_team(book, &book->students[i], who);
    for (size_t i = 0; i < book->student_count; i++) {
        const struct gradebook_student *student = &book->students[i];
        if (as_team ? !is_team(book, student, who) : !has_id(marking, student, who))
            continue;
        if (is_named_elsewhere(book, student->row, who)) {
            note(marking, SEVERITY_ERROR,
                 "%s has no mark: the id %s is someone else's here; enter it by hand", label,
                 student->id);
            return;
        }
        marking->claims[i].contestant = who;
        marking->claims[i].count++;
        found++;
        late += student->late;
    }
    if (found && book->tells_lateness)
        who->late = late == found; /* one member's extension is the team's */
    if (!found && who->id)
        note(marking, SEVERITY_ERROR,
             "%s has no mark: no row has the id %s; download the gradebook again, or enter it by "
             "hand",
             label, who->id);
    else if (!found)
        note(marking, SEVERITY_ERROR,
             "%s has no mark: the download gives no id that is in the gradebook; enter it by hand",
             label);
}

/* The results' own entries, which the gradebook adds to. */
static void claim_all_rows(const struct marking *marking)
{
    struct results *results = marking->results;
    SCOPED(scoreboard_free) struct scoreboard board = scoreboard_make(results);
    for (size_t i = 0; i < board.standing_count; i++) {
        if (!results_find_contestant(results, board.standings[i].contestant.key))
            results_add_contestant(results, board.standings[i].contestant);
    }
    for (size_t i = 0; i < board.standing_count; i++)
        claim_rows(marking, results_find_contestant(results, board.standings[i].contestant.key),
                   board.standings[i].label);
}

static const struct standing *standing_of(const struct scoreboard *board, const char *key)
{
    const struct standing *row = board->standings;
    while (!text_is(row->contestant.key, key))
        row++;
    return row;
}

/* With the decimal mark that the file uses. */
static const char *format_mark(struct gradebook *book, const char *max, double share)
{
    char *mark = arena_format(&book->sheet.arena, "%.2f",
                              fmin(fmax(share, 0), 1) * gradebook_number(max) + 1e-9);
    const char *comma = strrchr(max, ',');
    if (comma && !strchr(comma, '.'))
        mark[strlen(mark) - 3] = ',';
    return mark;
}

static bool is_same_mark(const char *old, const char *mark)
{
    return is_digit(*old) && fabs(gradebook_number(old) - gradebook_number(mark)) < 0.0051;
}

static bool enter_mark(const struct marking *marking, const struct gradebook_student *student,
                       const struct claim *claim)
{
    struct contestant *who = claim->contestant;
    const struct standing *standing = standing_of(marking->board, who->key);
    const char *gap = claim->count > 1  ? "the work of several contestants fits that row"
                      : student->locked ? "the grade cannot be changed"
                                        : standing_gap(marking->board, standing);
    const char *old = sheet_text(student->row, marking->book->column);
    bool has_grade = *old && !text_is(old, "-");
    if (gap) {
        note(marking, claim->count > 1 ? SEVERITY_ERROR : SEVERITY_WARNING, "%s (%s) %s: %s",
             student->name, student->id,
             has_grade ? "keeps the grade that was there" : "stays blank", gap);
        return false;
    }
    const char *mark =
        format_mark(marking->book, student->max, standing->total / marking->board->most);
    bool excused = strcasecmp(old, "EX") == 0; /* which a number would end */
    who->mark = arena_text(&marking->results->arena, mark);
    if (is_same_mark(old, mark))
        return true;
    if (has_grade && (excused || !marking->book->replaces_marks)) {
        note(marking, SEVERITY_WARNING, "%s (%s) keeps %s, and the work earns %s; %s",
             student->name, student->id, old, mark,
             excused ? "to use that, end the excusal first" : "--replace-marks writes that");
        who->kept_mark = arena_text(&marking->results->arena, old);
        return false;
    }
    if (has_grade)
        note(marking, SEVERITY_NOTE, "%s (%s) had %s, and now has %s", student->name, student->id,
             old, mark);
    student->row->entry = mark;
    return true;
}

static bool check_maximum(const struct scoreboard *board, struct error *err)
{
    for (size_t p = 0; p < board->problem_count; p++) {
        if (isinf(board->problems[p].weight))
            return fail(err, 0,
                        "no marks can be scaled, as the full score of %s is not known; mend it, or "
                        "leave it out with --weight %s=0",
                        board->problems[p].id, board->problems[p].id);
    }
    return board->most > 0 || fail(err, 0, "no marks can be scaled, as no problem has any points");
}

bool gradebook_write(struct gradebook *book, struct results *results, const char *path,
                     struct error *err)
{
    SCOPED(drop_memory) struct claim *claims = xcalloc(book->student_count, sizeof *claims);
    struct marking marking = {book, results, .claims = claims,
                              .login_columns = {gradebook_column(book, "SIS User ID"),
                                                gradebook_column(book, "SIS Login ID"),
                                                gradebook_column(book, "ID number"),
                                                gradebook_column(book, "Username"),
                                                gradebook_column(book, "Email address")}};
    claim_all_rows(&marking); /* first, since lateness changes the totals */
    SCOPED(scoreboard_free) struct scoreboard board = scoreboard_make(results);
    marking.board = &board;
    if (!check_maximum(&board, err))
        return false;
    SCOPED(list_free) struct list absent = {0};
    size_t marks = 0;
    for (size_t i = 0; i < book->student_count; i++) {
        if (claims[i].count)
            marks += enter_mark(&marking, &book->students[i], &claims[i]);
        else
            list_take(&absent, xformat("%s (%s)", book->students[i].name, book->students[i].id));
    }
    if (!sheet_write(&book->sheet, book->header, book->column, book->takes_tabs, path, err))
        return false;
    SCOPED(drop_text) char *names = list_join(absent.items, "; ");
    if (absent.count)
        note(&marking, SEVERITY_NOTE, "left as they were, with no work in the download: %s", names);
    note(&marking, SEVERITY_NOTE, "%zu of %zu rows have their mark under \"%s\" in %s", marks,
         book->student_count, sheet_text(book->header, book->column), path);
    return true;
}
