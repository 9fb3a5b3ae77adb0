/* Stored results and the bound on the cache, through `grader batch`. */
#include "base/folder.h"
#include "base/text.h"
#include "tests/commands/classroom.h"

#include <signal.h>

#define CLASS "problems", "class"

/* A word for each submission, with a letter for each test: F(resh), r(eused) or - (not run). */
static const char *reuse_in(const cJSON *root)
{
    const char *letters = "";
    for (const cJSON *result = at(root, "results/0"); result; result = result->next) {
        for (const cJSON *test = at(result, "tests/0"); test; test = test->next) {
            bool ran = cJSON_IsTrue(at(test, "ran"));
            letters = text("%s%c", letters,
                           cJSON_IsTrue(at(test, "reused")) ? 'r'
                           : ran                            ? 'F'
                                                            : '-');
        }
        letters = text("%s%s", letters, result->next ? " " : "");
    }
    return letters;
}

static const char *const *logs(void)
{
    SCOPED(list_free) struct list names = {0};
    struct error ignored;
    folder_list("cache/grader/results", &names, &ignored);
    return arena_list(test_arena(), names.items);
}

START_TEST(a_second_run_reuses_everything_as_it_was)
{
    put_class();
    ck_assert_str_eq(reuse_in(BATCH(0, CLASS, "--out", "1.json")), "F FF F FF --");
    ck_assert_str_eq(reuse_in(BATCH(0, CLASS, "--out", "2.json")), "r rr r rr --");
    ASSERT_LACKS(get("1.json"), "\"reused\":true");
    SCOPED(drop_text) char *marked = text_replace(get("1.json"), "\"reused\":false", "");
    SCOPED(drop_text) char *half = text_replace(get("2.json"), "\"reused\":false", "");
    SCOPED(drop_text) char *again = text_replace(half, "\"reused\":true", "");
    ck_assert(text_is(marked, again));
    ck_assert(cJSON_IsTrue(at(document(get("2.json")), "results/4/reused")));
}

START_TEST(only_what_changed_runs_again)
{
    put_class();
    BATCH(0, CLASS);
    put("problems/sum/2.ans", "958\n");
    const cJSON *root = BATCH(0, CLASS);
    ck_assert_str_eq(reuse_in(root), "r rF r rF --");
    ck_assert_str_eq(verdicts_in(root), "AC WA AC AC CE");
    put("class/ada/first.c", PRINTS("b"));
    ck_assert_str_eq(reuse_in(BATCH(0, CLASS)), "F rr r rr --");
    EACH (option, LIST("--time-limit=3", "--memory-limit=99", "--output-limit=1",
                       "--float-tolerance=0.1", "--no-cache"))
        ck_assert_str_eq(reuse_in(BATCH(0, CLASS, *option)), "F FF F FF --");
}

START_TEST(a_checker_counts_and_a_judge_error_is_never_reused)
{
    put_class();
    put("check.c", "int main(void) { return 0; }\n");
    ck_assert_str_eq(verdicts_in(BATCH(0, CLASS, "--checker", "check.c")), "AC AC AC AC CE");
    put("check.c", "int main(void) { return 3; }\n");
    for (int round = 0; round < 2; round++) {
        const cJSON *root = BATCH(3, CLASS, "--checker", "check.c");
        ck_assert_str_eq(verdicts_in(root), "JE JE JE JE CE");
        ASSERT_LACKS(reuse_in(root), "r");
    }
}

START_TEST(judge_runs_afresh)
{
    put_class();
    BATCH(0, CLASS);
    struct ran ran = command_run((struct launch){
        .argv = LIST(grader_path(), "judge", "problems/sum", "class/ada/sum.c", "--json"),
        .environment = LIST(text("XDG_CACHE_HOME=%s", here("cache")))});
    ck_assert_str_eq(reuse_in(document(ran.out)), "FF");
}

START_TEST(a_damaged_entry_is_redone)
{
    put_class();
    BATCH(0, CLASS);
    EACH (name, logs()) {
        const char *path = text("cache/grader/results/%s", *name);
        SCOPED(drop_text) char *forged = text_replace(get(path), "\"WA\"", "\"AC\"");
        put(path, forged);
    }
    const cJSON *root = BATCH(0, CLASS);
    ck_assert_str_eq(verdicts_in(root), CLASS_VERDICTS);
    ck_assert_str_eq(reuse_in(root), "r rr r rF --");
    EACH (name, logs())
        ck_assert_int_eq(truncate(text("cache/grader/results/%s", *name), 100), 0);
    ck_assert_str_eq(reuse_in(BATCH(0, CLASS)), "F FF F FF --");
    ck_assert_str_eq(reuse_in(BATCH(0, CLASS)), "r rr r rr --");
}

START_TEST(a_stopped_batch_carries_on)
{
    const int signal = _i ? SIGKILL : SIGINT;
    put_class();
    put("class/bob/first.c", PRINTS("a + usleep(900000)"));
    put("old.json", "old");
    struct started started = batch_start(LIST(CLASS, "--jobs=1", "--out", "old.json"), NULL);
    while (list_length(logs()) < 2)
        usleep(2000);
    kill(started.pid, signal);
    ck_assert_int_eq(command_wait(started).status, 128 + signal);
    ck_assert_str_eq(get("old.json"), "old");
    const cJSON *root = BATCH(0, CLASS);
    ck_assert_str_eq(verdicts_in(root), CLASS_VERDICTS);
    ck_assert(text_starts(reuse_in(root), "r ") && text_ends(reuse_in(root), " FF --"));
}

START_TEST(two_graders_share_the_cache)
{
    put_class();
    struct started one = batch_start(LIST(CLASS), NULL);
    struct started other = batch_start(LIST(CLASS), NULL);
    ck_assert_str_eq(verdicts_in(batch_finish(one, 0)), CLASS_VERDICTS);
    ck_assert_str_eq(verdicts_in(batch_finish(other, 0)), CLASS_VERDICTS);
    ck_assert_str_eq(reuse_in(BATCH(0, CLASS)), "r rr r rr --");
}

START_TEST(the_cache_sheds_what_is_longest_unused)
{
    put_class();
    const char *filler = arena_alloc(test_arena(), MIB);
    EACH (old, LIST("builds/old/files/program", "generated/old", "results/old"))
        put_bytes(text("cache/grader/%s", *old), filler, MIB);
    batch_finish(batch_start(LIST(CLASS), "GRADER_CACHE_MIB=1"), 0);
    EACH (old, LIST("builds/old", "generated/old", "results/old"))
        ck_assert_int_lt(access(text("cache/grader/%s", *old), F_OK), 0);
    ck_assert_str_eq(reuse_in(BATCH(0, CLASS)), "r rr r rr --");
    ASSERT_HAS(command_wait(batch_start(LIST(CLASS), "GRADER_CACHE_MIB=lots")).err, "whole number");
}

SUITE(store)
{
    ADD(a_second_run_reuses_everything_as_it_was);
    ADD(only_what_changed_runs_again);
    ADD(a_checker_counts_and_a_judge_error_is_never_reused);
    ADD(judge_runs_afresh);
    ADD(a_damaged_entry_is_redone);
    ADD_LOOP(a_stopped_batch_carries_on, 2);
    ADD(two_graders_share_the_cache);
    ADD(the_cache_sheds_what_is_longest_unused);
}
