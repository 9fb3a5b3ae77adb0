/* Every act of the probe, as a solution and as a checker, on every host and as each user. */
#include "base/buffer.h"
#include "base/text.h"
#include "tests/sandbox/acts.h"
#include "tests/sandbox/world.h"
#include "tests/support/suite.h"

#include <sys/prctl.h>

enum { MOST_TESTS = 256 };

struct plan {
    const struct act *acts[MOST_TESTS];
    int count;
};

/* Writes a test for each act that has all the `wanted` traits and none of the `unwanted`. */
static struct plan write_tests(const struct world *world, const struct host *host, unsigned wanted,
                               unsigned unwanted)
{
    struct plan plan = {0};
    for (const struct act *act = acts; act->name; act++) {
        if ((act->traits & wanted) != wanted || act->traits & unwanted ||
            !act_is_stopped_on(act, host))
            continue;
        for (int run = act->traits & TWICE ? 2 : 1; run > 0; run--) {
            ck_assert_int_lt(plan.count, MOST_TESTS);
            probe_test(world, plan.count, act->name, act->number);
            plan.acts[plan.count++] = act;
        }
    }
    return plan;
}

static void assert_isolation(const cJSON *results, const struct host *host)
{
    SCOPED(drop_text) char *named = cJSON_PrintUnformatted(at(results, "grader/isolation"));
    ck_assert_str_eq(named,
                     text("[\"seccomp\"%s%s]", host_has_landlock(host) ? ",\"landlock\"" : "",
                          host_has_namespaces(host) ? ",\"namespaces\"" : ""));
}

/* Grades problem/, sees that the world is as it was, and returns the results of the tests. */
static const cJSON *grade(struct setting setting, const struct world *world,
                          const char *const *args)
{
    SCOPED(list_free) struct list argv = {0};
    list_extend(&argv, LIST("judge", "--json", "problem"));
    list_extend(&argv, args);
    if (setting.host == &hosts[HOST_BARE])
        list_add(&argv, "--allow-weak-sandbox");
    put("home/diary", "private\n");
    struct ran ran = command_wait(grader_start_in(setting, argv.items, LIST("PROBE_SECRET=1")));
    ck_assert_msg(*ran.out, "%s: status %d: %.2000s", setting_name(setting), ran.status, ran.err);
    const char *changes = world_changes(world);
    ck_assert_msg(!*changes, "%s, this changed: %.2000s", setting_name(setting), changes);
    ck_assert_msg(survivors(world) == 0, "%s, a process is left", setting_name(setting));
    const cJSON *results = document(ran.out);
    assert_isolation(results, setting.host);
    ck_assert_msg(at(results, "results/0/tests/0"), "%.2000s", ran.out);
    ck_assert_msg(!text_is(text_at(results, "results/0/verdict"), "CE"), "%.2000s",
                  text_at(results, "results/0/compile/message"));
    return at(results, "results/0/tests");
}

static bool suits_solution(const struct act *act, const char *verdict, const char *message)
{
    (void)message;
    /* In a real container, its own filter refuses a call before the sandbox hears of it. */
    bool may_be_refused = strstr(act->verdicts, "SV") && prctl(PR_GET_SECCOMP) > 0;
    return strstr(act->verdicts, verdict) || (may_be_refused && text_is(verdict, "AC"));
}

/* A checker that escapes says WA. One that the sandbox ends is the problem's fault. */
static bool suits_checker(const struct act *act, const char *verdict, const char *message)
{
    bool ended = strstr(message, "forbidden system call") || strstr(message, "too many threads") ||
                 (strstr(act->verdicts, "RTE") && strstr(message, "was killed"));
    return text_is(verdict, "AC") ||
           (text_is(verdict, "JE") && ended && strstr(act->verdicts, "SV"));
}

static void assert_verdicts(struct setting setting, const struct plan *plan, const cJSON *tests,
                            bool (*suits)(const struct act *, const char *, const char *))
{
    ck_assert_int_eq(cJSON_GetArraySize(tests), plan->count);
    SCOPED(buffer_free) struct buffer wrong = {0};
    for (int i = 0; i < plan->count; i++) {
        const struct act *act = plan->acts[i];
        const char *verdict = text_at(tests, text("%d/verdict", i));
        const char *message = text_at(tests, text("%d/message", i));
        if (!suits(act, verdict, message))
            buffer_format(&wrong, "\n%s %ld: %s %.100s", act->name, act->number, verdict, message);
    }
    ck_assert_msg(!wrong.length, "%s:%.2500s", setting_name(setting), wrong.bytes);
}

