/* Reading Kattis and DOMjudge packages. */
#include "base/clock.h"
#include "base/text.h"
#include "package/solutions.h"
#include "tests/support/packages.h"
#include "tests/support/suite.h"

#define NEW "problem_format_version: 2025-09\n"

static const char *package(const char *manifest)
{
    put_tests("p/data", LIST("sample/1", "secret/a/1"));
    return TREE("p", "problem.yaml", manifest, "submissions/accepted/a.py", "");
}

START_TEST(legacy_has_its_defaults_and_its_order)
{
    put_tests("p/data/secret", LIST("10", "2", "a-b", "-draft"));
    const struct problem *problem = load(package("# nothing\n"));
    ck_assert_str_eq(problem->format, "kattis legacy");
    ck_assert_str_eq(test_names(problem), "sample/1 secret/10 secret/2 secret/a/1 secret/a-b");
    ck_assert_int_eq(problem->limits.time_us, 0);
    ck_assert_int_eq(problem->limits.memory_bytes, 2048 * MIB);
    ck_assert_double_eq(problem->jury.timing.accepted_factor, 5);
    ck_assert(problem->tests[0].comparison.ignore_case && problem->tests[0].sample);
    ck_assert_str_eq(problem->jury.solutions[0].source.faster_language, "pypy3");
}

START_TEST(a_folder_without_tests_adds_none)
{
    put("p/data/secret/notes/readme.txt", "");
    ck_assert_str_eq(test_names(load(package(""))), "sample/1 secret/a/1");
}

START_TEST(validator_flags_add_up_and_are_inherited)
{
    TREE("p/data", "secret/testdata.yaml",
         "output_validator_flags: float_absolute_tolerance 0.5\ninput_validator_flags: n=5 m=6\n");
    const struct problem *problem = load(package("validator_flags: case_sensitive\n"));
    ck_assert(!problem->tests[0].comparison.numeric);
    ck_assert(!problem->tests[1].comparison.ignore_case);
    ck_assert_double_eq(problem->tests[1].comparison.absolute_tolerance, 0.5);
    ck_assert_str_eq(joined(problem->tests[1].validator_args->args), "n=5 m=6");
}

START_TEST(a_legacy_validator_is_used_only_when_declared)
{
    TREE("p/output_validators", "check.cc", "", "check.h", "");
    const struct problem *problem = load(package(""));
    ck_assert_ptr_null(problem->checker.source.path);
    ASSERT_HAS(warnings(problem), "lacks validation: custom");
    ck_assert_str_eq(load(package("validation: custom\n"))->checker.source.name,
                     "output_validators/check.cc");
    ck_assert_ptr_nonnull(load(package("validation: custom interactive"))->interactor.source.path);
}

START_TEST(the_2025_format_is_read)
{
    TREE("p", "output_validator/main.py", "", "data/secret/a/test_group.yaml",
         "max_score: {{most}}\nscore_aggregation: min\nrequire_pass: sample\n"
         "output_validator_args: [two words]\ninput_validator_args: {strict: [n, '5']}\n",
         "data/secret/a/1.yaml", "args: [--fast]\n", "data/secret/a/1.files/table.txt", "",
         "data/invalid_input/bad.in", "", "data/valid_output/v.in", "", "data/valid_output/v.ans",
         "", "data/valid_output/v.out", "", "submissions/wrong_answer/w.py", "#!/usr/bin/python2");
    const struct problem *problem = load(
        package(NEW "type: [scoring, multi-pass]\nname: {sv: Summa, en: Sum}\n"
                    "limits: {time_limit: 1.5, validation_passes: 4}\nconstants: {most: 100}"));
    const struct test *test = &problem->tests[1];
    ck_assert_str_eq(problem->title, "Sum");
    ck_assert_int_eq(problem->limits.time_us, 1500 * MS_US);
    ck_assert_int_eq(problem->most_passes, 4);
    ck_assert_str_eq(problem->checker.source.name, "output_validator");
    ck_assert_str_eq(test_names(problem), "sample/1 secret/a/1");
    ck_assert_double_eq(test->points, 100);
    ck_assert_str_eq(test->checker_args[0], "two words");
    ck_assert_str_eq(test->validator_args->validator, "strict");
    ck_assert_str_eq(joined(test->args), "--fast");
    ck_assert_str_eq(test->files, here("p/data/secret/a/1.files"));
    ck_assert_uint_eq(group_named(problem, "secret/a")->required_count, 1);
    ck_assert_uint_eq(problem->jury.validation_case_count, 2);
    ck_assert_int_eq(problem->jury.solutions[1].timing_role, TIMING_FAST_ENOUGH);
    ck_assert_str_eq(problem->jury.solutions[1].source.language, "python2");
}

