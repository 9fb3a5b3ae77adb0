/* One JVM for each thread that compiles many programs: starting javac takes most of its time. */
#pragma once

#include "compile/compile.h"

/*
 * As compile_run(), for a compilation that succeeds or is combined. False for any other, and for
 * any compiler but javac: the caller then compiles it in the plain way, and only that can give a
 * submission a compile error.
 */
bool javac_server_compile(const struct compilation *compilation, struct compiled *compiled);
/* Ends this thread's, if it has one. */
void javac_server_close(void);
