/* A built program: a solution, checker, interactor, validator or generator alike. Thread-safe. */
#pragma once

#include "base/arena.h"
#include "lang/toolchain.h"
#include "model/source.h"

struct program {
    struct arena arena;
    const struct language *language;
    const struct toolchain *toolchain;
    struct digest key; /* of its files, its language's row and its toolchain */

    bool compiled;       /* false: the fault is the program's, and `message` says why */
    const char *message; /* the compiler's */

    const char *folder;
    const char *main, *main_class;
    const char *const *data_files; /* in `folder`; they belong in its working folder too */
    int64_t static_bytes;
    bool sanitized;
    bool reused;    /* found in the cache */
    bool temporary; /* `folder` goes when the program is freed */
};

struct build_options {
    bool no_cache;
    bool sanitized; /* with the language's sanitizer_flags */
    bool is_self_test;
};

/*
 * False means a fault of ours or of the machine, such as a missing toolchain; a compile error is
 * true with `compiled` false. `program` must be zeroed, and is the caller's to free either way.
 */
bool program_build(const struct source *source, struct build_options options,
                   struct program *program, struct error *err);
/* For the jury's programs: a compile error is an error too, and names the file. */
bool program_build_or_fail(const struct source *source, struct build_options options,
                           struct program *program, struct error *err);
void program_free(struct program *program);

/* The language of a source, without building it. False if it cannot be read or told. */
bool program_language(const struct source *source, const struct language **language,
                      struct error *err);
/* The key that its program would have. False, too, if its toolchain is not here. */
bool program_key(const struct source *source, struct digest *key, struct error *err);
