/* The terminal's views, one for each part of the results, and the parts that they share. */
#pragma once

#include "report/terminal/screen.h"

void terminal_verify(const struct screen *screen, const struct results *results);
void terminal_setting(const struct screen *screen, const struct results *results);
void terminal_harden(const struct screen *screen, const struct results *results);
void terminal_batch(const struct screen *screen, const struct results *results);

/* One line, for results that hold a search or a hardening. */
void terminal_conclusion(const struct screen *screen, const struct results *results);
/* One submission: its failing tests, subtasks and total. */
void terminal_grading(const struct screen *screen, const struct grading *grading);
/* A failed test that has evidence. */
void terminal_failure(const struct screen *screen, const struct test_result *test);
/* The findings about one problem, or with NULL about none in particular; errors first. */
void terminal_findings_about(const struct screen *screen, const struct results *results,
                             const char *problem);
void terminal_findings(const struct screen *screen, const struct results *results);
/* Compares the submissions that have an objective. False if some have none. */
bool terminal_raw_scores(const struct screen *screen, const struct results *results);
