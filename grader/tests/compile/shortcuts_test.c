/* Precompiled openings and warm-ups save time, and change nothing else. */
#include "base/text.h"
#include "source/leading_includes.h"
#include "tests/support/judging.h"
#include "tests/support/suite.h"

#include <sys/stat.h>

static const struct {
    const char *code, *header; /* at the last cut */
} openings[] = {
    {"// a\n#include <a>\n\n/* b */ #include <b>\n#define C\nint c;",
     "#include <a>\n#include <b>\n"},
    {"#define A \\\n 1\n#include <a>\n", "#define A \\\n 1\n#include <a>\n"},
    {"#ifdef A\n#include <a>\n#else\n#include <b>\n#endif\n",
     "#ifdef A\n#include <a>\n#else\n#include <b>\n#endif\n"},
    {"#include <a>\n#if 1\n#include <b>\nint b;\n#endif\n", "#include <a>\n"},
    {"#include <a>\n#pragma pack(1)\n#include <b>\n", "#include <a>\n"},
    {"#include <a>\n#include \"own.h\"\n#include <b>\n", "#include <a>\n"},
    {"#include <a>\n#include <b> /* open\n#include <c>\n*/\n", "#include <a>\n"},
    {"#include <a>\n// joined \\\n#include <b>\n", "#include <a>\n"},
    {"#include <a>\n#if __LINE__ > 2\n#include <b>\n#endif\n", "#include <a>\n"},
    {"#include <a>\nint a;\n#include __FILE__\n", ""},
    {"#include <a>\nint a;\n#include \"main.cpp\"\n", ""},
    {"int a;\n#include <a>\n", ""},
    {"#endif\n#include <a>\n", ""},
    {"/* #include <a>", ""},
    {"", ""},
};

START_TEST(an_opening_ends_before_whatever_could_mean_something_else)
{
    SCOPED(leading_includes_free) struct leading_includes opening = {0};
    leading_includes_read(openings[_i].code, LIST("main.cpp", "own.h"), &opening);
    int length = opening.cut_count ? (int)opening.cuts[opening.cut_count - 1].header_length : 0;
    ck_assert_str_eq(text("%.*s", length, buffer_text(&opening.header)), openings[_i].header);
}

static const char *shell(const char *command)
{
    return RUN("sh", "-c", command).out;
}

#define COUNT_HEADERS "find cache -name '*.gch' | wc -l"
#define NEWEST_PROGRAM "cksum <$(ls -td cache/grader/builds/* | head -n 1)/files/program"
#define INCLUDES                                                                                   \
    "#include <cassert>\n#include <cstdio>\n#include <array>\n#include <utility>\n#include "       \
    "<cmath>\n"
#define OPENING "#pragma GCC optimize(\"O0\")\n#define NDEBUG\n" INCLUDES
#define PRINTS(value) "int main() { assert(0); printf(\"%d\", " #value "); }\n"

START_TEST(an_edited_source_gets_a_header_and_the_same_executable)
{
    setenv("XDG_CACHE_HOME", here("cache"), 1);
    ASSERT_VERDICT(JUDGE(sum_problem(), put("a.cpp", OPENING PRINTS(41))), "WA");
    ck_assert_str_eq(shell(COUNT_HEADERS), "0\n");
    ASSERT_VERDICT(JUDGE("sum", put("a.cpp", OPENING PRINTS(34 + __LINE__))), "AC");
    ck_assert_str_eq(shell(COUNT_HEADERS), "1\n");
    const char *quick = shell(NEWEST_PROGRAM);
    ck_assert_str_ne(quick, "");
    ASSERT_VERDICT(JUDGE("sum", "a.cpp", "--no-cache"), "AC");
    ck_assert_str_eq(shell(NEWEST_PROGRAM), quick);

    ASSERT_VERDICT(JUDGE("sum", put("b.cpp", INCLUDES PRINTS(42))), "RTE");
    put("a.cpp", OPENING "int main() { return NDEBUG + nothing; }");
    ck_assert_str_eq(text_at(JUDGE("sum", "a.cpp"), "compile/message"),
                     text_at(JUDGE("sum", "a.cpp", "--no-cache"), "compile/message"));

    shell("for file in cache/grader/headers/*/bits/*.gch; do truncate -s 100000 $file; done");
    ASSERT_VERDICT(JUDGE("sum", put("a.cpp", OPENING PRINTS(42))), "AC");
}

