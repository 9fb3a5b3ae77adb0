/* Text as people save it, made plain. */
#include "base/clean_text.h"

#include "base/file.h"
#include "base/text.h"

#include <iconv.h>

enum { CHUNK = 64 * 1024, SNIFFED = 4096, LARGEST_UTF16 = 256 * 1024 * 1024 };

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

/* Leaves the text alone unless all of it converts. */
static void convert_utf16(struct buffer *text)
{
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if ((intptr_t)converter == -1)
        return;
    SCOPED(buffer_free) struct buffer converted = {0};
    char *from = text->bytes;
    size_t left = text->length;
    size_t room = text->length * 2;
    char *to = buffer_reserve(&converted, room);
    if (iconv(converter, &from, &left, &to, &room) != (size_t)-1) {
        buffer_resize(text, 0);
        buffer_add(text, converted.bytes, (size_t)(to - converted.bytes));
    }
    iconv_close(converter);
}

/* Drops the first `skip` bytes and every CR before an LF, in place; returns the new length. */
static size_t squeeze(char *bytes, size_t length, size_t skip)
{
    if (!skip && !memchr(bytes, '\r', length))
        return length;
    size_t kept = 0;
    for (size_t at = skip; at < length; at++) {
        if (bytes[at] != '\r' || at + 1 == length || bytes[at + 1] != '\n')
            bytes[kept++] = bytes[at];
    }
    return kept;
}

void clean_text(struct buffer *text)
{
    if (is_utf16(text->bytes, text->length))
        convert_utf16(text);
    if (text->length && !is_binary(text->bytes, text->length))
        buffer_resize(text,
                      squeeze(text->bytes, text->length, bom_length(text->bytes, text->length)));
}

static bool copy_utf16(int from, int to)
{
    SCOPED(buffer_free) struct buffer text = {0};
    if (!fd_read(from, 0, LARGEST_UTF16, &text))
        return false;
    clean_text(&text);
    return fd_write(to, text.bytes, text.length);
}

bool clean_text_copy(int from, int to)
{
    char chunk[CHUNK];
    for (off_t offset = 0;;) {
        ssize_t got = pread(from, chunk, sizeof chunk, offset);
        if (got <= 0)
            return got == 0;
        size_t length = (size_t)got;
        if (!offset && is_utf16(chunk, length) && fd_size(from) <= LARGEST_UTF16)
            return copy_utf16(from, to);
        if (!offset && is_binary(chunk, length))
            return fd_copy(from, to, fd_size(from));
        if (length > 1 && chunk[length - 1] == '\r')
            length--; /* its LF may open the next chunk */
        size_t skip = offset ? 0 : bom_length(chunk, length);
        offset += (off_t)length;
        if (!fd_write(to, chunk, squeeze(chunk, length, skip)))
            return false;
    }
}

bool clean_text_read(const char *path, size_t limit, struct buffer *text, struct error *err)
{
    if (!file_read(path, limit, text, err))
        return false;
    clean_text(text);
    return true;
}
