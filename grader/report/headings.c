/* Findings under their headings. */
#include "report/headings.h"

#include "report/contents.h"
#include "report/formatting.h"

const char *heading_title(enum heading heading)
{
    static const char *const titles[HEADING_COUNT] = {[HEADING_FINDINGS] = "Findings",
                                                      [HEADING_NOT_GRADED] = "Not graded",
                                                      [HEADING_GRADEBOOK] = "Gradebook",
                                                      [HEADING_NOTES] = "Notes"};
    return titles[heading];
}

static enum heading heading_in_class(const struct finding *finding)
{
    if (finding->kind == FINDING_GRADEBOOK)
        return HEADING_GRADEBOOK;
    return finding_is_of_ungraded(finding) ? HEADING_NOT_GRADED : HEADING_NOTES;
}

struct results findings_under(const struct results *results, enum heading heading)
{
    struct results some = {0};
    bool of_class = results_hold(results, PART_CLASS);
    for (size_t i = 0; i < results->finding_count; i++) {
        if (heading == (of_class ? heading_in_class(&results->findings[i]) : HEADING_FINDINGS))
            results_add_finding(&some, results->findings[i]);
    }
    for (size_t i = 0; of_class && heading == HEADING_NOT_GRADED && i < results->grading_count;
         i++) {
        const struct grading *grading = results->gradings[i];
        if (grading->verdict != VERDICT_JE)
            continue;
        const char *message = arena_format(&some.arena, "JE: %s", grading_reason(grading));
        results_add_finding(&some,
                            (struct finding){SEVERITY_ERROR, FINDING_JUDGE_ERROR, grading->problem,
                                             grading->submission, message, grading->contestant});
    }
    return some;
}
