/* Verifying one problem. */
#include "commands/verify/verify.h"

#include "base/file.h"
#include "base/places.h"
#include "base/text.h"

#include <pthread.h>

bool verify_scratch_file(const struct buffer *content, int *fd, struct error *err)
{
    return place_scratch_file(fd, err) && (fd_write(*fd, buffer_text(content), content->length) ||
                                           fail(err, errno, "cannot write a scratch file"));
}

static void drop_verification(struct verification *verification)
{
    prepared_problem_free(&verification->prepared);
    arena_free(&verification->arena);
    store_close(&verification->store);
}

/* A judge error that the checks of the jury's tools do not explain may be ours. */
static enum status status_of(const struct verification *verification)
{
    const struct results *results = verification->results;
    enum status status = STATUS_GOOD;
    for (size_t i = verification->first_finding; i < results->finding_count; i++) {
        const struct finding *finding = &results->findings[i];
        if (finding->severity != SEVERITY_ERROR)
            continue;
        if (finding->kind == FINDING_CHECKER_CRASH || finding->kind == FINDING_REJECTED_ANSWER ||
            finding->kind == FINDING_INVALID_INPUT)
            return STATUS_NOT_GOOD;
        status = GREATER(status, finding->kind == FINDING_JUDGE_ERROR ? STATUS_JUDGE_ERROR
                                                                      : STATUS_NOT_GOOD);
    }
    return status;
}

/* One at a time, as the readers' libraries need not be thread-safe. */
static bool load(const struct request *request, const char *operand,
                 struct prepared_problem *prepared, struct error *err)
{
    static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&mutex);
    bool loaded = command_load(request, operand, prepared, err);
    pthread_mutex_unlock(&mutex);
    return loaded;
}

enum status verify_problem(const struct request *request, const struct found_problem *item,
                           struct results *results, struct error *err)
{
    struct judge_options options = request->judging;
    SCOPED(drop_verification)
    struct verification verification = {.options = &options,
                                        .store = store_open(&options),
                                        .results = results,
                                        .first_finding = results->finding_count,
                                        .err = err};
    const struct problem *problem = &verification.prepared.problem;
    if (!load(request, item->operand, &verification.prepared, err))
        return STATUS_WRONG_CALL;
    if (item->id)
        verification.prepared.problem.id = item->id;
    if (!command_note_isolation(results, err))
        return STATUS_JUDGE_ERROR;
    if (!jury_prepare(&verification.prepared, &request->judging, err)) {
        error_prefix(err, "%s", problem->id);
        return STATUS_WRONG_CALL;
    }
    for (size_t i = 0; i < problem->warning_count; i++)
        verify_report_case(
            &verification,
            (struct case_of){problem->warnings[i].doubt ? SEVERITY_ERROR : SEVERITY_WARNING,
                             FINDING_PACKAGE, problem->warnings[i].file, NULL, NULL},
            "%s", problem->warnings[i].message);
    verify_freshness(&verification);
    bool finished = verify_files(&verification) && verify_inputs(&verification) &&
                    verify_checker(&verification) && verify_solutions(&verification);
    verify_close_findings(&verification);
    if (!finished) {
        error_prefix(err, "%s", problem->id);
        return STATUS_JUDGE_ERROR;
    }
    *err->text = '\0';
    return status_of(&verification);
}
