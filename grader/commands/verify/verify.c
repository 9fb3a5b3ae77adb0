/* Verifying one problem. */
#include "commands/verify/verify.h"

#include "base/file.h"
#include "base/places.h"
#include "base/text.h"
#include "export/writer.h"

#include <pthread.h>
#include <sys/stat.h>

bool verify_scratch_file(const struct buffer *content, int *fd, struct error *err)
{
    return place_scratch_file(fd, err) && (fd_write(*fd, buffer_text(content), content->length) ||
                                           fail(err, errno, "cannot write a scratch file"));
}

struct sized_test {
    off_t size;
    const struct test *test;
};

static int compare_sizes(const void *left, const void *right)
{
    const struct sized_test *a = left, *b = right;
    if (a->size != b->size)
        return a->size < b->size ? -1 : 1;
    return ORDER(a->test, b->test);
}

const struct test **verify_by_size(const struct test *const *tests, size_t count)
{
    SCOPED(drop_memory) struct sized_test *sized = xcalloc(count + 1, sizeof *sized);
    for (size_t i = 0; i < count; i++) {
        struct stat status;
        bool known = tests[i]->input && stat(tests[i]->input, &status) == 0;
        sized[i] = (struct sized_test){known ? status.st_size : 0, tests[i]};
    }
    SORT(sized, count, compare_sizes);
    const struct test **sorted = xcalloc(count + 1, sizeof *sorted);
    for (size_t i = 0; i < count; i++)
        sorted[i] = sized[i].test;
    return sorted;
}

/* What contestants are given. Judging needs neither. */
static void report_missing_parts(struct verification *verification)
{
    const struct problem *problem = &verification->prepared.problem;
    bool has_sample =
        problem->kind != KIND_BATCH; /* the others often show theirs in the statement */
    for (size_t i = 0; i < problem->test_count; i++)
        has_sample |= problem->tests[i].sample;
    if (!has_sample)
        verify_report(verification, SEVERITY_NOTE, FINDING_NO_SAMPLE, problem->folder,
                      "it has no sample; put a small test in a folder named sample");
    SCOPED(writer_free) struct writer writer = {.problem = problem};
    struct statement *statements = NULL;
    if (!writer_find_statements(&writer, &statements))
        verify_report(verification, SEVERITY_NOTE, FINDING_NO_STATEMENT, problem->folder,
                      "it has no statement; add one, such as statement.md");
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
    report_missing_parts(&verification);
    verify_freshness(&verification);
    bool finished = verify_files(&verification) && verify_inputs(&verification) &&
                    verify_checker(&verification) && verify_solutions(&verification) &&
                    verify_reruns(&verification);
    verify_close_findings(&verification);
    if (!finished) {
        error_prefix(err, "%s", problem->id);
        return STATUS_JUDGE_ERROR;
    }
    *err->text = '\0';
    return status_of(&verification);
}
