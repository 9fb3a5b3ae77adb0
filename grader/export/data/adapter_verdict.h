/*
 * Reads the verdict of a jury's program that follows another judge's convention. It is C and C++
 * alike. The program has run in the current folder, with its standard output in the file "printed"
 * and its standard error in "errors".
 *
 * A checker may quote the output. So a score or a stack trace that the output holds too is doubted.
 */
#ifndef _DEFAULT_SOURCE
#define _DEFAULT_SOURCE 1 // NOLINT: the C library names it
#endif

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#define ADAPTER_BLANKS " \t\n\v\f\r"
#define ADAPTER_PARTLY "partially correct ("
#define ADAPTER_ROUNDING 1e-6

struct adapter_tool {
    const char *reader; /* a name in adapter_read() */
    const char *scale;  /* of a bare number: share, percent, points, share-or-percent or unstated */
    int knows_partly;   /* its code has testlib's words for a partial score */
    /* The texts of a stack trace, in order, and then "". Another set may follow; NULL ends them. */
    const char *const *crash_signs;
};

enum adapter_outcome { ADAPTER_FAILED, ADAPTER_WRONG, ADAPTER_RIGHT };
enum adapter_unit { ADAPTER_NO_SCORE, ADAPTER_NUMBER, ADAPTER_SHARE, ADAPTER_POINTS };

struct adapter_verdict {
    enum adapter_outcome outcome;
    enum adapter_unit unit;
    double score;
};

/* A run that has ended. */
struct adapter_run {
    const struct adapter_tool *tool;
    int status; /* below 0 if it did not exit by itself */
    const char *printed, *errors;
    const char *output; /* what it judged; NULL for an interactor */
};

/* A line of standard error with a score. */
struct adapter_line {
    const char *start; /* NULL if there is none */
    double number;
    int quoted;
};

static int adapter_complaints = 2; /* the descriptor for them */

__attribute__((noreturn)) static void adapter_end(int status)
{
    for (;;)
        syscall(SYS_exit_group, status);
}

__attribute__((noreturn)) static void adapter_give_up(const char *reason)
{
    dprintf(adapter_complaints, "%s\n", reason);
    adapter_end(1);
}

static int adapter_is(const char *text, const char *other)
{
    return strcmp(text, other) == 0;
}

static int adapter_starts(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static const char *adapter_skip_blanks(const char *text)
{
    return text + strspn(text, ADAPTER_BLANKS);
}

/* A whole file, or `absent`. It is never freed, as the adapter is about to end. */
static const char *adapter_file(const char *path, const char *absent)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return absent;
    long size = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    char *text = size >= 0 ? (char *)calloc((size_t)size + 1, 1) : NULL;
    if (!text || fseek(file, 0, SEEK_SET) != 0 ||
        fread(text, 1, (size_t)size, file) != (size_t)size)
        adapter_give_up("a file cannot be read");
    fclose(file);
    for (long i = 0; i < size; i++) {
        if (!text[i])
            text[i] = '?';
    }
    return text;
}

/* A decimal number that ends at one of `ends`, or with the text. Returns what follows, or NULL. */
static const char *adapter_number(const char *text, const char *ends, double *number)
{
    size_t length = strcspn(text, ends);
    char *end = NULL;
    *number = strtod(text, &end);
    int is_number = length && end == text + length && strspn(text, "+-.0123456789eE") >= length &&
                    __builtin_isfinite(*number);
    return is_number ? end : NULL;
}

/* Whether a number is all that there is before the first of `ends`. */
static int adapter_lone_number(const char *text, const char *ends, double *number)
{
    const char *rest = adapter_number(text + strspn(text, " \t"), ADAPTER_BLANKS, number);
    return rest && strspn(rest, ADAPTER_BLANKS) >= strcspn(rest, ends);
}

/* Two numbers, with blanks or a slash between them. */
static int adapter_ratio(const char *text, double *share)
{
    const char *between = ADAPTER_BLANKS "/";
    double whole = 0;
    text = adapter_number(text + strspn(text, between), between, share);
    if (!text || !adapter_number(text + strspn(text, between), between, &whole) || whole <= 0)
        return 0;
    *share /= whole;
    return 1;
}

