/* Files and pipes that pass between the grader and a sandboxed program. */
#include "sandbox/handle.h"

#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>

/* The grader may be root and the program nobody, so what they share is open to all. */
enum { SHARED_MODE = 0777 };

int sandbox_work_folder(const struct sandbox *sandbox)
{
    return sandbox->work;
}

void sandbox_make_folders(const struct sandbox *sandbox, const char *name)
{
    for (const char *slash = name; (slash = strchr(slash + 1, '/'));) {
        SCOPED(drop_text) char *folder = xstrndup(name, (size_t)(slash - name));
        if (mkdirat(sandbox->work, folder, 0777) == 0)
            fchmodat(sandbox->work, folder, 0777, 0); /* the program may be another user */
    }
}

bool sandbox_create(struct sandbox *sandbox, const char *name, int *fd, struct error *err)
{
    const int flags = O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC;
    *fd = openat(sandbox->work, name, flags, SHARED_MODE);
    if (*fd < 0 && errno == EEXIST && unlinkat(sandbox->work, name, 0) == 0)
        *fd = openat(sandbox->work, name, flags, SHARED_MODE);
    if (*fd < 0 || fchmod(*fd, SHARED_MODE) < 0)
        return fail(err, errno, "cannot create %s in the sandbox", name);
    return true;
}

/* A link on the way could lead anywhere on the host, so no step follows one. */
static int open_without_links(int folder, const char *name)
{
    const int flags = O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC;
    const char *slash = strchr(name, '/');
    if (!slash)
        return openat(folder, name, flags);
    SCOPED(drop_text) char *first = xstrndup(name, (size_t)(slash - name));
    SCOPED(drop_fd) int inner = openat(folder, first, flags | O_DIRECTORY);
    return inner < 0 ? -1 : open_without_links(inner, slash + strspn(slash, "/"));
}

int sandbox_fetch(const struct sandbox *sandbox, const char *name)
{
    SCOPED(drop_fd) int fd = open_without_links(sandbox->work, name);
    struct stat status;
    return fd >= 0 && fstat(fd, &status) == 0 && S_ISREG(status.st_mode) ? take_fd(&fd) : -1;
}

bool sandbox_input_new(int *fd, struct error *err)
{
    *fd = memfd_create("input", MFD_CLOEXEC | MFD_ALLOW_SEALING);
    return *fd >= 0 || fail(err, errno, "cannot make the input file");
}

bool sandbox_input_seal(int fd, struct error *err)
{
    if (fcntl(fd, F_ADD_SEALS, F_SEAL_WRITE | F_SEAL_GROW | F_SEAL_SHRINK | F_SEAL_SEAL) < 0 ||
        lseek(fd, 0, SEEK_SET) < 0)
        return fail(err, errno, "cannot seal the input file");
    return true;
}

bool sandbox_pipe(int ends[2], struct error *err)
{
    if (pipe2(ends, O_CLOEXEC) < 0)
        return fail(err, errno, "cannot make a pipe");
    fchmod(ends[0], SHARED_MODE);
    return true;
}
