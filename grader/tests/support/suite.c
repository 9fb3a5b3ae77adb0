/*
 * The test program: `tests --list` names the suites, `tests SUITE...` runs those, and `tests`
 * runs all. Run it from the top of the checkout.
 */
#include "tests/support/suite.h"

#include "base/folder.h"
#include "base/path.h"
#include "base/places.h"
#include "base/text.h"
#include "sandbox/sandbox.h"
#include "tests/support/fixture.h"

#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>

enum { TIMEOUT_SECONDS = 180, MOST_SUITES = 128 };

static struct {
    const char *name;
    void (*fill)(TCase *);
} suites[MOST_SUITES];
static size_t suite_count;
static int skipped;
static char run_folder[] = "/tmp/grader-tests-XXXXXX";

void suite_register(const char *name, void (*fill)(TCase *))
{
    if (suite_count == MOST_SUITES)
        abort();
    suites[suite_count].name = name;
    suites[suite_count++].fill = fill;
}

void suite_skip(const char *test, const char *reason_format, ...)
{
    va_list args;
    va_start(args, reason_format);
    SCOPED(drop_text) char *reason = xvformat(reason_format, args);
    va_end(args);
    printf("skipped %s: %s\n", test, reason);
    fflush(stdout);
    skipped++;
}

void assert_has(const char *text, const char *part, bool wanted, const char *file, int line)
{
    ck_assert_msg(text && (strstr(text, part) != NULL) == wanted,
                  "%s:%d: \"%.300s\" should%s be in: %.2000s", file, line, part,
                  wanted ? "" : " not", text ? text : "(null)");
}

static void enter_test(void)
{
    /* Check's own handlers would turn a child's signal into the end of the test. */
    signal(SIGALRM, SIG_DFL);
    signal(SIGINT, SIG_DFL);
    signal(SIGTERM, SIG_DFL);
    char *folder = (char *)text("%s/test-XXXXXX", run_folder);
    ck_assert(mkdtemp(folder) && chmod(folder, 0755) == 0 && chdir(folder) == 0);
}

static void leave_test(void)
{
    place_clean_up();
}

/* The tests never touch the user's own cache or language table. */
static bool isolate_settings(void)
{
    if (!mkdtemp(run_folder) || chmod(run_folder, 0755) < 0)
        return false;
    const char *shared_cache = getenv("GRADER_TEST_CACHE");
    umask(022);
    return setenv("XDG_CACHE_HOME", shared_cache ? shared_cache : run_folder, 1) == 0 &&
           setenv("XDG_CONFIG_HOME", run_folder, 1) == 0;
}

int main(int argc, char **argv)
{
    sandbox_become_supervisor_if_asked(argv);
    const char *const *wanted = (const char *const *)argv + 1;
    if (list_has(wanted, "--list")) {
        for (size_t i = 0; i < suite_count; i++)
            puts(suites[i].name);
        return 0;
    }
    if (!fixture_start() || !isolate_settings()) {
        fputs("run the tests from the top of the checkout, with /tmp writable\n", stderr);
        return 2;
    }

    SRunner *runner = srunner_create(NULL);
    for (size_t i = 0; i < suite_count; i++) {
        if (argc > 1 && !list_has(wanted, suites[i].name))
            continue;
        Suite *suite = suite_create(suites[i].name);
        TCase *tests = tcase_create(suites[i].name);
        tcase_set_timeout(tests, TIMEOUT_SECONDS);
        tcase_add_checked_fixture(tests, enter_test, leave_test);
        suites[i].fill(tests);
        suite_add_tcase(suite, tests);
        srunner_add_suite(runner, suite);
    }
    srunner_run_all(runner, CK_ENV);
    int run = srunner_ntests_run(runner);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    place_clean_up();
    folder_remove(run_folder);
    printf("tally %d %d %d\n", run - failed, failed, skipped);
    return failed || run + skipped == 0;
}
