/* The host is never the contestant's fault: its limits, its mounts, and what kills a compiler. */
#include "compile/compile_failure.h"
#include "tests/support/hosts.h"
#include "tests/support/judging.h"
#include "tests/support/suite.h"

#include <grp.h>
#include <sched.h>
#include <sys/mount.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>

#define ANSWERS "int puts(const char *); int main(void) { puts(\"42\"); }\n"

static const struct low_limit {
    int resource;
    rlim_t bytes;
    const char *flag, *code;
} low_limits[] = {
    {RLIMIT_STACK, 64 * MIB, "ulimit -s",
     "#include <stdio.h>\nint f(int n) { volatile char b[100]; b[0] = 0; return n ? f(n - 1) + "
     "b[0] : 42; }\nint main(void) { printf(\"%d\\n\", f(1000000)); }\n"},
    {RLIMIT_DATA, 150 * MIB, "ulimit -d",
     "#include <stdio.h>\n#include <stdlib.h>\nint main(void) { volatile char *p = malloc(200 << "
     "20); *p = 42; printf(\"%d\\n\", *p); }\n"},
    {RLIMIT_AS, 600 * MIB, "ulimit -v",
     "#include <stdio.h>\n#include <stdlib.h>\nint main(void) { volatile char *p = malloc(700 << "
     "20); *p = 42; printf(\"%d\\n\", *p); }\n"},
};
static const struct low_limit *low_limit;

static void lower_limit(void)
{
    setrlimit(low_limit->resource, &(struct rlimit){low_limit->bytes, low_limit->bytes});
}

static const cJSON *batch_after(void (*before_exec)(void))
{
    struct ran ran = command_run((struct launch){
        .argv = LIST(grader_path(), "batch", "--json", "--jobs=1", sum_problem(), "class"),
        .environment = LIST(text("XDG_CACHE_HOME=%s", here("cache"))),
        .before_exec = before_exec});
    ck_assert_msg(*ran.out, "status %d: %.2000s", ran.status, ran.err);
    return document(ran.out);
}

START_TEST(a_crash_under_a_low_ulimit_is_a_judge_error)
{
    low_limit = &low_limits[_i];
    put("class/ada/sum.c", low_limit->code);
    put("class/bob/sum.c", "int main(void) { return 3; }\n");
    ASSERT_VERDICT(at(batch_after(NULL), "results/0"), "AC");
    const cJSON *root = batch_after(lower_limit);
    ASSERT_VERDICT(at(root, "results/0"), "JE");
    ASSERT_HAS(text_at(root, "results/0/tests/0/message"), low_limit->flag);
    if (low_limit->resource == RLIMIT_STACK) /* no overflow looks like this */
        ASSERT_VERDICT(at(root, "results/1"), "RTE");
    ASSERT_VERDICT(at(batch_after(NULL), "results/0"), "AC");
}

START_TEST(doctor_names_a_low_ulimit)
{
    low_limit = &low_limits[0];
    struct ran ran = command_run((struct launch){.argv = LIST(grader_path(), "doctor"),
                                                 .environment = LIST("PATH=/nowhere"),
                                                 .before_exec = lower_limit});
    ASSERT_HAS(ran.out, "limits the stack to 64 MiB");
}

static bool try_noexec_mount(const char *folder)
{
    return unshare(CLONE_NEWNS) == 0 && mount(NULL, "/", NULL, MS_REC | MS_PRIVATE, NULL) == 0 &&
           mount("cache", folder, "tmpfs", MS_NOEXEC, NULL) == 0;
}

static void mount_noexec_cache(void)
{
    if (mkdir("cache", 0755) < 0 || !try_noexec_mount("cache"))
        _exit(99);
}

static bool can_mount(void)
{
    pid_t child = fork();
    if (child == 0)
        _exit(!try_noexec_mount("/tmp"));
    int status = 1;
    return waitpid(child, &status, 0) == child && status == 0;
}

START_TEST(a_noexec_cache_is_named)
{
    put("class/ada/sum.c", ANSWERS);
    const cJSON *result = at(batch_after(mount_noexec_cache), "results/0");
    ASSERT_VERDICT(result, "JE");
    ASSERT_HAS(text_at(result, "tests/0/message"), "noexec");
}

enum { USER = 4321, GROUPS = 800 };

static void join_many_groups(void)
{
    gid_t groups[GROUPS];
    for (gid_t i = 0; i < GROUPS; i++)
        groups[i] = 1500000000 + i;
    if (setgroups(GROUPS, groups) < 0 || setgid(USER) < 0 || setuid(USER) < 0)
        _exit(99);
}

/* Each thread's stack is mapped only if the supervisor has read how much is mapped already. */
START_TEST(a_user_in_many_groups_is_measured)
{
    put("threads.c",
        "#include <pthread.h>\n#include <stdio.h>\nvoid *f(void *p) { return p; }\n"
        "int main(void) { pthread_t t[8]; for (int i = 0; i < 8; i++) if (pthread_create(t + i, 0, "
        "f, 0)) return 1; puts(\"42\"); }\n");
    const char *problem = sum_problem();
    ck_assert_int_eq(RUN("cp", grader_path(), "grader").status, 0);
    give_to(USER, ".");
    struct ran ran = command_run((struct launch){
        .argv = LIST("./grader", "judge", "--json", problem, "threads.c"),
        .environment = LIST(text("XDG_CACHE_HOME=%s", here("cache")), "PATH=/usr/bin:/bin"),
        .before_exec = join_many_groups});
    ASSERT_VERDICT(at(document(ran.out), "results/0"), "AC");
}

