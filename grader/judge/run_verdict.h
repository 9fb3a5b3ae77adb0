/* From the facts of a run to a verdict. */
#pragma once

#include "compile/invoke.h"
#include "model/problem.h"

/* AC if the run ended well within `limits`, whatever it printed. */
enum verdict run_verdict(const struct run_result *run, const struct language *language,
                         const struct limits *limits);
/* Why, for a verdict other than AC, without anything that the program wrote. Heap. */
char *run_reason(enum verdict verdict, const struct run_result *run, const struct limits *limits);
/*
 * The same for a test whose data must stay secret. A program chooses its exit status, its signal,
 * its system calls and the sizes that it asks for, so none of them is named.
 */
const char *run_public_reason(enum verdict verdict, const struct run_result *run);

/* What its standard error tells of an exception, printable; or NULL. Heap. */
char *run_exception(const struct run_result *run, const struct language *language);
/* For a failed run: false, with the cause and the remedy, if a limit of the host may be why. */
bool run_clears_host(const struct run_result *run, const struct limits *limits, struct error *err);
