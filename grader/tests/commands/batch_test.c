/* `grader batch` and `grader report`, through the real command. */
#include "base/text.h"
#include "tests/commands/classroom.h"

#include <stdio.h>
#include <sys/stat.h>

static const char *finding_about(const cJSON *root, const char *file)
{
    const cJSON *finding = NULL;
    cJSON_ArrayForEach(finding, at(root, "findings"))
    {
        const char *name = cJSON_GetStringValue(at(finding, "file"));
        if (name && text_is(name, file))
            return text_at(finding, "kind");
    }
    return "none";
}

START_TEST(a_class_ends_in_a_scoreboard_and_reports)
{
    put_class();
    struct ran ran = GRADER("batch", "problems", "class", "--out", "a.json", "--out", "a.csv",
                            "--feedback", "pages");
    ck_assert_msg(ran.status == 0, "%s", ran.err);
    ASSERT_HAS(ran.out, "3 contestants, 5 submissions");
    ASSERT_HAS(get("a.csv"), "1,ada,200,2,100,100,AC,AC,\r\n2,bob,100,1,100,0,AC,WA,\r\n"
                             "3,cy,0,0,,0,,CE,\r\n");
    ck_assert_str_eq(verdicts_in(document(get("a.json"))), CLASS_VERDICTS);
    ASSERT_HAS(get("pages/bob.html"), "bob/sum.c");
    ASSERT_LACKS(get("pages/bob.html"), "1042");
    ASSERT_HAS(get("a.json"), "1042");
}

START_TEST(names_match_however_they_are_spelt)
{
    put("problems/Été-sum/1.in", "1 2\n");
    put("problems/Été-sum/1.ans", "3\n");
    EACH (file, LIST("a/Été-sum.c", "b b/ÉTÉ SUM.C", "c/ete_sum.c", "d/E\xcc\x81te\xcc\x81Sum.c",
                     "Zoë/été-sum/main.c"))
        put(text("class/%s", *file), text("%schar own[] = \"%s\";\n", ADDS, *file));
    put("class/a/.DS_Store", "");
    const cJSON *root = BATCH(0, "problems", "class");
    ck_assert_str_eq(verdicts_in(root), "AC AC AC AC AC");
    ck_assert_str_eq(text_at(root, "results/4/contestant"), "Zoë");
    ck_assert_int_eq(cJSON_GetArraySize(at(root, "findings")), 0);
}

START_TEST(what_is_not_graded_is_listed)
{
    put_class();
    EACH (file, LIST("ada/smu.c", "ada/sum.exe", "ada/sum.c~", "bob/Sum.cpp", "loose.c"))
        put(text("class/%s", *file), ADDS);
    ck_assert_int_eq(symlink("../ada/first.c", "class/cy/first.c"), 0);
    ck_assert_int_eq(mkdir("class/dan", 0755), 0);
    ck_assert_int_eq(mkfifo("class/dan/sum.c", 0644), 0);
    ck_assert_int_eq(mkdir("class/eve", 0755), 0);
    const cJSON *root = BATCH(1, "problems", "class");
    ck_assert_str_eq(verdicts_in(root), "AC AC AC CE");
    static const char *const kinds[][2] = {
        {"ada/smu.c", "no-such-problem"},
        {"ada/sum.exe", "unusable-submission"},
        {"ada/sum.c~", "backup"},
        {"bob/Sum.cpp", "several-submissions"},
        {"bob/sum.c", "several-submissions"},
        {"loose.c", "no-contestant"},
        {"cy/first.c", "unusable-submission"},
        {"dan/sum.c", "unusable-submission"},
        {"eve", "empty-folder"},
    };
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        ck_assert_str_eq(finding_about(root, kinds[i][0]), kinds[i][1]);
}

START_TEST(a_broken_problem_stops_no_other)
{
    put_class();
    put("problems/first/problem.json", "{");
    put("problems/notes/read-me.txt", "");
    const cJSON *root = BATCH(2, "problems", "class", "--out", "a.json");
    ck_assert_str_eq(verdicts_in(root), "AC WA CE");
    ASSERT_HAS(text_at(root, "findings/0/message"), "problem.json");
    ck_assert_str_eq(text_at(root, "findings/1/severity"), "note");
    ck_assert_str_eq(finding_about(root, "bob/first.c"), "unusable-problem");
    ck_assert_int_eq(GRADER("report", "a.json").status, 2);
}

static const char *zip(const char *archive, const char *const *members)
{
    SCOPED(list_free) struct list argv = {0};
    list_extend(&argv, LIST("python3", "-m", "zipfile", "-c", archive));
    list_extend(&argv, members);
    ck_assert_int_eq(command_run((struct launch){.argv = argv.items}).status, 0);
    return archive;
}

