/*
 * Whether a compiler failed because of the source, or because of the machine. A driver such as gcc
 * exits with the same status whether its child found an error or was killed, so only its words can
 * tell. They never make a failure a success, and the words that it quotes from a source do not
 * count.
 */
#include "compile/compile_failure.h"

#include "base/path.h"
#include "base/text.h"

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

static const char *find_sign(const char *text, const char *const *signs)
{
    EACH (sign, signs) {
        if (strcasestr(text, *sign))
            return *sign;
    }
    return NULL;
}

static bool is_quoted(const struct bundle *bundle, const char *sign)
{
    for (size_t i = 0; i < bundle->file_count; i++) {
        if (strcasestr(bundle->files[i].bytes, sign) || strcasestr(bundle->files[i].name, sign))
            return true;
    }
    return false;
}

static bool points_at_source(const struct bundle *bundle, const char *message)
{
    SCOPED(list_free) struct list lines = {0};
    list_split(&lines, message, "\n");
    EACH (line, lines.items) {
        if (find_sign(*line, LIST("warning:", "note:", "hint:")))
            continue;
        for (size_t i = 0; i < bundle->file_count; i++) {
            if (strstr(*line, path_name(bundle->files[i].name)))
                return true;
        }
    }
    return strstr(message, "undefined reference") != NULL;
}

enum compile_failure compile_failure_of(const struct bundle *bundle, const char *message)
{
    EACH (sign, machine_signs) {
        if (strcasestr(message, *sign) && !is_quoted(bundle, *sign))
            return FAILURE_OF_MACHINE;
    }
    if (find_sign(message, machine_signs) || find_sign(message, unclear_signs) ||
        !points_at_source(bundle, message))
        return FAILURE_UNCLEAR;
    return find_sign(message, LIST("No such file", "not found", "undefined reference"))
               ? FAILURE_TO_FIND
               : FAILURE_OF_SOURCE;
}
