/* Running a compiler in a sandbox. */
#pragma once

#include "compile/toolchain.h"
#include "sandbox/sandbox.h"
#include "source/bundle.h"

#define COMPILER_HOME ".tmp"               /* in the working folder */
#define SHARED_BUILD_NAME "grader-opening" /* is in the names of the `leading_texts` */
#define FLAT_SLASH "|" /* a shared build keeps a home's file .tmp/a/b as .tmp|a|b */

struct compilation {
    const struct toolchain *toolchain;
    const struct bundle *bundle;
    const char *const *command; /* with placeholders */
    const char *const *flags;
    const char *const *shared_flags; /* if not NULL, it borrows the shared builds of these */
    /* A folder from shared_build.h, or NULL. Without `leading_texts`, the home in it seeds this
     * one's. */
    const char *shared_build;
    const char *const *leading_texts; /* headers in that folder, to be read before the source */
    bool keeps_home;                  /* among the products */
    bool is_combined; /* of many changes: its errors are read only for their lines */
    double seconds;
    int64_t deadline_us;  /* by the monotonic clock, or 0 */
    const char *products; /* gets the working folder's files on success; or NULL */
};

struct compiled {
    bool succeeded;
    bool hit_limit;  /* one of the compiler's own */
    bool repeatable; /* the same files would give the same outcome */
    char *message;
    size_t files_read; /* outside the program and the shared build, if the compiler lists them */
    struct list dependencies; /* see dependencies.h */
};

/*
 * False means that it could not be run, or that the machine made it fail, which is no fault of the
 * program. `compiled` must be zeroed or hold an earlier outcome, and is the caller's to free.
 */
bool compile_run(const struct compilation *compilation, struct compiled *compiled,
                 struct error *err);
void compiled_free(struct compiled *compiled);

/* Its first and last steps: the files go into the working folder, and the products come out. */
bool compile_stage(struct sandbox *sandbox, const struct bundle *bundle, struct list *sources,
                   struct error *err);
bool compile_collect(struct sandbox *sandbox, const struct compilation *compilation,
                     struct error *err);
