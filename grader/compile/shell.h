/* A problem's own shell commands: its setup in a copy of a submission, and those of its tests. */
#pragma once

#include "compile/invoke.h"

/*
 * As program_build(), for a source whose drivers have a setup or commands. The program is the copy
 * as the setup left it, with no main file.
 */
bool shell_build(const struct source *source, struct build_options options, struct program *program,
                 struct error *err);

/* As invoke_prepare(), for a command in a fresh copy of such a program. */
bool shell_prepare(struct sandbox_pool *pool, const struct program *program, const char *command,
                   struct run_limits limits, struct invocation *invocation, struct error *err);
/* False, with its name, if the shell's `errors` show that this machine lacks a program. */
bool shell_had_its_programs(const char *command, const char *errors, struct error *err);
