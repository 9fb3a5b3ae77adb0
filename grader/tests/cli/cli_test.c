/* The command line, as a person and a script meet it. */
#include "base/text.h"
#include "base/version.h"
#include "cli/arguments.h"
#include "tests/support/judging.h"
#include "tests/support/suite.h"

#include <fcntl.h>
#include <sys/stat.h>

#define PRINTS(text) "#include <stdio.h>\nint main(void) { puts(\"" text "\"); }\n"

static const struct {
    const char *line, *complaint;
} wrong_calls[] = {
    {"", "Usage"},
    {"jugde sum a.c", "unknown command \"jugde\"; did you mean `grader judge`?"},
    {"frobnicate", "unknown command \"frobnicate\"; see"},
    {"judge sum a.c --time-limt 2", "unknown option --time-limt; did you mean --time-limit?"},
    {"judge sum a.c --verb", "unknown option --verb; did you mean --verbose?"},
    {"judge sum a.c --memory=5", "unknown option --memory; did you mean --memory-limit?"},
    {"judge sum a.c -verbose", "unknown option -verbose; did you mean --verbose?"},
    {"judge sum a.c -x", "unknown option -x; see `grader judge --help`"},
    {"judge sum a.c -j", "-j needs a value"},
    {"judge sum a.c -j0", "--jobs: expected"},
    {"-j 0 judge sum a.c", "--jobs: expected"},
    {"judge sum -- --json", "--json"},
    {"judge", "usage: grader judge [PROBLEM] SUBMISSION"},
    {"judge sum", "name the submission after it"},
    {"run a.c sum/1.in", "as in `grader run solution.cpp --input mine.in"},
    {"judge sum a.c --jobs", "--jobs needs a value"},
    {"judge sum a.c --jobs 0", "from 1 to"},
    {"judge sum a.c --time-limit 2s", "number of seconds"},
    {"judge sum a.c --memory-limit=-5", "number of MiB"},
    {"judge sum a.c --json=yes", "takes no value"},
    {"judge sum a.c --fast", "unknown option --fast"},
    {"judge sum a.c --language cobol", "choose from c, cargo, cpp"},
    {"judge sum a.c --out r.pdf", "r.pdf"},
    {"judge sum a.c --out nowhere/r.json", "nowhere/r.json"},
    {"judge sum a.c --checker none.c", "none.c"},
    {"judge sum missing.c", "missing.c"},
    {"judge sum sum/1.in", "--language"},
    {"judge missing a.c", "missing"},
    {"judge heartbeat a.c --float-tolerance 1e-6", "judged by a checker"},
    {"doctor --fail-fast", "does not apply to doctor"},
};

START_TEST(a_wrong_call_is_status_two_with_its_cause)
{
    sum_problem();
    put("a.c", PRINTS("42"));
    SCOPED(list_free) struct list argv = {0};
    list_add(&argv, grader_path());
    list_split(&argv, wrong_calls[_i].line, " ");
    struct ran ran = command_run((struct launch){.argv = argv.items});
    ck_assert_int_eq(ran.status, 2);
    ck_assert_str_eq(ran.out, "");
    ASSERT_HAS(ran.err, wrong_calls[_i].complaint);
}

START_TEST(the_status_tells_whether_all_were_accepted)
{
    put("right.c", PRINTS("42"));
    put("wrong.c", PRINTS("41"));
    struct ran right = GRADER("--json", "judge", "--out=r.json", sum_problem(), "right.c");
    ck_assert_int_eq(right.status, 0);
    ck_assert_str_eq(right.err, "");
    ck_assert_str_eq(right.out, get("r.json"));
    ck_assert_str_eq(text_at(document(right.out), "grader/isolation/0"), "seccomp");
    ck_assert_int_eq(GRADER("judge", "sum", "right.c", "wrong.c").status, 1);
}

START_TEST(a_tolerance_applies_and_a_huge_one_is_refused)
{
    put("near.c", PRINTS("42.00001"));
    ASSERT_VERDICT(JUDGE(sum_problem(), "near.c"), "WA");
    ASSERT_VERDICT(JUDGE("sum", "near.c", "--float-tolerance", "1e-6"), "AC");
    ASSERT_VERDICT(JUDGE("sum", "near.c", "--float-tolerance", "1e-9"), "WA");
    ASSERT_HAS(GRADER("judge", "sum", "near.c", "--float-tolerance", "1e6").err, "such as 1e-6");
}

static const char *terminal_name;

static void write_to_terminal(void)
{
    int fd = open(terminal_name, O_WRONLY | O_NOCTTY);
    dup2(fd, STDOUT_FILENO);
    dup2(fd, STDERR_FILENO);
}

static const char *on_a_terminal(const char *setting)
{
    int terminal = posix_openpt(O_RDWR | O_NOCTTY);
    ck_assert(terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0);
    terminal_name = ptsname(terminal);
    command_run((struct launch){.argv = LIST(grader_path(), "judge", "sum", "wrong.c"),
                                .environment = LIST("TERM=xterm", setting),
                                .before_exec = write_to_terminal});
    const char *shown = "";
    char chunk[4096];
    for (ssize_t got; (got = read(terminal, chunk, sizeof chunk)) > 0;)
        shown = text("%s%.*s", shown, (int)got, chunk);
    close(terminal);
    return shown;
}

