/* Folding verdicts into scores, and which tests --fail-fast may skip. */
#include "judge/scoring.h"

#include "base/text.h"
#include "tests/support/packages.h"
#include "tests/support/suite.h"

#define LEGACY "problem.yaml", "type: scoring\n"
#define NEW "problem.yaml", "problem_format_version: 2025-09\ntype: scoring\n"
#define SUBTASKS(extra)                                                                            \
    "{\"subtasks\": [{\"name\": \"a\", \"points\": 40}, {\"name\": \"b\", \"points\": 60" extra    \
    "}]}"
#define RECIPE                                                                                     \
    "data/testdata.yaml", "on_reject: continue\ngrader_flags: ignore_sample\n",                    \
        "data/secret/testdata.yaml", "grader_flags: first_error accept_if_any_accepted\n",         \
        "data/secret/a/testdata.yaml", "on_reject: break\ngrader_flags: min\naccept_score: 40\n",  \
        "data/secret/b/testdata.yaml", "on_reject: break\ngrader_flags: min\naccept_score: 60\n"
#define GROUPS(b_settings)                                                                         \
    "data/secret/a/test_group.yaml", "max_score: 40\n", "data/secret/b/test_group.yaml",           \
        "max_score: 60\n" b_settings

enum { TESTS = 5 };

/* A letter for each of the sample, two tests in secret/a and two in secret/b. */
static const struct {
    const char *files[12], *verdicts, *outcome;
} cases[] = {
    {{"problem.json", "{}"}, ".....", "AC 100/100"},
    {{"problem.json", "{}"}, "W....", "WA 0/100"},
    {{"problem.json", "{}"}, ".TWJ.", "JE 0/100"},
    {{"problem.json", "{}"}, "..---", "SKIP 0/100"},
    {{"problem.json", "{\"scoring\": \"sum\"}"}, "..W..", "WA 75/100"},
    {{"problem.json", SUBTASKS("")}, "W....", "WA 100/100 AC 40 AC 60"},
    {{"problem.json", SUBTASKS("")}, "...TW", "TLE 40/100 AC 40 TLE 0"},
    {{"problem.json", SUBTASKS(", \"scoring\": \"sum\"")}, ".R.W.", "RTE 30/100 RTE 0 WA 30"},
    {{"problem.json", SUBTASKS(", \"scoring\": \"min\"")}, "...W.", "WA 40/100 AC 40 WA 0"},
    {{"problem.json", SUBTASKS(", \"requires\": [\"a\"]")}, "..W..", "WA 0/100 WA 0 SKIP 0"},
    {{"problem.yaml", ""}, ".W.R.", "WA 0/100"},
    {{"problem.yaml", "", "data/testdata.yaml", "on_reject: continue"}, ".W.R.", "RTE 0/100"},
    {{LEGACY}, "...W.", "WA 0/5 AC 2 WA 0"},
    {{LEGACY}, ".W...", "WA 0/5 WA 0 SKIP 0"},
    {{LEGACY, RECIPE}, "W..T.", "AC 40/100 AC 40 TLE 0"},
    {{LEGACY, RECIPE}, "..WT.", "WA 0/100 WA 0 TLE 0"},
    {{LEGACY, "data/secret/testdata.yaml",
      "on_reject: continue\ngrader_flags: avg always_accept\naccept_score: 8\nreject_score: 2"},
     "..W..",
     "AC 7.5/9 AC 5 AC 8"},
    {{LEGACY, "data/secret/testdata.yaml", "on_reject: continue\ngrader_flags: min max"},
     ".WW.W",
     "WA 0/2 WA 0 WA 1"},
    {{LEGACY, "data/secret/a/testdata.yaml", "range: 0 1"}, ".....", "JE 1/4 JE 0 SKIP 0"},
    {{NEW}, "W..W.", "WA 75/100"},
    {{NEW, GROUPS("score_aggregation: sum\n")}, "...W.", "WA 70/100 AC 40 WA 30"},
    {{NEW, GROUPS("require_pass: sample\n")}, "W....", "WA 40/100 AC 40 SKIP 0"},
};

static const struct problem *load_case(const char *const *files)
{
    put_tests("p/data", LIST("sample/1", "secret/a/1", "secret/a/2", "secret/b/1", "secret/b/2"));
    return load(put_tree("p", files));
}

