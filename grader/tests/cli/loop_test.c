/* `grader run` and --watch, on pipes and on a terminal. */
#include "base/text.h"
#include "tests/support/judging.h"
#include "tests/support/pty.h"
#include "tests/support/suite.h"

#include <signal.h>
#include <stdio.h>

#define MAIN(body) "#include <stdio.h>\n#include <unistd.h>\nint main(void) { " body " }\n"
#define ADDS(more)                                                                                 \
    MAIN("int a, b; if (scanf(\"%d %d\", &a, &b) == 2) printf(\"%d\\n\", a + b" more ");")
#define IDLE "Watching for a save"

START_TEST(run_passes_both_streams_through_unchanged)
{
    put("echo.c", MAIN("int c, last = 0; while ((c = getchar()) != EOF) { putchar(c); last = c; }"
                       "fputs(\"\\033aside\\n\", stderr); return last == '!';"));
    struct ran ran = GRADER("run", "echo.c", "--input", put("mine.in", "\033[1m\xff 1"));
    ck_assert_int_eq(ran.status, 0);
    ck_assert_str_eq(ran.out, "\033[1m\xff 1");
    ck_assert(text_starts(ran.err, "\033aside\n") && text_ends(ran.err, " MiB\n"));

    ran = RUN("sh", "-c", "seq 100000 | \"$0\" run echo.c | cksum; seq 100000 | cksum",
              grader_path());
    ck_assert(text_ends(ran.out, strchr(ran.out, '\n') + 1) &&
              text_starts(ran.out, strchr(ran.out, '\n') + 1));
    ran = command_run(
        (struct launch){.argv = LIST(grader_path(), "run", "echo.c"), .input = put("bad.in", "!")});
    ck_assert_int_eq(ran.status, 1);
    ASSERT_HAS(ran.err, "RTE");
    ck_assert_int_eq(GRADER("run", "echo.c", "--input", "none.in").status, 2);
}

START_TEST(run_reports_a_compile_error_and_a_limit)
{
    struct ran ran = GRADER("run", put("typo.c", "#include <stdoi.h>\n"));
    ck_assert(ran.status == 1 && !*ran.out);
    ASSERT_HAS(ran.err, "did you mean stdio.h?");
    ran = GRADER("run", put("slow.c", MAIN("for (volatile long i = 0; i < 9000000000; i++);")),
                 "--time-limit", "0.05");
    ck_assert_int_eq(ran.status, 1);
    ASSERT_HAS(ran.err, "TLE");
}

START_TEST(run_talks_to_a_person_who_takes_their_time)
{
    put("ask.c", MAIN("int a; puts(isatty(0) ? \"terminal\" : \"number?\"); fflush(stdout);"
                      "if (scanf(\"%d\", &a) == 1) printf(\"twice is %d\\n\", 2 * a);"));
    struct pty pty = pty_start("NO_COLOR", LIST("run", "ask.c", "--time-limit", "0.1"));
    pty_until(&pty, "number?");
    sleep(1); /* longer than a program may idle */
    pty_type(&pty, "21\n");
    pty_until(&pty, "twice is 42");
    ck_assert_int_eq(pty_finish(&pty).status, 0);
}

static void save_by_renaming(const char *path, const char *content)
{
    ck_assert_int_eq(rename(put(".draft", content), path), 0);
}

static void stop_watching(struct pty *pty)
{
    pty_type(pty, "\003");
    ck_assert_int_eq(pty_finish(pty).status, 128 + SIGINT);
}

static const char *wake_ups(pid_t pid)
{
    return RUN("grep", "ctxt_switches\\|^State", text("/proc/%d/status", pid)).out;
}

START_TEST(watch_grades_again_on_every_kind_of_save)
{
    put("more.h", "#define MORE + 1\n");
    put("a.c", "#include \"more.h\"\n" ADDS(" MORE"));
    struct pty pty = pty_start("NO_COLOR=1", LIST("judge", sum_problem(), "a.c", "--watch"));
    ASSERT_HAS(pty_until(&pty, IDLE), "found \"43\"");

    const char *asleep = "";
    while (!strstr(asleep, "sleeping"))
        asleep = wake_ups(pty.command.pid);
    usleep(300000);
    ck_assert_str_eq(wake_ups(pty.command.pid), asleep);

    put("unused.h", "");
    put("sum/a.out", "");
    usleep(100000);
    ck_assert_int_eq(unlink("sum/a.out"), 0);
    save_by_renaming("more.h", "#define MORE\n");
    ASSERT_HAS(pty_until(&pty, IDLE), "1 of 1 test passed");

    put("new/2.in", "1 2\n");
    put("new/2.ans", "3\n");
    ck_assert_int_eq(rename("new", "sum/new"), 0);
    ASSERT_HAS(pty_until(&pty, IDLE), "2 of 2 tests passed");
    put("sum/new/2.ans", "4\n");
    ASSERT_HAS(pty_until(&pty, IDLE), "1 of 2 tests passed");

    put("sum/checker.py", "");
    ASSERT_HAS(pty_until(&pty, IDLE), "checker");
    ck_assert_int_eq(unlink("sum/checker.py"), 0);
    ASSERT_HAS(pty_until(&pty, IDLE), "1 of 2 tests passed");

    ck_assert_int_eq(unlink("a.c"), 0);
    ASSERT_HAS(pty_until(&pty, IDLE), "a.c: No such file");
    put("a.c", MAIN("puts(\"\\033[31m\");"));
    const char *shown = pty_until(&pty, IDLE);
    ASSERT_HAS(shown, "1 | \\x1b[31m");
    ASSERT_LACKS(shown, "\033[31m");
    stop_watching(&pty);
}

