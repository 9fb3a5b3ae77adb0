/* Each verdict, from a real program in the real sandbox. */
#include "base/text.h"
#include "tests/support/judging.h"
#include "tests/support/suite.h"

#define LIST_GENERATOR                                                                             \
    "#include <assert.h>\n#include <pthread.h>\n#include <stdio.h>\n#include <stdlib.h>\n"         \
    "#include <string.h>\n#include <time.h>\n#include <unistd.h>\n"                                \
    "char *volatile kept;\n"                                                                       \
    "void touch(volatile char *p, long mib) { for (long i = 0; i < mib << 8; i++) p[i << 12] = "   \
    "1; }\n"                                                                                       \
    "void *burn(void *ms) { struct timespec t;\n"                                                  \
    "  do clock_gettime(CLOCK_THREAD_CPUTIME_ID, &t);\n"                                           \
    "  while (t.tv_sec * 1000 + t.tv_nsec / 1000000 < (long)ms); return 0; }\n"                    \
    "int dive(long n) { volatile char f[1000]; f[0] = 1; return n ? dive(n - 1) + f[0] : 0; }\n"

static const char *program(const char *globals, const char *body)
{
    return put("a.c",
               text(LIST_GENERATOR "%s\nint main(void) { %s; puts(\"42\"); }\n", globals, body));
}

/* Under 0.5 s, 64 MiB and 1 MiB of output. */
static const struct {
    const char *verdict, *message, *globals, *body;
} programs[] = {
    {"AC", "", "", ""},
    {"AC", "", "", "while (getchar() != EOF) {}"},
    {"AC", "", "", "for (int i = 0; i < 200000; i++) fputs(\"debugging output\\n\", stderr)"},
    {"AC", "", "", "touch(malloc(40 << 20), 40)"},
    {"AC", "", "char big[1L << 31];", "touch(big, 10)"},
    {"AC", "", "char a[1L << 31], b[1L << 20], c[1L << 20];",
     "touch(a, 1); touch(b, 1); touch(c, 1)"},
    {"AC", "", "", "touch(kept = malloc(1L << 30), 10)"},
    {"AC", "", "", "kept = malloc(1L << 42); assert(!kept)"},
    {"AC", "", "", "dive(40000)"},
    {"AC", "", "", "usleep(200000)"},
    {"AC", "", "", "assert(fputs(\"x\", fopen(\"notes.txt\", \"w\")) >= 0)"},
    {"WA", "line 2: expected \"42\", found \"41\"", "", "puts(\"\\n41\")"},
    {"WA", "found \"\\xff\\x00\\x1b42\"", "", "fwrite(\"\\xff\\0\\033\", 1, 3, stdout)"},
    {"WA", "found the end of the output", "", "return 0"},
    {"TLE", "CPU time", "", "burn((void *)5000)"},
    {"TLE", "wall time", "", "sleep(10)"},
    {"TLE", "CPU time", "pthread_t t[4];",
     "for (int i = 0; i < 8; i++) i < 4 ? pthread_create(t + i, 0, burn, (void *)200) : "
     "pthread_join(t[i - 4], 0)"},
    {"MLE", "memory limit of 64 MiB", "",
     "for (int i = 0; i < 300; i++) touch(malloc(1 << 20), 1)"},
    {"MLE", "memory limit of 64 MiB", "", "touch(malloc(72 << 20), 72)"},
    {"MLE", "asked for", "", "touch(malloc(1L << 42), 1)"},
    {"MLE", "asked for", "", "if (!(kept = malloc(1L << 42))) return 1"},
    {"MLE", "memory limit", "char big[1000L << 20];", "touch(big, 1000)"},
    {"MLE", "asked for", "char big[1L << 42];", "touch(big, 1000)"},
    {"MLE", "memory limit", "", "dive(600000)"},
    {"OLE", "output limit of 1 MiB", "", "for (int i = 0; i < 9000000; i++) puts(\"42\")"},
    {"OLE", "output limit of 1 MiB", "", "printf(\"%1048574s\", \"\")"},
    {"AC", "", "", "printf(\"%1048573s\", \"\")"},
    {"OLE", "to files", "", "fprintf(fopen(\"notes.txt\", \"w\"), \"%3000000s\", \"\")"},
    {"RTE", "exited with status 3", "", "puts(\"42\"); return 3"},
    {"RTE", "SIGSEGV", "", "*kept = 1"},
    {"RTE", "Assertion `kept' failed", "", "fprintf(stderr, \"%9999s\\n\", \"x\"); assert(kept)"},
    {"SV", "fork", "", "if (!fork()) return 0"},
    {"SV", "execve", "", "execl(\"/bin/echo\", \"echo\", \"42\", NULL)"},
    {"SV", "chroot", "", "if (chroot(\"\")) {}"},
};

