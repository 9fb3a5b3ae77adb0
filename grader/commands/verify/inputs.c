/* Verifying the inputs with the input validators, and the validators with inputs that are bad. */
#include "commands/verify/verify.h"

#include "base/clean_text.h"
#include "base/text.h"
#include "commands/verify/corrupt.h"
#include "commands/verify/stored.h"
#include "judge/workers.h"

/* One input, and the first objection to it. */
struct inspection {
    struct test test;
    bool must_fail;
    const struct corruption *corruption; /* that made it from a test's input, or NULL */
    int fd;                              /* of what the corruption made */
    struct validity validity;
};

struct inspector {
    struct arena arena;
    struct store *store;
    struct jury_programs programs;
    struct inspection *inspections;
    size_t count;
};

static void drop_inspector(struct inspector *inspector)
{
    jury_programs_free(&inspector->programs);
    for (size_t i = 0; i < inspector->count; i++) {
        validity_free(&inspector->inspections[i].validity);
        drop_fd(&inspector->inspections[i].fd);
    }
    arena_free(&inspector->arena);
}

static bool build_validators(struct verification *verification, struct jury_programs *programs)
{
    jury_want_validators(programs, true);
    if (!jury_build(programs, verification->options, verification->err))
        return false;
    for (size_t i = 0; i < programs->count; i++) {
        const struct jury_program *item = programs->items[i];
        if (item->state == BUILD_SKIPPED)
            verify_report(verification, SEVERITY_WARNING, FINDING_SKIPPED_VALIDATOR,
                          item->source->path, "skipped: %s", item->reason.text);
        else if (item->state == BUILD_FAILED)
            verify_report(verification, SEVERITY_ERROR, FINDING_BROKEN_VALIDATOR,
                          item->source->path, "%s", item->reason.text);
    }
    return true;
}

static struct inspection *add_inspection(struct inspector *inspector, const struct test *test,
                                         bool must_fail)
{
    struct inspection *added =
        ARENA_PUSH(&inspector->arena, inspector->inspections, inspector->count);
    *added = (struct inspection){.test = *test, .must_fail = must_fail, .fd = -1};
    return added;
}

/* Corrupts the first small input that the corruption applies to. */
static bool add_corrupted(const struct problem *problem, const struct corruption *corruption,
                          struct inspector *inspector, struct error *err)
{
    enum { MOST_TRIED = 20 };
    for (size_t i = 0; i < problem->test_count && i < MOST_TRIED; i++) {
        SCOPED(buffer_free) struct buffer good = {0};
        SCOPED(buffer_free) struct buffer corrupted = {0};
        if (!clean_text_read(problem->tests[i].input, MIB, &good, IGNORE_ERROR) ||
            !corruption->corrupt(buffer_text(&good), corruption->detail, &corrupted))
            continue;
        struct inspection *added = add_inspection(inspector, &problem->tests[i], true);
        added->corruption = corruption;
        if (!verify_scratch_file(&corrupted, &added->fd, err))
            return false;
        added->test.input = arena_format(&inspector->arena, "/proc/self/fd/%d", added->fd);
        break;
    }
    return true;
}

static bool inspect(void *context, struct sandbox_pool *pool, size_t index, struct error *err)
{
    const struct inspector *inspector = context;
    struct inspection *inspection = &inspector->inspections[index];
    return stored_validate_input(inspector->store, pool, &inspector->programs, &inspection->test,
                                 &inspection->validity, err) ||
           fail_in(err, "validating %s", inspection->test.name);
}

static void report(struct verification *verification, const struct inspector *inspector,
                   const struct inspection *inspection)
{
    const struct test *test = &inspection->test;
    const struct tool *objector = inspection->validity.objector;
    const char *file = verify_file_of(verification, test, test->input);
    if (inspection->must_fail == (objector != NULL))
        return;
    const char *said = inspection->validity.message;
    struct case_of error = {SEVERITY_ERROR, FINDING_VALIDATION_CASE, file, NULL, test->name};
    if (objector) {
        error.kind = inspection->validity.kind == INPUT_INVALID ? FINDING_INVALID_INPUT
                                                                : FINDING_BROKEN_VALIDATOR;
        error.cause = verify_gist(verification, objector->source.name, said);
    }
    if (inspection->corruption)
        verify_report_case(verification,
                           (struct case_of){SEVERITY_WARNING, FINDING_LENIENT_VALIDATOR,
                                            inspector->programs.items[0]->source->path, "",
                                            inspection->corruption->description},
                           "no validator rejects %s (tried with %s)",
                           inspection->corruption->description, test->name);
    else if (!objector)
        verify_report_case(verification, error,
                           "it is filed as an invalid input, but no validator rejects it");
    else if (inspection->validity.kind == INPUT_INVALID)
        verify_report_case(verification, error, "%s rejects the input of %s:%s%s",
                           objector->source.name, test->name, strchr(said, '\n') ? "\n" : " ",
                           said);
    else
        verify_report_case(verification, error, "on the input of %s, the validator %s %s",
                           test->name, objector->source.name, said);
}

bool verify_inputs(struct verification *verification)
{
    const struct problem *problem = &verification->prepared.problem;
    const struct judge_options *options = verification->options;
    SCOPED(drop_inspector)
    struct inspector inspector = {.store = verification->store,
                                  .programs.prepared = &verification->prepared};
    if (!problem->jury.validator_count && !problem_unit_tests_alone(problem))
        verify_report(verification, SEVERITY_WARNING, FINDING_NO_VALIDATOR, problem->folder,
                      "it has no input validator, so its inputs are not checked");
    if (!build_validators(verification, &inspector.programs))
        return false;
    size_t built = jury_built_validators(&inspector.programs);
    if (!built)
        return verify_subtasks(verification, &inspector.programs);
    if (options->progress)
        options->progress("validating inputs", 0, 0);
    for (size_t i = 0; i < problem->test_count; i++)
        add_inspection(&inspector, &problem->tests[i], false);
    /* A validator that was skipped may be the one that would object. */
    bool complete = built == problem->jury.validator_count;
    for (size_t i = 0; i < problem->jury.validation_case_count; i++) {
        const struct validation_case *own = &problem->jury.validation_cases[i];
        if (own->kind == CASE_INVALID_INPUT ? complete : !own->any_input)
            add_inspection(&inspector, &own->test, own->kind == CASE_INVALID_INPUT);
    }
    for (const struct corruption *row = input_corruptions; complete && row->description; row++) {
        if (!add_corrupted(problem, row, &inspector, verification->err))
            return false;
    }
    if (!workers_each(options->jobs, inspector.count, inspect, &inspector, verification->err))
        return false;
    for (size_t i = 0; i < inspector.count; i++)
        report(verification, &inspector, &inspector.inspections[i]);
    return verify_subtasks(verification, &inspector.programs);
}
