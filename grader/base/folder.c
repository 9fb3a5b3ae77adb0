/* Making, listing and removing folders. */
#include "base/folder.h"

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>

enum { DEEPEST = 32, BLOCK = 4096 };

bool folder_make(const char *path, struct error *err)
{
    if (mkdir(path, 0777) == 0 || (errno == EEXIST && path_is_folder(path)))
        return true;
    if (errno != ENOENT || !*path)
        return fail(err, errno, "cannot make the folder %s", path);
    SCOPED(drop_text) char *parent = path_parent(path);
    if (text_is(parent, path) || !folder_make(parent, err))
        return fail(err, errno, "cannot make the folder %s", path);
    if (mkdir(path, 0777) < 0 && errno != EEXIST)
        return fail(err, errno, "cannot make the folder %s", path);
    return true;
}

bool folder_check_writable(const char *path, struct error *err)
{
    SCOPED(drop_text) char *parent = path_parent(path);
    if (access(path, F_OK) < 0 && errno == ENOENT && !text_is(parent, path))
        return folder_check_writable(parent, err);
    if (!path_is_folder(path))
        return fail(err, 0, "%s is not a folder", path);
    return access(path, W_OK | X_OK) == 0 || fail(err, errno, "cannot write in %s", path);
}

bool folder_prune(const char *file, const char *top)
{
    if (unlink(file) < 0 && errno != ENOENT)
        return false;
    SCOPED(drop_text) char *folder = path_parent(file);
    while (top && !text_is(folder, top) && rmdir(folder) == 0) {
        SCOPED(drop_text) char *inner = folder;
        folder = path_parent(inner);
    }
    return true;
}