START_TEST(programs_get_their_verdicts)
{
    /* Touching memory is slow on some machines, and only the slow programs are about time. */
    const char *seconds = text_is(programs[_i].verdict, "TLE") ? "0.5" : "5";
    const cJSON *result =
        JUDGE(sum_problem(), program(programs[_i].globals, programs[_i].body), "--time-limit",
              seconds, "--memory-limit", "64", "--output-limit", "1");
    ASSERT_VERDICT(result, programs[_i].verdict);
    ASSERT_HAS(text_at(result, "tests/0/message"), programs[_i].message);
    ck_assert_double_eq(number_at(result, "score"), text_is(programs[_i].verdict, "AC") ? 100 : 0);
}

START_TEST(a_timeout_tells_of_a_large_output)
{
    const char *path = program("", "printf(\"%3145728s\", \"\"); burn((void *)5000)");
    const cJSON *result = JUDGE(sum_problem(), path, "--time-limit", "0.3");
    ASSERT_VERDICT(result, "TLE");
    ASSERT_HAS(text_at(result, "tests/0/message"), "after printing 3 MiB");
}

START_TEST(a_failed_assertion_names_its_signal)
{
    const cJSON *test = at(JUDGE(sum_problem(), program("", "assert(0)")), "tests/0");
    ck_assert_str_eq(text_at(test, "signal"), "SIGABRT");
    ck_assert(cJSON_IsNull(at(test, "exit_code")));
}

START_TEST(a_compile_error_has_the_compilers_message)
{
    const cJSON *result = JUDGE(sum_problem(), program("", "undeclared++"));
    ASSERT_VERDICT(result, "CE");
    ASSERT_HAS(text_at(result, "compile/message"), "undeclared");
}

START_TEST(a_judge_error_outranks_an_earlier_failure)
{
    put("sum/2.in", "");
    put("sum/2.ans", "");
    struct ran ran = GRADER("judge", sum_problem(), program("", ""), "--json", "--checker",
                            put("c.sh", "test -s \"$1\" && exit 1; exit 3"));
    ck_assert_int_eq(ran.status, 3);
    const cJSON *result = at(document(ran.out), "results/0");
    ASSERT_VERDICT(at(result, "tests/0"), "WA");
    ASSERT_VERDICT(result, "JE");
}

START_TEST(large_data_is_not_the_programs_memory_and_fits_the_output_limit)
{
    const char *data = text("%80000000d\n", 42);
    put("big/1.in", data);
    put("big/1.ans", data);
    const char *copy = program("char b[65536];", "for (long n; (n = read(0, b, sizeof b)) > 0;) "
                                                 "fwrite(b, 1, n, stdout); return 0");
    ASSERT_VERDICT(JUDGE("big", copy, "--memory-limit", "64", "--time-limit", "10"), "AC");
}

START_TEST(inputs_reach_the_program_clean)
{
    put("saved/1.in", UTF8_BOM "ab\r\n");
    put_bytes("saved/1.ans",
              "\xff\xfe"
              "4\0"
              "2\0\r\0\n\0",
              10);
    const char *exact =
        program("char b[9];", "assert(read(0, b, 9) == 3 && !strcmp(b, \"ab\\n\"))");
    ASSERT_VERDICT(JUDGE("saved", exact), "AC");
}

