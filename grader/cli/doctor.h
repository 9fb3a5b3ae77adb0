/* `grader doctor`: what works on this machine, and how to mend the rest. */
#pragma once

#include "cli/arguments.h"

/* Prints to standard output. A language that is merely not installed leaves the status good. */
enum status doctor_run(const struct arguments *arguments);
