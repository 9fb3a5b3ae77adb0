/*
 * What happens while a test is in flight: a suspension, a kill, an edit, another grader's trimming.
 * The solution waits, under a name that shows it, until the test opens a gate.
 */
#include "base/file.h"
#include "base/folder.h"
#include "base/text.h"
#include "tests/commands/classroom.h"
#include "tests/support/judging.h"

#include <signal.h>

#define GATE "shown/far/down/gate"
#define ARGS "sum", "class", "--jobs=1", "--time-limit=20", "--languages=languages.json"

/* With `honest` false, a run that had to wait gives a wrong answer. */
static void put_waiting_class(bool honest)
{
    sum_problem();
    put("sum/2.in", "40 2\n");
    put("sum/2.ans", "42\n");
    put("shown/far/down/other", "");
    put("languages.json",
        text("{\"languages\": [{\"id\": \"c\", \"reads\": [\"%s\"]}]}", here("shown")));
    put("class/ada/sum.c", text("#include <stdio.h>\n#include <sys/prctl.h>\n#include <unistd.h>\n"
                                "int main(void) { int waited = 0;\n"
                                "for (; access(\"%s\", F_OK) && waited < 3000; waited++) {\n"
                                "prctl(PR_SET_NAME, \"at the gate\"); usleep(10000); }\n"
                                "puts(waited && !%d ? \"0\" : \"42\"); }\n",
                                here(GATE), honest));
}

static const char *proc_file(const char *path)
{
    SCOPED(drop_fd) int fd = -1;
    struct error ignored; /* the process may have gone */
    char bytes[1024] = "";
    return file_open(path, &fd, &ignored) && read(fd, bytes, sizeof bytes - 1) > 0
               ? text("%s", bytes)
               : "";
}

/* Among the descendants of `pid`; or 0. */
static pid_t find_waiting(pid_t pid)
{
    if (text_is(proc_file(text("/proc/%d/comm", pid)), "at the gate\n"))
        return pid;
    SCOPED(list_free) struct list tasks = {0};
    SCOPED(list_free) struct list children = {0};
    struct error ignored;
    folder_list(text("/proc/%d/task", pid), &tasks, &ignored);
    EACH (task, tasks.items)
        list_split(&children, proc_file(text("/proc/%d/task/%s/children", pid, *task)), " ");
    pid_t found = 0;
    EACH (child, children.items)
        found = found ? found : find_waiting((pid_t)strtol(*child, NULL, 10));
    return found;
}

static pid_t await_solution(struct started grader)
{
    pid_t solution = 0;
    while (!(solution = find_waiting(grader.pid)))
        usleep(10000);
    return solution;
}

enum { UNDISTURBED, SUSPENDED, SUSPENDED_IN_A_DIALOGUE, KILLED, DISTURBANCES };

START_TEST(a_disturbed_test_is_run_again)
{
    put_waiting_class(false);
    put("talk.sh", "read -r said; [ \"$said\" = 42 ]\n");
    struct started grader = batch_start(
        LIST(ARGS, _i == SUSPENDED_IN_A_DIALOGUE ? "--interactor=talk.sh" : NULL), NULL);
    pid_t solution = await_solution(grader);
    if (_i != UNDISTURBED)
        kill(_i == KILLED ? solution : grader.pid, SIGSTOP);
    put(GATE, "");
    if (_i != UNDISTURBED)
        kill(_i == KILLED ? solution : grader.pid, _i == KILLED ? SIGKILL : SIGCONT);
    ck_assert_str_eq(verdicts_in(batch_finish(grader, 0)), _i == UNDISTURBED ? "WA" : "AC");
}

START_TEST(a_program_that_kills_itself_is_to_blame_but_not_stored)
{
    put("class/ada/sum.c", "#include <signal.h>\nint main(void) { raise(SIGKILL); }\n");
    for (int round = 0; round < 2; round++) {
        const cJSON *root = BATCH(0, sum_problem(), "class");
        ck_assert_str_eq(verdicts_in(root), "RTE");
        ck_assert(cJSON_IsFalse(at(root, "results/0/reused")));
    }
}

START_TEST(a_result_is_not_stored_if_its_files_changed_meanwhile)
{
    put_waiting_class(true);
    struct started grader = batch_start(LIST(ARGS), NULL);
    await_solution(grader);
    put("sum/1.ans", "43\n");
    put(GATE, "");
    ck_assert_str_eq(verdicts_in(batch_finish(grader, 0)), "WA");
    put("sum/1.ans", "42\n");
    const cJSON *root = BATCH(0, ARGS);
    ck_assert_str_eq(verdicts_in(root), "AC");
    ck_assert(cJSON_IsFalse(at(root, "results/0/tests/0/reused")));
    ck_assert(cJSON_IsTrue(at(root, "results/0/tests/1/reused")));
}

START_TEST(trimming_takes_nothing_from_a_running_grader)
{
    put_waiting_class(true);
    put(GATE, "");
    BATCH(0, ARGS, "--memory-limit=99"); /* so that its build comes from the cache */
    ck_assert_int_eq(unlink(GATE), 0);
    struct started grader = batch_start(LIST(ARGS), NULL);
    await_solution(grader);
    put("others/bob/sum.c", ADDS);
    batch_finish(batch_start(LIST("sum", "others"), "GRADER_CACHE_MIB=0"), 0);
    SCOPED(list_free) struct list builds = {0};
    struct error err;
    ASSERT_OK(folder_list("cache/grader/builds", &builds, &err));
    ck_assert_uint_eq(builds.count, 0);
    put(GATE, "");
    ck_assert_str_eq(verdicts_in(batch_finish(grader, 0)), "AC");
}

SUITE(disturbed)
{
    if (access("/proc/thread-self/children", R_OK) < 0) {
        suite_skip("disturbed", "this kernel does not list a process's children");
        return;
    }
    ADD_LOOP(a_disturbed_test_is_run_again, DISTURBANCES);
    ADD(a_program_that_kills_itself_is_to_blame_but_not_stored);
    ADD(a_result_is_not_stored_if_its_files_changed_meanwhile);
    ADD(trimming_takes_nothing_from_a_running_grader);
}
