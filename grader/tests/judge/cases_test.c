/* A course's assignments: the rules of "match", and cases with arguments, files and commands. */
#include "base/file.h"
#include "base/text.h"
#include "check/compare.h"
#include "tests/commands/classroom.h"
#include "tests/support/hosts.h"
#include "tests/support/judging.h"
#include "tests/support/packages.h"

static const struct {
    const char *rule, *answer, *output;
    bool passes;
} matches[] = {
    {"ends-with", "5\n", "Enter two numbers:5\r\n\n", true},
    {"ends-with", "5", "Number 2:5", true},
    {"ends-with", "5", "Wait...5", true},
    {"ends-with", "5", "\u7d50\u679c\uff1a5", true},
    {"ends-with", "yes", "\u7d50\u679c\uff1ayes", true},
    {"ends-with", "-5 x", "n? Sum=-5\nx", true},
    {"ends-with", "5", "15", false},
    {"ends-with", "5", "Sum:-5", false},
    {"ends-with", "5", "0.5", false},
    {"ends-with", "5", "1,5", false},
    {"ends-with", "5", "1e+5", false},
    {"ends-with", "5", "5 is it", false},
    {"ends-with", "5", "", false},
    {"ends-with", "-5", "3-5", false},
    {"ends-with", "possible", "impossible", false},
    {"ends-with", "prime", "non-prime", false},
    {"ends-with", "2 3", "2 x:3", false},
    {"ends-with", "1 2 3", "2 3", false},
    {"contains", "sum is 5", "The sum\nis 5.\nBye", true},
    {"contains", "5", "(5)", true},
    {"contains", "1 1 2", "1 1 1 2 1", true},
    {"contains", "5", "5.5 15 51 -5 5/2", false},
    {"contains", "is 5", "this 5", false},
    {"contains", "1 2", "12", false},
    {"numbers", "2 3 5", "a=2, b=3; sum 5.0.", true},
    {"numbers", "3 5 -1", "from 3-5: -1", true},
    {"numbers", "0.5 1000", ".50 and 1e3", true},
    {"numbers", "5", "-5", false},
    {"numbers", "5", "2 numbers give 5", false},
    {"numbers", "5 6", "5", false},
    {"numbers", "9007199254740993", "9007199254740992", false},
    {"numbers", "none", "", false},
    {"numbers", "none", "Result: none", true},
    {"regex", "[Ss]um\\D+5\\b\r\n", "\xff The sum is 5\n", true},
    {"regex", "^.$", "\u00e9\n", true},
    {"regex", "^5$", "15\n", false},
    {"any-order", "a 1\nb 2\n", "b  2\na 1", true},
};

static const char *compare(const char *output, const char *answer, struct comparison rules,
                           bool hinted)
{
    SCOPED(drop_fd) int found = -1;
    SCOPED(drop_fd) int expected = -1;
    struct difference difference;
    struct error err;
    ASSERT_OK(file_open(put("output", output), &found, &err) &&
              file_open(put("answer", answer), &expected, &err));
    if (!compare_files(found, expected, &rules, &difference, &err))
        return text("error: %s", err.text);
    if (hinted)
        compare_add_hint(found, expected, &rules, &difference);
    SCOPED(drop_text) char *message = difference.message;
    return text("%s", message ? message : "");
}

START_TEST(each_rule_accepts_what_it_promises)
{
    for (size_t i = 0; i < COUNT_OF(matches); i++) {
        struct comparison rules = {0};
        struct error err;
        ASSERT_OK(comparison_find(matches[i].rule, &rules.mode, &err));
        const char *message = compare(matches[i].output, matches[i].answer, rules, false);
        ck_assert_msg(!*message == matches[i].passes && !text_starts(message, "error"),
                      "%s on \"%s\": %s", matches[i].rule, matches[i].output, message);
    }
    for (enum comparison_mode mode = COMPARE_ENDS_WITH; mode <= COMPARE_NUMBERS; mode++) {
        struct comparison rules = {mode, .ignore_case = true, .numeric = true,
                                   .absolute_tolerance = 0.01};
        ck_assert_str_eq(compare("Area:3.142 CM", "3.14159 cm", rules, false), "");
        ck_assert_str_ne(compare("Area:13.142 CM", "3.14159 cm", rules, false), "");
    }
    ASSERT_HAS(
        compare(text("%040db", 0), "(0|00)+$", (struct comparison){.mode = COMPARE_REGEX}, false),
        "too much work");
}

