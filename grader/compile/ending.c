/* How a run ended, in words. */
#include "compile/ending.h"

#include "base/clock.h"
#include "base/text.h"

#include <signal.h>

enum { SHOWN_ERROR_BYTES = 600, SHOWN_ERROR_LINES = 20 };

static double in_mib(int64_t bytes)
{
    return (double)bytes / (double)MIB;
}

static double in_seconds(int64_t us)
{
    return (double)us / (double)SECOND_US;
}

static const char *usual_cause(int signal)
{
    switch (signal) {
    case SIGSEGV:
        return " (an invalid memory access)";
    case SIGABRT:
        return " (abort, a failed assertion or an uncaught exception)";
    case SIGFPE:
        return " (an arithmetic error, such as division by zero)";
    case SIGILL:
    case SIGTRAP:
        return " (an illegal instruction, or a function that ends without its return)";
    default:
        return "";
    }
}

static char *describe_own_end(const struct run_facts *facts)
{
    if (facts->refused_bytes)
        return xformat("asked for %.0f MiB of memory, which was refused",
                       in_mib(facts->refused_bytes));
    if (!facts->signal)
        return xformat("exited with status %d", facts->exit_code);
    const char *name = sigabbrev_np(facts->signal);
    return name ? xformat("was killed by SIG%s%s", name, usual_cause(facts->signal))
                : xformat("was killed by signal %d", facts->signal);
}

char *ending_describe(const struct run_facts *facts, const struct run_limits *limits)
{
    switch (facts->stop) {
    case STOP_CPU:
        return xformat("used more than the time limit of %g s of CPU time",
                       in_seconds(limits->cpu_us));
    case STOP_WALL:
        return xformat("ran out of wall time: it was sleeping or waiting after %.1f s, with %.2f s "
                       "of CPU time used",
                       in_seconds(facts->wall_us), in_seconds(facts->cpu_us));
    case STOP_MEMORY:
        return xformat("used more than the memory limit of %g MiB", in_mib(limits->memory_bytes));
    case STOP_OUTPUT:
        return xformat("wrote more than the output limit of %g MiB", in_mib(limits->output_bytes));
    case STOP_ERROR_OUTPUT:
        return xstrdup("flooded standard error");
    case STOP_FILES:
        return xformat("wrote more than the limit of %g MiB to files", in_mib(limits->file_bytes));
    case STOP_TASKS:
        return xstrdup("started too many threads or processes");
    case STOP_SYSCALL:
        return *facts->syscall
                   ? xformat("made the forbidden system call %s", facts->syscall)
                   : xstrdup("made a forbidden system call, which this host cannot name");
    case STOP_REQUESTED:
        return xstrdup("was stopped");
    default:
        return describe_own_end(facts);
    }
}

char *ending_errors(const struct run_result *result)
{
    size_t kept = (size_t)LESSER(result->error_bytes, RUN_ERRORS_KEPT);
    size_t length = LESSER(kept, SHOWN_ERROR_BYTES);
    const char *start = result->errors_end + kept - length;
    while (length && is_blank(start[length - 1]))
        length--;
    bool cut = result->error_bytes > SHOWN_ERROR_BYTES;
    const char *line_end = cut ? memchr(start, '\n', length) : NULL;
    size_t skipped = line_end ? (size_t)(line_end + 1 - start) : 0;
    for (size_t at = length, lines = 0; at > skipped; at--) {
        if (start[at - 1] == '\n' && ++lines == SHOWN_ERROR_LINES) {
            skipped = at;
            cut = true;
        }
    }
    SCOPED(drop_text) char *text = text_printable(start + skipped, length - skipped);
    return xformat("%s%s", cut && *text ? "...\n" : "", text_trim(text));
}

char *ending_with_errors(const struct run_result *result, const struct run_limits *limits)
{
    SCOPED(drop_text) char *ending = ending_describe(&result->facts, limits);
    SCOPED(drop_text) char *errors = ending_errors(result);
    return xformat("%s%s%s", ending, *errors ? "\n" : "", errors);
}
