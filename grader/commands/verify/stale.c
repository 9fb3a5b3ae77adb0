/* Verifying that the generated files in a package are what its recipe makes now. */
#include "commands/verify/verify.h"

#include "base/interrupt.h"
#include "jury/stale_check.h"

void verify_freshness(struct verification *verification)
{
    const struct problem *problem = &verification->prepared.problem;
    SCOPED(survey_free) struct survey survey = {0};
    struct error err;
    if (!survey_take(&verification->prepared, verification->options, SURVEY_STALE, &survey, &err)) {
        if (!interrupted())
            verify_report(verification, SEVERITY_WARNING, "stale-test", problem->folder,
                          "cannot tell whether its tests are up to date: %s", err.text);
        return;
    }
    for (size_t i = 0; i < survey.fault_count; i++)
        verify_report(verification, SEVERITY_WARNING, survey.faults[i].kind, survey.faults[i].file,
                      "%s", survey.faults[i].message);
    for (size_t i = 0; i < survey.change_count; i++) {
        if (survey.changes[i].kind != CHANGE_ADD)
            verify_report(verification, SEVERITY_WARNING, "stale-test", survey.changes[i].place,
                          "%s; run `grader generate`", change_reason(&survey.changes[i]));
    }
}