START_TEST(a_difference_in_form_names_the_option_that_accepts_it)
{
    static const char *const cases[][3] = {
        {"YES", "yes", "--ignore-case"},
        {"0.3333333", "0.33333333333", "--float-tolerance 1e-6"},
        {"b\na\n", "a\nb\n", "--match any-order"},
        {"Enter n: 5", "5", "--match ends-with"},
        {"It is 5.", "5", "--match numbers"},
        {"1000001", "1000000", NULL},
        {"1 1", "1", NULL},
        {"3\n5\n", "5\n", NULL},
        {"no", "yes", NULL},
        {"text", "", NULL},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *message = compare(cases[i][0], cases[i][1], (struct comparison){0}, true);
        if (cases[i][2])
            ASSERT_HAS(message, text("it would pass with %s", cases[i][2]));
        else
            ASSERT_LACKS(message, "would pass");
        ASSERT_LACKS(message, "only the order");
    }
    ASSERT_HAS(compare("1 6 2 3", "1 2 3 6", (struct comparison){0}, true), "only the order");
}

/* Single quotes stand for double ones. */
static const char *assignment(const char *manifest)
{
    SCOPED(drop_text) char *json = text_replace(manifest, "'", "\"");
    put("p/problem.json", json);
    return "p";
}

static const char *verdicts_of(const cJSON *result)
{
    const char *all = "";
    EACH_ITEM (test, at(result, "tests"))
        all = text("%s%s%s", all, *all ? " " : "", text_at(test, "verdict"));
    return all;
}

START_TEST(match_is_a_key_an_option_and_a_key_of_a_case)
{
    put("a.c", "#include <stdio.h>\nint main(void) { puts(\"Sum:42 \\\\d\"); }");
    ASSERT_VERDICT(JUDGE(sum_problem(), "a.c"), "WA");
    ASSERT_VERDICT(JUDGE("sum", "a.c", "--match", "Contains"), "AC");
    assignment(
        "{'match': 'numbers', 'cases': [{'output': '42'}, "
        "{'output': 'Sum:42 \\\\d\\n', 'match': 'regex'}, {'output': '4.', 'match': 'regex'}]}");
    ck_assert_str_eq(verdicts_of(JUDGE("p", "a.c")), "AC WA AC");
    ck_assert_str_eq(verdicts_of(JUDGE("p", "a.c", "--match=tokens")), "WA WA AC");
}

#define COPIES                                                                                     \
    "#include <stdio.h>\n#include <stdlib.h>\n"                                                    \
    "int main(int count, char **words) { if (count != 3) return count > 3 ? abort(), 0 : 2;\n"     \
    "FILE *in = fopen(words[1], \"r\"); if (!in) return 1; FILE *out = fopen(words[2], \"w\");\n"  \
    "for (int c; (c = getc(in)) != EOF;) putc(c, out); puts(\"done\"); }\n"

START_TEST(a_case_has_arguments_a_status_files_and_points)
{
    TREE("p", "data/1.in", "b a\r\n", "data/1.out", "b a\n", "data/sorted.txt", "a b\n");
    TREE("work", "copy.c", COPIES, "out.txt", "b a\n");
    assignment("{'cases': ["
               "{'name': 'copies', 'points': 2.5, 'args': ['in.txt', 'out.txt'], 'output': 'done',"
               " 'files': {'in.txt': 'data/1.in'}, 'writes': {'out.txt': 'data/1.out'}},"
               "{'status': 2, 'public': true}, {'status': 3}, {},"
               "{'args': ['my in', 'o'], 'files': {'my in': 'data/1.in'},"
               " 'writes': {'o': 'data/sorted.txt'}},"
               "{'status': 2, 'writes': {'out.txt': 'data/1.out'}},"
               "{'args': ['a', 'b', 'c'], 'status': 134}]}");
    const cJSON *result = JUDGE("p", "work");
    ck_assert_str_eq(verdicts_of(result), "AC AC WA RTE WA WA RTE");
    ck_assert_double_eq(number_at(result, "score"), 3.5);
    ck_assert_double_eq(number_at(result, "max_score"), 8.5);
    ck_assert_str_eq(text_at(result, "tests/0/name"), "copies");
    ASSERT_HAS(text_at(result, "tests/2/message"), "status 2, where 3");
    ASSERT_HAS(text_at(result, "tests/4/message"), "o: line 1: expected \"a\"");
    ck_assert_str_eq(text_at(result, "tests/4/evidence/command"), "./program 'my in' o");
    ASSERT_HAS(text_at(result, "tests/5/message"), "out.txt was not written");
    ASSERT_HAS(GRADER("judge", "p", "work", "--test=5").out, "./program 'my in' o");
}