/* Whether the output holds these bytes, white space aside. */
static int adapter_is_quoted(const struct adapter_run *run, const char *words, size_t length)
{
    const char *end = words + length;
    words = adapter_skip_blanks(words);
    if (!run->output || words >= end)
        return 0;
    for (const char *at = strchr(run->output, *words); at; at = strchr(at + 1, *words)) {
        const char *own = words, *other = at;
        while (own < end && *own == *other) {
            own = adapter_skip_blanks(own + 1);
            other = adapter_skip_blanks(other + 1);
        }
        if (own >= end)
            return 1;
    }
    return 0;
}

static int adapter_shows_trace(const struct adapter_run *run, const char *const *signs)
{
    enum { MOST_TRIED = 16 }; /* each costs a pass over the output */
    const char *lines[MOST_TRIED];
    const char *at = run->errors;
    size_t count = 0;
    for (; at && *signs[1]; signs++)
        at = strstr(at, *signs);
    for (; at && (at = strstr(at, *signs)); at++)
        lines[count++ % MOST_TRIED] = adapter_skip_blanks(at);
    for (size_t i = 0; i < count && i < MOST_TRIED; i++) {
        if (!adapter_is_quoted(run, lines[i], strcspn(lines[i], "\n")))
            return 1;
    }
    return 0;
}

/* A script that crashes exits with a status that may also be a verdict. */
static int adapter_crashed(const struct adapter_run *run)
{
    for (const char *const *signs = run->tool->crash_signs; signs && *signs; signs++) {
        if (adapter_shows_trace(run, signs))
            return 1;
        while (**signs)
            signs++;
    }
    return 0;
}

static struct adapter_verdict adapter_says(enum adapter_outcome outcome)
{
    struct adapter_verdict verdict = {outcome, ADAPTER_NO_SCORE, 0};
    return verdict;
}

static struct adapter_verdict adapter_gives(enum adapter_unit unit, double score)
{
    struct adapter_verdict verdict = {ADAPTER_RIGHT, unit, score};
    return verdict;
}

static struct adapter_verdict adapter_gives_or_rejects(enum adapter_unit unit, double score)
{
    return score == 0 ? adapter_says(ADAPTER_WRONG) : adapter_gives(unit, score);
}

/* The last line of `text` before `end` that starts with `prefix`, or NULL. */
static const char *adapter_line_before(const char *text, const char *end, const char *prefix)
{
    while (end > text) {
        end--;
        if ((end == text || end[-1] == '\n') && adapter_starts(end, prefix))
            return end;
    }
    return NULL;
}

static struct adapter_line adapter_read_line(const struct adapter_run *run, const char *start,
                                             const char *prefix)
{
    struct adapter_line line = {NULL, 0, 0};
    const char *end = adapter_number(start + strlen(prefix), ADAPTER_BLANKS ")", &line.number);
    if (end) {
        line.start = start;
        line.quoted = adapter_is_quoted(run, start, (size_t)(end - start));
    }
    return line;
}

/* The last such line that is not quoted, or else the one with the lowest score. */
static struct adapter_line adapter_find_score(const struct adapter_run *run, const char *prefix)
{
    enum { MOST_TRIED = 16 };
    struct adapter_line found = {NULL, 0, 0};
    const char *start = run->errors + strlen(run->errors);
    for (int tried = 0; (start = adapter_line_before(run->errors, start, prefix));) {
        struct adapter_line line = adapter_read_line(run, start, prefix);
        if (!line.start)
            continue;
        if (!line.quoted)
            return line;
        if (!found.start || line.number < found.number)
            found = line;
        if (++tried == MOST_TRIED) {
            found.number = 0;
            break;
        }
    }
    return found;
}

static int adapter_testlib_rejects(int status)
{
    return status == 1 || status == 2 || status == 4 || status == 8;
}

/* testlib's _pc(n) exits with 0, with n, or with n + 50, depending on how it was built. */
static int adapter_status_allows_part(const struct adapter_run *run, struct adapter_line part)
{
    const char *errors = run->errors;
    if (run->status == 0 && part.quoted)
        return run->tool->knows_partly &&
               (part.number == 0 || !adapter_line_before(errors, errors + strlen(errors), "ok "));
    if (run->status == 0)
        return 1;
    if (run->status == 7)
        return !part.quoted || part.number == 7;
    if (adapter_testlib_rejects(run->status) || run->status == 3)
        return part.number == run->status && run->output && !part.quoted;
    return part.number == run->status || part.number + 50 == run->status;
}

