/* Conventions in which a tool prints a raw score, as "Score = N" does in AtCoder's contests. */
#include "check/readers.h"

#include "base/text.h"

#define LABEL "Score = "

/* The number on the last line that starts with the label, or NULL. Heap. */
static char *labelled_number(const struct tool_answer *answer, const struct buffer *stream)
{
    char *last = NULL;
    bool last_is_quoted = true;
    SCOPED(list_free) struct list lines = list_of_pieces(buffer_text(stream), "\n");
    EACH (line, lines.items) {
        if (!text_starts(*line, LABEL))
            continue;
        const char *start = *line + strlen(LABEL) + strspn(*line + strlen(LABEL), " ");
        SCOPED(drop_text) char *word = xstrndup(start, strcspn(start, BLANKS));
        double number = 0;
        if (!text_to_number(word, &number))
            continue;
        /* A line that the output has too may be a quotation, and gives way to the tool's own. */
        bool is_quoted = number != 0 && output_has(answer, *line, strlen(*line));
        if (is_quoted && last && (!last_is_quoted || strtod(last, NULL) == 0))
            continue;
        free(last);
        last = take_text(&word);
        last_is_quoted = is_quoted;
    }
    return last;
}

static void give(char *number, struct check_result *result)
{
    result->verdict = VERDICT_AC;
    result->given = (struct given_score){GIVEN_NUMBER, strtod(number, NULL)};
    result->number = number;
}

/* These tools give an invalid output the score 0. False if there is no such line. */
static bool read_label(const struct tool_answer *answer, struct check_result *result)
{
    SCOPED(drop_text) char *number = labelled_number(answer, &answer->run->printed);
    if (!number && !(number = labelled_number(answer, &answer->run->errors)))
        return false;
    result->verdict = VERDICT_WA;
    if (strtod(number, NULL) != 0)
        give(take_text(&number), result);
    return true;
}

bool read_score_line(const struct tool_answer *answer, struct check_result *result)
{
    result->verdict = VERDICT_WA;
    result->message = tool_reason(answer->run);
    if (answer->status == 0 && !read_label(answer, result) &&
        strncasecmp(result->message, "usage", strlen("usage")) == 0)
        check_result_fail(result, "the %s wants other arguments", answer->run->role);
    /* A tester exits with 1 when the solution stops talking; a scorer has no such reason. */
    return answer->status == 0 || (answer->status == 1 && text_is(answer->run->role, "interactor"));
}

bool read_scorer(const struct tool_answer *answer, struct check_result *result)
{
    if (!read_testlib(answer, result))
        return false;
    if (result->verdict != VERDICT_AC || result->given.kind || read_label(answer, result))
        return true;
    SCOPED(drop_text) char *printed = xstrdup(buffer_text(&answer->run->printed));
    const char *word = text_trim(printed);
    double number = 0;
    if (text_to_number(word, &number))
        give(xstrdup(word), result);
    return true;
}
