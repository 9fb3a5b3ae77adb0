/* Making a problem ready for judging. */
#include "jury/prepare.h"

#include "base/path.h"
#include "base/places.h"
#include "jury/generate.h"
#include "jury/stale_check.h"
#include "sandbox/host_limits.h"

enum { MANY_TESTS = 30 }; /* enough to pay for the time that it takes to read a larger tool */

static bool build_tools(struct prepared_problem *prepared, const struct judge_options *options,
                        struct error *err)
{
    const struct problem *problem = &prepared->problem;
    const struct {
        const char *role;
        const struct source *source;
        struct program *program;
    } tools[] = {
        {"checker", &problem->checker.source, &prepared->checker},
        {"interactor", &problem->interactor.source, &prepared->interactor},
        {"manager", &problem->manager.source, &prepared->manager},
        {"grader", &problem->grader, &prepared->grader},
    };
    SCOPED(jury_programs_free) struct jury_programs programs = {.prepared = prepared};
    for (size_t i = 0; i < COUNT_OF(tools); i++) {
        if (tools[i].source->path)
            jury_want(&programs, tools[i].source, tools[i].role)->runs_often =
                problem->test_count >= MANY_TESTS;
    }
    if (!jury_build(&programs, options, err))
        return false;
    for (size_t i = 0; i < COUNT_OF(tools); i++) {
        struct jury_program *built = jury_find(&programs, tools[i].source);
        if (built) {
            *tools[i].program = built->program;
            built->program = (struct program){0};
        }
    }
    return true;
}

static void keep_secrets(const struct problem *problem)
{
    if (place_cache()) /* otherwise the first build reports it */
        toolchain_keep_secret(place_cache());
    if (problem->folder)
        toolchain_keep_secret(problem->folder);
    if (problem->test_count && problem->tests[problem->test_count - 1].answer)
        toolchain_keep_secret(problem->tests[problem->test_count - 1].answer);
}

static bool check_memory_limits(const struct problem *problem, struct error *err)
{
    for (size_t i = 0; i < problem->test_count; i++) {
        const struct test *test = &problem->tests[i];
        for (size_t at = 0; at < test->language_limit_count; at++) {
            if (!host_can_hold_memory_to(test->language_limits[at].limits.memory_bytes, err))
                return false;
        }
        if (!host_can_hold_memory_to(test->limits.memory_bytes, err))
            return false;
    }
    return host_can_hold_memory_to(problem->limits.memory_bytes, err);
}

bool jury_prepare_tools(struct prepared_problem *prepared, const struct judge_options *options,
                        struct error *err)
{
    keep_secrets(&prepared->problem);
    return check_memory_limits(&prepared->problem, err) && build_tools(prepared, options, err);
}

bool jury_prepare(struct prepared_problem *prepared, const struct judge_options *options,
                  struct error *err)
{
    return jury_prepare_tools(prepared, options, err) && generate_missing(prepared, options, err);
}

bool jury_check_fresh(const struct prepared_problem *prepared, const struct judge_options *options,
                      struct error *err)
{
    const char *folder = prepared->problem.jury.tests_folder;
    SCOPED(drop_text) char *list = folder ? path_join(folder, GENERATED_LIST_NAME) : NULL;
    return !list || !path_is_file(list) ||
           stale_check_require(prepared, options, CHECK_FOR_JUDGING, err);
}

void prepared_problem_free(struct prepared_problem *prepared)
{
    program_free(&prepared->checker);
    program_free(&prepared->interactor);
    program_free(&prepared->manager);
    program_free(&prepared->grader);
    problem_free(&prepared->problem);
}

struct source submission_source(const struct prepared_problem *prepared, const char *path,
                                const char *language)
{
    return (struct source){.path = path,
                           .name = path,
                           .language = language,
                           .is_outputs = prepared->problem.kind == KIND_OUTPUT_ONLY,
                           .drivers = &prepared->problem.drivers,
                           .unit_tests = problem_unit_tests_alone(&prepared->problem),
                           .substitutions = prepared->problem.substitutions,
                           .substitutes_driver_only = true};
}
