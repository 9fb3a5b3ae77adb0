/* Windows on inputs and outputs. */
#include "check/excerpt.h"

#include "base/file.h"
#include "base/text.h"

enum {
    BYTES_BEFORE = 160,
    BYTES_MARKED = 120,
    BYTES_AFTER = 320,
    LINES_BEFORE = 3,
    LINES_AFTER = 8
};

static bool continues_character(char byte)
{
    return (byte & 0xc0) == 0x80;
}

static void add_printable(struct buffer *text, const char *from, const char *to)
{
    SCOPED(drop_text) char *printable = text_printable(from, (size_t)(to - from));
    SCOPED(drop_text) char *plain = text_replace(printable, "\\x0d\n", "\n");
    buffer_add_text(text, plain);
}

struct excerpt excerpt_take(struct arena *arena, int fd, struct span mark)
{
    off_t offset = GREATER(mark.start - BYTES_BEFORE, 0);
    SCOPED(buffer_free) struct buffer window = {0};
    fd_read(fd, offset, BYTES_BEFORE + BYTES_MARKED + BYTES_AFTER + 1, &window);
    const char *limit = window.bytes + window.length;
    const char *marked = window.bytes + LESSER(mark.start - offset, (off_t)window.length);
    const char *after = marked + LESSER(LESSER(mark.length, BYTES_MARKED), limit - marked);

    const char *start = marked;
    for (int lines = 0; start > window.bytes && (start[-1] != '\n' || lines++ < LINES_BEFORE);)
        start--;
    while (start < marked && continues_character(*start))
        start++;
    const char *end = after;
    for (int lines = 0; end < limit && end - after < BYTES_AFTER && lines < LINES_AFTER; end++)
        lines += *end == '\n';
    while (end > after && continues_character(*end))
        end--;

    struct excerpt excerpt = {.first_line = compare_line_at(fd, offset + (start - window.bytes)),
                              .cut_before = offset + (start - window.bytes) > 0,
                              .cut_after = offset + (end - window.bytes) < fd_size(fd)};
    SCOPED(buffer_free) struct buffer text = {0};
    add_printable(&text, start, marked);
    excerpt.mark_start = text.length;
    add_printable(&text, marked, after);
    excerpt.mark_length = text.length - excerpt.mark_start;
    add_printable(&text, after, end);
    excerpt.text = arena_text(arena, text.bytes);
    return excerpt;
}