START_TEST(zips_work_with_or_without_a_wrapping_folder)
{
    put_class();
    const char *problems = zip("p.zip", LIST("problems"));
    ck_assert_str_eq(verdicts_in(BATCH(0, problems, zip("a.zip", LIST("class")))), CLASS_VERDICTS);
    const cJSON *alone = BATCH(0, "problems", zip("b.zip", LIST("class/bob")));
    ck_assert_str_eq(text_at(alone, "results/1/submission"), "bob/sum.c");
    const cJSON *one_problem = BATCH(0, zip("sum.zip", LIST("problems/sum")), "class");
    ck_assert_str_eq(verdicts_in(one_problem), "AC WA CE");
}

START_TEST(a_wrong_call_is_refused_before_grading)
{
    put_class();
    const struct {
        const char *const *args, *complaint;
    } calls[] = {
        {LIST("problems", "class", "--out", "nowhere/a.html"), "nowhere/a.html"},
        {LIST("problems", "class", "--feedback", "class/ada/sum.c"), "sum.c"},
        {LIST("problems", "class", "--shard", "0/2"), "I/N"},
        {LIST("problems", "class", "--shard", "3/2"), "I/N"},
        {LIST("problems", "class", "--shard", "1/2", "--feedback", "pages"), "grader report"},
        {LIST("problems", "absent"), "absent"},
        {LIST("absent", "class"), "absent: no such problem"},
        {LIST("problems", "class/ada"), "CONTESTANT/PROBLEM.EXT"},
    };
    for (size_t i = 0; i < COUNT_OF(calls); i++) {
        struct ran ran = command_wait(batch_start(calls[i].args, NULL));
        ck_assert_int_eq(ran.status, 2);
        ASSERT_HAS(ran.err, calls[i].complaint);
        ck_assert_str_eq(ran.out, "");
    }
    ck_assert_int_lt(access("cache/grader/builds", F_OK), 0);
}

static int shard_size(int index, int count)
{
    const cJSON *root = BATCH(1, "problems", "class", "--shard", text("%d/%d", index, count),
                              "--out", text("%d.json", index));
    return cJSON_GetArraySize(at(root, "results"));
}

START_TEST(shards_are_even_and_merge_into_the_whole)
{
    put_class();
    put("class/stray.txt", "");
    ck_assert_int_eq(shard_size(1, 3), 2);
    ck_assert_int_eq(shard_size(2, 3), 2);
    ck_assert_int_eq(shard_size(3, 3), 1);
    ck_assert_int_eq(shard_size(9, 9), 0);
    struct ran merged = GRADER("report", "3.json", "1.json", "2.json", "--json", "--out", "m.csv");
    ck_assert_int_eq(merged.status, 1);
    const cJSON *root = document(merged.out);
    const cJSON *whole = BATCH(1, "problems", "class", "--out", "w.csv");
    ck_assert_str_eq(verdicts_in(root), CLASS_VERDICTS);
    ck_assert(cJSON_Compare(at(root, "findings"), at(whole, "findings"), true));
    ck_assert_str_eq(get("m.csv"), get("w.csv"));

    struct ran refused = GRADER("report", "1.json", "3.json");
    ck_assert_int_eq(refused.status, 2);
    ASSERT_HAS(refused.err, "missing shard 2/3");
}

static const char *batch_id(const char *problems, const char *class, const char *option)
{
    return text_at(BATCH(0, problems, class, "--shard", "9/9", option), "shard/batch_id");
}

START_TEST(a_batch_is_known_by_its_content_and_not_its_place)
{
    put_class();
    const char *id = batch_id("problems", "class", NULL);
    ck_assert_int_eq(rename("class", "moved") + rename("problems", "set"), 0);
    ck_assert_str_eq(batch_id("set", "moved", "--jobs=1"), id);
    EACH (option, LIST("--fail-fast", "--time-limit=3", "--memory-limit=99", "--language=cpp"))
        ck_assert_str_ne(batch_id("set", "moved", *option), id);
    put("moved/cy/sum.c", ADDS);
    const char *after_edit = batch_id("set", "moved", NULL);
    ck_assert_str_ne(after_edit, id);
    put("set/sum/2.ans", "0\n");
    ck_assert_str_ne(batch_id("set", "moved", NULL), after_edit);
}

SUITE(batch)
{
    ADD(a_class_ends_in_a_scoreboard_and_reports);
    ADD(names_match_however_they_are_spelt);
    ADD(what_is_not_graded_is_listed);
    ADD(a_broken_problem_stops_no_other);
    ADD(zips_work_with_or_without_a_wrapping_folder);
    ADD(a_wrong_call_is_refused_before_grading);
    ADD(shards_are_even_and_merge_into_the_whole);
    ADD(a_batch_is_known_by_its_content_and_not_its_place);
}
