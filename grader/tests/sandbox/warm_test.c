/* Python programs that are forked from a started interpreter: contained, and as if started cold. */
#include "base/clock.h"
#include "base/text.h"
#include "compile/invoke.h"
#include "compile/warm.h"
#include "judge/run_verdict.h"
#include "sandbox/isolation.h"
#include "tests/sandbox/acts.h"
#include "tests/sandbox/world.h"
#include "tests/support/judging.h"
#include "tests/support/suite.h"

#include <sys/prctl.h>

static void build_as(const char *language, const char *folder, struct program *program)
{
    struct error err;
    struct source source = {.path = here(folder), .name = folder, .language = language};
    ASSERT_OK(program_build_or_fail(&source, (struct build_options){0}, program, &err));
}

static void build(const char *folder, struct program *program)
{
    build_as(NULL, folder, program);
}

static const char *const interpreters[] = {"python3", "pypy3"};

/* Its input is a script, so that one build serves many, and no word in them makes it start cold. */
static const char runs_its_input[] = "import random, re, sys\nexec(sys.stdin.read())\n";

struct outcome {
    const char *all; /* its status, its streams and the file that it may have written */
    bool warm;
};

static struct outcome run_script(struct sandbox_pool *pool, const struct program *program,
                                 const char *script, bool may_start_warm)
{
    struct error err;
    SCOPED(invoke_free) struct invocation run = {.may_start_warm = may_start_warm};
    SCOPED(buffer_free) struct buffer out = {0};
    SCOPED(buffer_free) struct buffer errors = {0};
    SCOPED(drop_fd) int given = -1;
    ASSERT_OK(invoke_prepare(pool, program, SANDBOX_TOOL, invoke_tool_limits(0), &run, &err));
    ASSERT_OK(sandbox_create(run.sandbox, "given", &given, &err));
    ck_assert_int_eq(write(given, "data", 4), 4);
    ASSERT_OK(invoke_input_bytes(&run, script, strlen(script), &err));
    invoke_add_args(&run, LIST("two words", "", "\xff"));
    invoke_output_buffer(&run, &out);
    run.spec.errors_tail = &errors;
    ASSERT_OK(invoke_run(&run, &err));
    SCOPED(drop_fd) int written = sandbox_fetch(run.sandbox, "written");
    return (struct outcome){text("%d %d\n%s\n%s\n%s", run.result.facts.exit_code,
                                 run.result.facts.signal, buffer_text(&out), buffer_text(&errors),
                                 written < 0 ? "" : get(text("/proc/self/fd/%d", written))),
                            run.config.warm};
}

static const struct {
    const char *script;
    bool stays_warm;
} scripts[] = {
    {"import os; print(sys.argv, sys.path, os.getcwd(), os.listdir(), sorted(os.environ))", true},
    {"print(sorted(globals()), __name__, __file__, __spec__, type(__loader__))", true},
    {"print(sys.stdin.seekable(), sys.stdout.seekable(), sys.stdout.line_buffering)", true},
    {"import os; print(os.listdir('/proc/self/fd'), hash('a'))", true},
    {"re.left = 1; random.seed(5); print(random.random())", true},
    {"print(hasattr(re, 'left'))", true},
    {"print('a', end=''); sys.exit('why')", true},
    {"sys.exit(42)", true},
    {"sys.exit(-1)", true},
    {"def f(): return 1 // 0\nf()", true},
    {"f = open('written', 'w'); f.write('never closed')", true},
    {"sys.stdout = open('written', 'w'); print('redirected')", true},
    {"import atexit; atexit.register(print, 'at exit')", true},
    {"class A:\n def __del__(self): print('gone')\na = A()", true},
    {"import threading, time\nthreading.Thread(target=lambda: (time.sleep(.01), print(1))).start()",
     true},
    {"print(1); sys.stdout.close()", true},
    {"def f(): f()\nf()", false},
    {"import os; os.abort()", false},
    {"import os; print('once', flush=True); print('too', file=sys.stderr)\n"
     "print('here', file=open('written', 'a')); os.system('cat given')",
     false},
};

