/* How a run ended, in words. The caller frees what these return. */
#pragma once

#include "sandbox/sandbox.h"

/* To follow a subject: "exited with status 3", "used more than 256 MiB of memory". */
char *ending_describe(const struct run_facts *facts, const struct run_limits *limits);
/* The last lines of standard error, printable; "" if there were none. */
char *ending_errors(const struct run_result *result);
/* Both, as one message. */
char *ending_with_errors(const struct run_result *result, const struct run_limits *limits);
