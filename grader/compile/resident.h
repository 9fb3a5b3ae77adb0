/*
 * A program that stays running in a sandbox, and answers requests. Each answer ends with a NUL. The
 * first one, "0", comes unasked and says that it is ready.
 */
#pragma once

#include "compile/invoke.h"

struct resident {
    struct sandbox_pool pool; /* holds its sandbox */
    struct invocation run;    /* the caller prepares it, but for the streams and the time limits */
    char *identity;           /* what it was started for; NULL if it does not run */
    int requests[2], answers[2];
};

enum resident_answer { RESIDENT_ANSWERED, RESIDENT_BUSY, RESIDENT_GONE };

bool resident_start(struct resident *resident, const char *identity);
bool resident_ask(const struct resident *resident, const char *request, size_t length);
/* Adds to `answer` what comes in so much time. One that says too much counts as gone. */
enum resident_answer resident_await(const struct resident *resident, int64_t timeout_us,
                                    size_t most_bytes, struct buffer *answer);
/* Leaves it zeroed. */
void resident_close(struct resident *resident);