DIR *folder_stream(int folder)
{
    int fd = openat(folder, ".", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    DIR *stream = fd < 0 ? NULL : fdopendir(fd);
    if (!stream)
        drop_fd(&fd);
    return stream;
}

const char *folder_next(DIR *stream)
{
    for (struct dirent *entry; stream && (entry = readdir(stream));) {
        if (!text_is(entry->d_name, ".") && !text_is(entry->d_name, ".."))
            return entry->d_name;
    }
    return NULL;
}

void drop_stream(DIR **stream)
{
    if (*stream)
        closedir(*stream);
}

bool folder_list(const char *path, struct list *names, struct error *err)
{
    SCOPED(drop_stream) DIR *stream = opendir(path);
    if (!stream)
        return fail(err, errno, "cannot read the folder %s", path);
    for (const char *name; (name = folder_next(stream));)
        list_add(names, name);
    list_sort(names, strcmp);
    return true;
}

struct list folder_names(const char *path)
{
    struct list names = {0};
    folder_list(path, &names, IGNORE_ERROR);
    return names;
}

static int open_inner(int folder, const char *name)
{
    return openat(folder, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
}

/* Opens a folder that is about to be removed, whatever its mode. */
static int force_open(int folder, const char *name)
{
    struct stat status;
    if (fstatat(folder, name, &status, AT_SYMLINK_NOFOLLOW) == 0 && S_ISDIR(status.st_mode) &&
        (status.st_mode & S_IRWXU) != S_IRWXU)
        fchmodat(folder, name, S_IRWXU, 0);
    return open_inner(folder, name);
}

/* What lies too deep moves up to `top` for a later pass, which bounds stack and descriptors. */
static bool remove_entries(int top, int folder, int depth, unsigned *moved)
{
    SCOPED(drop_stream) DIR *stream = folder_stream(folder);
    bool gone = stream != NULL;
    for (const char *name; (name = folder_next(stream));) {
        if (unlinkat(folder, name, 0) == 0 || errno == ENOENT)
            continue;
        SCOPED(drop_fd) int inner = force_open(folder, name);
        if (inner >= 0 && depth == DEEPEST) {
            SCOPED(drop_text) char *later = xformat(".deep-%u", ++*moved);
            gone &= renameat(folder, name, top, later) == 0;
        } else {
            gone &= inner >= 0 && remove_entries(top, inner, depth + 1, moved) &&
                    unlinkat(folder, name, AT_REMOVEDIR) == 0;
        }
    }
    return gone;
}

bool folder_empty(int folder)
{
    for (unsigned moved = 0;;) {
        unsigned before = moved;
        bool gone = remove_entries(folder, folder, 0, &moved);
        if (!gone || moved == before)
            return gone;
    }
}

bool folder_remove(const char *path)
{
    if (unlink(path) == 0 || errno == ENOENT)
        return true;
    SCOPED(drop_fd) int folder = force_open(AT_FDCWD, path);
    return folder >= 0 && folder_empty(folder) && rmdir(path) == 0;
}

void drop_folder(char **path)
{
    if (*path)
        folder_remove(*path);
    free(*path);
}

static void make_executable(int folder, int depth)
{
    SCOPED(drop_stream) DIR *stream = depth < DEEPEST ? folder_stream(folder) : NULL;
    for (const char *name; (name = folder_next(stream));) {
        SCOPED(drop_fd)
        int fd = openat(folder, name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
        struct stat status;
        if (fd < 0 || fstat(fd, &status) < 0)
            continue;
        if (S_ISDIR(status.st_mode))
            make_executable(fd, depth + 1);
        else if (S_ISREG(status.st_mode) && status.st_nlink == 1 && !(status.st_mode & S_IXUSR))
            fchmod(fd, (status.st_mode & ACCESSPERMS) | S_IXUSR);
    }
}

void folder_make_executable(int folder)
{
    make_executable(folder, 0);
}

static int64_t bytes_under(int folder, int depth)
{
    /* What cannot be looked into could hold anything. */
    const int64_t unknown = 1024 * GIB;
    SCOPED(drop_stream) DIR *stream = depth < DEEPEST ? folder_stream(folder) : NULL;
    int64_t total = stream ? 0 : unknown;
    for (const char *name; total < unknown && (name = folder_next(stream));) {
        struct stat status;
        if (fstatat(folder, name, &status, AT_SYMLINK_NOFOLLOW) < 0)
            continue;
        total += GREATER(status.st_blocks * 512, BLOCK);
        if (!S_ISDIR(status.st_mode))
            continue;
        SCOPED(drop_fd) int inner = open_inner(folder, name);
        if (inner >= 0)
            total += bytes_under(inner, depth + 1);
        else if (errno == EACCES)
            total += unknown;
    }
    return total;
}

int64_t folder_bytes(int folder)
{
    return bytes_under(folder, 0);
}

static bool copy_file(int from, int to, const char *name, const struct stat *status, mode_t mode,
                      struct error *err)
{
    SCOPED(drop_fd) int source = openat(from, name, O_RDONLY | O_NOFOLLOW | O_CLOEXEC);
    if (source < 0)
        return fail(err, errno, "cannot read %s", name);
    int flags = O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC;
    SCOPED(drop_fd) int copy = openat(to, name, flags, mode);
    /* The time is kept for make, which would otherwise build again by the order of copying. */
    if (copy < 0 || fchmod(copy, mode) < 0 || !fd_copy(source, copy, status->st_size) ||
        futimens(copy, (struct timespec[]){{.tv_nsec = UTIME_OMIT}, status->st_mtim}) < 0 ||
        close(take_fd(&copy)) < 0)
        return fail(err, errno, "cannot copy %s", name);
    return true;
}

static bool copy_entries(int from, int to, mode_t mode, int64_t *room, int depth, struct error *err)
{
    if (depth > DEEPEST)
        return fail(err, 0, "folders are nested more than %d deep", DEEPEST);
    SCOPED(drop_stream) DIR *stream = folder_stream(from);
    if (!stream)
        return fail(err, errno, "cannot read a folder");
    for (const char *name; (name = folder_next(stream));) {
        struct stat status;
        if (fstatat(from, name, &status, AT_SYMLINK_NOFOLLOW) < 0)
            return fail(err, errno, "cannot read %s", name);
        *room -= status.st_size; /* a sparse file is copied in full */
        if (*room < 0)
            return fail(err, 0, "the files are too large to copy, at %s", name);
        if (S_ISREG(status.st_mode) && !copy_file(from, to, name, &status, mode, err))
            return false;
        if (!S_ISDIR(status.st_mode))
            continue;
        mkdirat(to, name, mode);
        SCOPED(drop_fd) int source = open_inner(from, name);
        SCOPED(drop_fd) int copy = open_inner(to, name);
        if (source < 0 || copy < 0 || fchmod(copy, mode) < 0)
            return fail(err, errno, "cannot copy the folder %s", name);
        if (!copy_entries(source, copy, mode, room, depth + 1, err))
            return false;
    }
    return true;
}

bool folder_copy(int from, int to, mode_t mode, int64_t most_bytes, struct error *err)
{
    return copy_entries(from, to, mode, &most_bytes, 0, err);
}

bool folder_open(const char *path, int *fd, struct error *err)
{
    *fd = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    return *fd >= 0 || fail(err, errno, "cannot open the folder %s", path);
}

bool folder_is_public(const char *path)
{
    SCOPED(drop_text) char *real = path_real(path);
    for (char *end; real && (end = strrchr(real, '/')); *end = '\0') {
        struct stat status;
        if (stat(real, &status) < 0 || !(status.st_mode & S_IXOTH))
            return false;
    }
    return real != NULL;
}

char *folder_only_child(const char *path)
{
    SCOPED(drop_text) char *child = NULL;
    SCOPED(list_free) struct list names = folder_names(path);
    EACH (name, names.items) {
        if (path_is_junk(*name))
            continue;
        if (child)
            return NULL;
        child = path_join(path, *name);
    }
    return child && path_is_folder(child) ? take_text(&child) : NULL;
}
