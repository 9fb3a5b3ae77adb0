/* Kattis's conventions: the exit status 42 or 43, and files in the feedback folder. */
#include "check/readers.h"

#include "base/text.h"

enum { ACCEPTED = 42, WRONG = 43 };

static void read_score(const struct tool_run *run, struct check_result *result)
{
    SCOPED(drop_text) char *points = tool_file(run, "score.txt");
    SCOPED(drop_text) char *share = tool_file(run, "score_multiplier.txt");
    const char *written = points ? points : share;
    if (!written)
        return;
    result->given.kind = points ? GIVEN_POINTS : GIVEN_SHARE;
    result->number = xstrdup(written);
    if (points && share)
        check_result_fail(result, "the validator wrote both score.txt and score_multiplier.txt");
    else if (!text_to_number(written, &result->given.value))
        check_result_fail(result, "the validator wrote the score \"%s\", which is no number",
                          written);
    else if (result->verdict == VERDICT_WA && !run->tool->scores_rejections)
        check_result_fail(result, "the validator wrote a score for an output that it rejected");
}

bool read_kattis(const struct tool_answer *answer, struct check_result *result)
{
    const struct tool_run *run = answer->run;
    if (answer->status != ACCEPTED && answer->status != WRONG)
        return false;
    result->verdict = answer->status == ACCEPTED ? VERDICT_AC : VERDICT_WA;
    result->public_message = tool_file(run, "teammessage.txt");
    result->message = tool_file(run, "judgemessage.txt");
    if (!result->message || !*result->message) {
        free(result->message);
        result->message =
            result->public_message ? xstrdup(result->public_message) : tool_reason(run);
    }
    read_score(run, result);
    return true;
}
