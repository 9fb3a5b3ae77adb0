/* Results made by hand for the tests of reports. */
#include "tests/report/example.h"

#include "base/clock.h"
#include "tests/support/fixture.h"
#include "tests/support/suite.h"

#include <signal.h>

struct results *example_results(const char *command)
{
    struct results *results = arena_alloc(test_arena(), sizeof *results);
    results->command = command;
    results->version = "1.2.3";
    results->isolation = arena_list(test_arena(), LIST("seccomp", "landlock"));
    return results;
}

struct grading *example_grading(struct results *results, const char *contestant,
                                const char *problem, enum verdict verdict, double score)
{
    struct arena *arena = test_arena();
    struct grading *grading = arena_alloc(arena, sizeof *grading);
    *grading = (struct grading){
        .problem = problem,
        .submission = text("%s/%s.c", contestant ? contestant : ".", problem),
        .contestant = contestant,
        .language = "c",
        .verdict = verdict,
        .score = score,
        .max_score = 100,
        .cpu_us = 31400,
        .memory_bytes = 3456 * KIB,
        .limits = {2 * SECOND_US, 256 * MIB, 64 * MIB},
        .tests = arena_alloc(arena, 3 * sizeof *grading->tests),
        .test_count = 3,
    };
    grading->tests[0] = (struct test_result){
        .name = "sample/1", .verdict = VERDICT_AC, .sample = true, .ran = true, .cpu_us = 600};
    grading->tests[1] = (struct test_result){.name = "secret/1",
                                             .verdict = verdict,
                                             .ran = true,
                                             .cpu_us = 31400,
                                             .wall_us = 40001,
                                             .memory_bytes = 3456 * KIB,
                                             .message = verdict == VERDICT_AC ? NULL : "wanted 5"};
    grading->tests[2] = (struct test_result){.name = "secret/2"};
    *ARENA_PUSH(arena, results->gradings, results->grading_count) = grading;
    if (contestant && !results_find_problem(results, problem))
        *ARENA_PUSH(arena, results->problems, results->problem_count) =
            (struct set_problem){problem, 100, .weight = 100};
    return grading;
}

struct results *example_hostile(const char *command)
{
    static const struct excerpt excerpt = {HOSTILE, 7, true, true, 4, 9};
    static struct evidence evidence;
    evidence = (struct evidence){excerpt.text, excerpt, excerpt, excerpt, excerpt, excerpt};
    static const char *const required[] = {HOSTILE, NULL};
    static struct group_result group = {HOSTILE, VERDICT_RTE, 1.0 / 3, 7, required};
    static struct finding finding = {SEVERITY_ERROR, FINDING_PACKAGE, HOSTILE,
                                     HOSTILE,        HOSTILE,         HOSTILE};
    static struct timing timing = {HOSTILE, 2000000, 1000000, HOSTILE, HOSTILE,
                                   31000,   4000001, false,   true,    HOSTILE};
    static struct counterexample found;
    found =
        (struct counterexample){HOSTILE,          HOSTILE, HOSTILE, HOSTILE, HOSTILE, VERDICT_WA,
                                5000000000000001, 3,       excerpt, excerpt, {0}};

    struct results *results = example_results(command);
    results->isolation = arena_list(test_arena(), LIST(HOSTILE));
    results->findings = &finding;
    results->timings = &timing;
    results->finding_count = results->timing_count = 1;
    results->counterexample = &found;
    results->stress_runs = 312;
    struct grading *grading = example_grading(results, HOSTILE, HOSTILE, VERDICT_RTE, 12.5);
    grading->submission = grading->language = grading->expected = HOSTILE;
    grading->message = grading->compile_message = HOSTILE;
    grading->reused = true;
    grading->groups = &group;
    grading->group_count = 1;
    struct test_result *test = &grading->tests[1];
    test->name = HOSTILE "/" HOSTILE;
    test->message = test->public_message = HOSTILE;
    test->evidence = &evidence;
    test->exit_code = -1;
    test->signal = SIGSEGV;
    test->score = 0.25;
    return results;
}

const char *saved(const struct results *results, const char *name)
{
    struct error err;
    ASSERT_OK(report_save(results, name, &err));
    return get(name);
}

const char *shown(const struct results *results, struct terminal_style style)
{
    FILE *out = fopen("terminal.txt", "we");
    ck_assert_ptr_nonnull(out);
    report_terminal(results, style, out);
    ck_assert_int_eq(fclose(out), 0);
    return get("terminal.txt");
}