static struct adapter_verdict adapter_read_testlib(const struct adapter_run *run)
{
    struct adapter_line part = adapter_find_score(run, ADAPTER_PARTLY);
    struct adapter_line points = adapter_find_score(run, "points ");
    if (run->status == 7 && points.start && !points.quoted)
        return adapter_gives(ADAPTER_NUMBER, points.number);
    if (part.start && adapter_status_allows_part(run, part))
        return adapter_gives(ADAPTER_SHARE, part.number / 100);
    if (run->status == 7) {
        struct adapter_line bare = adapter_read_line(run, adapter_skip_blanks(run->errors), "");
        if (bare.start && !(points.start && points.number < bare.number))
            points = bare;
        if (points.start)
            return adapter_gives(ADAPTER_NUMBER, points.number);
    }
    if (adapter_testlib_rejects(run->status))
        return adapter_says(ADAPTER_WRONG);
    return adapter_says(run->status == 0 ? ADAPTER_RIGHT : ADAPTER_FAILED);
}

static struct adapter_verdict adapter_read_kattis(const struct adapter_run *run)
{
    const char *points = adapter_file("score.txt", NULL);
    const char *share = adapter_file("score_multiplier.txt", NULL);
    double score = 0;
    if (!points && !share && (run->status == 42 || run->status == 43))
        return adapter_says(run->status == 42 ? ADAPTER_RIGHT : ADAPTER_WRONG);
    if (run->status != 42 || (points && share) ||
        !adapter_lone_number(adapter_skip_blanks(points ? points : share), "", &score))
        return adapter_says(ADAPTER_FAILED);
    return adapter_gives(points ? ADAPTER_POINTS : ADAPTER_SHARE, score);
}

/* A score that is all of the text before the first of `ends`, as a part of `whole` if not 0. */
static struct adapter_verdict adapter_read_number(const struct adapter_run *run, const char *text,
                                                  const char *ends, double whole)
{
    double score = 0;
    if (run->status != 0 || !adapter_lone_number(adapter_skip_blanks(text), ends, &score))
        return adapter_says(ADAPTER_FAILED);
    return whole > 0 ? adapter_gives_or_rejects(ADAPTER_SHARE, score / whole)
                     : adapter_gives_or_rejects(ADAPTER_NUMBER, score);
}

static const char *adapter_next_line(const char *line)
{
    line += strcspn(line, "\n");
    return *line ? line + 1 : line;
}

static int adapter_line_is_blank(const char *line)
{
    return strspn(line, ADAPTER_BLANKS) >= strcspn(line, "\r\n");
}

/* OK, a comment, and a percentage, which may be absent or a fraction. */
static struct adapter_verdict adapter_read_three_lines(const struct adapter_run *run)
{
    const char *first = adapter_skip_blanks(run->printed);
    const char *third = adapter_next_line(adapter_next_line(first));
    double score = 0;
    if (run->status > 2 || !*first)
        return adapter_says(ADAPTER_FAILED);
    if (!adapter_starts(first, "OK") || !adapter_line_is_blank(first + 2))
        return adapter_says(ADAPTER_WRONG);
    if (adapter_line_is_blank(third))
        return adapter_says(ADAPTER_RIGHT);
    if (!adapter_lone_number(third, "\r\n", &score) && !adapter_ratio(third, &score))
        return adapter_says(ADAPTER_FAILED);
    return adapter_gives_or_rejects(ADAPTER_NUMBER, score);
}

static struct adapter_verdict adapter_read_zero_or_one(const struct adapter_run *run)
{
    if (run->status > 1)
        return adapter_says(ADAPTER_FAILED);
    return adapter_says(run->status == 0 ? ADAPTER_RIGHT : ADAPTER_WRONG);
}

/* Of several lines the lowest counts, so that a quoted one cannot raise the score. */
static struct adapter_verdict adapter_read_fraction(const struct adapter_run *run)
{
    struct adapter_verdict verdict = adapter_read_zero_or_one(run);
    for (const char *line = run->errors; run->status == 7 && *line;
         line = adapter_next_line(line)) {
        double share = 0;
        if (adapter_starts(line, "partial ") && adapter_ratio(line + strlen("partial "), &share) &&
            (verdict.unit == ADAPTER_NO_SCORE || share < verdict.score))
            verdict = adapter_gives(ADAPTER_SHARE, share);
    }
    return verdict;
}

static struct adapter_verdict adapter_read_ratio(const struct adapter_run *run)
{
    double share = 0;
    if (run->status <= 1 && adapter_ratio(run->printed, &share) && share > 0 &&
        (run->status == 0 || !adapter_is_quoted(run, run->printed, strlen(run->printed))))
        return adapter_gives(ADAPTER_SHARE, share);
    return adapter_read_zero_or_one(run);
}

