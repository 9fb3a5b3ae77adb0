/* The results document: writing it, reading it back, and merging its parts. */
#include "base/text.h"
#include "tests/report/example.h"
#include "tests/support/fixture.h"
#include "tests/support/suite.h"

#include <math.h>

START_TEST(the_document_has_the_published_shape)
{
    struct results *results = example_results("judge");
    example_grading(results, NULL, "sum", VERDICT_WA, 12)->tests[2].cpu_us = 999;
    const cJSON *root = document(saved(results, "a.json"));
    ck_assert_double_eq(number_at(root, "schema"), 1);
    ck_assert_str_eq(text_at(root, "grader/isolation/1"), "landlock");
    const cJSON *result = at(root, "results/0");
    ck_assert(cJSON_IsNull(at(result, "contestant")));
    ck_assert_double_eq(number_at(result, "time_ms"), 31.4);
    ck_assert_double_eq(number_at(result, "limits/memory_kib"), 262144);
    ck_assert_str_eq(text_at(result, "compile/message"), "");
    ck_assert_double_eq(number_at(result, "tests/1/wall_ms"), 40.001);
    ck_assert(cJSON_IsNull(at(result, "tests/1/signal")));
    ck_assert_str_eq(text_at(result, "tests/2/verdict"), "SKIP");
    ck_assert_double_eq(number_at(result, "tests/2/time_ms"), 0);
    ck_assert(cJSON_IsNull(at(result, "tests/2/exit_code")));
    ck_assert_ptr_null(at(root, "counterexample"));
}

START_TEST(every_member_survives_reading)
{
    struct error err;
    struct results *results = example_hostile("stress");
    results->shard = (struct shard){2, 3, "id"};
    results->gradings[0]->max_score = INFINITY;
    results->gradings[0]->as_expected = true;
    const char *first = saved(results, "a.json");
    SCOPED(results_free) struct results loaded = {0};
    ASSERT_OK(report_load("a.json", &loaded, &err));
    ck_assert(text_is(saved(&loaded, "b.json"), first));

    const cJSON *root = document(first);
    ck_assert_str_eq(text_at(root, "results/0/contestant"), HOSTILE_SHOWN);
    ck_assert_str_eq(text_at(root, "results/0/tests/1/signal"), "SIGSEGV");
    ck_assert(cJSON_IsNull(at(root, "results/0/max_score")));
    ASSERT_HAS(first, "\"seed\":5000000000000001");
}

START_TEST(the_mark_follows_its_text_through_escaping)
{
    struct results *results = example_results("judge");
    struct evidence evidence = {.found = {"\xff caf\xc3\xa9!", .mark_start = 6, .mark_length = 1}};
    example_grading(results, NULL, "sum", VERDICT_WA, 0)->tests[1].evidence = &evidence;
    const cJSON *found = at(document(saved(results, "a.json")), "results/0/tests/1/evidence/found");
    ck_assert_str_eq(text_at(found, "text"), "\\xff café!");
    ck_assert_double_eq(number_at(found, "mark_start"), strlen("\\xff caf"));
    ck_assert_double_eq(number_at(found, "mark_length"), strlen("é"));
}

#define ONE_RESULT(members)                                                                        \
    "{\"schema\":1,\"results\":[{\"problem\":\"p\",\"submission\":\"s\"," members "}]}"

START_TEST(a_small_document_with_unknown_keys_opens)
{
    struct error err;
    put("a.json",
        UTF8_BOM "{\r\n \"later\": {\"results\": [1]}, \"schema\": 1,\r\n"
                 " \"results\" : [ {\"tests\": [ {\"name\": \"]\\\"[\", \"more\": [[]],"
                 " \"verdict\": \"AC\", \"time_ms\": 0.6} ],\r\n"
                 " \"problem\": \"p\", \"submission\": \"s\", \"verdict\": \"WA\"} ] }\r\n");
    SCOPED(results_free) struct results loaded = {0};
    ASSERT_OK(report_load("a.json", &loaded, &err));
    ck_assert_uint_eq(loaded.grading_count, 1);
    const struct test_result *test = &loaded.gradings[0]->tests[0];
    ck_assert_str_eq(test->name, "]\"[");
    ck_assert(test->ran && test->cpu_us == 600);
    EACH (name, LIST("b.html", "b.csv", "b.xml", "b.md"))
        saved(&loaded, *name);
    document(saved(&loaded, "b.json"));
}

static const struct {
    const char *json, *complaint;
} refused[] = {
    {"", "not valid JSON"},
    {"[]", "not a results document"},
    {"{\"schema\":2,\"results\":[{\"new\":1}]}", "schema 2, and this grader reads schema 1"},
    {"{\"schema\":1,\"results\":[{\"problem\":\"p\"", "cut short"},
    {"{\"schema\":1,\"results\":3}", "must be a list"},
    {"{\"schema\":1,\"results\":[,]}", "result 1"},
    {"{\"schema\":1,\"results\":[],\"shard\":{\"index\":3,\"count\":2,\"batch_id\":\"\"}}",
     "no shard 3 of 2"},
    {ONE_RESULT("\"score\":1"), "\"verdict\" is missing"},
    {ONE_RESULT("\"verdict\":\"OK\""), "no known verdict"},
    {ONE_RESULT("\"verdict\":\"AC\",\"time_ms\":1e999"), "\"time_ms\" must be a number"},
    {ONE_RESULT("\"verdict\":\"AC\",\"tests\":[7]"), "result 1: test 1: expected an object"},
};

