/* What is submitted to an output-only problem. */
#include "compile/outputs.h"

#include "base/content.h"
#include "base/file.h"
#include "base/folder.h"
#include "base/path.h"
#include "compile/build_cache.h"

#include <string.h>

#define MOST_BYTES (4 * GIB)

bool outputs_check(const struct source *source, struct error *err)
{
    if (access(source->path, R_OK) < 0)
        return fail(err, errno, "%s", source->path);
    return path_is_folder(source->path) || !language_of_file(source->path) ||
           fail(err, 0,
                "%s is a program, and the problem is output-only; submit a folder or zip that has "
                "NAME.out for each test NAME",
                source->name);
}

static bool copy_one(const char *path, const char *folder, struct error *err)
{
    SCOPED(drop_text) char *name = path_join(folder, path_name(path));
    return file_size(path) > MOST_BYTES ? fail(err, 0, "it is too large to copy")
                                        : file_copy(path, name, 0600, err);
}

static bool copy_all(const char *path, const char *folder, struct error *err)
{
    SCOPED(drop_fd) int from = -1;
    SCOPED(drop_fd) int to = -1;
    return folder_open(path, &from, err) && folder_open(folder, &to, err) &&
           folder_copy(from, to, 0700, MOST_BYTES, err);
}

/* The copy has no links, and is no deeper than folder_copy() allows. */
static bool list_files(const char *folder, size_t top_length, struct list *files, struct error *err)
{
    SCOPED(list_free) struct list names = {0};
    if (!folder_list(folder, &names, err))
        return false;
    EACH (name, names.items) {
        SCOPED(drop_text) char *path = path_join(folder, *name);
        if (path_is_junk(*name))
            continue;
        if (!path_is_folder(path))
            list_add(files, path + top_length + 1);
        else if (!list_files(path, top_length, files, err))
            return false;
    }
    return true;
}

bool outputs_gather(const struct source *source, struct program *program, struct error *err)
{
    SCOPED(list_free) struct list files = {0};
    struct hash hash = {0};
    if (!outputs_check(source, err) || !build_cache_begin(program, err))
        return false;
    if (!(path_is_folder(source->path) ? copy_all : copy_one)(source->path, program->folder, err) ||
        !list_files(program->folder, strlen(program->folder), &files, err) ||
        !content_add(&hash, NULL, program->folder, err))
        return fail_in(err, "%s", source->name);
    program->outputs = arena_list(&program->arena, files.items);
    program->key = program->digest = hash_finish(&hash);
    program->compiled = true;
    return true;
}
