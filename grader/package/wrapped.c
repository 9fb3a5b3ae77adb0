/* Test files that their judge would change before a program sees them. */
#include "package/wrapped.h"

#include "base/clean_text.h"
#include "base/file.h"
#include "base/places.h"
#include "base/text.h"

#define MOST_WRAPPED_BYTES (4 * GIB)

static bool add_text(int fd, const char *text)
{
    return !text || fd_write(fd, text, strlen(text));
}

bool wrapped_copy(struct reader *reader, const char *header, const char *footer, const char **path)
{
    SCOPED(drop_fd) int from = -1;
    SCOPED(drop_text) char *copy = NULL;
    if (!header && !footer)
        return true;
    SCOPED(drop_fd) int to = -1;
    if (!file_open(*path, &from, reader->err) || !place_scratch_name(&copy, reader->err) ||
        !file_create(copy, 0644, &to, reader->err))
        return false;
    if (!add_text(to, header) || !clean_text_copy(from, to) || !add_text(to, footer))
        return fail(reader->err, errno, "cannot copy %s", *path);
    reader->bytes_copied += GREATER(fd_size(to), 4 * KIB);
    if (reader->bytes_copied > MOST_WRAPPED_BYTES)
        return fail(reader->err, 0, "%s: the tests that must be copied add up to more than 4 GiB",
                    *path);
    *path = arena_text(reader->arena, copy);
    return true;
}