static struct test_result result_of(const struct test *test, char letter)
{
    static const char letters[] = "-.WTMORSCJ";
    enum verdict verdict = (enum verdict)(strchr(letters, letter) - letters);
    double score = verdict == VERDICT_AC ? test->points : test->failed_points;
    return (struct test_result){.verdict = verdict, .score = letter == '-' ? 0 : score};
}

static const char *outcome_of(const struct problem *problem, const struct custom_grader *grader,
                              const char *letters)
{
    struct test_result results[TESTS];
    for (size_t i = 0; i < TESTS; i++)
        results[i] = result_of(&problem->tests[i], letters[i]);
    struct grading grading = {.tests = results, .test_count = TESTS};
    scoring_fold(problem, grader, &grading);
    const char *outcome =
        text("%s %g/%g", verdict_id(grading.verdict), grading.score, grading.max_score);
    for (size_t i = 0; i < grading.group_count; i++)
        outcome = text("%s %s %g", outcome, verdict_id(grading.groups[i].verdict),
                       grading.groups[i].score);
    arena_free(&grading.arena);
    return outcome;
}

START_TEST(verdicts_fold_as_the_package_says)
{
    ck_assert_str_eq(outcome_of(load_case(cases[_i].files), NULL, cases[_i].verdicts),
                     cases[_i].outcome);
}

static const char *with_skips(const struct problem *problem, const char *letters)
{
    char *kept = arena_text(test_arena(), letters);
    struct test_result results[TESTS] = {0};
    size_t failures[TESTS], failure_count = 0;
    for (size_t i = 0; i < TESTS; i++) {
        if (!scoring_test_matters(problem, &(struct outlook){results, failures, failure_count, i}))
            kept[i] = '-';
        results[i] = result_of(&problem->tests[i], kept[i]);
        if (verdict_failed(results[i].verdict))
            failures[failure_count++] = i;
    }
    return kept;
}

START_TEST(skipping_never_changes_an_outcome)
{
    const struct problem *problem = load_case(cases[_i].files);
    for (int pattern = 0; pattern < 3 * 3 * 3 * 3 * 3; pattern++) {
        char letters[TESTS + 1] = "";
        for (int i = 0, rest = pattern; i < TESTS; i++, rest /= 3)
            letters[i] = ".WR"[rest % 3];
        ck_assert_str_eq(outcome_of(problem, NULL, with_skips(problem, letters)),
                         outcome_of(problem, NULL, letters));
    }
}

START_TEST(settled_tests_are_skipped)
{
    ck_assert_str_eq(with_skips(load_case(LIST(LEGACY, RECIPE)), "WW.T."), "WW-T-");
    ck_assert_str_eq(with_skips(load_case(LIST("problem.json", "{}")), "W...."), "W----");
    ck_assert_str_eq(with_skips(load_case(LIST("problem.json", SUBTASKS(""))), "WW..."), "WW-..");
    ck_assert_str_eq(
        with_skips(load_case(LIST("problem.json", SUBTASKS(", \"requires\": [\"a\"]"))), ".W..."),
        ".W---");
}

static bool answer_with(void *context, const char *const *args, const char *input,
                        struct buffer *output, struct error *err)
{
    (void)err;
    ck_assert_str_eq(joined(args), "best two");
    ck_assert_str_eq(input, "AC 1\nRTE 0\n");
    buffer_add_text(output, context);
    return true;
}

START_TEST(a_custom_grader_folds_its_group)
{
    const struct problem *problem =
        load_case(LIST(LEGACY, "graders/grade.py", "", "data/secret/b/testdata.yaml",
                       "grading: custom\ngrader_flags: best two\nrange: 0 50\n"));
    struct custom_grader grader = {answer_with, "AC 12.5\n"};
    ck_assert_str_eq(outcome_of(problem, &grader, "....M"), "AC 15.5/53 AC 2 AC 12.5");
    grader.context = "fine";
    ck_assert(text_starts(outcome_of(problem, &grader, "....M"), "JE "));
}

SUITE(scoring)
{
    ADD_LOOP(verdicts_fold_as_the_package_says, COUNT_OF(cases));
    ADD_LOOP(skipping_never_changes_an_outcome, COUNT_OF(cases));
    ADD(settled_tests_are_skipped);
    ADD(a_custom_grader_folds_its_group);
}
