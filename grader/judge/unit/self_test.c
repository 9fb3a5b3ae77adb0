/* Running a framework's sample test against a submission with nothing in it. */
#include "judge/unit/self_test.h"

#include "base/clock.h"
#include "base/file.h"
#include "base/path.h"
#include "base/places.h"
#include "base/text.h"
#include "judge/unit/process.h"
#include "source/unit/listing.h"

#include <pthread.h>

static struct trial {
    const struct framework *framework;
    bool passed;
    struct error why_not;
} * trials;
static size_t trial_count;
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;

static void drop_prepared(struct prepared_problem *prepared)
{
    problem_free(&prepared->problem);
}

static bool try(const struct framework *framework, struct error *err)
{
    SCOPED(drop_text) char *folder = NULL;
    if (!place_scratch(&folder, err))
        return false;
    const struct text_file *sample = &framework->sample;
    SCOPED(drop_text) char *path = path_join(folder, sample->name);
    SCOPED(drop_text) char *submission = xformat("%s/empty%s", folder, path_extension(path));
    SCOPED(drop_prepared) struct prepared_problem prepared = {0};
    struct arena *arena = &prepared.problem.arena;
    struct unit_tests *tests = &prepared.problem.unit_tests;
    *tests = (struct unit_tests){
        framework->id, &(struct added_file){.path = path, .name = sample->name}, .file_count = 1};
    SCOPED(program_free) struct program program = {0};
    if (!file_write(path, sample->text, strlen(sample->text), err) ||
        !file_write(submission, "\n", 1, err) ||
        !unit_tests_list(tests, LIST(sample->name), arena, err) ||
        !program_build(&(struct source){.path = submission, .unit_tests = tests},
                       (struct build_options){.is_own = true}, &program, err))
        return false;
    if (!program.compiled)
        return fail(err, 0, "its sample test does not compile: %s", program.message);
    SCOPED(sandbox_pool_close) struct sandbox_pool pool = {0};
    struct test_run test_run = {
        .prepared = &prepared, .program = &program, .limits = {10 * SECOND_US, 256 * MIB, MIB}};
    struct unit_outcome outcome = {.wanted = true};
    return unit_process_run(&pool, &test_run, &outcome, arena, &(bool){false}, err) &&
           (outcome.result.verdict == VERDICT_AC ||
            fail(err, 0, "%s fails its sample test here: %s", framework->name,
                 outcome.result.message));
}

bool unit_self_test_passes(const char *id, struct error *err)
{
    const struct framework *framework = NULL;
    if (!framework_find(id, &framework, err))
        return false;
    pthread_mutex_lock(&mutex);
    size_t at = 0;
    while (at < trial_count && trials[at].framework != framework)
        at++;
    if (at == trial_count) {
        struct trial *trial = PUSH(trials, trial_count);
        trial->framework = framework;
        trial->passed = try(framework, &trial->why_not);
    }
    bool passed = trials[at].passed || fail(err, 0, "%s", trials[at].why_not.text);
    pthread_mutex_unlock(&mutex);
    return passed;
}
