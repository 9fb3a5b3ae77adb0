/* `grader generate [PROBLEM...]` */
#include "commands/setting/setting.h"

#include "base/folder.h"
#include "base/interrupt.h"
#include "base/path.h"
#include "base/text.h"
#include "package/archive.h"
#include "package/find.h"
#include "package/package.h"
#include "commands/setting/install.h"

#include <sys/file.h>

enum { MOST_NAMED = 50 };

static const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}

static enum status report_faults(const struct problem *problem, const struct survey *survey,
                                 struct results *results)
{
    enum status status = STATUS_NOT_GOOD;
    for (size_t i = 0; i < survey->fault_count; i++) {
        const struct survey_fault *fault = &survey->faults[i];
        if (i < MOST_NAMED)
            setting_report(results, problem, SEVERITY_ERROR, fault->kind, NULL, "%s",
                           fault->message);
        status = fault->broke ? STATUS_JUDGE_ERROR : status;
    }
    setting_sum_up(results, problem->id, "nothing was written, because of %zu error%s",
                   survey->fault_count, plural(survey->fault_count));
    return status;
}

static enum status report_stale(const struct problem *problem, const struct survey *survey,
                                struct results *results)
{
    for (size_t i = 0; i < survey->change_count && i < MOST_NAMED; i++)
        setting_report(results, problem, SEVERITY_ERROR, "stale-test", survey->changes[i].place,
                       "%s", change_reason(&survey->changes[i]));
    setting_sum_up(results, problem->id, "%zu file%s out of date; run `grader generate`",
                   survey->change_count, survey->change_count == 1 ? " is" : "s are");
    return STATUS_NOT_GOOD;
}

static void report_changes(const struct problem *problem, const struct survey *survey,
                           struct results *results)
{
    size_t counts[CHANGE_REMOVE + 1] = {0};
    for (size_t i = 0; i < survey->change_count; i++)
        counts[survey->changes[i].kind]++;
    if (survey->change_count)
        setting_sum_up(results, problem->id,
                       "%zu file%s added, %zu replaced and %zu removed, in %s", counts[CHANGE_ADD],
                       plural(counts[CHANGE_ADD]), counts[CHANGE_REPLACE], counts[CHANGE_REMOVE],
                       problem_short_path(problem, problem->jury.tests_folder));
    else
        setting_sum_up(results, problem->id, "%zu test%s up to date", problem->test_count,
                       problem->test_count == 1 ? " is" : "s are");
}

static bool check_writable(const struct problem *problem, struct error *err)
{
    if (problem->jury.recipe_error)
        return fail(err, 0, "%s", problem->jury.recipe_error);
    for (size_t i = 0; i < problem->test_count; i++) {
        const struct test *test = &problem->tests[i];
        if ((!test->input && !(test->recipe && test->recipe->input_place)) ||
            (!test->answer && !(test->recipe && test->recipe->answer_place)))
            return fail(err, 0,
                        "%s: the test %s has no place for its files; `judge` and `verify` make "
                        "them in the cache, and `grader export` writes them out",
                        problem->id, test->name);
    }
    return true;
}

/* Of two at once in one problem, the second waits, and then reads the problem anew. */
static bool load_alone(const struct request *request, const char *operand,
                       struct prepared_problem *prepared, int *lock, struct error *err)
{
    if (!workflow_load(request, operand, prepared, err) ||
        !folder_open(prepared->problem.folder, lock, err))
        return false;
    if (flock(*lock, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK)
        return true;
    while (flock(*lock, LOCK_EX | LOCK_NB) < 0 && errno == EWOULDBLOCK && !interrupted())
        usleep(20 * 1000);
    problem_free(&prepared->problem);
    return workflow_load(request, operand, prepared, err);
}

/* Sets `err` if it could not look at the tests. */
static enum status generate_problem(const struct request *request, const char *operand,
                                    struct results *results, struct error *err)
{
    SCOPED(prepared_problem_free) struct prepared_problem prepared = {0};
    SCOPED(survey_free) struct survey survey = {0};
    SCOPED(drop_fd) int lock = -1;
    const struct problem *problem = &prepared.problem;
    if (!load_alone(request, operand, &prepared, &lock, err) || !check_writable(problem, err))
        return STATUS_WRONG_CALL;
    if (!workflow_note_isolation(results, err))
        return STATUS_JUDGE_ERROR;
    if (!jury_prepare_tools(&prepared, &request->judging, err) ||
        !survey_take(&prepared, &request->judging, SURVEY_ALL, &survey, err)) {
        error_prefix(err, "%s", problem->id);
        return STATUS_WRONG_CALL;
    }
    *err->text = '\0';
    workflow_add_remarks(problem, results);
    for (size_t i = 0; i < survey.skipped_count; i++)
        setting_report(results, problem, SEVERITY_WARNING, "skipped-validator",
                       survey.skipped[i].file, "skipped: %s", survey.skipped[i].message);
    if (!problem->jury.validator_count)
        setting_report(results, problem, SEVERITY_WARNING, "no-validator", NULL,
                       "it has no input validator, so its inputs are not checked");
    if (survey.fault_count)
        return report_faults(problem, &survey, results);
    if (request->setting.check && survey.change_count)
        return report_stale(problem, &survey, results);
    if (interrupted() || !install_changes(problem, &survey, err))
        return STATUS_JUDGE_ERROR;
    survey_settle(problem, &survey);
    report_changes(problem, &survey, results);
    return STATUS_GOOD;
}

static bool add_problems(const struct request *request, const char *operand, struct list *problems,
                         struct error *err)
{
    SCOPED(found_problems_free) struct found_problems found = {0};
    if (archive_is_one(operand) && !request->setting.check)
        return fail(err, 0, "%s is an archive, and tests cannot be written into it; unpack it",
                    operand);
    if (!package_find(operand, request->encoding, &found, err))
        return false;
    size_t before = problems->count;
    for (size_t i = 0; found.is_contest && i < found.count; i++) {
        if (!found.items[i].doubtful)
            list_add(problems, found.items[i].operand);
    }
    if (problems->count == before)
        list_add(problems, operand);
    return true;
}

enum status workflow_generate(const struct request *request, struct results *results,
                              struct error *err)
{
    SCOPED(list_free) struct list problems = {0};
    EACH (operand, request->operands) {
        if (!add_problems(request, *operand, &problems, err))
            return STATUS_WRONG_CALL;
    }
    if (!problems.count && package_has_manifest("."))
        list_add(&problems, ".");
    if (!problems.count && !package_list_bundled(&problems, err))
        return STATUS_WRONG_CALL;
    if (problems.count == 1)
        return generate_problem(request, problems.items[0], results, err);
    enum status worst = STATUS_GOOD;
    for (size_t i = 0; i < problems.count && !interrupted(); i++) {
        struct error fault = {""};
        enum status status = generate_problem(request, problems.items[i], results, &fault);
        if (*fault.text)
            results_add_finding(results, (struct finding){.severity = SEVERITY_ERROR,
                                                          .kind = UNUSABLE_PROBLEM,
                                                          .problem = problems.items[i],
                                                          .message = fault.text});
        worst = GREATER(worst, status);
    }
    return worst;
}
