/* Programs for other standards, Python 2, and sources as people save them. */
#include "base/text.h"
#include "compile/standards.h"
#include "tests/support/findings.h"
#include "tests/support/judging.h"
#include "tests/support/packages.h"
#include "tests/support/suite.h"

/* `register` and an exception list are no longer C++17; `requires` is a keyword of C++20. */
#define SUM(declaration)                                                                           \
    "#include <cstdio>\n" declaration                                                              \
    "\nint main() { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", a + b); }\n"
#define CPP14_SUM SUM("void f() throw(int) {}")
#define CPP17_SUM SUM("int requires;")

static const struct {
    const char *language, *error, *first;
} errors[] = {
    {"cpp", "a.cpp:2:26: error: ‘gets’ was not declared in this scope; did you mean ‘getw’?",
     "cpp11"},
    {"cpp", "error: no match for ‘operator>>’ (operand types are ‘std::istream’ and ‘char*’)",
     "cpp17"},
    {"cpp", "a.cpp:5:21: error: reference to ‘data’ is ambiguous", "cpp17"},
    {"cpp", "error: narrowing conversion of ‘1.0e+9’ from ‘double’ to ‘int’", "cpp98"},
    {"cpp", "error: ‘println’ is not a member of ‘std’", "cpp23"},
    {"cpp11", "error: ‘auto’ only available with ‘-std=c++14’", "cpp"},
    {"python3", "SyntaxError: Missing parentheses in call to 'print'.", "python2"},
    {"pypy3", "NameError: name 'raw_input' is not defined", "python2"},
    {"cpp", "a.cpp:4:2: error: expected ‘;’ before ‘}’ token", NULL},
    {"cpp", "a.cpp:4:2: error: ‘anser’ was not declared in this scope", NULL},
    {"cpp", "error: no matching function for call to ‘max(int, long long int&)’", NULL},
    {"cpp",
     "a.cpp:3:8: error: ‘lll’ was not declared in this scope\n"
     "a.cpp:3:11: error: template argument 1 is invalid",
     NULL},
    {"python3", "    if x = 1:\nSyntaxError: invalid syntax.", NULL},
    {"python3", "IndexError: list index out of range", NULL},
};

START_TEST(only_some_errors_are_worth_another_compilation)
{
    struct error err;
    const struct language *language = NULL;
    ASSERT_OK(languages_load(NULL, &err) && language_find(errors[_i].language, &language, &err));
    SCOPED(list_free) struct list ids = {0};
    standards_suggested(language, errors[_i].error, &ids);
    ck_assert_pstr_eq(ids.count ? ids.items[0] : NULL, errors[_i].first);
}

START_TEST(a_contestant_is_told_the_language_that_works)
{
    const cJSON *result = JUDGE(sum_problem(), put("old.cpp", "int requires;\n" CPP14_SUM));
    ASSERT_VERDICT(result, "CE");
    ASSERT_HAS(text_at(result, "compile/message"), "pass --language cpp14\n");
    ASSERT_VERDICT(JUDGE("sum", "old.cpp", "--language", "cpp14"), "AC");
    result = JUDGE("sum", put("both.cpp", CPP17_SUM "int typo"));
    ASSERT_VERDICT(result, "CE");
    ASSERT_LACKS(text_at(result, "compile/message"), "--language");
}

static const char *kattis_package(const char *yaml)
{
    return TREE("p", "problem.yaml", yaml, ".timelimit", "5", "data/sample/1.in", "20 22\n",
                "data/sample/1.ans", "42\n", "data/secret/1.in", "1 2\n", "data/secret/1.ans",
                "3\n");
}

START_TEST(jury_programs_are_tried_with_older_standards)
{
    kattis_package("validation: custom\n");
    put("p/output_validators/v/v.cpp", "int concept; int main() { return 42; }");
    put("p/submissions/accepted/old.cpp", CPP14_SUM);
    put("p/submissions/compiler_error/old.cpp", CPP17_SUM);
    const cJSON *root = document(GRADER("verify", "--json", "p").out);
    ASSERT_VERDICT(result_named(root, "accepted/old.cpp"), "AC");
    ASSERT_VERDICT(result_named(root, "compiler_error/old.cpp"), "CE");
    ASSERT_HAS(findings_of(root), "note other-standard submissions/accepted/old.cpp: run as cpp14");
}

