/* `grader report RESULTS.json...` */
#include "workflow/workflow.h"

#include "report/report.h"

enum status workflow_report(const struct request *request, struct results *results,
                            struct error *err)
{
    results_free(results); /* the parts say which command and version they came from */
    return report_merge(request->operands, results, err) ? workflow_all_graded(results)
                                                         : STATUS_WRONG_CALL;
}
