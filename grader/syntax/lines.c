/* Text that is read line by line. */
#include "syntax/lines.h"

#include "base/text.h"

char *lines_next_raw(struct lines *lines)
{
    if (!lines->rest || !*lines->rest)
        return NULL;
    lines->number++;
    return strsep(&lines->rest, "\n");
}

char *lines_next(struct lines *lines)
{
    for (char *line; (line = lines_next_raw(lines));) {
        line = text_trim(line);
        if (*line)
            return line;
    }
    return NULL;
}

const char *lines_place(struct arena *arena, const struct lines *lines)
{
    return arena_format(arena, "%s:%zu", lines->name, lines->number);
}
