/* Writing results for people and programs. */
#pragma once

#include "model/results.h"

#include <stdio.h>

/* Before any grading: is the ending a known format, and can the file be written? */
bool report_check_target(const char *path, struct error *err);
/* In the format that the ending picks, replacing the file atomically. */
bool report_save(const struct results *results, const char *path, struct error *err);

/* The results document. The caller checks the stream for errors. */
void report_json(const struct results *results, FILE *out);

/* Reads a results document. `results` must be zeroed, and is the caller's to free, also on failure.
 */
bool report_load(const char *path, struct results *results, struct error *err);

struct terminal_style {
    bool colour;
    int width;    /* in columns */
    bool verbose; /* list every test, not only those that failed */
};

/* What a person sees at the end of any command; results->command picks the view. */
void report_terminal(const struct results *results, struct terminal_style style, FILE *out);
