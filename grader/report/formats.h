/* The writers behind the table of formats. */
#pragma once

#include "report/report.h"

typedef void report_writer(const struct results *results, FILE *out);

report_writer report_html, report_csv, report_junit, report_markdown;
/* The page for one contestant, from results that list only that one, and what that one may see. */
report_writer report_html_feedback;

/* Replaces the file atomically. */
bool report_write(report_writer *write, const struct results *results, const char *path,
                  struct error *err);

/* The last line of a report in Markdown, which has no other sign of its origin. */
#define MARKDOWN_MARK "<!-- written by grader -->"

/* A heap copy with only what its author may see. It borrows from the original. */
struct grading *feedback_public_grading(const struct grading *grading, const char *contestant);
