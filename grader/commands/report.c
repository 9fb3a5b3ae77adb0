/* `grader report RESULTS.json...` */
#include "commands/commands.h"

#include "commands/class_outputs.h"
#include "report/report.h"

enum status command_report(const struct request *request, struct results *results,
                           struct error *err)
{
    SCOPED(gradebook_free) struct gradebook book = {0};
    results_free(results); /* the parts say which command and version they came from */
    if (!class_outputs_prepare(request, &book, err) ||
        !report_merge(request->operands, results, err) ||
        !class_outputs_weigh(request, results, err) ||
        !class_outputs_penalise(request, &book, results, err))
        return STATUS_WRONG_CALL;
    return class_outputs_marks(request, &book, results);
}
