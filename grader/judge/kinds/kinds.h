/*
 * The runners, one for each kind of problem. A runner ends with the solution to blame, or with a
 * check result. It returns false for a fault of ours.
 */
#pragma once

#include "judge/run_state.h"

bool run_batch(struct run_state *state, struct error *err);
bool run_interactive(struct run_state *state, struct error *err);
bool run_communication(struct run_state *state, struct error *err);
bool run_output_only(struct run_state *state, struct error *err);
bool run_two_steps(struct run_state *state, struct error *err);