/* What a program that asks is told that the test is worth. Such programs count in whole points. */
static long adapter_told_points(double worth)
{
    return worth >= 1 && worth < 1e9 && worth == (double)(long)worth ? (long)worth : 100;
}

/* `output` is the path of what the program judged, or NULL. */
static inline struct adapter_verdict adapter_read(const struct adapter_tool *tool, int status,
                                                  const char *output, double worth)
{
    struct adapter_run run = {tool, status, adapter_file("printed", ""), adapter_file("errors", ""),
                              output ? adapter_file(output, "") : NULL};
    if (adapter_is(tool->reader, "kattis"))
        return adapter_read_kattis(&run);
    if (status < 0 || (status > 0 && adapter_crashed(&run)))
        return adapter_says(ADAPTER_FAILED);
    if (adapter_is(tool->reader, "hydro") && status == 0 &&
        (adapter_starts(run.errors, "wrong answer ") ||
         adapter_starts(run.errors, "wrong output format ")))
        return adapter_says(ADAPTER_WRONG);
    if (adapter_is(tool->reader, "testlib") || adapter_is(tool->reader, "hydro"))
        return adapter_read_testlib(&run);
    if (adapter_is(tool->reader, "number"))
        return adapter_read_number(&run, run.printed, "\r\n", 0);
    if (adapter_is(tool->reader, "score-file"))
        return adapter_read_number(&run, adapter_file("score", ""), "",
                                   (double)adapter_told_points(worth));
    if (adapter_is(tool->reader, "three-lines"))
        return adapter_read_three_lines(&run);
    if (adapter_is(tool->reader, "fraction"))
        return adapter_read_fraction(&run);
    if (adapter_is(tool->reader, "ratio"))
        return adapter_read_ratio(&run);
    if (adapter_is(tool->reader, "zero-or-one"))
        return adapter_read_zero_or_one(&run);
    return adapter_says(status == 0 ? ADAPTER_RIGHT : ADAPTER_WRONG);
}

static struct adapter_verdict adapter_on_scale(struct adapter_verdict verdict, const char *scale)
{
    if (verdict.unit != ADAPTER_NUMBER)
        return verdict;
    if (adapter_is(scale, "unstated") && verdict.score != 0)
        return adapter_says(ADAPTER_FAILED);
    if (adapter_is(scale, "percent") ||
        (adapter_is(scale, "share-or-percent") && verdict.score > 1))
        return adapter_gives(ADAPTER_SHARE, verdict.score / 100);
    return adapter_gives(adapter_is(scale, "points") ? ADAPTER_POINTS : ADAPTER_SHARE,
                         verdict.score);
}

/*
 * Says what becomes of a score, on a test that is worth `worth`. The modes:
 *
 *   pass-fail   less than full marks is a wrong answer
 *   no-score    the program is not expected to give one, so less than full marks is its failure
 *   ignore      it does not count
 *   share       the verdict has it as a share
 *   points      the verdict has it as points, without a bound
 */
static inline struct adapter_verdict
adapter_weigh(struct adapter_verdict verdict, const char *scale, const char *mode, double worth)
{
    if (!adapter_is(mode, "ignore"))
        verdict = adapter_on_scale(verdict, scale);
    if (verdict.outcome != ADAPTER_RIGHT || adapter_is(mode, "ignore"))
        return adapter_says(verdict.outcome);
    if (adapter_is(mode, "points"))
        return verdict.unit == ADAPTER_POINTS ? verdict : adapter_says(ADAPTER_FAILED);
    if (verdict.unit == ADAPTER_NO_SCORE)
        return verdict;
    double most = verdict.unit == ADAPTER_SHARE ? 1 : worth;
    int is_full = verdict.score >= most - ADAPTER_ROUNDING;
    if (adapter_is(mode, "pass-fail") && (!is_full || verdict.unit == ADAPTER_POINTS))
        return adapter_says(is_full ? ADAPTER_RIGHT : ADAPTER_WRONG);
    if (verdict.score < 0 || verdict.score > most + ADAPTER_ROUNDING || most <= 0)
        return adapter_says(ADAPTER_FAILED);
    if (!adapter_is(mode, "share"))
        return adapter_says(is_full ? ADAPTER_RIGHT : ADAPTER_FAILED);
    return adapter_gives(ADAPTER_SHARE, is_full ? 1 : verdict.score / most);
}
