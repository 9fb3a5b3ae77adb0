/* Everyday programs, and everyday failures, in each language that is installed. */
#include "base/text.h"
#include "compile/self_test.h"
#include "tests/support/judging.h"
#include "tests/support/suite.h"

static const struct {
    const char *id, *extension;
} languages[] = {
    {"c", "c"},        {"cpp", "cpp"},     {"python3", "py"}, {"pypy3", "py"},
    {"java", "java"},  {"python2", "py2"}, {"ruby", "rb"},    {"php", "php"},
    {"kotlin", "kt"},  {"rust", "rs"},     {"go", "go"},      {"javascript", "js"},
    {"pascal", "pas"}, {"csharp", "cs"},   {"haskell", "hs"}, {"ocaml", "ml"},
    {"d", "d"},
};

/* data/everyday.* has a branch for each. They are in test order. */
static const struct {
    const char *mode, *verdict;
} modes[] = {
    {"churn", "AC"},  {"crash", "RTE"}, {"deep", "AC"},    {"fast", "AC"},
    {"flood", "OLE"}, {"grow", "MLE"},  {"huge", "MLE"},   {"large", "AC"},
    {"reopen", "AC"}, {"text", "AC"},   {"threads", "AC"},
};

START_TEST(everyday_programs_get_everyday_verdicts)
{
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        const char *mode = modes[i].mode;
        put(text("modes/%s.in", mode), text("%s\n20 22\n", mode));
        put(text("modes/%s.ans", mode), text_is(mode, "text") ? "Größe→42\n" : "42\n");
    }
    const char *extension = languages[_i].extension;
    const char *code = get(in_checkout(text("grader/tests/compile/data/everyday.%s", extension)));
    SCOPED(drop_text) char *saved = text_replace(code, "\n", "\r\n");
    const char *path = put(text("-my lösung_test.%s", extension), text(UTF8_BOM "%s", saved));
    const cJSON *result =
        JUDGE("--language", languages[_i].id, "--time-limit", "20", "--memory-limit", "256",
              "--output-limit", "8", "--", "modes", path);
    ASSERT_VERDICT(result, "RTE");
    for (size_t i = 0; i < COUNT_OF(modes); i++)
        ASSERT_VERDICT(at(result, text("tests/%zu", i)), modes[i].verdict);
}

START_TEST(it_works_for_the_jurys_programs)
{
    struct error err;
    const struct language *language = NULL;
    ASSERT_OK(language_find(languages[_i].id, &language, &err));
    ASSERT_OK(self_test_passes_as_tool(language, &err));
}

START_TEST(nonsense_is_a_compile_error)
{
    /* PHP would print any text that does not open with its tag. */
    const char *path =
        put(text("bad.%s", languages[_i].extension), "<?php this is (not a program\n");
    const cJSON *result = JUDGE(sum_problem(), path, "--language", languages[_i].id);
    ASSERT_VERDICT(result, "CE");
    ck_assert_str_ne(text_at(result, "compile/message"), "");
    ck_assert_str_eq(text_at(result, "tests/0/verdict"), "SKIP");
}

START_TEST(a_delphi_project_has_wide_integers_and_result)
{
    const char *path = put("Sum.DPR", "program Sum; {$APPTYPE CONSOLE}\n"
                                      "function Big(n: Integer): Integer;\n"
                                      "begin Result := n * 100000 end;\n"
                                      "var a, b: Integer;\n"
                                      "begin ReadLn(a, b); WriteLn(Big(a + b) div 100000) end.\n");
    ASSERT_VERDICT(JUDGE(sum_problem(), path), "AC");
}

static void add_languages(TCase *tests, int first, int end)
{
    for (int i = first; i < end; i++) {
        if (!language_or_skip(languages[i].id, text("everyday programs in %s", languages[i].id)))
            continue;
        tcase_add_loop_test(tests, everyday_programs_get_everyday_verdicts, i, i + 1);
        tcase_add_loop_test(tests, it_works_for_the_jurys_programs, i, i + 1);
        tcase_add_loop_test(tests, nonsense_is_a_compile_error, i, i + 1);
    }
}

/* Two suites, so that they run side by side. */
SUITE(everyday_a)
{
    add_languages(tests, 0, COUNT_OF(languages) / 2);
}

SUITE(everyday_b)
{
    add_languages(tests, COUNT_OF(languages) / 2, COUNT_OF(languages));
    if (language_or_skip("delphi", "a_delphi_project_has_wide_integers_and_result"))
        ADD(a_delphi_project_has_wide_integers_and_result);
}