START_TEST(drafts_score_in_either_way)
{
    package("problem_format_version: 2023-07-draft\ntype: scoring\n");
    TREE("p/data/secret/a", "testdata.yaml", "scoring: {score: 30, aggregation: min}\n");
    ck_assert_double_eq(group_named(load("p"), "secret/a")->max_score, 30);
    TREE("p/data/secret/a", "testdata.yaml", "accept_score: 40\ngrader_flags: min\n");
    ck_assert_double_eq(group_named(load("p"), "secret/a")->max_score, 40);
}

START_TEST(submissions_yaml_overrides_and_adds)
{
    TREE("p/submissions", "time_limit_exceeded/t.cc", "", "other/x.c", "", "other/y.c", "",
         "submissions.yaml",
         "time_limit_exceeded:\n  permitted: [AC, WA, TLE]\n"
         "other/{x,z}.*:\n  language: cpp\n  secret/{a,b}: &slow\n    required: [TLE]\n"
         "other/y.c:\n  <<: *slow\n  use_for_time_limit: false\n  score: [1, 2]\n"
         "gone/*: {}\n");
    const struct problem *problem = load(package(NEW));
    const struct solution *slow = solution_named(problem, "time_limit_exceeded/t.cc");
    ck_assert_uint_eq(slow->expectation_count, 1);
    ck_assert_uint_eq(slow->expectations->permitted, SET_AC | SET_WA | SET_TLE);
    ck_assert_uint_eq(slow->expectations->required, SET_TLE);
    const struct solution *x = solution_named(problem, "other/x.c");
    ck_assert_str_eq(x->source.language, "cpp");
    ck_assert_str_eq(joined(x->expectations->scope), "secret/a secret/b");
    ck_assert_int_eq(x->timing_role, TIMING_TOO_SLOW);
    const struct solution *y = solution_named(problem, "other/y.c");
    ck_assert_uint_eq(y->expectations->required, SET_TLE);
    ck_assert_int_eq(y->timing_role, TIMING_NONE);
    ASSERT_HAS(warnings(problem), "gone/* matches no submission");
}

START_TEST(domjudge_files_and_comments_are_read)
{
    put_tests("p/data", LIST("secret/1"));
    const struct problem *problem =
        load(TREE("p", "domjudge-problem.ini", "name = 'Sum'\r\ntimelimit='2.5'\r\n",
                  "submissions/mixed/m.c", "/* @EXPECTED_RESULTS@: CORRECT, TIMELIMIT */",
                  "submissions/accepted/a.c", "// @EXPECTED_RESULTS@: WRONG-ANSWER"));
    ck_assert_str_eq(problem->title, "Sum");
    ck_assert_int_eq(problem->limits.time_us, 2500 * MS_US);
    ck_assert_uint_eq(problem->jury.solutions[0].expectations->permitted, SET_AC);
    ck_assert_uint_eq(problem->jury.solutions[1].expectations->overall, SET_AC | SET_TLE);
    problem = load(TREE("p", ".timelimit", "3 (was 2)\n"));
    ck_assert_int_eq(problem->limits.time_us, 2500 * MS_US);
    ASSERT_HAS(warnings(problem), ".timelimit: its time limit of 3 s gives way to the 2.5 s");
    ck_assert_int_eq(load(TREE("p", "domjudge-problem.ini", ""))->limits.time_us, 3 * SECOND_US);
    ASSERT_HAS(load_error(TREE("p", ".timelimit", "1,5")), ".timelimit: the time limit must be");
}

START_TEST(domjudge_gives_accept_score_to_a_whole_group)
{
    put_tests("p/data", LIST("secret/a/2"));
    TREE("p/data/secret/a", "testdata.yaml", "accept_score: 10\n");
    ck_assert_double_eq(load(package("type: scoring\n"))->groups[0].max_score, 21);
    TREE("p", "submissions/accepted/a.py", "# @EXPECTED_SCORE@: 10\n");
    ck_assert_double_eq(load("p")->groups[0].max_score, 10);
}

