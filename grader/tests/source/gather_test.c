/* What a submission may use from beside it, and -D, -I and --debug. */
#include "base/text.h"
#include "source/bundle.h"
#include "tests/support/judging.h"
#include "tests/support/suite.h"

#define PRINTS(value) "#include <stdio.h>\nint main(void) { printf(\"%d\\n\", " value "); }\n"

/* The names of the files that are added to a lone source. */
static const char *taken_by(const char *path, const char *const *others)
{
    struct error err;
    const struct build_choices none = {0};
    SCOPED(bundle_free) struct bundle bundle = {0};
    ASSERT_OK(language_count() || languages_load(NULL, &err));
    ASSERT_OK(bundle_gather(&(struct source){.path = path, .choices = &none, .others = others},
                            &bundle, &err));
    const char *names = "";
    for (size_t i = 1; i < bundle.file_count; i++)
        names = text("%s%s%s", names, *names ? " " : "", bundle.files[i].name);
    return names;
}

static const struct {
    const char *name, *code, *taken;
} importers[] = {
    {"a.py", "import os, lib as l\nfrom pack.inner import x\nimport queue\n",
     "lib.py pack/__init__.py pack/inner.py"},
    {"a.py", "\xef\xbb\xbfimport lib\r\n", "lib.py"},
    {"a.py", "print('lib')\n", ""},
    {"a.py", "import whole, fast\n", "fast.py"},
    {"a.cpp",
     "#include \"math.h\"\n#include \"deep/er.h\"\n#include \"whole.cpp\"\n#include "
     "\"piece.cpp\"\n",
     "math.h deep/er.h piece.cpp"},
    {"A.java", "class A { Lib l; Other o; public static void main(String[] a) {} }", "Lib.java"},
    {"a.rs", "mod lib;\nfn main() {}\n", "lib.rs"},
    {"a.js", "const l = require('./lib'), d = require('./1.ans');\n", "lib.js"},
    {"a.pas", "USES SysUtils,\n Lib;\nbegin end.\n", "lib.pas"},
    {"a.hs", "import qualified Lib as L\nmain = pure ()\n", "Lib.hs"},
    {"a.rb", "require_relative 'lib'\n", "lib.rb"},
    {"a.php", "<?php require_once __DIR__ . '/lib.php';\n", "lib.php"},
    {"a.cpp", "#include \"lib.h\"\n#include \"piece.cpp\"\n#include <math.h>\n",
     "lib.h piece.cpp deep/er.h"},
    {"a.cpp",
     "#include \"1.ans\"\n#include \"link.h\"\n#include \"whole.cpp\"\n#include \"../up.h\"\n", ""},
};

START_TEST(a_source_takes_what_it_uses_and_nothing_else)
{
    EACH (name, LIST("lib.py", "pack/__init__.py", "pack/inner.py", "queue.py", "Lib.java",
                     "lib.rs", "lib.js", "lib.pas", "Lib.hs", "lib.rb", "lib.php", "piece.cpp",
                     "math.h", "deep/er.h", "1.ans", "../up.h"))
        put(text("home/%s", *name), "\n");
    put("home/lib.h", "#include \"deep/er.h\"\n#include \"lib.h\"\n");
    put("home/queue.py", "def main():\n    print(input())\nmain()\n");
    put("home/whole.py", "n = int(input())\nprint(n)\n");
    put("home/fast.py", "import sys\ninput = sys.stdin.readline\ndef show(x):\n    print(x)\n");
    put("home/whole.cpp", "int main() {}\n");
    put("home/Other.java", "class Other { public static void main(String[] a) {} }");
    ck_assert_int_eq(symlink("1.ans", "home/link.h"), 0);
    for (size_t i = 0; i < COUNT_OF(importers); i++) {
        const char *path = put(text("home/%s", importers[i].name), importers[i].code);
        ck_assert_str_eq(taken_by(path, NULL), importers[i].taken);
    }
    ck_assert_str_eq(taken_by(put("home/a.py", "import lib\n"), LIST("home/a.py", "home/lib.py")),
                     "");
}

