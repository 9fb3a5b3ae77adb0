/* The readers of verdicts: one function for each `enum verdict_reader`, and what they share. */
#pragma once

#include "check/protocol.h"

/* A tool that exited by itself. */
struct tool_answer {
    const struct tool_run *run;
    int status;
    int output; /* the contestant's, or -1 if it is not known */
};

/* Each fills in an empty check result. False if the exit status means nothing in its protocol. */
bool read_testlib(const struct tool_answer *answer, struct check_result *result);
bool read_kattis(const struct tool_answer *answer, struct check_result *result);
bool read_number(const struct tool_answer *answer, struct check_result *result);
bool read_three_lines(const struct tool_answer *answer, struct check_result *result);
bool read_score_file(const struct tool_answer *answer, struct check_result *result);
bool read_status(const struct tool_answer *answer, struct check_result *result);
bool read_zero_or_one(const struct tool_answer *answer, struct check_result *result);
bool read_fraction(const struct tool_answer *answer, struct check_result *result);
bool read_ratio(const struct tool_answer *answer, struct check_result *result);
bool read_score_line(const struct tool_answer *answer, struct check_result *result);
bool read_scorer(const struct tool_answer *answer, struct check_result *result);

/* These give printable, trimmed text on the heap. */

/* Standard error, or its last lines if it is long. */
char *tool_errors(const struct tool_run *run);
/* That, followed by standard output. */
char *tool_reason(const struct tool_run *run);
/* The start of a file that it wrote, or NULL. */
char *tool_file(const struct tool_run *run, const char *name);

/* Whether the contestant's output holds these words, so that the tool may be quoting them. */
bool output_has(const struct tool_answer *answer, const char *words, size_t length);
/* Whether standard error shows that the tool crashed, whatever its exit status seems to say. */
bool tool_crashed(const struct tool_answer *answer);
