/* What is submitted to an output-only problem: outputs, which take the place of a program. */
#pragma once

#include "compile/program.h"

/* Refuses what is not there, and a program's source. */
bool outputs_check(const struct source *source, struct error *err);
/* Copies the folder's regular files, or the one file, to the program's folder, and lists them. */
bool outputs_gather(const struct source *source, struct program *program, struct error *err);
