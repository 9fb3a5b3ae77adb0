/* Running the input validators on a test. */
#include "jury/validate.h"

#include "base/clean_text.h"
#include "base/clock.h"
#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "compile/ending.h"

#include <signal.h>

#define OVERVIEW "overview.txt"

void validity_free(struct validity *validity)
{
    free(take_text(&validity->message));
}

/* What one run of a validator is given. */
struct call {
    struct list args, environment;
    struct buffer *overview; /* for testlib's log, or NULL */
};

static void drop_call(struct call *call)
{
    list_free(&call->args);
    list_free(&call->environment);
}

static bool pass_call(struct invocation *run, const struct call *call, int input, struct error *err)
{
    EACH (arg, call->args.items) {
        bool is_input = text_is(*arg, "{input}");
        if (is_input && !invoke_add_file(run, "input.txt", input, true, err))
            return false;
        invoke_add_args(run, LIST(is_input ? "input.txt" : *arg));
    }
    list_extend(&run->environment, call->environment.items);
    run->spec.environment = run->environment.items;
    return true;
}

static struct run_limits limits_for(const struct jury_programs *programs, off_t input_bytes)
{
    struct run_limits limits = invoke_tool_limits(0);
    if (programs->validator_time_us)
        limits.cpu_us =
            LESSER(limits.cpu_us, programs->validator_time_us + 4 * SECOND_US * input_bytes / MIB);
    return limits;
}

static bool run_validator(struct sandbox_pool *pool, const struct jury_programs *programs,
                          const struct tool *validator, const struct test *test,
                          const struct call *call, struct validity *validity, struct error *err)
{
    const struct program *program = jury_built(programs, &validator->source);
    SCOPED(drop_fd) int input = -1;
    SCOPED(invoke_free) struct invocation run = {.may_start_warm = true};
    if (!file_open(test->input, &input, err) ||
        !invoke_prepare(pool, program, SANDBOX_TOOL, limits_for(programs, fd_size(input)), &run,
                        err) ||
        !invoke_input_file(&run, input, true, err) ||
        /* A `run` script starts among its own files and what `build` made. */
        (!program->main && path_is_folder(validator->source.path) &&
         !invoke_add_folder(&run, program->folder, err)) ||
        (test->files && !invoke_add_folder(&run, test->files, err)) ||
        !pass_call(&run, call, input, err))
        return false;
    invoke_add_args(&run, test->args);
    invoke_add_args(&run, call->overview ? LIST("--testOverviewLogFileName", OVERVIEW) : NULL);
    if (!invoke_run(&run, err))
        return false;
    SCOPED(drop_fd) int log = call->overview ? sandbox_fetch(run.sandbox, OVERVIEW) : -1;
    if (log >= 0 && !fd_read(log, 0, MIB, call->overview))
        return fail(err, errno, "cannot read the validator's log");

    const struct run_facts *facts = &run.result.facts;
    if (facts->stop == STOP_NONE &&
        facts->exit_code == protocol_row(validator->protocol)->valid_input)
        return true;
    /* Many validators are a list of assertions. */
    bool objects = facts->stop == STOP_NONE && (!facts->signal || facts->signal == SIGABRT);
    validity->kind = objects ? INPUT_INVALID : VALIDATOR_BROKE;
    validity->objector = validator;
    validity->message = ending_errors(&run.result);
    if (!objects || !*validity->message) {
        free(validity->message);
        validity->message = ending_with_errors(&run.result, &run.spec.limits);
    }
    return true;
}

static bool follow_ctd(const struct jury_programs *programs, const struct tool *validator,
                       const struct test *test, struct validity *validity, struct error *err)
{
    SCOPED(buffer_free) struct buffer input = {0};
    struct run_limits limits = limits_for(programs, file_size(test->input));
    if (!clean_text_read(test->input, (size_t)limits.file_bytes, &input, err))
        return false;
    struct error why;
    enum ctd_outcome outcome =
        ctd_check(jury_find(programs, &validator->source)->ctd, &input, limits.cpu_us, &why);
    if (outcome == CTD_REFUSED)
        *validity = (struct validity){INPUT_INVALID, validator, xstrdup(why.text)};
    else if (outcome == CTD_PAST_LIMIT)
        *validity =
            (struct validity){VALIDATOR_BROKE, validator, xformat("met a limit: %s", why.text)};
    return true;
}

static bool consult(struct sandbox_pool *pool, const struct jury_programs *programs,
                    const struct tool *validator, const struct test *test, struct buffer *overview,
                    struct validity *validity, struct error *err)
{
    if (jury_find(programs, &validator->source)->is_ctd)
        return follow_ctd(programs, validator, test, validity, err);
    SCOPED(drop_call) struct call call = {.overview = overview};
    SCOPED(drop_text) char *stem = path_stem(validator->source.path);
    const char *name = validator->on_call ? validator->source.name : stem;
    for (size_t i = 0; i < test->validator_args_count && !validity->objector; i++) {
        const struct validator_args *entry = &test->validator_args[i];
        if (entry->validator && !text_is(entry->validator, name))
            continue;
        list_extend(&call.args, entry->args);
        list_extend(&call.environment, entry->environment);
        if (!validator->on_call)
            continue;
        if (!run_validator(pool, programs, validator, test, &call, validity, err))
            return false;
        drop_call(&call);
    }
    if (validator->on_call && (test->validator_args_count || !validator->args))
        return true;
    list_extend(&call.args, validator->on_call ? validator->args : NULL);
    return run_validator(pool, programs, validator, test, &call, validity, err);
}

bool validate_input(struct sandbox_pool *pool, const struct jury_programs *programs,
                    const struct test *test, struct validity *validity, struct error *err)
{
    const struct jury *jury = &programs->prepared->problem.jury;
    *validity = (struct validity){.kind = INPUT_VALID};
    for (size_t i = 0; i < jury->validator_count && !validity->objector; i++) {
        const struct program *program = jury_built(programs, &jury->validators[i].source);
        if (program && !consult(pool, programs, &jury->validators[i], test, NULL, validity, err))
            return false;
    }
    return true;
}

bool validate_overview(struct sandbox_pool *pool, const struct jury_programs *programs,
                       const struct tool *validator, const struct test *test, struct buffer *log,
                       struct error *err)
{
    SCOPED(validity_free) struct validity validity = {0};
    return consult(pool, programs, validator, test, log, &validity, err);
}

size_t validate_subtask_of(const struct problem *problem, const struct test *test)
{
    size_t group = test->sample ? 0 : test->group;
    while (group && !problem->groups[group].listed)
        group = problem->groups[group].parent;
    return group;
}

bool validate_subtasks(struct sandbox_pool *pool, const struct jury_programs *programs,
                       const char *input, struct subtask_tests *accepting, struct error *err)
{
    const struct problem *problem = &programs->prepared->problem;
    SCOPED(drop_memory) bool *asked = xcalloc(problem->group_count + 1, sizeof *asked);
    for (size_t i = 0; i < problem->test_count && jury_built_validators(programs); i++) {
        struct test test = problem->tests[i];
        size_t subtask = validate_subtask_of(problem, &test);
        SCOPED(validity_free) struct validity validity = {0};
        if (!subtask || asked[subtask])
            continue;
        asked[subtask] = true;
        test.input = input;
        if (!validate_input(pool, programs, &test, &validity, err))
            return false;
        if (validity.kind == INPUT_VALID)
            *PUSH(accepting->tests, accepting->count) = &problem->tests[i];
    }
    return true;
}