/* Each input says how long to sleep and what to print. */
static const char *obedient_on(const char *const *inputs)
{
    EACH (input, inputs) {
        put(text("many/%d.in", (int)(input - inputs)), *input);
        put(text("many/%d.ans", (int)(input - inputs)), "42");
    }
    return program("int ms, n;", "scanf(\"%d %d\", &ms, &n); usleep(ms * 1000); assert(n); "
                                 "printf(\"%d\", n); return 0");
}

START_TEST(the_first_failure_in_test_order_decides_for_any_jobs)
{
    const char *path = obedient_on(LIST("0 42", "300 41", "0 0", "1 42"));
    EACH (jobs, LIST("1", "4")) {
        const cJSON *all = JUDGE("many", path, "--jobs", *jobs);
        ASSERT_VERDICT(all, "WA");
        ASSERT_VERDICT(at(all, "tests/2"), "RTE");
        ASSERT_VERDICT(at(all, "tests/3"), "AC");
        const cJSON *few = JUDGE("many", path, "--jobs", *jobs, "--fail-fast");
        ASSERT_VERDICT(few, "WA");
        ASSERT_VERDICT(at(few, "tests/2"), "SKIP");
        ASSERT_VERDICT(at(few, "tests/3"), "SKIP");
    }
}

/* The program tells when it started; the checker passes that on, or the evidence. */
START_TEST(a_close_call_is_run_again_alone)
{
    put("close/1.in", "1020 0");
    put("close/2.in", "0 2400");
    put("close/1.ans", "");
    put("close/2.ans", "");
    const char *path =
        program("long cpu, nap; struct timespec now;",
                "scanf(\"%ld %ld\", &cpu, &nap); clock_gettime(CLOCK_REALTIME, &now);"
                "dprintf(cpu ? 2 : 1, \"%ld\", now.tv_sec * 1000 + now.tv_nsec / 1000000);"
                "burn((void *)cpu); usleep(nap * 500); return 0");
    const cJSON *result = JUDGE("close", path, "--jobs", "2", "--time-limit", "1", "--checker",
                                put("c.sh", "cat \"$2\" >&2"));
    ASSERT_VERDICT(result, "TLE");
    int64_t close_started = 0;
    int64_t sleeper_started = 0;
    ck_assert(text_to_integer(text_at(result, "tests/0/evidence/errors/text"), &close_started) &&
              text_to_integer(text_at(result, "tests/1/message"), &sleeper_started));
    ck_assert_int_ge(close_started, sleeper_started + 1200);
}

START_TEST(the_references_get_full_marks)
{
    EACH (id, LIST("clock-gallery", "heartbeat", "time-zones")) {
        const cJSON *result =
            JUDGE(*id, in_checkout(text("solutions/%s/accepted/reference.c", *id)));
        ASSERT_VERDICT(result, "AC");
        ck_assert_double_eq(number_at(result, "score"), 100);
    }
}

START_TEST(counting_upwards_scores_five_on_heartbeat)
{
    const char *path = program("int n;", "scanf(\"%d\", &n); for (int i = 1; i <= n; i++) "
                                         "printf(\"%d \", i); return 0");
    ck_assert_double_eq(number_at(JUDGE("heartbeat", path), "score"), 5);
    ck_assert_double_eq(number_at(JUDGE("heartbeat", path, "--fail-fast"), "score"), 5);
}

SUITE(verdicts)
{
    ADD_LOOP(programs_get_their_verdicts, COUNT_OF(programs));
    ADD(a_timeout_tells_of_a_large_output);
    ADD(a_failed_assertion_names_its_signal);
    ADD(a_compile_error_has_the_compilers_message);
    ADD(a_judge_error_outranks_an_earlier_failure);
    ADD(large_data_is_not_the_programs_memory_and_fits_the_output_limit);
    ADD(inputs_reach_the_program_clean);
    ADD(the_first_failure_in_test_order_decides_for_any_jobs);
    ADD(a_close_call_is_run_again_alone);
    ADD(the_references_get_full_marks);
    ADD(counting_upwards_scores_five_on_heartbeat);
}
