/*
 * The HTML report: one file that holds its style, its script and the results as data. The script
 * draws only what is looked at, which keeps a report of thousands of submissions quick to open.
 */
#include "base/embed.h"
#include "base/list.h"
#include "base/text.h"
#include "report/conclusion.h"
#include "report/contents.h"
#include "report/formats.h"
#include "report/json/parts.h"
#include "report/markup.h"
#include "report/scoreboard.h"

#include <inttypes.h>

EMBED_FILE(page_style, "grader/report/html/page.css");
EMBED_FILE(script_words, "grader/report/html/words.js");
EMBED_FILE(script_data, "grader/report/html/data.js");
EMBED_FILE(script_parts, "grader/report/html/parts.js");
EMBED_FILE(script_tables, "grader/report/html/tables.js");
EMBED_FILE(script_listings, "grader/report/html/listings.js");
EMBED_FILE(script_copy, "grader/report/html/copy.js");
EMBED_FILE(script_source, "grader/report/html/source.js");
EMBED_FILE(script_failure, "grader/report/html/failure.js");
EMBED_FILE(script_submission, "grader/report/html/submission.js");
EMBED_FILE(script_grid, "grader/report/html/grid.js");
EMBED_FILE(script_problem, "grader/report/html/problem.js");
EMBED_FILE(script_scoreboard, "grader/report/html/scoreboard.js");
EMBED_FILE(script_findings, "grader/report/html/findings.js");
EMBED_FILE(script_harden, "grader/report/html/harden.js");
EMBED_FILE(script_page, "grader/report/html/page.js");
EMBED_FILE(script_navigation, "grader/report/html/navigation.js");

/* The distinct lists of test names, each by the first submission that has it. */
struct test_lists {
    const struct grading **owners;
    size_t count;
};

static bool same_tests(const struct grading *a, const struct grading *b)
{
    if (a->test_count != b->test_count || !text_is(a->problem, b->problem))
        return false;
    for (size_t i = 0; i < a->test_count; i++) {
        if (!text_is(a->tests[i].name, b->tests[i].name))
            return false;
    }
    return true;
}

static size_t find_test_list(struct test_lists *lists, const struct grading *grading)
{
    for (size_t i = 0; i < lists->count; i++) {
        if (same_tests(lists->owners[i], grading))
            return i;
    }
    *PUSH(lists->owners, lists->count) = grading;
    return lists->count - 1;
}

/* [verdict, microseconds, bytes in KiB, message, evidence], without what is absent at the end. */
static void print_test(const struct test_result *test, FILE *data)
{
    fprintf(data, "[%d", test->verdict);
    if (test->ran)
        fprintf(data, ",%" PRId64 ",%" PRId64, test->cpu_us, test->memory_bytes / KIB);
    else
        fputs(",null,null", data);
    if (test->evidence || (test->message && *test->message)) {
        fputc(',', data);
        json_print(json_from_text(test->message), false, data);
    }
    if (test->evidence) {
        fputc(',', data);
        json_print(json_from_evidence(test->evidence), false, data);
    }
    fputc(']', data);
}

static void print_gradings(const struct results *results, FILE *data)
{
    struct test_lists lists = {0};
    fputs(",\n\"results\":[", data);
    for (size_t i = 0; i < results->grading_count; i++) {
        const struct grading *grading = results->gradings[i];
        fputs(i ? ",\n" : "\n", data);
        json_open_grading(grading, data);
        fprintf(data, ",\"full\":%s,\"test_list\":%zu,\"tests\":[",
                grading_is_full(grading) ? "true" : "false", find_test_list(&lists, grading));
        for (size_t t = 0; t < grading->test_count; t++) {
            fputs(t ? "," : "", data);
            print_test(&grading->tests[t], data);
        }
        fputs("]}", data);
    }
    fputs("],\n\"test_lists\":[", data);
    for (size_t i = 0; i < lists.count; i++) {
        fputs(i ? ",\n[" : "[", data);
        for (size_t t = 0; t < lists.owners[i]->test_count; t++) {
            fputs(t ? "," : "", data);
            json_print(json_from_text(lists.owners[i]->tests[t].name), false, data);
        }
        fputc(']', data);
    }
    fputs("],\n\"sample_lists\":[", data);
    for (size_t i = 0; i < lists.count; i++) {
        fputs(i ? ",[" : "[", data);
        for (size_t t = 0, printed = 0; t < lists.owners[i]->test_count; t++) {
            if (lists.owners[i]->tests[t].sample)
                fprintf(data, "%s%zu", printed++ ? "," : "", t);
        }
        fputc(']', data);
    }
    fputc(']', data);
    free(lists.owners);
}

static cJSON *standing_to_json(const struct scoreboard *board, const struct standing *row)
{
    cJSON *object = cJSON_CreateObject();
    cJSON *ungraded = cJSON_CreateArray();
    for (size_t p = 0; p < board->problem_count; p++) {
        if (row->ungraded[p])
            cJSON_AddItemToArray(ungraded, json_from_text(board->problems[p].id));
    }
    json_put(object, "contestant", json_from_text(row->contestant.key));
    json_put(object, "label", json_from_text(row->label));
    json_put(object, "id", json_from_text(row->contestant.id));
    json_put(object, "late", cJSON_CreateBool(row->contestant.late));
    json_put(object, "rank", cJSON_CreateNumber((double)row->rank));
    json_put(object, "total", cJSON_CreateNumber(row->total));
    json_put(object, "ungraded", ungraded);
    json_put(object, "gap", json_from_text(standing_gap(board, row)));
    return object;
}

