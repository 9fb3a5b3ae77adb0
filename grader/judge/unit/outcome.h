/* What is known of one unit test of a submission, and the result that follows from it. */
#pragma once

#include "judge/unit/channel.h"
#include "model/results.h"

/* Its messages say why it failed, with and without the test's values. */
struct unit_outcome {
    bool wanted;  /* of the process that is running */
    bool current; /* that process is at it */
    bool settled;
    const struct test *asked_by; /* the last test whose result it gave */

    int passed, failed; /* cases */
    bool has_share;
    double share;
    struct test_result result;
};

/* These keep their strings in `arena`. Of several failures, the first is the one that is shown. */
void unit_outcome_note(struct unit_outcome *outcome, enum unit_event event, const char *text,
                       struct arena *arena);
void unit_outcome_fail(struct unit_outcome *outcome, enum verdict verdict, const char *message,
                       const char *public_message);
/* After its last case. */
void unit_outcome_settle(struct unit_outcome *outcome, struct arena *arena);
/* When it did not get that far: it earns nothing, whatever its earlier cases did. */
void unit_outcome_cut_short(struct unit_outcome *outcome, enum verdict verdict, const char *message,
                            const char *public_message);