START_TEST(progress_and_colour_are_for_terminals)
{
    sum_problem();
    struct ran piped = GRADER("judge", "sum", put("wrong.c", PRINTS("41")));
    ASSERT_HAS(piped.out, "expected \"42\", found \"41\"");
    ASSERT_LACKS(piped.out, "\033");
    ck_assert_str_eq(piped.err, "");
    const char *coloured = on_a_terminal("NO_COLOR");
    ASSERT_HAS(coloured, "grading [");
    ASSERT_HAS(coloured, "\033[0m");
    ASSERT_LACKS(on_a_terminal("NO_COLOR=1"), "\033[0m");
}

START_TEST(help_has_every_command_and_option_with_examples)
{
    const char *brief = GRADER("--help").out;
    ASSERT_LACKS(brief, "--time-limit");
    struct ran help = GRADER("--help", "--verbose");
    ck_assert_int_eq(help.status, 0);
    for (const struct command *command = commands; command->name; command++) {
        ASSERT_HAS(brief, command->summary);
        ASSERT_HAS(help.out, command->examples);
        ASSERT_HAS(GRADER(command->name, "--help").out, command->examples);
    }
    for (const struct option_row *option = options; option->name; option++)
        ASSERT_HAS(help.out, option->name);
    SCOPED(list_free) struct list lines = {0};
    list_split(&lines, text("%s%s", brief, GRADER("judge", "--help", "--verbose").out), "\n");
    EACH (line, lines.items)
        ck_assert_msg(strlen(*line) <= 80, "too wide: %s", *line);
    ASSERT_HAS(GRADER("batch", "--help").out, "  1  some work was not graded");
    ck_assert_str_eq(GRADER("--version").out, "grader " GRADER_VERSION "\n");
}

START_TEST(a_commands_help_is_short_unless_it_is_verbose)
{
    enum { MOST_EVERYDAY = 16 };
    for (const struct command *command = commands; command->name; command++) {
        const char *brief = GRADER(command->name, "--help").out;
        const char *full = GRADER(command->name, "--help", "--verbose").out;
        size_t shown = 0;
        for (const struct option_row *option = options; option->name; option++) {
            if (!(option->commands & command->bit))
                continue;
            ASSERT_HAS(full, option->help);
            if (strstr(brief, option->help))
                shown++;
            else
                ASSERT_HAS(brief, text("`grader %s --help --verbose`", command->name));
        }
        ck_assert_msg(shown && shown <= MOST_EVERYDAY, "%s shows %zu", command->name, shown);
    }
    ASSERT_HAS(GRADER("judge", "--help").out, "  --time-limit SECONDS");
    ASSERT_LACKS(GRADER("judge", "--help").out, "--allow-weak-sandbox");
}

START_TEST(the_manual_page_follows_the_tables)
{
    struct ran ran = RUN("sh", "-c", "cd \"$0\" && scripts/make-manual \"$1\" docs",
                         in_checkout("."), grader_path());
    SCOPED(drop_text) char *page = text_replace(ran.out, "\\-", "-");
    for (const struct command *command = commands; command->name; command++)
        ASSERT_HAS(page, text(".TP\n.B %s", command->name));
    for (const struct option_row *option = options; option->name; option++)
        ASSERT_HAS(page, text("\n%s\n", option->help));
    ASSERT_HAS(page, "or test is saved\n(judge, run)\n");
    ASSERT_LACKS(page, "@");
}

START_TEST(doctor_names_what_works_and_the_remedy_for_the_rest)
{
    ck_assert(mkdir("bin", 0755) == 0 && symlink("/usr/bin/gcc", "bin/gcc") == 0);
    struct ran ran =
        command_run((struct launch){.argv = LIST(grader_path(), "doctor", "--json"),
                                    .environment = LIST(text("PATH=%s", here("bin")))});
    ck_assert_int_eq(ran.status, 0);
    const cJSON *root = document(ran.out);
    ck_assert_str_eq(text_at(root, "host/0/status"), "ok");
    ASSERT_HAS(text_at(root, "languages/0/detail"), "self-test passed");
    ck_assert_str_eq(text_at(root, "languages/1/status"), "missing");
    ASSERT_HAS(text_at(root, "languages/1/remedy"), "apt-get install g++");
    ck_assert_str_eq(text_at(root, "frameworks/2/id"), "junit");
    ck_assert_str_eq(text_at(root, "frameworks/2/status"), "missing");
    ASSERT_HAS(text_at(root, "frameworks/2/remedy"), "apt-get install default-jdk-headless");
}

SUITE(cli)
{
    ADD_LOOP(a_wrong_call_is_status_two_with_its_cause, COUNT_OF(wrong_calls));
    ADD(the_status_tells_whether_all_were_accepted);
    ADD(a_tolerance_applies_and_a_huge_one_is_refused);
    ADD(progress_and_colour_are_for_terminals);
    ADD(help_has_every_command_and_option_with_examples);
    ADD(a_commands_help_is_short_unless_it_is_verbose);
    ADD(the_manual_page_follows_the_tables);
    ADD(doctor_names_what_works_and_the_remedy_for_the_rest);
}
