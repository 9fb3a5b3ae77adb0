/* The list of generated files: on each line a digest, a space and a path from the folder. */
#include "jury/generated_list.h"

#include "base/clean_text.h"
#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "model/recipe.h"

#include <stdio.h>
#include <sys/stat.h>

#define HEADING "# The files that `grader generate` wrote here. It changes no others.\n"

enum { LARGEST_LIST_MIB = 256 };

void generated_list_add(struct generated_list *list, const char *path, struct digest digest)
{
    *ARENA_PUSH(&list->arena, list->entries, list->count) =
        (struct generated_file){arena_text(&list->arena, path), digest};
}

void generated_list_free(struct generated_list *list)
{
    arena_free(&list->arena);
    *list = (struct generated_list){0};
}

static int compare_paths(const void *left, const void *right)
{
    return strcmp(((const struct generated_file *)left)->path,
                  ((const struct generated_file *)right)->path);
}

void generated_list_sort(struct generated_list *list)
{
    SORT(list->entries, list->count, compare_paths);
}

const struct generated_file *generated_list_find(const struct generated_list *list,
                                                 const char *path)
{
    struct generated_file wanted = {.path = path};
    const struct generated_file *found =
        list->count ? bsearch(&wanted, list->entries, list->count, sizeof wanted, compare_paths)
                    : NULL;
    while (found && found > list->entries && text_is(found[-1].path, path))
        found--;
    return found;
}

/* The list comes with the package, and must not lead to files outside the folder. */
static bool stays_inside(const char *folder, const char *path)
{
    SCOPED(drop_text) char *parent = path_parent(path);
    SCOPED(drop_text) char *real = path_real(parent);
    return real && text_is(real, parent) && !strstr(path + strlen(folder), "/.");
}

/* A line that makes no sense, as after a merge conflict, only makes its file someone else's. */
bool generated_list_read(const char *folder, struct generated_list *list, struct error *err)
{
    SCOPED(drop_text) char *file = path_join(folder, GENERATED_LIST_NAME);
    SCOPED(buffer_free) struct buffer text = {0};
    struct stat status;
    if (lstat(file, &status) < 0)
        return true;
    if (!S_ISREG(status.st_mode))
        return fail(err, 0, "%s is not a regular file; remove it", file);
    if (!clean_text_read(file, LARGEST_LIST_MIB * MIB, &text, err))
        return false;
    for (char *rest = text.bytes; rest;) {
        const char *line = strsep(&rest, "\n");
        if (strspn(line, "0123456789abcdef") != DIGEST_LENGTH || line[DIGEST_LENGTH] != ' ')
            continue;
        struct digest digest = {0};
        memcpy(digest.hex, line, DIGEST_LENGTH);
        SCOPED(drop_text) char *path = path_join(folder, line + DIGEST_LENGTH + 1);
        if (stays_inside(folder, path))
            generated_list_add(list, path, digest);
    }
    generated_list_sort(list);
    return true;
}

bool generated_list_write(const char *folder, struct generated_list *list, struct error *err)
{
    SCOPED(drop_text) char *file = path_join(folder, GENERATED_LIST_NAME);
    if (!list->count)
        return access(file, F_OK) < 0 || unlink(file) == 0 ||
               fail(err, errno, "cannot remove %s", file);
    SCOPED(buffer_free) struct buffer text = {0};
    SCOPED(buffer_free) struct buffer old = {0};
    generated_list_sort(list);
    buffer_add_text(&text, HEADING);
    EACH_IN (entry, list->entries, list->count)
        buffer_format(&text, "%s %s\n", entry->digest.hex, entry->path + strlen(folder) + 1);
    if (clean_text_read(file, LARGEST_LIST_MIB * MIB, &old, IGNORE_ERROR) &&
        text_is(buffer_text(&old), text.bytes))
        return true;
    return file_replace(file, text.bytes, text.length, err);
}

static bool lists(const struct generated_list *list, const char *path, struct digest digest)
{
    const struct generated_file *entry = generated_list_find(list, path);
    for (; entry && entry < list->entries + list->count && text_is(entry->path, path); entry++) {
        if (text_is(entry->digest.hex, digest.hex))
            return true;
    }
    return false;
}

static bool digest_cleaned(const char *path, struct digest *digest, struct error *err)
{
    SCOPED(drop_fd) int cleaned = -1;
    if (!clean_text_open(path, &cleaned, err))
        return false;
    SCOPED(drop_text) char *copy = xformat("/proc/self/fd/%d", cleaned);
    return hash_of_file(copy, digest, err);
}

bool generated_list_inspect(const struct generated_list *list, const char *path,
                            struct holding *holding, struct error *err)
{
    struct stat status;
    *holding = (struct holding){HOLDS_NOTHING, {""}};
    if (lstat(path, &status) < 0)
        return errno == ENOENT || fail(err, errno, "cannot read %s", path);
    holding->kind = HOLDS_THEIRS;
    if (path_is_file(path) && !hash_of_file(path, &holding->digest, err))
        return false;
    if (!S_ISREG(status.st_mode) || !generated_list_find(list, path))
        return true;
    /* A checkout on Windows changes the line ends, and that is no edit. */
    struct digest digest = holding->digest;
    if (!lists(list, path, digest) && !digest_cleaned(path, &digest, err))
        return false;
    if (lists(list, path, digest))
        *holding = (struct holding){HOLDS_OURS, digest};
    return true;
}
