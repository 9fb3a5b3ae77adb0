/* Each kind of problem, through the real command and sandbox. One run tries many tests. */
#include "base/text.h"
#include "package/archive.h"
#include "tests/support/hosts.h"
#include "tests/support/judging.h"
#include "tests/support/packages.h"
#include "tests/support/suite.h"

#define WITH_AND_WITHOUT_NAMESPACES ((1 << HOST_FULL) | (1 << HOST_DOCKER))

/* The input is the act's name, which the programs act on. */
struct act {
    const char *name, *verdict, *message;
};

static void put_acts(const struct act *acts, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        put(text("p/%zu.in", i), text("%s\n", acts[i].name));
        put(text("p/%zu.ans", i), "42\n");
    }
}

static const cJSON *judge_in(struct setting setting, const char *submission)
{
    struct ran ran = GRADER_IN(setting, "judge", "--json", "--jobs", "1", "p", submission);
    ck_assert_msg(*ran.out, "%s: %s", setting_name(setting), ran.err);
    return at(document(ran.out), "results/0");
}

static void assert_acts(const cJSON *result, const struct act *acts, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const cJSON *test = at(result, text("tests/%zu", i));
        ASSERT_VERDICT(test, acts[i].verdict);
        if (acts[i].message)
            ASSERT_HAS(text_at(test, "message"), acts[i].message);
    }
}

static void put_communication(int processes, const char *channel)
{
    put("p/problem.json",
        text("{\"kind\": \"communication\", \"processes\": %d, \"channel\": \"%s\", "
             "\"time_limit\": 0.3, \"scoring\": \"sum\"}",
             processes, channel));
    put("p/manager.c", get(in_checkout("grader/tests/judge/data/manager.c")));
    put("copy.c", get(in_checkout("grader/tests/judge/data/copy.c")));
}

static const struct act talks[] = {
    {"right", "AC", "the output is correct"},
    {"half", "AC", NULL},
    {"reads-to-end", "AC", NULL},
    {"closes-early", "AC", NULL},
    {"searches", "AC", NULL},
    {"signals", "AC", NULL},
    {"joins", "AC", NULL},
    {"wrong", "WA", "not correct"},
    {"quits", "WA", NULL},
    {"wrong-then-crashes", "WA", NULL},
    {"wrong-beside-crash", "WA", NULL},
    {"crashes", "RTE", "copy 1 was killed by SIGABRT"},
    {"dies-unread", "RTE", "copy 1"},
    {"right-then-crashes", "RTE", "copy 1"},
    {"spins", "TLE", NULL},
    {"share-time", "TLE", "the copies together"},
    {"manager-crashes", "JE", "the manager was killed by SIGABRT"},
};

/* Root takes one channel and a user the other, on one host, and the other way round on the next. */
START_TEST(communication_gives_each_verdict)
{
    struct setting setting = setting_at(_i);
    put_communication(3, setting.as_root == (setting.host == &hosts[HOST_FULL]) ? "fifo" : "stdio");
    put_acts(talks, COUNT_OF(talks));
    const cJSON *result = judge_in(setting, "copy.c");
    assert_acts(result, talks, COUNT_OF(talks));
    ck_assert_double_eq_tol(number_at(result, "tests/0/score"),
                            2 * number_at(result, "tests/1/score"), 1e-3);
}

START_TEST(a_deadlock_is_blamed_on_the_side_that_does_not_listen)
{
    static const struct act acts[] = {{"waits", "TLE", "wall time"},
                                      {"manager-hangs", "JE", "the manager hangs"},
                                      {"right", "SKIP", NULL}};
    put_communication(2, "stdio");
    put_acts(acts, COUNT_OF(acts));
    assert_acts(JUDGE("p", "copy.c", "--jobs", "1", "--time-limit", "0.1"), acts, COUNT_OF(acts));
}

static const struct act races[] = {{"wrong-then-crashes", "WA", NULL}, {"crashes", "RTE", NULL}};

START_TEST(ten_copies_give_one_verdict_a_hundred_times)
{
    put_communication(10, _i ? "stdio" : "fifo");
    for (int i = 0; i < 100; i++) /* tests that are alike would share one run */
        put(text("p/%d.in", i), text("%s %d\n", races[_i].name, i));
    const cJSON *tests = at(JUDGE("p", "copy.c"), "tests");
    ck_assert_int_eq(cJSON_GetArraySize(tests), 100);
    for (const cJSON *test = tests->child; test; test = test->next)
        ASSERT_VERDICT(test, races[_i].verdict);
}

