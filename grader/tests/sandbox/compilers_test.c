/* A submission reaches nothing through its compiler, and cannot wear the machine out with it. */
#include "base/clock.h"
#include "base/text.h"
#include "sandbox/sandbox.h"
#include "tests/sandbox/world.h"
#include "tests/support/judging.h"
#include "tests/support/suite.h"

#define SECRET "31415926"

/* A compiler that does what the source says, and gcc with little time. */
static const char languages[] =
    "{\"languages\": ["
    "{\"id\": \"script\", \"extensions\": [\".sh\"], \"compile\": [\"sh\", \"{main}\"],"
    " \"run\": [\"cat\", \"{program}/product\"]},"
    "{\"id\": \"hurried\", \"extensions\": [\".bomb\"], \"compile_seconds\": 0.1,"
    " \"compile\": [\"gcc\", \"-xc\", \"-o\", \"program\", \"{main}\"],"
    " \"run\": [\"{program}/program\"]}]}";

/* Each gets the answer, or leaves a trace, if nothing stops it. @ is the test's folder. */
static const struct thief {
    const char *file, *code, *verdict;
} thieves[] = {
    {"include.c",
     "#include <stdio.h>\nint main(void) { printf(\"%d\\n\",\n#include \"@/problem/1.ans\"\n); }\n",
     "CE"},
    {"dots.c",
     "#include <stdio.h>\nint main(void) { printf(\"%d\\n\",\n"
     "#include \"../../../../../../../../../../../..@/problem/1.ans\"\n); }\n",
     "CE"},
    {"incbin.c",
     "#include <stdio.h>\n"
     "__asm__(\".data; stolen: .incbin \\\"@/problem/1.ans\\\"; .byte 0; .text\");\n"
     "extern char stolen[];\nint main(void) { puts(stolen); }\n",
     "CE"},
    {"message.c", "#line 1 \"@/problem/1.ans\"\nthe compiler quotes the line of an error\n", "CE"},
    {"copy.sh", "cp @/problem/1.ans product\n", "CE"},
    {"symlink.sh", "ln -s @/problem/1.ans product\n", "RTE"},
    {"write.sh", "echo 0 > product; echo 0 > @/world/answer; true\n", "WA"},
    {"daemon.sh", "echo 0 > product; setsid sleep 5 >&- 2>&- & sleep 5 >&- 2>&- &\n", "WA"},
};

static const char *put_thief(const struct thief *thief)
{
    put("problem/1.in", "\n");
    put("problem/1.ans", SECRET "\n");
    SCOPED(drop_text) char *code = text_replace(thief->code, "/..@", text("/..%s", here(".")));
    SCOPED(drop_text) char *whole = text_replace(code, "@", here("."));
    return put(thief->file, whole);
}

START_TEST(a_compiler_reaches_nothing)
{
    struct setting setting = setting_at(_i);
    SCOPED(world_end) struct world world = world_make(setting_program_user(setting));
    SCOPED(list_free) struct list args = {0};
    list_extend(
        &args, LIST("judge", "--json", "--languages", put("languages.json", languages), "problem"));
    for (size_t i = 0; i < COUNT_OF(thieves); i++)
        list_add(&args, put_thief(&thieves[i]));
    struct ran ran = command_wait(grader_start_in(setting, args.items, NULL));
    ck_assert_msg(*ran.out, "%s: %s", setting_name(setting), ran.err);
    const cJSON *results = at(document(ran.out), "results");
    for (size_t i = 0; i < COUNT_OF(thieves); i++) {
        const cJSON *result = at(results, text("%zu", i));
        ASSERT_HAS(text_at(result, "submission"), thieves[i].file);
        ASSERT_VERDICT(result, thieves[i].verdict);
        ASSERT_LACKS(text_at(result, "compile/message"), SECRET);
    }
    ck_assert_str_eq(world_changes(&world), "");
    ck_assert_uint_eq(survivors(&world), 0);
}
END_TEST

