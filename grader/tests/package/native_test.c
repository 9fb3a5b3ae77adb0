/* problem.json. */
#include "base/clock.h"
#include "base/text.h"
#include "package/package.h"
#include "tests/support/packages.h"
#include "tests/support/suite.h"

START_TEST(an_empty_manifest_finds_everything_by_convention)
{
    put_tests("p/tests", LIST("sample/1", "secret/1"));
    const struct problem *problem =
        load(TREE("p", "problem.json", UTF8_BOM "{\r\n}\r\n", "checker.cpp", "", "checker", "",
                  "validator.py", "", "generator.c", "", "generator.h", "",
                  "solutions/accepted/a.c", "", "solutions/accepted/reference.py", ""));
    ck_assert_str_eq(problem->title, "p");
    ck_assert_str_eq(test_names(problem), "sample/1 secret/1");
    ck_assert_str_eq(problem->checker.source.path, here("p/checker.cpp"));
    ck_assert_str_eq(problem->jury.validators[0].source.name, "validator.py");
    ck_assert_str_eq(problem->jury.generator.name, "generator.c");
    ck_assert_str_eq(problem->jury.main_solution->source.name, "accepted/reference.py");
    ck_assert_int_eq(problem->limits.time_us, 2 * SECOND_US);
    ck_assert_int_eq(problem->limits.memory_bytes, 256 * MIB);
    ck_assert_int_eq(problem->limits.output_bytes, 64 * MIB);
    ck_assert(!problem->scored);
}

START_TEST(subtasks_are_read_in_the_order_given)
{
    put_tests("p", LIST("sample/1", "secret/easy/1", "secret/big/1", "secret/big/2", "secret/x"));
    const struct problem *problem = load(
        TREE("p", "solutions/wrong_answer/w.c", "", "problem.json",
             "{\"subtasks\": [{\"name\": \"easy\", \"points\": 30},"
             "{\"name\": \"big\", \"points\": 70, \"scoring\": \"sum\", \"requires\": [\"easy\"]}],"
             "\"scores\": {\"wrong_answer/w.c\": [30, 65], \"gone.c\": 1}}"));
    ck_assert_str_eq(test_names(problem),
                     "sample/1 secret/easy/1 secret/big/1 secret/big/2 secret/x");
    ck_assert_double_eq(problem->groups[0].max_score, 100);
    ck_assert_double_eq(problem->tests[2].points, 35);
    ck_assert_str_eq(joined(problem->tests[2].validator_args->args), "--group big");
    ck_assert_str_eq(problem->groups[group_named(problem, "secret/big")->required[0]].name,
                     "secret/easy");
    ck_assert_double_eq(problem->jury.solutions[0].expectations[1].most_score, 65);
    ASSERT_HAS(warnings(problem), "in no subtask");
    ASSERT_HAS(warnings(problem), "gone.c");
}

START_TEST(comparison_and_files_are_read)
{
    put_tests("p", LIST("1"));
    const struct problem *problem =
        load(TREE("p", "problem.json",
                  "{\"time_limit\": 0.25, \"relative_tolerance\": 1e-4, \"ignore_case\": true,"
                  "\"input_file\": \"sum.in\", \"output_file\": \"sum.out\"}"));
    struct comparison comparison = problem->tests[0].comparison;
    ck_assert(comparison.numeric && comparison.ignore_case && !comparison.exact_space);
    ck_assert_double_eq(comparison.relative_tolerance, 1e-4);
    ck_assert_double_eq(comparison.absolute_tolerance, 0);
    ck_assert_int_eq(problem->limits.time_us, 250 * MS_US);
    ck_assert_str_eq(problem->output_file, "sum.out");
}

START_TEST(an_interactive_problem_needs_no_answers)
{
    const struct problem *problem = load(TREE("p", "1.in", "", "interactor.c", "", "problem.json",
                                              "{\"protocol\": \"kattis\", \"passes\": 3}"));
    ck_assert_int_eq(problem->interactor.protocol, PROTOCOL_KATTIS);
    ck_assert_int_eq(problem->most_passes, 3);
    ck_assert_str_eq(get(problem->tests[0].answer), "");
}

static const char *const faults[][2] = {
    {"{\"format\": 2, \"novel\": 1}", "format 2, and this grader reads up to 1"},
    {"{\"time_limit\": 1,}", "line 1: not valid JSON"},
    {"[]", "expected an object"},
    {"{\"timelimit\": 1}", "unknown key \"timelimit\""},
    {"{\"time_limit\": \"1\"}", "\"time_limit\" must be a number"},
    {"{\"time_limit\": 0}", "\"time_limit\" must be a number"},
    {"{\"checker\": \"gone.c\"}", "gone.c does not exist"},
    {"{\"tests\": \"../..\"}", "leads outside"},
    {"{\"tests\": \"/\"}", "a path from the problem's folder"},
    {"{\"protocol\": \"cms\"}", "one of testlib, kattis"},
    {"{\"passes\": 2}", "needs an interactor"},
    {"{\"output_file\": \"../x\"}", "bare file name"},
    {"{\"subtasks\": [{\"name\": \"2\", \"points\": 1}]}", "put them in secret/2/"},
    {"{\"subtasks\": [{\"name\": \"1\"}]}", "needs a \"name\" and \"points\""},
    {"{\"subtasks\": [{\"name\": \"1\", \"points\": 1, \"requires\": [\"1\"]}]}", "no earlier"},
    {"{\"scores\": {\"a.c\": \"5\"}}", "must be a number"},
};

START_TEST(faults_name_the_manifest_and_the_cause)
{
    put_tests("contest/p", LIST("secret/1/a"));
    const char *error = load_error(TREE("contest/p", "problem.json", faults[_i][0]));
    ASSERT_HAS(error, "p/problem.json: ");
    ASSERT_HAS(error, faults[_i][1]);
}

START_TEST(bundled_problems_load_by_id)
{
    struct error err;
    SCOPED(list_free) struct list ids = {0};
    ASSERT_OK(package_list_bundled(&ids, &err));
    ck_assert_str_eq(joined(ids.items), "clock-gallery heartbeat time-zones");
    put("heartbeat", "a program that someone compiled here");
    EACH (id, ids.items) {
        const struct problem *problem = load(*id);
        ck_assert_str_eq(problem->jury.main_solution->source.name, "accepted/reference.c");
        ck_assert_str_eq(warnings(problem), "");
        ck_assert_double_eq(problem->groups[0].max_score, 100);
    }
}

SUITE(native)
{
    ADD(an_empty_manifest_finds_everything_by_convention);
    ADD(subtasks_are_read_in_the_order_given);
    ADD(comparison_and_files_are_read);
    ADD(an_interactive_problem_needs_no_answers);
    ADD_LOOP(faults_name_the_manifest_and_the_cause, COUNT_OF(faults));
    ADD(bundled_problems_load_by_id);
}