#define POLYGON_SOLUTION(tag, path, type)                                                          \
    "<solution tag='" tag "'><source path='" path "' type='" type "'/></solution>"

START_TEST(a_stated_standard_is_used_and_no_other)
{
    TREE("p", "tests/1", "20 22\n", "tests/1.a", "42\n", "a.cpp", CPP14_SUM, "b.cpp", CPP17_SUM,
         "problem.xml",
         "<problem><judging input-file='' output-file=''><testset name='tests'>"
         "<time-limit>2000</time-limit><memory-limit>268435456</memory-limit>"
         "<input-path-pattern>tests/%d</input-path-pattern>"
         "<answer-path-pattern>tests/%d.a</answer-path-pattern><tests><test method='manual'/>"
         "</tests></testset></judging><assets><solutions>" POLYGON_SOLUTION("main", "a.cpp",
                                                                            "cpp.g++11")
             POLYGON_SOLUTION("accepted", "b.cpp",
                              "cpp.gcc13-64-winlibs-g++20") "</solutions></assets></problem>");
    const cJSON *root = VERIFY(1, "p");
    ASSERT_VERDICT(result_named(root, "a.cpp"), "AC");
    ck_assert_str_eq(text_at(result_named(root, "a.cpp"), "language"), "cpp11");
    ASSERT_VERDICT(result_named(root, "b.cpp"), "CE");
}

static const char *python_package(const char *yaml)
{
    kattis_package(yaml);
    put("p/submissions/accepted/new.py", "print(sum(map(int, input().split())))\n");
    put("p/submissions/accepted/syntax.py", "print sum(map(int, raw_input().split()))\n");
    put("p/submissions/accepted/names.py", "print(sum(map(int, raw_input().split())))\n");
    return "p";
}

START_TEST(unmarked_python_2_is_run_as_such_in_a_legacy_package)
{
    python_package("name: Sum\n");
    put("p/submissions/accepted/division.py",
        "import sys\nfor _ in xrange(1): print(sum(map(int, sys.stdin.read().split())) / 1)\n");
    put("p/submissions/wrong_answer/meant.py",
        "import sys\nprint(sum(map(int, sys.stdin.read().split())) / 1)\n");
    put("p/input_format_validators/v.py", "raw_input()\nexit(42)\n");
    const cJSON *root = document(GRADER("verify", "--json", "p").out);
    EACH (name, LIST("accepted/syntax.py", "accepted/names.py", "accepted/division.py")) {
        ASSERT_VERDICT(result_named(root, *name), "AC");
        ck_assert_str_eq(text_at(result_named(root, *name), "language"), "python2");
    }
    ASSERT_VERDICT(result_named(root, "wrong_answer/meant.py"), "WA");
    ASSERT_LACKS(findings_of(root), "new.py");
    ASSERT_LACKS(findings_of(root), "error ");
}

static const char *without_python_2(void)
{
    return put("languages.json", "{\"languages\": [{\"id\": \"python2\", \"run\": "
                                 "[\"no-such-python\", \"{program}/{main}\"]}]}");
}

START_TEST(without_python_2_such_solutions_are_named_as_skipped)
{
    python_package("name: Sum\n");
    const cJSON *root = VERIFY(0, "p", "--languages", without_python_2());
    ck_assert_int_eq(cJSON_GetArraySize(at(root, "results")), 1);
    ASSERT_HAS(findings_of(root), "names.py: skipped: Python 2");
    ASSERT_HAS(findings_of(root), "1 more: submissions/accepted/syntax.py");
    put("p/submissions/accepted/both.py",
        "raw_input = input  # print x\nprint('xrange(' and sum(map(int, raw_input().split())))\n");
    put("p/submissions/accepted/bug.py", "print([][0])\n");
    root = VERIFY(1, "p", "--languages", "languages.json");
    ASSERT_VERDICT(result_named(root, "accepted/bug.py"), "RTE");
    ASSERT_VERDICT(result_named(root, "accepted/both.py"), "AC");
}