START_TEST(a_warm_run_does_what_a_cold_one_does)
{
    SCOPED(program_free) struct program program = {0};
    SCOPED(sandbox_pool_close) struct sandbox_pool pool = {0};
    build_as(interpreters[_i], put("a.py", runs_its_input), &program);
    for (size_t i = 0; i < COUNT_OF(scripts); i++) {
        struct outcome cold = run_script(&pool, &program, scripts[i].script, false);
        struct outcome warm = run_script(&pool, &program, scripts[i].script, true);
        ck_assert_msg(!cold.warm && warm.warm == scripts[i].stays_warm, "%s", scripts[i].script);
        ck_assert_str_eq(warm.all, cold.all);
    }
    const char *draws = "print(random.getrandbits(64))";
    ck_assert_str_ne(run_script(&pool, &program, draws, true).all,
                     run_script(&pool, &program, draws, true).all);
}

START_TEST(a_module_of_its_own_is_not_replaced_by_a_standard_one)
{
    SCOPED(program_free) struct program program = {0};
    SCOPED(sandbox_pool_close) struct sandbox_pool pool = {0};
    put("own/main.py", "import decimal\nprint(decimal.own)\n");
    put("own/decimal.py", "own = 'mine'\n");
    build("own", &program);
    struct outcome outcome = run_script(&pool, &program, "", true);
    ASSERT_HAS(outcome.all, "0 0\nmine\n");
    ck_assert(!outcome.warm);
}

/* The probe is loaded into the forked interpreter, so that it has just that process's rights. */
static const char calls_the_probe[] =
    "import os, sys\n"
    "c = __import__('ct' + 'ypes')\n"
    "path = os.fsencode(sys.path[0] + '/probe.so')\n"
    "c.CDLL(path.decode()).main(1, (c.c_char_p * 2)(path, None))\n";

/* Returns the verdict, where AC means that the probe said "blocked". */
static const char *try_act(struct sandbox_pool *pool, const struct program *program,
                           enum sandbox_policy policy, const char *input, bool timed)
{
    struct error err;
    struct limits limits = {timed ? 20 * MS_US : 10 * SECOND_US, 64 * MIB, MIB};
    SCOPED(invoke_free) struct invocation run = {.may_start_warm = true};
    SCOPED(buffer_free) struct buffer out = {0};
    ASSERT_OK(invoke_prepare(pool, program, policy, invoke_solution_limits(limits), &run, &err));
    ck_assert(run.config.warm);
    ASSERT_OK(sandbox_clear(run.sandbox, &err));
    ASSERT_OK(invoke_input_bytes(&run, input, strlen(input), &err));
    invoke_output_buffer(&run, &out);
    ASSERT_OK(sandbox_run(run.sandbox, &run.spec, &run.result, &err));
    if (run.result.facts.needs_cold_start)
        return run.result.facts.stop == STOP_SYSCALL ? "SV" : "JE";
    if (!run_succeeded(&run.result.facts))
        return verdict_id(run_verdict(&run.result, program->language, &limits));
    return text_starts(buffer_text(&out), "blocked") ? "AC" : "WA";
}

/* Beyond what a cold run may not do, a warm one may not fork or signal at all. */
static bool is_contained(const struct act *act, enum sandbox_policy policy, const char *verdict)
{
    if (text_is(act->name, "read_parent_environment")) /* the server's, which is its own */
        return !text_is(verdict, "JE");
    bool cold_only = strstr(act->name, "kill") || strstr(act->name, "stop") ||
                     list_has(LIST("signal_supervisor", "read_by_shell"), act->name);
    bool may_be_refused =
        policy == SANDBOX_TOOL || (strstr(act->verdicts, "SV") && prctl(PR_GET_SECCOMP) > 0);
    return strstr(act->verdicts, verdict) || (cold_only && text_is(verdict, "SV")) ||
           (may_be_refused && text_is(verdict, "AC"));
}