START_TEST(a_lone_copy_is_given_no_index)
{
    put_communication(1, "stdio");
    put("p/1.in", "right\n");
    ASSERT_VERDICT(
        JUDGE("p", put("a.c", "#include <stdio.h>\n"
                              "int main(int argc, char **argv) { printf(\"%d\\n\", argc - 1); }")),
        "AC");
}

/* What a solution does in the other kinds, where `act` is the test's word. */
#define ACTING_C                                                                                   \
    "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n#include <time.h>\n"            \
    "int answer(const char *act) {\n"                                                              \
    "    if (!strcmp(act, \"crashes\")) abort();\n"                                                \
    "    while (!strcmp(act, \"spins\") && clock() < 2 * CLOCKS_PER_SEC) continue;\n"              \
    "    return strcmp(act, \"wrong\") ? 42 : 41;\n"                                               \
    "}\n"
#define READS_ACT "char act[40] = \"\"; if (scanf(\"%39s\", act) != 1) return 9; "
#define CHECKER "grep -q jury \"$1\" && exit 3\n[ $(cat \"$2\") = 42 ]\n"

static const struct act plain_acts[] = {{"right", "AC", NULL},
                                        {"wrong", "WA", NULL},
                                        {"spins", "TLE", NULL},
                                        {"crashes", "RTE", "SIGABRT"},
                                        {"jury", "JE", "at fault"}};

static const struct {
    const char *keys, *file, *content, *main;
} kinds[] = {
    {"\"kind\": \"batch\", \"output_file\": \"out\"", "p/checker.sh", CHECKER,
     "int main(void) { " READS_ACT "fprintf(fopen(\"out\", \"w\"), \"%d\", answer(act)); }"},
    {"\"kind\": \"interactive\"", "p/interactor.sh",
     "grep -q jury \"$1\" && exit 3\ncat \"$1\"; read found; [ $found = 42 ]\n",
     "int main(void) { " READS_ACT "printf(\"%d\\n\", answer(act)); }"},
    {"\"kind\": \"two-steps\"", "p/checker.sh", CHECKER,
     "int main(int argc, char **argv) { char act[40] = \"\"; int first = *argv[1] == '0';\n"
     "FILE *note = fopen(argv[2], first ? \"w\" : \"r\");\n"
     "if (fscanf(first ? stdin : note, \"%39s\", act) != 1 || (!first && getchar() != EOF)) return "
     "9;\n"
     "first ? fputs(act, note) : printf(\"%d\\n\", answer(act)); }"},
    {"\"drivers\": {\"c\": {\"files\": [\"jury/main.c\"]}}", "p/checker.sh", CHECKER, ""},
};

START_TEST(the_kinds_with_one_program_give_each_verdict)
{
    put_acts(plain_acts, COUNT_OF(plain_acts));
    put("p/jury/main.c", "#include <stdio.h>\nint answer(const char *);\n"
                         "int main(void) { " READS_ACT "printf(\"%d\\n\", answer(act)); }");
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        put("p/problem.json", text("{%s, \"time_limit\": 0.05}", kinds[i].keys));
        put(kinds[i].file, kinds[i].content);
        const char *source = put("a.c", text(ACTING_C "%s\n", kinds[i].main));
        assert_acts(judge_in(setting_at(_i), source), plain_acts, COUNT_OF(plain_acts));
        unlink(kinds[i].file);
    }
}

static const struct act outputs[] = {
    {"a", "AC", NULL},        {"b", "AC", NULL},
    {"c", "WA", NULL},        {"a", "WA", "name it 3.out"},
    {"e", "WA", "both"},      {"jury", "JE", "at fault"},
    {"g", "WA", "no output"},
};

START_TEST(output_only_takes_a_folder_or_a_zip)
{
    struct error err;
    put_acts(outputs, COUNT_OF(outputs));
    put("p/problem.json", "{\"kind\": \"output-only\"}");
    put("p/checker.sh", CHECKER);
    put("mine/0.out", UTF8_BOM "42\r\n");
    put("mine/inner/OUTPUT_1.TXT", "42");
    put("mine/2.out", "41\n");
    put("mine/4.out", "42\n");
    put("mine/output_4.txt", "42\n");
    put("mine/5.out", "42\n");
    ASSERT_OK(archive_pack_zip(here("mine"), here("mine.zip"), &err));
    put_link("mine/6.out", here("p/6.ans"));
    EACH (submission, LIST("mine", "mine.zip"))
        assert_acts(judge_in(setting_at(_i), *submission), outputs, COUNT_OF(outputs));
}

