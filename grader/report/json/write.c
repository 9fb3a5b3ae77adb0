/* Writing the results document, one small object at a time, so that its size costs no memory. */
#include "report/json/parts.h"

#include "base/text.h"
#include "base/version.h"
#include "report/contents.h"
#include "report/formats.h"

void json_print(cJSON *item, bool leave_open, FILE *out)
{
    SCOPED(drop_json) cJSON *owned = item;
    char line[1024];
    bool fits = cJSON_PrintPreallocated(owned, line, sizeof line, false);
    SCOPED(drop_text) char *longer = fits ? NULL : json_to_text(owned, false);
    const char *text = longer ? longer : line;
    fwrite(text, 1, strlen(text) - leave_open, out);
}

/* Each element of an array stands on a line of its own. */
static void print_element(cJSON *item, size_t index, const char *indent, FILE *out)
{
    fputs(index ? ",\n" : "\n", out);
    fputs(indent, out);
    json_print(item, false, out);
}

void json_print_list(const char *key, const struct field *fields, const void *items, size_t count,
                     size_t size, FILE *out)
{
    fprintf(out, ",\n \"%s\":[", key);
    for (size_t i = 0; i < count; i++)
        print_element(fields_to_json(fields, (const char *)items + i * size), i, "  ", out);
    fputc(']', out);
}

cJSON *json_from_test(struct test_result test)
{
    if (!test.ran) {
        test.cpu_us = test.wall_us = test.memory_bytes = test.signal = 0;
        test.exit_code = -1;
    }
    cJSON *object = fields_to_json(test_fields, &test);
    if (test.has_objective) /* with all its digits, which a double may not hold */
        json_put(object, "raw_score", cJSON_CreateRaw(test.raw_score ? test.raw_score : "null"));
    if (test.evidence)
        json_put(object, "evidence", fields_to_json(evidence_fields, test.evidence));
    return object;
}

void json_open_grading(const struct grading *grading, FILE *out)
{
    cJSON *head = fields_to_json(grading_fields, grading);
    if (grading->expected)
        json_put(head, "as_expected", cJSON_CreateBool(grading->as_expected));
    if (grading->objective) {
        json_put(head, "objective", json_from_text(objective_name(grading->objective)));
        json_put(head, "relative_score",
                 grading->verdict == VERDICT_JE ? cJSON_CreateNull()
                                                : cJSON_CreateNumber(grading->relative_score));
    }
    json_put(head, "limits", fields_to_json(limits_fields, &grading->limits));
    cJSON *compile = cJSON_CreateObject();
    json_put(compile, "message",
             json_from_text(grading->compile_message ? grading->compile_message : ""));
    json_put(head, "compile", compile);
    json_print(head, true, out);
    if (grading->source_count)
        JSON_PRINT_LIST("sources", source_fields, grading->sources, grading->source_count, out);
    JSON_PRINT_LIST("groups", group_fields, grading->groups, grading->group_count, out);
}

static void print_grading(const struct grading *grading, FILE *out)
{
    json_open_grading(grading, out);
    fputs(",\n   \"tests\":[", out);
    for (size_t i = 0; i < grading->test_count; i++)
        print_element(json_from_test(grading->tests[i]), i, "    ", out);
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
    json_put(grader, "isolation", json_from_list(results->isolation));
    json_put(head, "grader", grader);
    if (results->late_penalty > 0)
        json_put(head, "late_penalty", cJSON_CreateNumber(results->late_penalty));
    if (results->shard.count)
        json_put(head, "shard", fields_to_json(shard_fields, &results->shard));
    if (results_hold(results, PART_SEARCH))
        json_put(head, "stress_runs", cJSON_CreateNumber((double)results->stress_runs));
    if (results->counterexample)
        json_put(head, "counterexample",
                 fields_to_json(counterexample_fields, results->counterexample));
    return head;
}

void json_open_document(const struct results *results, FILE *out)
{
    json_print(head_to_json(results), true, out);
    json_print_class(results, out);
    json_print_hardening(results, out);
    JSON_PRINT_LIST("findings", finding_fields, results->findings, results->finding_count, out);
    JSON_PRINT_LIST("timings", timing_fields, results->timings, results->timing_count, out);
}

void report_json(const struct results *results, FILE *out)
{
    json_open_document(results, out);
    fputs(",\n \"results\":[", out);
    for (size_t i = 0; i < results->grading_count; i++) {
        fputs(i ? ",\n  " : "\n  ", out);
        print_grading(results->gradings[i], out);
    }
    fputs("]}\n", out);
}
