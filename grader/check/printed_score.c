/* Conventions in which the tool writes its verdict down, as in CMS, Sinol and LemonLime. */
#include "check/readers.h"

#include "base/text.h"

#include <signal.h>

/* Line `index` of standard output, from 0, trimmed; "" if there is none. Heap. */
static char *printed_line(const struct tool_run *run, int index)
{
    const char *line = buffer_text(&run->printed);
    for (line += strspn(line, BLANKS); index && *line; index--)
        line += strcspn(line, "\n") + (strchr(line, '\n') != NULL);
    SCOPED(drop_text) char *text = text_excerpt(line, strcspn(line, "\r\n"), 1024);
    return xstrdup(text_trim(text));
}

/* No points is a wrong answer; a number below that is left for scoring to refuse. */
static void give(struct check_result *result, struct given_score given)
{
    result->verdict = given.value == 0 ? VERDICT_WA : VERDICT_AC;
    if (result->verdict == VERDICT_AC)
        result->given = given;
}

static void refuse(const struct tool_run *run, const char *wanted, const char *found,
                   struct check_result *result)
{
    check_result_fail(result, "the %s should give %s, as the protocol %s asks, and gave \"%s\"",
                      run->role, wanted, protocol_row(run->tool->protocol)->name, found);
}

static char *with_stock_texts(const char *message)
{
    static const char *const texts[][2] = {{"translate:success", "the output is correct"},
                                           {"translate:wrong", "the output is not correct"},
                                           {"translate:partial", "the output is partly correct"}};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        if (text_starts(message, texts[i][0]))
            return xformat("%s%s", texts[i][1], message + strlen(texts[i][0]));
    }
    return xstrdup(message);
}

bool read_number(const struct tool_answer *answer, struct check_result *result)
{
    SCOPED(drop_text) char *line = printed_line(answer->run, 0);
    SCOPED(drop_text) char *errors = tool_errors(answer->run);
    result->message = with_stock_texts(errors);
    double number = 0;
    result->number = xstrdup(line);
    if (text_to_number(line, &number))
        give(result, (struct given_score){GIVEN_NUMBER, number});
    else
        refuse(answer->run, "a score on standard output", line, result);
    return answer->status == 0;
}

/* A number, or a fraction such as 100/3. */
static bool read_percentage(const char *text, double *number)
{
    SCOPED(list_free) struct list parts = list_of_pieces(text, "/ ");
    double divisor = 1;
    if (!parts.count || parts.count > 2 || !text_to_number(parts.items[0], number) ||
        (parts.count == 2 && (!text_to_number(parts.items[1], &divisor) || divisor == 0)))
        return false;
    *number /= divisor;
    return true;
}

bool read_three_lines(const struct tool_answer *answer, struct check_result *result)
{
    SCOPED(drop_text) char *word = printed_line(answer->run, 0);
    SCOPED(drop_text) char *percentage = printed_line(answer->run, 2);
    result->message = printed_line(answer->run, 1);
    result->verdict = text_is(word, "OK") ? VERDICT_AC : VERDICT_WA;
    double number = 0;
    /* Sinol's interactors end as if by SIGPIPE when the solution has stopped talking. */
    if (!*word && answer->status == 128 + SIGPIPE && text_is(answer->run->role, "manager")) {
        free(result->message);
        result->message = xstrdup("the solution ended too early");
        return true;
    }
    if (!*word)
        refuse(answer->run, "OK or WRONG on standard output", word, result);
    else if (result->verdict == VERDICT_WA || !*percentage)
        return answer->status <= 2;
    else if (read_percentage(percentage, &number))
        give(result, (struct given_score){GIVEN_NUMBER, number});
    else
        refuse(answer->run, "a percentage on its third line", percentage, result);
    return answer->status <= 2;
}

bool read_score_file(const struct tool_answer *answer, struct check_result *result)
{
    const struct tool_run *run = answer->run;
    SCOPED(drop_text) char *written = tool_file(run, SCORE_NAME);
    result->message = tool_file(run, MESSAGE_NAME);
    if (!result->message)
        result->message = tool_reason(run);
    double points = 0;
    if (written && text_to_number(written, &points))
        give(result, (struct given_score){GIVEN_SHARE, points / run->points});
    else
        refuse(run, "points in its score file", written ? written : "", result);
    return answer->status == 0;
}