START_TEST(headers_and_definitions_reach_the_compiler_and_the_key)
{
    put("acl/lib/all", "#include \"lib/part.hpp\"\n");
    put("acl/lib/part.hpp", "#define PART 20\n");
    put("mine.h", "#define MINE 20\n");
    put("a.c", "#include <lib/all>\n#include \"mine.h\"\n" PRINTS("PART + MINE + MORE"));
    ASSERT_VERDICT(JUDGE(sum_problem(), "a.c", "-I", "acl", "-D", "MORE=2"), "AC");
    ASSERT_VERDICT(JUDGE("sum", "a.c", "-Iacl", "-DMORE"), "WA");
    put("mine.h", "#define MINE 21\n");
    ASSERT_VERDICT(JUDGE("sum", "a.c", "-Iacl", "-DMORE"), "AC");
    ASSERT_HAS(text_at(JUDGE("sum", "a.c"), "compile/message"), "pass its folder with -I");
    ASSERT_HAS(text_at(JUDGE("sum", "a.c", "-Iacl/lib"), "compile/message"), "the folder above");
}

START_TEST(nothing_of_the_problem_is_lent_even_through_an_include_folder)
{
    put("p/1.in", "\n");
    put("p/1.ans", "42\n");
    put("p/solutions/accepted/right.c", PRINTS("42"));
    put("answer.c",
        "#include <stdio.h>\nint main(void) { printf(\"%d\\n\",\n#include \"1.ans\"\n); }\n");
    put("solution.c", "#include \"solutions/accepted/right.c\"\n");
    put("p/problem.json", "{}");
    put("p/validator.c", PRINTS("42"));
    put("tool.c", "#include \"validator.c\"\n");
    EACH (source, LIST("answer.c", "solution.c", "tool.c")) {
        const cJSON *result = JUDGE("p", *source, "-I", "p");
        ASSERT_VERDICT(result, "CE");
        ASSERT_HAS(text_at(result, "compile/message"), "it belongs to the problem");
    }
}

START_TEST(advice_does_not_tell_what_exists_elsewhere)
{
    EACH (name, LIST("1.ans", "2.ans")) {
        put("home/a.c", text("#include \"../sum/%s\"\n", *name));
        ASSERT_HAS(text_at(JUDGE(sum_problem(), "home/a.c"), "compile/message"), "it lies outside");
    }
}

START_TEST(a_python_module_is_found)
{
    put("helper.py", "def add(a, b): return a + b\n");
    put("a.py", "from helper import add\nprint(add(*map(int, input().split())))\n");
    ASSERT_VERDICT(JUDGE(sum_problem(), "a.py"), "AC");
}

START_TEST(a_debug_build_has_sanitizers_and_local)
{
    put("a.c", "#if defined LOCAL && !defined ONLINE_JUDGE\nvolatile int big = 2147483647;\n#else\n"
               "int big = 41;\n#endif\n" PRINTS("big + 1"));
    const cJSON *plain = JUDGE(sum_problem(), "a.c");
    const cJSON *debug = JUDGE("sum", "a.c", "--debug");
    ASSERT_VERDICT(plain, "AC");
    ASSERT_VERDICT(debug, "RTE");
    ck_assert(cJSON_IsFalse(at(plain, "debug")) && cJSON_IsTrue(at(debug, "debug")));
    ASSERT_HAS(text_at(debug, "tests/0/message"), "a.c:7");
}

START_TEST(java_gets_its_definitions_as_it_runs)
{
    put("Lib.java", "class Lib { static boolean on(String s) { return Boolean.getBoolean(s); } }");
    put("A.java",
        "public class A { public static void main(String[] a) { System.out.println("
        "Lib.on(\"LOCAL\") && !Lib.on(\"ONLINE_JUDGE\") ? Integer.getInteger(\"N\") : 0); } }");
    ASSERT_VERDICT(JUDGE(sum_problem(), "A.java", "--debug", "-DN=42"), "AC");
}

SUITE(gather)
{
    ADD(a_source_takes_what_it_uses_and_nothing_else);
    ADD(headers_and_definitions_reach_the_compiler_and_the_key);
    ADD(nothing_of_the_problem_is_lent_even_through_an_include_folder);
    ADD(advice_does_not_tell_what_exists_elsewhere);
    ADD(a_python_module_is_found);
    ADD(a_debug_build_has_sanitizers_and_local);
    if (language_or_skip("java", "java_gets_its_definitions_as_it_runs"))
        ADD(java_gets_its_definitions_as_it_runs);
}