static void print_scoreboard(const struct results *results, FILE *data)
{
    SCOPED(scoreboard_free) struct scoreboard board = scoreboard_make(results);
    fputs(",\n\"columns\":[", data);
    for (size_t p = 0; p < board.problem_count; p++) {
        fputs(p ? "," : "", data);
        json_print(fields_to_json(problem_fields, &board.problems[p]), false, data);
    }
    fputs("],\n\"standings\":[", data);
    for (size_t i = 0; i < board.standing_count; i++) {
        fputs(i ? ",\n" : "\n", data);
        json_print(standing_to_json(&board, &board.standings[i]), false, data);
    }
    fputs("],\n\"ungraded\":[", data);
    for (size_t i = 0; i < results->finding_count; i++)
        fprintf(data, "%s%d", i ? "," : "", finding_is_of_ungraded(&results->findings[i]));
    fputc(']', data);
}

static cJSON *overview_to_json(const struct results *results)
{
    static const char *const styles[] = {[TONE_GOOD] = "good",
                                         [TONE_WARY] = "partial",
                                         [TONE_BAD] = "bad",
                                         [TONE_BROKEN] = "broken"};
    SCOPED(arena_free) struct arena arena = {0};
    struct conclusion conclusion = results_conclude(results, &arena);
    cJSON *object = cJSON_CreateObject();
    json_put(object, "class", cJSON_CreateBool(results_hold(results, PART_CLASS)));
    json_put(object, "verification", cJSON_CreateBool(results_hold(results, PART_VERIFICATION)));
    json_put(object, "tone", json_from_text(styles[conclusion.tone]));
    json_put(object, "headline", json_from_text(conclusion.headline));
    json_put(object, "next_step", json_from_text(conclusion.next_step));
    return object;
}

static void print_data(const struct results *results, bool feedback, FILE *out)
{
    FILE *data = markup_json_stream(out);
    json_open_document(results, data);
    fprintf(data, ",\n\"feedback\":%s,\"verdicts\":[", feedback ? "true" : "false");
    for (enum verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
        fprintf(data, "%s[\"%s\",\"%s\"]", verdict ? "," : "", verdict_id(verdict),
                verdict_meaning(verdict));
    fputs("],\"overview\":", data);
    json_print(overview_to_json(results), false, data);
    print_scoreboard(results, data);
    print_gradings(results, data);
    fputc('}', data);
    fclose(data);
}

/* Previews in mail and file managers run no script: they get the terminal's view. */
static void print_plain_view(const struct results *results, bool feedback, FILE *out)
{
    FILE *text = markup_text_stream(out);
    (feedback ? report_terminal_feedback
              : report_terminal)(results, (struct terminal_style){.width = 100}, text);
    fclose(text);
}

/*
 * A page that is one file cannot load modules, so they become one script, each after those that it
 * imports. Their imports and exports are left out, and their top-level names must all differ.
 */
static void print_module(const char *text, FILE *out)
{
    while (*text) {
        bool is_import = text_starts(text, "import ");
        text += text_starts(text, "export ") ? strlen("export ") : 0;
        size_t length = is_import ? strcspn(text, ";") + 1 : strcspn(text, "\n");
        length += text[length] == '\n';
        if (!is_import)
            fwrite(text, 1, length, out);
        text += length;
    }
}

static void print_page(const struct results *results, const char *title, bool feedback, FILE *out)
{
    fputs("<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
          "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
          "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
          "img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n"
          "<link rel=\"icon\" href=\"data:,\">\n<title>",
          out);
    markup_text(title, out);
    fprintf(out, "</title>\n<style>\n%s</style>\n</head>\n<body>\n<noscript><h1>", page_style);
    markup_text(title, out);
    fputs("</h1><pre>", out);
    print_plain_view(results, feedback, out);
    fputs("</pre></noscript>\n<script type=\"application/json\" id=\"data\">", out);
    print_data(results, feedback, out);
    fputs("</script>\n<script>\n\"use strict\";\n", out);
    EACH (script,
          LIST(script_words, script_data, script_parts, script_tables, script_listings, script_copy,
               script_source, script_failure, script_submission, script_grid, script_problem,
               script_scoreboard, script_findings, script_harden, script_page, script_navigation))
        print_module(*script, out);
    fputs("</script>\n</body>\n</html>\n", out);
}

void report_html(const struct results *results, FILE *out)
{
    print_page(results, results_title(results), false, out);
}

void report_html_feedback(const struct results *results, FILE *out)
{
    const struct contestant *who = results->contestants;
    const char *name = who->name ? who->name : who->key;
    SCOPED(drop_text) char *title = xformat("Feedback for %s", name);
    print_page(results, title, true, out);
}
