/* Text files that are read line by line. */
#include "syntax/lines.h"

#include "base/clean_text.h"
#include "base/text.h"

static bool read_into(struct reader *reader, const char *path, struct arena *arena, char **text)
{
    SCOPED(buffer_free) struct buffer content = {0};
    if (!clean_text_read(path, LARGEST_MANIFEST, &content, reader->err))
        return false;
    if (strlen(buffer_text(&content)) != content.length)
        return fail(reader->err, 0, "%s is not text; save it as UTF-8", path);
    *text = arena_text(arena, buffer_text(&content));
    return true;
}

bool lines_read_text(struct reader *reader, const char *path, const char **text)
{
    char *read = NULL;
    bool done = !path || read_into(reader, path, reader->arena, &read);
    *text = read;
    return done;
}

bool lines_load(struct reader *reader, const char *path, struct lines *lines)
{
    *lines = (struct lines){.name = problem_short_path(reader->problem, path)};
    return read_into(reader, path, &reader->temporary, &lines->rest);
}

char *lines_next(struct lines *lines)
{
    while (lines->rest) {
        char *line = text_trim(strsep(&lines->rest, "\n"));
        lines->number++;
        if (*line)
            return line;
    }
    return NULL;
}

const char *lines_place(struct reader *reader, const struct lines *lines)
{
    return arena_format(reader->arena, "%s:%zu", lines->name, lines->number);
}
