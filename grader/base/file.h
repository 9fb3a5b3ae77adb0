/* Reading and writing single files. Every descriptor is close-on-exec and the caller's. */
#pragma once

#include "base/buffer.h"

#include <sys/types.h>

/* Opens a regular file for reading; a FIFO or device is refused without blocking. */
bool file_open(const char *path, int *fd, struct error *err);
/* Appends the whole file; one above `limit` bytes is refused. */
bool file_read(const char *path, size_t limit, struct buffer *content, struct error *err);
/* Whether `mark` lies near the start or the end of a file, where formats have their marks. */
bool file_has_mark(const char *path, const char *mark);
/* Creates or truncates. */
bool file_write(const char *path, const void *bytes, size_t length, struct error *err);
/* Opens a new file for writing, and makes its folders. */
bool file_create(const char *path, mode_t mode, int *fd, struct error *err);
/* To a new file, as for file_create(). */
bool file_copy(const char *from, const char *to, mode_t mode, struct error *err);

/* These return false and set errno. The readers use offsets, so descriptors can be shared. */
bool fd_write(int fd, const void *bytes, size_t length);
/* Appends up to `limit` bytes from `offset` on. */
bool fd_read(int fd, off_t offset, size_t limit, struct buffer *content);
/* Writes the first `length` bytes of `from`, or all if it is shorter, at the position of `to`. */
bool fd_copy(int from, int to, off_t length);
/* The size, or 0 if it cannot be told. */
off_t fd_size(int fd);
off_t file_size(const char *path);

/* A file that takes the place of `path` all at once, or not at all. */
struct replacement {
    int fd; /* write here */
    char *path, *draft;
};
#define REPLACEMENT_NONE ((struct replacement){.fd = -1})

bool replacement_begin(struct replacement *file, const char *path, struct error *err);
bool replacement_commit(struct replacement *file, struct error *err);
/* Removes the draft unless it was committed. Suits SCOPED. */
void replacement_drop(struct replacement *file);
bool file_replace(const char *path, const void *bytes, size_t length, struct error *err);
