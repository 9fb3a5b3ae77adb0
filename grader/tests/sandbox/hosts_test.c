/* Honest programs and toolchains work on every host, and a host with no protection is refused. */
#include "base/path.h"
#include "base/text.h"
#include "tests/support/hosts.h"
#include "tests/support/judging.h"
#include "tests/support/packages.h"
#include "tests/support/suite.h"

#include <sys/stat.h>

static const cJSON *first_result(struct setting setting, struct started grader)
{
    struct ran ran = command_wait(grader);
    ck_assert_msg(*ran.out, "%s: %s", setting_name(setting), ran.err);
    return at(document(ran.out), "results/0");
}

START_TEST(unusual_but_honest_programs_pass)
{
    struct setting setting = setting_at(_i);
    SCOPED(list_free) struct list habits = {0};
    list_extend(&habits,
                LIST("threads", "signals", "timer_and_malloc", "own_stack", "raise_stack",
                     "reopen_streams", "map_input", "scratch_files", "locks", "recent_call"));
    if (host_has_listener(setting.host))
        list_add(&habits, "shared_memory");
    if (host_has_namespaces(setting.host))
        list_add(&habits, "tmpfile");
    EACH (habit, habits.items) {
        put(text("problem/%s.in", *habit), text("%s\n", *habit));
        put(text("problem/%s.ans", *habit), "worked\n");
    }
    put("honest.c", get(in_checkout("grader/tests/sandbox/data/honest.c")));
    const char *const *args = LIST("judge", "--json", "problem", "honest.c");
    ASSERT_VERDICT(first_result(setting, grader_start_in(setting, args, NULL)), "AC");
}
END_TEST

static const char *status_in(const cJSON *list, const char *id)
{
    for (const cJSON *item = list->child; item; item = item->next) {
        if (text_is(text_at(item, "id"), id))
            return text_at(item, "status");
    }
    return "";
}

/* With only the languages that are quick to try on its PATH. */
START_TEST(doctor_names_the_layers_and_passes)
{
    struct setting setting = setting_at(_i);
    const char *const quick[][2] = {
        {"c", "/usr/bin/gcc"}, {"python3", "/usr/bin/python3"}, {"pascal", "/usr/bin/fpc"}};
    for (size_t i = 0; i < COUNT_OF(quick); i++)
        put_link(text("bin/%s", path_name(quick[i][1])), quick[i][1]);
    struct ran ran = command_wait(
        grader_start_in(setting, LIST("doctor", "--json"), LIST(text("PATH=%s", here("bin")))));
    ck_assert_msg(ran.status == 0, "%s: %.2000s%s", setting_name(setting), ran.out, ran.err);
    const cJSON *report = document(ran.out);
    for (size_t i = 0; i < COUNT_OF(quick); i++)
        ck_assert_str_eq(status_in(at(report, "languages"), quick[i][0]),
                         path_is_file(quick[i][1]) ? "ok" : "missing");
    ck_assert_str_eq(status_in(at(report, "host"), "namespaces"),
                     host_has_namespaces(setting.host) ? "ok" : "missing");
    ck_assert_str_eq(status_in(at(report, "host"), "landlock"),
                     host_has_landlock(setting.host) ? "ok" : "missing");
}
END_TEST

START_TEST(with_neither_layer_nothing_runs)
{
    struct setting setting = setting_at(_i);
    put("languages.json", "{\"languages\": [{\"id\": \"script\", \"extensions\": [\".sh\"], "
                          "\"compile\": [\"sh\", \"{main}\"], \"run\": [\"echo\", \"42\"]}]}");
    ck_assert(mkdir("open", 0777) == 0 && chmod("open", 0777) == 0);
    put("mark.sh", text("echo > %s\n", here("open/mark")));
    struct ran ran =
        GRADER_IN(setting, "judge", "--languages", "languages.json", sum_problem(), "mark.sh");
    ck_assert_int_ge(ran.status, 2);
    ASSERT_HAS(text("%s%s", ran.out, ran.err), "--allow-weak-sandbox");
    ck_assert(!path_is_file("open/mark"));
    ck_assert_int_eq(GRADER_IN(setting, "doctor").status, 1);

    ran = GRADER_IN(setting, "judge", "--languages", "languages.json", "--allow-weak-sandbox",
                    sum_problem(), "mark.sh");
    ck_assert_int_eq(ran.status, 0);
    ck_assert(path_is_file("open/mark"));
}
END_TEST

