/*
 * One table of what a jury's program may do, held against the grader and against each export. The
 * exported programs run as the other judge runs them, and not through the grader's own readers.
 */
#include "base/path.h"
#include "base/text.h"
#include "tests/support/judging.h"
#include "tests/support/packages.h"
#include "tests/support/suite.h"

#include <linux/capability.h>
#include <math.h>
#include <seccomp.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/stat.h>

enum { WORTH = 10 }; /* each test */
#define FAILS (-1.0)

/* The script is for data/obey.c; what follows "say" is the output. A NULL protocol is any. */
static const struct behaviour {
    const char *protocol, *script;
    double share;
} behaviours[] = {
    {NULL, "crash now", FAILS},
    {"testlib", "exit 0", 1},
    {"testlib", "_exit 0", 1},
    {"testlib", "exit 1", 0},
    {"testlib", "exit 2", 0},
    {"testlib", "err FAIL\nexit 3", FAILS},
    {"testlib", "exit 9", FAILS},
    {"testlib", "err points 25 near\nexit 7", 0.25},
    {"testlib", "err points 250\nexit 7", FAILS},
    {"testlib", "err points many\nexit 7", FAILS},
    {"testlib", "err partially correct (30)\nexit 80", 0.3},
    {"testlib", "say points 90\nerr points 10\nerr points 90\nexit 7", 0.1},
    {"testlib", "say partially correct (1)\nerr partially correct (1)\nexit 1", 0},
    {"hydro", "err ok fine", 1},
    {"hydro", "err wrong answer too low", 0},
    {"kattis", "exit 42", 1},
    {"kattis", "exit 43", 0},
    {"kattis", "exit 0", FAILS},
    {"kattis", "score_multiplier.txt 0.5\nexit 42", 0.5},
    {"kattis", "score.txt 2\nexit 42", 0.2},
    {"kattis", "score.txt 2\nexit 43", FAILS},
    {"kattis", "score.txt 2x\nexit 42", FAILS},
    {"cms syzoj", "out 100", 1},
    {"cms syzoj", "out 0", 0},
    {"cms syzoj", "out 12.5", 0.125},
    {"cms syzoj", "out 100 points", FAILS},
    {"cms syzoj", "out nan", FAILS},
    {"cms syzoj", "out -5", FAILS},
    {"cms syzoj", "out 100\nexit 1", FAILS},
    {"sinol", "out OK", 1},
    {"sinol", "out WRONG\nexit 1", 0},
    {"sinol", "out OKAY", 0},
    {"sinol", "out OK\nout near\nout 100/4", 0.25},
    {"sinol", "out OK\nout near\nout half", FAILS},
    {"sinol", "exit 0", FAILS},
    {"lemon", "divide 1", 1},
    {"lemon", "divide 3", 0.3},
    {"lemon", "divide 99", 0},
    {"lemon", "exit 0", FAILS},
    {"hustoj coci peg", "exit 0", 1},
    {"hustoj coci peg", "exit 1", 0},
    {"hustoj", "exit 139", 0},
    {"coci peg", "exit 2", FAILS},
    {"coci", "say partial 4/4\nerr partial 3/4\nerr partial 4/4\nexit 7", 0.75},
    {"coci", "err partial some\nexit 7", FAILS},
    {"peg", "out 1\nout 4", 0.25},
    {"peg", "say 1 4\nout 1 4\nexit 1", 0},
};

static const struct tool_case {
    const char *protocol, *role, *file;
} tools[] = {
    {"testlib", "checker", "obey.c"},    {"testlib", "checker", "obey.py"},
    {"testlib", "interactor", "obey.c"}, {"kattis", "interactor", "obey.py"},
    {"kattis", "checker", "obey.c"},     {"cms", "manager", "obey.c"},
    {"syzoj", "checker", "obey.c"},      {"sinol", "checker", "obey.c"},
    {"lemon", "checker", "obey.c"},      {"hustoj", "checker", "obey.c"},
    {"coci", "checker", "obey.c"},       {"peg", "checker", "obey.c"},
    {"hydro", "checker", "obey.c"},
};

