/* A program that is built already. */
#pragma once

#include "source/bundle.h"

/* If the bundle's one file is an executable, gives it a language that runs it as it is. */
bool built_program_take(struct bundle *bundle, struct error *err);
bool built_program_is(const struct language *language);
