/* Gradescope's results.json. Students read it, so it holds no more than their feedback pages. */
#include "base/buffer.h"
#include "base/file.h"
#include "base/text.h"
#include "report/formats.h"
#include "report/formatting.h"
#include "report/json/parts.h"

#include <math.h>

static void add_part(struct buffer *output, const char *heading, const char *text)
{
    if (text && *text)
        buffer_format(output, "\n\n%s:\n%s", heading, text);
}

static cJSON *add_entry(cJSON *list, const char *name, bool passed, bool is_public,
                        const char *output)
{
    cJSON *entry = cJSON_CreateObject();
    json_put(entry, "name", json_from_text(name));
    json_put(entry, "status", json_from_text(passed ? "passed" : "failed"));
    json_put(entry, "visibility", json_from_text(is_public ? "visible" : "after_published"));
    json_put(entry, "output", json_from_text(output));
    cJSON_AddItemToArray(list, entry);
    return entry;
}

static void put_points(cJSON *entry, double score, double max_score)
{
    json_put(entry, "score", cJSON_CreateNumber(score));
    if (isfinite(max_score))
        json_put(entry, "max_score", cJSON_CreateNumber(max_score));
}

static cJSON *add_test(cJSON *list, const struct test_result *test)
{
    SCOPED(buffer_free) struct buffer output = {0};
    buffer_add_text(&output, verdict_meaning(test->verdict));
    if (test->message && *test->message)
        buffer_format(&output, ": %s", test->message);
    if (test->evidence) {
        add_part(&output, "Input", test->evidence->input.text);
        add_part(&output, "Expected", test->evidence->expected.text);
        add_part(&output, "Found", test->evidence->found.text);
        add_part(&output, "Standard error", test->evidence->errors.text);
        add_part(&output, "Dialogue", test->evidence->dialogue.text);
    }
    return add_entry(list, test->name, test->verdict == VERDICT_AC, test->sample, output.bytes);
}

/* If they do not, the points are the subtasks' or the whole's. */
static bool tests_add_up(const struct grading *grading)
{
    const double rounding = 1e-6;
    double score = 0, worth = 0;
    for (size_t i = 0; i < grading->test_count; i++) {
        score += grading->tests[i].score;
        worth += grading->tests[i].worth;
    }
    return fabs(score - grading->score) < rounding && fabs(worth - grading->max_score) < rounding;
}

static cJSON *list_tests(const struct grading *grading, const struct grading *shown)
{
    cJSON *list = cJSON_CreateArray();
    bool add_up = tests_add_up(grading);
    for (size_t i = 0; !add_up && i < grading->group_count; i++) {
        const struct group_result *group = &grading->groups[i];
        bool passed = group->verdict == VERDICT_AC;
        put_points(add_entry(list, group->name, passed, false, verdict_meaning(group->verdict)),
                   group->score, group->max_score);
    }
    if (!add_up && !grading->group_count)
        put_points(
            add_entry(list, "All tests", grading_is_full(grading), false, format_outcome(grading)),
            grading->score, grading->max_score);
    for (size_t i = 0; i < grading->test_count; i++) {
        cJSON *entry = add_test(list, &shown->tests[i]);
        if (add_up)
            put_points(entry, grading->tests[i].score, grading->tests[i].worth);
    }
    return list;
}

static void write_gradescope(const struct results *results, FILE *out)
{
    const struct grading *grading = results->gradings[0];
    struct grading *shown = feedback_public_grading(grading, NULL);
    SCOPED(buffer_free) struct buffer output = {0};
    cJSON *root = cJSON_CreateObject();
    buffer_add_text(&output, shown->message ? shown->message : "");
    add_part(&output, "Compiler", shown->compile_message);
    json_put(root, "extra_data", cJSON_CreateObject());
    json_put(root->child, "written_by", json_from_text("grader"));
    json_put(root, "output", json_from_text(text_trim(output.bytes)));
    json_put(root, "stdout_visibility", json_from_text("hidden")); /* we print secret tests there */
    /* With no score, Gradescope shows that grading failed, and not 0 points. */
    if (grading->verdict != VERDICT_JE) {
        json_put(root, "score", cJSON_CreateNumber(grading->score));
        json_put(root, "tests", list_tests(grading, shown));
    }
    grading_free(shown);
    json_print(root, false, out);
    fputc('\n', out);
}

bool report_save_gradescope(const struct results *results, const char *path, struct error *err)
{
    return report_write(write_gradescope, results, path, err);
}

bool report_is_gradescope(const char *path)
{
    return file_has_mark(path, "{\"extra_data\":{\"written_by\":\"grader\"}");
}