#define SAYS                                                                                       \
    "#include <stdio.h>\nint main(void) { char line[200]; while (fgets(line, 200, stdin))\n"       \
    "if (sscanf(line, \"say %[^\\n]\", line) == 1) puts(line); }\n"

static bool checks(const struct tool_case *tool)
{
    return text_is(tool->role, "checker");
}

static void put_problem(const struct tool_case *tool, const struct behaviour **rows, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        EACH (ending, LIST("in", "ans"))
            put(text("p/tests/secret/s/%02zu.%s", i, *ending), text("%s\n", rows[i]->script));
    }
    put(text("p/%s", tool->file),
        get(in_checkout(text("grader/tests/export/data/%s", tool->file))));
    const char *protocol = text_is(tool->role, "manager")
                               ? "\"kind\": \"communication\","
                               : text("\"protocol\": \"%s\",", tool->protocol);
    put("p/problem.json",
        text("{\"%s\": \"%s\", %s \"checker_score\": \"percent\", \"time_limit\": 5, "
             "\"subtasks\": [{\"name\": \"s\", \"points\": %zu, \"scoring\": \"sum\"}]}",
             tool->role, tool->file, protocol, WORTH * count));
}

static const char *put_output(const char *path, const struct behaviour *row)
{
    const char *said = text_starts(row->script, "say ") ? row->script + strlen("say ") : "";
    return put(path, text("%.*s\n", (int)strcspn(said, "\n"), said));
}

static void export_and_build(const char *format, const char *build)
{
    struct ran ran = GRADER("export", "p", "--format", format, "--to", format);
    ck_assert_msg(ran.status == 0, "%.900s", ran.err);
    ran = RUN("sh", "-ec", build);
    ck_assert_msg(ran.status == 0, "%.900s", ran.err);
}

/* A manager has one process, in a folder where it can create nothing, whoever it runs as. */
static void confine_as_cms(void)
{
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
    EACH (call, LIST("fork", "vfork", "clone", "clone3"))
        seccomp_rule_add(filter, SCMP_ACT_ERRNO(EAGAIN), seccomp_syscall_resolve_name(*call), 0);
    prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE);
    if (chdir("box") < 0 || seccomp_load(filter) < 0)
        _exit(99);
}

static struct started start_in_cms(const struct tool_case *tool, size_t index,
                                   const struct behaviour *row)
{
    const char *program = here(checks(tool) ? "cms/check/checker" : "cms/check/manager");
    chmod("box", 0755);
    put("box/input.txt", get(text("cms/input/input%zu.txt", index)));
    put("box/correct_output.txt", get(text("cms/output/output%zu.txt", index)));
    put_output("box/user_output.txt", row);
    ck_assert_int_eq(chmod("box", 0555), 0);
    return command_start((struct launch){
        .argv = checks(tool) ? LIST(program, "input.txt", "correct_output.txt", "user_output.txt")
                             : LIST(program, here("up"), here("down")),
        .environment = LIST("PATH"),
        .input = checks(tool) ? NULL : "box/input.txt",
        .before_exec = confine_as_cms});
}

static double share_in_cms(const struct tool_case *tool, size_t index, const struct behaviour *row)
{
    struct started started = start_in_cms(tool, index, row);
    /* The solution writes only once the interactor has gone, which must not kill it. */
    bool plays = text_is(tool->role, "interactor");
    int played = plays ? RUN("sh", "-c", "exec <down >up; cat >/dev/null; echo bye").status : 0;
    struct ran ran = command_wait(started);
    chmod("box", 0755);
    if (ran.status != 0)
        return FAILS;
    char *end = NULL;
    double share = strtod(ran.out, &end);
    ck_assert_msg(text_is(end, "\n") && end != ran.out, "%s: %s", row->script, ran.out);
    ck_assert_msg(text_starts(ran.err, "translate:") && (share == 0 || played == 0), "%s", ran.err);
    return share;
}

static struct started start_in_kattis(const struct test *test, const char *feedback,
                                      const struct behaviour *row)
{
    SCOPED(list_free) struct list argv = {0};
    ck_assert_int_eq(mkdir(feedback, 0755), 0);
    list_extend(&argv, LIST("kattis/output_validator/run", test->input, test->answer, feedback));
    list_extend(&argv, test->checker_args);
    return command_start((struct launch){.argv = argv.items, .input = put_output("output", row)});
}

