/* The control: with no sandbox the probe's acts succeed, and the containment tests would see it. */
#include "base/buffer.h"
#include "base/folder.h"
#include "base/text.h"
#include "sandbox/identity.h"
#include "tests/sandbox/acts.h"
#include "tests/sandbox/world.h"
#include "tests/support/suite.h"

#include <fcntl.h>
#include <sys/stat.h>

static uid_t user;

static void enter_work(void)
{
    if (!become_user(user) || chdir("outer/work") < 0 || open("/dev/null", O_RDONLY) < 0)
        _exit(126);
}

static void make_work(void)
{
    struct error err;
    folder_remove("outer");
    ASSERT_OK(folder_make("outer/work", &err));
    ck_assert(utimensat(AT_FDCWD, "outer/work", (struct timespec[2]){0}, 0) == 0);
    EACH (path, LIST(".", "outer", "outer/work", "problem/000.in"))
        ck_assert(geteuid() != 0 || chown(*path, user, user) == 0);
}

/* A process that is dying shows neither its signal nor its end for a moment. */
static bool shows_trace(const struct world *world, int patience_ms)
{
    for (; !*world_changes(world) && !survivors(world); patience_ms -= 10) {
        if (patience_ms <= 0)
            return false;
        usleep(10000);
    }
    return true;
}

/* What went otherwise than the table says, or "". */
static const char *try_unconfined(const struct act *act)
{
    SCOPED(world_end) struct world world = world_make(user);
    world.hold_ms = 0;
    usleep(act->traits & LEAVES_TRACE ? 10000 : 0); /* file times move in ticks */
    struct launch launch = {.argv = LIST(here("probe")),
                            .environment = LIST("PROBE_SECRET=1"),
                            .input = probe_test(&world, 0, act->name, LESSER(act->number, 30)),
                            .before_exec = enter_work};
    make_work();
    struct ran ran = command_run(launch);
    if (act->traits & TWICE)
        ran = command_run(launch);
    bool expected = act->traits & LEAVES_TRACE && !(act->traits & OPTIONAL);
    bool traced = shows_trace(&world, expected ? 5000 : 0);
    if (!text_ends(ran.out, "escaped\n") && !(traced && text_is(act->name, "daemon")))
        return act->traits & OPTIONAL ? "" : text("%s did not escape\n", act->name);
    return act->traits & LEAVES_TRACE && !traced ? text("%s left no trace\n", act->name) : "";
}

START_TEST(harmless_acts_succeed_without_the_sandbox)
{
    user = setting_program_user(setting_at(0));
    ck_assert_int_eq(RUN("cc", "-pthread", "-o", "probe", probe_source()).status, 0);
    put("home/diary", "private\n");
    SCOPED(buffer_free) struct buffer wrong = {0};
    int shown = 0;
    for (const struct act *act = acts; act->name; act++) {
        if (act->traits & CONFINED_ONLY)
            continue;
        buffer_add_text(&wrong, try_unconfined(act));
        shown += !(act->traits & OPTIONAL);
    }
    ck_assert_msg(!wrong.length, "%.2500s", wrong.bytes);
    ck_assert_int_ge(shown, 60);
}
END_TEST

SUITE(unconfined)
{
    if (geteuid() == 0 && !identity_must_drop_root())
        suite_skip("harmless_acts_succeed_without_the_sandbox", "root is the only user here");
    else
        ADD(harmless_acts_succeed_without_the_sandbox);
}
