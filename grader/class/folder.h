/* One person's folder by itself, read as it would be in a class. */
#pragma once

#include "base/arena.h"
#include "model/source.h"

/*
 * If source->path is a folder or an archive, makes `source` the program in it that is for
 * source->problem, or else sets its refusal. `encoding` is that of names, or NULL.
 */
void class_choose_program(struct source *source, const char *encoding, struct arena *arena);
