/* Writing the results document, one small object at a time, so that its size costs no memory. */
#include "base/list.h"
#include "base/text.h"
#include "base/version.h"
#include "report/fields.h"
#include "report/report.h"
#include "report/words.h"

/* Prints and deletes. An object that is left open takes more members, and then a "}". */
static void print_item(cJSON *item, bool leave_open, FILE *out)
{
    SCOPED(drop_json) cJSON *owned = item;
    char line[1024];
    SCOPED(drop_text) char *longer = NULL;
    if (!cJSON_PrintPreallocated(owned, line, sizeof line, false)) {
        longer = cJSON_PrintUnformatted(owned);
        if (!longer)
            out_of_memory();
    }
    const char *text = longer ? longer : line;
    fwrite(text, 1, strlen(text) - leave_open, out);
}

/* Each element of an array stands on a line of its own. */
static void print_element(cJSON *item, size_t index, const char *indent, FILE *out)
{
    fputs(index ? ",\n" : "\n", out);
    fputs(indent, out);
    print_item(item, false, out);
}

static void put_excerpt(cJSON *evidence, const char *key, const struct excerpt *excerpt)
{
    SCOPED(arena_free) struct arena arena = {0};
    struct excerpt printable = excerpt_printable(&arena, excerpt);
    json_put(evidence, key,
             excerpt->text ? fields_to_json(excerpt_fields, &printable) : cJSON_CreateNull());
}

static cJSON *test_to_json(struct test_result test)
{
    if (!test.ran) {
        test.cpu_us = test.wall_us = test.memory_bytes = test.signal = 0;
        test.exit_code = -1;
    }
    cJSON *object = fields_to_json(test_fields, &test);
    if (test.evidence) {
        cJSON *evidence = cJSON_CreateObject();
        put_excerpt(evidence, "input", &test.evidence->input);
        put_excerpt(evidence, "expected", &test.evidence->expected);
        put_excerpt(evidence, "found", &test.evidence->found);
        json_put(object, "evidence", evidence);
    }
    return object;
}

static void print_grading(const struct grading *grading, FILE *out)
{
    cJSON *head = fields_to_json(grading_fields, grading);
    if (grading->expected)
        json_put(head, "as_expected", cJSON_CreateBool(grading->as_expected));
    json_put(head, "limits", fields_to_json(limits_fields, &grading->limits));
    cJSON *compile = cJSON_CreateObject();
    json_put(compile, "message",
             json_from_text(grading->compile_message ? grading->compile_message : ""));
    json_put(head, "compile", compile);
    print_item(head, true, out);

    fputs(",\n   \"groups\":[", out);
    for (size_t i = 0; i < grading->group_count; i++)
        print_element(fields_to_json(group_fields, &grading->groups[i]), i, "    ", out);
    fputs("],\n   \"tests\":[", out);
    for (size_t i = 0; i < grading->test_count; i++)
        print_element(test_to_json(grading->tests[i]), i, "    ", out);
    fputs("]}", out);
}

static cJSON *head_to_json(const struct results *results)
{
    cJSON *head = cJSON_CreateObject();
    json_put(head, "schema", cJSON_CreateNumber(RESULTS_SCHEMA));
    json_put(head, "command", json_from_text(results->command));
    cJSON *grader = cJSON_CreateObject();
    json_put(grader, "version",
             json_from_text(results->version ? results->version : GRADER_VERSION));
    cJSON *isolation = cJSON_CreateArray();
    EACH (layer, results->isolation)
        cJSON_AddItemToArray(isolation, json_from_text(*layer));
    json_put(grader, "isolation", isolation);
    json_put(head, "grader", grader);
    if (results->shard.count)
        json_put(head, "shard", fields_to_json(shard_fields, &results->shard));
    if (results->stress_runs || results_from(results, "stress"))
        json_put(head, "stress_runs", cJSON_CreateNumber((double)results->stress_runs));
    if (results->counterexample)
        json_put(head, "counterexample",
                 fields_to_json(counterexample_fields, results->counterexample));
    return head;
}

void report_json(const struct results *results, FILE *out)
{
    print_item(head_to_json(results), true, out);
    fputs(",\n \"results\":[", out);
    for (size_t i = 0; i < results->grading_count; i++) {
        fputs(i ? ",\n  " : "\n  ", out);
        print_grading(results->gradings[i], out);
    }
    fputs("],\n \"findings\":[", out);
    for (size_t i = 0; i < results->finding_count; i++)
        print_element(fields_to_json(finding_fields, &results->findings[i]), i, "  ", out);
    fputs("],\n \"timings\":[", out);
    for (size_t i = 0; i < results->timing_count; i++)
        print_element(fields_to_json(timing_fields, &results->timings[i]), i, "  ", out);
    fputs("]}\n", out);
}
