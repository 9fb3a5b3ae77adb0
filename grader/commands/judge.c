/* `grader judge PROBLEM SUBMISSION...` */
#include "commands/commands.h"

#include "commands/secrets.h"
#include "commands/selection.h"
#include "commands/test_data.h"
#include "judge/explain.h"
#include "judge/queue.h"
#include "package/archive.h"

static bool unpack_outputs(const struct request *request, struct source *source,
                           struct arena *arena, struct error *err)
{
    if (!source->is_outputs || !archive_is_one(source->path))
        return true;
    SCOPED(drop_text) char *folder = NULL;
    if (!archive_extract(source->path, &(struct unpacking){.encoding = request->encoding}, &folder,
                         err))
        return false;
    source->path = arena_text(arena, folder);
    return true;
}

/* A mistyped name should not cost the wait for the others. */
static bool check_submissions(const struct submission *submissions, size_t count, struct error *err)
{
    for (size_t i = 0; i < count; i++) {
        const struct language *language = NULL;
        if (!program_language(&submissions[i].source, &language, err))
            return false;
    }
    return true;
}

static void make_room_for_debugging(const struct request *request, struct submission *submissions,
                                    size_t count)
{
    EACH_IN (one, submissions, count) {
        const struct language *language = NULL;
        program_language(&one->source, &language, IGNORE_ERROR); /* the build reports it */
        one->limits = command_debug_limits(request, &one->prepared->problem, language);
    }
}

/* Where every test that ran is unjudged, none has failed; but only --test can have meant that. */
static enum status status_of(const struct request *request, const struct results *results)
{
    for (size_t i = 0; i < results->grading_count; i++) {
        if (results->gradings[i]->verdict != VERDICT_SKIP)
            return command_status(results);
    }
    return request->tests.count ? STATUS_GOOD : STATUS_WRONG_CALL;
}

enum status command_judge(const struct request *request, struct results *results, struct error *err)
{
    SCOPED(prepared_problem_free) struct prepared_problem prepared = {0};
    struct selection selection = {.fail_fast = request->judging.fail_fast};
    struct request asked = *request;
    asked.runs_unanswered = true;
    asked.judging.passing_errors = request->tests.count > 0;
    if (!command_load(&asked, request->operands[0], &prepared, err) ||
        !selection_make(request->tests.items, &prepared.problem, &selection, err))
        return STATUS_WRONG_CALL;
    size_t count = list_length(request->operands) - 1;
    SCOPED(drop_memory) struct submission *submissions = xcalloc(count, sizeof *submissions);
    for (size_t i = 0; i < count; i++) {
        submissions[i].prepared = &prepared;
        submissions[i].source = command_submission(request, &prepared, request->operands[i + 1]);
        selection_restrict(&selection, &submissions[i]);
        if (!unpack_outputs(request, &submissions[i].source, &results->arena, err))
            return STATUS_WRONG_CALL;
    }
    if (!check_submissions(submissions, count, err))
        return STATUS_WRONG_CALL;
    /* A time limit that is not stated is inferred from all the tests. */
    prepared.chosen = prepared.problem.limits.time_us ? selection.chosen : NULL;
    if (!command_prepare(request, &prepared, err))
        return command_note_isolation(results, err) ? STATUS_WRONG_CALL : STATUS_JUDGE_ERROR;
    command_add_warnings(&prepared.problem, results);
    if (request->build.debug)
        make_room_for_debugging(request, submissions, count);
    if (!queue_grade(submissions, count, &asked.judging, err))
        return STATUS_JUDGE_ERROR;
    for (size_t i = 0; i < count; i++) {
        submissions[i].grading->debug = request->build.debug;
        submissions[i].grading->url =
            arena_text(&submissions[i].grading->arena, prepared.problem.url);
        selection_conclude(&selection, submissions[i].grading);
        for (size_t at = 0; at < submissions[i].grading->test_count; at++)
            submissions[i].grading->tests[at].worth = prepared.problem.tests[at].points;
        test_data_keep(&prepared.problem, submissions[i].grading, results);
        results_add(results, submissions[i].grading);
    }
    if (request->explain || request->build.debug)
        explain_submissions(submissions, count, &request->judging, !request->explain);
    for (size_t i = 0; i < count; i++)
        secrets_hide(&prepared.problem, submissions[i].grading);
    return command_note_isolation(results, err) ? status_of(request, results) : STATUS_JUDGE_ERROR;
}
