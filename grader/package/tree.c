/* Folders that are handed on whole, such as include/ and a test's .files/. */
#include "package/reader.h"

#include "base/file.h"
#include "base/folder.h"
#include "base/path.h"
#include "source/bundle.h"

#define MOST_COPIED_BYTES (4 * GIB)

static bool copy_file(struct reader *reader, const char *from, const char *to)
{
    reader->bytes_copied += GREATER(file_size(from), 4 * KIB);
    if (reader->bytes_copied > MOST_COPIED_BYTES)
        return fail(reader->err, 0, "%s: linked files for tests add up to more than 4 GiB", from);
    return file_copy(from, to, 0644, reader->err);
}

struct visit {
    bool has_links;
    struct driver *driver; /* that gets the files, or NULL */
};

/* Admits everything under `path`, and copies it to the folder `copy` unless that is NULL. */
static bool walk(struct reader *reader, const char *path, const char *copy, const char *prefix,
                 int depth, struct visit *visit)
{
    struct listing listing;
    if (!reader_check_depth(reader, path, depth) || !reader_list(reader, path, &listing) ||
        (copy && !folder_make(copy, reader->err)))
        return false;
    listing_sort(&listing);
    EACH_ENTRY (entry, &listing) {
        SCOPED(drop_text) char *to = copy ? path_join(copy, entry->name) : NULL;
        SCOPED(drop_text) char *name = path_join(prefix, entry->name);
        const char *from = NULL;
        visit->has_links |= entry->is_link;
        if (!reader_data_path(reader, &listing, entry, &from) ||
            (entry->is_folder ? !walk(reader, from, to, name, depth + 1, visit)
                              : to && !copy_file(reader, from, to)))
            return false;
        if (visit->driver && !entry->is_folder)
            reader_driver_file(reader, visit->driver, from, name);
    }
    return true;
}

bool reader_driver_folder(struct reader *reader, const char *path, struct driver *driver)
{
    struct visit visit = {.driver = driver};
    return walk(reader, path, NULL, "", 0, &visit);
}

bool reader_provide(struct reader *reader, const char *path, const char *name)
{
    struct drivers *drivers = &reader->problem->drivers;
    struct driver all = {.files = drivers->provides, .file_count = drivers->provide_count};
    SCOPED(drop_text) char *tidy = bundle_name_beside("", name);
    bool added = path_is_folder(path)
                     ? walk(reader, path, NULL, tidy, 0, &(struct visit){.driver = &all})
                     : reader_driver_file(reader, &all, path, tidy) != NULL;
    drivers->provides = all.files;
    drivers->provide_count = all.file_count;
    return added;
}

bool reader_copy_folder(struct reader *reader, const char *path, const char *copy)
{
    return walk(reader, path, copy, "", 0, &(struct visit){0});
}

bool reader_without_links(struct reader *reader, const char **path)
{
    struct visit visit = {0};
    const char *original = *path;
    if (!walk(reader, *path, NULL, "", 0, &visit))
        return false;
    return !visit.has_links ||
           (reader_scratch_folder(reader, path) && reader_copy_folder(reader, original, *path));
}