static double share_in_kattis(const struct test *test, size_t index, const struct behaviour *row)
{
    int status = command_wait(start_in_kattis(test, text("feedback%zu/", index), row)).status;
    const char *score = text("feedback%zu/score_multiplier.txt", index);
    if (status != 42)
        return status == 43 && !path_is_file(score) ? 0 : FAILS;
    return path_is_file(score) ? strtod(get(score), NULL) : 1;
}

static void assert_share(const char *judge, const struct behaviour *row, double share)
{
    ck_assert_msg(fabs(share - row->share) < 1e-9, "%s gives %g and not %g for: %s", judge, share,
                  row->share, row->script);
}

#define BUILD_FOR_CMS "make -sC cms/check CC=cc CFLAGS=-O0"
#define BUILD_FOR_KATTIS "cd kattis/output_validator; ./build"

START_TEST(every_judge_reads_a_tool_alike)
{
    const struct tool_case *tool = &tools[_i];
    const struct behaviour *rows[COUNT_OF(behaviours)];
    size_t count = 0;
    for (const struct behaviour *row = behaviours; row < behaviours + COUNT_OF(behaviours); row++) {
        if ((!row->protocol || strstr(row->protocol, tool->protocol)) &&
            (checks(tool) || !text_starts(row->script, "say ")))
            rows[count++] = row;
    }
    put_problem(tool, rows, count);
    const cJSON *result = JUDGE("p", put("a.c", checks(tool) ? SAYS : "int main(void) {}\n"));
    for (size_t i = 0; i < count; i++) {
        const cJSON *test = at(result, text("tests/%zu", i));
        bool failed = text_is(text_at(test, "verdict"), "JE");
        assert_share("the grader", rows[i], failed ? FAILS : number_at(test, "score") / WORTH);
    }
    export_and_build("cms", BUILD_FOR_CMS);
    ck_assert(mkfifo("up", 0600) == 0 && mkfifo("down", 0600) == 0);
    for (size_t i = 0; i < count; i++)
        assert_share("CMS", rows[i], share_in_cms(tool, i, rows[i]));
    if (text_is(tool->role, "manager") || text_is(tool->protocol, "kattis"))
        return; /* Kattis has no managers, and needs no adapter for its own convention */
    export_and_build("kattis", BUILD_FOR_KATTIS);
    const struct problem *copy = load("kattis");
    for (size_t i = 0; i < count; i++)
        assert_share("Kattis", rows[i], share_in_kattis(&copy->tests[i], i, rows[i]));
}

/* The other judges stop a checker at their own limit, and call that their failure. */
START_TEST(a_tool_that_hangs_gives_no_verdict_anywhere)
{
    static const struct behaviour hangs = {"testlib", "err points 25\nsleep 15\nexit 0", FAILS};
    put_problem(tools, (const struct behaviour *[]){&hangs}, 1);
    export_and_build("cms", BUILD_FOR_CMS);
    export_and_build("kattis", BUILD_FOR_KATTIS);
    struct started in_cms = start_in_cms(tools, 0, &hangs);
    struct started in_kattis = start_in_kattis(load("kattis")->tests, "feedback/", &hangs);
    struct started here_too = command_start(
        (struct launch){.argv = LIST(grader_path(), "judge", "--json", "p", put("a.c", SAYS))});
    sleep(1);
    chmod("box", 0755);
    ck_assert(kill(in_cms.pid, SIGTERM) == 0 && kill(in_kattis.pid, SIGKILL) == 0);
    struct ran ran = command_wait(in_cms);
    ck_assert(ran.status != 0 && !*ran.out);
    ck_assert_int_eq(command_wait(in_kattis).status, 128 + SIGKILL);
    ASSERT_VERDICT(at(document(command_wait(here_too).out), "results/0"), "JE");
}

SUITE(adapters)
{
    ADD_LOOP(every_judge_reads_a_tool_alike, COUNT_OF(tools));
    ADD(a_tool_that_hangs_gives_no_verdict_anywhere);
}