START_TEST(a_bad_document_is_refused_by_name)
{
    struct error err;
    SCOPED(results_free) struct results loaded = {0};
    ck_assert(!report_load(put("bad.json", refused[_i].json), &loaded, &err));
    ASSERT_HAS(err.text, "bad.json");
    ASSERT_HAS(err.text, refused[_i].complaint);
}

START_TEST(no_truncation_passes_for_a_whole)
{
    const char *whole = saved(example_hostile("batch"), "a.json");
    for (size_t length = 0; length + 1 < strlen(whole); length += 7) {
        struct error err;
        SCOPED(results_free) struct results loaded = {0};
        ck_assert(!report_load(put_bytes("cut.json", whole, length), &loaded, &err));
    }
}

static struct results *part(const char *contestant, struct shard shard)
{
    static struct finding stray = {SEVERITY_ERROR, FINDING_NO_CONTESTANT, .file = "x.txt",
                                   .message = "why"};
    struct results *results = example_results("batch");
    example_grading(results, contestant, "sum", VERDICT_AC, 100);
    results->findings = &stray;
    results->finding_count = 1;
    results->shard = shard;
    return results;
}

static const char *merge_error(const char *const *paths)
{
    struct error err;
    SCOPED(results_free) struct results merged = {0};
    ck_assert(!report_merge(paths, &merged, &err));
    return text("%s", err.text);
}

START_TEST(shards_merge_in_any_order)
{
    struct error err;
    saved(part("ada", (struct shard){1, 2, "id"}), "1.json");
    struct results *weaker = part("bob", (struct shard){2, 2, "id"});
    weaker->isolation = LIST("seccomp");
    saved(weaker, "2.json");
    SCOPED(results_free) struct results merged = {0};
    ASSERT_OK(report_merge(LIST("2.json", "1.json"), &merged, &err));
    const cJSON *root = document(saved(&merged, "all.json"));
    ck_assert_str_eq(text_at(root, "results/0/contestant"), "ada");
    ck_assert_str_eq(text_at(root, "results/1/contestant"), "bob");
    ck_assert_int_eq(cJSON_GetArraySize(at(root, "findings")), 1);
    ck_assert_int_eq(cJSON_GetArraySize(at(root, "grader/isolation")), 1);
    ck_assert_ptr_null(at(root, "shard"));
}

START_TEST(parts_that_make_no_whole_are_named)
{
    saved(part("ada", (struct shard){2, 3, "id"}), "2.json");
    saved(part("ada", (struct shard){2, 3, "id"}), "copy.json");
    saved(part("bob", (struct shard){1, 3, "other"}), "other.json");
    saved(part("bob", (struct shard){1, 4, "id"}), "four.json");
    saved(part("ada", (struct shard){0}), "whole.json");
    saved(part("ada", (struct shard){0}), "again.json");
    saved(example_results("verify"), "verify.json");
    struct results *slower = part("bob", (struct shard){1, 2, "id"});
    slower->gradings[0]->limits.time_us *= 2;
    saved(slower, "slow.json");
    saved(part("ada", (struct shard){2, 2, "id"}), "fast.json");
    ASSERT_HAS(merge_error(LIST("slow.json", "fast.json")), "sum with different time limits");
    ASSERT_HAS(merge_error(LIST("2.json")), "missing shard 1/3, 3/3");
    ASSERT_HAS(merge_error(LIST("2.json", "copy.json")), "2.json and copy.json are both shard 2/3");
    ASSERT_HAS(merge_error(LIST("2.json", "other.json")), "other.json are shards of different");
    ASSERT_HAS(merge_error(LIST("2.json", "four.json")), "four.json one of 4");
    ASSERT_HAS(merge_error(LIST("whole.json", "2.json")), "2.json is a shard but whole.json");
    ASSERT_HAS(merge_error(LIST("whole.json", "again.json")), "again.json both hold ada/sum.c");
    ASSERT_HAS(merge_error(LIST("whole.json", "verify.json")), "verify.json from verify");
}

SUITE(document)
{
    ADD(the_document_has_the_published_shape);
    ADD(every_member_survives_reading);
    ADD(the_mark_follows_its_text_through_escaping);
    ADD(a_small_document_with_unknown_keys_opens);
    ADD_LOOP(a_bad_document_is_refused_by_name, COUNT_OF(refused));
    ADD(no_truncation_passes_for_a_whole);
    ADD(shards_merge_in_any_order);
    ADD(parts_that_make_no_whole_are_named);
}
