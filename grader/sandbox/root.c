/* The file system inside a supervisor's mount namespace. */
#include "sandbox/root.h"

#include "base/folder.h"
#include "base/path.h"
#include "base/text.h"
#include "sandbox/view.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/syscall.h>

/* The new root is put together over this folder, which every host has and no toolchain is in. */
#define STAGE "/dev"

enum { MOST_WORK_FILES = 16384 };

static bool make_parent(const char *target, struct error *err)
{
    SCOPED(drop_text) char *parent = path_parent(target);
    return folder_make(parent, err);
}

/* `source` is an O_PATH descriptor, since the stage hides some sources. Closes it. */
static bool bind_at(int source, const char *path, struct error *err)
{
    SCOPED(drop_fd) int held = source;
    SCOPED(drop_text) char *from = xformat("/proc/self/fd/%d", source);
    SCOPED(drop_text) char *target = xformat(STAGE "%s", path);
    struct stat status;
    if (source < 0 || fstat(held, &status) < 0)
        return fail(err, errno, "cannot open %s", path);
    if (!make_parent(target, err))
        return false;
    int made = S_ISDIR(status.st_mode) ? mkdir(target, 0755) : mknod(target, S_IFREG | 0644, 0);
    if ((made < 0 && errno != EEXIST) || mount(from, target, NULL, MS_BIND | MS_REC, NULL) < 0)
        return fail(err, errno, "cannot mount %s", path);
    return true;
}

static bool link_at(const char *destination, const char *path, struct error *err)
{
    SCOPED(drop_text) char *target = xformat(STAGE "%s", path);
    if (!make_parent(target, err))
        return false;
    return symlink(destination, target) == 0 || errno == EEXIST ||
           fail(err, errno, "cannot link %s", path);
}

/* A link into what is shown anyway, as /bin is into /usr/bin, needs no mount. */
static bool show_path(int source, const char *path, const char *const *paths, struct error *err)
{
    SCOPED(drop_text) char *real = path_real(path);
    EACH (other, paths) {
        if (real && !text_is(real, path) && path_within(real, *other)) {
            drop_fd(&source);
            return link_at(real, path, err);
        }
    }
    return bind_at(source, path, err);
}

static int *open_all(const char *const *paths)
{
    int *fds = xcalloc(list_length(paths), sizeof *fds);
    EACH (path, paths)
        fds[path - paths] = open(*path, O_PATH | O_CLOEXEC);
    return fds;
}

static bool fill_stage(const char *program, const char *const *paths, struct error *err)
{
    static const char *const links[][2] = {
        {"/proc/self/fd", "/dev/fd"},
        {"/proc/self/fd/0", "/dev/stdin"},
        {"/proc/self/fd/1", "/dev/stdout"},
        {"/proc/self/fd/2", "/dev/stderr"},
        {VIEW_WORK, "/tmp"},
    };
    SCOPED(drop_memory) int *sources = open_all(paths);
    SCOPED(drop_memory) int *devices = open_all(view_devices);
    int program_folder = *program ? open(program, O_PATH | O_CLOEXEC) : -1;
    if (*program && program_folder < 0)
        return fail(err, errno, "cannot open %s", program);
    if (mount("root", STAGE, "tmpfs", MS_NOSUID | MS_NODEV, "mode=755,size=1m") < 0)
        return fail(err, errno, "cannot mount a tmpfs");

    EACH (path, paths) {
        if (!show_path(sources[path - paths], *path, paths, err))
            return false;
    }
    EACH (device, view_devices) {
        if (!bind_at(devices[device - view_devices], *device, err))
            return false;
    }
    for (size_t i = 0; i < COUNT_OF(links); i++) {
        if (!link_at(links[i][0], links[i][1], err))
            return false;
    }
    return (!*program || bind_at(program_folder, VIEW_PROGRAM, err)) &&
           folder_make(STAGE VIEW_WORK, err) && folder_make(STAGE "/proc", err);
}

static bool seal_stage(struct error *err)
{
    enum { READ_ONLY = 1, NO_SUID = 2, RECURSIVE = 0x8000 };
    struct {
        uint64_t set, clear, propagation, user_namespace;
    } attributes = {.set = READ_ONLY | NO_SUID};
    if (syscall(SYS_mount_setattr, AT_FDCWD, STAGE, RECURSIVE, &attributes, sizeof attributes) < 0)
        return fail(err, errno, "cannot make the root read-only");
    return true;
}

/* The kernel allows a new /proc only while the host's is in sight, and with its atime rule. */
static bool mount_proc(int *proc, struct error *err)
{
    struct statvfs host;
    if (statvfs("/proc", &host) < 0)
        return fail(err, errno, "cannot look at /proc");
    unsigned long flags = MS_NOSUID | MS_NODEV | MS_NOEXEC;
    flags |= host.f_flag & ST_NODIRATIME ? MS_NODIRATIME : 0;
    flags |= host.f_flag & ST_NOATIME ? MS_NOATIME : host.f_flag & ST_RELATIME ? 0 : MS_STRICTATIME;
    if (mount("proc", STAGE "/proc", "proc", flags, NULL) < 0)
        return fail(err, errno, "cannot mount /proc");
    if (!folder_open(STAGE "/proc", proc, err))
        return false;
    if (mount("proc", STAGE "/proc", "proc", flags | MS_RDONLY, "hidepid=ptraceable,subset=pid") <
        0)
        return fail(err, errno, "cannot mount the programs' /proc");
    return true;
}

bool root_build(const char *program, const char *const *paths, int *proc, struct error *err)
{
    if (mount(NULL, "/", NULL, MS_REC | MS_PRIVATE, NULL) < 0)
        return fail(err, errno, "cannot make the mounts private");
    if (!fill_stage(program, paths, err) || !seal_stage(err) || !mount_proc(proc, err))
        return false;
    /* The old root ends up on top of the new one, and is detached from there. */
    if (chdir(STAGE) < 0 || syscall(SYS_pivot_root, ".", ".") < 0 || umount2(".", MNT_DETACH) < 0 ||
        chdir("/") < 0)
        return fail(err, errno, "cannot change the root");
    return true;
}

bool root_renew_work(int64_t bytes, struct error *err)
{
    char options[96];
    snprintf(options, sizeof options, "mode=755,size=%" PRId64 ",nr_inodes=%d", bytes,
             MOST_WORK_FILES);
    if (umount2(VIEW_WORK, MNT_DETACH) < 0 && errno != EINVAL)
        return fail(err, errno, "cannot unmount the working folder");
    if (mount("work", VIEW_WORK, "tmpfs", MS_NOSUID | MS_NODEV | MS_NOATIME, options) < 0)
        return fail(err, errno, "cannot mount the working folder");
    return true;
}