/* An interpreter that needs its own lib/, and a program that also looks around the home folder. */
static const cJSON *judge_with_toolchain_at(struct setting setting, const char *prefix)
{
    const char *tool = put(text("home/%s/bin/homely", prefix), "#!/bin/sh\n. \"$1\"\n");
    ck_assert(chmod(tool, 0755) == 0);
    put(text("home/%s/lib/number", prefix), "42\n");
    put("home/diary", "private\n");
    put("home/.local/share/notes", "private\n");
    put("languages.json", "{\"languages\": [{\"id\": \"homely\", \"extensions\": [\".hom\"], "
                          "\"run\": [\"homely\", \"{program}/{main}\"]}]}");
    put("look.hom", text("for file in %s/lib/number diary .local/share/notes; do\n"
                         "read -r line < %s/$file && echo $line; done; true\n",
                         prefix, here("home")));
    give_to(setting.as_root ? 0 : setting_program_user(setting), "home");
    const char *const *args =
        LIST("judge", "--json", "--languages", "languages.json", sum_problem(), "look.hom");
    struct ran ran = command_wait(
        grader_start_in(setting, args, LIST(text("PATH=%s/%s/bin", here("home"), prefix))));
    if (!strstr(text("%s%s", ran.out, ran.err), "only root can reach"))
        return at(document(ran.out), "results/0");
    return NULL;
}

START_TEST(a_toolchain_at_home_works_and_shows_nothing_else)
{
    struct setting setting = setting_at(_i);
    EACH (prefix, LIST(".tools/homely-1.0", ".local", "."))
        ASSERT_VERDICT(judge_with_toolchain_at(setting, *prefix), "AC");

    ck_assert(chmod("home", 0700) == 0);
    const cJSON *result = judge_with_toolchain_at(setting, ".tools/homely-1.0");
    if (setting.as_root && !host_has_namespaces(setting.host))
        ck_assert_ptr_null(result);
    else
        ASSERT_VERDICT(result, "AC");
}
END_TEST

#ifndef __SANITIZE_ADDRESS__
START_TEST(the_shell_s_address_space_limit_is_not_passed_on)
{
    put("large.c", "#include <stdio.h>\n#include <stdlib.h>\n"
                   "int main(void) { void *volatile block = malloc(1200L << 20); "
                   "puts(block ? \"42\" : \"refused\"); }\n");
    struct ran ran = RUN("sh", "-c", "ulimit -S -v 1000000 && exec \"$@\"", "sh", grader_path(),
                         "judge", sum_problem(), "large.c");
    ck_assert_msg(ran.status == 0, "%s%s", ran.out, ran.err);
}
END_TEST
#endif

SUITE(sandbox_hosts)
{
    ADD_ON_HOSTS(unusual_but_honest_programs_pass, SAFE_HOSTS);
    ADD_ON_HOSTS(doctor_names_the_layers_and_passes, SAFE_HOSTS);
    ADD_ON_HOSTS(with_neither_layer_nothing_runs, 1 << HOST_BARE);
    ADD_ON_HOSTS(a_toolchain_at_home_works_and_shows_nothing_else, SAFE_HOSTS);
#ifdef __SANITIZE_ADDRESS__
    suite_skip("the_shell_s_address_space_limit_is_not_passed_on",
               "AddressSanitizer cannot start under an address space limit");
#else
    ADD(the_shell_s_address_space_limit_is_not_passed_on);
#endif
}
