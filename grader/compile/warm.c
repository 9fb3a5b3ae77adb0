/* Starting a Python program by forking an interpreter that has started already. */
#include "compile/warm.h"

#include "base/embed.h"
#include "base/file.h"
#include "base/folder.h"
#include "base/hash.h"
#include "base/text.h"
#include "sandbox/isolation.h"

#include <fcntl.h>

EMBED_FILE(python_server, "grader/compile/warm_python.py");

/* Loading these has no effect that a program sees. */
static const char *const *const loaded_ahead =
    LIST("array", "bisect", "collections", "copy", "dataclasses", "datetime", "decimal", "enum",
         "fractions", "functools", "heapq", "itertools", "json", "math", "operator", "pathlib",
         "random", "re", "statistics", "string", "struct", "typing", "argparse");

/* With these a program starts processes, or looks at its own. */
static const char *const *const needing_cold_start =
    LIST("fork", "system", "popen", "subprocess", "multiprocessing", "concurrent", "ctypes", "gc",
         "inspect", "traceback", "_getframe", "RecursionError", "modules", "orig_argv", "getpid",
         "getppid", "resource", "process_time", "proc");

bool warm_suits(const struct program *program)
{
    const char *const *run = program->code ? program->language->runtime.run : NULL;
    if (!program->code || !program->language->runtime.starts_warm || list_length(run) != 2 ||
        !text_is(run[1], "{program}/{main}") || strchr(program->main, '/'))
        return false;
    EACH (word, needing_cold_start) {
        if (text_has_word(program->code, *word))
            return false;
    }
    struct isolation isolation;
    struct error ignored; /* the cold start meets it too */
    return isolation_find(&isolation, &ignored) && isolation.namespaces && isolation.names_calls;
}

void warm_server_command(const struct program *program, const char *interpreter, const char *folder,
                         struct list *argv)
{
    list_extend(argv, LIST(interpreter, "-c", python_server, folder));
    EACH (module, loaded_ahead) {
        if (text_has_word(program->code, *module))
            list_add(argv, *module);
    }
}

static struct digest stamp_files(int folder, const char *const *names)
{
    struct hash hash = {0};
    EACH (name, names) {
        struct stat status = {0};
        fstatat(folder, *name, &status, AT_SYMLINK_NOFOLLOW);
        hash_stamp(&hash, &status, true);
    }
    return hash_finish(&hash);
}

/* False if there is a folder among them. */
static bool list_files(int folder, struct list *names)
{
    SCOPED(drop_stream) DIR *stream = folder_stream(folder);
    bool plain = stream != NULL;
    for (const char *name; plain && (name = folder_next(stream));) {
        struct stat status;
        plain = fstatat(folder, name, &status, AT_SYMLINK_NOFOLLOW) == 0 && S_ISREG(status.st_mode);
        list_add(names, name);
    }
    return plain;
}

static void remove_others(int folder, const char *const *kept)
{
    SCOPED(drop_stream) DIR *stream = folder_stream(folder);
    for (const char *name; (name = folder_next(stream));) {
        SCOPED(drop_text) char *path = xformat("/proc/self/fd/%d/%s", folder, name);
        if (!list_has(kept, name))
            folder_remove(path);
    }
}

/* Whether it starts the interpreter itself, and all that it does can be taken back. */
static bool is_plain(const struct run_spec *spec)
{
    return text_is(spec->argv[0], spec->server_argv[0]) && !spec->output && !spec->errors_sink &&
           !spec->extra_fd_count;
}

static bool hold_output(void *context, const char *bytes, size_t length, struct error *err)
{
    int *held = context;
    return (*held >= 0 || sandbox_input_new(held, err)) &&
           (fd_write(*held, bytes, length) || fail(err, errno, "cannot hold a program's output"));
}

bool warm_release_output(int held, const struct run_spec *spec, struct error *err)
{
    const size_t piece_bytes = 128 * KIB;
    off_t size = spec->sink && held >= 0 ? fd_size(held) : 0;
    for (off_t at = 0; at < size; at += (off_t)piece_bytes) {
        SCOPED(buffer_free) struct buffer piece = {0};
        if (!fd_read(held, at, piece_bytes, &piece))
            return fail(err, errno, "cannot read a program's output back");
        if (!spec->sink(spec->sink_context, piece.bytes, piece.length, err))
            return false;
    }
    return true;
}

enum warm_outcome warm_run(struct sandbox *sandbox, const struct run_spec *spec,
                           struct run_result *result, struct error *err)
{
    int work = sandbox_work_folder(sandbox);
    SCOPED(list_free) struct list given = {0};
    if (!is_plain(spec) || !list_files(work, &given))
        return WARM_GAVE_UP;
    struct digest before = stamp_files(work, given.items);
    size_t errors_before = spec->errors_tail ? spec->errors_tail->length : 0;
    SCOPED(drop_fd) int held = -1;
    struct run_spec holding = *spec;
    holding.sink = spec->sink ? hold_output : NULL;
    holding.sink_context = &held;
    if (!sandbox_run(sandbox, &holding, result, err))
        return WARM_FAILED;
    if (!result->facts.needs_cold_start)
        return warm_release_output(held, spec, err) ? WARM_RAN : WARM_FAILED;
    if (spec->errors_tail && spec->errors_tail->length > errors_before)
        buffer_resize(spec->errors_tail, errors_before);
    remove_others(work, given.items);
    if (text_is(stamp_files(work, given.items).hex, before.hex))
        return WARM_GAVE_UP;
    error_set(err, 0,
              "the program changed its files and then called %s, so it cannot be run again; "
              "have it import subprocess, which makes it start cold",
              result->facts.syscall);
    return WARM_FAILED;
}
