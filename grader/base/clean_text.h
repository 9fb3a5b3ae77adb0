/*
 * Text as people save it, made plain: a byte order mark and a final Ctrl-Z go, UTF-16 with such a
 * mark becomes UTF-8, and CRLF or a bare CR becomes LF. A file with a NUL near its start is binary
 * and stays as it is.
 */
#pragma once

#include "base/buffer.h"

void clean_text(struct buffer *text);
/* Writes the whole of `from`, cleaned, to `to`, in constant memory. False and errno on failure. */
bool clean_text_copy(int from, int to);
/* Opens a cleaned copy of a file, in scratch space. */
bool clean_text_open(const char *path, int *fd, struct error *err);
/* As file_read(), cleaned. */
bool clean_text_read(const char *path, size_t limit, struct buffer *text, struct error *err);
/* Whether cleaning would change more of a file than its white space and a UTF-8 byte order mark. */
bool clean_text_changes_tokens(int fd);
/* Whether bytes start with a UTF-16 byte order mark. */
bool is_utf16(const char *bytes, size_t length);
