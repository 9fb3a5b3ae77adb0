/* Compiling as quickly as the cache allows, with the outcome of a plain compilation. */
#pragma once

#include "compile/compile.h"

/* Around many builds on one thread, for which it pays to keep a JVM running. */
void shortcuts_begin_series(void);
void shortcuts_end_series(void);
bool shortcuts_in_series(void);

/* As compile_run(). `author` is the program's path, or NULL if it is not worth preparing for. */
bool shortcuts_compile(const struct compilation *compilation, const char *author,
                       struct compiled *compiled, struct error *err);
/* Whether the compilation's command and flags can build the language's self-test. */
bool shortcuts_command_works(const struct compilation *compilation);
