/* Writing results for people and programs. */
#pragma once

#include "model/results.h"

#include <stdio.h>

/* Whether the ending is that of a known format. */
bool report_check_name(const char *path, struct error *err);
/* Whether a file is a report that a grader wrote. */
bool report_is_ours(const char *path);
/* In the format that the ending picks, replacing the file atomically. */
bool report_save(const struct results *results, const char *path, struct error *err);

/* The results document. The caller checks the stream for errors. */
void report_json(const struct results *results, FILE *out);

/* Reads a document. `results` must be zeroed, and is the caller's to free, also on failure. */
bool report_load(const char *path, struct results *results, struct error *err);

/*
 * As report_load(), for parts that make a whole: every shard of one batch, or documents from one
 * command with no submission in common. Missing, repeated or mismatched parts are refused by name.
 */
bool report_merge(const char *const *paths, struct results *results, struct error *err);
/* Puts a batch in its one order, whoever graded which part, and drops repeated findings. */
void report_sort_batch(struct results *results);

/*
 * Writes CONTESTANT.html for each contestant, with nothing in it that only the jury may see; or
 * each page in the folder by which Moodle knows whose feedback file it is.
 */
bool report_save_feedback(const struct results *results, const char *folder, bool for_moodle,
                          struct error *err);
bool report_is_feedback(const char *path);

/* Gradescope's results.json, for the results' one submission. */
bool report_save_gradescope(const struct results *results, const char *path, struct error *err);
bool report_is_gradescope(const char *path);

struct terminal_style {
    bool colour;
    int width;          /* in columns */
    bool verbose;       /* list every test, not only those that failed */
    bool every_failure; /* is shown with its data, not only the first */
};

/* What a person sees at the end of any command. */
void report_terminal(const struct results *results, struct terminal_style style, FILE *out);
/* The same for one contestant, from results that list only that one. */
void report_terminal_feedback(const struct results *results, struct terminal_style style,
                              FILE *out);
