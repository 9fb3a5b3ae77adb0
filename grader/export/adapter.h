/* What the writers share in putting a jury's program behind an adapter. See data/adapter_*.h. */
#pragma once

#include "export/writer.h"

/* What an adapter does with a score. data/adapter_verdict.h describes each. */
enum score_mode { MODE_PASS_FAIL, MODE_NO_SCORE, MODE_IGNORE, MODE_SHARE, MODE_POINTS };

const char *adapter_mode_name(enum score_mode mode);
/* What a program's points on this test are out of. */
double adapter_worth(const struct problem *problem, const struct test *test);
/* Sets writer->scores. */
bool adapter_find_scores(struct writer *writer);

/* Adds `text` as a literal of C. */
void adapter_add_string(struct buffer *code, const char *text);
/* Defines `macro` as the fields of the tool's struct adapter_tool. */
void adapter_define_tool(const struct problem *problem, const char *macro, const struct tool *tool,
                         const struct portable_program *program, struct buffer *code);
/* Writes the header that reads verdicts, which every adapter includes. */
bool adapter_write_reader(struct writer *writer, const char *folder);
