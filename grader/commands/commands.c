/* What the commands have in common. */
#include "commands/commands.h"

#include "base/text.h"
#include "check/compare.h"
#include "class/folder.h"
#include "commands/store.h"
#include "judge/limits.h"
#include "jury/list_generator.h"
#include "jury/timing.h"
#include "package/package.h"
#include "sandbox/isolation.h"
#include "source/driver.h"

bool command_load(const struct request *request, const char *operand,
                  struct prepared_problem *prepared, struct error *err)
{
    struct load_options options = {.encoding = request->encoding,
                                   .interactive = request->overrides.interactor != NULL,
                                   .has_objective = request->overrides.objective != NULL,
                                   .sets_aside = request->runs_unanswered,
                                   .run_list_generator = list_generator_run,
                                   .context = &request->judging};
    return package_load_with(operand, options, &prepared->problem, err) &&
           command_override(request, prepared, err);
}

bool command_override(const struct request *request, struct prepared_problem *prepared,
                      struct error *err)
{
    struct problem *problem = &prepared->problem;
    problem_override_limits(problem, request->limits);
    if (request->tests.count)
        problem_settle(problem, DOUBT_TESTS);
    prepared->output_limit_fixed = request->limits.output_bytes != 0;
    if (!drivers_check_languages(&problem->drivers, err) ||
        !overrides_apply(&request->overrides, problem, err))
        return false;
    for (size_t i = 0; i < problem->test_count; i++) {
        if (!comparison_check(&problem->tests[i], err))
            return fail_in(err, "%s", problem->id);
    }
    return true;
}

struct source command_submission(const struct request *request, struct prepared_problem *prepared,
                                 const char *path)
{
    struct source source = submission_source(prepared, path, request->language);
    source.choices = &request->build;
    source.others = request->operands;
    source.problem = &prepared->problem;
    class_choose_program(&source, request->encoding, &prepared->problem.arena);
    return source;
}

struct limits command_debug_limits(const struct request *request, const struct problem *problem,
                                   const struct language *language)
{
    enum { TIME_FACTOR = 5, MEMORY_FACTOR = 2, SPARE_MIB = 256 };
    if (!request->build.debug || !language || !language->debug.sanitizer_flags)
        return (struct limits){0};
    struct limits usual = limits_widest(problem, language);
    return (struct limits){.time_us = request->limits.time_us ? 0 : TIME_FACTOR * usual.time_us,
                           .memory_bytes =
                               request->limits.memory_bytes
                                   ? 0
                                   : MEMORY_FACTOR * usual.memory_bytes + SPARE_MIB * MIB};
}

bool command_prepare(const struct request *request, struct prepared_problem *prepared,
                     struct error *err)
{
    struct judge_options options = request->judging;
    /* The runs that a time limit is inferred from are stored, so that it stays the same. */
    SCOPED(store_close)
    struct store *store = prepared->problem.limits.time_us ? NULL : store_open(&options);
    return (problem_beyond_doubt(&prepared->problem, err) &&
            jury_prepare(prepared, &options, err) && jury_check_fresh(prepared, &options, err) &&
            timing_infer(prepared, &options, err)) ||
           fail_in(err, "%s", prepared->problem.id);
}

void command_add_warnings(const struct problem *problem, struct results *results)
{
    enum { MOST_SHOWN = 10 }; /* verify shows more */
    for (size_t i = 0; i < problem->warning_count && i < MOST_SHOWN; i++)
        results_add_finding(results, (struct finding){.severity = SEVERITY_WARNING,
                                                      .kind = FINDING_PACKAGE,
                                                      .problem = problem->id,
                                                      .file = problem_short_path(
                                                          problem, problem->warnings[i].file),
                                                      .message = problem->warnings[i].message});
}

bool command_note_isolation(struct results *results, struct error *err)
{
    struct isolation isolation;
    if (!isolation_find(&isolation, err))
        return false;
    results->isolation = isolation_layers(&isolation);
    return true;
}

enum status command_status(const struct results *results)
{
    enum status status = STATUS_GOOD;
    for (size_t i = 0; i < results->grading_count; i++) {
        if (results->gradings[i]->verdict == VERDICT_JE)
            return STATUS_JUDGE_ERROR;
        if (!grading_is_full(results->gradings[i]))
            status = STATUS_NOT_GOOD;
    }
    return status;
}

enum status command_all_graded(const struct results *results)
{
    if (command_status(results) == STATUS_JUDGE_ERROR)
        return STATUS_JUDGE_ERROR;
    enum status status = STATUS_GOOD;
    for (size_t i = 0; i < results->finding_count; i++) {
        const struct finding *finding = &results->findings[i];
        if (finding->kind == FINDING_UNUSABLE_PROBLEM)
            return STATUS_WRONG_CALL;
        if (finding->severity == SEVERITY_ERROR)
            status = STATUS_NOT_GOOD;
    }
    return status;
}
