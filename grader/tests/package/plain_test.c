/* Plain folders, and how far any package's links may lead. */
#include "base/path.h"
#include "package/package.h"
#include "tests/support/packages.h"
#include "tests/support/suite.h"

#include <sys/stat.h>

static const struct {
    const char *input, *answer, *name;
} spellings[] = {
    {"1.in", "1.ans", "1"},
    {"1.in", "1.out", "1"},
    {"a.in", "a.out", "a"},
    {"big one.in", "big one.sol", "big one"},
    {"CASE1.IN", "case1.Out", "CASE1"},
    {"01", "01.a", "01"},
    {"input/input0.txt", "output/output0.txt", "input0"},
    {"Input/7.txt", "Output/7.txt", "7"},
    {"in/x.in", "out/x.out", "x"},
    {"input3.txt", "output3.txt", "input3"},
    {"input.txt", "output.txt", "input"},
    {"3_in.txt", "3_out.txt", "3_in"},
    {"1.in.txt", "1.out.txt", "1"},
    {"task.in.1a", "task.out.1a", "task.in.1a"},
    {"SUM.I1", "SUM.O1", "SUM.1"},
    {"I.1", "O.1", "1"},
    {"sum.in1", "sum.out1", "sum.1"},
    {"grader.in.1", "grader.expect.1", "grader.in.1"},
    {"input1.txt", "expected_output1.txt", "input1"},
    {"input/1.txt", "expected_output/1.txt", "1"},
    {"1.in", "1.res", "1"},
    {"1.in", "1.exp", "1"},
    {"001.dat", "001.ans", "001"},
    {"tests/1.in", "tests/1.ans", "1"},
    {"data/secret/1.in", "data/secret/1.ans", "secret/1"},
};

START_TEST(usual_spellings_pair_up)
{
    const struct problem *problem =
        load(TREE("p", spellings[_i].input, "question", spellings[_i].answer, "answer"));
    ck_assert_str_eq(problem->format, "plain");
    ck_assert_str_eq(test_names(problem), spellings[_i].name);
    ck_assert_str_eq(get(problem->tests[0].input), "question");
    ck_assert_str_eq(get(problem->tests[0].answer), "answer");
    ck_assert(!problem->tests[0].comparison.ignore_case);
    ck_assert_str_eq(warnings(problem), "");
    ck_assert(package_is_problem("p"));
}

START_TEST(samples_come_first_and_then_natural_order)
{
    put_tests("p", LIST("10", "2", "1", "b/1", "A/1", "samples/1"));
    const struct problem *problem = load("p");
    ck_assert_str_eq(test_names(problem), "samples/1 1 2 10 A/1 b/1");
    ck_assert(problem->tests[0].sample && !problem->tests[1].sample);
}

START_TEST(junk_and_other_files_are_no_tests)
{
    put_tests("p", LIST("1"));
    TREE("p", "._1.in", "", "2.in~", "", ".DS_Store", "", "__MACOSX/3.in", "", "a.out", "", "a", "",
         "Makefile", "", "notes.txt", "", "input.cpp", "", "input.txt", "", "1.out", "mine");
    const struct problem *problem = load("p");
    ck_assert_str_eq(test_names(problem), "1");
    ck_assert_str_eq(path_name(problem->tests[0].answer), "1.ans");
    ck_assert_str_eq(warnings(problem), "");
}

START_TEST(names_that_differ_in_case_keep_their_own_answers)
{
    const struct problem *problem =
        load(TREE("p", "X.in", "", "x.in", "", "X.out", "upper", "x.ans", "lower"));
    ck_assert_str_eq(test_names(problem), "X x");
    ck_assert_str_eq(get(problem->tests[0].answer), "upper");
    ck_assert_str_eq(get(problem->tests[1].answer), "lower");
}

START_TEST(faults_are_named)
{
    ASSERT_HAS(load_error("nowhere"), "nowhere: no such problem");
    ASSERT_HAS(load_error(TREE("empty", "notes.txt", "")), "empty has no tests");
    ck_assert(!package_is_problem("empty"));
    ASSERT_HAS(load_error(TREE("half", "1.in", "", "1.ans", "", "2.in", "")),
               "2.in has no answer file");
    ASSERT_HAS(load_error(put("main.c", "")), "main.c is not a problem");
    ASSERT_HAS(load_error(TREE("contest", "a/problem.json", "{}")), "holds whole problems");
    TREE("pipe", "1.ans", "");
    ck_assert_int_eq(mkfifo("pipe/1.in", 0600), 0);
    ASSERT_HAS(load_error("pipe"), "1.in is not a regular file");
}

START_TEST(stray_answers_and_checkers_draw_warnings)
{
    put_tests("p", LIST("1"));
    const struct problem *problem = load(TREE("p", "2.ans", "", "checker.cpp", ""));
    ck_assert_ptr_null(problem->checker.source.path);
    ASSERT_HAS(warnings(problem), "2.ans: this answer has no input");
    ASSERT_HAS(warnings(problem), "pass --checker");
}

