/* Starting processes for a submission's unit tests until the one that is asked for has a result. */
#include "judge/unit/session.h"

#include "judge/unit/process.h"
#include "judge/unit/self_test.h"

#include <pthread.h>
#include <string.h>

struct unit_session {
    pthread_mutex_t mutex;
    struct arena arena;
    struct unit_outcome *outcomes; /* as the problem's functions */
    const struct source *source;   /* if it is yet to be built for the unit tests */
    bool no_cache;
    struct program program; /* zeroed if the test run's will do */
};

struct unit_session *unit_session_new(const struct problem *problem, const struct source *source,
                                      bool no_cache)
{
    struct unit_session *session = xcalloc(1, sizeof *session);
    session->source = source && !source->unit_tests ? source : NULL;
    session->no_cache = no_cache;
    pthread_mutex_init(&session->mutex, NULL);
    session->outcomes = arena_alloc(&session->arena,
                                    problem->unit_tests.function_count * sizeof *session->outcomes);
    return session;
}

void unit_session_free(struct unit_session **session)
{
    if (!*session)
        return;
    pthread_mutex_destroy(&(*session)->mutex);
    program_free(&(*session)->program);
    arena_free(&(*session)->arena);
    free(*session);
    *session = NULL;
}

static struct unit_outcome *outcome_of(const struct unit_session *session,
                                       const struct problem *problem, const struct test *test)
{
    return &session->outcomes[test->unit - problem->unit_tests.functions];
}

static void want(struct unit_outcome *outcome)
{
    if (!outcome->settled)
        *outcome = (struct unit_outcome){.wanted = true};
}

/* A process has one set of limits. */
static void choose_tests(struct unit_session *session, const struct test_run *test_run, bool alone)
{
    const struct prepared_problem *prepared = test_run->prepared;
    const struct problem *problem = &prepared->problem;
    for (size_t i = 0; i < problem->unit_tests.function_count; i++)
        session->outcomes[i].wanted = session->outcomes[i].current = false;
    want(outcome_of(session, problem, test_run->test));
    for (size_t i = 0; !alone && i < problem->test_count; i++) {
        const struct test *test = &problem->tests[i];
        if (test->unit && (!prepared->chosen || prepared->chosen[i]) &&
            memcmp(&test->limits, &test_run->test->limits, sizeof test->limits) == 0)
            want(outcome_of(session, problem, test));
    }
}

static bool settle(struct unit_session *session, struct sandbox_pool *pool,
                   const struct test_run *test_run, bool alone, struct error *err)
{
    const struct problem *problem = &test_run->prepared->problem;
    while (!outcome_of(session, problem, test_run->test)->settled) {
        bool failed_to_load = false;
        choose_tests(session, test_run, alone);
        if (!unit_process_run(pool, test_run, session->outcomes, &session->arena, &failed_to_load,
                              err) ||
            (failed_to_load && !unit_self_test_passes(problem->unit_tests.framework, err)))
            return false;
    }
    return true;
}

static bool give_up(const struct error *err, struct arena *arena, struct test_result *result)
{
    *result = (struct test_result){.verdict = VERDICT_JE, .message = arena_text(arena, err->text)};
    return false;
}

static bool judge_in(struct unit_session *session, struct sandbox_pool *pool,
                     const struct test_run *test_run, bool alone, struct arena *arena,
                     struct test_result *result)
{
    struct error err;
    if (!settle(session, pool, test_run, alone, &err))
        return give_up(&err, arena, result);
    struct unit_outcome *outcome =
        outcome_of(session, &test_run->prepared->problem, test_run->test);
    outcome->asked_by = test_run->test;
    *result = test_result_copy(arena, &outcome->result);
    if (test_run->test->sample)
        result->public_message = result->message;
    if (!test_run->wants_evidence)
        result->evidence = NULL;
    return true;
}

static bool build(struct unit_session *session, const struct problem *problem, struct error *err)
{
    if (!session->source)
        return true;
    struct source source = *session->source;
    source.unit_tests = &problem->unit_tests;
    program_free(&session->program);
    if (!program_build(&source, (struct build_options){.no_cache = session->no_cache},
                       &session->program, err))
        return false;
    session->source = NULL;
    return true;
}

static bool judge_alone(struct sandbox_pool *pool, const struct test_run *test_run,
                        struct arena *arena, struct test_result *result)
{
    SCOPED(unit_session_free)
    struct unit_session *session = unit_session_new(&test_run->prepared->problem, NULL, false);
    return judge_in(session, pool, test_run, true, arena, result);
}

static bool judge_with_others(struct sandbox_pool *pool, struct test_run test_run,
                              struct arena *arena, struct test_result *result)
{
    const struct problem *problem = &test_run.prepared->problem;
    struct unit_session *session = test_run.session;
    struct error err;
    if (!build(session, problem, &err))
        return give_up(&err, arena, result);
    if (session->program.language)
        test_run.program = &session->program;
    if (!test_run.program->compiled) {
        const char *reason = "it does not compile with the unit tests";
        *result = (struct test_result){
            .verdict = VERDICT_CE,
            .message = arena_format(arena, "%s:\n%s", reason, test_run.program->message),
            .public_message = reason};
        return true;
    }
    return outcome_of(session, problem, test_run.test)->asked_by == test_run.test
               ? judge_alone(pool, &test_run, arena, result)
               : judge_in(session, pool, &test_run, false, arena, result);
}

bool unit_session_judge(struct sandbox_pool *pool, const struct test_run *test_run,
                        struct arena *arena, struct test_result *result)
{
    struct error err;
    if (!test_run->session && !problem_unit_tests_alone(&test_run->prepared->problem)) {
        error_set(&err, 0, "the program was not built for the unit tests");
        return give_up(&err, arena, result);
    }
    if (!test_run->session)
        return judge_alone(pool, test_run, arena, result);
    pthread_mutex_lock(&test_run->session->mutex);
    bool go_on = judge_with_others(pool, *test_run, arena, result);
    pthread_mutex_unlock(&test_run->session->mutex);
    return go_on;
}