START_TEST(cases_come_after_the_tests_in_files)
{
    TREE("p", "1.in", "20 22\n", "1.ans", "42\n");
    const cJSON *result =
        JUDGE(assignment("{'cases': [{'input': '1 2', 'output': '4'}]}"), put("a.c", ADDS));
    ck_assert_str_eq(verdicts_of(result), "AC WA");
    ck_assert_str_eq(text_at(result, "tests/1/name"), "case 1");
    ck_assert_double_eq(number_at(result, "score"), 0);
    result = JUDGE(assignment("{'cases': [{'input': '1 2', 'output': '3', 'points': 5}]}"), "a.c");
    ck_assert_double_eq(number_at(result, "score"), 105);
}

#define SUM "int sum(int a, int b) { return a + b; }\n"
#define CALLER                                                                                     \
    "#include <stdio.h>\nint sum(int, int);\nint main(void) { printf(\"%d\\n\", sum(2, 3)); }\n"

START_TEST(each_command_starts_from_what_the_setup_left)
{
    TREE("p", "Makefile", "run: main.c sum.c\r\n\tcc -o run main.c sum.c\r\n", "main.c", CALLER);
    assignment("{'setup': 'make', 'provides': ['Makefile', 'main.c'], 'cases': ["
               "{'command': './run && make -q && rm run', 'output': '5'},"
               "{'command': './run | tr 5 6 >f; cat - f', 'input': 'x ', 'output': 'x 6'},"
               "{'command': './run; exit 4', 'status': 4}]}");
    TREE("class", "ada/hw/sum.c", SUM, "ada/hw/Makefile", "run:\n\tfalse\n", "bob/sum.c", "no C",
         "cy/sum.c", "int sum(int a, int b) { return a; }\n", "cy/main.c", "int main(void) {}\n");
    ck_assert_str_eq(verdicts_in(BATCH(0, "p", "class")), "AC CE WA");
    ck_assert_str_eq(verdicts_of(JUDGE("p", "class/ada")), "AC AC AC");
    ASSERT_HAS(text_at(JUDGE("p", "class/bob/sum.c"), "compile/message"), "the setup failed");
    assignment(
        "{'provides': ['main.c'], 'cases': [{'output': '5'}, {'command': 'grep -q sum main.c'}]}");
    ck_assert_str_eq(verdicts_of(JUDGE("p", "class/ada")), "AC AC");
}

START_TEST(a_source_gets_the_name_that_the_commands_use_if_there_is_no_doubt)
{
    put("p/Makefile", "# Not old.c\ncalc: calc.c\n\tcc -o calc ./calc.c\n");
    assignment("{'setup': 'make', 'provides': ['Makefile'], 'cases': ["
               "{'command': './calc', 'input': '2 3', 'output': '5'}]}");
    TREE("class", "ada/C\u00e1lculo final.c", ADDS, "bob/Calc.c", ADDS, "bob/notes.c", "int x;\n",
         "cy/one.c", ADDS, "cy/two.c", PRINTS("a - b"));
    ck_assert_str_eq(verdicts_in(BATCH(0, "p", "class")), "AC AC CE");
    assignment("{'cases': [{'command': 'cat *.c; test -f other.c', 'status': 1}]}");
    ASSERT_VERDICT(JUDGE("p", "class/ada"), "AC");
    put("p/check.py", "import five\n");
    assignment("{'cases': [{'command': 'python t.py', 'files': {'t.py': 'check.py'},"
               " 'output': '5'}]}");
    ASSERT_VERDICT(JUDGE("p", put("five.py", "print(5)\n")), "AC");
}

/* Without namespaces the supervisor answers each chmod by going through the working folder. */
START_TEST(the_work_of_answering_chmod_counts_as_the_commands_time)
{
    struct setting setting = setting_at(_i);
    put("work/modes.c", "#include <stdlib.h>\n#include <sys/stat.h>\n"
                        "int main(int count, char **words) { for (int i = 0; i < 500; i++)\n"
                        "chmod(\"1\", strtol(words[1], 0, 8)); }\n");
    assignment("{'time_limit': 0.3, 'setup': 'cc modes.c && touch $(seq 1000)', 'cases': ["
               "{'command': './a.out 644'}, {'command': './a.out 755'},"
               "{'command': 'echo true >s && chmod +x s && ./s'}]}");
    struct ran ran = GRADER_IN(setting, "judge", "--json", "p", "work");
    ck_assert_str_eq(verdicts_of(at(document(ran.out), "results/0")),
                     host_has_listener(setting.host) ? "AC TLE AC" : "AC AC JE");
}