START_TEST(a_newer_package_has_no_unmarked_python_2)
{
    const cJSON *root = VERIFY(1, python_package("problem_format_version: 2025-09\n"));
    ASSERT_VERDICT(result_named(root, "accepted/syntax.py"), "CE");
    ASSERT_VERDICT(result_named(root, "accepted/names.py"), "RTE");
}

START_TEST(a_shebang_picks_python_2)
{
    const char *table = without_python_2();
    put("old.py", UTF8_BOM "#!/usr/bin/env python2.7\r\nprint 42\r\n");
    const cJSON *result = JUDGE(sum_problem(), "old.py", "--languages", table);
    ASSERT_VERDICT(result, "JE");
    ck_assert_str_eq(text_at(result, "language"), "python2");
    result = JUDGE("sum", "old.py", "--languages", table, "--language", "python3");
    ASSERT_VERDICT(result, "CE");
    ASSERT_HAS(text_at(result, "compile/message"), "--language python2");
    ASSERT_VERDICT(JUDGE("sum", put("new.py", "#!/usr/bin/python\n# python2\nprint(42, end='')")),
                   "AC");
}

#define SUM_IN_GBK "\xc7\xf3\xba\xcd"

START_TEST(a_source_that_is_not_utf8_needs_its_encoding_named)
{
    put("p/1.in", "");
    put("p/1.ans", "求和\n");
    const cJSON *result = JUDGE("p", put("gbk.py", "\n# " SUM_IN_GBK "\nprint('" SUM_IN_GBK "')"));
    ASSERT_VERDICT(result, "CE");
    ASSERT_HAS(text_at(result, "compile/message"), "gbk.py is not UTF-8 (see line 2)");
    ASSERT_HAS(text_at(JUDGE("p", "gbk.py", "--encoding", "ASCII"), "compile/message"),
               "nor ASCII");
    put("declared.py", "# coding: gbk\nprint('" SUM_IN_GBK "')");
    put("utf8.py", "print('求和')");
    EACH (path, LIST("gbk.py", "declared.py", "utf8.py"))
        ASSERT_VERDICT(JUDGE("p", *path, "--encoding", "GBK"), "AC");
    result = JUDGE("p", put("typo.c", "/* " SUM_IN_GBK " */\nint main() { return 0 }"));
    ASSERT_LACKS(text_at(result, "compile/message"), "--encoding");
}

START_TEST(dos_and_old_mac_files_give_the_clean_files_result)
{
    TREE("p", "1.in", "20\r22\r\x1a", "1.ans", "42\r\x1a\r\n");
    put("a.py", "# sum\rimport sys\rprint(sum(map(int, sys.stdin)))\r\x1a");
    TREE("c", "main.c", "// sum\r#include \"sum.h\"\rint main() { puts(SUM); }\r\n\x1a", "sum.h",
         "#include <stdio.h>\r\n#define SUM \"42\"\r\n\x1a");
    ASSERT_VERDICT(JUDGE("p", "a.py"), "AC");
    ASSERT_VERDICT(JUDGE("p", "c"), "AC");
}

SUITE(standards)
{
    ADD_LOOP(only_some_errors_are_worth_another_compilation, COUNT_OF(errors));
    ADD(a_contestant_is_told_the_language_that_works);
    ADD(jury_programs_are_tried_with_older_standards);
    ADD(a_stated_standard_is_used_and_no_other);
    if (language_or_skip("python2", "unmarked_python_2_is_run_as_such_in_a_legacy_package"))
        ADD(unmarked_python_2_is_run_as_such_in_a_legacy_package);
    ADD(without_python_2_such_solutions_are_named_as_skipped);
    ADD(a_newer_package_has_no_unmarked_python_2);
    ADD(a_shebang_picks_python_2);
    ADD(a_source_that_is_not_utf8_needs_its_encoding_named);
    ADD(dos_and_old_mac_files_give_the_clean_files_result);
}
