/* Growable bytes, always followed by a NUL. A zeroed buffer is empty. */
#pragma once

#include "base/memory.h"

struct buffer {
    char *bytes; /* NULL until something is added */
    size_t length, capacity;
};

/* Makes room for `extra` more bytes and returns where they go; follow with buffer_resize(). */
NEVER_NULL char *buffer_reserve(struct buffer *buffer, size_t extra);
/* Sets the length, within what is there or was reserved. */
void buffer_resize(struct buffer *buffer, size_t length);
void buffer_add(struct buffer *buffer, const void *bytes, size_t length);
void buffer_add_text(struct buffer *buffer, const char *text);
/* The same for a heap text, which it frees. */
void buffer_add_taken(struct buffer *buffer, char *text);
void buffer_format(struct buffer *buffer, const char *format, ...) PRINTF_LIKE(2, 3);
NEVER_NULL const char *buffer_text(const struct buffer *buffer);
/* Hands the bytes to the caller and leaves the buffer empty. */
NEVER_NULL char *buffer_take(struct buffer *buffer);
void buffer_free(struct buffer *buffer);
