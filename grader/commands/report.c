/* `grader report RESULTS.json...` */
#include "commands/commands.h"

#include "report/report.h"
#include "commands/class_outputs.h"

enum status workflow_report(const struct request *request, struct results *results,
                            struct error *err)
{
    SCOPED(gradebook_free) struct gradebook book = {0};
    results_free(results); /* the parts say which command and version they came from */
    if (!hand_back_prepare(request, &book, err) || !report_merge(request->operands, results, err) ||
        !hand_back_weigh(request, results, err))
        return STATUS_WRONG_CALL;
    return hand_back_marks(request, &book, results);
}
