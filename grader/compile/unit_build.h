/* What a framework adds to the build of a submission with unit tests. Thread-safe. */
#pragma once

#include "compile/program.h"
#include "source/bundle.h"
#include "source/unit/frameworks.h"

/* The error names what to install. */
bool unit_build_is_installed(const struct framework *framework, struct error *err);

/*
 * Gives a bundle from unit_join() the framework's runner, and a language whose commands build it
 * with the framework and start that runner. The error names what to install.
 */
bool unit_build_adapt(const struct unit_tests *tests, struct bundle *bundle, struct error *err);

/*
 * Gives a built program what makes its framework start sooner, if the cache has that. It is made
 * in a series of builds, or once `author`, a path, and others have missed it often enough.
 */
void unit_build_warm(struct program *program, const char *author);
