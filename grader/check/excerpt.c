/* Windows on inputs and outputs. */
#include "check/excerpt.h"

#include "base/file.h"
#include "base/text.h"

enum {
    BYTES_BEFORE = 160,
    BYTES_MARKED = 120,
    BYTES_AFTER = 320,
    LINES_BEFORE = 3,
    LINES_AFTER = 8,
    SMALL_BYTES = 2048, /* a file within both of these is shown whole */
    SMALL_LINES = 30,
};

static void add_printable(struct buffer *text, const char *from, const char *to)
{
    SCOPED(drop_text) char *printable = text_printable(from, (size_t)(to - from));
    SCOPED(drop_text) char *plain = text_replace(printable, "\\x0d\n", "\n");
    buffer_add_text(text, plain);
}

static struct excerpt take_window(struct arena *arena, int fd, struct span mark, bool whole)
{
    off_t offset = whole ? 0 : GREATER(mark.start - BYTES_BEFORE, 0);
    SCOPED(buffer_free) struct buffer window = {0};
    fd_read(fd, offset, whole ? SMALL_BYTES : BYTES_BEFORE + BYTES_MARKED + BYTES_AFTER + 1,
            &window);
    const char *limit = window.bytes + window.length;
    const char *marked = window.bytes + LESSER(mark.start - offset, (off_t)window.length);
    const char *after = marked + LESSER(LESSER(mark.length, BYTES_MARKED), limit - marked);

    const char *start = whole ? window.bytes : marked;
    for (int lines = 0; start > window.bytes && (start[-1] != '\n' || lines++ < LINES_BEFORE);)
        start--;
    while (!whole && start < marked && continues_character(*start))
        start++;
    const char *end = whole ? limit : after;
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

struct excerpt excerpt_take(struct arena *arena, int fd, struct span mark)
{
    return take_window(arena, fd, mark, false);
}

struct excerpt excerpt_of_file(struct arena *arena, int fd, struct span mark)
{
    off_t size = fd_size(fd);
    bool small = size <= SMALL_BYTES && compare_line_at(fd, GREATER(size - 1, 0)) <= SMALL_LINES;
    return take_window(arena, fd, mark, small);
}

/* The bytes of the first lines, or of the last, that fit half of a small file. */
static size_t half_length(const char *bytes, size_t length, bool from_end)
{
    size_t taken = 0;
    size_t whole_lines = 0;
    for (int lines = 0; taken < LESSER(length, SMALL_BYTES / 2) && lines < SMALL_LINES / 2;) {
        taken++;
        if (from_end ? taken < length && bytes[length - taken - 1] == '\n'
                     : bytes[taken - 1] == '\n') {
            whole_lines = taken;
            lines++;
        }
    }
    if (whole_lines >= SMALL_BYTES / 4 || taken == whole_lines)
        return whole_lines;
    while (taken && taken < length && continues_character(bytes[from_end ? length - taken : taken]))
        taken--;
    return taken;
}

struct excerpt excerpt_of_ends(struct arena *arena, struct stream_ends ends)
{
    if (!ends.total)
        return (struct excerpt){0};
    size_t first = half_length(ends.start, ends.kept, false);
    size_t last = half_length(ends.end, ends.kept, true);
    size_t lines = 0;
    for (size_t i = 0; i + 1 < ends.kept; i++)
        lines += ends.start[i] == '\n';
    SCOPED(buffer_free) struct buffer text = {0};
    bool whole = ends.total <= (int64_t)ends.kept &&
                 (first + last >= ends.kept || (ends.kept <= SMALL_BYTES && lines < SMALL_LINES));
    add_printable(&text, ends.start, ends.start + (whole ? ends.kept : first));
    if (!whole) {
        buffer_add_text(&text, text_ends(buffer_text(&text), "\n") ? "...\n" : "\n...\n");
        add_printable(&text, ends.end + ends.kept - last, ends.end + ends.kept);
    }
    return (struct excerpt){.text = arena_text(arena, buffer_text(&text)), .first_line = 1};
}
