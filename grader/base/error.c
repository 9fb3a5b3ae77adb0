/* Formatting of errors. */
#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static void append_cause(struct error *err, const char *cause)
{
    size_t used = strlen(err->text);
    size_t room = sizeof err->text - used;
    if (room > sizeof ": ")
        snprintf(err->text + used, room, ": %.*s", (int)(room - sizeof ": "), cause);
}

void error_set(struct error *err, int errnum, const char *format, ...)
{
    struct error made; /* an argument may be err->text itself */
    va_list args;
    va_start(args, format);
    vsnprintf(made.text, sizeof made.text, format, args);
    va_end(args);
    if (errnum)
        append_cause(&made, strerror(errnum));
    *err = made;
}

void error_prefix(struct error *err, const char *format, ...)
{
    struct error made;
    va_list args;
    va_start(args, format);
    vsnprintf(made.text, sizeof made.text, format, args);
    va_end(args);
    append_cause(&made, err->text);
    *err = made;
}