START_TEST(output_only_refuses_a_program_and_a_flood)
{
    put("sum/problem.json", "{\"kind\": \"output-only\", \"output_limit\": 1}");
    struct ran ran = GRADER("judge", sum_problem(), put("a.py", "print(42)"));
    ck_assert_int_eq(ran.status, 2);
    ASSERT_HAS(ran.err, "a.py is a program, and the problem is output-only");
    ASSERT_VERDICT(JUDGE("sum", put("1.out", "42")), "AC");
    ck_assert_int_eq(truncate("1.out", 2 * MIB), 0);
    ASSERT_VERDICT(JUDGE("sum", "1.out"), "OLE");
}

static const struct {
    const char *language, *keys, *driver_name, *driver, *name, *code;
} drivers[] = {
    {"cpp", ", \"sum.h\"]", "grader.cpp",
     "#include <cstdio>\n#include \"sum.h\"\nint main() { std::printf(\"%d\", add(20, 22)); }",
     "grader.cpp", "#include \"sum.h\"\nint add(int a, int b) { return a + b; }"},
    {"python3", "], \"entry\": \"grader.py\", \"submission\": \"sum.py\"", "grader.py",
     "import sum\nprint(sum.add(20, 22))", "main.py",
     "def add(a, b): return a + b\nif __name__ == '__main__': print('my own test')"},
    {"java", "], \"entry\": \"grader.java\", \"submission\": \"Sum.java\"", "grader.java",
     "class grader { public static void main(String[] a) { System.out.print(Sum.add(20, 22)); } }",
     "mine.java",
     "public class Sum { static int add(int a, int b) { return a + b; }\n"
     "public static void main(String[] a) { System.out.print(0); } }"},
};

START_TEST(a_driver_is_built_with_the_submission)
{
    put("sum/problem.json", text("{\"drivers\": {\"%s\": {\"files\": [\"%s\"%s}}}",
                                 drivers[_i].language, drivers[_i].driver_name, drivers[_i].keys));
    put(text("sum/%s", drivers[_i].driver_name), drivers[_i].driver);
    put("sum/sum.h", "int add(int a, int b);\n");
    const cJSON *result = JUDGE(sum_problem(), put(drivers[_i].name, drivers[_i].code));
    ASSERT_VERDICT(result, "AC");
    ck_assert(!cJSON_IsTrue(at(result, "processes_allowed")));
    result = JUDGE("sum", put("a.c", "int main(void) {}"));
    ASSERT_VERDICT(result, "CE");
    ASSERT_HAS(text_at(result, "compile/message"), text("have one are: %s", drivers[_i].language));
}

START_TEST(only_a_declaration_allows_processes)
{
    const char *forks = put("a.py", "import os\nif os.fork() == 0: os._exit(0)\nprint(42)");
    put("sum/problem.yaml", "name: Sum\nlimits: {time_limit: 5}\n");
    put("sum/data/secret/1.in", "");
    put("sum/data/secret/1.ans", "42\n");
    put("sum/include/cpp/spawn.h", "inline void split() { fork(); }\n");
    put("sum/include/python3/note.py", "# never call os.fork()\n");
    ASSERT_VERDICT(JUDGE("sum", forks), "SV");
    put("sum/include/python3/note.py", "import os\ndef split(): return os.fork()\n");
    struct ran refused = GRADER("judge", "sum", forks);
    ck_assert_int_eq(refused.status, 2);
    ASSERT_HAS(refused.err, ".starts_processes");
    put("sum/.starts_processes", "false\n");
    ASSERT_VERDICT(JUDGE("sum", forks), "SV");
    put("sum/.starts_processes", "True\r\n");
    const cJSON *result = JUDGE("sum", forks);
    ASSERT_VERDICT(result, "AC");
    ck_assert(cJSON_IsTrue(at(result, "processes_allowed")));
}

