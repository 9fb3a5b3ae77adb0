/* Amounts, names and excerpts as every report words them. */
#include "report/formatting.h"

#include "base/clock.h"
#include "base/list.h"
#include "base/text.h"

#include <math.h>
#include <stdio.h>

PRINTF_LIKE(1, 2) static struct words format_text(const char *format, ...)
{
    struct words words;
    va_list args;
    va_start(args, format);
    vsnprintf(words.text, sizeof words.text, format, args);
    va_end(args);
    return words;
}

static double rounded(double number, double steps)
{
    return round(number * steps) / steps + 0.0; /* adding 0 turns -0 into 0 */
}

struct words format_time(int64_t us)
{
    if (us >= SECOND_US)
        return format_text("%.15g s", rounded((double)us / SECOND_US, 100));
    return format_text("%.*f ms", us < 10 * MS_US && us % MS_US, (double)us / MS_US);
}

struct words format_run_time(int64_t us, bool stopped)
{
    return format_text("%s%s", stopped ? "over " : "", format_time(us).text);
}

bool results_have_objective(const struct results *results)
{
    for (size_t i = 0; i < results->grading_count; i++) {
        if (results->gradings[i]->objective)
            return true;
    }
    return false;
}

double grading_relative_score(const struct grading *grading)
{
    return grading->objective ? known_score(grading->verdict, grading->relative_score) : NAN;
}

bool grading_was_stopped(const struct grading *grading)
{
    bool stopped = false;
    for (size_t i = 0; i < grading->test_count; i++)
        stopped = stopped || test_was_stopped(&grading->tests[i]);
    return stopped;
}

struct words format_longest_run(const struct grading *grading)
{
    return format_run_time(grading->cpu_us, grading_was_stopped(grading));
}

struct words format_memory(int64_t bytes)
{
    return format_text("%.*f MiB", bytes < 10 * MIB, (double)bytes / MIB);
}

double known_score(enum verdict verdict, double score)
{
    return verdict == VERDICT_JE ? NAN : score;
}

struct words format_points(double points)
{
    if (isnan(points))
        return (struct words){"?"};
    return format_text("%.15g", rounded(points, fabs(points) < 1 ? 10000 : 100));
}

struct words format_score(double score, double max_score)
{
    if (isinf(max_score))
        return format_points(score);
    return format_text("%.24s / %.24s", format_points(score).text, format_points(max_score).text);
}

struct words format_grading_score(const struct grading *grading)
{
    return format_score(known_score(grading->verdict, grading->score), grading->max_score);
}

struct words format_share(double points, double most)
{
    if (isinf(most))
        return format_points(points);
    return format_text("%.24s of %.24s", format_points(points).text, format_points(most).text);
}

struct words format_worth(const struct set_problem *problem)
{
    if (problem->weight == problem->max_score)
        return (struct words){""};
    if (problem->weight == 0)
        return (struct words){"not counted"};
    return format_text("of %.24s", format_points(problem->weight).text);
}

struct words format_count(size_t count, const char *noun)
{
    return format_text("%zu %s%s", count, noun, count == 1 ? "" : "s");
}

struct words format_signal(int signal)
{
    const char *name = sigabbrev_np(signal);
    return name ? format_text("SIG%s", name) : format_text("SIG%d", signal);
}

const char *format_severity(enum severity severity)
{
    static const char *const names[] = {
        [SEVERITY_NOTE] = "note", [SEVERITY_WARNING] = "warning", [SEVERITY_ERROR] = "error"};
    return names[severity];
}

const char *format_outcome(const struct grading *grading)
{
    if (grading->verdict == VERDICT_SKIP)
        return "nothing was judged";
    if (grading->verdict != VERDICT_AC)
        return verdict_meaning(grading->verdict);
    if (grading->partial)
        return "the chosen tests pass";
    return grading_is_full(grading) ? verdict_meaning(VERDICT_AC) : "partly accepted";
}

char *format_line(const char *text)
{
    char *line = text ? text_printable(text, strlen(text)) : xstrdup("");
    for (size_t end = strlen(line); end && line[end - 1] == '\n'; end--)
        line[end - 1] = '\0';
    for (char *at = line; (at = strpbrk(at, "\n\t"));)
        *at = ' ';
    return line;
}

struct excerpt excerpt_printable(struct arena *arena, const struct excerpt *excerpt)
{
    struct excerpt copy = *excerpt;
    const char *text = excerpt->text;
    if (!text)
        return copy;
    size_t length = strlen(text);
    size_t start = excerpt->mark_length ? LESSER(excerpt->mark_start, length) : length;
    size_t end = start + LESSER(excerpt->mark_length, length - start);
    while (start && continues_character(text[start]))
        start--;
    while (continues_character(text[end]))
        end++;
    SCOPED(drop_text) char *before = text_printable(text, start);
    SCOPED(drop_text) char *marked = text_printable(text + start, end - start);
    SCOPED(drop_text) char *after = text_printable(text + end, length - end);
    copy.text = arena_format(arena, "%s%s%s", before, marked, after);
    copy.mark_length = strlen(marked);
    copy.mark_start = copy.mark_length ? strlen(before) : 0;
    return copy;
}

size_t grading_count_tests(const struct grading *grading, enum verdict verdict)
{
    size_t count = 0;
    for (size_t i = 0; i < grading->test_count; i++)
        count += grading->tests[i].verdict == verdict;
    return count;
}

const struct test_result *grading_failure(const struct grading *grading)
{
    const struct test_result *first = NULL;
    for (size_t i = 0; i < grading->test_count; i++) {
        const struct test_result *test = &grading->tests[i];
        if (!verdict_failed(test->verdict))
            continue;
        if (test->verdict == grading->verdict)
            return test;
        first = first ? first : test;
    }
    return first;
}

const char *grading_first_error(const struct grading *grading)
{
    const char *message = grading->compile_message ? grading->compile_message : "";
    const char *error = strcasestr(message, "error:");
    error = error ? error : strstr(message, "error[");
    while (error && error > message && !strchr(BLANKS, error[-1]))
        error--; /* as in SyntaxError: */
    return error ? error : message;
}

const char *format_reason_cell(struct arena *arena, const struct grading *grading)
{
    const char *reason = grading_reason(grading);
    if (*reason || grading->verdict != VERDICT_CE)
        return reason;
    const char *error = grading_first_error(grading);
    return arena_format(arena, "%.*s", (int)strcspn(error, "\n"), error);
}

const char *grading_reason(const struct grading *grading)
{
    const struct test_result *test = grading_failure(grading);
    const char *reason = grading->message ? grading->message : test ? test->message : NULL;
    return reason ? reason : "";
}

struct words format_bound_range(const char *least, const char *most)
{
    return format_text("%s%s%s",
                       least  ? least
                       : most ? "up"
                              : "",
                       least || most ? " to " : "", most ? most : "?");
}

const char *format_column(struct arena *arena, const struct set_problem *problem)
{
    struct words worth = format_worth(problem);
    return *worth.text ? arena_format(arena, "%s (%s)", problem->id, worth.text) : problem->id;
}

const char *format_requirement(struct arena *arena, const struct group_result *group)
{
    SCOPED(drop_text) char *names = list_join(group->failed_requirements, ", ");
    return *names ? arena_format(arena, "requires %s, which failed", names) : "";
}

const char *format_hole_reason(const struct hole *hole)
{
    if (hole->message && *hole->message)
        return hole->message;
    return hole->input ? verdict_meaning(hole->verdict) : "";
}
