/* Reading and writing single files. */
#include "base/file.h"

#include "base/folder.h"
#include "base/path.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/sendfile.h>
#include <sys/stat.h>

enum { CHUNK = 64 * 1024 };

bool file_open(const char *path, int *fd, struct error *err)
{
    SCOPED(drop_fd) int opened = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    struct stat status;
    if (opened < 0 || fstat(opened, &status) < 0)
        return fail(err, errno, "cannot read %s", path);
    if (!S_ISREG(status.st_mode))
        return fail(err, 0, "%s is not a regular file", path);
    *fd = take_fd(&opened);
    return true;
}

bool file_read(const char *path, size_t limit, struct buffer *content, struct error *err)
{
    SCOPED(drop_fd) int fd = -1;
    if (!file_open(path, &fd, err))
        return false;
    if ((size_t)fd_size(fd) > limit)
        return fail(err, 0, "%s is larger than the limit of %zu KiB for such a file", path,
                    limit / 1024);
    if (!fd_read(fd, 0, limit, content))
        return fail(err, errno, "cannot read %s", path);
    return true;
}

bool file_has_mark(const char *path, const char *mark)
{
    SCOPED(drop_fd) int fd = -1;
    SCOPED(buffer_free) struct buffer ends = {0};
    return file_open(path, &fd, IGNORE_ERROR) && fd_read(fd, 0, KIB, &ends) &&
           fd_read(fd, GREATER(fd_size(fd) - KIB, 0), KIB, &ends) &&
           memmem(ends.bytes, ends.length, mark, strlen(mark));
}

bool file_write(const char *path, const void *bytes, size_t length, struct error *err)
{
    SCOPED(drop_fd) int fd = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (fd < 0 || !fd_write(fd, bytes, length) || close(take_fd(&fd)) < 0)
        return fail(err, errno, "cannot write %s", path);
    return true;
}

bool file_create(const char *path, mode_t mode, int *fd, struct error *err)
{
    const int flags = O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC;
    *fd = open(path, flags, mode);
    if (*fd < 0 && errno == ENOENT) {
        SCOPED(drop_text) char *folder = path_parent(path);
        if (!folder_make(folder, err))
            return false;
        *fd = open(path, flags, mode);
    }
    return *fd >= 0 || fail(err, errno, "cannot write %s", path);
}

bool file_copy(const char *from, const char *to, mode_t mode, struct error *err)
{
    SCOPED(drop_fd) int source = -1;
    SCOPED(drop_fd) int copy = -1;
    if (!file_open(from, &source, err) || !file_create(to, mode, &copy, err))
        return false;
    return (fd_copy(source, copy, fd_size(source)) && close(take_fd(&copy)) == 0) ||
           fail(err, errno, "cannot write %s", to);
}

bool fd_write(int fd, const void *bytes, size_t length)
{
    for (size_t done = 0; done < length;) {
        ssize_t written = write(fd, (const char *)bytes + done, length - done);
        if (written < 0 && errno != EINTR)
            return false;
        done += (size_t)GREATER(written, 0);
    }
    return true;
}

bool fd_read(int fd, off_t offset, size_t limit, struct buffer *content)
{
    buffer_reserve(content, 0);
    for (size_t step = 1024; limit; step = LESSER(step * 4, (size_t)MIB)) {
        size_t wanted = LESSER(limit, step);
        ssize_t got = pread(fd, buffer_reserve(content, wanted), wanted, offset);
        if (got <= 0)
            return got == 0;
        buffer_resize(content, content->length + (size_t)got);
        offset += got;
        limit -= (size_t)got;
    }
    return true;
}

static ssize_t copy_by_hand(int from, int to, off_t *offset, size_t length)
{
    char chunk[CHUNK];
    ssize_t got = pread(from, chunk, LESSER(length, sizeof chunk), *offset);
    if (got < 0 || !fd_write(to, chunk, (size_t)got))
        return -1;
    *offset += got;
    return got;
}

bool fd_copy(int from, int to, off_t length)
{
    for (off_t offset = 0; offset < length;) {
        size_t wanted = (size_t)LESSER(length - offset, GIB);
        ssize_t moved = sendfile(to, from, &offset, wanted);
        if (moved < 0 && (errno == EINVAL || errno == ENOSYS))
            moved = copy_by_hand(from, to, &offset, wanted);
        if (moved == 0)
            break;
        if (moved < 0 && errno != EINTR)
            return false;
    }
    return true;
}

off_t fd_size(int fd)
{
    struct stat status;
    return fstat(fd, &status) == 0 ? status.st_size : 0;
}

off_t file_size(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 ? status.st_size : 0;
}

bool replacement_begin(struct replacement *file, const char *path, struct error *err)
{
    *file = REPLACEMENT_NONE;
    file->path = path_resolve(path); /* write through a link, as a plain write would */
    struct stat old;
    bool exists = stat(file->path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode))
        return fail(err, 0, "cannot write %s: it is not a regular file", path);

    SCOPED(drop_text) char *folder = path_parent(file->path);
    SCOPED(drop_text) char *draft = path_draft(folder);
    file->fd = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (file->fd < 0)
        return fail(err, errno, "cannot write %s", path);
    file->draft = take_text(&draft);
    if (exists)
        fchmod(file->fd, old.st_mode & 0777);
    return true;
}

bool replacement_commit(struct replacement *file, struct error *err)
{
    if (close(take_fd(&file->fd)) < 0 || rename(file->draft, file->path) < 0)
        return fail(err, errno, "cannot write %s", file->path);
    free(take_text(&file->draft));
    return true;
}

void replacement_drop(struct replacement *file)
{
    drop_fd(&file->fd);
    if (file->draft)
        unlink(file->draft);
    free(file->draft);
    free(file->path);
    *file = REPLACEMENT_NONE;
}

bool file_replace(const char *path, const void *bytes, size_t length, struct error *err)
{
    SCOPED(replacement_drop) struct replacement file = REPLACEMENT_NONE;
    if (!replacement_begin(&file, path, err))
        return false;
    if (!fd_write(file.fd, bytes, length))
        return fail(err, errno, "cannot write %s", path);
    return replacement_commit(&file, err);
}
