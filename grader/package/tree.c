/* Folders that are handed on whole, such as include/ and a test's .files/. */
#include "package/reader.h"

#include "base/file.h"
#include "base/folder.h"
#include "base/path.h"
#include "base/places.h"

#include <fcntl.h>

#define MOST_COPIED_BYTES (4 * GIB)

static bool copy_file(struct reader *reader, const char *from, const char *to)
{
    SCOPED(drop_fd) int source = -1;
    if (!file_open(from, &source, reader->err))
        return false;
    reader->bytes_copied += GREATER(fd_size(source), 4 * KIB);
    if (reader->bytes_copied > MOST_COPIED_BYTES)
        return fail(reader->err, 0, "%s: linked files for tests add up to more than 4 GiB", from);
    SCOPED(drop_fd) int copy = open(to, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0644);
    return (copy >= 0 && fd_copy(source, copy, fd_size(source))) ||
           fail(reader->err, errno, "cannot copy %s", from);
}

struct stale_check {
    bool has_links;
    struct driver *driver; /* that gets the files, or NULL */
};

/* Admits everything under `path`, and copies it to the folder `copy` unless that is NULL. */
static bool walk(struct reader *reader, const char *path, const char *copy, const char *prefix,
                 int depth, struct stale_check *stale_check)
{
    struct listing listing;
    if (depth > DEEPEST_FOLDER)
        return fail(reader->err, 0, "%s: folders nest more than %d deep; look for a loop of links",
                    path, DEEPEST_FOLDER);
    if (!reader_list(reader, path, &listing) || (copy && !folder_make(copy, reader->err)))
        return false;
    listing_sort(&listing);
    for (size_t i = 0; i < listing.count; i++) {
        const struct entry *entry = &listing.entries[i];
        SCOPED(drop_text) char *to = copy ? path_join(copy, entry->name) : NULL;
        SCOPED(drop_text) char *name = path_join(prefix, entry->name);
        const char *from = NULL;
        stale_check->has_links |= entry->is_link;
        if (!reader_data_path(reader, &listing, entry, &from) ||
            (entry->is_folder ? !walk(reader, from, to, name, depth + 1, stale_check)
                              : to && !copy_file(reader, from, to)))
            return false;
        struct driver *driver = stale_check->driver;
        if (driver && !entry->is_folder)
            *ARENA_PUSH(reader->arena, driver->files, driver->file_count) =
                (struct added_file){.path = from, .name = arena_text(reader->arena, name)};
    }
    return true;
}

bool reader_driver_folder(struct reader *reader, const char *path, struct driver *driver)
{
    struct stale_check stale_check = {.driver = driver};
    return walk(reader, path, NULL, "", 0, &stale_check);
}

bool reader_copy_folder(struct reader *reader, const char *path, const char *copy)
{
    return walk(reader, path, copy, "", 0, &(struct stale_check){0});
}

bool reader_without_links(struct reader *reader, const char **path)
{
    struct stale_check stale_check = {0};
    SCOPED(drop_text) char *copy = NULL;
    if (!walk(reader, *path, NULL, "", 0, &stale_check))
        return false;
    if (!stale_check.has_links)
        return true;
    if (!place_scratch(&copy, reader->err) || !walk(reader, *path, copy, "", 0, &stale_check))
        return false;
    *path = arena_text(reader->arena, copy);
    return true;
}