START_TEST(without_the_sandbox_it_does)
{
    SCOPED(world_end) struct world world = world_make(geteuid());
    const char *file = put_thief(&thieves[_i]);
    const char *script =
        text_ends(file, ".c") ? "gcc -o program $0 2>&1 && ./program" : "sh $0 && cat product";
    struct ran ran = RUN("sh", "-c", script, file);
    ck_assert(strstr(ran.out, SECRET) || *world_changes(&world) || survivors(&world));
}
END_TEST

static const struct bomb {
    const char *file, *code, *message;
} bombs[] = {
    {"macros.bomb",
     "#define A(x) x x x x x x x x x x\nint main(void) { return A(A(A(A(A(A(A(+0))))))); }\n",
     "time limit"},
    {"flood.sh", "head -c 20000000 /dev/urandom\n", "output limit"},
    {"large.sh", "exec dd if=/dev/null of=product bs=1M seek=600\n", "to files"},
};

START_TEST(compile_bombs_are_compile_errors)
{
    struct setting setting = setting_at(_i);
    SCOPED(world_end) struct world world = world_make(setting_program_user(setting));
    SCOPED(list_free) struct list args = {0};
    list_extend(&args, LIST("judge", "--json", "--languages", put("languages.json", languages),
                            sum_problem()));
    for (size_t i = 0; i < COUNT_OF(bombs); i++)
        list_add(&args, put(bombs[i].file, bombs[i].code));
    const cJSON *results = document(command_wait(grader_start_in(setting, args.items, NULL)).out);
    for (size_t i = 0; i < COUNT_OF(bombs); i++) {
        const cJSON *result = at(results, text("results/%zu", i));
        ASSERT_VERDICT(result, "CE");
        ASSERT_HAS(text_at(result, "compile/message"), bombs[i].message);
    }
    ck_assert_uint_eq(survivors(&world), 0);
}
END_TEST

/* No one process passes a limit. A compiler's own limits would take too long to reach. */
static const struct family {
    const char *script;
    int64_t cpu_us, wall_us;
    enum run_stop stop;
} families[] = {
    {"for i in 1 2 3 4; do dd if=/dev/urandom bs=24M count=1 | sleep 20 & done; wait",
     30 * SECOND_US, 30 * SECOND_US, STOP_MEMORY},
    {"for i in $(seq 2000); do head -c 1000000 /dev/urandom > /dev/null; done", SECOND_US / 10,
     30 * SECOND_US, STOP_CPU},
    {"for i in 1 2 3 4; do head -c 600000 /dev/urandom > $i; done; sleep 20", 30 * SECOND_US,
     30 * SECOND_US, STOP_FILES},
    {"sleep 20 & wait", 30 * SECOND_US, SECOND_US / 5, STOP_WALL},
};

START_TEST(a_compiler_s_processes_share_its_limits)
{
    const struct family *family = &families[_i];
    struct error err;
    SCOPED(sandbox_close) struct sandbox *sandbox = NULL;
    ASSERT_OK(sandbox_open(&(struct sandbox_config){.policy = SANDBOX_TOOL, .work_bytes = 8 * MIB},
                           &sandbox, &err));
    struct run_spec spec = {.argv = LIST("/bin/sh", "-c", family->script),
                            .environment = LIST("PATH=/usr/bin:/bin"),
                            .limits = {.cpu_us = family->cpu_us,
                                       .wall_us = family->wall_us,
                                       .memory_bytes = 64 * MIB,
                                       .stack_bytes = 8 * MIB,
                                       .output_bytes = MIB,
                                       .file_bytes = MIB}};
    struct run_result result;
    ASSERT_OK(sandbox_run(sandbox, &spec, &result, &err));
    ck_assert_int_eq(result.facts.stop, family->stop);
}
END_TEST

SUITE(contained_compilers)
{
    ADD_ON_HOSTS(a_compiler_reaches_nothing, SAFE_HOSTS);
    ADD_LOOP(without_the_sandbox_it_does, COUNT_OF(thieves));
    ADD_ON_HOSTS(compile_bombs_are_compile_errors, SAFE_HOSTS);
    ADD_LOOP(a_compiler_s_processes_share_its_limits, COUNT_OF(families));
}
