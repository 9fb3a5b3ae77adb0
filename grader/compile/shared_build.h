/* Work that a compiler does once for many programs, kept in the cache: a header, or a warm-up. */
#pragma once

#include "compile/compile.h"

struct shared_build {
    char *folder;             /* for compilation.shared_build; NULL if there is none */
    struct list dependencies; /* which become those of a program that is compiled with it */
};

enum shared_build_state {
    SHARED_BUILD_MISSING,
    SHARED_BUILD_FAILED, /* the compiler could not make it, or had something to say */
    SHARED_BUILD_READY,  /* and only then is the struct, which must be zeroed, filled in */
};

/* Whether the cache lasts, and has room for any. */
bool shared_build_can_be_kept(void);
/* Of the compilation's toolchain, language and flags, and of `content`. */
struct digest shared_build_key(const struct compilation *compilation, const char *content);

enum shared_build_state shared_build_borrow(struct digest key, struct shared_build *build);
/* Runs `maker`, and borrows what it leaves. Does nothing while another builder is making any. */
enum shared_build_state shared_build_make(struct digest key, struct compilation maker,
                                          struct shared_build *build);
void shared_build_free(struct shared_build *build);

/* Notes that `author`, a path, was compiled without it, and whether that has been often enough. */
void shared_build_note_missed(struct digest key, const char *author);
bool shared_build_would_pay(struct digest key, const char *author);
