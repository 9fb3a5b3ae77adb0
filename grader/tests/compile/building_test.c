/* Building: the language table, entry points, the cache and the precompiled header. */
#include "base/path.h"
#include "base/text.h"
#include "source/java.h"
#include "source/leading_includes.h"
#include "tests/support/judging.h"
#include "tests/support/suite.h"

#include <stdio.h>
#include <sys/stat.h>

#define PRINTS_42 "#include <stdio.h>\nint main(void) { puts(\"42\"); }\n"

static void use_own_cache(void)
{
    setenv("XDG_CACHE_HOME", here("cache"), 1);
}

/* A compiler that is the shell script `body`, for the language "toy". */
static const char *toy_language(const char *body)
{
    ck_assert_int_eq(chmod(put("toy/bin/toyc", text("#!/bin/sh\n%s\n", body)), 0755), 0);
    usleep(20000); /* a build is not kept if its compiler changed in the same tick of the clock */
    return put("toy.json", text("{\"languages\": [{\"id\": \"toy\", \"extensions\": [\".toy\"],"
                                "\"compile\": [\"%s\", \"{main}\"], \"self_test\": \"echo 42\","
                                "\"run\": [\"cat\", \"{program}/made\"]}]}",
                                here("toy/bin/toyc")));
}

START_TEST(a_user_adds_a_language_without_a_rebuild)
{
    setenv("XDG_CONFIG_HOME", here("settings"), 1);
    put("settings/grader/languages.json", get(toy_language("sh \"$1\" >made")));
    const cJSON *result = JUDGE(sum_problem(), put("a.TOY", "echo $((6 * 7))\n"));
    ASSERT_VERDICT(result, "AC");
    ck_assert_str_eq(text_at(result, "language"), "toy");
}

START_TEST(a_compiler_that_rejects_everything_is_a_judge_error)
{
    const cJSON *result = JUDGE(sum_problem(), put("a.toy", "echo 42\n"), "--languages",
                                toy_language("echo out of order; exit 1"));
    ASSERT_VERDICT(result, "JE");
    ASSERT_HAS(text_at(result, "message"), "out of order");
}

START_TEST(a_runtime_that_always_crashes_is_a_judge_error)
{
    ASSERT_VERDICT(JUDGE(sum_problem(), put("a.toy", ""), "--languages", toy_language("true")),
                   "JE");
}

START_TEST(a_checker_whose_runtime_cannot_start_rejects_nothing)
{
    struct ran ran = GRADER("judge", sum_problem(), put("a.c", PRINTS_42), "--checker",
                            put("c.toy", ""), "--languages", toy_language("true"));
    ck_assert_int_eq(ran.status, 2);
    ASSERT_HAS(ran.err, "does not work here for the jury's programs");
}

START_TEST(a_compiler_beside_the_problem_does_not_expose_it)
{
    const char *table = toy_language("sh \"$1\" >made");
    put("toy/sum/1.in", "");
    put("toy/sum/1.ans", "42");
    ASSERT_VERDICT(JUDGE("toy/sum", put("a.toy", "echo 42"), "--languages", table), "AC");
    put("thief.toy", text("cat %s || true", here("toy/sum/1.ans")));
    ASSERT_VERDICT(JUDGE("toy/sum", "thief.toy", "--languages", table), "WA");
    ck_assert_int_eq(rename("toy/sum", "toy/lib"), 0);
    ASSERT_VERDICT(JUDGE("toy/lib", "a.toy", "--languages", table), "JE");
}

START_TEST(a_missing_toolchain_names_what_to_install)
{
    struct ran ran = command_run(
        (struct launch){.argv = LIST(grader_path(), "judge", sum_problem(), put("a.go", "")),
                        .environment = LIST("PATH=/nonexistent")});
    ck_assert_int_eq(ran.status, 3);
    ASSERT_HAS(ran.out, "golang-go");
}

static const struct {
    const char *table, *complaint;
} bad_tables[] = {
    {"[]", "expected {\"languages\""},
    {"{\"languages\": [{\"id\": \"x\"}]}", "needs \"run\""},
    {"{\"languages\": [{\"id\": \"c\", \"flag\": []}]}", "unknown key \"flag\""},
    {"{\"languages\": [{\"id\": \"c\", \"flags\": \"-O3\"}]}", "list of strings"},
    {"{\"languages\": [{\"id\": \"c\", \"extensions\": [\"c\"]}]}", "with its dot"},
};

START_TEST(a_bad_language_table_is_refused)
{
    struct ran ran = GRADER("doctor", "--languages", put("own.json", bad_tables[_i].table));
    ck_assert_int_eq(ran.status, 2);
    ASSERT_HAS(ran.err, "own.json");
    ASSERT_HAS(ran.err, bad_tables[_i].complaint);
}