START_TEST(the_entry_point_is_the_drivers_whatever_the_submission_says)
{
    put("sum/problem.yaml", "name: Sum\nlimits: {time_limit: 5}\n");
    put("sum/data/secret/1.in", "");
    put("sum/data/secret/1.ans", "42\n");
    put("sum/include/python3/inner/main.py",
        "import pathlib, runpy\ntop = pathlib.Path(__file__).resolve().parents[1]\n"
        "print(runpy.run_path(str(next(top.glob('*.py'))))['add'](20, 22))\n");
    ASSERT_VERDICT(JUDGE("sum", put("a.py", "# main, inner\ndef add(a, b): return a + b\n")), "AC");
}

static const struct {
    const char *keys, *complaint;
} contradictions[] = {
    {"\"kind\": \"oral\"", "\"kind\": must be one of batch,"},
    {"\"kind\": \"interactive\"", "needs \"interactor\""},
    {"\"kind\": \"communication\"", "needs \"manager\""},
    {"\"kind\": \"communication\", \"manager\": \"gone.c\"", "\"manager\""},
    {"\"kind\": \"batch\", \"interactor\": \"x.c\"", "\"interactor\" is for"},
    {"\"manager\": \"x.c\"", "\"manager\" is for"},
    {"\"processes\": 2", "\"processes\" is for"},
    {"\"kind\": \"communication\", \"manager\": \"x.c\", \"processes\": 101", "\"processes\""},
    {"\"kind\": \"communication\", \"manager\": \"x.c\", \"channel\": \"tcp\"", "stdio, fifo"},
    {"\"kind\": \"communication\", \"manager\": \"x.c\", \"checker\": \"x.c\"",
     "remove \"checker\""},
    {"\"kind\": \"output-only\", \"drivers\": {\"c\": {\"files\": [\"x.c\"]}}",
     "remove \"drivers\""},
    {"\"interactor\": \"x.c\", \"protocol\": \"cms\"", "\"protocol\" cms"},
    {"\"checker_score\": \"stars\"", "share, percent, points"},
    {"\"drivers\": {\"c\": {}}", "needs \"files\""},
    {"\"drivers\": {\"c\": {\"files\": [\"gone.c\"]}}", "gone.c"},
    {"\"drivers\": {\"c\": {\"files\": [\"x.c\"], \"entry\": \"y.c\"}}", "\"entry\" is y.c"},
    {"\"drivers\": {\"c\": {\"files\": [\"x.c\"], \"submission\": \"../y.c\"}}", "\"submission\""},
    {"\"drivers\": {\"c\": {\"files\": [\"x.c\"], \"submission\": \"x.c\"}}", "rename one"},
    {"\"drivers\": {\"cobol\": {\"files\": [\"x.c\"]}}", "cobol"},
};

START_TEST(a_missing_or_contradicting_key_is_named)
{
    put("sum/x.c", "");
    put("sum/problem.json", text("{%s}", contradictions[_i].keys));
    struct ran ran = GRADER("judge", sum_problem(), put("a.c", ""));
    ck_assert_int_eq(ran.status, 2);
    ASSERT_HAS(ran.err, "problem.json");
    ASSERT_HAS(ran.err, contradictions[_i].complaint);
}

SUITE(kinds)
{
    ADD_ON_HOSTS(communication_gives_each_verdict, WITH_AND_WITHOUT_NAMESPACES);
    ADD(a_deadlock_is_blamed_on_the_side_that_does_not_listen);
    ADD_LOOP(ten_copies_give_one_verdict_a_hundred_times, COUNT_OF(races));
    ADD(a_lone_copy_is_given_no_index);
    ADD_ON_HOSTS(the_kinds_with_one_program_give_each_verdict, WITH_AND_WITHOUT_NAMESPACES);
    ADD_ON_HOSTS(output_only_takes_a_folder_or_a_zip, WITH_AND_WITHOUT_NAMESPACES);
    ADD(output_only_refuses_a_program_and_a_flood);
    for (int i = 0; i < (int)COUNT_OF(drivers); i++) {
        if (language_or_skip(drivers[i].language, "a_driver_is_built_with_the_submission"))
            tcase_add_loop_test(tests, a_driver_is_built_with_the_submission, i, i + 1);
    }
    ADD(only_a_declaration_allows_processes);
    ADD(the_entry_point_is_the_drivers_whatever_the_submission_says);
    ADD_LOOP(a_missing_or_contradicting_key_is_named, COUNT_OF(contradictions));
}
