/* `grader generate [PROBLEM...]` */
#include "commands/setting/setting.h"

#include "base/folder.h"
#include "base/interrupt.h"
#include "base/text.h"
#include "commands/setting/install.h"
#include "package/archive.h"
#include "package/find.h"
#include "report/formatting.h"

#include <sys/file.h>

enum { MOST_NAMED = 50 };

static enum status report_faults(const struct problem *problem, const struct stale_check *check,
                                 struct results *results)
{
    enum status status = STATUS_NOT_GOOD;
    for (size_t i = 0; i < check->fault_count; i++) {
        const struct stale_check_fault *fault = &check->faults[i];
        if (i < MOST_NAMED)
            setting_report(results, problem, SEVERITY_ERROR, fault->kind, NULL, "%s",
                           fault->message);
        status = fault->broke ? STATUS_JUDGE_ERROR : status;
    }
    setting_sum_up(results, problem->id, "nothing was written, because of %s",
                   format_count(check->fault_count, "error").text);
    return status;
}

static enum status report_stale(const struct problem *problem, const struct stale_check *check,
                                struct results *results)
{
    for (size_t i = 0; i < check->change_count && i < MOST_NAMED; i++)
        setting_report(results, problem, SEVERITY_ERROR, FINDING_STALE_TEST,
                       check->changes[i].place, "%s", change_reason(&check->changes[i]));
    setting_sum_up(results, problem->id, "%zu file%s out of date; run `grader generate`",
                   check->change_count, check->change_count == 1 ? " is" : "s are");
    return STATUS_NOT_GOOD;
}

static void report_changes(const struct problem *problem, const struct stale_check *check,
                           struct results *results)
{
    size_t counts[CHANGE_REMOVE + 1] = {0};
    for (size_t i = 0; i < check->change_count; i++)
        counts[check->changes[i].kind]++;
    if (check->change_count)
        setting_sum_up(results, problem->id, "%s added, %zu replaced and %zu removed, in %s",
                       format_count(counts[CHANGE_ADD], "file").text, counts[CHANGE_REPLACE],
                       counts[CHANGE_REMOVE],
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
    if (!command_load(request, operand, prepared, err) ||
        !folder_open(prepared->problem.folder, lock, err))
        return false;
    if (flock(*lock, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK)
        return true;
    while (flock(*lock, LOCK_EX | LOCK_NB) < 0 && errno == EWOULDBLOCK && !interrupted())
        usleep(20 * 1000);
    problem_free(&prepared->problem);
    return command_load(request, operand, prepared, err);
}

/* Sets `err` if it could not look at the tests. */
static enum status generate_problem(const struct request *request, const char *operand,
                                    struct results *results, struct error *err)
{
    SCOPED(prepared_problem_free) struct prepared_problem prepared = {0};
    SCOPED(stale_check_free) struct stale_check check = {0};
    SCOPED(drop_fd) int lock = -1;
    const struct problem *problem = &prepared.problem;
    if (!load_alone(request, operand, &prepared, &lock, err) || !check_writable(problem, err))
        return STATUS_WRONG_CALL;
    if (!command_note_isolation(results, err))
        return STATUS_JUDGE_ERROR;
    if (!jury_prepare_tools(&prepared, &request->judging, err) ||
        !stale_check_take(&prepared, &request->judging, CHECK_ALL_TESTS, &check, err)) {
        error_prefix(err, "%s", problem->id);
        return STATUS_WRONG_CALL;
    }
    *err->text = '\0';
    command_add_warnings(problem, results);
    for (size_t i = 0; i < check.skipped_count; i++)
        setting_report(results, problem, SEVERITY_WARNING, FINDING_SKIPPED_VALIDATOR,
                       check.skipped[i].file, "skipped: %s", check.skipped[i].message);
    if (!problem->jury.validator_count && !problem_unit_tests_alone(problem))
        setting_report(results, problem, SEVERITY_WARNING, FINDING_NO_VALIDATOR, NULL,
                       "it has no input validator, so its inputs are not checked");
    if (check.fault_count)
        return report_faults(problem, &check, results);
    if (request->setting.check && check.change_count)
        return report_stale(problem, &check, results);
    if (interrupted() || !install_changes(problem, &check, err))
        return STATUS_JUDGE_ERROR;
    stale_check_settle(problem, &check);
    report_changes(problem, &check, results);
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

enum status command_generate(const struct request *request, struct results *results,
                             struct error *err)
{
    SCOPED(list_free) struct list problems = {0};
    EACH (operand, request->operands) {
        if (!add_problems(request, *operand, &problems, err))
            return STATUS_WRONG_CALL;
    }
    if (problems.count == 1)
        return generate_problem(request, problems.items[0], results, err);
    enum status worst = STATUS_GOOD;
    for (size_t i = 0; i < problems.count && !interrupted(); i++) {
        struct error fault = {""};
        enum status status = generate_problem(request, problems.items[i], results, &fault);
        if (*fault.text)
            results_add_finding(results, (struct finding){.severity = SEVERITY_ERROR,
                                                          .kind = FINDING_UNUSABLE_PROBLEM,
                                                          .problem = problems.items[i],
                                                          .message = fault.text});
        worst = GREATER(worst, status);
    }
    return worst;
}