START_TEST(builds_are_kept_by_content_flags_and_compiler)
{
    use_own_cache();
    /* Each build prints a new number, so equal messages show a reused one. */
    const char *table = toy_language("date +%N >made");
    const char *path = put("a.toy", "first");
#define PRINTED(...)                                                                               \
    text_at(JUDGE(sum_problem(), path, "--languages", table, __VA_ARGS__), "tests/0/message")
    const char *replaced = PRINTED("--verbose");
    ck_assert_str_eq(PRINTED("--verbose"), replaced);
    const char *first = PRINTED("--no-cache");
    ck_assert_str_ne(first, replaced);
    put(path, "second");
    ck_assert_str_ne(PRINTED("--verbose"), first);
    put(path, "first");
    ck_assert_str_eq(PRINTED("--verbose"), first);
    toy_language("date +%N >made # upgraded");
    ck_assert_str_ne(PRINTED("--verbose"), first);

    put("n.c", "#include <stdio.h>\nint main(void) { printf(\"%d\", N); }\n");
    const char *flags = "{\"languages\": [{\"id\": \"c\", \"flags\": [\"-DN=%d\"]}]}";
    ASSERT_VERDICT(JUDGE("sum", "n.c", "--languages", put("f.json", text(flags, 42))), "AC");
    ASSERT_VERDICT(JUDGE("sum", "n.c", "--languages", put("f.json", text(flags, 41))), "WA");
}

START_TEST(a_damaged_build_is_made_again)
{
    use_own_cache();
    ASSERT_VERDICT(JUDGE(sum_problem(), put("a.c", PRINTS_42)), "AC");
    ck_assert_int_eq(
        RUN("sh", "-c", "truncate -cs 999 $(ls cache/grader/builds/*/files/program)").status, 0);
    ASSERT_VERDICT(JUDGE("sum", "a.c"), "AC");
}

START_TEST(an_unwritable_cache_does_not_stop_grading)
{
    setenv("XDG_CACHE_HOME", here(put("a file", "")), 1);
    ASSERT_VERDICT(JUDGE(sum_problem(), put("a.c", PRINTS_42)), "AC");
}

START_TEST(a_folder_is_one_program)
{
    put("c/main.cpp",
        "#include \"lib/n.h\"\n#include <cstdio>\nint main() { printf(\"%d\", n()); }");
    put("c/lib/n.h", "int n();\n");
    put("c/lib/n.cpp", "int n() { return 42; }\n");
    put("c/.main.cpp.swp", "litter");
    ASSERT_VERDICT(JUDGE(sum_problem(), "c"), "AC");
    put("py/a_helper.py", "N = int(open('n.txt').read())\n");
    put("py/n.txt", "42");
    put("py/solve.py", "import a_helper\nprint(a_helper.N)\n");
    ASSERT_VERDICT(JUDGE("sum", "py/"), "AC");
}

START_TEST(a_link_out_of_a_submitted_folder_is_refused)
{
    put("py/main.py", "print(open('n.txt').read())\n");
    ck_assert_int_eq(symlink("../sum/1.ans", "py/n.txt"), 0);
    struct ran ran = GRADER("judge", sum_problem(), "py");
    ck_assert_int_eq(ran.status, 2);
    ASSERT_HAS(ran.err, "leads outside");
}

START_TEST(a_script_may_have_the_name_of_a_module)
{
    ASSERT_VERDICT(JUDGE(sum_problem(), put("heapq.py", "import heapq\nprint(*heapq.merge([42]))")),
                   "AC");
}

START_TEST(cpp_is_gnu20_with_online_judge)
{
    put("a.CPP", "#include <cstdio>\n#if defined ONLINE_JUDGE && defined __OPTIMIZE__ && "
                 "__cplusplus == 202002L && !defined __STRICT_ANSI__\n"
                 "int main() { puts(\"42\"); }\n#endif\n");
    ASSERT_VERDICT(JUDGE(sum_problem(), "a.CPP"), "AC");
}

