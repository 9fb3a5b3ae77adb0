/* The commands of a problem's setter, and what they share. Their results are findings alone. */
#pragma once

#include "commands/commands.h"
#include "export/writer.h"

enum status command_new(const struct request *request, struct results *results, struct error *err);
enum status command_generate(const struct request *request, struct results *results,
                             struct error *err);
enum status command_export(const struct request *request, struct results *results,
                           struct error *err);

/* A finding about a problem; `file` is a path in it, or NULL. */
void setting_report(struct results *results, const struct problem *problem, enum severity severity,
                    enum finding_kind kind, const char *file, const char *format, ...)
    PRINTF_LIKE(6, 7);
/* The last word on a problem: a note of the kind "summary". */
void setting_sum_up(struct results *results, const char *problem, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* Gives a writer an empty folder in scratch space, and the last part of `path` for a name. */
bool setting_begin(struct writer *writer, const char *path, struct error *err);
