/* What becomes of a running program when the grader or the supervisor is stopped or killed. */
#include "base/clock.h"
#include "base/folder.h"
#include "base/text.h"
#include "tests/sandbox/world.h"
#include "tests/support/judging.h"
#include "tests/support/suite.h"

#include <signal.h>
#include <sys/wait.h>

enum { PATIENCE_SECONDS = 50, PAUSE_US = 2000 }; /* the probe waits for 60 s */

#define AWAIT(condition)                                                                           \
    for (int64_t end_us = clock_now_us() + PATIENCE_SECONDS * SECOND_US; !(condition);             \
         usleep(PAUSE_US))                                                                         \
    ck_assert_msg(clock_now_us() < end_us, "never came true: %s", #condition)

struct scene {
    struct started grader;
    pid_t program, supervisor;
};

static pid_t find_ready_probe(const struct world *world)
{
    pid_t found[64];
    size_t count = descendants(world, found, COUNT_OF(found));
    for (size_t i = 0; i < count; i++) {
        if (text_is(process_status(found[i], "Name"), "ready"))
            return found[i];
    }
    return 0;
}

/* Returns once the probe waits for its signal. */
static struct scene start_scene(struct setting setting, const struct world *world, const char *act,
                                const char *const *args)
{
    probe_test(world, 0, act, 20000);
    SCOPED(list_free) struct list argv = {0};
    list_extend(&argv, LIST("judge", "--json", "--jobs", "1", "--output-limit", "1", "problem"));
    list_extend(&argv, args);
    struct scene scene = {.grader = grader_start_in(setting, argv.items, NULL)};
    AWAIT((scene.program = find_ready_probe(world)));
    int64_t parent = 0;
    ck_assert(text_to_integer(process_status(scene.program, "PPid"), &parent) && parent > 1);
    scene.supervisor = (pid_t)parent;
    return scene;
}

static const cJSON *result_of(struct scene scene)
{
    return at(document(command_wait(scene.grader).out), "results/0");
}

static const char *scratch_folders(void)
{
    return RUN("sh", "-c", "ls -d tmp/* ../cache-*/grader/grader-scratch-*").out;
}

static void interrupt_grader(struct setting setting, const struct world *world, int signal,
                             bool as_checker)
{
    const char *idle = put("idle.c", "int main(void) {}\n");
    struct scene scene = start_scene(setting, world, as_checker ? "wait_with_children" : "wait",
                                     as_checker ? LIST(idle, "--checker", probe_source())
                                                : LIST(probe_source(), "--time-limit", "30"));
    kill(scene.grader.pid, signal);
    ck_assert_int_eq(command_wait(scene.grader).status, 128 + signal);
    if (signal == SIGKILL) {
        AWAIT(survivors(world) == 0);
        ck_assert(host_has_namespaces(setting.host) || *scratch_folders());
        GRADER_IN(setting, "judge", sum_problem(), idle);
    }
    ck_assert_uint_eq(survivors(world), 0);
    ck_assert_str_eq(scratch_folders(), "");
}

START_TEST(an_interrupted_grader_leaves_nothing)
{
    static const int signals[] = {SIGINT, SIGTERM, SIGKILL};
    struct setting setting = setting_at(_i);
    SCOPED(world_end) struct world world = world_make(setting_program_user(setting));
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        interrupt_grader(setting, &world, signals[i], false);
        interrupt_grader(setting, &world, signals[i], true);
    }
}
END_TEST

START_TEST(a_killed_supervisor_is_a_judge_error_and_ends_the_solution)
{
    struct setting setting = setting_at(_i);
    SCOPED(world_end) struct world world = world_make(setting_program_user(setting));
    struct scene scene =
        start_scene(setting, &world, "wait", LIST(probe_source(), "--time-limit", "30"));
    kill(scene.supervisor, SIGKILL);
    ASSERT_VERDICT(result_of(scene), "JE");
    AWAIT(survivors(&world) == 0);
}
END_TEST