START_TEST(the_precompiled_header_changes_nothing)
{
    use_own_cache();
    sum_problem();
#define BITS "#include <bits/stdc++.h>\n"
    ASSERT_VERDICT(JUDGE("sum", put("without.cpp", "int main() { std::cout << 42; }")), "CE");
    ck_assert(!path_is_folder("cache/grader/headers"));
    ASSERT_VERDICT(
        JUDGE("sum", put("with.cpp", "// hi\n" BITS BITS "int main() { std::cout << 42; }")), "AC");
    const char *listing = "ls -i cache/grader/headers/*/bits/*.gch";
    const char *header = RUN("sh", "-c", listing).out;
    ck_assert_str_ne(header, "");

    put("macro.cpp", "#define NDEBUG\n" BITS "int main() { assert(false); std::cout << 42; }");
    put("pragma.cpp", "#pragma pack(1)\n" BITS
                      "int main() { std::cout << 33 + sizeof(std::pair<char, double>); }");
    put("own.cpp", "#include <cstdio>\nusing namespace std;\nint sort = 42;\n"
                   "int main() { printf(\"%d\", sort); }");
    EACH (path, LIST("macro.cpp", "pragma.cpp", "own.cpp"))
        ASSERT_VERDICT(JUDGE("sum", *path), "AC");
    put("error.cpp", BITS "struct s {};\nint main() { std::set<s>().insert(s()); }");
    ck_assert(text_is(text_at(JUDGE("sum", "error.cpp"), "compile/message"),
                      text_at(JUDGE("sum", "error.cpp", "--no-cache"), "compile/message")));
    ck_assert_str_eq(RUN("sh", "-c", listing).out, header);
}

START_TEST(only_comments_may_precede_the_precompiled_header)
{
    EACH (code, LIST("#include <h>", " /* a */ // b\n\n#  include<h>\n", "#include \"h\""))
        ck_assert_msg(leading_includes_start_with(*code, "h"), "%s", *code);
    EACH (code, LIST("", "#define A\n#include <h>", "// \\\n#include <h>", "/* #include <h>",
                     "#include <hh>", "int a;\n#include <h>", "/"))
        ck_assert_msg(!leading_includes_start_with(*code, "h"), "%s", *code);
}

#define MAIN "public static void main(String[] a) {}"

static const struct {
    const char *code, *public_class, *main_class;
} java_sources[] = {
    {"class A { " MAIN " }", "", "A"},
    {"package a . b; public final class B { " MAIN " }", "B", "a.b.B"},
    {"public class A {} class B { " MAIN " }", "A", "B"},
    {"public class A { static class In { " MAIN " } }", "A", "A$In"},
    {"class A { " MAIN " } public class B { " MAIN " }", "B", "B"},
    {"class A { char c = '{'; String s = \"} \\\" public class X {\"; " MAIN " }", "", "A"},
    {"/* public class X { */ class A { Object o = A.class; void main() {} } class B { " MAIN " }",
     "", "B"},
    {"@SuppressWarnings({\"a\"}) public class Größe { " MAIN " }", "Größe", "Größe"},
    {"class A { void f() { int record = 1; } }", "", ""},
};

START_TEST(java_classes_are_found)
{
    struct java_outline outline =
        java_outline(language_of_file("A.java"), java_sources[_i].code, test_arena());
    ck_assert_str_eq(outline.public_class ? outline.public_class : "",
                     java_sources[_i].public_class);
    ck_assert_str_eq(outline.main_class ? outline.main_class : "", java_sources[_i].main_class);
}

START_TEST(java_runs_in_little_memory_and_needs_a_main)
{
    put("my-file.java",
        "class S { public static void main(String[] a) { System.out.print(42); } }");
    ASSERT_VERDICT(JUDGE(sum_problem(), "my-file.java", "--memory-limit", "32"), "AC");
    const cJSON *result = JUDGE("sum", put("none.java", "class S {}"));
    ASSERT_VERDICT(result, "CE");
    ASSERT_HAS(text_at(result, "compile/message"), "main");
}

SUITE(building)
{
    ADD(a_user_adds_a_language_without_a_rebuild);
    ADD(a_compiler_that_rejects_everything_is_a_judge_error);
    ADD(a_runtime_that_always_crashes_is_a_judge_error);
    ADD(a_checker_whose_runtime_cannot_start_rejects_nothing);
    ADD(a_compiler_beside_the_problem_does_not_expose_it);
    ADD(a_missing_toolchain_names_what_to_install);
    ADD_LOOP(a_bad_language_table_is_refused, COUNT_OF(bad_tables));
    ADD(builds_are_kept_by_content_flags_and_compiler);
    ADD(a_damaged_build_is_made_again);
    ADD(an_unwritable_cache_does_not_stop_grading);
    ADD(a_folder_is_one_program);
    ADD(a_link_out_of_a_submitted_folder_is_refused);
    ADD(a_script_may_have_the_name_of_a_module);
    ADD(cpp_is_gnu20_with_online_judge);
    ADD(the_precompiled_header_changes_nothing);
    ADD(only_comments_may_precede_the_precompiled_header);
    ADD_LOOP(java_classes_are_found, COUNT_OF(java_sources));
    if (language_or_skip("java", "java_runs_in_little_memory_and_needs_a_main"))
        ADD(java_runs_in_little_memory_and_needs_a_main);
}