START_TEST(a_provided_main_script_starts_the_program)
{
    put("p/main.py", "import lib\nprint(lib.five())\n");
    TREE("class", "ada/lib.py", "def five(): return 5\n", "bob/lib.py", "def five(): return 4\n",
         "bob/main.py", "print(5)\n");
    assignment("{'provides': ['main.py'], 'cases': [{'output': '5'}]}");
    ck_assert_str_eq(verdicts_in(BATCH(0, "p", "class")), "AC WA");
}

START_TEST(the_processes_of_a_command_share_its_limits)
{
    assignment(
        "{'time_limit': 0.1, 'memory_limit': 32, 'cases': ["
        "{'command': 'bash hello.sh', 'output': 'hello'},"
        "{'command': 'for i in $(seq 500); do head -c 999999 /dev/urandom >/dev/null; done'},"
        "{'command': 'ln -s / out', 'writes': {'out/etc/passwd': 'problem.json'}},"
        "{'command': 'no-such-tool | sort'}, {'command': './absent'}]}");
    put("class/ada/hello.sh", "echo hello\r\n");
    const cJSON *result = JUDGE("p", "class/ada");
    ck_assert_str_eq(verdicts_of(result), "AC TLE WA JE RTE");
    ASSERT_HAS(text_at(result, "tests/2/message"), "was not written");
    ASSERT_HAS(text_at(result, "tests/3/message"), "needs no-such-tool");
    assignment(
        "{'time_limit': 5, 'memory_limit': 32, 'cases': [{'command':"
        " 'for i in 1 2 3 4; do dd if=/dev/urandom bs=12M count=1 | sleep 5 & done; wait'}]}");
    ck_assert_str_eq(verdicts_in(BATCH(0, "p", "class")), "MLE");
}

START_TEST(a_faulty_case_is_refused_by_its_number_and_key)
{
    static const char *const cases[][2] = {
        {"{'cases': [{}, {'ouput': '1'}]}", "case 2: "},
        {"{'cases': [{'match': 'regex', 'output': '('}]}", "not a regular expression"},
        {"{'cases': [{'match': 'regex', 'output': ''}]}", "empty pattern"},
        {"{'cases': [{'match': 'contains'}]}", "no \"output\""},
        {"{'cases': [{'command': 'true', 'args': ['a']}]}", "both"},
        {"{'cases': [{'files': {'../x': 'problem.json'}}]}", "within the working folder"},
        {"{'cases': [{'writes': {'x': 'absent'}}]}", "absent"},
        {"{'cases': [{'name': 'a'}, {'name': 'a'}]}", "another test is named"},
        {"{'cases': [{'status': 1.5}]}", "whole number"},
        {"{'cases': [{}], 'provides': '.'}", "whole problem"},
        {"{'cases': [{}], 'match': 'exact'}", "tokens"},
        {"{'cases': []}", "no tests"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct ran ran = GRADER("judge", assignment(cases[i][0]), put("a.c", ADDS));
        ck_assert_msg(ran.status == 2, "%s: %s", cases[i][0], ran.out);
        ASSERT_HAS(ran.err, cases[i][1]);
    }
}

SUITE(cases)
{
    ADD(each_rule_accepts_what_it_promises);
    ADD(a_difference_in_form_names_the_option_that_accepts_it);
    ADD(match_is_a_key_an_option_and_a_key_of_a_case);
    ADD(a_case_has_arguments_a_status_files_and_points);
    ADD(cases_come_after_the_tests_in_files);
    ADD(each_command_starts_from_what_the_setup_left);
    ADD(a_source_gets_the_name_that_the_commands_use_if_there_is_no_doubt);
    ADD_ON_HOSTS(the_work_of_answering_chmod_counts_as_the_commands_time, 1 << HOST_DOCKER);
    ADD(a_provided_main_script_starts_the_program);
    ADD(the_processes_of_a_command_share_its_limits);
    ADD(a_faulty_case_is_refused_by_its_number_and_key);
}
