/*
 * Checktestdata, the language of `.ctd` validators. A script only describes an input and can reach
 * no file, so the grader follows it itself, within limits of time and memory.
 */
#pragma once

#include "base/arena.h"
#include "base/buffer.h"

struct ctd_script;

/* The script lives in the arena, and any thread may use it. The error names the line. */
bool ctd_parse(const char *text, struct arena *arena, const struct ctd_script **script,
               struct error *err);

/* A fault of the script that an input brings out, such as a division by zero, is a refusal. */
enum ctd_outcome { CTD_ACCEPTED, CTD_REFUSED, CTD_PAST_LIMIT };

/* Unless the input is accepted, `why` names the command and the place. */
enum ctd_outcome ctd_check(const struct ctd_script *script, const struct buffer *input,
                           int64_t cpu_us, struct error *why);
