/*
 * Whether a compiler failed because of the source, or because of the machine. A driver such as gcc
 * exits with the same status whether its child found an error or was killed, so only its words can
 * tell. They never make a failure a success. A source can make a compiler say anything, but not
 * without an error or a warning of its own, so the words count only where there is no such error,
 * and only after the last warning.
 */
#include "compile/compile_failure.h"

#include "base/path.h"
#include "base/text.h"

#include <regex.h>

static const char *const machine_signs[] = {
    /* gcc, its linker, clang, go, rustc and a shell, of a child that was killed */
    "Killed signal terminated",
    "Terminated signal terminated",
    "terminated with signal 9 ",
    "terminated with signal 15 ",
    "unable to execute command: Killed",
    "unable to execute command: Terminated",
    "signal: killed",
    "signal: terminated",
    "SIGKILL",
    "SIGTERM",
    " Killed  ",
    /* the C library */
    "No space left on device",
    "Disk quota exceeded",
    "Input/output error",
    "Resource temporarily unavailable",
    "Too many open files",
    NULL,
};

static const char *const unclear_signs[] = {
    "signal terminated",
    "terminated with signal",
    "internal compiler error",
    "out of memory",
    "OutOfMemory",
    "MemoryError",
    "memory exhausted",
    "memory allocation",
    "allocate memory",
    "File too large",
    NULL,
};

enum line_kind { LINE_OF_WRITING, LINE_QUOTED, LINE_OF_ERROR, LINE_OF_WARNING, LINE_OTHER };

/* The first that fits counts. */
static const char *const line_patterns[LINE_OTHER] = {
    /* gcc gives its own trouble with a file a place in the source too */
    "^[^:]*:[0-9:]+ fatal error: (error writing to|error closing|cannot open|could not open) "
    "[^:]*: [^:]*$",
    "^ *[0-9]* \\|( |$)",
    "[0-9]\\)?:? +(fatal )?error\\b|undefined reference|multiple definition",
    "\\b(warning|note|hint)\\b[^ ]*:|: (in|at) |^ +from |(included|required|inlined) (from|by)",
};

static enum line_kind kind_of_line(const regex_t *patterns, const char *line)
{
    enum line_kind kind = 0;
    while (kind < LINE_OTHER && regexec(&patterns[kind], line, 0, NULL, 0) != 0)
        kind++;
    return kind == LINE_OF_WRITING && strstr(line, "No such file") ? LINE_OF_ERROR : kind;
}

static bool names_a_file(const struct bundle *bundle, const char *line)
{
    for (size_t i = 0; i < bundle->file_count; i++) {
        if (strstr(line, path_name(bundle->files[i].name)))
            return true;
    }
    return false;
}

enum compile_failure compile_failure_of(const struct bundle *bundle, const char *message)
{
    SCOPED(list_free) struct list lines = list_of_pieces(message, "\n");
    regex_t patterns[LINE_OTHER];
    for (size_t i = 0; i < LINE_OTHER; i++) {
        if (regcomp(&patterns[i], line_patterns[i], REG_EXTENDED | REG_ICASE | REG_NOSUB) != 0)
            out_of_memory();
    }
    bool has_error = false, has_sign = false;
    enum line_kind previous = LINE_OTHER;
    EACH (line, lines.items) {
        enum line_kind kind = kind_of_line(patterns, *line);
        bool is_sign = text_mentions(*line, machine_signs);
        if (kind == LINE_OTHER && strstr(*line, " --> ")) /* rustc's place for the line before */
            kind = previous == LINE_OF_WARNING ? LINE_OF_WARNING : LINE_OF_ERROR;
        has_error |= kind == LINE_OF_ERROR ||
                     (kind == LINE_OTHER && !is_sign && names_a_file(bundle, *line));
        has_sign = kind == LINE_OF_WRITING || kind == LINE_OTHER
                       ? has_sign || is_sign
                       : has_sign && previous == LINE_OF_WRITING;
        previous = kind == LINE_QUOTED ? previous : kind;
    }
    for (size_t i = 0; i < LINE_OTHER; i++)
        regfree(&patterns[i]);
    if (has_sign && !has_error && !text_ends(message, "..."))
        return FAILURE_OF_MACHINE;
    if (text_mentions(message, machine_signs) || text_mentions(message, unclear_signs) ||
        !has_error)
        return FAILURE_UNCLEAR;
    return text_mentions(message, LIST("No such file", "not found", "undefined reference"))
               ? FAILURE_TO_FIND
               : FAILURE_OF_SOURCE;
}
