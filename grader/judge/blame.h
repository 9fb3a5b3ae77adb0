/* From the facts of a run to a verdict. */
#pragma once

#include "lang/language.h"
#include "model/problem.h"
#include "sandbox/sandbox.h"

/* AC if the run ended well within `limits`, whatever it printed. */
enum verdict blame_verdict(const struct run_result *run, const struct language *language,
                           const struct limits *limits);
/* Why, for a verdict other than AC, without anything that the program wrote. Heap. */
char *blame_reason(enum verdict verdict, const struct run_result *run, const struct limits *limits);
