/* Growable bytes. */
#include "base/buffer.h"

#include <string.h>

char *buffer_reserve(struct buffer *buffer, size_t extra)
{
    size_t needed = buffer->length + extra + 1;
    if (!buffer->bytes || needed > buffer->capacity) {
        buffer->capacity = GREATER(needed, buffer->capacity * 2);
        buffer->bytes = xrealloc(buffer->bytes, buffer->capacity);
        buffer->bytes[buffer->length] = '\0';
    }
    return buffer->bytes + buffer->length;
}

void buffer_resize(struct buffer *buffer, size_t length)
{
    buffer->length = length;
    if (buffer->bytes)
        buffer->bytes[length] = '\0';
}

void buffer_add(struct buffer *buffer, const void *bytes, size_t length)
{
    char *end = buffer_reserve(buffer, length);
    if (length)
        memcpy(end, bytes, length);
    buffer_resize(buffer, buffer->length + length);
}

void buffer_add_text(struct buffer *buffer, const char *text)
{
    buffer_add(buffer, text, strlen(text));
}

void buffer_add_taken(struct buffer *buffer, char *text)
{
    buffer_add_text(buffer, text);
    free(text);
}

void buffer_format(struct buffer *buffer, const char *format, ...)
{
    buffer_add_taken(buffer, FORMAT_ARGUMENTS(format));
}

const char *buffer_text(const struct buffer *buffer)
{
    return buffer->bytes ? buffer->bytes : "";
}

char *buffer_take(struct buffer *buffer)
{
    char *bytes = buffer->bytes ? buffer->bytes : xstrdup("");
    *buffer = (struct buffer){0};
    return bytes;
}

void buffer_free(struct buffer *buffer)
{
    free(buffer->bytes);
    *buffer = (struct buffer){0};
}
