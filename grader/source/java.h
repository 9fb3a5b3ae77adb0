/* Just enough of Java's syntax to name a source file and start it. */
#pragma once

#include "base/arena.h"
#include "source/language.h"

struct java_outline {
    const char *public_class; /* the type that the file must be named for, or NULL */
    const char *main_class;   /* the binary name of a class with `void main(`, or NULL */
};

struct java_outline java_outline(const struct language *java, const char *code,
                                 struct arena *arena);
