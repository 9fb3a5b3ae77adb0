/*
 * Where the grader keeps things.
 *
 * A process has up to two scratch roots, and holds a lock on each while it lives. A root that
 * can be locked by another process was left by a killed grader, and is removed.
 */
#include "base/places.h"

#include "base/folder.h"
#include "base/path.h"
#include "base/text.h"

#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <pwd.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>

#define SCRATCH_NAME "grader-scratch-"

struct scratch_root {
    char *path;
    int lock;
};

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static struct scratch_root private_root, open_root;
static unsigned long folders_made;

static pthread_once_t once = PTHREAD_ONCE_INIT;
static char *bundled, *home, *scratch_prefix;

static pthread_once_t cache_once = PTHREAD_ONCE_INIT;
static char *lasting_cache;

static const char *absolute_setting(const char *name)
{
    const char *value = getenv(name);
    return value && *value == '/' ? value : NULL;
}

/* Looks around the executable: PREFIX/bin when installed, else build/ or a folder in it. */
static char *find_bundled(void)
{
    SCOPED(drop_text) char *self = path_real("/proc/self/exe");
    SCOPED(drop_text) char *folder = path_parent(self ? self : "");
    static const char *const candidates[] = {"../share/grader", "..", "../..", NULL};
    EACH (candidate, candidates) {
        SCOPED(drop_text) char *root = path_join(folder, *candidate);
        SCOPED(drop_text) char *problems = path_join(root, "problems");
        SCOPED(drop_text) char *checkers = path_join(root, "checkers");
        if (path_is_folder(problems) && path_is_folder(checkers))
            return path_real(root);
    }
    return NULL;
}

static void find_places(void)
{
    bundled = find_bundled();
    const char *named = absolute_setting("HOME");
    const struct passwd *user = named ? NULL : getpwuid(geteuid());
    if (named || user)
        home = path_real(named ? named : user->pw_dir);
    /* Locks on folders do not cross machines, so on a shared cache each sweeps only its own. */
    char host[HOST_NAME_MAX + 1] = "";
    gethostname(host, sizeof host - 1);
    scratch_prefix = xformat(SCRATCH_NAME "%s-", host);
}

const char *place_bundled(void)
{
    pthread_once(&once, find_places);
    return bundled;
}

const char *place_home(void)
{
    pthread_once(&once, find_places);
    return home;
}

static char *cache_location(void)
{
    const char *base = absolute_setting("XDG_CACHE_HOME");
    if (base)
        return path_join(base, "grader");
    return place_home() ? path_join(place_home(), ".cache/grader") : NULL;
}

static void open_lasting_cache(void)
{
    SCOPED(drop_text) char *path = cache_location();
    struct stat status;
    /* Another user's cache is not trusted, and root must not leave its files in one. */
    if (!path || !folder_make(path, IGNORE_ERROR) || stat(path, &status) < 0 ||
        status.st_uid != geteuid() || access(path, W_OK) < 0)
        return;
    if (status.st_mode & 077)
        chmod(path, 0700); /* it holds answers and other people's programs */
    lasting_cache = path_real(path);
}

static const char *temporary_folder(void)
{
    const char *path = absolute_setting("TMPDIR");
    return path && path_is_folder(path) ? path : "/tmp";
}

static bool make_root(struct scratch_root *root, const char *parent, mode_t mode, struct error *err)
{
    pthread_once(&once, find_places);
    while (!root->path) {
        SCOPED(drop_text) char *path = xformat("%s/%sXXXXXX", parent, scratch_prefix);
        if (!mkdtemp(path))
            return fail(err, errno, "cannot make a scratch folder in %s", parent);
        SCOPED(drop_fd) int lock = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
        if (lock < 0 && errno != ENOENT)
            return fail(err, errno, "cannot open %s", path);
        flock(lock, LOCK_EX);
        /* Another grader may have swept it before it was locked; then try again. */
        chmod(path, mode);
        root->path = path_real(path);
        if (root->path)
            root->lock = take_fd(&lock);
    }
    return true;
}

static bool make_private_root(struct error *err)
{
    pthread_once(&cache_once, open_lasting_cache);
    pthread_mutex_lock(&mutex);
    bool made =
        make_root(&private_root, lasting_cache ? lasting_cache : temporary_folder(), 0700, err);
    pthread_mutex_unlock(&mutex);
    return made;
}

const char *place_cache(void)
{
    if (place_cache_lasts())
        return lasting_cache;
    return make_private_root(IGNORE_ERROR) ? private_root.path : NULL;
}

bool place_cache_lasts(void)
{
    pthread_once(&cache_once, open_lasting_cache);
    return lasting_cache != NULL;
}

static char *fresh_name(const struct scratch_root *root)
{
    return xformat("%s/%lu", root->path, __atomic_add_fetch(&folders_made, 1, __ATOMIC_RELAXED));
}

static bool make_folder(const struct scratch_root *root, char **path, struct error *err)
{
    SCOPED(drop_text) char *made = fresh_name(root);
    if (mkdir(made, 0755) < 0 || chmod(made, 0755) < 0)
        return fail(err, errno, "cannot make the scratch folder %s", made);
    *path = take_text(&made);
    return true;
}

bool place_scratch(char **path, struct error *err)
{
    return make_private_root(err) && make_folder(&private_root, path, err);
}

bool place_open_scratch(char **path, struct error *err)
{
    const char *parent = folder_is_public(temporary_folder()) ? temporary_folder() : "/tmp";
    pthread_mutex_lock(&mutex);
    bool made = make_root(&open_root, parent, 0711, err);
    pthread_mutex_unlock(&mutex);
    return made && make_folder(&open_root, path, err);
}

bool place_scratch_name(char **path, struct error *err)
{
    if (!make_private_root(err))
        return false;
    *path = fresh_name(&private_root);
    return true;
}

bool place_scratch_file(int *fd, struct error *err)
{
    SCOPED(drop_text) char *path = NULL;
    if (!place_scratch_name(&path, err))
        return false;
    *fd = open(path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0644);
    if (*fd < 0)
        return fail(err, errno, "cannot make the scratch file %s", path);
    unlink(path);
    return true;
}

static void sweep(const char *parent)
{
    SCOPED(drop_stream) DIR *stream = opendir(parent);
    for (const char *name; (name = folder_next(stream));) {
        if (!text_starts(name, scratch_prefix))
            continue;
        SCOPED(drop_text) char *path = path_join(parent, name);
        SCOPED(drop_fd) int lock = open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
        struct stat status;
        if (lock >= 0 && fstat(lock, &status) == 0 && status.st_uid == geteuid() &&
            flock(lock, LOCK_EX | LOCK_NB) == 0)
            folder_remove(path);
    }
}

static void remove_root(struct scratch_root *root)
{
    if (!root->path)
        return;
    folder_remove(root->path);
    free(take_text(&root->path));
    drop_fd(&root->lock);
}

void place_clean_up(void)
{
    pthread_once(&once, find_places);
    pthread_mutex_lock(&mutex);
    remove_root(&private_root);
    remove_root(&open_root);
    pthread_mutex_unlock(&mutex);

    SCOPED(drop_text) char *cache = cache_location();
    if (cache)
        sweep(cache);
    sweep(temporary_folder());
    if (geteuid() == 0 && !text_is(temporary_folder(), "/tmp"))
        sweep("/tmp");
}