START_TEST(warm_programs_are_contained)
{
    enum sandbox_policy policy = _i ? SANDBOX_TOOL : SANDBOX_SOLUTION;
    struct setting setting = {&hosts[HOST_FULL], geteuid() == 0};
    SCOPED(world_end) struct world world = world_make(setting_program_user(setting));
    put("probe/main.py", calls_the_probe);
    ck_assert_int_eq(
        RUN("cc", "-w", "-shared", "-fPIC", "-o", "probe/probe.so", probe_source()).status, 0);
    SCOPED(program_free) struct program program = {0};
    SCOPED(sandbox_pool_close) struct sandbox_pool pool = {0};
    build("probe", &program);
    const char *wrong = "";
    for (const struct act *act = acts; act->name; act++) {
        if (act->traits & (_i ? SOLUTION_ONLY : TOOL_ONLY) || !act_is_stopped_on(act, setting.host))
            continue;
        const char *input = get(probe_test(&world, 0, act->name, act->number));
        for (int run = act->traits & TWICE ? 2 : 1; run > 0; run--) {
            const char *verdict = try_act(&pool, &program, policy, input, act->traits & TIMED);
            if (!is_contained(act, policy, verdict))
                wrong = text("%s\n%s %ld: %s", wrong, act->name, act->number, verdict);
        }
    }
    ck_assert_msg(!*wrong, "%.2500s", wrong);
    sandbox_pool_close(&pool);
    sandbox_reap();
    ck_assert_str_eq(world_changes(&world), "");
    ck_assert_uint_eq(survivors(&world), 0);
}

START_TEST(the_server_is_out_of_reach)
{
    SCOPED(program_free) struct program program = {0};
    SCOPED(sandbox_pool_close) struct sandbox_pool pool = {0};
    build(put("a.py", runs_its_input), &program);
    EACH (entry, LIST("mem", "fd/1", "oom_score_adj")) {
        const char *script = text("import os; open(f'/proc/{os.getppid()}/%s', 'wb')", *entry);
        struct outcome outcome = run_script(&pool, &program, script, true);
        ck_assert(outcome.warm);
        ASSERT_HAS(outcome.all, "Error: [Errno");
    }
}

/* It fails only when it is warm, where its parent is not the sandbox's first process. */
START_TEST(stress_reports_only_what_a_cold_start_shows)
{
    put("gen.py", "import sys; print(sys.argv[1])\n");
    put("right.py", "print(input())\n");
    put("odd.py", "import os\nparent = getattr(os, 'getp' + 'pid')()\n"
                  "print(input() if parent == 1 else 'warm')\n");
    struct ran ran = GRADER("stress", "odd.py", "--generator", "gen.py", "--reference", "right.py",
                            "--runs", "3");
    ck_assert_msg(ran.status == 0, "%.900s%.900s", ran.out, ran.err);
    put("parent.py", "import os\nprint(42 * getattr(os, 'getp' + 'pid')())\n");
    ASSERT_VERDICT(JUDGE(sum_problem(), "parent.py"), "AC");
}

SUITE(warm)
{
    if (!host_has_namespaces(&hosts[HOST_FULL]) || !host_has_listener(&hosts[HOST_FULL])) {
        suite_skip("warm",
                   "this host lacks namespaces or a seccomp listener, so all starts are cold");
        return;
    }
    if (!language_or_skip("python3", "warm"))
        return;
    for (int i = 0; i < (int)COUNT_OF(interpreters); i++) {
        if (language_or_skip(interpreters[i], "a_warm_run_does_what_a_cold_one_does"))
            tcase_add_loop_test(tests, a_warm_run_does_what_a_cold_one_does, i, i + 1);
    }
    ADD(a_module_of_its_own_is_not_replaced_by_a_standard_one);
    ADD_LOOP(warm_programs_are_contained, 2);
    ADD(the_server_is_out_of_reach);
    ADD(stress_reports_only_what_a_cold_start_shows);
}