/* Until the save, its first test sleeps for longer than the suite's timeout. */
START_TEST(watch_starts_with_the_last_failure_and_a_save_stops_the_round)
{
    put("sum/2.in", "1 2\n");
    put("sum/2.ans", "4\n");
    put("a.c", ADDS(""));
    struct pty pty = pty_start(
        "NO_COLOR=1", LIST("judge", sum_problem(), "a.c", "--watch", "-j1", "--time-limit", "600"));
    ASSERT_HAS(pty_until(&pty, IDLE), "1 of 2 tests passed");
    save_by_renaming("a.c", ADDS(" + (a == 20 ? (int)sleep(600) : 100)"));
    ASSERT_HAS(pty_until(&pty, "Grading the rest"), "found \"103\"");
    pty_until(&pty, "grading [");
    save_by_renaming("a.c", ADDS(" + (a == 1)"));
    const char *shown = pty_until(&pty, IDLE);
    ASSERT_HAS(shown, "2 of 2 tests passed");
    ASSERT_LACKS(shown, "grader:");
    stop_watching(&pty);
}

START_TEST(watch_runs_again_on_the_same_typed_input)
{
    struct pty pty = pty_start("NO_COLOR=1", LIST("run", put("a.c", ADDS("")), "--watch"));
    pty_until(&pty, "Ctrl-D");
    pty_type(&pty, "20 22\n\004");
    ASSERT_HAS(pty_until(&pty, IDLE), "42\n");
    save_by_renaming("a.c", ADDS(" + 1"));
    ASSERT_HAS(pty_until(&pty, IDLE), "43\n");
    stop_watching(&pty);
}

START_TEST(run_hands_on_the_words_after_two_dashes)
{
    put("-a.py", "import sys\nprint(sys.argv[1:])\n");
    ck_assert_str_eq(GRADER("run", "./-a.py", "--", "--json", "a b", "", "--").out,
                     "['--json', 'a b', '', '--']\n");
    ck_assert_str_eq(GRADER("run", "--", "-a.py", "1").out, "['1']\n");
}

START_TEST(a_lone_source_finds_its_problem)
{
    put("round/a-sum/1.in", "1 2\n");
    put("round/a-sum/1.ans", "3\n");
    put("round/a-notes/todo", "");
    EACH (source, LIST("round/A.py", "round/ab.py", "round/a-sum/mine.py"))
        put(*source, "print(3)\n");
    ck_assert_int_eq(GRADER("judge", "round/a-sum/mine.py").status, 0);
    struct ran ran = GRADER("judge", "round/ab.py");
    ck_assert_int_eq(ran.status, 2);
    ASSERT_HAS(ran.err, "no problem beside round/ab.py");
    ASSERT_HAS(GRADER("judge", "round/a-sum").err, "name the submission");

    struct pty pty = pty_start("NO_COLOR=1", LIST("judge", "round/A.py", "--watch"));
    ASSERT_HAS(pty_until(&pty, IDLE), "1 of 1 test passed");
    save_by_renaming("round/A.py", "print(4)\n");
    ASSERT_HAS(pty_until(&pty, IDLE), "found \"4\"");
    stop_watching(&pty);
}

START_TEST(a_library_is_named_once_in_the_language_file)
{
    put("home/ac-library/atcoder/all", "#define ANSWER 42\n");
    put("home/.config/grader/languages.json",
        "{\"languages\": [{\"id\": \"c\", \"include_folders\": [\"~/ac-library\"]}]}");
    put("a.c", "#include <atcoder/all>\n" MAIN("printf(\"%d\", ANSWER);"));
    struct ran ran = command_run(
        (struct launch){LIST(grader_path(), "run", "a.c"),
                        .environment = LIST(text("HOME=%s", here("home")), "XDG_CONFIG_HOME")});
    ck_assert_str_eq(ran.out, "42");
}

SUITE(loop)
{
    ADD(a_library_is_named_once_in_the_language_file);
    ADD(run_hands_on_the_words_after_two_dashes);
    ADD(a_lone_source_finds_its_problem);
    ADD(run_passes_both_streams_through_unchanged);
    ADD(run_reports_a_compile_error_and_a_limit);
    ADD(run_talks_to_a_person_who_takes_their_time);
    ADD(watch_grades_again_on_every_kind_of_save);
    ADD(watch_starts_with_the_last_failure_and_a_save_stops_the_round);
    ADD(watch_runs_again_on_the_same_typed_input);
}
