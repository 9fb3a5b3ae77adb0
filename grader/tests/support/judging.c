/* Grading a small program through the real command. */
#include "tests/support/judging.h"

#include "base/text.h"
#include "compile/toolchain.h"
#include "tests/support/suite.h"

const char *sum_problem(void)
{
    put("sum/1.in", "20 22\n");
    put("sum/1.ans", "42\n");
    return "sum";
}

const cJSON *judge_with(const char *const *args)
{
    SCOPED(list_free) struct list argv = {0};
    list_extend(&argv, LIST(grader_path(), "judge", "--json"));
    list_extend(&argv, args);
    struct ran ran = command_run((struct launch){.argv = argv.items});
    ck_assert_msg(*ran.out, "status %d: %.2000s", ran.status, ran.err);
    return at(document(ran.out), "results/0");
}

void assert_verdict(const cJSON *result, const char *verdict, const char *file, int line)
{
    SCOPED(drop_text) char *shown = cJSON_PrintUnformatted(result);
    ck_assert_msg(text_is(text_at(result, "verdict"), verdict), "%s:%d: expected %s: %.2500s", file,
                  line, verdict, shown);
}

bool language_or_skip(const char *id, const char *test)
{
    struct error err;
    const struct language *language = NULL;
    const struct toolchain *toolchain = NULL;
    if ((language_count() || languages_load(NULL, &err)) && language_find(id, &language, &err) &&
        toolchain_find(language, &toolchain, &err))
        return true;
    const char *const *rare =
        LIST("kotlin", "python2", "csharp", "haskell", "ruby", "ocaml", "d", "php");
    if (getenv("GRADER_TEST_EVERY_LANGUAGE") && !list_has(rare, id))
        return true; /* and the test fails */
    suite_skip(test, "%s", err.text);
    return false;
}

void bypass_python_shim(void)
{
    struct ran ran =
        RUN("python3", "-c", "import os, sys; print(os.path.dirname(sys.executable), end='')");
    ck_assert_int_eq(ran.status, 0);
    ck_assert_int_eq(setenv("PATH", text("%s:%s", ran.out, getenv("PATH")), 1), 0);
}
