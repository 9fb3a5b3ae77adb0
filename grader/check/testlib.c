/*
 * testlib's conventions: the exit status is the verdict, and standard error has the reason.
 *
 * A score is a line on standard error, where a checker also logs, and quotes the output. So a line
 * counts only where the status allows a score, and one that the output holds too never raises it.
 */
#include "check/readers.h"

#include "base/file.h"
#include "base/folder.h"
#include "base/path.h"
#include "base/text.h"

enum { OK = 0, WRONG = 1, MALFORMED = 2, FAILED = 3, TRAILING = 4, POINTS = 7, EARLY_END = 8 };
/* _pc(n) exits with n itself, or with this much more when built for TESTSYS. */
enum { TESTSYS_BASE = 50 };
enum { MOST_SCORE_LINES = 16, SHOWN_BYTES = 1024 };

#define PARTLY "partially correct ("

struct score_line {
    const char *start, *digits;
    double number;
    bool quoted; /* the output holds the same words and number */
};

static bool rejects(int status)
{
    return status == WRONG || status == MALFORMED || status == TRAILING || status == EARLY_END;
}

/* The start of the last line before `end` that starts with `prefix`, or NULL. */
static const char *line_before(const struct buffer *text, const char *end, const char *prefix)
{
    while (end > text->bytes) {
        const char *line_end = memrchr(text->bytes, '\n', (size_t)(end - 1 - text->bytes));
        end = line_end ? line_end + 1 : text->bytes;
        if (text_starts(end, prefix))
            return end;
    }
    return NULL;
}

static const char *last_line(const struct buffer *text, const char *prefix)
{
    return text->length ? line_before(text, text->bytes + text->length, prefix) : NULL;
}

static bool read_line(const struct tool_answer *answer, const char *start, const char *prefix,
                      struct score_line *line)
{
    const char *digits = start + strlen(prefix);
    size_t length = strcspn(digits, BLANKS ")");
    SCOPED(drop_text) char *word = xstrndup(digits, length);
    line->start = start;
    line->digits = digits;
    if (!text_to_number(word, &line->number))
        return false;
    line->quoted = output_has(answer, start, strlen(prefix) + length);
    return true;
}

/* The last such line that is not quoted, or else the one with the lowest score. */
static bool find_score(const struct tool_answer *answer, const char *prefix,
                       struct score_line *found)
{
    const struct buffer *errors = &answer->run->errors;
    *found = (struct score_line){0};
    const char *start = last_line(errors, prefix);
    for (int tried = 0; start; start = line_before(errors, start, prefix)) {
        struct score_line line;
        if (!read_line(answer, start, prefix, &line))
            continue;
        if (!found->start || !line.quoted || line.number < found->number)
            *found = line;
        if (!line.quoted)
            break;
        if (++tried == MOST_SCORE_LINES) { /* the checker's own may be any of those before */
            found->number = 0;
            break;
        }
    }
    return found->start != NULL;
}

/* Words that are in none of a checker's files can only be a quotation. */
static bool checker_knows(const struct program *program, const char *words)
{
    SCOPED(list_free) struct list names = folder_names(program->folder);
    EACH (name, names.items) {
        SCOPED(drop_text) char *path = path_join(program->folder, *name);
        SCOPED(buffer_free) struct buffer code = {0};
        if (!file_read(path, 64 * MIB, &code, IGNORE_ERROR) ||
            memmem(buffer_text(&code), code.length, words, strlen(words)))
            return true;
    }
    return !names.count;
}

static bool status_allows_part(const struct tool_answer *answer, const struct score_line *line)
{
    const struct tool_run *run = answer->run;
    int status = answer->status;
    if (status == OK && line->quoted)
        return checker_knows(run->program, "partially") &&
               (line->number == OK || !last_line(&run->errors, "ok "));
    if (status == OK)
        return true;
    if (status == POINTS)
        return !line->quoted || line->number == POINTS;
    if (rejects(status) || status == FAILED)
        return line->number == status && answer->output >= 0 && !line->quoted;
    return line->number == status || line->number + TESTSYS_BASE == status;
}

static bool read_points(const struct tool_answer *answer, struct score_line *line)
{
    bool named = find_score(answer, "points ", line);
    if (named && !line->quoted)
        return true;
    const char *errors = buffer_text(&answer->run->errors);
    struct score_line bare;
    if (!read_line(answer, errors + strspn(errors, BLANKS), "", &bare) ||
        (named && line->number < bare.number))
        return named;
    *line = bare;
    return true;
}

/* After a long log, the reason starts at testlib's own word for the verdict. */
static char *reason_from(const struct tool_answer *answer, const char *start)
{
    static const char *const words[] = {[OK] = "ok ",
                                        [WRONG] = "wrong answer ",
                                        [MALFORMED] = "wrong output format ",
                                        [FAILED] = "FAIL ",
                                        [TRAILING] = "wrong output format ",
                                        [EARLY_END] = "unexpected eof "};
    const struct buffer *errors = &answer->run->errors;
    if (!start && (size_t)answer->status < COUNT_OF(words) && words[answer->status])
        start = last_line(errors, words[answer->status]);
    if (!start || errors->length <= SHOWN_BYTES)
        return tool_reason(answer->run);
    size_t length = (size_t)(errors->bytes + errors->length - start);
    SCOPED(drop_text) char *text = text_excerpt(start, length, SHOWN_BYTES);
    return xstrdup(text_trim(text));
}

/* Hydro goes by how the message starts, and a "score(N)" there gives the test N points. */
static void heed_hydro_message(const struct tool_answer *answer, struct check_result *result)
{
    const char *errors = buffer_text(&answer->run->errors);
    EACH (words, LIST("wrong answer ", "wrong output format ")) {
        if (text_starts(errors, *words)) {
            *result = (struct check_result){VERDICT_WA, .message = result->message};
            errors += strlen(*words);
        }
    }
    struct score_line line;
    const char *start = errors + strspn(errors, BLANKS);
    bool at_start = text_starts(start, "score(") && read_line(answer, start, "score(", &line);
    if ((at_start || find_score(answer, "score(", &line)) && !line.quoted)
        result->given = (struct given_score){GIVEN_POINTS, line.number};
}

bool read_testlib(const struct tool_answer *answer, struct check_result *result)
{
    int status = answer->status;
    struct score_line points = {0}, part = {0};
    bool has_points = status == POINTS && read_points(answer, &points);
    bool has_part = find_score(answer, PARTLY, &part) && status_allows_part(answer, &part);
    if (has_part && has_points && !points.quoted && text_starts(points.start, "points "))
        has_part = false;
    result->verdict = VERDICT_AC;
    result->message = reason_from(answer, has_part ? part.start : has_points ? points.start : NULL);
    if (has_points)
        result->number = xstrndup(points.digits, strcspn(points.digits, BLANKS ")"));
    if (has_part)
        result->given = (struct given_score){GIVEN_SHARE, part.number / 100};
    else if (has_points)
        result->given = (struct given_score){GIVEN_NUMBER, points.number};
    else if (status == FAILED)
        check_result_fail(result, "the checker or the jury's answer is at fault");
    else if (rejects(status))
        result->verdict = VERDICT_WA;
    else if (status != OK)
        return false;
    result->jury_at_fault = result->verdict == VERDICT_JE;
    if (answer->run->tool->protocol == PROTOCOL_HYDRO && !result->jury_at_fault)
        heed_hydro_message(answer, result);
    return true;
}
