/* Reading what a package's files hold, and writing the files that a format only implies. */
#include "package/reader.h"

#include "base/clean_text.h"
#include "base/file.h"
#include "base/path.h"
#include "base/places.h"
#include "base/text.h"

#include <sys/stat.h>

bool reader_text(struct reader *reader, const char *path, struct arena *arena, const char **text)
{
    SCOPED(buffer_free) struct buffer content = {0};
    *text = NULL;
    if (!path)
        return true;
    if (!clean_text_read(path, LARGEST_MANIFEST, &content, reader->err))
        return false;
    if (strlen(buffer_text(&content)) != content.length)
        return fail(reader->err, 0, "%s is not text; save it as UTF-8", path);
    *text = arena_text(arena, buffer_text(&content));
    return true;
}

bool reader_lines(struct reader *reader, const char *path, struct lines *lines)
{
    const char *text = NULL;
    bool read = reader_text(reader, path, &reader->temporary, &text);
    *lines =
        (struct lines){.name = problem_short_path(reader->problem, path), .rest = (char *)text};
    return read;
}

void read_start_of(const char *path, size_t limit, struct buffer *start)
{
    SCOPED(drop_fd) int fd = -1;
    if (file_open(path, &fd, IGNORE_ERROR))
        fd_read(fd, 0, limit, start);
}

bool reader_scratch_folder(struct reader *reader, const char **path)
{
    SCOPED(drop_text) char *folder = NULL;
    if (!place_scratch(&folder, reader->err))
        return false;
    *path = arena_text(reader->arena, folder);
    return true;
}

bool reader_scratch_file(struct reader *reader, const char *name, const char *text,
                         const char **path)
{
    SCOPED(drop_text) char *unnamed = NULL;
    const char *folder = NULL;
    if (name ? !reader_scratch_folder(reader, &folder) : !place_scratch_name(&unnamed, reader->err))
        return false;
    *path = name ? reader_join(reader, folder, name) : arena_text(reader->arena, unnamed);
    return file_write(*path, text, strlen(text), reader->err);
}

bool reader_json(struct reader *reader, const char *name, const char **path, cJSON **root)
{
    return reader_manifest(reader, name, path) &&
           (!*path || json_load(*path, LARGEST_MANIFEST, root, reader->err));
}

bool reader_decompress(struct reader *reader, const char **path)
{
    if (!reader->scratch && !reader_scratch_folder(reader, &reader->scratch))
        return false;
    /* The size of an archive covers the files in it. */
    struct stat status;
    if (!reader->unpacked && stat(*path, &status) == 0)
        reader->unpacking.packed_bytes += status.st_size;
    SCOPED(drop_text) char *name = path_stem(*path);
    const char *from = *path;
    *path = arena_format(reader->arena, "%s/%zu-%s", reader->scratch, reader->decompressed++, name);
    return archive_decompress(from, &reader->unpacking, *path, reader->err);
}

bool reader_empty_file(struct reader *reader, const char **path)
{
    if (!reader->empty_file && !reader_scratch_file(reader, "empty.ans", "", &reader->empty_file))
        return false;
    *path = reader->empty_file;
    return true;
}
