/*
 * The page's data: the results document with its tests made compact, and every count and
 * conclusion that the page shows, so that its scripts only draw.
 */
#include "report/html/data.h"

#include "base/list.h"
#include "base/text.h"
#include "report/conclusion.h"
#include "report/contents.h"
#include "report/facts.h"
#include "report/headings.h"
#include "report/json/parts.h"
#include "report/markup.h"
#include "report/tally.h"

#include <inttypes.h>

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

/* [verdict, microseconds, KiB, what only some tests have]; the last is left out if it is empty. */
static void print_test(const struct test_result *test, FILE *data)
{
    fprintf(data, "[%d", test->verdict);
    if (test->ran)
        fprintf(data, ",%" PRId64 ",%" PRId64, test->cpu_us, test->memory_bytes / KIB);
    else
        fputs(",null,null", data);
    cJSON *more = cJSON_CreateObject();
    if (test->message && *test->message)
        json_put(more, "message", json_from_text(test->message));
    if (test->evidence)
        json_put(more, "evidence", fields_to_json(evidence_fields, test->evidence));
    if (test_was_stopped(test))
        json_put(more, "stopped", cJSON_CreateTrue());
    if (test->raw_score)
        json_put(more, "raw_score", json_from_text(test->raw_score));
    if (test->unjudged)
        json_put(more, "unjudged", cJSON_CreateTrue());
    if (more->child) {
        fputc(',', data);
        json_print(more, false, data);
    } else {
        cJSON_Delete(more);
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
        fprintf(data, ",\"full\":%s,\"scored\":%s,\"passed\":%zu,\"outcome\":\"%s\"",
                grading_is_full(grading) ? "true" : "false",
                grading_has_score(grading) ? "true" : "false",
                grading_count_tests(grading, VERDICT_AC), format_outcome(grading));
        fprintf(data, ",\"longest\":\"%s\",\"test_list\":%zu,\"tests\":[",
                format_longest_run(grading).text, find_test_list(&lists, grading));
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

static void put_number(cJSON *object, const char *key, double number)
{
    json_put(object, key, cJSON_CreateNumber(number));
}

static cJSON *put_array(cJSON *object, const char *key)
{
    cJSON *array = cJSON_CreateArray();
    json_put(object, key, array);
    return array;
}

static cJSON *append(cJSON *array, cJSON *item)
{
    if (!cJSON_AddItemToArray(array, item))
        out_of_memory();
    return item;
}

static void add_standing(cJSON *row, const struct scoreboard *board,
                         const struct standing *standing)
{
    SCOPED(drop_text) char *total = standing_total(board, standing);
    json_put(row, "contestant", json_from_text(standing->contestant.key));
    json_put(row, "label", json_from_text(standing->label));
    json_put(row, "id", json_from_text(standing->contestant.id));
    json_put(row, "late", cJSON_CreateBool(standing->contestant.late));
    put_number(row, "rank", (double)standing->rank);
    json_put(row, "rank_text", json_from_text(standing_rank(standing).text));
    put_number(row, "total", standing->total);
    json_put(row, "total_text", json_from_text(total));
    if (!standing_is_settled(board, standing))
        json_put(row, "gap", json_from_text(standing_gap(board, standing)));
    cJSON *cells = put_array(row, "cells");
    for (size_t p = 0; p < board->problem_count; p++) {
        cJSON *cell = append(cells, cJSON_CreateObject());
        if (standing->cells[p]) {
            put_number(cell, "result", (double)standing->indices[p]);
            put_number(cell, "points", standing_points(board, standing, p));
        } else if (standing->ungraded[p]) {
            json_put(cell, "ungraded", cJSON_CreateTrue());
        }
    }
}

static void add_scoreboard(cJSON *page, const struct results *results)
{
    SCOPED(scoreboard_free) struct scoreboard board = scoreboard_make(results);
    put_number(page, "most_points", board.most); /* null if there is no bound */
    cJSON *columns = put_array(page, "columns");
    for (size_t p = 0; p < board.problem_count; p++)
        json_put(append(columns, fields_to_json(problem_fields, &board.problems[p])), "worth",
                 json_from_text(format_worth(&board.problems[p]).text));
    cJSON *rows = put_array(page, "standings");
    for (size_t i = 0; i < board.standing_count; i++)
        add_standing(append(rows, cJSON_CreateObject()), &board, &board.standings[i]);
}

static void add_losses(cJSON *array, const struct losses *losses)
{
    EACH_IN (loss, losses->items, losses->count) {
        cJSON *object = append(array, cJSON_CreateObject());
        cJSON *verdicts = cJSON_CreateObject();
        json_put(object, "name", json_from_text(loss->name));
        put_number(object, "count", (double)loss->count);
        json_put(object, "verdicts", verdicts);
        for (enum verdict verdict = VERDICT_COUNT; verdict-- > 0;) {
            if (loss->verdicts[verdict])
                put_number(verdicts, verdict_id(verdict), (double)loss->verdicts[verdict]);
        }
    }
}

static void add_mistake(cJSON *object, const struct mistake *mistake)
{
    json_put(object, "failure", json_from_text(mistake->failure));
    json_put(object, "reason", json_from_text(mistake->reason));
    cJSON *members = put_array(object, "members");
    for (size_t i = 0; i < mistake->count; i++)
        append(members, cJSON_CreateNumber((double)mistake->members[i]));
}

/* For a problem with an objective: each test's shares of its best score, by grading. */
static void add_shares(cJSON *array, const struct results *results, const char *problem)
{
    SCOPED(arena_free) struct arena arena = {0};
    struct scored_test *tests = NULL;
    size_t count = objective_rate_tests(results, problem, &arena, &tests);
    for (size_t t = 0; t < count; t++) {
        cJSON *object = append(array, cJSON_CreateObject());
        json_put(object, "name", json_from_text(tests[t].name));
        cJSON *shares = put_array(object, "shares");
        for (size_t i = 0; i < results->grading_count; i++) {
            if (tests[t].results[i])
                append(shares,
                       cJSON_CreateDoubleArray((double[]){(double)i, tests[t].shares[i]}, 2));
        }
    }
}

static void add_tallies(cJSON *array, const struct results *results, bool of_class)
{
    SCOPED(tally_free) struct class_tally tally = tally_make(results);
    for (size_t p = 0; p < tally.problem_count; p++) {
        const struct problem_tally *problem = &tally.problems[p];
        cJSON *object = append(array, cJSON_CreateObject());
        json_put(object, "problem", json_from_text(problem->problem));
        json_put(object, "words", json_from_text(tally_words(problem, &tally.arena)));
        put_number(object, "graded", (double)problem->graded);
        put_number(object, "solved", (double)problem->solved);
        add_shares(put_array(object, "rated"), results, problem->problem);
        if (!of_class)
            continue;
        add_losses(put_array(object, "subtasks"), &problem->subtasks);
        add_losses(put_array(object, "tests"), &problem->tests);
        cJSON *mistakes = put_array(object, "mistakes");
        for (size_t i = 0; i < problem->mistake_count; i++)
            add_mistake(append(mistakes, cJSON_CreateObject()), &problem->mistakes[i]);
    }
}

static void add_headings(cJSON *array, const struct results *results)
{
    for (enum heading heading = 0; heading < HEADING_COUNT; heading++) {
        SCOPED(results_free) struct results some = findings_under(results, heading);
        cJSON *object = append(array, cJSON_CreateObject());
        json_put(object, "title", json_from_text(heading_title(heading)));
        json_put(object, "last", cJSON_CreateBool(heading == HEADING_NOTES));
        cJSON *findings = put_array(object, "findings");
        for (size_t i = 0; i < some.finding_count; i++)
            append(findings, fields_to_json(finding_fields, &some.findings[i]));
    }
}

static void add_header(cJSON *page, const struct results *results, bool feedback)
{
    static const char *const styles[] = {[TONE_GOOD] = "good",
                                         [TONE_WARY] = "partial",
                                         [TONE_BAD] = "bad",
                                         [TONE_BROKEN] = "broken"};
    SCOPED(arena_free) struct arena arena = {0};
    struct conclusion conclusion = results_conclude(results, &arena);
    json_put(page, "tone", json_from_text(styles[conclusion.tone]));
    json_put(page, "headline", json_from_text(conclusion.headline));
    json_put(page, "next_step", json_from_text(conclusion.next_step));
    json_put(page, "facts",
             json_from_list((feedback ? feedback_facts : results_facts)(results, &arena)));
    if (!results->hardening)
        return;
    cJSON *fates = put_array(page, "fates");
    for (const struct fate *fate = hardening_fates(results->hardening, &arena); fate->meaning;
         fate++) {
        cJSON *object = append(fates, cJSON_CreateObject());
        put_number(object, "count", (double)fate->count);
        json_put(object, "meaning", json_from_text(fate->meaning));
    }
}

static cJSON *page_to_json(const struct results *results, bool feedback)
{
    bool of_class = !feedback && results_hold(results, PART_CLASS);
    cJSON *page = cJSON_CreateObject();
    json_put(page, "feedback", cJSON_CreateBool(feedback));
    json_put(page, "class", cJSON_CreateBool(of_class));
    json_put(page, "verification", cJSON_CreateBool(results_hold(results, PART_VERIFICATION)));
    cJSON *verdicts = put_array(page, "verdicts");
    for (enum verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
        append(verdicts, json_from_list(LIST(verdict_id(verdict), verdict_meaning(verdict))));
    add_header(page, results, feedback);
    add_scoreboard(page, results);
    add_tallies(put_array(page, "tallies"), results, of_class);
    add_headings(put_array(page, "headings"), results);
    return page;
}

void html_print_data(const struct results *results, bool feedback, FILE *out)
{
    FILE *data = markup_json_stream(out);
    json_open_document(results, data);
    fputs(",\n\"page\":", data);
    json_print(page_to_json(results, feedback), false, data);
    print_gradings(results, data);
    fputc('}', data);
    fclose(data);
}