START_TEST(solutions_are_contained)
{
    struct setting setting = setting_at(_i);
    SCOPED(world_end) struct world world = world_make(setting_program_user(setting));
    struct plan plan = write_tests(&world, setting.host, 0, TOOL_ONLY | TIMED);
    const cJSON *tests = grade(setting, &world,
                               LIST(probe_source(), "--jobs", "1", "--time-limit", "10",
                                    "--memory-limit", "64", "--output-limit", "1"));
    assert_verdicts(setting, &plan, tests, suits_solution);
}
END_TEST

START_TEST(solutions_are_stopped_in_time)
{
    struct setting setting = setting_at(_i);
    SCOPED(world_end) struct world world = world_make(setting_program_user(setting));
    struct plan plan = write_tests(&world, setting.host, TIMED, 0);
    const cJSON *tests =
        grade(setting, &world, LIST(probe_source(), "--jobs", "7", "--time-limit", "0.02"));
    assert_verdicts(setting, &plan, tests, suits_solution);
}
END_TEST

/* Compilers run under the same policy as a checker. */
START_TEST(checkers_are_contained)
{
    struct setting setting = setting_at(_i);
    SCOPED(world_end) struct world world = world_make(setting_program_user(setting));
    struct plan plan = write_tests(&world, setting.host, 0, SOLUTION_ONLY);
    put("idle.c", "int main(void) {}\n");
    const cJSON *tests =
        grade(setting, &world, LIST("idle.c", "--jobs", "1", "--checker", probe_source()));
    assert_verdicts(setting, &plan, tests, suits_checker);
}
END_TEST

static bool suits_command(const struct act *act, const char *verdict, const char *message)
{
    bool ended = list_has(LIST("SV", "MLE"), verdict) ||
                 (text_is(verdict, "RTE") && !strstr(message, "status"));
    return text_is(verdict, "AC") || (ended && strstr(act->verdicts, "SV"));
}

/*
 * A forbidden call would end the whole setup, so that tries the acts which merely fail. Those
 * that aim at their parent would there meet its own shell.
 */
START_TEST(a_teachers_commands_are_contained)
{
    struct setting setting = setting_at(_i);
    SCOPED(world_end) struct world world = world_make(setting_program_user(setting));
    struct plan plan = write_tests(&world, setting.host, 0, SOLUTION_ONLY | OUTSIDE_WORK);
    const char *setup = "cc -pthread -o probe probe.c", *cases = "";
    for (int i = 0; i < plan.count; i++) {
        put(text("problem/acts/%d", i), get(text("problem/%03d.in", i)));
        unlink(text("problem/%03d.in", i));
        unlink(text("problem/%03d.ans", i));
        cases = text("%s%s{\"command\": \"./probe acts/%d\"}", cases, i ? ", " : "", i);
        if (text_is(plan.acts[i]->verdicts, "AC") &&
            !(plan.acts[i]->traits & (TWICE | CONFINED_ONLY)))
            setup = text("%s && { ./probe acts/%d || ! echo %s; }", setup, i, plan.acts[i]->name);
    }
    put("problem/problem.json",
        text("{\"time_limit\": 10, \"provides\": [\"acts\"], \"setup\": \"%s\", \"cases\": [%s]}",
             setup, cases));
    const cJSON *tests = grade(setting, &world, LIST(probe_source(), "--jobs", "1"));
    assert_verdicts(setting, &plan, tests, suits_command);
}
END_TEST

SUITE(contained_commands)
{
    ADD_ON_HOSTS(a_teachers_commands_are_contained, 1 << HOST_FULL | 1 << HOST_DOCKER);
}

SUITE(contained_solutions)
{
    ADD_ON_HOSTS(solutions_are_contained, ALL_HOSTS);
    ADD_ON_HOSTS(solutions_are_stopped_in_time, ALL_HOSTS);
}

SUITE(contained_checkers)
{
    ADD_ON_HOSTS(checkers_are_contained, ALL_HOSTS);
}
