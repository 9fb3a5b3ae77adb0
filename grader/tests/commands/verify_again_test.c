/* `grader verify` with stored results, and with several problems side by side. */
#include "base/text.h"
#include "judge/workers.h"
#include "tests/commands/classroom.h"

#include <stdatomic.h>

static void put_problem(const char *name)
{
    put(text("contest/%s/problem.json", name), "{\"time_limit\": 5}");
    put(text("contest/%s/tests/1.in", name), "20 22\n");
    put(text("contest/%s/tests/1.ans", name), "42\n");
    put(text("contest/%s/validator.sh", name), "[ \"$(cat; echo .)\" = \"20 22\n.\" ]\n");
    put(text("contest/%s/solutions/accepted/sum.c", name), ADDS);
    put(text("contest/%s/solutions/wrong_answer/first.c", name), PRINTS("a"));
}

static struct ran verify(const char *first, const char *second)
{
    return command_run(
        (struct launch){.argv = LIST(grader_path(), "verify", "contest", first, second),
                        .environment = LIST(text("XDG_CACHE_HOME=%s", here("cache")))});
}

/* Each result's problem and verdict, with a star if it is reused; then the findings. */
static const char *summary(const char *option)
{
    const cJSON *root = document(verify("--json", option).out);
    const char *words = "";
    for (const cJSON *result = at(root, "results/0"); result; result = result->next)
        words = text("%s%s:%s%s ", words, text_at(result, "problem"), text_at(result, "verdict"),
                     cJSON_IsTrue(at(result, "reused")) ? "*" : "");
    for (const cJSON *finding = at(root, "findings/0"); finding; finding = finding->next) {
        if (text_is(text_at(finding, "severity"), "error"))
            words =
                text("%s%s: %s. ", words, text_at(finding, "kind"), text_at(finding, "message"));
    }
    return words;
}

START_TEST(only_what_changed_is_run_again)
{
    put_problem("a");
    put_problem("b");
    put("contest/b/tests/1.ans", "42 \n"); /* or the two would share their results */
    ck_assert_str_eq(summary("--jobs=3"), "a:AC a:WA b:AC b:WA ");
    ck_assert_str_eq(summary("--jobs=1"), "a:AC* a:WA* b:AC* b:WA* ");
    ASSERT_HAS(verify(NULL, NULL).out, "reused");
    put("contest/b/solutions/wrong_answer/first.c", PRINTS("b"));
    ck_assert_str_eq(summary("--jobs=2"), "a:AC* a:WA* b:AC* b:WA ");
    ck_assert_str_eq(summary("--no-cache"), "a:AC a:WA b:AC b:WA ");
}

START_TEST(stored_answers_of_the_jurys_tools_follow_their_edits)
{
    put_problem("a");
    put("contest/a/checker.sh", "cmp -s \"$2\" \"$3\"\n");
    ck_assert_str_eq(summary(NULL), "a:AC a:WA ");
    put("contest/a/validator.sh", "echo 'too large' >&2; echo really >&2; exit 1\n");
    put("contest/a/checker.sh", "echo 'no good' >&2; exit 1\n");
    SCOPED(drop_text) char *again = text_replace(summary(NULL), "WA ", "WA* ");
    ASSERT_HAS(again, "too large\nreally");
    ASSERT_HAS(again, "rejects the jury's answer to 1: no good");
    SCOPED(drop_text) char *stored = text_replace(summary(NULL), "WA* ", "WA ");
    SCOPED(drop_text) char *marked = text_replace(stored, "WA ", "WA* ");
    ck_assert_str_eq(marked, again);
}

static atomic_int at_work, most_at_work, company_when_alone, steps_done;

static bool work_a_little(void *context, struct sandbox_pool *pool, size_t index, struct error *err)
{
    (void)context, (void)pool, (void)err;
    bool alone = index == 3;
    if (alone) {
        workers_end_piece();
        workers_begin_piece(true);
    }
    int now = ++at_work;
    if (now > most_at_work)
        most_at_work = now;
    usleep(500);
    company_when_alone += alone ? at_work - 1 : 0;
    at_work--;
    steps_done++;
    return true;
}

static bool start_workers(void *context, struct sandbox_pool *pool, size_t index, struct error *err)
{
    (void)pool, (void)index;
    return workers_each(2, 8, work_a_little, context, err);
}

START_TEST(calls_side_by_side_share_the_jobs)
{
    struct error err;
    workers_share(2);
    ASSERT_OK(workers_each(4, 6, start_workers, NULL, &err));
    workers_share(0);
    ck_assert_int_eq(steps_done, 48);
    ck_assert_int_le(most_at_work, 2);
    ck_assert_int_eq(company_when_alone, 0);
}

SUITE(verify_again)
{
    ADD(only_what_changed_is_run_again);
    ADD(stored_answers_of_the_jurys_tools_follow_their_edits);
    ADD(calls_side_by_side_share_the_jobs);
}
