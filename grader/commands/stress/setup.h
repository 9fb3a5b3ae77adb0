/* From the call of `grader stress` to its problem, and back to a call that repeats a failure. */
#pragma once

#include "commands/commands.h"

/* The PROBLEM operand, or NULL. */
const char *stress_problem_operand(const struct request *request);

/*
 * Loads the problem, or makes one of loose files, with the request laid over it. It then has a
 * generator, a main solution, and a last test to serve as the pattern.
 */
bool stress_load(const struct request *request, struct prepared_problem *prepared,
                 struct error *err);

/* For a POSIX shell. Heap. */
char *stress_command(const struct request *request, const struct attempt *failure);
