/* Reading recipes: tests.txt, `expect`, and BAPCtools' generators.yaml. */
#include "base/text.h"
#include "tests/support/packages.h"
#include "tests/support/suite.h"

#include <stdio.h>

static const char *with_recipe(const char *recipe)
{
    return TREE("p", "problem.json", "{}", "gen.py", "", "generators/tree.c", "", "tests.txt",
                recipe, "solutions/accepted/a.py", "");
}

START_TEST(lines_become_tests_in_the_order_of_their_names)
{
    put("p/tests/secret/b.in", "1\n");
    const struct problem *problem =
        load(with_recipe("\xef\xbb\xbf# a comment\r\n\r\n"
                         "secret/r-{09..10}  gen -n {i} # why\r\n"
                         "secret/a  tree --shape \"long line\" '$x' a\\ b > *\r\n"
                         "sample/1 Gen\r\n"));
    ck_assert_str_eq(test_names(problem), "sample/1 secret/a secret/b secret/r-09 secret/r-10");
    ck_assert_str_eq(warnings(problem), "");
    ck_assert(problem->tests[0].sample && !problem->tests[1].input && !problem->tests[2].answer);
    ck_assert(list_equal(problem->tests[1].recipe->command,
                         LIST("tree", "--shape", "long line", "$x", "a b", ">", "*")));
    ck_assert_str_eq(joined(problem->tests[3].recipe->command), "gen -n 9");
    ck_assert_str_eq(problem->tests[3].recipe->origin, "tests.txt:3");
}

static const char *const bad_lines[][2] = {
    {"lonely", "give a generator"},
    {"a gne", "did you mean gen?"},
    {"a gen \"open", "not closed"},
    {"a-{5..1} gen", "the range is empty"},
    {"a-{1,2} gen", "one range of numbers"},
    {"a gen {i}", "needs a range"},
    {"a-{1..10000} gen", "may name 10000 tests"},
    {"../a gen", "cannot name a test"},
    {"/a gen", "cannot name a test"},
    {"FIRST gen", "tests.txt:1 names the test"},
};

START_TEST(a_mistake_names_its_line)
{
    const char *error = load_error(with_recipe(text("first gen\n%s\n", bad_lines[_i][0])));
    ASSERT_HAS(error, "tests.txt:2: ");
    ASSERT_HAS(error, bad_lines[_i][1]);
}

START_TEST(another_file_of_that_name_must_be_renamed)
{
    put_tests("p/tests", LIST("1"));
    const char *error = load_error(with_recipe("Notes on the tests\n"));
    ASSERT_HAS(error, "tests.txt:1");
    ASSERT_HAS(error, "if the file is no recipe for tests, rename it");
    ck_assert_int_eq(rename("p/tests.txt", "p/notes.txt"), 0);
    ck_assert_str_eq(test_names(load("p")), "1");
}

static void expect(const char *verdicts)
{
    put("p/problem.json", text("{\"subtasks\": [{\"name\": \"small\", \"points\": 1}], "
                               "\"expect\": {\"accepted/a.py\": {%s}}}",
                               verdicts));
}

START_TEST(expect_must_name_subtasks_and_verdicts)
{
    with_recipe("secret/small/1 gen\n");
    expect("\"smal\": \"AC\"");
    ASSERT_HAS(load_error("p"), "no subtask \"smal\"; name one of small");
    expect("\"small\": \"OK\"");
    ASSERT_HAS(load_error("p"), "must be AC, WA");
    expect("\"small\": [\"tle\", \"MLE\"]");
    const struct expectation *promise =
        &solution_named(load("p"), "accepted/a.py")->expectations[1];
    ck_assert_str_eq(joined(promise->scope), "secret/small");
    ck_assert_uint_eq(promise->overall, VERDICT_BIT(VERDICT_TLE) | VERDICT_BIT(VERDICT_MLE));
}

static const char *bapc_problem(void)
{
    return TREE("p", "problem.yaml", "problem_format_version: 2025-09\ntype: scoring\n",
                "submissions/accepted/a.py", "print(input())\n", "generators/g.py",
                "import sys\nprint(*sys.argv[1:])\n", "generators/own/x.in", "copied\n",
                "generators/generators.yaml",
                "solution: /submissions/accepted/a.py\n"
                "random_salt: s\n"
                "data:\n"
                "  sample:\n"
                "    data:\n"
                "      - one: {in: '1', ans: '1 '}\n"
                "  secret:\n"
                "    data:\n"
                "      all:\n"
                "        test_group.yaml: {max_score: 100, args: [no, 'a, b']}\n"
                "        include: [one]\n"
                "        data:\n"
                "          - r: {generate: 'g.py {seed:1} {count}', count: 2}\n"
                "          - '': {copy: own/x}\n");
}

START_TEST(generators_yaml_gives_the_names_and_seeds_of_bapctools)
{
    const struct problem *problem = load(bapc_problem());
    ck_assert_str_eq(
        test_names(problem),
        "sample/1-one secret/all/1-one secret/all/2-r-1 secret/all/3-r-2 secret/all/4");
    ck_assert(group_named(problem, "secret/all")->max_score == 100);
    ck_assert(list_equal(problem->tests[2].args, LIST("no", "a, b")));
    struct ran ran = GRADER("generate", "p");
    ck_assert_msg(ran.status == 0, "%s%s", ran.out, ran.err);
    ck_assert_str_eq(get("p/data/secret/all/2-r-1.in"), "1547478151 1\n");
    ck_assert_str_eq(get("p/data/secret/all/3-r-2.ans"), "577362594 2\n");
    ck_assert_str_eq(get("p/data/secret/all/1-one.ans"), "1 \n");
    ck_assert_str_eq(get("p/data/secret/all/4.in"), "copied\n");
    ck_assert_str_eq(get("p/data/secret/all/test_group.yaml"),
                     "max_score: 100\nargs: [no, \"a, b\"]\n");
    ck_assert_int_eq(GRADER("generate", "p", "--check").status, 0);
}

START_TEST(tests_that_were_made_by_other_means_stand)
{
    put_tests("p/data/secret", LIST("other"));
    ck_assert_str_eq(test_names(load(bapc_problem())), "secret/other");
    ASSERT_HAS(GRADER("generate", "p").err, "does not name");
}

SUITE(recipes)
{
    ADD(lines_become_tests_in_the_order_of_their_names);
    ADD_LOOP(a_mistake_names_its_line, COUNT_OF(bad_lines));
    ADD(another_file_of_that_name_must_be_renamed);
    ADD(expect_must_name_subtasks_and_verdicts);
    ADD(generators_yaml_gives_the_names_and_seeds_of_bapctools);
    ADD(tests_that_were_made_by_other_means_stand);
}
