/* Text as people save it, made plain. */
#include "base/clean_text.h"

#include "base/encoding.h"
#include "base/file.h"
#include "base/places.h"
#include "base/text.h"

enum { CHUNK = 64 * 1024, SNIFFED = 4096, TAIL = 256, LARGEST_UTF16 = 256 * 1024 * 1024 };
enum { CTRL_Z = 0x1a };

bool is_utf16(const char *bytes, size_t length)
{
    return length >= 2 && (!memcmp(bytes, "\xff\xfe", 2) || !memcmp(bytes, "\xfe\xff", 2));
}

static bool is_binary(const char *bytes, size_t length)
{
    return memchr(bytes, '\0', LESSER(length, SNIFFED)) != NULL;
}

static size_t bom_length(const char *bytes, size_t length)
{
    size_t size = strlen(UTF8_BOM);
    return length >= size && !memcmp(bytes, UTF8_BOM, size) ? size : 0;
}

/* How many bytes at the end are DOS's end-of-file mark: Ctrl-Z, and any line ends after it. */
static size_t end_mark_length(const char *bytes, size_t length)
{
    size_t marked = 0;
    for (size_t back = 1; back <= LESSER(length, TAIL); back++) {
        char c = bytes[length - back];
        if (c == CTRL_Z)
            marked = back;
        else if (c != '\r' && c != '\n')
            break;
    }
    return marked;
}

static off_t end_mark_length_of_file(int fd, off_t size)
{
    char tail[TAIL];
    ssize_t got = pread(fd, tail, sizeof tail, GREATER(size - TAIL, 0));
    return got > 0 ? (off_t)end_mark_length(tail, (size_t)got) : 0;
}

/*
 * Drops the first `skip` bytes and makes every line end an LF, in place; returns the new length.
 * A file that was converted to CRLF twice has two CRs before each LF.
 */
static size_t squeeze(char *bytes, size_t length, size_t skip)
{
    if (!skip && !memchr(bytes, '\r', length))
        return length;
    size_t kept = 0;
    size_t returns = 0; /* the CRs just before `at`, which are written as LFs already */
    for (size_t at = skip; at < length; at++) {
        char c = bytes[at];
        if (c == '\n')
            kept -= returns;
        returns = c == '\r' ? returns + 1 : 0;
        bytes[kept++] = (char)(returns ? '\n' : c);
    }
    return kept;
}

void clean_text(struct buffer *text)
{
    if (is_utf16(text->bytes, text->length))
        encoding_to_utf8("UTF-16", text);
    if (!text->length || is_binary(text->bytes, text->length))
        return;
    size_t length = text->length - end_mark_length(text->bytes, text->length);
    buffer_resize(text, squeeze(text->bytes, length, bom_length(text->bytes, length)));
}

bool clean_text_changes_tokens(int fd)
{
    char start[2];
    return (pread(fd, start, sizeof start, 0) == sizeof start && is_utf16(start, sizeof start)) ||
           end_mark_length_of_file(fd, fd_size(fd));
}

static bool copy_utf16(int from, int to)
{
    SCOPED(buffer_free) struct buffer text = {0};
    if (!fd_read(from, 0, LARGEST_UTF16, &text))
        return false;
    clean_text(&text);
    return fd_write(to, text.bytes, text.length);
}

/* Leaves the CRs that end a chunk for the next one, which may open with their LF. */
static size_t whole_line_ends(const char *chunk, size_t length)
{
    size_t whole = length;
    while (whole && chunk[whole - 1] == '\r')
        whole--;
    return whole ? whole : length;
}

bool clean_text_copy(int from, int to)
{
    char chunk[CHUNK];
    ssize_t got = pread(from, chunk, sizeof chunk, 0);
    if (got <= 0)
        return got == 0;
    off_t end = got < CHUNK ? got : fd_size(from); /* most tests cost one read and one write */
    if (is_utf16(chunk, (size_t)got) && end <= LARGEST_UTF16)
        return copy_utf16(from, to);
    if (is_binary(chunk, (size_t)got))
        return fd_copy(from, to, end);
    end -= got == end ? (off_t)end_mark_length(chunk, (size_t)got)
                      : end_mark_length_of_file(from, end);
    size_t skip = bom_length(chunk, (size_t)got);
    for (off_t offset = 0; got > 0; skip = 0) {
        size_t length =
            offset + got >= end ? (size_t)(end - offset) : whole_line_ends(chunk, (size_t)got);
        offset += (off_t)length;
        if (!fd_write(to, chunk, squeeze(chunk, length, skip)))
            return false;
        got = offset < end ? pread(from, chunk, sizeof chunk, offset) : 0;
    }
    return got == 0;
}

bool clean_text_open(const char *path, int *fd, struct error *err)
{
    SCOPED(drop_fd) int saved = -1;
    return file_open(path, &saved, err) && place_scratch_file(fd, err) &&
           (clean_text_copy(saved, *fd) || fail(err, errno, "cannot copy %s", path));
}

bool clean_text_read(const char *path, size_t limit, struct buffer *text, struct error *err)
{
    if (!file_read(path, limit, text, err))
        return false;
    clean_text(text);
    return true;
}
