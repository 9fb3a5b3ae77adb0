/* What users stored with each release still opens, whole. */
#include "base/folder.h"
#include "base/text.h"
#include "tests/support/judging.h"
#include "tests/support/suite.h"

#define RELEASED "grader/tests/data/released"

static const char *const *names_in(const char *folder)
{
    SCOPED(list_free) struct list names = {0};
    struct error err;
    ASSERT_OK(folder_list(folder, &names, &err));
    ck_assert_uint_gt(names.count, 0);
    return arena_list(test_arena(), names.items);
}

/* Later releases may add members, but must keep every one that was there. */
static void assert_kept(const cJSON *old, const cJSON *now, const char *path)
{
    ck_assert_msg(now, "%s is lost", path);
    if (!old->child || cJSON_IsArray(old))
        ck_assert_msg(old->child ? cJSON_GetArraySize(old) == cJSON_GetArraySize(now)
                                 : cJSON_Compare(old, now, true),
                      "%s has changed", path);
    int index = 0;
    for (const cJSON *member = old->child; member; member = member->next, index++) {
        const char *step = member->string ? member->string : text("%d", index);
        assert_kept(member, at(now, step), text("%s/%s", path, step));
    }
}

START_TEST(saved_results_open_whole)
{
    int opened = 0;
    EACH (release, names_in(in_checkout(RELEASED))) {
        const char *folder = in_checkout(text(RELEASED "/%s", *release));
        EACH (name, names_in(folder)) {
            const char *path = text("%s/%s", folder, *name);
            if (!text_ends(path, ".json"))
                continue;
            struct ran ran = GRADER("report", path, "--json", "--out", "report.html");
            assert_kept(document(get(path)), document(ran.out), path);
            opened++;
        }
    }
    ck_assert_int_ge(opened, 4);
}

static void assert_graded_as_saved(const char *folder, const char *name)
{
    const cJSON *old = at(document(get(text("%s/%s", folder, name))), "results/0");
    const cJSON *now = JUDGE(text("%s/%s", folder, text_at(old, "problem")),
                             text("%s/%s", folder, text_at(old, "submission")));
    EACH (key, LIST("verdict", "score", "max_score", "limits", "groups"))
        assert_kept(at(old, *key), at(now, *key), *key);
}

START_TEST(a_saved_problem_is_graded_as_it_was)
{
    EACH (release, names_in(in_checkout(RELEASED))) {
        const char *folder = in_checkout(text(RELEASED "/%s", *release));
        assert_graded_as_saved(folder, "judge.json");
        EACH (name, names_in(folder)) {
            if (text_starts(*name, "judge-"))
                assert_graded_as_saved(folder, *name);
        }
        ck_assert_int_eq(GRADER("verify", text("%s/problem", folder)).status, 0);
    }
}

SUITE(released)
{
    ADD(saved_results_open_whole);
    ADD(a_saved_problem_is_graded_as_it_was);
}