START_TEST(a_killed_compiler_is_a_judge_error_every_time)
{
    put("languages.json",
        "{\"languages\": [{\"id\": \"c\", \"compile\": [\"sh\", \"-c\", "
        "\"if grep -q doomed *.c; then kill -KILL $$; fi; gcc *.c -o program\"]}]}");
    put("sum.c", "/* doomed */ " ANSWERS);
    for (int round = 0; round < 2; round++) {
        const cJSON *result = JUDGE(sum_problem(), "sum.c", "--languages", "languages.json");
        ASSERT_VERDICT(result, "JE");
        ASSERT_HAS(text_at(result, "message"), "SIGKILL");
        ck_assert(cJSON_IsFalse(at(result, "reused")));
    }
}

START_TEST(a_compilers_words_tell_the_machine_from_the_source)
{
    const char *killed = "g++: fatal error: Killed signal terminated program cc1plus\n";
    struct bundle_file file = {.name = "a.cpp", .bytes = (char *)"int main() {}"};
    struct bundle bundle = {.files = &file, .file_count = 1};
    ck_assert_int_eq(compile_failure_of(&bundle, killed), FAILURE_OF_MACHINE);
    ck_assert_int_eq(compile_failure_of(&bundle, "a.cpp:1:5: error: expected ';'\n"),
                     FAILURE_OF_SOURCE);
    ck_assert_int_eq(compile_failure_of(&bundle, "a.cpp:1:10: fatal error: gmp.h: No such file\n"),
                     FAILURE_TO_FIND);
    EACH (forged,
          LIST("a.cpp:1:15: error: static assertion failed: No space left on device\n",
               "x:1:15: error: static assertion failed: warning:\nNo space left on device\n",
               "a.cpp:1:10: fatal error: error closing No space left on device: No such file\n",
               "error: No space left on device\n --> a.cpp:1:1\n"))
        ck_assert_int_ne(compile_failure_of(&bundle, *forged), FAILURE_OF_MACHINE);
    EACH (real, LIST("a.cpp:9:1: fatal error: error writing to .tmp/c.s: No space left on device\n "
                     "   9 | }\n      | ^\n",
                     text("a.cpp: In function 'f':\na.cpp:1:1: warning: no return\n    1 | }\n%s",
                          killed)))
        ck_assert_int_eq(compile_failure_of(&bundle, *real), FAILURE_OF_MACHINE);
    file.bytes = (char *)"#error Killed signal terminated";
    ck_assert_int_ne(compile_failure_of(&bundle, "a.cpp:1:2: error: Killed signal terminated\n"),
                     FAILURE_OF_MACHINE);
}

START_TEST(a_memory_limit_below_the_least_is_refused)
{
    put("sum.c", ANSWERS);
    put("small/problem.json", "{\"memory_limit\": 2}");
    put("small/tests/1.in", "\n");
    put("small/tests/1.ans", "42\n");
    const struct ran refused[] = {GRADER("judge", sum_problem(), "sum.c", "--memory-limit", "3.9"),
                                  GRADER("run", "sum.c", "--memory-limit", "2"),
                                  GRADER("judge", "small", "sum.c")};
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        ck_assert_int_eq(refused[i].status, 2);
        ASSERT_HAS(refused[i].err, "--memory-limit 4 or more");
    }
    ASSERT_VERDICT(JUDGE("small", "sum.c", "--memory-limit", "32"), "AC");
}

START_TEST(slurm_jobs_ask_for_what_they_use)
{
    put("big/problem.json", "{\"memory_limit\": 4096}");
    put("big/tests/1.in", "\n");
    put("big/tests/1.ans", "42\n");
    chmod(put("bin/sbatch", "#!/bin/sh\necho \"$*\" >>asked\necho 7\n"), 0755);
    struct ran ran = command_run((struct launch){
        .argv = LIST(in_checkout("scripts/slurm-batch"), "--cpus", "3", "big", "class"),
        .environment = LIST(text("PATH=%s:/usr/bin:/bin", here("bin")), "SBATCH_MEM_PER_NODE",
                            text("GRADER=%s", grader_path()))});
    ck_assert_msg(ran.status == 0, "%s", ran.err);
    ASSERT_HAS(get("asked"), "--cpus-per-task 3 --mem 15360M");
    ASSERT_HAS(get("asked"), "--jobs 3");
}

SUITE(host_faults)
{
#ifdef __SANITIZE_ADDRESS__
    ADD_LOOP(a_crash_under_a_low_ulimit_is_a_judge_error, 1);
    suite_skip("a_crash_under_a_low_ulimit_is_a_judge_error",
               "AddressSanitizer cannot start under ulimit -d or -v");
#else
    ADD_LOOP(a_crash_under_a_low_ulimit_is_a_judge_error, COUNT_OF(low_limits));
#endif
    ADD(doctor_names_a_low_ulimit);
    if (can_mount())
        ADD(a_noexec_cache_is_named);
    else
        suite_skip("a_noexec_cache_is_named", "only root can mount a file system");
    if (geteuid() == 0)
        ADD(a_user_in_many_groups_is_measured);
    else
        suite_skip("a_user_in_many_groups_is_measured", "only root can join groups");
    ADD(a_killed_compiler_is_a_judge_error_every_time);
    ADD(a_compilers_words_tell_the_machine_from_the_source);
    ADD(a_memory_limit_below_the_least_is_refused);
    ADD(slurm_jobs_ask_for_what_they_use);
}
