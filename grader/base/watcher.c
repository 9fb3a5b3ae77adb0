/* Watching folders with inotify. */
#include "base/watcher.h"

#include "base/path.h"
#include "base/text.h"

#include <sys/inotify.h>
#include <sys/stat.h>

struct watched_folder {
    int number;
    char *path;
};

bool watcher_open(struct watcher *watcher, struct error *err)
{
    *watcher = (struct watcher){.fd = inotify_init1(IN_NONBLOCK | IN_CLOEXEC)};
    return watcher->fd >= 0 ||
           fail(err, errno, "cannot watch files; raise fs.inotify.max_user_instances");
}

void watcher_close(struct watcher *watcher)
{
    for (size_t i = 0; i < watcher->folder_count; i++)
        free(watcher->folders[i].path);
    free(watcher->folders);
    drop_fd(&watcher->fd);
    *watcher = (struct watcher){.fd = -1};
}

char *watcher_normal_path(const char *path)
{
    SCOPED(drop_text) char *parent = path_parent(path);
    SCOPED(drop_text) char *folder = path_resolve(parent);
    return path_is_folder(path) ? path_resolve(path) : path_join(folder, path_name(path));
}

static struct watched_folder *find_folder(const struct watcher *watcher, int number)
{
    for (size_t i = 0; i < watcher->folder_count; i++) {
        if (watcher->folders[i].number == number)
            return &watcher->folders[i];
    }
    return NULL;
}

bool watcher_add(struct watcher *watcher, const char *folder, struct error *err)
{
    int number = inotify_add_watch(watcher->fd, folder,
                                   IN_CLOSE_WRITE | IN_MOVE | IN_CREATE | IN_DELETE |
                                       IN_DELETE_SELF | IN_MOVE_SELF | IN_ONLYDIR);
    if (number < 0 && errno == ENOSPC)
        return fail(err, 0, "cannot watch %s; raise fs.inotify.max_user_watches", folder);
    if (number < 0) {
        int cause = errno;
        SCOPED(drop_text) char *parent = path_parent(folder);
        return (cause == ENOENT || cause == ENOTDIR) && !text_is(parent, folder)
                   ? watcher_add(watcher, parent, err)
                   : fail(err, cause, "cannot watch %s", folder);
    }
    struct watched_folder *known = find_folder(watcher, number);
    if (!known)
        known = PUSH(watcher->folders, watcher->folder_count);
    free(known->path);
    *known = (struct watched_folder){number, xstrdup(folder)};
    return true;
}

/* An ordinary new file is still empty, and is reported when its writer closes it. */
static bool is_link(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0 && (S_ISLNK(status.st_mode) || status.st_nlink > 1);
}

static void note_event(const struct watcher *watcher, const struct inotify_event *event,
                       struct changes *changes)
{
    const struct watched_folder *folder = find_folder(watcher, event->wd);
    if (event->mask & IN_Q_OVERFLOW)
        list_add(&changes->folders, "/");
    if (!folder || event->mask & IN_IGNORED)
        return;
    SCOPED(drop_text)
    char *path = event->len ? path_join(folder->path, event->name) : xstrdup(folder->path);
    if (event->mask & IN_MOVE_SELF)
        inotify_rm_watch(watcher->fd, event->wd);
    if (!(event->mask & (IN_CLOSE_WRITE | IN_MOVED_TO | IN_CREATE)))
        list_add(&changes->removed, path);
    else if (event->mask & IN_ISDIR)
        list_add(&changes->folders, path);
    else if (!(event->mask & IN_CREATE) || is_link(path))
        list_add(&changes->saved, path);
}

void watcher_read(struct watcher *watcher, struct changes *changes)
{
    _Alignas(struct inotify_event) char events[16 * KIB];
    ssize_t length = read(watcher->fd, events, sizeof events);
    for (ssize_t at = 0; at < length;) {
        const struct inotify_event *event = (const void *)(events + at);
        note_event(watcher, event, changes);
        at += (ssize_t)(sizeof *event + event->len);
    }
}

void changes_free(struct changes *changes)
{
    list_free(&changes->saved);
    list_free(&changes->removed);
    list_free(&changes->folders);
}
