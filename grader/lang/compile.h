/* Running a compiler in a sandbox. */
#pragma once

#include "lang/bundle.h"
#include "lang/toolchain.h"

struct compilation {
    const struct toolchain *toolchain;
    const struct bundle *bundle;
    const char *const *command; /* with placeholders */
    const char *const *flags;
    const char *headers; /* a folder of precompiled headers, or NULL */
    double seconds;
    const char *products; /* the folder that gets the working folder's files on success */
};

struct compiled {
    bool succeeded;
    bool hit_limit; /* it might fare better another time */
    char *message;  /* the caller frees it */
};

/* False means that it could not be run, which is no fault of the program. */
bool compile_run(const struct compilation *compilation, struct compiled *compiled,
                 struct error *err);
