/* Test files that cannot be used as they lie: compressed ones, and those that were passed over. */
#include "package/reader.h"

#include "base/buffer.h"
#include "base/path.h"
#include "base/places.h"
#include "base/text.h"

#include <sys/stat.h>

enum { MOST_NAMED = 12 };

bool reader_decompress(struct reader *reader, const char **path)
{
    SCOPED(drop_text) char *scratch = NULL;
    if (!reader->scratch && !place_scratch(&scratch, reader->err))
        return false;
    if (scratch)
        reader->scratch = arena_text(&reader->temporary, scratch);
    /* The size of an archive covers the files in it. */
    struct stat status;
    if (!reader->unpacked && stat(*path, &status) == 0)
        reader->unpacking.packed_bytes += status.st_size;
    SCOPED(drop_text) char *name = path_stem(*path);
    const char *from = *path;
    *path = arena_format(reader->arena, "%s/%zu-%s", reader->scratch, reader->decompressed++, name);
    return archive_decompress(from, &reader->unpacking, *path, reader->err);
}

void reader_warn_absent(struct reader *reader, const char *file, const char *message)
{
    if (!reader->problem->absent_test)
        reader->problem->absent_test = arena_text(reader->arena, file);
    reader_warn(reader, file, "%s", message);
}

void reader_warn_unused(struct reader *reader, struct list *paths, const char *advice)
{
    if (!paths->count)
        return;
    list_sort(paths, text_natural_order);
    SCOPED(buffer_free) struct buffer others = {0};
    for (size_t i = 1; i < paths->count && i < MOST_NAMED; i++)
        buffer_format(&others, "%s%s", i == 1 ? ", nor is " : ", ",
                      problem_short_path(reader->problem, paths->items[i]));
    if (paths->count > MOST_NAMED)
        buffer_format(&others, " or %zu more", paths->count - MOST_NAMED);
    SCOPED(drop_text)
    char *message =
        xformat("it looks like a test but is not used%s; %s", buffer_text(&others), advice);
    reader_warn_absent(reader, paths->items[0], message);
}
