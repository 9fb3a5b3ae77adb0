/*
 * Running a list generator. Each file that it makes is a cache entry of its own, and so is the list
 * of their names: if any of them is gone or damaged, the list generator runs again.
 */
#include "jury/list_generator.h"

#include "base/cache.h"
#include "base/clock.h"
#include "base/content.h"
#include "base/file.h"
#include "base/folder.h"
#include "base/path.h"
#include "base/places.h"
#include "base/text.h"
#include "compile/ending.h"
#include "judge/prepared_problem.h"
#include "judge/run_key.h"
#include "judge/workers.h"

#include <fcntl.h>
#include <stdio.h>

#define SECTION "generated"

enum { MOST_FILES = 100000 };

struct attempt {
    const struct list_generator *generator;
    struct program program;
    struct digest key;
    char *folder; /* for the results */
    struct list names;
};

static void drop_attempt(struct attempt *attempt)
{
    program_free(&attempt->program);
    list_free(&attempt->names);
    free(attempt->folder);
}

static struct digest file_key(const struct attempt *attempt, const char *name)
{
    return hash_of_list(LIST(attempt->key.hex, name));
}

static bool restore(const struct attempt *attempt)
{
    SCOPED(drop_text) char *index = NULL;
    SCOPED(buffer_free) struct buffer text = {0};
    if (!cache_find_file(SECTION, attempt->key.hex, &index) ||
        !file_read(index, GIB, &text, IGNORE_ERROR))
        return false;
    SCOPED(list_free) struct list names = list_of_pieces(buffer_text(&text), "/");
    EACH (name, names.items) {
        SCOPED(drop_text) char *copy = NULL;
        SCOPED(drop_text) char *path = path_join(attempt->folder, *name);
        if (!cache_find_file(SECTION, file_key(attempt, *name).hex, &copy) ||
            rename(copy, path) < 0)
            return false;
    }
    return true;
}

static bool keep(const struct attempt *attempt, struct error *err)
{
    SCOPED(drop_text) char *index = NULL;
    SCOPED(drop_text) char *text = list_join(attempt->names.items, "/");
    EACH (name, attempt->names.items) {
        SCOPED(drop_text) char *path = path_join(attempt->folder, *name);
        cache_keep_file(SECTION, file_key(attempt, *name).hex, path);
    }
    if (!place_scratch_name(&index, err) || !file_write(index, text, strlen(text), err))
        return false;
    cache_keep_file(SECTION, attempt->key.hex, index);
    return true;
}

static bool create(struct attempt *attempt, const char *name, int *fd, struct error *err)
{
    SCOPED(drop_text) char *path = path_join(attempt->folder, name);
    list_add(&attempt->names, name);
    return file_create(path, 0644, fd, err);
}

/* What the run left is untrusted: only regular files are taken, and no link is followed. */
static bool collect(struct attempt *attempt, const struct invocation *run, struct error *err)
{
    SCOPED(drop_fd)
    int results = openat(sandbox_work_folder(run->sandbox), attempt->generator->results,
                         O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    SCOPED(drop_stream) DIR *stream = results < 0 ? NULL : folder_stream(results);
    int64_t bytes = 0;
    for (const char *name; (name = folder_next(stream));) {
        SCOPED(drop_text) char *inner = path_join(attempt->generator->results, name);
        SCOPED(drop_fd) int from = sandbox_fetch(run->sandbox, inner);
        SCOPED(drop_fd) int to = -1;
        if (from < 0)
            continue;
        bytes += fd_size(from);
        if (attempt->names.count == MOST_FILES || bytes > 4 * GIB)
            return fail(err, 0, "%s makes more than %d files or 4 GiB; make fewer tests",
                        attempt->generator->program.name, MOST_FILES);
        if (!create(attempt, name, &to, err))
            return false;
        if (!fd_copy(from, to, fd_size(from)))
            return fail(err, errno, "cannot store the test %s", name);
    }
    return true;
}

static bool run_once(void *context, struct sandbox_pool *pool, size_t index, struct error *err)
{
    (void)index;
    struct attempt *attempt = context;
    const struct list_generator *generator = attempt->generator;
    SCOPED(drop_fd) int output = -1;
    SCOPED(invoke_free) struct invocation run = {0};
    /* It may make all the tests in one go, so it gets as long as many generators. */
    struct run_limits limits = invoke_tool_limits(60 * SECOND_US);
    if (!invoke_prepare(pool, &attempt->program, SANDBOX_TOOL, limits, &run, err) ||
        (generator->files && !invoke_add_folder(&run, generator->files, err)) ||
        (!generator->results && !create(attempt, LIST_GENERATOR_OUTPUT, &output, err)))
        return false;
    if (!generator->results)
        invoke_output_fd(&run, &output);
    if (!invoke_run(&run, err))
        return false;
    if (run_succeeded(&run.result.facts))
        return !generator->results || collect(attempt, &run, err);
    SCOPED(drop_text) char *ending = ending_with_errors(&run.result, &run.spec.limits);
    return fail(err, 0, "the generator %s %s", generator->program.name, ending);
}

bool list_generator_run(const void *options, const struct list_generator *generator, char **folder,
                        struct error *err)
{
    const struct judge_options *judging = options;
    SCOPED(drop_attempt) struct attempt attempt = {.generator = generator};
    if (judging->progress)
        judging->progress("generating tests", 0, 0);
    if (!program_build_or_fail(&generator->program,
                               (struct build_options){.no_cache = judging->no_cache},
                               &attempt.program, err) ||
        !place_scratch(&attempt.folder, err))
        return false;
    struct hash hash = {0};
    hash_list(&hash, LIST("list", generator->results));
    run_key_add_program(&hash, &attempt.program);
    if (!content_add(&hash, NULL, generator->files, err))
        return false;
    attempt.key = hash_finish(&hash);
    if (judging->no_cache || !restore(&attempt)) {
        folder_remove(attempt.folder);
        if (!folder_make(attempt.folder, err) || !workers_each(1, 1, run_once, &attempt, err) ||
            !keep(&attempt, err))
            return false;
    }
    *folder = take_text(&attempt.folder);
    return true;
}
