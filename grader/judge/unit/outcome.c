/* From the reports on a test's cases to its verdict and its share of the points. */
#include "judge/unit/outcome.h"

#include "base/text.h"

enum { LONGEST_MESSAGE = 2000 };

static const struct {
    const char *reason;
    enum verdict verdict;
    bool needs_reason; /* the framework's text does not say as much */
} failures[] = {
    [EVENT_FAIL] = {"an assertion failed", VERDICT_WA, false},
    [EVENT_ERROR] = {"it ended with an exception", VERDICT_RTE, false},
    [EVENT_MEMORY] = {"needed more than the memory limit", VERDICT_MLE, true},
    [EVENT_TIMEOUT] = {"took longer than the test allows", VERDICT_TLE, false},
    [EVENT_UNLOADED] = {"the tests could not import the submission", VERDICT_RTE, true},
    [EVENT_SKIP] = {"it was skipped, which earns nothing", VERDICT_WA, true},
};

void unit_outcome_fail(struct unit_outcome *outcome, enum verdict verdict, const char *message,
                       const char *public_message)
{
    if (outcome->failed++)
        return;
    outcome->result.verdict = verdict;
    outcome->result.message = message;
    outcome->result.public_message = public_message;
}

static const char *describe(enum unit_event event, const char *text, struct arena *arena)
{
    SCOPED(drop_text) char *excerpt = text_excerpt(text, strlen(text), LONGEST_MESSAGE);
    const char *shown = text_trim(excerpt), *reason = failures[event].reason;
    if (!*shown)
        return reason;
    return failures[event].needs_reason ? arena_format(arena, "%s: %s", reason, shown)
                                        : arena_text(arena, shown);
}

void unit_outcome_note(struct unit_outcome *outcome, enum unit_event event, const char *text,
                       struct arena *arena)
{
    if (event == EVENT_PASS)
        outcome->passed++;
    else if (event == EVENT_SHARE)
        outcome->has_share = text_to_number(text, &outcome->share);
    else
        unit_outcome_fail(outcome, failures[event].verdict,
                          outcome->failed ? NULL : describe(event, text, arena),
                          failures[event].reason);
}

void unit_outcome_settle(struct unit_outcome *outcome, struct arena *arena)
{
    struct test_result *result = &outcome->result;
    int cases = outcome->passed + outcome->failed;
    double share = outcome->has_share ? GREATER(LESSER(outcome->share, 1), 0)
                                      : (double)outcome->passed / GREATER(cases, 1);
    outcome->settled = true;
    if (!cases) {
        unit_outcome_fail(outcome, VERDICT_WA, "it had no cases to run", "it had no cases to run");
    } else if (!outcome->failed && share < 1) {
        const char *reason = arena_format(arena, "the test gave it %.4g%%", 100 * share);
        unit_outcome_fail(outcome, VERDICT_WA, reason, reason);
    } else if (outcome->failed && cases > 1) {
        const char *count = arena_format(arena, "%d of %d cases failed", outcome->failed, cases);
        result->message = arena_format(arena, "%s; %s", count, result->message);
        result->public_message = count;
    }
    if (!outcome->failed)
        result->verdict = VERDICT_AC;
    else if (share > 0)
        result->given = (struct given_score){GIVEN_SHARE, share};
}

void unit_outcome_cut_short(struct unit_outcome *outcome, enum verdict verdict, const char *message,
                            const char *public_message)
{
    outcome->failed = 0;
    unit_outcome_fail(outcome, verdict, message, public_message);
    outcome->settled = true;
}