/* The compiler adds up what the warm-up left in its home, and tries to change it. */
START_TEST(a_warm_up_is_made_once_and_no_build_can_change_it)
{
    setenv("XDG_CACHE_HOME", here("cache"), 1);
    put("toy/bin/toyc",
        "#!/bin/sh\ncd\n"
        "if [ $1 = warm ]; then mkdir d; seq 40 >d/small; seq 2000 >large; exit; fi\n"
        "echo $(($(wc -l <d/small) + $(wc -l <large) / 1000)) $1 >../made\n"
        "echo >>d/small; (seq 1000 >>large) 2>/dev/null; true\n");
    ck_assert_int_eq(chmod("toy/bin/toyc", 0755), 0);
    put("toy.json",
        text("{\"languages\": [{\"id\": \"toy\", \"extensions\": [\".toy\"],"
             "\"compile\": [\"%s\", \"{flags}\", \"cold\"], \"warm_flags\": [\"quick\"],"
             "\"warm_up\": [\"toyc\", \"warm\"], \"run\": [\"cat\", \"{program}/made\"]}]}",
             here("toy/bin/toyc")));
    put("p/1.in", "");
    put("p/1.ans", "42 quick\n");
    ASSERT_VERDICT(JUDGE("p", put("a.toy", "a"), "--languages", "toy.json"), "AC");
    const char *listing = "ls -i cache/grader/headers/*/.tmp?large";
    const char *first = shell(listing);
    ASSERT_VERDICT(JUDGE("p", put("b.toy", "b"), "--languages", "toy.json"), "AC");
    ck_assert_str_eq(shell(listing), first);
}

/* The checker accepts only in a folder without what it left before, and says how it was linked. */
START_TEST(a_checker_for_many_tests_is_static_where_that_works)
{
    for (int i = 0; i < 30; i++) {
        put(text("p/%d.in", i), text("%d\n", i));
        put(text("p/%d.ans", i), "");
    }
    put("check.c", "#include <stdio.h>\n#include <sys/auxv.h>\n#include <sys/stat.h>\n"
                   "int main(void) { fputs(getauxval(AT_BASE) ? \"shared\" : \"static\", stderr);"
                   "return mkdir(\"d\", 0700) || !fopen(\"d/f\", \"w\") || chmod(\"d\", 0); }");
    put("a.c", "int main(void) {}");
    const cJSON *result = JUDGE("p", "a.c", "--checker", "check.c");
    ASSERT_VERDICT(result, "AC");
    bool has_static_library = !RUN("gcc", "-static-pie", "a.c", "-o", "probe").status;
    ck_assert_str_eq(text_at(result, "tests/29/message"), has_static_library ? "static" : "shared");
    put("table.json",
        "{\"languages\": [{\"id\": \"c\", \"static_flags\": [\"-static\", \"-lnone\"]}]}");
    result = JUDGE("p", "a.c", "--checker", "check.c", "--languages", "table.json");
    ASSERT_VERDICT(result, "AC");
    ck_assert_str_eq(text_at(result, "tests/29/message"), "shared");
}

SUITE(shortcuts)
{
    ADD_LOOP(an_opening_ends_before_whatever_could_mean_something_else, COUNT_OF(openings));
    ADD(an_edited_source_gets_a_header_and_the_same_executable);
    ADD(a_warm_up_is_made_once_and_no_build_can_change_it);
    ADD(a_checker_for_many_tests_is_static_where_that_works);
}
