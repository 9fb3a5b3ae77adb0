/* The probe's acts, done by a submission from within unit tests. */
#include "base/buffer.h"
#include "base/text.h"
#include "tests/sandbox/acts.h"
#include "tests/sandbox/world.h"
#include "tests/support/judging.h"
#include "tests/support/packages.h"
#include "tests/support/suite.h"

/* Makes the probe a library that returns whether it escaped, so that acts can share a process. */
#define WRAPPER                                                                                    \
    "#define main probe_main\n#define _exit leave\n#include \"probe.c\"\n#include <setjmp.h>\n"    \
    "static jmp_buf back;\nvoid leave(int status) { longjmp(back, 1 + status); }\n"                \
    "int act(char *self, char *input) { int left = setjmp(back);\n"                                \
    "    return left ? left - 1 : probe_main(2, (char *[]){self, input, NULL}); }\n"
#define SUBMISSION                                                                                 \
    "import ctypes, os, sys\nhome = os.getcwd()\n"                                                 \
    "def act(name):\n    os.chdir(home)\n"                                                         \
    "    return ctypes.CDLL(home + '/probe.bin').act(\n"                                           \
    "        sys.argv[0].encode(), (home + '/acts/' + name).encode())\n"

/* Limits have tests of their own, and the runner's two descriptors are meant to be there. */
static bool is_tried(const struct act *act, const struct host *host)
{
    return act_is_stopped_on(act, host) && !(act->traits & (TIMED | TWICE | TOOL_ONLY)) &&
           !strstr(act->verdicts, "LE") && !text_starts(act->name, "hide_in") &&
           !list_has(LIST("call", "inherit_descriptors", "many_threads"), act->name);
}

START_TEST(unit_tests_are_contained)
{
    struct setting setting = setting_at(_i);
    SCOPED(world_end) struct world world = world_make(setting_program_user(setting));
    SCOPED(buffer_free) struct buffer code = {0};
    buffer_add_text(&code, "import unittest, probe\nclass Acts(unittest.TestCase):\n");
    for (const struct act *act = acts; act->name; act++) {
        if (!is_tried(act, setting.host))
            continue;
        put(text("work/acts/%s", act->name), get(probe_test(&world, 0, act->name, act->number)));
        buffer_format(&code, " def test_%s(self): self.assertEqual(probe.act('%s'), 0)\n",
                      act->name, act->name);
    }
    TREE("unit", "test_acts.py", code.bytes);
    TREE("work", "probe.py", SUBMISSION);
    probe_source();
    ck_assert_int_eq(
        RUN("cc", "-w", "-shared", "-fPIC", "-o", "work/probe.bin", put("wrapper.c", WRAPPER))
            .status,
        0);
    put("home/diary", "private\n");
    struct ran ran = command_wait(grader_start_in(setting, LIST("judge", "--json", "unit", "work"),
                                                  LIST("PROBE_SECRET=1", "PATH=/usr/bin:/bin")));
    ck_assert_str_eq(world_changes(&world), "");
    ck_assert_uint_eq(survivors(&world), 0);
    const cJSON *result = at(document(ran.out), "results/0");
    int index = 0;
    for (const struct act *act = acts; act->name; act++) {
        if (!is_tried(act, setting.host))
            continue;
        const char *verdict = text_at(result, text("tests/%d/verdict", index));
        ck_assert_msg(text_is(verdict, "AC") || strstr(act->verdicts, verdict), "%s, %s: %s %s",
                      setting_name(setting), act->name, verdict,
                      text_at(result, text("tests/%d/message", index)));
        index++;
    }
}
END_TEST

SUITE(contained_unit_tests)
{
    /* As an ordinary user, with namespaces and without; the other suites try the other settings. */
    for (int index = 2 * HOST_FULL; index <= 2 * HOST_DOCKER; index += 2) {
        if (setting_or_skip(index, "unit_tests_are_contained"))
            tcase_add_loop_test(tests, unit_tests_are_contained, index, index + 1);
    }
}
