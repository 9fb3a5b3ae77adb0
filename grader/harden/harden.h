/* Finding the wrong programs that a problem's tests accept. docs/harden.md tells how it works. */
#pragma once

#include "harden/state.h"

/* For a loaded problem, before anything is built. The error says what to add. */
bool harden_check_problem(const struct problem *problem, bool has_suspects, struct error *err);
/* Builds the jury's programs and lists the mutants. The problem must be prepared. */
bool harden_prepare(struct harden *harden, struct error *err);
/* Works until the time is up or nothing is left to try, or until `fault` is set. */
void harden_run(struct harden *harden);
void harden_free(struct harden *harden);