START_TEST(a_manifest_as_people_save_it_is_read)
{
    const struct problem *problem = load(
        package(UTF8_BOM "---\r\nname: Caf\xe9\r\nlimits:\r\n  memory: 64\r\n\r\ncolour: red\r\n"));
    ck_assert_str_eq(problem->title, "Caf\xc3\xa9");
    ck_assert_int_eq(problem->limits.memory_bytes, 64 * MIB);
    ASSERT_HAS(warnings(problem), "the key colour is unknown");
}

static const char *const faults[][4] = {
    {"validation: custom\n", "x", "", "output_validators/ is missing"},
    {NEW "type: interactive\n", "x", "", "output_validator/ is missing"},
    {NEW "type: submit-answer\n", "x", "", "submit-answer is not supported"},
    {"problem_format_version: 2031-01\n", "x", "", "2031-01 is not supported"},
    {"validator_flags: float_tolerance\n", "x", "", "needs a number"},
    {"validator_flags: exact\n", "x", "", "problem.yaml: the default output validator has no flag"},
    {"limits: {memory: lots}\n", "x", "", "memory must be a number"},
    {"name: [\n", "x", "", "problem.yaml: line 2: not valid YAML"},
    {"name: a\n---\nname: b\n", "x", "", "a second document"},
    {"name: &a [*a]\n", "x", "", "no finished anchor"},
    {"", "data/secret/2.in", "", "2.in has no answer file"},
    {"type: scoring\n", "data/testdata.yaml", "grading: custom\n", "graders/ is missing"},
    {"", "data/secret/testdata.yaml", "on_reject: stop\n", "must be break or continue"},
    {"type: scoring\n", "data/secret/a/test_group.yaml", "max_score: 5\n", "scores as 2025-09"},
    {NEW "type: scoring\n", "data/secret/a/test_group.yaml", "", "needs a max_score"},
    {NEW "type: scoring\n", "data/secret/a/test_group.yaml",
     "max_score: 5\nrequire_pass: secret/z\n", "no earlier group"},
    {NEW, "data/secret/test_group.yaml", "static_validation_score: 5\n", "static validators"},
    {NEW, "submissions/submissions.yaml", "accepted: {permitted: [OK]}\n", "not OK"},
};

START_TEST(faults_are_named)
{
    TREE(package(faults[_i][0]), faults[_i][1], faults[_i][2]);
    ASSERT_HAS(load_error("p"), faults[_i][3]);
}

START_TEST(tests_that_were_never_generated_are_missed)
{
    put_tests("p/data", LIST("sample/1"));
    ASSERT_HAS(load_error(TREE("p", "problem.yaml", "", "data/secret/.gitkeep", "")),
               "secret has no tests");
}

START_TEST(folders_that_submissions_get_hold_no_link_to_outside)
{
    put("diary", "");
    put_tests("c/p/data", LIST("secret/1"));
    put_link(_i ? "c/p/include/c/lib/a.h" : "c/p/data/secret/1.files/lib/a.h", here("diary"));
    ASSERT_HAS(load_error(TREE("c/p", "problem.yaml", NEW)), "a.h leads outside");
}

START_TEST(bombs_are_refused)
{
    const char *aliases = "a0: &a0 [x, x]\n", *nested = "name: ", *braces = "accepted/";
    for (int i = 1; i < 70; i++) {
        aliases = text("%sa%d: &a%d [*a%d, *a%d]\n", aliases, i, i, i - 1, i - 1);
        nested = text("%s[", nested);
        braces = text("%s{a,b}", braces);
    }
    ASSERT_HAS(load_error(package(aliases)), "passes 16 MiB");
    ASSERT_HAS(load_error(package(nested)), "more than 64 deep");
    TREE(package(NEW), "submissions/submissions.yaml", text("%s: {}\n", braces));
    ASSERT_HAS(load_error("p"), "too many choices");
}

SUITE(kattis)
{
    ADD(legacy_has_its_defaults_and_its_order);
    ADD(a_folder_without_tests_adds_none);
    ADD(validator_flags_add_up_and_are_inherited);
    ADD(a_legacy_validator_is_used_only_when_declared);
    ADD(the_2025_format_is_read);
    ADD(drafts_score_in_either_way);
    ADD(submissions_yaml_overrides_and_adds);
    ADD(domjudge_files_and_comments_are_read);
    ADD(domjudge_gives_accept_score_to_a_whole_group);
    ADD(a_manifest_as_people_save_it_is_read);
    ADD_LOOP(faults_are_named, COUNT_OF(faults));
    ADD(tests_that_were_never_generated_are_missed);
    ADD_LOOP(folders_that_submissions_get_hold_no_link_to_outside, 2);
    ADD(bombs_are_refused);
}
