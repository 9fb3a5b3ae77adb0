/* Amounts, names and excerpts as every report words them. */
#pragma once

#include "model/results.h"

enum tone { TONE_PLAIN, TONE_STRONG, TONE_FAINT, TONE_GOOD, TONE_BAD, TONE_WARY, TONE_BROKEN };

/* A short text by value, so that a call can stand in an argument list. */
struct words {
    char text[64];
};

/* "31 ms", "1.25 s" */
struct words format_time(int64_t us);
/* "over 1.25 s" for a run that was stopped */
struct words format_run_time(int64_t us, bool stopped);
/* The time of its slowest test, in that way. */
struct words format_longest_run(const struct grading *grading);
/* "3.4 MiB" */
struct words format_memory(int64_t bytes);
/* "12", "33.33" */
struct words format_points(double points);
/* "12 / 100", or "12" if there is no bound */
struct words format_score(double score, double max_score);
/* The score of a grading or a group; NAN for a judge error, which the two above show as "?". */
double known_score(enum verdict verdict, double score);
struct words format_grading_score(const struct grading *grading);
/* "11 of 50", likewise */
struct words format_share(double points, double most);
/* "of 50" or "not counted" for a problem with a weight of its own, and else "" */
struct words format_worth(const struct set_problem *problem);
/* "1 test", "2 tests" */
struct words format_count(size_t count, const char *noun);
/* "SIGSEGV" */
struct words format_signal(int signal);
/* "warning" */
const char *format_severity(enum severity severity);
/* The verdict's meaning, or "partly accepted" for an AC below the full score. */
const char *format_outcome(const struct grading *grading);

/* text_printable() with line ends and tabs as spaces. NULL gives "". */
NEVER_NULL char *format_line(const char *text);

/* A copy whose text is printable, with the mark moved to match and set on whole characters. */
struct excerpt excerpt_printable(struct arena *arena, const struct excerpt *excerpt);

/* Its name, and its worth in brackets if it has a weight of its own. */
const char *format_column(struct arena *arena, const struct set_problem *problem);
/* Why a subtask was skipped, or "". */
const char *format_requirement(struct arena *arena, const struct group_result *group);

bool results_have_objective(const struct results *results);
/* NAN without an objective, or after a judge error. */
double grading_relative_score(const struct grading *grading);
bool grading_was_stopped(const struct grading *grading);
size_t grading_count_tests(const struct grading *grading, enum verdict verdict);
/* The test that explains the submission's verdict, or NULL. */
const struct test_result *grading_failure(const struct grading *grading);
/* Why the submission got its verdict, for a person. Never NULL. */
const char *grading_reason(const struct grading *grading);
/* The compiler's words from its first error on, without that error's place. Never NULL. */
const char *grading_first_error(const struct grading *grading);
/* grading_reason(), or for a compile error the line of the first error. Never NULL. */
const char *format_reason_cell(struct arena *arena, const struct grading *grading);
/* How a changed or accepted solution fails, or what is known of a survivor. Never NULL. */
const char *format_hole_reason(const struct hole *hole);
/* "1 to 100", where either end may be NULL. */
struct words format_bound_range(const char *least, const char *most);
