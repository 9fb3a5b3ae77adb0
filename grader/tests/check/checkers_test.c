/* What a checker's ending means, through --checker. */
#include "tests/support/judging.h"
#include "tests/support/suite.h"

#define PRINTS_41 "#include <stdio.h>\nint main(void) { puts(\"41\"); }\n"

static const struct {
    const char *name, *code, *verdict, *message;
} checkers[] = {
    {"c.sh", "echo $(cat \"$1\" \"$2\" \"$3\") >&2", "AC", "20 22 41 42"},
    {"c.sh", "echo too small >&2; exit 1", "WA", "too small"},
    {"c.sh", "exit 2", "WA", "rejected"},
    {"c.sh", "echo bad jury >&2; exit 3", "JE", "bad jury"},
    {"c.sh", "exit 42", "JE", "status 42"},
    {"c.sh", "kill -SEGV $$", "JE", "SIGSEGV"},
    {"c.sh", "echo points 0.5 half >&2; exit 7", "WA", "partly right"},
    {"c.sh", "echo points 1 all >&2; exit 7", "AC", "all"},
    {"c.sh", "echo 'partially correct (2) so so' >&2; exit 2", "WA", "partly right"},
    {"c", "#!/bin/sh\r\nprintf 'bad \\377\\033' >&2\r\nexit 1\r\n", "WA", "bad \\xff\\x1b"},
    {"c.py", "int('x')", "JE", "ValueError"},
    {"in/c.c", "#include \"../shared/code.h\"\nint main(void) { return CODE; }", "WA", ""},
};

START_TEST(a_checkers_ending_gives_the_verdict)
{
    put("shared/code.h", "#include \"more.h\"\n");
    put("shared/more.h", "#define CODE 1\n");
    const cJSON *result = JUDGE(sum_problem(), put("a.c", PRINTS_41), "--checker-score=share",
                                "--checker", put(checkers[_i].name, checkers[_i].code));
    ASSERT_VERDICT(result, checkers[_i].verdict);
    ASSERT_HAS(text_at(result, "tests/0/message"), checkers[_i].message);
}

START_TEST(a_built_checker_is_used_as_it_is)
{
    ASSERT_VERDICT(JUDGE(sum_problem(), put("a.c", PRINTS_41), "--checker", "/bin/true"), "AC");
}

START_TEST(a_checker_that_does_not_compile_makes_the_problem_unusable)
{
    struct ran ran =
        GRADER("judge", sum_problem(), put("a.c", PRINTS_41), "--checker", put("c.c", "?"));
    ck_assert_int_eq(ran.status, 2);
    ASSERT_HAS(ran.err, "c.c does not compile");
}

START_TEST(a_checker_that_hangs_is_one_judge_error)
{
    put("sum/2.in", "");
    put("sum/2.ans", "");
    const cJSON *result = JUDGE(sum_problem(), put("a.c", PRINTS_41), "--jobs", "1", "--checker",
                                put("c.sh", "sleep 60"));
    ASSERT_VERDICT(result, "JE");
    ASSERT_VERDICT(at(result, "tests/1"), "SKIP");
}

SUITE(checkers)
{
    ADD_LOOP(a_checkers_ending_gives_the_verdict, COUNT_OF(checkers));
    ADD(a_built_checker_is_used_as_it_is);
    ADD(a_checker_that_does_not_compile_makes_the_problem_unusable);
    ADD(a_checker_that_hangs_is_one_judge_error);
}