/* Lets the probe go on with nobody watching, and returns the result once the kernel is done. */
static const cJSON *run_unwatched(int index, const char *act, const char *seconds)
{
    struct setting setting = setting_at(index);
    SCOPED(world_end) struct world world = world_make(setting_program_user(setting));
    struct scene scene =
        start_scene(setting, &world, act, LIST(probe_source(), "--time-limit", seconds));
    kill(scene.supervisor, SIGSTOP);
    AWAIT(*process_status(scene.supervisor, "State") == 'T');
    kill(scene.program, SIGUSR1);
    AWAIT(*process_status(scene.program, "State") == 'Z');
    kill(scene.supervisor, SIGCONT);
    return result_of(scene);
}

START_TEST(the_kernel_ends_an_unwatched_loop)
{
    const cJSON *result = run_unwatched(_i, "wait_then_spin", "0.9");
    ASSERT_VERDICT(result, "TLE");
    ck_assert_str_eq(text_at(result, "tests/0/signal"), "SIGKILL");
}
END_TEST

START_TEST(the_kernel_refuses_unwatched_memory)
{
    const cJSON *result = run_unwatched(_i, "wait_then_allocate", "30");
    ck_assert_int_eq((int)number_at(result, "tests/0/exit_code"), 0);
}
END_TEST

START_TEST(the_kernel_ends_an_unwatched_writer)
{
    const cJSON *result = run_unwatched(_i, "wait_then_write", "30");
    ASSERT_VERDICT(result, "OLE");
    ck_assert_str_eq(text_at(result, "tests/0/signal"), "SIGXFSZ");
}
END_TEST

/* The wall limit is 1.5 s. The program waits on a full pipe, or for a large mapping's approval. */
static void suspend_past_wall_limit(int index, bool whole_sandbox)
{
    struct setting setting = setting_at(index);
    SCOPED(world_end) struct world world = world_make(setting_program_user(setting));
    struct scene scene =
        start_scene(setting, &world, whole_sandbox ? "wait_then_map" : "wait_then_print",
                    LIST(probe_source(), "--time-limit", "0.5"));
    pid_t suspended = whole_sandbox ? scene.supervisor : scene.grader.pid;
    kill(suspended, SIGSTOP);
    AWAIT(*process_status(suspended, "State") == 'T');
    kill(scene.program, SIGUSR1);
    usleep(1700000);
    kill(suspended, SIGCONT);
    ASSERT_VERDICT(result_of(scene), "AC");
}

START_TEST(a_suspended_grader_costs_no_wall_time)
{
    suspend_past_wall_limit(_i, false);
}
END_TEST

START_TEST(a_suspended_supervisor_costs_no_wall_time)
{
    suspend_past_wall_limit(_i, true);
}
END_TEST

SUITE(sandbox_clean_up)
{
    ADD_ON_HOSTS(an_interrupted_grader_leaves_nothing, SAFE_HOSTS);
    ADD_ON_HOSTS(a_killed_supervisor_is_a_judge_error_and_ends_the_solution, SAFE_HOSTS);
}

SUITE(sandbox_backstop)
{
    ADD_ON_HOSTS(the_kernel_ends_an_unwatched_loop, 1 << HOST_FULL);
    ADD_ON_HOSTS(the_kernel_ends_an_unwatched_writer, SAFE_HOSTS);
    if (host_has_listener(&hosts[HOST_FULL])) {
        ADD_ON_HOSTS(the_kernel_refuses_unwatched_memory,
                     SAFE_HOSTS & ~(1 << HOST_WSL2 | 1 << HOST_OLDEST));
    } else {
        suite_skip("the_kernel_refuses_unwatched_memory", "the host holds the seccomp listener");
    }
    if (setting_or_skip(2 * HOST_FULL, "a_suspended_grader_or_supervisor_costs_no_wall_time")) {
        ADD(a_suspended_grader_costs_no_wall_time);
        ADD(a_suspended_supervisor_costs_no_wall_time);
    }
}
