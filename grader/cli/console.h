/* Live progress and diagnostics on standard error, and what standard output can show. */
#pragma once

#include "report/report.h"

/* Whether progress should be shown at all. */
bool console_is_live(void);
/* One line that rewrites itself. A total of 0 shows the activity alone. */
void console_progress(const char *activity, size_t done, size_t total);
void console_end_progress(void);

/* "grader: ...", with nothing in it that a terminal would act on. */
void console_complain(const char *format, ...) PRINTF_LIKE(1, 2);

/* Starts a fresh screen; where standard error is no terminal, a blank line stands for that. */
void console_clear(void);

struct terminal_style console_style_of(int fd);

static inline struct terminal_style console_style(void)
{
    return console_style_of(STDOUT_FILENO);
}
