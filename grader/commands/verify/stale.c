/* Verifying that the generated files in a package are what its recipe makes now. */
#include "commands/verify/verify.h"

#include "base/interrupt.h"
#include "jury/stale_check.h"

void verify_freshness(struct verification *verification)
{
    const struct problem *problem = &verification->prepared.problem;
    SCOPED(stale_check_free) struct stale_check check = {0};
    struct error err;
    if (!stale_check_take(&verification->prepared, verification->options, CHECK_STALE_TESTS, &check,
                          &err)) {
        if (!interrupted())
            verify_report(verification, SEVERITY_WARNING, FINDING_STALE_TEST, problem->folder,
                          "cannot tell whether its tests are up to date: %s", err.text);
        return;
    }
    for (size_t i = 0; i < check.fault_count; i++) {
        const struct stale_check_fault *fault = &check.faults[i];
        verify_report(verification, fault->broke ? SEVERITY_ERROR : SEVERITY_WARNING, fault->kind,
                      fault->file, "%s", fault->message);
    }
    for (size_t i = 0; i < check.change_count; i++) {
        if (check.changes[i].kind != CHANGE_ADD)
            verify_report(verification, SEVERITY_ERROR, FINDING_STALE_TEST, check.changes[i].place,
                          "%s; run `grader generate`", change_reason(&check.changes[i]));
    }
}
