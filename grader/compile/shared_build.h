/* Work that a compiler does once for many programs, kept in the cache: a header, or a warm-up. */
#pragma once

#include "compile/compile.h"

struct groundwork {
    char *folder;             /* for compilation.groundwork; NULL if there is none */
    struct list dependencies; /* which become those of a program that is compiled with it */
};

enum groundwork_state {
    GROUNDWORK_MISSING,
    GROUNDWORK_FAILED, /* the compiler could not make it, or had something to say */
    GROUNDWORK_READY,  /* and only then is the struct, which must be zeroed, filled in */
};

/* Whether the cache lasts, and has room for any. */
bool groundwork_can_be_kept(void);
/* Of the compilation's toolchain, language and flags, and of `content`. */
struct digest groundwork_key(const struct compilation *compilation, const char *content);

enum groundwork_state groundwork_borrow(struct digest key, struct groundwork *groundwork);
/* Runs `maker`, and borrows what it leaves. Does nothing while another builder is making any. */
enum groundwork_state groundwork_make(struct digest key, struct compilation maker,
                                      struct groundwork *groundwork);
void groundwork_free(struct groundwork *groundwork);

/* Notes that `author`, a path, was compiled without it, and whether that has been often enough. */
void groundwork_note_missed(struct digest key, const char *author);
bool groundwork_would_pay(struct digest key, const char *author);
