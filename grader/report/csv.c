/* CSV for a spreadsheet: a row for each contestant after batch, and else for each submission. */
#include "base/list.h"
#include "base/text.h"
#include "report/contents.h"
#include "report/formats.h"
#include "report/formatting.h"
#include "report/scoreboard.h"

#include <math.h>

#define LINE_END "\r\n"

static bool starts_formula(const char *text)
{
    text += strspn(text, " \"");
    EACH (sign, LIST("=", "+", "-", "@", "＝", "＋", "－", "＠")) {
        if (text_starts(text, *sign))
            return true;
    }
    return false;
}

/*
 * An apostrophe keeps a cell from being run as a formula. Where the list separator is a semicolon,
 * a spreadsheet starts a new cell after each one, whatever the quotes say.
 */
static void print_text(const char *separator, const char *text, FILE *out)
{
    SCOPED(drop_text) char *line = format_line(text);
    bool quoted = strpbrk(line, "\",; ");
    fprintf(out, "%s%s", separator, quoted ? "\"" : "");
    for (const char *at = line; *at; at++) {
        if ((at == line || at[-1] == ';') && starts_formula(at))
            fputc('\'', out);
        if (*at == '"')
            fputc('"', out);
        fputc(*at, out);
    }
    fputs(quoted ? "\"" : "", out);
}

static void print_number(double number, FILE *out)
{
    fputc(',', out);
    if (isfinite(number))
        fprintf(out, "%.12g", number);
}

static void print_not_graded(const struct results *results, const char *contestant, FILE *out)
{
    SCOPED(list_free) struct list files = {0};
    for (size_t i = 0; i < results->finding_count; i++) {
        const struct finding *finding = &results->findings[i];
        if (finding->file && finding->contestant && text_is(finding->contestant, contestant) &&
            finding_is_of_ungraded(finding))
            list_add(&files, finding->file);
    }
    for (size_t i = 0; i < results->grading_count; i++) {
        const struct grading *grading = results->gradings[i];
        if (grading->verdict == VERDICT_JE && grading->contestant &&
            text_is(grading->contestant, contestant))
            list_add(&files, grading->submission);
    }
    SCOPED(drop_text) char *joined = list_join(files.items, ", ");
    print_text(",", joined, out);
}

static void print_scoreboard(const struct results *results, FILE *out)
{
    SCOPED(scoreboard_free) struct scoreboard board = scoreboard_make(results);
    fputs("rank,contestant,total,solved", out);
    for (size_t p = 0; p < board.problem_count; p++)
        print_text(",", board.problems[p].id, out);
    for (size_t p = 0; p < board.problem_count; p++) {
        SCOPED(drop_text) char *heading = xformat("%s verdict", board.problems[p].id);
        print_text(",", heading, out);
    }
    bool has_names = false;
    for (size_t i = 0; i < board.standing_count; i++)
        has_names |= board.standings[i].contestant.platform || board.standings[i].contestant.late;
    fputs(has_names ? ",not graded,name,id,late" LINE_END : ",not graded" LINE_END, out);
    for (size_t i = 0; i < board.standing_count; i++) {
        const struct standing *row = &board.standings[i];
        if (!row->has_judge_error)
            fprintf(out, "%zu", row->rank);
        print_text(",", row->contestant.key, out);
        print_number(row->has_judge_error ? NAN : row->total, out);
        print_number((double)row->solved, out);
        for (size_t p = 0; p < board.problem_count; p++)
            print_number(row->cells[p] ? known_score(row->cells[p]->verdict, row->cells[p]->score)
                                       : NAN,
                         out);
        for (size_t p = 0; p < board.problem_count; p++)
            print_text(",", row->cells[p] ? verdict_id(row->cells[p]->verdict) : NULL, out);
        print_not_graded(results, row->contestant.key, out);
        if (has_names) {
            print_text(",", row->contestant.name, out);
            print_text(",", row->contestant.id, out);
            print_text(",", row->contestant.late ? "yes" : NULL, out);
        }
        fputs(LINE_END, out);
    }
}

static void print_submissions(const struct results *results, FILE *out)
{
    SCOPED(arena_free) struct arena arena = {0};
    bool verify = results_hold(results, PART_VERIFICATION);
    bool relative = results_have_objective(results);
    fprintf(out,
            "problem,submission,language,verdict,score,max_score,time_ms,memory_kib,tests,"
            "passed,failing_test,reason%s%s" LINE_END,
            verify ? ",expected,as_expected" : "", relative ? ",relative_score" : "");
    for (size_t i = 0; i < results->grading_count; i++) {
        const struct grading *grading = results->gradings[i];
        const struct test_result *failure = grading_failure(grading);
        print_text("", grading->problem, out);
        print_text(",", grading->submission, out);
        print_text(",", grading->language, out);
        print_text(",", verdict_id(grading->verdict), out);
        print_number(known_score(grading->verdict, grading->score), out);
        print_number(grading->max_score, out);
        print_number((double)grading->cpu_us / 1000, out);
        print_number(ceil((double)grading->memory_bytes / KIB), out);
        print_number((double)grading->test_count, out);
        print_number((double)grading_count_tests(grading, VERDICT_AC), out);
        print_text(",", failure ? failure->name : NULL, out);
        print_text(",", format_reason_cell(&arena, grading), out);
        if (verify) {
            print_text(",", grading->expected, out);
            print_text(",", !grading->expected ? NULL : grading->as_expected ? "yes" : "no", out);
        }
        if (relative)
            print_number(grading_relative_score(grading), out);
        fputs(LINE_END, out);
    }
}

void report_csv(const struct results *results, FILE *out)
{
    fputs(UTF8_BOM, out); /* without it, Excel takes the file for the local code page */
    if (results_hold(results, PART_CLASS))
        print_scoreboard(results, out);
    else
        print_submissions(results, out);
}