START_TEST(what_looks_like_a_test_and_is_not_used_is_named)
{
    put_tests("p", LIST("1", "more/1"));
    const char *said = warnings(load(TREE("p", "2.question", "", "2.reply", "", "more/case3.txt",
                                          "", "try2.cpp", "", "1.desc", "")));
    ASSERT_HAS(said, "2.question: it looks like a test but is not used, nor is 2.reply;");
    ASSERT_HAS(said, "more/case3.txt: it looks like a test");
    ASSERT_LACKS(said, "try2");
    ASSERT_LACKS(said, "desc");
    put_tests("q", LIST("tests/1", "hidden/1", "attachments/1"));
    ASSERT_HAS(warnings(load("q")), "hidden: it looks like a test but is not used; tests are read");
    ASSERT_HAS(load_error(TREE("r", "1.q", "")), "1.q is not part of such a pair");
}

START_TEST(two_problems_are_not_merged_in_silence)
{
    put_tests("p", LIST("sample/1", "A/1", "B/1"));
    ASSERT_HAS(warnings(load("p")), "the tests in A/ and B/ may be those of two problems");
    put_tests("q", LIST("data/sum/sum1", "data/tree/tree1"));
    ASSERT_HAS(warnings(load("q")), "the tests in sum/ and tree/ may be those of two problems");
    put_tests("r", LIST("small/1", "large/1", "subtask3/1"));
    TREE("r", "1/input.txt", "", "1/output.txt", "", "2/input.txt", "", "2/output.txt", "");
    ck_assert_str_eq(warnings(load("r")), "");
    put_tests("s", LIST("sample/1", "A/data/secret/1", "A/submissions/x"));
    ASSERT_HAS(load_error("s"), "holds whole problems");
}

START_TEST(linked_tests_are_repeats)
{
    put_tests("p", LIST("1"));
    put_link("p/2.in", "1.in");
    put_link("p/2.ans", "1.ans");
    put_link("p/3.in", "1.in");
    const struct problem *problem = load(TREE("p", "3.ans", "other"));
    ck_assert_uint_eq(problem->tests[1].same_as, 0);
    ck_assert_uint_eq(problem->tests[2].same_as, 2);
}

static const struct {
    const char *package, *file, *target;
    bool allowed;
} links[] = {
    {"me/contest/p", "me/contest/shared.txt", "../shared.txt", true},
    {"me/contest/p", "me/diary.txt", "../../diary.txt", false},
    {"me/contest/p", "me/contest/.git/config", "../.git/config", false},
    {"me/contest/problems/p", "me/contest/shared.txt", "../../shared.txt", true},
    {"me/p", "me/diary.txt", "../diary.txt", false},
    {"me/problems/p", "me/diary.txt", "../../diary.txt", false},
    {"me/Downloads/p", "me/Downloads/bill.txt", "../bill.txt", false},
};

START_TEST(links_reach_the_contest_folder_and_no_further)
{
    put(links[_i].file, "1\n");
    ck_assert_int_eq(setenv("HOME", here("me"), 1), 0);
    TREE(links[_i].package, "1.ans", "1\n");
    put_link(text("%s/1.in", links[_i].package), links[_i].target);
    if (links[_i].allowed)
        ck_assert_str_eq(load(links[_i].package)->tests[0].input, here(links[_i].file));
    else
        ASSERT_HAS(load_error(links[_i].package), "1.in leads outside");
}

START_TEST(broken_and_looping_links_are_named)
{
    put_link("a/1.in", "gone");
    ASSERT_HAS(load_error(TREE("a", "1.ans", "")), "1.in is a link that leads nowhere");
    put_link("b/again", ".");
    ASSERT_HAS(load_error("b"), "loop of links");
}

static const struct {
    const char *file, *content, *owner;
} foreign[] = {
    {"task.toml", "title = 'Sum'\n", "task-maker's TOML"},
    {"problem.conf", "n_tests 1\n", "UOJ"},
    {"info.toml", "title = 'Sum'\n", "Library Checker"},
    {"config.yml", "1.in: {timeLimit: 1000}\n", "Luogu"},
    {"set.xml", "<?xml version='1.0'?>\n<fps version='1.2'></fps>", "FPS"},
    {"config.yml", "time_limit: 1000\n", "such"},
};

START_TEST(foreign_formats_are_named_and_not_misread)
{
    put_tests("p", LIST("1"));
    TREE("p", foreign[_i].file, foreign[_i].content);
    ASSERT_HAS(load_error("p"), text("%s packages are not supported", foreign[_i].owner));
    ck_assert_str_eq(load(TREE("p", "problem.json", "{}"))->format, "native");
}

SUITE(plain)
{
    ADD_LOOP(usual_spellings_pair_up, COUNT_OF(spellings));
    ADD(samples_come_first_and_then_natural_order);
    ADD(junk_and_other_files_are_no_tests);
    ADD(names_that_differ_in_case_keep_their_own_answers);
    ADD(faults_are_named);
    ADD(stray_answers_and_checkers_draw_warnings);
    ADD(what_looks_like_a_test_and_is_not_used_is_named);
    ADD(two_problems_are_not_merged_in_silence);
    ADD(linked_tests_are_repeats);
    ADD_LOOP(links_reach_the_contest_folder_and_no_further, COUNT_OF(links));
    ADD(broken_and_looping_links_are_named);
    ADD_LOOP(foreign_formats_are_named_and_not_misread, COUNT_OF(foreign));
}
