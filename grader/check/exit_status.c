/* Conventions in which the exit status is the verdict, as in HUSTOJ and DMOJ. */
#include "check/readers.h"

#include "base/text.h"

enum { PARTIAL = 7 };

bool read_status(const struct tool_answer *answer, struct check_result *result)
{
    result->verdict = answer->status == 0 ? VERDICT_AC : VERDICT_WA;
    result->message = tool_reason(answer->run);
    return true;
}

bool read_zero_or_one(const struct tool_answer *answer, struct check_result *result)
{
    return read_status(answer, result) && answer->status <= 1;
}

/* The first two words of `text` as a numerator and a denominator. */
static bool read_share(const char *text, double *share)
{
    SCOPED(drop_text) char *start = xstrndup(text, 100);
    SCOPED(list_free) struct list words = list_of_pieces(start, BLANKS "/");
    double whole = 0;
    if (words.count < 2 || !text_to_number(words.items[0], share) ||
        !text_to_number(words.items[1], &whole) || whole <= 0)
        return false;
    *share /= whole;
    return true;
}

bool read_fraction(const struct tool_answer *answer, struct check_result *result)
{
    if (read_zero_or_one(answer, result) || answer->status != PARTIAL)
        return answer->status <= 1;
    /* Of several such lines the lowest counts, so that a quoted one cannot raise the score. */
    SCOPED(list_free) struct list lines = list_of_pieces(buffer_text(&answer->run->errors), "\n");
    EACH (line, lines.items) {
        double share = 0;
        if (text_starts(*line, "partial ") && read_share(*line + strlen("partial "), &share) &&
            (!result->given.kind || share < result->given.value))
            result->given = (struct given_score){GIVEN_SHARE, share};
    }
    result->verdict = VERDICT_AC;
    return result->given.kind != GIVEN_NONE;
}

bool read_ratio(const struct tool_answer *answer, struct check_result *result)
{
    const char *printed = buffer_text(&answer->run->printed);
    double share = 0;
    bool known = read_zero_or_one(answer, result);
    if (known && read_share(printed, &share) && share > 0 &&
        (answer->status == 0 || !output_has(answer, printed, strlen(printed)))) {
        result->verdict = VERDICT_AC;
        result->given = (struct given_score){GIVEN_SHARE, share};
    }
    return known;
}
