/* The cases of Moodle's Virtual Programming Lab. */
#include "tests/support/judging.h"
#include "tests/support/packages.h"
#include "tests/support/suite.h"

#include "base/file.h"
#include "check/compare.h"

static const char *activity(const char *cases)
{
    return TREE("p", "vpl_evaluate.cases", cases);
}

static const struct {
    const char *answer, *output;
    bool accepted;
} comparisons[] = {
    {" 3 4", "Sum: 3, and then 4\n", true},
    {"3", "Enter 2 numbers: 3", false},
    {"* 3", "Enter 2 numbers: 3", true},
    {"3", "3.0", false},
    {"3", "The sum is 3.", false},
    {"3", "a - b = 3", false},
    {"3.0", "3", true},
    {"100.0", "100.009", true},
    {"100.0", "100.011", false},
    {"0.0", "-0.00009", true},
    {"", "no numbers", true},
    {"Hello, world!", "Name? hello\nWORLD.", true},
    {"Hello", "hello world", false},
    {"año", "AÑO", false},
    {"\"a b\"", "a b\r\n", true},
    {"\"a b\"", "a b\n\n", false},
    {"\"a\n\"", "a", false},
    {"*\"b\"", "ab\n", true},
    {"/^A.b$/i", "a\nb", true},
    {"/^b$/", "b\n", false},
    {"/^b$/m", "a\nb\n", true},
    {"/^$/m", "a\n", true},
    {"/a[^x]b/m", "a\nb", false},
    {"/\\d/", "7", false},
    {"/[\\d]+[[:digit:]]{2}/", "\\12", true},
    {"yes\noutput = /1|2/", "2", true},
};

START_TEST(an_answers_form_tells_how_it_is_compared)
{
    const struct test *test = load(activity(text("output=%s\n", comparisons[_i].answer)))->tests;
    SCOPED(drop_fd) int output = -1;
    SCOPED(drop_fd) int answer = -1;
    struct difference difference;
    struct error err;
    ASSERT_OK(file_open(put("output", comparisons[_i].output), &output, &err) &&
              file_open(test->answer, &answer, &err));
    ASSERT_OK(compare_files(output, answer, &test->comparison, &difference, &err));
    SCOPED(drop_text) char *reason = difference.message;
    ck_assert_msg(!reason == comparisons[_i].accepted, "%s", reason ? reason : "accepted");
}

START_TEST(values_run_on_to_the_next_key_that_ends_them)
{
    const struct problem *problem = load(activity(
        "A note\r\nCASE = first\r\nProgram_Arguments = a 'b c' \"d\"\r\nInput = "
        "1\r\nx=2\r\n\r\nOutput=a\r\nfail message = b\r\n\r\n"
        "case=\nfail message = hidden\ninput end = END\ninput=output=1\n2END\noutput=c\n"));
    ck_assert_str_eq(test_names(problem), "1: first 2");
    ck_assert_str_eq(get(problem->tests[0].input), " 1\nx=2\n\n");
    ck_assert_str_eq(get(problem->tests[0].answer), "a\nfail message = b\n");
    ck_assert_str_eq(problem->tests[0].args[1], "b c");
    ASSERT_HAS(warnings(problem), "line 8 is text");
    ck_assert_str_eq(get(problem->tests[1].input), "output=1\n2");
    ck_assert(problem->tests[0].sample && !problem->tests[1].sample);
}

static const char *grade(const char *program)
{
    const cJSON *result = JUDGE("p", put("a.py", program));
    return text("%g/%g", number_at(result, "score"), number_at(result, "max_score"));
}

START_TEST(failures_are_taken_off_the_greatest_grade)
{
    activity("case=a\ninput=1\noutput=1\ngrade reduction=100%\ncase=b\ninput=2\noutput=2\ngrade "
             "reduction=1.5\ncase=c\ninput=3\noutput=3\ncase=d\ninput=4\noutput=4\n");
    put("p/vpl_environment.sh", "export VPL_GRADEMAX=10\n");
    ck_assert_str_eq(grade("print(input()); exit(3)"), "10/10");
    ck_assert_str_eq(grade("print(input().replace('2', '0').replace('3', '0'))"), "6/10");
    ck_assert_str_eq(grade("print(2)"), "0/10");
}

START_TEST(a_status_suffices_and_errors_are_output)
{
    activity("case=status\nexpected exit code=3\noutput=no\ngrade "
             "reduction=1\ncase=errors\nexpected exit code=0\noutput=oops\ngrade reduction=2\n"
             "case=both\nexpected exit code=-3\noutput=no\ngrade reduction=7\n");
    ck_assert_str_eq(grade("import sys\nprint('oops', file=sys.stderr)\nexit(3)"), "3/10");
}

START_TEST(the_teachers_script_and_files_join_a_submission)
{
    TREE(activity("output=5\n"), "vpl_run.sh",
         ". common_script.sh\ncheck_program python3\necho python3 main.py >vpl_execution\n",
         "vpl_evaluate.sh", "#!/bin/bash\n", "execution/main.py", "import a\nprint(a.read())",
         "n.txt", "5");
    ck_assert_str_eq(grade("def read(): return open('n.txt').read()"), "100/100");
}

static const char *const refusals[][2] = {
    {"", "has no cases"},
    {"case=a\ninput=1\nouput=1\n", "the case at line 1: it has no output"},
    {"case=a\ngrade reducton=1\n", "line 2: VPL's default evaluator has no key"},
    {"case=a\ngrade reduction=half\noutput=1\n", "points or a percentage"},
    {"case=a\nvariation=x\noutput=1\n", "variations are not supported"},
    {"output=/a/b/c\n", "only the flags i and m"},
    {"output=/(/\n", "not a regular expression"},
};

START_TEST(a_faulty_file_is_refused)
{
    struct ran ran = GRADER("judge", activity(refusals[_i][0]), put("a.py", ""));
    ASSERT_HAS(ran.err, refusals[_i][1]);
    ck_assert_int_eq(ran.status, 2);
}

SUITE(vpl)
{
    ADD_LOOP(an_answers_form_tells_how_it_is_compared, COUNT_OF(comparisons));
    ADD(values_run_on_to_the_next_key_that_ends_them);
    ADD(failures_are_taken_off_the_greatest_grade);
    ADD(a_status_suffices_and_errors_are_output);
    ADD(the_teachers_script_and_files_join_a_submission);
    ADD_LOOP(a_faulty_file_is_refused, COUNT_OF(refusals));
}
