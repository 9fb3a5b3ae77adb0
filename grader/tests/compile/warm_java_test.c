/* A program in a JVM that has run others ends as it does from a cold start. */
#include "base/clock.h"
#include "compile/invoke.h"
#include "compile/shortcuts.h"
#include "compile/warm_java.h"
#include "source/gather.h"
#include "tests/support/fixture.h"
#include "tests/support/judging.h"
#include "tests/support/suite.h"

/* Its input names an act. It prints how many runs its class and its JVM have seen before. */
static const char *const actor =
    "public class A { static int runs;\n"
    "public static void main(String[] args) throws Exception {\n"
    "String act = new java.util.Scanner(System.in).next();\n"
    "int earlier = Integer.getInteger(\"earlier\", 0);\n"
    "System.setProperty(\"earlier\", \"\" + (earlier + 1));\n"
    "System.out.print(runs++ + \" \" + earlier);\n"
    "if (act.equals(\"throw\")) throw new IllegalStateException();\n"
    "if (act.equals(\"close\")) { System.out.close(); System.in.close(); System.err.close(); }\n"
    "if (act.startsWith(\"exit\")) System.exit(act.charAt(4) - '0');\n"
    "if (act.equals(\"flood\")) System.out.write(new byte[2 << 20]);\n"
    "for (long end = System.nanoTime() + 30000000000L;\n"
    "     act.equals(\"spin\") && System.nanoTime() < end;);\n"
    "Thread late = new Thread() { public void run() {\n"
    "try { sleep(isDaemon() ? 5000 : 100); } catch (Exception e) {}\n"
    "System.out.print(\" late\"); } };\n"
    "late.setDaemon(act.equals(\"daemon\"));\n"
    "if (act.equals(\"thread\") || act.equals(\"daemon\")) late.start(); } }\n";

/* One after another. The output is NULL where the run fails. */
static const struct {
    const char *act, *output;
    enum run_stop stop;
    int exit_code;
} acts[] = {
    {"plain", .output = "0 0"},
    {"close", .output = "0 1"},
    {"throw", .exit_code = 1},
    {"thread", .output = "0 3 late"},
    {"flood", .stop = STOP_OUTPUT},
    {"exit0", .output = "0 5"},
    {"plain", .output = "0 0"},
    {"exit3", .exit_code = 3},
    {"spin", .stop = STOP_CPU, .exit_code = -1},
    {"plain", .output = "0 0"},
    {"daemon", .output = "0 0"}, /* from the cold start that follows */
    {"plain", .output = "0 0"},
};

static void build(const char *code, struct program *program)
{
    struct error err;
    put("A.java", code);
    ASSERT_OK(languages_load(NULL, &err));
    ASSERT_OK(program_build_or_fail(&(struct source){.path = here("A.java")},
                                    (struct build_options){0}, program, &err));
}

START_TEST(each_run_ends_as_a_cold_one_and_leaves_the_next_alone)
{
    struct error err;
    SCOPED(program_free) struct program program = {0};
    SCOPED(sandbox_pool_close) struct sandbox_pool pool = {0};
    build(actor, &program);
    program.warm_classes = ".";
    shortcuts_begin_series();
    EACH_IN (act, acts, COUNT_OF(acts)) {
        SCOPED(invoke_free) struct invocation run = {.may_start_warm = true};
        SCOPED(buffer_free) struct buffer output = {0};
        struct limits limits = {2 * SECOND_US, 256 * MIB, MIB};
        ASSERT_OK(invoke_prepare(&pool, &program, SANDBOX_SOLUTION, invoke_solution_limits(limits),
                                 &run, &err));
        ASSERT_OK(invoke_input_bytes(&run, act->act, strlen(act->act), &err));
        invoke_output_buffer(&run, &output);
        ASSERT_OK(invoke_run(&run, &err));
        const struct run_facts *facts = &run.result.facts;
        ck_assert_msg(facts->stop == act->stop && facts->exit_code == act->exit_code,
                      "%s: stop %d, status %d", act->act, facts->stop, facts->exit_code);
        if (act->output)
            ck_assert_str_eq(buffer_text(&output), act->output);
    }
    shortcuts_end_series();
}

START_TEST(a_program_that_opens_the_streams_itself_starts_cold)
{
    struct error err;
    SCOPED(program_free) struct program program = {0};
    SCOPED(bundle_free) struct bundle bundle = {0};
    build(text("public class A { public static void main(String[] args) { Object in = %s.in; } }\n",
               _i ? "java.io.FileDescriptor" : "System"),
          &program);
    ASSERT_OK(bundle_gather(&(struct source){.path = here("A.java")}, &bundle, &err));
    ck_assert_int_eq(warm_java_suits(&program, &bundle), !_i);
}

SUITE(warm_java)
{
    if (language_or_skip("java", "each_run_ends_as_a_cold_one_and_leaves_the_next_alone"))
        ADD(each_run_ends_as_a_cold_one_and_leaves_the_next_alone);
    if (language_or_skip("java", "a_program_that_opens_the_streams_itself_starts_cold"))
        ADD_LOOP(a_program_that_opens_the_streams_itself_starts_cold, 2);
}
