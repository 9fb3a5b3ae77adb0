/* Errors as text that gathers context on its way up. The caller owns the buffer. */
#pragma once

#include <stdbool.h>

#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))

struct error {
    char text[1024];
};

/* For a caller that has no use for the reason. */
#define IGNORE_ERROR (&(struct error){""})

void error_set(struct error *err, int errnum, const char *format, ...) PRINTF_LIKE(3, 4);
void error_prefix(struct error *err, const char *format, ...) PRINTF_LIKE(2, 3);

static inline bool error_failed(void)
{
    return false;
}

/*
 * Both are false, so `return fail(...)` ends a function; as macros, the analyser knows it too.
 * fail(err, errnum, format, ...) appends strerror(errnum) unless errnum is 0.
 * fail_in(err, format, ...) puts "context: " before what a callee reported.
 */
#define fail(...) (error_set(__VA_ARGS__), error_failed())
#define fail_in(...) (error_prefix(__VA_ARGS__), error_failed())
